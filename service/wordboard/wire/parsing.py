"""From a body or a file to checked values, or to an error that points at the fault."""

import codecs
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson
from marshmallow import ValidationError

from wordboard.core.errors import QUOTE_LENGTH, Malformed, clip
from wordboard.core.files import decode
from wordboard.wire import limits
from wordboard.wire.fields import UNKNOWN, Field, Schema

Json = dict[str, Any]
# Room for the largest record that `replay` takes, in UTF-32.
_FILE_BYTES = 4 * limits.REPLAY_BODY_BYTES


class SchemaError(Malformed):
    errors: Sequence[Json] = ()  # each with a `pointer` and a `detail`


def parse(body: bytes, if_empty: Json | None = None) -> Any:
    """Parse a body as strict JSON. Unlike the standard parser, orjson refuses NaN, lone surrogates and deep nesting."""
    try:
        return orjson.loads(body.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        if not body and if_empty is not None:
            return if_empty
        if not body.strip():
            raise Malformed("invalid_json", "There is no JSON here: it is empty or blank.") from None
        detail = f"This is not valid UTF-8 JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        raise Malformed("invalid_json", detail) from None


def as_parsed(document: Json) -> Json:
    """Return a document as a client would parse it, with lists in place of tuples."""
    parsed: Json = orjson.loads(orjson.dumps(document))
    return parsed


def check(shape: Schema | Field, value: Any) -> Any:
    """Load a value with a schema or a field, or raise a `SchemaError` that points at each fault."""
    try:
        return shape.read(value) if isinstance(shape, Schema) else shape.deserialize(value)
    except ValidationError as error:
        errors = _listed(error.messages)
        # Marshmallow's errors and their frames form cycles, which would keep a huge value until the next collection.
        traceback.clear_frames(error.__traceback__)
        error.data = None
    del value
    raise _schema_error(errors)


def _schema_error(errors: list[Json]) -> SchemaError:
    first = errors[0]
    more = " That is not the only fault." if len(errors) > 1 else ""
    error = SchemaError("invalid_request", f"{first['pointer'] or 'The JSON'} {first['detail']}.{more}")
    error.errors = errors
    return error


def _listed(messages: Any) -> list[Json]:
    errors: list[Json] = []
    # Unknown keys are all that is quoted from the request; `detail` repeats the first.
    allowance = limits.QUOTED_CHARACTERS - QUOTE_LENGTH
    for path, message in _flatten(messages, ()):
        allowance -= len(path[-1]) if message == UNKNOWN else 0
        if allowance < 0 or len(errors) == limits.SCHEMA_ERRORS:
            break
        pointer = "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in path)
        errors.append({"pointer": pointer, "detail": message})
    return errors


def _flatten(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(messages, dict):
        # Marshmallow finds unknown keys in hash order, which differs between replicas.
        for key in sorted(messages):
            yield from _flatten(messages[key], (*path, clip(str(key))))
    else:
        for message in messages:
            yield path, message


def read_json(path: Path, most_bytes: int = _FILE_BYTES) -> Any:
    return parse(decode(read_bytes(path, most_bytes)).text.encode())


def read_bytes(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise Malformed("too_large", f"The file is over {most} bytes.")
    return data
