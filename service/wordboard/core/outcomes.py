"""What each legal move would do: the table that `wordboard.outcomes` gives."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from wordboard.core.game import Game, M, P

if TYPE_CHECKING:  # NumPy is imported on first use, so that a bot that needs none starts sooner
    import numpy as np
    from numpy.typing import NDArray


class Outcomes(NamedTuple, Generic[M]):
    """The legal moves of a position, with arrays of what each does before chance comes in.

    `points` and `score` are the position's after the move. `letters` is how many new letters it would then bring.
    """

    moves: list[M]
    points: "NDArray[np.int64]"
    score: "NDArray[np.int64]"
    letters: "NDArray[np.int64]"


# A pure function from a game, and a position without its seed, to the outcomes of its moves.
Tabulator = Callable[[Any, P], Outcomes[M]]


def by_playing(game: Game[P, M], position: P) -> Outcomes[M]:
    """Find the outcomes by playing each move. This suits a game that brings no letters."""
    import numpy as np

    moves = game.legal_moves(position)
    ends = [game.play(position, move)[0] for move in moves]
    points, score = np.array([[end.points for end in ends], [end.score for end in ends]], np.int64)
    return Outcomes(moves, points, score, np.zeros_like(points))
