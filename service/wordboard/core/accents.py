"""Dropping accents from Latin, Greek and Cyrillic letters. Other scripts' marks are no accents, and stay."""

import re
import unicodedata

ACCENT = re.compile("[\u0300-\u036f]")

# Unicode does not take these apart, but word games do.
_FUSED = {"æ": "ae", "œ": "oe", "ĳ": "ij", "đ": "d", "ħ": "h", "ł": "l", "ø": "o"}


def unaccented(letter: str, spared: str = "") -> str:
    """A small letter without its accents, but for those that make it one of `spared`: sparing ê, ế is ê."""
    parts = unicodedata.normalize("NFD", letter)
    bare = ACCENT.sub("", parts)
    within = (each for each in spared if set(unicodedata.normalize("NFD", each)) <= set(parts))
    if letter in spared:
        return letter
    return next(within, None) or _FUSED.get(bare) or unicodedata.normalize("NFC", bare)
