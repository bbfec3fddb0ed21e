"""Case that changes one letter for one, which `str.upper` does not: it turns ß into SS."""

import unicodedata
from collections.abc import Sequence
from itertools import filterfalse

_SPECIAL = {"ß": "ẞ"}
_TURKISH = {"i": "İ", "ı": "I"}
_FINAL_SIGMA = "ς"

# By `turkish_share`, Turkish lists have about 0.45, and others with some Turkish names under 0.001.
TURKISH_FROM = 0.15


def turkish_share(words: Sequence[str]) -> float:
    """Of the words with any kind of i, the share that hold ı or İ. Turkish has an i in most."""
    marked = sum(1 for word in filterfalse(str.isascii, words) if "ı" in word or "İ" in word)
    if not marked:
        return 0
    with_i = sum(1 for word in words if "i" in word or "I" in word or "ı" in word or "İ" in word)
    return marked / max(with_i, len(words) / 4)


def capital(char: str, turkish: bool) -> str:
    """The upper case of a letter in a word list; the letter itself if no single one stands for it."""
    upper = (turkish and _TURKISH.get(char)) or _SPECIAL.get(char) or char.upper()
    return upper if len(upper) == 1 else char


def paired(char: str, turkish: bool) -> str:
    """The upper case of a typed letter. Only a letter's own pair stands for it: ſ is no S."""
    upper = capital(char, turkish)
    return upper if char in (upper.lower(), _FINAL_SIGMA) or (turkish and char in _TURKISH) else char


def typed_capitals(text: str) -> str:
    """Typed text in NFC and upper case, where no word list has a say."""
    if text.isascii():
        return text.upper()
    return "".join(paired(char, False) for char in unicodedata.normalize("NFC", text))
