"""A set of words, with its alphabet and checksum."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import groupby
from typing import Any, Self

from wordboard.core.arguments import as_items, require
from wordboard.core.errors import Malformed, quote
from wordboard.core.spelling import TURKISH_FROM, Spelling, characters_in, turkish_share

_SMALL_ALPHABET = 100  # up to this size, `str.count` for each letter is several times faster than a Counter


class Dictionary:
    """An immutable set of words to play with. They may be given in any case, and are held in NFC and upper case.

    `turkish` pairs i with İ and ı with I. By default it is true if ı or İ is as common as in Turkish.
    Raises `Malformed` if a word has anything but letters.

    >>> pets = wordboard.Dictionary("pets", ["cat", "Dog"])
    >>> "dog" in pets, pets.alphabet
    (True, 'ACDGOT')
    """

    def __init__(
        self,
        id: str,
        words: Iterable[str],
        *,
        source: str = "",
        licence: str = "",
        turkish: bool | None = None,
    ) -> None:
        require(id, str, "id", "a string")
        entries = [
            unicodedata.normalize("NFC", require(word, str, "A word", "a string"))
            for word in as_items(words, "words", "a collection of strings")
        ]
        for entry in entries:
            if not entry.isalpha():
                raise Malformed(
                    "invalid_word_list", f"{quote(entry)} is not a word: it must be letters only."
                )
        if turkish is None:
            turkish = turkish_share(entries) >= TURKISH_FROM
        spelling = Spelling(require(turkish, bool, "turkish", "True or False")).learn(entries)
        self._fill(id, spelling.listed(entries), spelling, source, licence)

    def _fill(
        self,
        id: str,
        words: Iterable[str],
        spelling: Spelling,
        source: str,
        licence: str,
        upgrade_step: str = "",
    ) -> None:
        self.id = id
        # This ends a refusal that may be due to how an earlier release read the list's file.
        self.upgrade_step = upgrade_step
        self.source = source
        self.licence = licence
        self.spelling = spelling
        self.turkish = spelling.turkish
        self.ordered = tuple(sorted(words))
        self.words = frozenset(self.ordered)
        # Repeats are neighbours. A second hash table would, once it outgrew the cache, cost far more.
        if len(self.words) < len(self.ordered):
            self.ordered = tuple(word for word, _ in groupby(self.ordered))
        text = "\n".join([*self.ordered, ""])
        self.alphabet = "".join(sorted(characters_in(text) - {"\n"}))
        self.text = text.encode()
        self.sha256 = sha256(self.text).hexdigest()

    def __repr__(self) -> str:
        return f"<Dictionary {self.id}: {len(self.words)} words>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the words and their spelling, since the rest can be built from those."""
        return spelled_dictionary, (
            self.id,
            self.ordered,
            self.spelling,
            self.source,
            self.licence,
            self.upgrade_step,
        )

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and is large

    def __contains__(self, word: str) -> bool:
        return self.spell(require(word, str, "A word", "a string")) in self.words

    def spell(self, typed: str) -> str:
        """Return typed text as this dictionary writes it."""
        return self.spelling.typed(typed)


def spelled_dictionary(
    id: str, words: Iterable[str], spelling: Spelling, source: str, licence: str, upgrade_step: str
) -> Dictionary:
    """Make a dictionary from words that `spelling` has already written."""
    dictionary = Dictionary.__new__(Dictionary)
    dictionary._fill(id, words, spelling, source, licence, upgrade_step)
    return dictionary


def letter_counts(words: Iterable[str], alphabet: str) -> Counter[str]:
    text = "".join(words)
    if len(alphabet) > _SMALL_ALPHABET:
        return Counter(text)
    return Counter({letter: text.count(letter) for letter in alphabet})
