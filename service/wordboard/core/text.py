"""Decoding text files as editors and shells save them."""

import codecs

from wordboard.core.errors import Malformed

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    """UTF-8, or what a byte order mark names. Other encodings cannot be told apart, so they are refused."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        detail = (
            f"Line {line} is not valid {encoding.upper()}, so the encoding cannot be told; save it as UTF-8."
        )
        raise Malformed("invalid_encoding", detail) from None
    if "\0" in text:
        detail = (
            "It holds zero bytes, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8."
        )
        raise Malformed("invalid_encoding", detail)
    return text.removeprefix("\ufeff")
