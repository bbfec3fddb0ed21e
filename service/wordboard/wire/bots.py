"""The bot protocol: the referee's message, and the bot's answer."""

from typing import Any

import orjson

from wordboard.core.errors import WordboardError
from wordboard.core.events import Event
from wordboard.core.game import AnyGame
from wordboard.core.player import without_seed
from wordboard.wire import limits
from wordboard.wire.fields import Choice, Integer, Nested, Text, lenient
from wordboard.wire.notation import write_events
from wordboard.wire.parsing import Json, check, parse
from wordboard.wire.problems import problem
from wordboard.wire.schemas import NOTATIONS, SCHEMAS

PROTOCOL = 1


def write_message(
    game: AnyGame,
    position: Any,
    events: list[Event],
    refused: WordboardError | None,
    *,
    with_moves: bool,
    **fields: Any,
) -> Json:
    notation = NOTATIONS[game.name]
    message = {
        "protocol": PROTOCOL,
        "game": game.name,
        "position": notation.write_position(game, without_seed(position)),
        "events": write_events(events),
        "refused": refused and problem(refused),
        **fields,
    }
    if with_moves:
        message["moves"] = list(map(notation.write_move, game.legal_moves(position)))
    return message


def read_answer(name: str, answer: bytes) -> Any:
    return check(_ANSWERS[name], parse(answer))["move"]


def write_answer(name: str, move: Any) -> bytes:
    return orjson.dumps({"move": NOTATIONS[name].write_move(move)})


def read_message(text: bytes) -> Json:
    """What a built-in player needs of a message."""
    document = parse(text)
    message: Json = check(_MESSAGE, document)
    return message | dict(check(_POSITIONS[message["game"]], document))


# Both sides ignore the fields that they do not know.
_ANSWERS = {name: lenient(move=notation.move_field(required=True)) for name, notation in NOTATIONS.items()}
_MESSAGE = lenient(
    protocol=Integer(PROTOCOL, PROTOCOL, required=True),
    game=Choice(*NOTATIONS, required=True),
    game_id=Text(required=True),
    turns_left=Integer(1, limits.RECORD_MOVES, required=True),
    time_ms=Integer(0, limits.SAFE_INTEGER, required=True),
)
_POSITIONS = {
    name: lenient(position=Nested(lenient(state=Nested(schemas.state, required=True)), required=True))
    for name, schemas in SCHEMAS.items()
}
