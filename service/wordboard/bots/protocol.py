"""The bot protocol: the referee's message, and the bot's answer."""

from collections.abc import Sequence
from functools import cache
from typing import Any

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


def write_answer(game: Game[P, M], move: M) -> bytes:
    return orjson.dumps({"move": edition_of(game).notation.write_move(move)})


def read_message(text: bytes) -> Json:
    """What a built-in player needs of a message."""
    document = parse(text)
    message: Json = check(_MESSAGE, document)
    return message | dict(check(_position(schemas_for(message["game"], document.get("position"))), document))


# Both sides ignore the fields that they do not know.
_MESSAGE = lenient(
    protocol=Integer(PROTOCOL, PROTOCOL, required=True),
    game=GameName(required=True),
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
