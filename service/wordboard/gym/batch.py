"""Many games of Excelsior at once, in NumPy arrays. Tests hold it to a `SyncVectorEnv` of single environments.

Each board is a column of one array, so a step of all the boards is a few assignments and one call of the scorer.
Take two new deals, whose vacancies are at index 12, and the actions [11, 7]. One assignment copies row 11 of the first
column and row 7 of the second into row 12. Only four numbers of each observation's planes of beads then change.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import compress
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from wordboard.core.arguments import as_integer, as_within, wrong_type
from wordboard.core.errors import Malformed, quote
from wordboard.core.game import FIRST_RULES
from wordboard.core.grid import OFF
from wordboard.games.encoding import scaled
from wordboard.games.excelsior.board import BEADS, BLANK, CENTRE, GRID, ON_BOARD
from wordboard.games.excelsior.encoding import (
    AREA,
    LIT_AT,
    MASKS,
    NUMBERS_AT,
    OBSERVATION_SIZE,
    ExcelsiorEncoding,
)
from wordboard.games.excelsior.rules import DEAL_ATTEMPTS, Excelsior, Position, score_of
from wordboard.games.excelsior.scorer import CONTENTS, Array, Scorer
from wordboard.gym.environment import (
    DEFAULT_TURNS,
    RENDERERS,
    GameEnv,
    Info,
    Words,
    checked_render_mode,
    checked_turns,
    drawn_seed,
    game_with,
    given_seed,
    is_dense,
    observation_space,
    record_of,
)
from wordboard.wire import limits

# The attributes of a single environment that all boards of a batch have in common.
_SHARED = ("action_space", "game", "metadata", "observation_space", "render_mode", "spec")
_BEADS = np.array([CONTENTS.index(bead) for bead in BEADS], np.uint8)
_ON_BOARD = np.array(ON_BOARD)
_AROUND_CENTRE = _ON_BOARD[_ON_BOARD != CENTRE]
# Enough for points too: a word along every path would make 3,540.
_SCALED = np.array([scaled(count) for count in range(limits.RECORD_MOVES + 1)], np.float32)


def excelsior_vector(num_envs: int = 1, rules: int = FIRST_RULES, **options: Any) -> VectorEnv[Any, Any, Any]:
    """Make Excelsior's vector for `gymnasium.make_vec`. Rules 1 get the batch, and others get single environments."""
    if as_integer(rules, "rules") == FIRST_RULES:
        options.pop("disable_env_checker", None)  # an option of `make`; a batch has no checker
        return ExcelsiorBatch(num_envs, **options)
    vector = {"autoreset_mode": options.pop("autoreset_mode", AutoresetMode.NEXT_STEP)}
    return gymnasium.make_vec("wordboard/Excelsior-v1", num_envs, "sync", vector, rules=rules, **options)


class ExcelsiorBatch(VectorEnv[Array, Array, Array]):
    """A vector environment that plays many boards of Excelsior at once. Get one from `gymnasium.make_vec`."""

    def __init__(
        self,
        num_envs: int = 1,
        dictionary: Words = None,
        max_turns: int = DEFAULT_TURNS,
        reward: str = "score",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = count = as_integer(num_envs, "num_envs")
        if count < 1:
            raise wrong_type("num_envs", "at least 1", num_envs)
        self._time_limit = _checked_time_limit(max_episode_steps)
        self.render_mode = checked_render_mode(render_mode)
        self._dense = is_dense(reward)
        self._autoreset = checked_autoreset(autoreset_mode)
        self.metadata = GameEnv.metadata | {"autoreset_mode": self._autoreset}
        self.game = cast(Excelsior, game_with("excelsior", dictionary, FIRST_RULES))
        self._encoding = ExcelsiorEncoding(self.game)
        self.single_action_space = Discrete(AREA)
        self.single_observation_space = observation_space(NUMBERS_AT, self._encoding.numbers)
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        scorer = Scorer(self.game.trie)
        self._dealer = Dealer(self.game, scorer, count)
        self._boards = Boards(self.game, scorer, count)
        self.max_turns = max_turns
        self._steps, self._earned = np.zeros((2, count), np.int64)
        self._ended = np.zeros(count, np.bool_)
        self._started = False
        self._attributes: dict[str, Sequence[Any]] = {}  # the caller's own, from `set_attr`

    @property
    def max_turns(self) -> int:
        """The highest turn limit of any board. `set_attr` can give each its own."""
        return int(self._boards.max_turns.max())

    @max_turns.setter
    def max_turns(self, max_turns: int) -> None:
        self.set_attr("max_turns", max_turns)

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
        # As with Gymnasium's TimeLimit, max_episode_steps truncates even a game that is over.
        truncated = (self._steps >= boards.max_turns) & ~boards.over | (self._steps >= self._time_limit)
        self._ended = boards.over | truncated

        earned = boards.counted_scores()
        if self._dense:
            earned += boards.highlighted()
        rewards, self._earned = (earned - self._earned).astype(np.float64), earned

        outcome = rewards, boards.over.copy(), truncated
        last = {}
        if self._autoreset is AutoresetMode.SAME_STEP and self._ended.any():
            last, forbidden = self._last_of_ended(forbidden), forbidden & ~self._ended
            self._start_next(self._ended)
        return boards.observe(), *outcome, self._info(forbidden) | last

    def action_masks(self) -> Array:
        """Return a row for each board, with True for each legal action."""
        self._require_games()
        return self._boards.masks().view(np.bool_)

    def position(self, index: int) -> Position:
        """Return one board's position, as the library has it."""
        self._require_games()
        return self._boards.position(as_within(index, "index", 0, self.num_envs - 1))

    def record(self, index: int) -> dict[str, Any]:
        """Return one board's episode so far as a record, ready for `json.dump`."""
        end = self.position(index)
        return record_of(self._encoding, end, self._boards.played(index), int(self._boards.max_turns[index]))

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(map(RENDERERS[self.render_mode], self.get_attr("position")))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return for each board what a single environment's method or attribute of that name would give."""
        return tuple(each(*args, **kwargs) if callable(each) else each for each in self._of_each_board(name))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set `max_turns`, `render_mode` or an attribute of your own. A list has a value for each board."""
        each = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(each) != self.num_envs:
            raise wrong_type("values", f"one value, or a list of {self.num_envs}", values)
        if name == "max_turns":
            self._boards.set_max_turns([checked_turns(turns) for turns in each])
        elif name == "render_mode" and len(set(each)) == 1:
            self.render_mode = checked_render_mode(each[0])
        elif name in _SHARED or hasattr(GameEnv, name):
            raise Malformed("invalid_request", f"{quote(name)} cannot be set for each board of a batch.")
        else:
            self._attributes[name] = tuple(each)

    def _of_each_board(self, name: str) -> Iterable[Any]:
        match name:
            case "position" | "record":
                return map(getattr(self, name), range(self.num_envs))
            case "action_masks":
                return self.action_masks()
            case "render":
                return self.render() or [None] * self.num_envs
            case "max_turns":
                return map(int, self._boards.max_turns)
            case "np_random":
                return [generator for generator, _ in self._dealer.generators]
            case "np_random_seed":
                return [seed for _, seed in self._dealer.generators]
        if name in _SHARED:
            return [getattr(self, f"single_{name}" if name.endswith("_space") else name)] * self.num_envs
        if name not in self._attributes:
            raise AttributeError(
                f"The boards of a batch have no attribute {name!r}. Ask for game, position or record by name, "
                'or make single environments with vectorization_mode="sync".'
            )
        return self._attributes[name]

    def _start(self, indexes: Array, seeds: Array | list[str], deals: Array) -> None:
        self._boards.start(indexes, seeds, deals)
        self._steps[indexes] = self._earned[indexes] = self._ended[indexes] = 0

    def _start_next(self, chosen: Array) -> None:
        if len(indexes := np.flatnonzero(chosen)):
            self._start(indexes, *self._dealer.next(indexes))

    def _info(self, forbidden: Array, given: Array | None = None) -> Info:
        """Make the `info` of a step. By Gymnasium's rule, `_key` says which boards `key` is given for."""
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


def checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise wrong_type("autoreset_mode", "one of gymnasium.vector.AutoresetMode", mode) from None


def _checked_time_limit(steps: int | None) -> float:
    if steps is None or steps == -1:  # both mean no limit to `gymnasium.make`
        return np.inf
    if as_integer(steps, "max_episode_steps") < 1:
        raise wrong_type("max_episode_steps", "at least 1", steps)
    return steps


class Boards:
    """The state of all the games, with their rules, masks and observations. Each array has an entry for each game."""

    def __init__(self, game: Excelsior, scorer: Scorer, count: int) -> None:
        self._game, self._scorer = game, scorer
        self._seeds = np.full(count, "", object)
        self._cells = np.zeros((AREA, count), np.uint8)  # as `Scorer` takes them
        self._played = np.zeros((count, 0), np.uint8)  # `set_max_turns` makes room
        self._vacancy, self._turn, self._points, self._lit = np.zeros((4, count), np.int64)
        # Observations, with only the planes of CONTENTS.
        self._seen = np.zeros((count, OBSERVATION_SIZE), np.float32)
        self.over = np.zeros(count, np.bool_)

    def set_max_turns(self, max_turns: list[int]) -> None:
        self.max_turns = np.array(max_turns)
        # A board that is past its new limit still plays the step that truncates it.
        room = max(*max_turns, self._turn.max() + 1)
        self._played = np.pad(self._played, [(0, 0), (0, max(room - self._played.shape[1], 0))])

    def start(self, indexes: Array, seeds: Array | list[str], deals: Array) -> None:
        self._seeds[indexes], self._cells[:, indexes], self._vacancy[indexes] = seeds, deals, CENTRE
        for array in (self._turn, self._points, self._lit, self._seen, self.over):
            array[indexes] = 0
        self._seen[indexes, deals[_ON_BOARD] * AREA + _ON_BOARD[:, None]] = 1

    def allow(self, actions: Array) -> Array:
        """Whether each board's action names a bead next to its vacancy."""
        allowed: Array = MASKS.take(self._vacancy * AREA + actions).view(np.bool_)
        return allowed

    def play(self, indexes: Array, sources: Array) -> None:
        """Step a bead on each of these boards."""
        vacancies, beads = self._vacancy[indexes], self._cells[sources, indexes]
        self._cells[vacancies, indexes], self._cells[sources, indexes] = beads, 0
        self._vacancy[indexes] = self._played[indexes, self._turn[indexes]] = sources
        self._turn[indexes] += 1

        seen, vacant_plane = self._seen.ravel(), indexes * OBSERVATION_SIZE
        bead_plane = vacant_plane + beads * AREA
        seen[bead_plane + sources] = seen[vacant_plane + vacancies] = 0
        seen[bead_plane + vacancies] = seen[vacant_plane + sources] = 1

        self._points, self._lit, _ = self._scorer.score(self._cells)
        self.over = self.highlighted() == len(BEADS)

    def highlighted(self) -> Array:
        """How many beads are highlighted on each board."""
        counts: Array = np.bitwise_count(self._lit)
        return counts

    def counted_scores(self) -> Array:
        scores = np.zeros_like(self._points)
        for index in np.flatnonzero(self.over):
            scores[index] = score_of(self._points[index], self._turn[index])
        return scores

    def masks(self) -> Array:
        masks = MASKS.take(self._vacancy, axis=0)
        masks[self.over] = 0
        return masks

    def observe(self) -> Array:
        seen = self._seen.copy()
        lit = np.unpackbits(self._lit.astype("<u4").view(np.uint8), bitorder="little").reshape(-1, 32)
        seen[:, LIT_AT:NUMBERS_AT] = lit[:, :AREA]
        turns_left = np.maximum(self.max_turns - self._turn, 0)
        for place, counts in enumerate((turns_left, self._turn, self._points), NUMBERS_AT):
            seen[:, place] = _SCALED.take(counts)
        return seen

    def position(self, index: int) -> Position:
        contents = zip(BLANK, self._cells[:, index].tolist(), strict=True)
        cells = "".join(OFF if blank == OFF else CONTENTS[content] for blank, content in contents)
        return self._game.evaluate(GRID.rows(cells), turn=self._turn[index], seed=self._seeds[index])

    def played(self, index: int) -> list[int]:
        actions: list[int] = self._played[index, : self._turn[index]].tolist()
        return actions


class Dealer:
    """A dealer of many boards at once. One by one, the deals would take as long as all the moves between them.

    Each board has a generator for its games' seeds, as a single environment does.
    """

    def __init__(self, game: Excelsior, scorer: Scorer, count: int) -> None:
        self._game, self._scorer = game, scorer
        self.generators = [seeding.np_random() for _ in range(count)]  # as (generator, its seed)
        # Each board's next game is dealt ahead, so that games which end at different times still share the work.
        self._ready = np.zeros(count, np.bool_)
        self._seeds = np.full(count, "", object)
        self._boards = np.zeros((AREA, count), np.uint8)

    def reseed(self, index: int, seed: int) -> None:
        self.generators[index] = seeding.np_random(seed)
        self._ready[index] = False

    def next(self, indexes: Array) -> tuple[Array, Array]:
        """Return the seeds and the deals of the next games on these boards."""
        if not self._ready[indexes].all():
            due = np.flatnonzero(~self._ready)
            self._seeds[due] = seeds = [drawn_seed(self.generators[index][0]) for index in due]
            self._boards[:, due] = self.deal(seeds)
            self._ready[due] = True
        self._ready[indexes] = False
        return self._seeds[indexes], self._boards[:, indexes]

    def deal(self, seeds: list[str]) -> Array:
        """The board that `game.new` gives for each seed."""
        boards = np.zeros((AREA, len(seeds)), np.uint8)
        pending = np.arange(len(seeds))
        for attempt in range(DEAL_ATTEMPTS):
            if not len(pending):
                break
            shuffled = _shuffled([seeds[index].encode() for index in pending.tolist()], attempt)
            boards[np.ix_(_AROUND_CENTRE, pending)] = shuffled
            pending = pending[self._scorer.score(boards.take(pending, axis=1)).points > 0]
        for index in pending:
            self._game.new(seeds[index])  # which refuses the dictionary
        return boards


def _shuffled(seeds: list[bytes], attempt: int) -> Array:
    """Shuffle the beads as `chance.shuffle` does, with a column for each seed."""
    beads, columns = np.repeat(_BEADS[:, None], len(seeds), axis=1), np.arange(len(seeds))
    for i in range(len(BEADS) - 1, 0, -1):
        label = b"deal:%d:" % (len(BEADS) * attempt + i)
        digests = b"".join([sha256(label + seed).digest() for seed in seeds])
        j = (np.frombuffer(digests, ">u8")[::4] >> 16) % (i + 1)  # the first 6 of each 32 bytes
        beads[i], beads[j, columns] = beads[j, columns], beads[i].copy()
    return beads
