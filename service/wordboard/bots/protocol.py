"""The bot protocol: the referee's message, and the bot's answer."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson

from wordboard.core.errors import WordboardError
from wordboard.core.events import AnyEvent
from wordboard.core.game import AnyGame, Game, M, P, Position
from wordboard.engine.registry import GameName, edition_of, schemas_for
from wordboard.wire import limits
from wordboard.wire.fields import Integer, Nested, Schema, Text, lenient
from wordboard.wire.notation import write_events
from wordboard.wire.parsing import Json, check, parse
from wordboard.wire.problems import problem
from wordboard.wire.schemas import Schemas

PROTOCOL = 1


class Extras(NamedTuple):
    """What an answer may hold beside its move."""

    note: str | None = None
    moves: bool | None = None  # whether later messages of this game should list the legal moves


def write_message(
    game: AnyGame,
    position: Position,
    events: Sequence[AnyEvent],
    refused: WordboardError | None,
    *,
    with_moves: bool,
    **fields: Any,
) -> Json:
    notation = edition_of(game).notation
    message = {
        "protocol": PROTOCOL,
        "game": game.name,
        "dictionary_sha256": game.dictionary.sha256,
        "position": notation.write_position(game, game.without_seed(position)),
        "events": write_events(events),
        "refused": refused and problem(refused),
        **fields,
    }
    if with_moves:
        message["moves"] = notation.write_legal_moves(game, position)
    return message


def read_answer(game: Game[P, M], answer: bytes) -> M:
    move: M = check(_answer(edition_of(game).schemas), parse(answer))["move"]
    return move


def read_extras(answer: bytes) -> Extras:
    """Never an error: the first release ignored these fields, so one of another type is still ignored."""
    try:
        fields = parse(answer)
    except WordboardError:
        return Extras()
    if not isinstance(fields, dict):
        return Extras()
    note, moves = fields.get("note"), fields.get("moves")
    return Extras(note if isinstance(note, str) else None, moves if isinstance(moves, bool) else None)


def write_answer(game: Game[P, M], move: M, *, note: str | None = None, moves: bool | None = None) -> bytes:
    extras = {key: value for key, value in Extras(note, moves)._asdict().items() if value is not None}
    return orjson.dumps({"move": edition_of(game).notation.write_move(move), **extras})


def read_message(text: bytes) -> Json:
    """What a built-in player needs of a message."""
    document = parse(text)
    message: Json = check(_MESSAGE, document)
    return message | dict(check(_position(schemas_for(message["game"], document.get("position"))), document))


# Both sides ignore the fields that they do not know.
_MESSAGE = lenient(
    protocol=Integer(PROTOCOL, PROTOCOL, required=True),
    game=GameName(required=True),
    dictionary_sha256=Text(),  # the first release's referee sends none
    game_id=Text(required=True),
    turns_left=Integer(1, limits.RECORD_MOVES, required=True),
    time_ms=Integer(0, limits.SAFE_INTEGER, required=True),
)


@cache
def _answer(schemas: Schemas) -> Schema:
    return lenient(move=schemas.one_move)


@cache
def _position(schemas: Schemas) -> Schema:
    return lenient(position=Nested(lenient(state=Nested(schemas.state, required=True)), required=True))
