"""WordMove as JSON."""

from functools import partial
from itertools import compress
from typing import Any

import orjson

from wordboard.core.grid import flags
from wordboard.games.wordmove.board import BLANK, GRID, NEIGHBOURS, SIZE, destinations
from wordboard.games.wordmove.lexicon import POINTS
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import (
    DIRECTIONS,
    Action,
    Mark,
    Move,
    Position,
    Scramble,
    Submit,
    TypedMark,
)
from wordboard.wire import limits
from wordboard.wire.fields import (
    COUNT,
    Array,
    Boolean,
    Choice,
    Coordinates,
    Nested,
    Shortcut,
    Tagged,
    Text,
    plain_cell,
    schema,
)
from wordboard.wire.notation import Notation, write_words
from wordboard.wire.parsing import Json

MOST_MARKS = 104  # four words in each row and column

_cell = partial(Coordinates, GRID, required=True)
_MOVES = {
    "move": Nested(schema(source=_cell(data_key="from"), target=_cell(data_key="to")), Move),
    "mark": Nested(schema(at=_cell()), Mark),
    "submit": Nested(schema(), Submit),
    "scramble": Nested(schema(), Scramble),
}
_MARK = Nested(
    schema(word=Text(required=True), start=_cell(), direction=Choice(*DIRECTIONS, required=True)),
    lambda word, start, direction: (word, start, direction),
)


def _plain_move(value: Any) -> Move | None:
    if type(value) is not dict:
        return None
    source, target = plain_cell(value.get("from"), GRID), plain_cell(value.get("to"), GRID)
    keys = 3 if value.get("type") == "move" else 2
    return Move(source, target) if source and target and len(value) == keys else None


def _plain_marks(marks: Any) -> list[TypedMark] | None:
    if type(marks) is not list or len(marks) > MOST_MARKS:
        return None
    loaded = []
    for mark in marks:
        try:
            word, start, direction = mark["word"], plain_cell(mark["start"], GRID), mark["direction"]
        except (KeyError, TypeError):
            return None
        if not (
            start and type(word) is str and len(word) <= SIZE and direction in DIRECTIONS and len(mark) == 3
        ):
            return None
        loaded.append((word, start, direction))
    return loaded


def _write_move(move: Action) -> Json:
    match move:
        case Move():
            return {"type": "move", "from": move.source, "to": move.target}
        case Mark():
            return {"type": "mark", "at": move.at}
        case Submit():
            return {"type": "submit"}
        case Scramble():
            return {"type": "scramble"}


# The JSON of a move is its source's opening and its target's ending.
_OPENINGS = [b'{"type":"move","from":[%d,%d],"to":' % cell for cell in GRID.cells]
_ENDINGS = [b"[%d,%d]}" % cell for cell in GRID.cells]


def _dump_moves(source: int, targets: int) -> bytes:
    opening = _OPENINGS[source]
    return opening + (b"," + opening).join(compress(_ENDINGS, flags(targets)))


# On a crowded board most letters reach only their neighbours.
_SWAPS = [_dump_moves(source, targets) for source, targets in enumerate(NEIGHBOURS)]


def _dump_legal_moves(game: WordMove, position: Position) -> bytes:
    """Join the legal moves from ready-made JSON. Writing a thousand moves one by one is several times slower."""
    if position.over:
        return b"[]"
    parts = [
        _SWAPS[source] if targets == NEIGHBOURS[source] else _dump_moves(source, targets)
        for source, targets in destinations(position.state.cells).items()
    ]
    if others := game.other_moves(position.state):
        parts.append(orjson.dumps(list(map(_write_move, others)))[1:-1])
    return b"[%b]" % b",".join(parts)


def _write_position(position: Position) -> Json:
    board, marks, score, turn, drawn, can_scramble, seed = position.state
    worth = tally(marks)
    return {
        "state": {
            "board": GRID.rows(board),
            "marked": [
                {
                    "word": word,
                    "start": cells[0],
                    "direction": "across" if cells[0][0] == cells[1][0] else "down",
                }
                for cells, word, _, _ in marks
            ],
            "score": score,
            "turn": turn,
            "drawn": drawn,
            "can_scramble": can_scramble,
            "seed": seed,
        },
        "words": write_words(marks),
        "highlighted": GRID.cells_in(worth.covered),
        "points": worth.points,
        "score": score,
        "over": position.over,
        "word_points": worth.word_points,
        "crossings": worth.crossings,
        "multiplier": worth.multiplier,
        "next_letter_count": position.next_letter_count,
    }


NOTATION = Notation(
    grid=GRID,
    state_fields={
        "marked": Shortcut(_plain_marks, Array(_MARK, MOST_MARKS)),
        "score": COUNT,
        "drawn": COUNT,
        "can_scramble": Boolean(),
    },
    move=Shortcut(_plain_move, Tagged(_MOVES), required=True),
    write_move=_write_move,
    write_position=_write_position,
    dump_legal_moves=_dump_legal_moves,
    description={
        "geometry": {"rows": SIZE, "columns": SIZE, "shape": GRID.rows(BLANK)},
        "points": [{"length": length, "points": points} for length, points in POINTS.items()],
        "limits": limits.PUBLISHED | {"marked": MOST_MARKS},
    },
)
