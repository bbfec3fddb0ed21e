"""WordMove as JSON."""

from functools import partial
from itertools import compress
from typing import Any

import orjson

from wordboard.core.game import Game
from wordboard.core.grid import flags
from wordboard.games.wordmove.board import BLANK, GRID, NEIGHBOURS, SIZE, destinations
from wordboard.games.wordmove.lexicon import POINTS
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.reading import DIRECTIONS
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, Position, Scramble, Submit
from wordboard.wire import limits
from wordboard.wire.fields import Array, Boolean, Choice, Coordinates, Object, Tagged, Text
from wordboard.wire.notation import Notation, count, write_words
from wordboard.wire.parsing import Json

_CELL = Coordinates(SIZE)


class _MarkField(Object):
    """A state holds dozens of marks. One that is just as we write them is taken without a call for each member."""

    def __init__(self) -> None:
        super().__init__(
            lambda *mark: mark, {"word": Text(), "start": _CELL, "direction": Choice(*DIRECTIONS)}
        )

    def read(self, value: Any) -> Any:
        try:
            word, (row, col), direction = value["word"], value["start"], value["direction"]
        except (KeyError, TypeError, ValueError):
            return super().read(value)
        if (
            len(value) == 3
            and type(word) is str
            and len(word) <= SIZE
            and type(row) is type(col) is int
            and 0 <= row < SIZE
            and 0 <= col < SIZE
            and direction in DIRECTIONS
        ):
            return word, (row, col), direction
        return super().read(value)


_TAG = Text()
_MOVES = {
    "move": Object(
        lambda _, source, target: Move(source, target),
        {"type": _TAG, "from": _CELL, "to": _CELL},
        optional=["type"],
    ),
    "mark": Object(lambda _, at: Mark(at), {"type": _TAG, "at": _CELL}),
    "submit": Object(lambda _: Submit(), {"type": _TAG}),
    "scramble": Object(lambda _: Scramble(), {"type": _TAG}),
}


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
    """A position has a thousand moves or more, so they are joined from ready-made text."""
    if position.over:
        return b"[]"
    parts = [
        _SWAPS[source] if targets == NEIGHBOURS[source] else _dump_moves(source, targets)
        for source, targets in destinations(position.state.cells).items()
    ]
    if others := game.other_moves(position.state):
        parts.append(orjson.dumps(list(map(_write_move, others)))[1:-1])
    return b"[%b]" % b",".join(parts)


def _write_position(game: Game[Position, Action], position: Position) -> Json:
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
            "dictionary": game.dictionary.id,
            "rules": game.rules,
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


WORDMOVE = Notation(
    size=SIZE,
    state_fields={
        "marked": Array(_MarkField(), limits.MARKS),
        "score": count(),
        "drawn": count(),
        "can_scramble": Boolean(),
    },
    move_field=partial(Tagged, _MOVES),
    write_move=_write_move,
    write_position=_write_position,
    dump_legal_moves=_dump_legal_moves,
    description={
        "geometry": {"rows": SIZE, "columns": SIZE, "shape": GRID.rows(BLANK)},
        "points": [{"length": length, "points": points} for length, points in POINTS.items()],
        "limits": limits.PUBLISHED | {"marked": limits.MARKS},
    },
)
