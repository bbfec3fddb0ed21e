"""What a game supplies in order to be written as JSON, and the parts that all games share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from wordboard.core.events import Event
from wordboard.core.game import MAX_COUNT, AnyGame
from wordboard.core.word import Word
from wordboard.wire import limits
from wordboard.wire.fields import Array, Field, Integer, Text
from wordboard.wire.parsing import Json


@dataclass(frozen=True)
class Notation:
    size: int
    state_fields: Mapping[str, Field]  # beyond those of every game; they go to `evaluate` by name
    move_field: Callable[..., Field]
    write_move: Callable[[Any], Json]
    write_position: Callable[[AnyGame, Any], Json]
    description: Json  # for GET /v1/games


def count() -> Field:
    return Integer(0, MAX_COUNT)


def rules_number() -> Field:
    return Integer(-limits.SAFE_INTEGER, limits.SAFE_INTEGER)


def shared_state_fields(size: int) -> dict[str, Field]:
    return {
        "board": Array(Text(), size, size, required=True),
        "turn": count(),
        "seed": Text(),
        "dictionary": Text(),
        "rules": rules_number(),
    }


def write_words(words: Iterable[Word]) -> list[Json]:
    return [{"word": word, "cells": cells, "points": points} for cells, word, points, _ in words]


def write_events(events: Iterable[Event]) -> list[Json]:
    return [_EVENT_WRITERS[event.type](event) for event in events]


def _moved(event: Any) -> Json:
    return {"type": event.type, "from": event.path[0], "to": event.path[-1], "path": event.path}


def _word_changed(event: Any) -> Json:
    cells, word, points, _ = event.word
    return {"type": event.type, "word": word, "cells": cells, "points": points}


def _letter_added(event: Any) -> Json:
    return {"type": event.type, "at": event.at, "letter": event.letter}


def _as_it_is(event: Any) -> Json:
    return dict(event._asdict())


_EVENT_WRITERS = {
    "slide": _moved,
    "swap": _moved,
    "word_lost": _word_changed,
    "word_made": _word_changed,
    "letter_added": _letter_added,
    "scramble": _as_it_is,
    "submit": _as_it_is,
    "game_over": _as_it_is,
}
