"""One game at a time, played by the library's own rules."""

from typing import Any, ClassVar, Generic

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from wordboard.core.game import Game, M, P
from wordboard.games.excelsior import rules as excelsior
from wordboard.games.wordmove import state as wordmove
from wordboard.gym.encoding import Encoding, Observation
from wordboard.gym.functions import encoding_of
from wordboard.gym.options import (
    DEFAULT_TURNS,
    Words,
    checked_render_mode,
    checked_turns,
    drawn_seed,
    game_with,
    given_seed,
    is_dense,
)

Info = dict[str, Any]


class GameEnv(gymnasium.Env[Observation, Any], Generic[P, M]):
    """Get one from `gymnasium.make`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    _name: ClassVar[str]

    def __init__(
        self,
        dictionary: Words = None,
        max_turns: int = DEFAULT_TURNS,
        reward: str = "score",
        render_mode: str | None = None,
    ) -> None:
        self.max_turns = checked_turns(max_turns)
        self.render_mode = checked_render_mode(render_mode)
        self._dense = is_dense(reward)
        self.game: Game[P, M] = game_with(self._name, dictionary)
        self._encoding: Encoding[P, M] = encoding_of(self.game)
        self.action_space = Discrete(self._encoding.actions)
        self.observation_space = self._encoding.observation_space()
        self._position: P | None = None
        self._ended = True

    @property
    def position(self) -> P:
        if self._position is None:
            raise _no_game()
        return self._position

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        given = given_seed(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._position = self.game.new(drawn_seed(self.np_random) if given is None else given)
        self._mask = self._encoding.mask(self._position)
        self._played: list[int] = []
        self._steps = self._earned = 0
        self._ended = False
        return self._encoding.observe(self._position, self.max_turns), self._info(forbidden=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        position, encoding = self.position, self._encoding
        if self._ended:
            raise ResetNeeded("The episode has ended; call reset.")
        action = encoding.checked(action)
        forbidden = not self._mask[action]
        if not forbidden:
            self._position = position = encoding.after(position, action)
            self._mask = encoding.mask(position)
            self._played.append(action)
        self._steps += 1
        self._ended = position.over or self._steps == self.max_turns

        earned = position.score if position.over or self.game.banks_score else 0
        if self._dense:
            earned += encoding.progress(position)
        reward, self._earned = float(earned - self._earned), earned

        observation = encoding.observe(position, self.max_turns - len(self._played))
        return observation, reward, position.over, self._ended and not position.over, self._info(forbidden)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action. sb3-contrib looks for this method."""
        if self._position is None:
            raise _no_game()
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return str(self.position) if self.render_mode else None

    def record(self) -> dict[str, Any]:
        """The episode so far, for `json.dump`. Forbidden actions are no part of it."""
        return self._encoding.record(self.position, self._played)

    def _info(self, forbidden: bool) -> Info:
        return {"action_mask": self._mask.copy(), "forbidden": forbidden}


def _no_game() -> ResetNeeded:
    return ResetNeeded("There is no game yet; call reset first.")


class ExcelsiorEnv(GameEnv[excelsior.Position, excelsior.Step]):
    _name = "excelsior"


class WordMoveEnv(GameEnv[wordmove.Position, wordmove.Action]):
    _name = "wordmove"
