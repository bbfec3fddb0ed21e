"""A game as JSON: the `Notation` that it supplies, the parts that all games share, and the schemas made of both."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Generic

import orjson

from wordboard.core.game import AnyEvent, Game, M, Moved, P, WordChanged
from wordboard.core.grid import Cell, Grid, Word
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
from wordboard.wire.parsing import Json


@dataclass(frozen=True)
class Notation(Generic[P, M]):
    """How one game's states, moves and positions are read from JSON and written to it."""

    grid: Grid
    state_fields: Mapping[str, Field]  # beyond those of every game; they go to `evaluate` by name
    move: Field
    write_move: Callable[[M], Json]
    write_position: Callable[[P], Json]  # its `state` leaves out the dictionary and the rules
    description: Json  # for GET /v1/games
    # For a game with many legal moves: all of them as JSON text, made faster than through `write_move`.
    dump_legal_moves: Callable[[Any, P], bytes] | None = None

    def write_legal_moves(self, game: Game[P, M], position: P, source: Cell | None = None) -> object:
        """Return the legal moves in a form that orjson writes as an array."""
        if self.dump_legal_moves and source is None:
            return orjson.Fragment(self.dump_legal_moves(game, position))
        return list(map(self.write_move, game.legal_moves(position, source)))


def write_words(words: Iterable[Word]) -> list[Json]:
    return [{"word": word, "cells": cells, "points": points} for cells, word, points, _ in words]


def write_events(events: Iterable[AnyEvent]) -> list[Json]:
    return [_EVENT_WRITERS.get(type(event), _as_it_is)(event) for event in events]


def _moved(event: Moved) -> Json:
    return {"type": event.type, "from": event.path[0], "to": event.path[-1], "path": event.path}


def _word_changed(event: WordChanged) -> Json:
    cells, word, points, _ = event.word
    return {"type": event.type, "word": word, "cells": cells, "points": points}


def _as_it_is(event: Any) -> Json:
    return event._asdict() if hasattr(event, "_asdict") else asdict(event)


_EVENT_WRITERS: dict[type, Callable[[Any], Json]] = {Moved: _moved, WordChanged: _word_changed}


class Schemas:
    """The marshmallow schemas of one game's states, moves and records. They are kept, as they are slow to build."""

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
