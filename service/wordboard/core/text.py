"""Turning a file's bytes into text."""

import math

from wordboard.core.errors import Malformed

_ENCODINGS = ["utf_8", "utf_16", "utf_32"]  # the last two only with a byte order mark


def decode(data: bytes) -> str:
    """Unicode text. The 8-bit encodings cannot be told apart, so they are refused."""
    from charset_normalizer import from_bytes  # slow to import, and most runs read no file

    # With a finite threshold, valid text is refused for looking odd, as 'ÀÉÎÕÜ' does.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, enable_fallback=False).best()
    if match is None or "\0" in str(match):
        raise Malformed(
            "invalid_encoding",
            "It is not text in UTF-8, or in UTF-16 or UTF-32 with a byte order mark, "
            "so its encoding cannot be told; save it as UTF-8.",
        )
    return str(match)
