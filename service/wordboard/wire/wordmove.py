"""WordMove as JSON."""

from functools import partial

from wordboard.core.game import AnyGame
from wordboard.games.wordmove.board import BLANK, GRID, SIZE
from wordboard.games.wordmove.lexicon import POINTS
from wordboard.games.wordmove.marking import direction_of
from wordboard.games.wordmove.reading import DIRECTIONS
from wordboard.games.wordmove.state import Action, Mark, Move, Position, Scramble, Submit
from wordboard.wire import limits
from wordboard.wire.fields import Array, Boolean, Choice, Coordinates, Object, Tagged, Text
from wordboard.wire.notation import Notation, count, shared_position
from wordboard.wire.parsing import Json

_CELL = Coordinates(SIZE)
_MARK = Object(lambda *mark: mark, {"word": Text(), "start": _CELL, "direction": Choice(*DIRECTIONS)})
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


def _write_position(game: AnyGame, position: Position) -> Json:
    state = position.state
    written = shared_position(
        position,
        {
            "board": state.board,
            "marked": [
                {"word": mark.word, "start": mark.cells[0], "direction": direction_of(mark)}
                for mark in state.marked
            ],
            "score": state.score,
            "turn": state.turn,
            "drawn": state.drawn,
            "can_scramble": state.can_scramble,
            "seed": state.seed,
            "dictionary": game.dictionary.id,
            "rules": game.rules,
        },
    )
    written["word_points"] = position.word_points
    written["crossings"] = position.crossings
    written["multiplier"] = position.multiplier
    written["next_letter_count"] = position.next_letter_count
    return written


WORDMOVE = Notation(
    size=SIZE,
    state_fields={
        "marked": Array(_MARK, limits.MARKS),
        "score": count(),
        "drawn": count(),
        "can_scramble": Boolean(),
    },
    move_field=partial(Tagged, _MOVES),
    write_move=_write_move,
    write_position=_write_position,
    description={
        "geometry": {"rows": SIZE, "columns": SIZE, "shape": GRID.rows(BLANK)},
        "points": [{"length": length, "points": points} for length, points in POINTS.items()],
        "limits": limits.PUBLISHED | {"marked": limits.MARKS},
    },
)
