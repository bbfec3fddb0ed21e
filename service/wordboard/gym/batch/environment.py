"""The batch as a vector environment. It gives what Gymnasium's `SyncVectorEnv` of single ones would."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, cast

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from wordboard.core.arguments import as_integer, wrong_type
from wordboard.games.excelsior.rules import Excelsior, Position
from wordboard.gym.batch.boards import Boards
from wordboard.gym.batch.deals import Dealer
from wordboard.gym.batch.words import Array, WordFinder
from wordboard.gym.environment import GameEnv, Info
from wordboard.gym.excelsior import AREA, ExcelsiorEncoding
from wordboard.gym.options import (
    DEFAULT_TURNS,
    Words,
    checked_render_mode,
    checked_turns,
    game_with,
    given_seed,
    is_dense,
)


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
        self._encoding = ExcelsiorEncoding(self.game)
        self.single_action_space = Discrete(AREA)
        self.single_observation_space = self._encoding.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        finder = WordFinder(self.game.trie)
        self._dealer = Dealer(self.game, finder, count)
        self._boards = Boards(self.game, finder, count, self.max_turns)
        self._steps, self._earned = np.zeros((2, count), np.int64)
        self._ended = np.zeros(count, np.bool_)
        self._started = False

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
        return self._boards.observe(), self._info(np.zeros(self.num_envs, np.bool_), chosen)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self._require_games()
        if self._autoreset is AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded("An episode has ended; call reset with options={'reset_mask': ...}.")
        actions, boards = self._checked(actions), self._boards
        playing, allowed = ~self._ended, boards.allow(actions)
        forbidden, moving = playing & ~allowed, np.flatnonzero(playing & allowed)
        self._start_next(self._ended)
        boards.play(moving, actions[moving])
        self._steps += playing
        self._ended = boards.over | (self._steps == self.max_turns)

        earned = boards.counted_scores()
        if self._dense:
            earned += boards.highlighted()
        rewards, self._earned = (earned - self._earned).astype(np.float64), earned

        outcome = rewards, boards.over.copy(), self._ended & ~boards.over
        last = {}
        if self._autoreset is AutoresetMode.SAME_STEP and self._ended.any():
            last, forbidden = self._last_of_ended(forbidden), forbidden & ~self._ended
            self._start_next(self._ended)
        return boards.observe(), *outcome, self._info(forbidden) | last

    def action_masks(self) -> Array:
        """A row for each board, with True for each legal action."""
        self._require_games()
        return self._boards.masks().view(np.bool_)

    def position(self, index: int) -> Position:
        """The library's position of one board."""
        self._require_games()
        if not 0 <= as_integer(index, "index") < self.num_envs:
            raise wrong_type("index", f"from 0 to {self.num_envs - 1}", index)
        return self._boards.position(index)

    def record(self, index: int) -> dict[str, Any]:
        """One board's episode so far, for `json.dump`."""
        return self._encoding.record(self.position(index), self._boards.played(index))

    def render(self) -> Any:
        return tuple(map(str, map(self.position, range(self.num_envs)))) if self.render_mode else None

    def _start(self, indexes: Array, seeds: Array | list[str], deals: Array) -> None:
        self._boards.start(indexes, seeds, deals)
        self._steps[indexes] = self._earned[indexes] = self._ended[indexes] = 0

    def _start_next(self, chosen: Array) -> None:
        if len(indexes := np.flatnonzero(chosen)):
            self._start(indexes, *self._dealer.next(indexes))

    def _info(self, forbidden: Array, given: Array | None = None) -> Info:
        """By Gymnasium's rule, `_key` says which boards `key` is given for."""
        info = {"action_mask": self._boards.masks(), "forbidden": forbidden}
        present = np.ones(self.num_envs, np.bool_) if given is None else given
        return info | {f"_{key}": present.copy() for key in info}

    def _last_of_ended(self, forbidden: Array) -> Info:
        seen, last = self._boards.observe(), np.full(self.num_envs, None)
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
            got = (str(actions.dtype), actions.shape)
            raise wrong_type("actions", f"integers of shape ({self.num_envs},)", got)
        actions = np.where(self._ended, 0, actions).astype(np.int64, copy=False)
        if (outside := (actions < 0) | (actions >= AREA)).any():
            raise wrong_type("An action", f"an integer from 0 to {AREA - 1}", int(actions[outside][0]))
        return actions
