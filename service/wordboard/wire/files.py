"""JSON files: records and states as people save them."""

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from wordboard.core.errors import Malformed
from wordboard.core.text import decode
from wordboard.wire import limits
from wordboard.wire.parsing import parse

# Room for the largest record that `replay` takes, in UTF-32.
_FILE_BYTES = 4 * limits.REPLAY_BODY_BYTES


def read_json(path: Path) -> Any:
    with path.open("rb") as file:
        data = file.read(_FILE_BYTES + 1)
    if len(data) > _FILE_BYTES:
        raise Malformed("too_large", f"The file is over {_FILE_BYTES} bytes.")
    return parse(decode(data).encode())


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file so that, whenever the process or the machine stops, it is either complete or absent.

    A link, a pipe or a device is written through, as a shell's > would: replacing one would destroy it.
    """
    draft = path.with_name(f".{path.name}.part")
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)
            return
        with open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:  # a full disk names no file, and the draft's name would mean nothing to anyone
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None
