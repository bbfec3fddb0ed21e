"""The words of thousands of WordMove's lanes at once, in NumPy. Property tests hold them to the rules.

A letter is a *code* from 1, and code 0 is an empty cell. All the lanes walk down one trie together, a letter at a time.
Each word that they meet is packed into an integer, in such a way that the packed words of one lane can be added up, and
the largest sum is the marking that the rules choose.

In `CARPET`, the walk meets CAR, CARP, CARPET and PET. CAR and PET add up to 4 points, and lose to CARPET's 8.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS

Array = NDArray[Any]

MOST_CODES = 62  # a set of codes is one 64-bit integer
OFFSETS = np.arange(SIZE)

_DEAD_END, _ROOT = 0, 1
_STARTS = SIZE - MIN_LENGTH + 1
_WORDS_AT, _POINTS_AT, _BOUNDS_AT, _RANK_AT = SIZE, SIZE + 3, SIZE + 11, 3 * SIZE + 11


class Marked(NamedTuple):
    """The marks of many lanes, each packed into one integer. The marking that the rules choose is the largest.

    From the top bits down: the points, number and bounds of all its words, and then the points, number and links of
    those that count.
    """

    packed: Array

    @property
    def bounds(self) -> Array:
        """Two bits an offset: a word starts there, and one ends. Earlier offsets are higher, which breaks ties."""
        return self.packed >> _BOUNDS_AT & (1 << 2 * SIZE) - 1

    @property
    def counted(self) -> Array:
        """The points, number and links of the words that count."""
        return self.packed & (1 << _BOUNDS_AT) - 1

    @property
    def points(self) -> Array:
        return self.packed >> _POINTS_AT & 255

    @property
    def words(self) -> Array:
        return self.packed >> _WORDS_AT & 7

    @property
    def links(self) -> Array:
        """The mask of the offsets from which a word goes on to the next."""
        return self.packed & (1 << SIZE) - 1

    @property
    def cover(self) -> Array:
        """The mask of the offsets in words."""
        links = self.links
        cover: Array = links | links << 1
        return cover


def _pack(counts: int, offset: int, length: int) -> int:
    if length < MIN_LENGTH or offset + length > SIZE:
        return 0
    worth, links = POINTS[length] << 3 | 1, (1 << length - 1) - 1 << offset
    bounds = 2 << 2 * (SIZE - 1 - offset) | 1 << 2 * (SIZE - offset - length)
    return worth << _RANK_AT | bounds << _BOUNDS_AT | counts * (worth << _WORDS_AT | links)


# [whether it counts, offset, length]: one word as a Marked.
PACKED = np.array(
    [[[_pack(n, at, length) for length in range(SIZE + 1)] for at in range(SIZE)] for n in (0, 1)]
)


class Found(NamedTuple):
    """The words that were found in some lanes. Each array has an entry for each word."""

    start: Array
    lane: Array
    length: Array
    node: Array  # of the trie

    def best(self, lanes: int, counts: Array | int = 1) -> Marked:
        """Choose the best marks of each of so many lanes. `counts` has 0 for a marked word that does not count."""
        packed = PACKED[counts, self.start, self.length]
        here = self.start * lanes + self.lane
        beyond = here + self.length * lanes
        best = np.zeros((SIZE + 1, lanes), np.int64)  # best[offset] is the best choice from there on
        for offset in reversed(range(_STARTS)):
            (which,) = (self.start == offset).nonzero()
            best[offset] = best[offset + 1]
            np.maximum.at(best.ravel(), here[which], packed[which] + best.take(beyond[which]))
        return Marked(best[0])


class CodedWords:
    """A trie of words in codes. `codes` is a table for `str.translate`."""

    def __init__(self, words: Iterable[str], codes: Mapping[int, int]) -> None:
        self._codes, self.size = codes, max(codes.values()) + 1
        rows = self.encode("".join([word.ljust(SIZE, EMPTY) for word in words]))
        self.rows = rows.reshape(-1, SIZE)  # [word, offset]
        self._build_trie()
        self._after_three = np.array(_ROOT)
        for _ in range(MIN_LENGTH):
            self._after_three = self._step(self._after_three[..., None], np.arange(self.size))

    def encode(self, text: str) -> Array:
        return np.frombuffer(text.translate(self._codes).encode("latin-1"), np.uint8)

    def words_of(self, length: int) -> Array:
        return self.rows[np.count_nonzero(self.rows, axis=1) == length, :length]

    def mark(self, lanes: Array) -> Marked:
        """Choose the best marks of each lane. The lanes' letters are along the last axis."""
        best = self.find_words(lanes.reshape(-1, SIZE)).best(lanes.size // SIZE)
        return Marked(best.packed.reshape(lanes.shape[:-1]))

    def find_words(self, lanes: Array) -> Found:
        places, nodes = [], []
        for _, place, node in self._walk(lanes):
            (whole,) = self._is_word.take(node).nonzero()
            places.append(place.take(whole))
            nodes.append(node.take(whole))
        lengths = np.repeat(np.arange(len(places)) + MIN_LENGTH, [len(each) for each in places])
        start, lane = np.divmod(np.concatenate(places), max(len(lanes), 1))
        return Found(start, lane, lengths, np.concatenate(nodes))

    def nodes_of(self, chosen: Sequence[bool]) -> Array:
        """For each node, whether it ends one of the chosen words. `chosen` has a flag for each word."""
        flags = np.zeros_like(self._is_word)
        flags[self._last_node] = chosen
        return flags

    def continuations(self, lanes: Array) -> Array:
        """Tabulate, by [offset, lane], the codes that would continue a word that starts three or more cells before."""
        found = np.zeros((SIZE + 1) * len(lanes), np.int64)
        for length, place, node in self._walk(lanes):
            found[place + length * len(lanes)] |= self._next_codes[node]
        return found.reshape(SIZE + 1, -1)[:SIZE]

    def _walk(self, lanes: Array) -> Iterator[tuple[int, Array, Array]]:
        """Yield for each length the places in [offset, lane] where so many letters start a word, and their nodes."""
        codes = np.zeros((SIZE + 1, len(lanes)), np.int32)  # with an empty cell after each lane
        codes[:SIZE] = lanes.T
        node = self._after_three.take(
            (codes[:-3] * self.size + codes[1:-2]) * self.size + codes[2:-1]
        ).ravel()
        place = np.arange(len(node))
        for length in range(MIN_LENGTH, SIZE + 1):
            (alive,) = (node != _DEAD_END).nonzero()
            place, node = place.take(alive), node.take(alive)
            yield length, place, node
            if not len(node):
                break
            node = self._step(node, codes.take(place + length * len(lanes)))

    def _build_trie(self) -> None:
        """Build the trie. Nodes are numbered level by level, so the children of each are next to each other."""
        node = np.full(len(self.rows), _ROOT)
        levels, count = [], _ROOT + 1
        for codes in self.rows.T:
            longer = codes != 0
            edges, child = np.unique(node[longer] * self.size + codes[longer], return_inverse=True)
            node[longer] = count + child
            count += len(edges)
            levels.append(edges)
        parent, code = np.divmod(np.concatenate(levels), self.size)
        self._first_child = (_ROOT + 1 + np.searchsorted(parent, np.arange(count))).astype(np.int32)
        self._next_codes = np.zeros(count, np.int64)
        np.bitwise_or.at(self._next_codes, parent, 1 << code)
        self._is_word = np.zeros(count, bool)
        self._is_word[node] = True
        self._last_node = node.astype(np.int32)  # of each word

    def _step(self, node: Array, code: Array) -> Array:
        allowed, bit = self._next_codes.take(node), np.int64(1) << code
        child = self._first_child.take(node) + np.bitwise_count(allowed & bit - 1)
        return np.where(allowed & bit, child, _DEAD_END)


class Fillers:
    """Tables of the codes that would complete one of some short rows of codes, in any cell of many lanes."""

    def __init__(self, size: int, *rows: Array) -> None:
        self._size = size
        # For a length and a gap, a table from the other codes to the set of those that fill the gap.
        self._tables: dict[tuple[int, int], Array] = {}
        for short in (each.T.astype(np.int64) for each in rows):
            for gap in range(len(short)):
                table = self._tables[len(short), gap] = np.zeros([size] * (len(short) - 1), np.int64)
                np.bitwise_or.at(table, (*short[:gap], *short[gap + 1 :]), 1 << short[gap])

    def fitting(self, lanes: Array) -> Array:
        """Tabulate, by [offset, lane], the set of codes that would complete one of the rows there."""
        codes, size = lanes.T.astype(np.int32, order="C"), self._size
        fits = np.zeros(codes.shape, np.int64)
        for (length, gap), table in self._tables.items():
            places = SIZE - length + 1
            others = [codes[n : n + places] for n in range(length) if n != gap]
            fits[gap : gap + places] |= table.take(reduce(lambda key, code: key * size + code, others))
        return fits
