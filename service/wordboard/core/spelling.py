"""How text is written: case, accents, and the spelling of one dictionary.

Case changes one letter for one, which `str.upper` does not: it turns ß into SS. Accents are dropped only from Latin,
Greek and Cyrillic letters, since the marks of other scripts are no accents.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse

_SPECIAL = {"ß": "ẞ"}
_TURKISH = {"i": "İ", "ı": "I"}
_FINAL_SIGMA = "ς"

# By `turkish_share`, Turkish lists have about 0.45, and others with some Turkish names under 0.001.
TURKISH_FROM = 0.15
_LEAST_SHARE_WITH_I = 0.25  # so that a few names cannot make Turkish of a list that has hardly any i
_SAMPLED_CHARACTERS = 2000


def turkish_share(words: Sequence[str]) -> float:
    """Return the share of the words with any kind of i that hold ı or İ."""
    with_turkish_i = sum(1 for word in filterfalse(str.isascii, words) if "ı" in word or "İ" in word)
    if not with_turkish_i:
        return 0
    with_i = sum(1 for word in words if "i" in word or "I" in word or "ı" in word or "İ" in word)
    return with_turkish_i / max(with_i, len(words) * _LEAST_SHARE_WITH_I)


def capital(char: str, turkish: bool) -> str:
    """Return the upper case of a letter in a word list, or the letter itself if no single capital stands for it."""
    upper = (turkish and _TURKISH.get(char)) or _SPECIAL.get(char) or char.upper()
    return upper if len(upper) == 1 else char


def paired(char: str, turkish: bool) -> str:
    """Return the upper case of a typed letter. Only a capital's own small letter stands for it, so ſ is not S."""
    upper = capital(char, turkish)
    return upper if char in (upper.lower(), _FINAL_SIGMA) or (turkish and char in _TURKISH) else char


def typed_capitals(text: str) -> str:
    """Put typed text in NFC and upper case, without regard to any word list."""
    if text.isascii():
        return text.upper()
    return "".join(paired(char, False) for char in unicodedata.normalize("NFC", text))


ACCENT = re.compile("[\u0300-\u036f]")

# Unicode does not take these apart, but word games do.
_FUSED = {"æ": "ae", "œ": "oe", "ĳ": "ij", "đ": "d", "ħ": "h", "ł": "l", "ø": "o"}


def unaccented(letter: str, spared: str = "") -> str:
    """Drop a small letter's accents, except those that make it one of `spared`: if ê is spared, ế becomes ê."""
    parts = unicodedata.normalize("NFD", letter)
    bare = ACCENT.sub("", parts)
    within = (each for each in spared if set(unicodedata.normalize("NFD", each)) <= set(parts))
    if letter in spared:
        return letter
    return next(within, None) or _FUSED.get(bare) or unicodedata.normalize("NFC", bare)


def characters_in(text: str) -> set[str]:
    """Return `set(text)`, many times faster: a sample has nearly all the characters, and a search finds the rest."""
    seen = set(text[:: len(text) // _SAMPLED_CHARACTERS + 1])
    return seen.union(re.findall(f"[^{re.escape(''.join(seen))}]", text)) if text else seen


@dataclass(frozen=True)
class Spelling:
    """How one dictionary turns the words of its list, and typed text, into its own capitals."""

    turkish: bool = False  # i pairs with İ, and ı with I
    folds: bool = False  # accents are dropped
    spared: str = ""  # the small letters that keep theirs
    variants: str = ""  # letters that can be typed only because the list uses them, as ı in 'kadıköy'
    merged: tuple[tuple[str, str], ...] = ()  # each pair's first capital is written as its second

    def learn(self, words: Sequence[str]) -> "Spelling":
        """Return a spelling that also accepts each of these words typed just as the list has it."""
        letters = characters_in("".join(filterfalse(str.isascii, words)))
        odd = {char for char in letters if paired(char, self.turkish) != capital(char, self.turkish)}
        return replace(self, variants="".join(sorted(odd | set(self.variants))))

    def listed(self, words: Sequence[str]) -> list[str]:
        """Write a list's words, which are given in NFC, as the dictionary holds them."""
        text = "\n".join(words)
        if text.isascii() and not (self.turkish or self.merged):
            return text.upper().split()
        written = {char: self._written(char) for char in characters_in(text)}
        usual = all(char.upper() == upper for char, upper in written.items())
        return (text.upper() if usual else text.translate(str.maketrans(written))).split()

    def typed(self, text: str) -> str:
        """Write typed text as the dictionary holds it."""
        if text.isascii() and not (self.turkish or self.merged):
            return text.upper()
        return "".join(
            self._written(char)
            if char in self.variants or paired(char, self.turkish) == capital(char, self.turkish)
            else char
            for char in unicodedata.normalize("NFC", text)
        )

    def _written(self, char: str) -> str:
        upper = capital(char, self.turkish)
        if not self.merged:
            return self._folded(upper)
        # Twice: a letter may be merged with its accent, or only once it has lost it.
        merge = str.maketrans(dict(self.merged))
        return self._folded(upper.translate(merge)).translate(merge)

    def _folded(self, upper: str) -> str:
        if not self.folds or (self.turkish and upper == "İ"):  # that dot is no accent
            return upper
        small = upper.lower()
        bare = unaccented(small, self.spared)
        return upper if bare == small else "".join(capital(each, self.turkish) for each in bare)
