"""Files on disk: telling a person's from the system's, and writing one safely."""

import os
import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

# Seen through WSL or a network share, a colon may become U+F03A, and a carriage return U+F00D.
_SYSTEM_FILE = re.compile(
    r"""
    \..* | Icon[\r\uf00d] | __MACOSX                   # hidden files; macOS's folder icon and its part of a zip
    | (eh)?thumbs\.db | desktop\.ini | ~\$.*           # Explorer's files, and Office's locks
    | \$RECYCLE\.BIN | System\ Volume\ Information     # at the top of a USB stick
    | .*[:\uf03a](Zone\.Identifier | SmartScreen | encryptable | com\.(apple|dropbox)\..*)(:\$DATA)?  # NTFS streams
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_system_file(name: str) -> bool:
    """Whether Windows or macOS, and not a person, put a file or folder of this name there."""
    return bool(_SYSTEM_FILE.fullmatch(name))


def holds_files(folder: Path) -> bool:
    """Any but the system's."""
    return not all(is_system_file(entry.name) for entry in folder.iterdir())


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
