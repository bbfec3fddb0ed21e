"""Files on disk: where our own are, and how to decode a user's, skip the system's, and write one atomically."""

import os
import re
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wordboard.core.errors import Malformed

PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; an editable install reads them from the checkout.
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent.parent

DICTIONARIES = _ROOT / "dictionaries"
OPENAPI = _ROOT / "openapi.yaml"
FIXTURES = PACKAGE / "fixtures.json"
WEB = PACKAGE / "web"
_DRAFT = ".{}.part"

# Given every encoding to choose from, chardet takes some ASCII for UTF-7, and half of all lists in capitals for
# the wrong one.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 936, 949, 950)),  # what Windows calls ANSI
    *("iso8859-2", "iso8859-9"),
]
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


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """Decode a file that is in Unicode, or in one of the code pages that Windows saves in."""
    from chardet import detect  # slow to import, and most runs read no file

    # It names no encoding for text with many control characters.
    encoding = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError:
        raise Malformed(
            "invalid_encoding", "It is not plain text, or is damaged; save it as UTF-8."
        ) from None


def is_system_file(name: str) -> bool:
    """Whether Windows or macOS, and not a person, put a file or folder of this name there."""
    return bool(_SYSTEM_FILE.fullmatch(name))


def has_user_files(folder: Path) -> bool:
    """Whether a folder holds anything besides the files that Windows or macOS put there."""
    return not all(is_system_file(entry.name) for entry in folder.iterdir())


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Write a file so that, whenever the process or the machine stops, it is either complete or absent.

    A link, a pipe or a device is written through, as a shell's > would: replacing one would destroy it.
    """
    draft = path.with_name(_DRAFT.format(path.name))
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


def remove_drafts(folder: Path) -> None:
    """Remove what `write_atomically` left anywhere in a folder, if its process was stopped in the middle."""
    for draft in folder.rglob(_DRAFT.format("*")):
        if draft.is_file():
            draft.unlink()
