"""JSON files: records and states as people save them."""

from pathlib import Path
from typing import Any

from wordboard.core.errors import Malformed
from wordboard.core.text import decode
from wordboard.wire import limits
from wordboard.wire.fields import Choice, schema
from wordboard.wire.parsing import Json, check, parse
from wordboard.wire.schemas import SCHEMAS

# Room for the largest record that `replay` takes, in UTF-32.
_FILE_BYTES = 4 * limits.REPLAY_BODY_BYTES
_NAMES_ITS_GAME = schema(game=Choice(*SCHEMAS, required=True))


def read_json(path: Path) -> Any:
    with path.open("rb") as file:
        data = file.read(_FILE_BYTES + 1)
    if len(data) > _FILE_BYTES:
        raise Malformed("too_large", f"The file is over {_FILE_BYTES} bytes.")
    return parse(decode(data).encode())


def read_record(path: Path) -> Json:
    """A record that fits its game's schema. In a file it must name that game."""
    document = read_json(path)
    head = (
        {key: document[key] for key in document if key == "game"} if isinstance(document, dict) else document
    )
    record: Json = check(SCHEMAS[check(_NAMES_ITS_GAME, head)["game"]].record, document)
    return record
