"""Excelsior as JSON."""

from typing import Any

from wordboard.core.advice import MOST_PUZZLE_STEPS
from wordboard.games.excelsior.board import BEADS, GRID, SHAPE
from wordboard.games.excelsior.rules import Position, Step
from wordboard.games.excelsior.words import MAX_LENGTH, MIN_LENGTH
from wordboard.wire import limits
from wordboard.wire.fields import Coordinates, Nested, Shortcut, plain_cell, schema
from wordboard.wire.notation import Notation, write_words
from wordboard.wire.parsing import Json

_STEP = schema(
    source=Coordinates(GRID, data_key="from", required=True),
    target=Coordinates(GRID, data_key="to"),
)


def _plain_step(value: Any) -> Step | None:
    if type(value) is not dict:
        return None
    source, target = plain_cell(value.get("from"), GRID), plain_cell(value.get("to"), GRID)
    return Step(source, target) if source and len(value) == (2 if target else 1) else None


def _write_move(move: Step) -> Json:
    return {"from": move.source} if move.target is None else {"from": move.source, "to": move.target}


def _write_position(position: Position) -> Json:
    state = position.state
    return {
        "state": {"board": state.board, "turn": state.turn, "seed": state.seed},
        "words": write_words(position.words),
        "highlighted": position.highlighted,
        "points": position.points,
        "score": position.score,
        "over": position.over,
        "rating": position.rating,
    }


NOTATION = Notation(
    grid=GRID,
    state_fields={},
    move=Shortcut(_plain_step, Nested(_STEP, Step), required=True),
    write_move=_write_move,
    write_position=_write_position,
    description={
        "geometry": {"rows": GRID.height, "columns": GRID.width, "shape": SHAPE},
        "beads": BEADS,
        "points": [{"length": length, "points": length} for length in range(MIN_LENGTH, MAX_LENGTH + 1)],
        "limits": limits.PUBLISHED | {"puzzle_steps": MOST_PUZZLE_STEPS},
    },
)
