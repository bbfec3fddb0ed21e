"""The rules' choice of marks, for thousands of lines at once. A property test holds it to the engine.

Here a letter is a *code* from 1. Code 0 is an empty cell, or a letter too rare to plan with.
"""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, playable_words

Array = NDArray[Any]

WHOLE_LINE = (1 << SIZE) - 1
_MOST_LETTERS = 62  # a set of codes is one 64-bit integer
_DEAD_END, _ROOT = 0, 1
_STARTS = SIZE - MIN_LENGTH + 1
_BOUNDS_AT, _WORDS_AT, _POINTS_AT = SIZE, 3 * SIZE, 3 * SIZE + 4


class Marked(NamedTuple):
    """The marks of many lines, each packed into one integer so that the rules' choice is the largest."""

    packed: Array

    @property
    def points(self) -> Array:
        return self.packed >> _POINTS_AT

    @property
    def words(self) -> Array:
        return self.packed >> _WORDS_AT & 15

    @property
    def bounds(self) -> Array:
        """Two bits an offset: a word starts there, and one ends. Earlier offsets are higher, which breaks ties."""
        return self.packed >> _BOUNDS_AT & (1 << 2 * SIZE) - 1

    @property
    def cover(self) -> Array:
        """The mask of the offsets in words."""
        return self.packed & WHOLE_LINE


def _pack(offset: int, length: int) -> int:
    if length < MIN_LENGTH or offset + length > SIZE:
        return 0
    bounds = 2 << 2 * (SIZE - 1 - offset) | 1 << 2 * (SIZE - offset - length)
    return POINTS[length] << _POINTS_AT | 1 << _WORDS_AT | bounds << _BOUNDS_AT | (1 << length) - 1 << offset


_PACKED = np.array([[_pack(offset, length) for length in range(SIZE + 1)] for offset in range(SIZE)])


class Marker:
    def __init__(self, dictionary: Dictionary) -> None:
        words = playable_words(dictionary)
        counts = Counter("".join(words))
        self.letters = EMPTY + "".join(letter for letter, _ in counts.most_common(_MOST_LETTERS))
        self.counts = np.array([counts[letter] for letter in self.letters])
        self._codes = {ord(each): max(0, self.letters.find(each)) for each in EMPTY + dictionary.alphabet}
        coded = (word.ljust(SIZE, EMPTY) for word in words if not word.strip(self.letters))
        self.words = self.encode("".join(coded)).reshape(-1, SIZE)
        self._build_trie()
        self._after_three = np.array(_ROOT)
        for _ in range(MIN_LENGTH):
            self._after_three = self._step(self._after_three[..., None], np.arange(len(self.letters)))

    def encode(self, text: str) -> Array:
        return np.frombuffer(text.translate(self._codes).encode("latin-1"), np.uint8)

    def words_of(self, length: int) -> Array:
        return self.words[np.count_nonzero(self.words, axis=1) == length, :length]

    def mark(self, lines: Array) -> Marked:
        """The best marks of each line, along the last axis."""
        count = lines.size // SIZE
        # best[offset] is the best choice from there on.
        best = np.zeros((SIZE + 1, count), np.int64)
        start, line, length = self.find_words(lines.reshape(-1, SIZE))
        for offset in reversed(range(_STARTS)):
            here = np.flatnonzero(start == offset)
            whose, lengths = line[here], length[here]
            best[offset] = best[offset + 1]
            np.maximum.at(best[offset], whose, _PACKED[offset, lengths] + best[offset + lengths, whose])
        return Marked(best[0].reshape(lines.shape[:-1]))

    def find_words(self, lines: Array) -> tuple[Array, Array, Array]:
        """Every word in the lines: its offset, its line and its length."""
        count, size = len(lines), len(self.letters)
        codes = np.zeros((SIZE + 1, count), np.int32)  # [offset, line], with an empty cell after each line
        codes[:SIZE] = lines.T
        node = self._after_three.take((codes[:-3] * size + codes[1:-2]) * size + codes[2:-1]).ravel()
        # From here on there is one entry for each place that spells the start of a word.
        place = np.arange(len(node))
        places, lengths = [], []
        for length in range(MIN_LENGTH, SIZE + 1):
            alive = np.flatnonzero(node != _DEAD_END)
            place, node = place[alive], node[alive]
            places.append(place[self._is_word[node]])
            lengths.append(np.full(len(places[-1]), length))
            if not len(node):
                break
            node = self._step(node, codes.take(place + length * count))
        return *np.divmod(np.concatenate(places), max(count, 1)), np.concatenate(lengths)

    def _build_trie(self) -> None:
        """Nodes are numbered level by level, so the children of each are next to each other."""
        size = len(self.letters)
        node = np.full(len(self.words), _ROOT)
        levels, count = [], _ROOT + 1
        for codes in self.words.T:
            longer = codes != 0
            edges, child = np.unique(node[longer] * size + codes[longer], return_inverse=True)
            node[longer] = count + child
            count += len(edges)
            levels.append(edges)
        parent, code = np.divmod(np.concatenate(levels), size)
        self._first_child = (_ROOT + 1 + np.searchsorted(parent, np.arange(count))).astype(np.int32)
        self._next_codes = np.zeros(count, np.int64)
        np.bitwise_or.at(self._next_codes, parent, 1 << code)
        self._is_word = np.zeros(count, bool)
        self._is_word[node] = True

    def _step(self, node: Array, code: Array) -> Array:
        allowed, bit = self._next_codes[node], np.int64(1) << code
        return np.where(
            allowed & bit, self._first_child[node] + np.bitwise_count(allowed & bit - 1), _DEAD_END
        )
