"""One game at a time, played by the library's own rules; and what every environment checks and records."""

import copy
import operator
from collections.abc import Callable, Iterable
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Generic, Self

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from wordboard.core.arguments import as_integer, as_seed, wrong_type
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused
from wordboard.core.game import FIRST_RULES, AnyGame, Game, M, P, Position, counted_score
from wordboard.dictionaries.bundled import BUNDLED_CHECKSUMS, resolve_id
from wordboard.engine.library import load_dictionary, load_game, with_definition
from wordboard.engine.records import RecordTerms, write_record
from wordboard.games.encoding import Encoding, Mask, Observation
from wordboard.games.excelsior import rules as excelsior
from wordboard.games.wordmove import state as wordmove
from wordboard.gym.picture import picture
from wordboard.wire import limits
from wordboard.wire.parsing import as_parsed

Info = dict[str, Any]
Words = str | PathLike[str] | Dictionary | None
DEFAULT_TURNS = 300
RENDERERS: dict[str, Callable[[Position], Any]] = {"ansi": str, "rgb_array": picture}
_HIGHEST_NUMBER = 4  # above `scaled(MAX_COUNT)`


class GameEnv(gymnasium.Env[Observation, Any], Generic[P, M]):
    """An environment that plays one game at a time. Get one from `gymnasium.make`."""

    metadata = {"render_modes": list(RENDERERS), "render_fps": 4}  # noqa: RUF012
    _name: ClassVar[str]

    def __init__(
        self,
        dictionary: Words = None,
        max_turns: int = DEFAULT_TURNS,
        reward: str = "score",
        render_mode: str | None = None,
        rules: int = FIRST_RULES,
        autoreset_mode: None = None,
    ) -> None:
        # For a vector of its own, `gymnasium.make_vec` hands this option on to each environment.
        if autoreset_mode is not None:
            detail = "Only a vector has an autoreset_mode; give it to wordboard.gym.make_vec."
            raise Malformed("invalid_request", detail)
        self.max_turns = max_turns
        self.render_mode = checked_render_mode(render_mode)
        self._dense = is_dense(reward)
        self.game: Game[P, M] = game_with(self._name, dictionary, rules)
        self._encoding: Encoding[P, M] = encoding_of(self.game)
        self.action_space = Discrete(self._encoding.actions)
        self.observation_space = observation_space(self._encoding.numbers_at, self._encoding.numbers)
        self._position: P | None = None
        self._played: list[int] = []
        self._ended = True

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copy the environment, but share all that never changes, since a tree search copies at every node."""
        for shared in (self._encoding, self._position, self.spec, self.observation_space):
            memo[id(shared)] = shared
        memo[id(self._played)] = self._played.copy()
        twin = memo[id(self)] = copy.copy(self)
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    @property
    def max_turns(self) -> int:
        return self._max_turns

    @max_turns.setter
    def max_turns(self, max_turns: int) -> None:
        self._max_turns = checked_turns(max_turns)

    @property
    def position(self) -> P:
        if self._position is None:
            raise _no_game()
        return self._position

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        given = given_seed(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._position = self.game.new(drawn_seed(self.np_random) if given is None else given)
        self._played = []
        self._steps = self._earned = 0
        self._ended = False
        observation, self._mask = self._look(self._position, self.max_turns)
        return observation, self._info(forbidden=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._ended:
            raise _no_game() if self._position is None else ResetNeeded("The episode has ended; call reset.")
        action = checked_action(action, len(self._mask))
        forbidden = not self._mask[action]
        if not forbidden:
            self._play(action)
        position = self.position
        self._steps += 1
        self._ended = position.over or self._steps >= self._max_turns

        earned = counted_score(self.game, position)
        if self._dense:
            earned += self._encoding.dense_bonus(position)
        reward, self._earned = float(earned - self._earned), earned

        observation, self._mask = self._look(position, max(self._max_turns - len(self._played), 0))
        return observation, reward, position.over, self._ended and not position.over, self._info(forbidden)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return True for each legal action. sb3-contrib looks for this method."""
        if self._position is None:
            raise _no_game()
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return RENDERERS[self.render_mode](self.position) if self.render_mode else None

    def record(self) -> dict[str, Any]:
        """Return the episode so far as a record, ready for `json.dump`. It leaves out forbidden actions."""
        return record_of(self._encoding, self.position, self._played, self._max_turns)

    def _play(self, action: int) -> None:
        self._position = self._encoding.after(self.position, action)
        self._played.append(action)

    def _look(self, position: P, turns_left: int) -> tuple[Observation, Mask]:
        return self._encoding.observe(position, turns_left), self._encoding.mask(position)

    def _info(self, forbidden: bool) -> Info:
        return {"action_mask": self._mask.copy(), "forbidden": forbidden}


def _no_game() -> ResetNeeded:
    return ResetNeeded("There is no game yet; call reset first.")


class ExcelsiorEnv(GameEnv[excelsior.Position, excelsior.Step]):
    _name = "excelsior"


class WordMoveEnv(GameEnv[wordmove.Position, wordmove.Action]):
    _name = "wordmove"


def game_with(name: str, dictionary: Words, rules: int) -> AnyGame:
    if not isinstance(dictionary, str | PathLike | Dictionary | None):
        raise wrong_type("dictionary", "an id, a path or a Dictionary", dictionary)
    if dictionary is None or isinstance(dictionary, Dictionary):
        return load_game(name, dictionary, rules=rules)
    path = Path(dictionary)
    if words := resolve_id(str(dictionary), lambda: load_dictionary(path) if path.is_file() else None):
        return load_game(name, words, rules=rules)
    known = ", ".join(BUNDLED_CHECKSUMS)
    detail = f"The dictionary {str(dictionary)!r} is neither a file nor a bundled list: {known}."
    raise Refused("unknown_dictionary", detail)


def checked_turns(max_turns: int) -> int:
    """Check a turn limit, which must be low enough for an episode to fit in a record."""
    if not 1 <= as_integer(max_turns, "max_turns") <= limits.RECORD_MOVES:
        raise wrong_type("max_turns", f"from 1 to {limits.RECORD_MOVES:,}", max_turns)
    return int(max_turns)


def is_dense(reward: str) -> bool:
    if reward not in ("score", "dense"):
        raise wrong_type("reward", "'score' or 'dense'", reward)
    return reward == "dense"


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDERERS):
        raise wrong_type("render_mode", "'ansi', 'rgb_array' or None", render_mode)
    return render_mode


def given_seed(seed: int | None, options: dict[str, Any] | None) -> str | None:
    """Return the game's seed, if the arguments of `reset` give one. The option wins over Gymnasium's seed."""
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise wrong_type("seed", "an integer from 0 (for text, use options={'seed': ...})", seed)
    for option in options or ():
        if option != "seed":
            raise wrong_type("An option of reset", "'seed'", option)
    given = (options or {}).get("seed", seed)
    if given is None:
        return None
    if len(text := as_seed(given)) > limits.STRING_LENGTH:
        raise wrong_type("seed", f"at most {limits.STRING_LENGTH} characters, to fit a record", given)
    return text


def drawn_seed(generator: np.random.Generator) -> str:
    return str(generator.integers(2**63))


def encoding_of(game: Game[P, M]) -> Encoding[P, M]:
    if not (encode := with_definition(game).definition.encoding):
        raise Malformed(
            "invalid_request", f"There is no encoding of {game.name} as numbers, so no environment."
        )
    return encode(game)


def observation_space(flags: int, numbers: int) -> "Box[np.float32]":  # generic only from Gymnasium 1.4
    return Box(0, np.repeat(np.array([1, _HIGHEST_NUMBER], np.float32), [flags, numbers]))


def record_of(encoding: Encoding[P, M], end: P, actions: Iterable[int], max_turns: int) -> dict[str, Any]:
    """Return the record of the game that these actions played, as parsed JSON."""
    moves = list(map(encoding.move_of, actions))
    terms = RecordTerms(max_turns=max(max_turns, len(moves)))  # the limit can be lowered during a game
    return as_parsed(
        write_record(with_definition(encoding.game), end.state.seed, moves, end.score, terms, {})
    )


def checked_action(action: Any, actions: int) -> int:
    """Return a caller's action as a plain integer. Policies give NumPy's integers, and arrays of no dimensions."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < actions:
        raise wrong_type("An action", f"an integer from 0 to {actions - 1}", action)
    return number
