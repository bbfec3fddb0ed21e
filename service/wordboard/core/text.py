"""Turning a file's bytes into text."""

from typing import NamedTuple

from wordboard.core.errors import Malformed

# Given every encoding to choose from, chardet takes some ASCII for UTF-7, and half of all lists in capitals for
# the wrong one.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 936, 949, 950)),  # what Windows calls ANSI
    *("iso8859-2", "iso8859-9"),
]


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes) -> Decoded:
    """The text of a file in Unicode, or in one of the code pages that Windows saves in."""
    from chardet import detect  # slow to import, and most runs read no file

    # It names no encoding for text with many control characters.
    encoding = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError:
        raise Malformed(
            "invalid_encoding", "It is not plain text, or is damaged; save it as UTF-8."
        ) from None
