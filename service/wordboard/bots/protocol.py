"""The bot protocol: the referee's message, and the bot's answer."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import orjson

from wordboard.core.errors import WordboardError
from wordboard.core.game import AnyEvent, M, P, Position
from wordboard.engine.registry import GameName, schemas_for
from wordboard.games import AnyBound, BoundGame, Definition
from wordboard.wire import limits
from wordboard.wire.fields import Integer, Nested, Schema, Text, lenient
from wordboard.wire.notation import Schemas, write_events
from wordboard.wire.parsing import Json, check, parse
from wordboard.wire.problems import problem

PROTOCOL = 1

Counts = Mapping[str, int | float]  # a bot's own figures for one answer, such as the tokens that it used
MOST_COUNTS = 16
_LARGEST_COUNT = 10**9  # so that the sum of a game's answers is exact in JavaScript
_COUNT_NAME = re.compile("[a-z][a-z0-9_]{0,31}")  # safe in a page, a spreadsheet and a terminal
COUNTS_RULE = (
    f"at most {MOST_COUNTS} names such as input_tokens, each with a number from 0 to {_LARGEST_COUNT:,}"
)


class Extras(NamedTuple):
    """What an answer may hold beside its move."""

    note: str | None = None
    moves: bool | None = None  # whether later messages of this game should list the legal moves
    counts: Counts = {}  # noqa: RUF012 (a Mapping is only read)


def is_count(name: object, value: object) -> bool:
    named = isinstance(name, str) and _COUNT_NAME.fullmatch(name) is not None
    return (
        named
        and isinstance(value, int | float)
        and not isinstance(value, bool)
        and 0 <= value <= _LARGEST_COUNT
    )


def write_message(
    bound: AnyBound,
    position: Position,
    events: Sequence[AnyEvent],
    refused: WordboardError | None,
    *,
    with_moves: bool,
    **fields: Any,
) -> Json:
    game = bound.game
    message = {
        "protocol": PROTOCOL,
        "game": game.name,
        "dictionary_sha256": game.dictionary.sha256,
        "position": bound.write_position(game.without_seed(position)),
        "events": write_events(events),
        "refused": refused and problem(refused),
        **fields,
    }
    if with_moves:
        message["moves"] = bound.definition.notation.write_legal_moves(game, position)
    return message


def read_answer(definition: Definition[P, M], answer: bytes) -> M:
    move: M = check(_answer(definition.schemas), parse(answer))["move"]
    return move


def read_extras(answer: bytes) -> Extras:
    """Read what an answer holds beside its move. A bot may use these names for its own data, so nothing is refused."""
    try:
        fields = parse(answer)
    except WordboardError:
        return Extras()
    if not isinstance(fields, dict):
        return Extras()
    note, moves, counts = map(fields.get, Extras._fields)
    valid = (each for each in counts.items() if is_count(*each)) if isinstance(counts, dict) else ()
    return Extras(
        note if isinstance(note, str) else None,
        moves if isinstance(moves, bool) else None,
        dict(islice(valid, MOST_COUNTS)),
    )


def write_answer(bound: BoundGame[P, M], move: M, extras: Extras) -> bytes:
    given = {key: value for key, value in extras._asdict().items() if value not in (None, {})}
    return orjson.dumps({"move": bound.write_move(move), **given})


def read_message(text: bytes) -> Json:
    """Read the fields of a referee's message that our own bots need."""
    document = parse(text)
    message: Json = check(_MESSAGE, document)
    return message | dict(check(_position(schemas_for(message["game"], document.get("position"))), document))


# Both sides ignore the fields that they do not know.
_MESSAGE = lenient(
    protocol=Integer(PROTOCOL, PROTOCOL, required=True),
    game=GameName(required=True),
    dictionary_sha256=Text(required=True),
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
