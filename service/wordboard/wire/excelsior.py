"""Excelsior as JSON."""

from functools import partial

from wordboard.core.game import Game
from wordboard.games.excelsior.board import BEADS, GRID, SHAPE
from wordboard.games.excelsior.rules import Position, Step
from wordboard.games.excelsior.words import MAX_LENGTH, MIN_LENGTH
from wordboard.wire import limits
from wordboard.wire.fields import Coordinates, Object
from wordboard.wire.notation import Notation, write_words
from wordboard.wire.parsing import Json

_CELL = Coordinates(GRID.size)


def _write_move(move: Step) -> Json:
    return {"from": move.source} if move.target is None else {"from": move.source, "to": move.target}


def _write_position(game: Game[Position, Step], position: Position) -> Json:
    state = position.state
    return {
        "state": {
            "board": state.board,
            "turn": state.turn,
            "seed": state.seed,
            "dictionary": game.dictionary.id,
            "rules": game.rules,
        },
        "words": write_words(position.words),
        "highlighted": position.highlighted,
        "points": position.points,
        "score": position.score,
        "over": position.over,
        "rating": position.rating,
    }


EXCELSIOR = Notation(
    size=GRID.size,
    state_fields={},
    move_field=partial(Object, Step, {"from": _CELL, "to": _CELL}, optional=["to"]),
    write_move=_write_move,
    write_position=_write_position,
    description={
        "geometry": {"rows": GRID.size, "columns": GRID.size, "shape": SHAPE},
        "beads": BEADS,
        "points": [{"length": length, "points": length} for length in range(MIN_LENGTH, MAX_LENGTH + 1)],
        "limits": limits.PUBLISHED,
    },
)
