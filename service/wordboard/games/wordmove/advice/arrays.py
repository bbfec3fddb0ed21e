"""WordMove in NumPy: the words of thousands of lines at once, and what new marks are worth.

Suggestions and the players both work out moves with these, and property tests hold both to the rules. Here a letter
is a *code* from 1, and code 0 is an empty cell. A move has two *ends*, and changes the row and the column of each.
A comment such as [direction, end] names an array's axes; in the arrays about moves, the move is one more, the last.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import (
    AREA,
    LINES,
    LINES_THROUGH,
    NEIGHBOURS,
    SIZE,
    empty_cells,
    shore_destinations,
)
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS

Array = NDArray[Any]

MOST_CODES = 62  # a set of codes is one 64-bit integer
LINE_CELLS = np.array([range(AREA)[line] for line in LINES])
# [direction, cell]: the line through it, and its offset there.
LINE_OF, OFFSET_OF = np.array(LINES_THROUGH).T
OFFSETS = np.arange(SIZE)

_DEAD_END, _ROOT = 0, 1
_STARTS = SIZE - MIN_LENGTH + 1
_MASK_BYTES = (AREA + 7) // 8
_FORWARDS = np.triu(np.ones((AREA, AREA), bool))
_WORDS_AT, _POINTS_AT, _BOUNDS_AT, _RANK_AT = SIZE, SIZE + 3, SIZE + 11, 3 * SIZE + 11


class Marked(NamedTuple):
    """The marks of many lines, each packed into one integer. The marking that the rules choose is the largest.

    From the top bits down: the points, number and bounds of all its words, and then the points, number and cover of
    those that count.
    """

    packed: Array

    @property
    def bounds(self) -> Array:
        """Two bits an offset: a word starts there, and one ends. Earlier offsets are higher, which breaks ties."""
        return self.packed >> _BOUNDS_AT & (1 << 2 * SIZE) - 1

    @property
    def counted(self) -> Array:
        """The three below, together."""
        return self.packed & (1 << _BOUNDS_AT) - 1

    @property
    def points(self) -> Array:
        return self.packed >> _POINTS_AT & 255

    @property
    def words(self) -> Array:
        return self.packed >> _WORDS_AT & 7

    @property
    def cover(self) -> Array:
        """The mask of the offsets in words."""
        return self.packed & (1 << SIZE) - 1


def _pack(counts: int, offset: int, length: int) -> int:
    if length < MIN_LENGTH or offset + length > SIZE:
        return 0
    worth, cover = POINTS[length] << 3 | 1, (1 << length) - 1 << offset
    bounds = 2 << 2 * (SIZE - 1 - offset) | 1 << 2 * (SIZE - offset - length)
    return worth << _RANK_AT | bounds << _BOUNDS_AT | counts * (worth << _WORDS_AT | cover)


# [whether it counts, offset, length]: one word as a Marked.
PACKED = np.array(
    [[[_pack(n, at, length) for length in range(SIZE + 1)] for at in range(SIZE)] for n in (0, 1)]
)


class Found(NamedTuple):
    """Words in lines."""

    start: Array
    line: Array
    length: Array

    def best(self, lines: int, counts: Array | int = 1) -> Marked:
        """The best marks of each of so many lines. `counts` has 0 for a word that is marked, but does not count."""
        packed = PACKED[counts, self.start, self.length]
        here = self.start * lines + self.line
        beyond = here + self.length * lines
        best = np.zeros((SIZE + 1, lines), np.int64)  # best[offset] is the best choice from there on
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

    def mark(self, lines: Array) -> Marked:
        """The best marks of each line, along the last axis."""
        best = self.find_words(lines.reshape(-1, SIZE)).best(lines.size // SIZE)
        return Marked(best.packed.reshape(lines.shape[:-1]))

    def find_words(self, lines: Array) -> Found:
        places = [place[self._is_word[node]] for _, place, node in self._walk(lines)]
        lengths = np.repeat(np.arange(len(places)) + MIN_LENGTH, [len(each) for each in places])
        return Found(*np.divmod(np.concatenate(places), max(len(lines), 1)), lengths)

    def continuations(self, lines: Array) -> Array:
        """[offset, line]: the set of codes that would go on with a word that starts three or more cells before."""
        found = np.zeros((SIZE + 1) * len(lines), np.int64)
        for length, place, node in self._walk(lines):
            found[place + length * len(lines)] |= self._next_codes[node]
        return found.reshape(SIZE + 1, -1)[:SIZE]

    def _walk(self, lines: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each length, the places in [offset, line] where so many letters start a word, and their nodes."""
        codes = np.zeros((SIZE + 1, len(lines)), np.int32)  # with an empty cell after each line
        codes[:SIZE] = lines.T
        node = self._after_three.take(
            (codes[:-3] * self.size + codes[1:-2]) * self.size + codes[2:-1]
        ).ravel()
        place = np.arange(len(node))
        for length in range(MIN_LENGTH, SIZE + 1):
            (alive,) = (node != _DEAD_END).nonzero()
            place, node = place[alive], node[alive]
            yield length, place, node
            if not len(node):
                break
            node = self._step(node, codes.take(place + length * len(lines)))

    def _build_trie(self) -> None:
        """Nodes are numbered level by level, so the children of each are next to each other."""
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

    def _step(self, node: Array, code: Array) -> Array:
        allowed, bit = self._next_codes[node], np.int64(1) << code
        return np.where(
            allowed & bit, self._first_child[node] + np.bitwise_count(allowed & bit - 1), _DEAD_END
        )


class Fillers:
    """Finds the codes that would complete one of these short rows of codes, in any cell of many lines."""

    def __init__(self, size: int, *rows: Array) -> None:
        self._size = size
        # For a length and a gap, a table from the other codes to the set of those that fill the gap.
        self._tables: dict[tuple[int, int], Array] = {}
        for short in (each.T.astype(np.int64) for each in rows):
            for gap in range(len(short)):
                table = self._tables[len(short), gap] = np.zeros([size] * (len(short) - 1), np.int64)
                np.bitwise_or.at(table, (*short[:gap], *short[gap + 1 :]), 1 << short[gap])

    def fitting(self, lines: Array) -> Array:
        """[offset, line]: a set of codes."""
        codes, size = lines.T.astype(np.int32, order="C"), self._size
        fits = np.zeros(codes.shape, np.int64)
        for (length, gap), table in self._tables.items():
            places = SIZE - length + 1
            others = [codes[n : n + places] for n in range(length) if n != gap]
            fits[gap : gap + places] |= table.take(reduce(lambda key, code: key * size + code, others))
        return fits


def ways(board: str, first: int = 0) -> Array:
    """[source, target], from cell `first` on: whether a letter has a way there. Swaps go forwards only."""
    empty = empty_cells(board)
    shore = shore_destinations(empty)
    masks = [empty, *map(shore.get, range(first, AREA), NEIGHBOURS[first:])]
    packed = np.frombuffer(b"".join([mask.to_bytes(_MASK_BYTES, "little") for mask in masks]), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1)[:, first:AREA].view(bool)
    found: Array = bits[1:] & ~bits[0, :, None] & (_FORWARDS[first:, first:] | bits[0])
    return found


def crossed(marked: Marked) -> Array:
    """For each line of some boards, the mask of its offsets that words of the other direction cover."""
    covered = (marked.cover[:, None] >> OFFSETS & 1).reshape(
        -1, 2, SIZE, SIZE
    )  # [board, direction, line, offset]
    masks: Array = covered[:, ::-1].transpose(0, 1, 3, 2) @ (1 << OFFSETS)
    return masks.ravel()


def gains(old: Marked, new: Marked, offset: Array, crossed: Array) -> tuple[Array, Array]:
    """What moves add to the word points, and to the multiplier. Each argument is [direction, end]."""
    was, now = old.cover, new.cover
    # Each line's crossings with the old board, corrected where two changed lines meet.
    alone = np.bitwise_count(now & crossed).astype(int) - np.bitwise_count(was & crossed)
    col, row = offset[0][None], offset[1][:, None]  # [the row's end, the column's end]
    across = (now[0][:, None] >> col & 1) - (was[0][:, None] >> col & 1)
    down = (now[1][None] >> row & 1) - (was[1][None] >> row & 1)
    multiplier = new.words - old.words + alone + across * down
    return (new.points - old.points).sum(axis=(0, 1)), multiplier.sum(axis=(0, 1))
