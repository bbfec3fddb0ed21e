"""What a game supplies in order to be written as JSON, and the parts that all games share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Generic

import orjson

from wordboard.core.events import AnyEvent, Moved, WordChanged
from wordboard.core.game import AnyGame, Game, M, P
from wordboard.core.grid import Cell, Grid, Word
from wordboard.dictionaries.bundled import is_bundled
from wordboard.wire.fields import Field
from wordboard.wire.parsing import Json


@dataclass(frozen=True)
class Notation(Generic[P, M]):
    grid: Grid
    state_fields: Mapping[str, Field]  # beyond those of every game; they go to `evaluate` by name
    move: Field
    write_move: Callable[[M], Json]
    write_position: Callable[[Game[P, M], P], Json]
    description: Json  # for GET /v1/games
    # For a game with many legal moves: all of them as JSON text, made faster than through `write_move`.
    dump_legal_moves: Callable[[Any, P], bytes] | None = None

    def write_legal_moves(self, game: Game[P, M], position: P, source: Cell | None = None) -> object:
        """What orjson writes as the array of legal moves."""
        if self.dump_legal_moves and source is None:
            return orjson.Fragment(self.dump_legal_moves(game, position))
        return list(map(self.write_move, game.legal_moves(position, source)))


def write_game(game: AnyGame) -> Json:
    """The fields that tie a state to its words and rules. A bundled list never changes, so its id is enough."""
    words = game.dictionary
    if is_bundled(words):
        return {"dictionary": words.id, "rules": game.rules}
    return {"dictionary": words.id, "dictionary_sha256": words.sha256, "rules": game.rules}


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
