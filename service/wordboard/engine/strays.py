"""Letters that a few foreign words bring into a list, and so into WordMove's deals."""

import unicodedata
from collections import Counter
from math import isqrt
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary
from wordboard.games.wordmove.letters import OPENING_LETTERS, letter_counts
from wordboard.games.wordmove.lexicon import playable_words

_RARE = 1 / 2000  # uses for each word; in ENABLE, J has 1/70
_LARGEST_ALPHABET = 100  # beyond it signs stand for syllables or words, and most are rare
# The share of deals from which strays are worth a warning. A rare letter may well be the language's own.
_FOREIGN_FROM, _RARE_FROM = 0.02, 0.1
_SAMPLED_WORDS = 1000
_IN_ANY_SCRIPT = "ʻʼ"  # Hawaiian, Uzbek and Ukrainian count these as letters
_WRITTEN_WITH_CJK = ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")


class Strays(NamedTuple):
    letters: str  # the most often dealt first
    share: float  # of the deals that hold one
    alphabet: str  # the list's other letters


def find_strays(dictionary: Dictionary) -> Strays | None:
    """The letters of another script than the list's, and those that hardly a word uses."""
    alphabet = dictionary.alphabet
    if alphabet.isascii() or not (words := playable_words(dictionary)):
        return None
    counts = letter_counts(words, alphabet)
    spread = dictionary.ordered[:: len(dictionary.ordered) // _SAMPLED_WORDS + 1]
    ((main, _),) = Counter(_script(word[0]) for word in spread).most_common(1)
    foreign = {letter for letter in alphabet if _script(letter) != main and letter not in _IN_ANY_SCRIPT}
    own = set(alphabet) - foreign
    rare = {letter for letter in own if counts[letter] < _RARE * len(words) and not letter.isascii()}
    strays = foreign | rare if len(own - rare) <= _LARGEST_ALPHABET else foreign

    if _share_of_deals(counts, foreign) < _FOREIGN_FROM and _share_of_deals(counts, strays) < _RARE_FROM:
        return None
    return Strays(
        "".join(letter for letter, uses in counts.most_common() if uses and letter in strays),
        _share_of_deals(counts, strays),
        "".join(letter for letter in alphabet if letter not in strays),
    )


def _script(letter: str) -> str:
    """Unicode names a letter after its script."""
    name = unicodedata.name(letter, "CJK")
    return "CJK" if name.startswith(_WRITTEN_WITH_CJK) else name.split()[0]


def _share_of_deals(counts: Counter[str], letters: set[str]) -> float:
    """Each letter of a deal is drawn afresh, weighted as in the bag."""
    chance = sum(isqrt(counts[letter]) for letter in letters) / sum(map(isqrt, counts.values()))
    return 1 - (1 - chance) ** OPENING_LETTERS
