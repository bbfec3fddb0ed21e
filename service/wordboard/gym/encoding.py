"""Any game's encoding, as the environments use it."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from wordboard.core.arguments import wrong_type
from wordboard.core.errors import Malformed
from wordboard.core.game import Game, M, P
from wordboard.engine.records import RecordTerms, write_record
from wordboard.engine.registry import definition_of
from wordboard.games.encoding import Encoding
from wordboard.wire.parsing import as_parsed

_HIGHEST_NUMBER = 4  # above `scaled(MAX_COUNT)`


def encoding_of(game: Game[P, M]) -> Encoding[P, M]:
    if not (encode := definition_of(game).encoding):
        raise Malformed(
            "invalid_request", f"There is no encoding of {game.name} as numbers, so no environment."
        )
    return encode(game)


def observation_space(flags: int, numbers: int) -> Box[np.float32]:
    return Box(0, np.repeat(np.array([1, _HIGHEST_NUMBER], np.float32), [flags, numbers]))


def record_of(encoding: Encoding[P, M], end: P, actions: Iterable[int], max_turns: int) -> dict[str, Any]:
    """The game that these actions played, as parsed JSON."""
    moves = list(map(encoding.move_of, actions))
    terms = RecordTerms(max_turns=max(max_turns, len(moves)))  # the limit can be lowered during a game
    return as_parsed(write_record(encoding.game, end.state.seed, moves, end.score, terms, {}))


def checked_action(action: Any, actions: int) -> int:
    """A caller's action as a plain integer. Policies give NumPy's, and arrays of no dimensions."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < actions:
        raise wrong_type("An action", f"an integer from 0 to {actions - 1}", action)
    return number
