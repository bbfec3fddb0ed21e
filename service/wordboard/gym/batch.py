"""Many games of Excelsior in NumPy arrays. It gives exactly what Gymnasium's `SyncVectorEnv` of single ones would."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, cast

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from wordboard.core.arguments import as_integer, wrong_type
from wordboard.core.grid import OFF
from wordboard.games.excelsior.board import BEADS, BLANK, CENTRE, GRID, ON_BOARD
from wordboard.games.excelsior.rules import Excelsior, Position
from wordboard.gym.batch_deals import Dealer
from wordboard.gym.batch_words import Array, WordFinder
from wordboard.gym.encoding import scaled
from wordboard.gym.environment import GameEnv, Info
from wordboard.gym.excelsior import AREA, CONTENTS, LIT_AT, MASKS, NUMBERS_AT, SIZE, ExcelsiorEncoding
from wordboard.gym.options import (
    DEFAULT_TURNS,
    Words,
    checked_render_mode,
    checked_turns,
    game_with,
    given_seed,
    is_dense,
)
from wordboard.wire import limits

_ON_BOARD = np.array(ON_BOARD)
_SCALED = np.array(
    [scaled(count) for count in range(limits.RECORD_MOVES + 1)], np.float32
)  # points stay below it


class ExcelsiorBatch(VectorEnv[Array, Array, Array]):
    """Get one from `gymnasium.make_vec`."""

    def __init__(
        self,
        num_envs: int = 1,
        dictionary: Words = None,
        max_turns: int = DEFAULT_TURNS,
        reward: str = "score",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = count = as_integer(num_envs, "num_envs")
        if count < 1:
            raise wrong_type("num_envs", "at least 1", num_envs)
        self.max_turns = checked_turns(max_turns)
        self.render_mode = checked_render_mode(render_mode)
        self._dense = is_dense(reward)
        if getattr(autoreset_mode, "value", autoreset_mode) not in [mode.value for mode in AutoresetMode]:
            raise wrong_type("autoreset_mode", "one of gymnasium.vector.AutoresetMode", autoreset_mode)
        self._autoreset = AutoresetMode(autoreset_mode)
        self.metadata = GameEnv.metadata | {"autoreset_mode": self._autoreset}
        self.game = cast(Excelsior, game_with("excelsior", dictionary))
        self._finder = WordFinder(self.game.trie)
        self._dealer = Dealer(self.game, self._finder, count)
        self._encoding = ExcelsiorEncoding(self.game)
        self.single_action_space = Discrete(AREA)
        self.single_observation_space = self._encoding.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        self._started = False
        self._seeds = np.full(count, "", object)
        self._boards = np.zeros((AREA, count), np.uint8)
        self._moves = np.zeros((count, self.max_turns), np.uint8)
        self._vacancy, self._turn, self._steps, self._points, self._lit, self._earned = np.zeros(
            (6, count), np.int64
        )
        self._over, self._ended = np.zeros((2, count), np.bool_)
        self._seen = np.zeros((count, SIZE), np.float32)  # the planes of the beads are kept up to date

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        options = dict(options or {})
        chosen = np.array(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise wrong_type("reset_mask", f"{self.num_envs} booleans", chosen)
        if not chosen.all():
            self._require_games()
        seeds = self._seed_of_each(seed)
        given = [given_seed(each, options) for each in seeds]
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        for index, each in enumerate(seeds):
            if chosen[index] and each is not None:
                self._dealer.reseed(index, int(each))
        drawn = np.array([each is None for each in given])
        named = [each for each in compress(given, chosen) if each is not None]
        self._start(np.flatnonzero(chosen & ~drawn), named, self._dealer.deal(named))
        self._start_next(chosen & drawn)
        self._started = True
        return self._observe(), self._info(np.zeros(self.num_envs, np.bool_), chosen)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self._require_games()
        if self._autoreset is AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded("An episode has ended; call reset with options={'reset_mask': ...}.")
        playing = ~self._ended
        forbidden = self._move(self._checked(actions), playing)
        self._start_next(self._ended)
        self._points, self._lit = self._finder.find(self._boards)
        lit = np.bitwise_count(self._lit)
        self._over = lit == len(BEADS)
        self._ended = self._over | (self._steps == self.max_turns)

        earned = self._over * ((2000 * self._points + self._turn) // np.maximum(2 * self._turn, 1))
        if self._dense:
            earned += lit
        rewards, self._earned = (earned - self._earned).astype(np.float64), earned

        outcome = rewards, self._over.copy(), self._ended & ~self._over
        if self._autoreset is AutoresetMode.SAME_STEP and self._ended.any():
            last = self._last_of_ended(forbidden)
            forbidden = forbidden & ~self._ended
            self._start_next(self._ended)
            return self._observe(), *outcome, self._info(forbidden) | last
        return self._observe(), *outcome, self._info(forbidden)

    def action_masks(self) -> Array:
        """A row for each board, with True for each legal action."""
        self._require_games()
        masks: Array = MASKS.take(self._vacancy, axis=0).view(np.bool_)
        masks[self._over] = False
        return masks

    def position(self, index: int) -> Position:
        """The library's position of one board."""
        index = self._checked_index(index)
        cells = "".join(
            OFF if blank == OFF else CONTENTS[content]
            for blank, content in zip(BLANK, self._boards[:, index].tolist(), strict=True)
        )
        return self.game.evaluate(GRID.rows(cells), turn=self._turn[index], seed=self._seeds[index])

    def record(self, index: int) -> dict[str, Any]:
        """One board's episode so far, for `json.dump`."""
        position = self.position(index)
        return self._encoding.record(position, self._moves[index, : position.state.turn].tolist())

    def render(self) -> Any:
        return (
            tuple(str(self.position(index)) for index in range(self.num_envs)) if self.render_mode else None
        )

    def _move(self, actions: Array, playing: Array) -> Array:
        """Step the beads. Gives whether each board's action was forbidden."""
        legal = playing & MASKS.take(self._vacancy * AREA + actions).view(np.bool_)
        moving = np.flatnonzero(legal)
        source, vacancy = actions[moving], self._vacancy[moving]
        bead = self._boards[source, moving]
        self._boards[vacancy, moving], self._boards[source, moving] = bead, 0
        seen, empty_plane = self._seen.ravel(), moving * SIZE
        bead_plane = empty_plane + bead * AREA
        seen[bead_plane + source] = seen[empty_plane + vacancy] = 0
        seen[bead_plane + vacancy] = seen[empty_plane + source] = 1
        self._vacancy[moving] = self._moves[moving, self._turn[moving]] = source
        self._turn += legal
        self._steps += playing
        forbidden: Array = playing & ~legal
        return forbidden

    def _start(self, indexes: Array, seeds: Array | list[str], boards: Array) -> None:
        self._seeds[indexes], self._boards[:, indexes], self._vacancy[indexes] = seeds, boards, CENTRE
        self._seen[indexes] = 0
        self._seen[indexes, boards[_ON_BOARD] * AREA + _ON_BOARD[:, None]] = 1
        for array in (
            self._turn,
            self._steps,
            self._points,
            self._lit,
            self._earned,
            self._over,
            self._ended,
        ):
            array[indexes] = 0

    def _start_next(self, chosen: Array) -> None:
        if len(indexes := np.flatnonzero(chosen)):
            self._start(indexes, *self._dealer.next(indexes))

    def _observe(self) -> Array:
        seen = self._seen.copy()
        lit = self._lit.astype("<u4").view(np.uint8)
        seen[:, LIT_AT:NUMBERS_AT] = np.unpackbits(lit, bitorder="little").reshape(self.num_envs, -1)[
            :, :AREA
        ]
        for place, counts in enumerate((self.max_turns - self._turn, self._turn, self._points), NUMBERS_AT):
            seen[:, place] = _SCALED.take(counts)
        return seen

    def _info(self, forbidden: Array, given: Array | None = None) -> Info:
        """By Gymnasium's rule, `_key` says which boards `key` is given for."""
        info = {"action_mask": self.action_masks().view(np.int8), "forbidden": forbidden}
        present = np.ones(self.num_envs, np.bool_) if given is None else given
        return info | {f"_{key}": present.copy() for key in info}

    def _last_of_ended(self, forbidden: Array) -> Info:
        seen, last = self._observe(), np.full(self.num_envs, None)
        for index in np.flatnonzero(self._ended):
            last[index] = seen[index].copy()
        return {
            "final_obs": last,
            "_final_obs": self._ended.copy(),
            "final_info": self._info(forbidden, self._ended),
            "_final_info": self._ended.copy(),
        }

    def _require_games(self) -> None:
        if not self._started:
            raise ResetNeeded("There are no games yet; call reset first.")

    def _seed_of_each(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, str) or not isinstance(seed, Sequence):
            first = as_integer(seed, "seed")
            return range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise wrong_type("seed", f"an integer, or a list of {self.num_envs}", seed)
        return seed

    def _checked(self, given: Array) -> Array:
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise wrong_type(
                "actions", f"integers of shape ({self.num_envs},)", (str(actions.dtype), actions.shape)
            )
        actions = np.where(self._ended, 0, actions).astype(np.int64, copy=False)
        if (outside := (actions < 0) | (actions >= AREA)).any():
            raise wrong_type("An action", f"an integer from 0 to {AREA - 1}", int(actions[outside][0]))
        return actions

    def _checked_index(self, index: int) -> int:
        self._require_games()
        if not 0 <= as_integer(index, "index") < self.num_envs:
            raise wrong_type("index", f"from 0 to {self.num_envs - 1}", index)
        return int(index)
