"""The environments' numbers for any position of the library, so that a trained policy can play outside them."""

from typing import Any

from wordboard.core.arguments import as_count, wrong_type
from wordboard.core.game import AnyGame, Game, M, P
from wordboard.games.excelsior.rules import Excelsior
from wordboard.games.wordmove.rules import WordMove
from wordboard.gym.encoding import Encoding, Mask, Observation
from wordboard.gym.excelsior import ExcelsiorEncoding
from wordboard.gym.wordmove import WordMoveEncoding


def encoding_of(game: AnyGame) -> Encoding[Any, Any]:
    if isinstance(game, Excelsior):
        return ExcelsiorEncoding(game)
    if isinstance(game, WordMove):
        return WordMoveEncoding(game)
    raise wrong_type("game", "one from load_game, or an environment's `game`", game)


def action_of(game: Game[P, M], move: M) -> int:
    """A move's number, which is the same in every position."""
    return encoding_of(game).action_of(game.check_move(move))


def move_of(game: Game[P, M], action: Any) -> M:
    """The move that has this number."""
    encoding: Encoding[P, M] = encoding_of(game)
    return encoding.move_of(encoding.checked(action))


def action_mask(game: Game[P, M], position: P) -> Mask:
    """1 for each action that is legal in the position, and 0 for the others."""
    encoding = encoding_of(game)
    game.check_playable(position)
    return encoding.mask(position)


def observe(game: Game[P, M], position: P, turns_left: int) -> Observation:
    """The observation that an environment would give."""
    encoding = encoding_of(game)
    game.check_position(position)
    return encoding.observe(position, as_count(turns_left, "turns_left"))
