"""JSON files: records and states as people save them."""

from pathlib import Path
from typing import Any

from wordboard.core.errors import Malformed
from wordboard.core.text import decode
from wordboard.wire import limits
from wordboard.wire.parsing import parse

# Room for the largest record that `replay` takes, in UTF-32.
_FILE_BYTES = 4 * limits.REPLAY_BODY_BYTES


def read_json(path: Path, most_bytes: int = _FILE_BYTES) -> Any:
    return parse(decode(read_bytes(path, most_bytes)).text.encode())


def read_bytes(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise Malformed("too_large", f"The file is over {most} bytes.")
    return data
