"""The marshmallow schemas of one game's states, moves and records. Building one costs more than a move."""

from typing import Any

from wordboard.core.game import Game, M, P
from wordboard.wire import limits
from wordboard.wire.fields import (
    COUNT,
    RULES,
    Array,
    Choice,
    Field,
    Ignored,
    Integer,
    Seed,
    Shortcut,
    Text,
    record,
    schema,
)
from wordboard.wire.notation import Notation


class Schemas:
    def __init__(self, kind: type[Game[P, M]], notation: Notation[P, M]) -> None:
        self.kind, self.grid = kind, notation.grid
        board = Shortcut(self._plain_rows, Array(Text(), self.grid.height, self.grid.height), required=True)
        self.state = schema(
            board=board,
            turn=COUNT,
            seed=Text(),
            dictionary=Text(),
            # A bundled list's state has none, which Java and C# send back as null.
            dictionary_sha256=Text(allow_none=True),
            rules=RULES,
            **notation.state_fields,
        )
        self.one_move = notation.move
        self.record = record(**self.record_fields())

    def record_fields(self, most_moves: int = limits.RECORD_MOVES) -> dict[str, Field]:
        return {
            "game": Choice(self.kind.name),
            "rules": RULES,
            "dictionary": Text(),
            "dictionary_sha256": Text(),
            "seed": Seed(required=True),
            "moves": Array(self.one_move, most_moves, required=True),
            "start": Integer(0, most_moves),
            "max_turns": Integer(0, limits.RECORD_MOVES),
            "score": COUNT,
            "meta": Ignored(),
        }

    def _plain_rows(self, rows: Any) -> list[str] | None:
        are_text = type(rows) is list and len(rows) == self.grid.height and set(map(type, rows)) == {str}
        return rows if are_text and max(map(len, rows)) == self.grid.width else None
