"""The words that advice keeps to. They decide what is advised, and never what is legal or what a board is worth."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import Word
from wordboard.core.spelling import Spelling


class Vocabulary(NamedTuple):
    known: Dictionary | None = None  # the words that the player knows, or None for all of the game's
    avoided: frozenset[str] = frozenset()  # advice makes none of these, even by the way

    def aims_at(self, word: str) -> bool:
        return word not in self.avoided and (self.known is None or word in self.known.words)

    def allows(self, made: Iterable[Word]) -> bool:
        return self.avoided.isdisjoint(word.word for word in made)


EVERY_WORD = Vocabulary()


def vocabulary_in(dictionary: Dictionary, known: Dictionary | None, offensive: frozenset[str]) -> Vocabulary:
    """The offensive words may be in any case, and have accents that the game's dictionary drops."""
    return Vocabulary(known, _spelled(dictionary.spelling, offensive))


@lru_cache(maxsize=256)  # it also keeps each set alive, and so the indexes that were built for it
def _spelled(spelling: Spelling, words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(spelling.typed, words))
