"""Case that changes one letter for one, which `str.upper` does not: it turns ß into SS."""

import unicodedata

_SPECIAL = {"ß": "ẞ"}
_TURKISH = {"i": "İ", "ı": "I"}


def is_turkish(text: str) -> bool:
    """Whether a list with these letters tells dotted from dotless i."""
    return "ı" in text or "İ" in text


def capital(char: str, turkish: bool) -> str:
    """The upper case of a letter in a word list; the letter itself if no single one stands for it."""
    upper = (turkish and _TURKISH.get(char)) or _SPECIAL.get(char) or char.upper()
    return upper if len(upper) == 1 else char


def typed_capitals(text: str, turkish: bool = False) -> str:
    """Typed text in NFC and upper case. Only a letter's own pair stands for it: ſ is no S."""
    if text.isascii() and not turkish:
        return text.upper()
    return "".join(_paired(char, turkish) for char in unicodedata.normalize("NFC", text))


def _paired(char: str, turkish: bool) -> str:
    upper = capital(char, turkish)
    return upper if upper.lower() == char or (turkish and char in _TURKISH) else char
