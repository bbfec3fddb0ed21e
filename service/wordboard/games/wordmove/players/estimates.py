"""Estimating, with NumPy, what every move of several boards would do. Property tests hold it to the rules.

It is an estimate because it takes every word on a board as marked, can miss a new word of over four letters, and
sees no word outside the vocabulary.

Here a letter is a *code* from 1; code 0 is an empty cell, or a letter too rare to plan with. A move has two *ends*,
and changes the row and the column of each. A comment such as [direction, end] names an array's axes; in the arrays
about moves, the move is one more axis, the last.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY
from wordboard.core.indexes import built_once
from wordboard.core.vocabulary import Vocabulary
from wordboard.games.wordmove.board import (
    AREA,
    LINES,
    LINES_THROUGH,
    NEIGHBOURS,
    SIZE,
    empty_cells,
    shore_destinations,
)
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, playable_words

Array = NDArray[Any]

WHOLE_LINE = (1 << SIZE) - 1
_MOST_LETTERS = 62  # a set of codes is one 64-bit integer
_DEAD_END, _ROOT = 0, 1
_STARTS = SIZE - MIN_LENGTH + 1
_BOUNDS_AT, _WORDS_AT, _POINTS_AT = SIZE, 3 * SIZE, 3 * SIZE + 4

_LINE_CELLS = np.array([range(AREA)[line] for line in LINES])
# [direction, cell]: the line through it, and its offset there.
_LINE_OF, _OFFSET_OF = np.array(LINES_THROUGH).T
_OFFSETS = np.arange(SIZE)
_MASK_BYTES = (AREA + 7) // 8
_FORWARDS = np.triu(np.ones((AREA, AREA), bool))
_SHORT_LENGTHS = (3, 4)
_MOVES_AT_ONCE = 4096  # so that the arrays stay in the processor's cache


class Marked(NamedTuple):
    """The marks of many lines, each packed into one integer.

    From the top bits down: points, words, bounds, cover. So the marking that the rules choose is the largest.
    """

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


class CodedWords:
    """The known words in codes. It finds and marks them in thousands of lines at once."""

    def __init__(self, dictionary: Dictionary, vocabulary: Vocabulary) -> None:
        words = playable_words(dictionary)
        counts = Counter("".join(words))
        self.letters = EMPTY + "".join(letter for letter, _ in counts.most_common(_MOST_LETTERS))
        self.counts = np.array([counts[letter] for letter in self.letters])
        self._codes = {ord(each): max(0, self.letters.find(each)) for each in EMPTY + dictionary.alphabet}
        known = filter(vocabulary.aims_at, words)  # the letters above are the bag's, whatever is known
        coded = (word.ljust(SIZE, EMPTY) for word in known if not word.strip(self.letters))
        self._rows = self.encode("".join(coded)).reshape(-1, SIZE)
        self._build_trie()
        self._after_three = np.array(_ROOT)
        for _ in range(MIN_LENGTH):
            self._after_three = self._step(self._after_three[..., None], np.arange(len(self.letters)))

    def encode(self, text: str) -> Array:
        return np.frombuffer(text.translate(self._codes).encode("latin-1"), np.uint8)

    def flags(self, letters: str) -> Array:
        """For each code, whether it is one of these letters."""
        return np.bincount(self.encode(letters), minlength=len(self.letters)) > 0

    def words_of(self, length: int) -> Array:
        return self._rows[np.count_nonzero(self._rows, axis=1) == length, :length]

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
        node = np.full(len(self._rows), _ROOT)
        levels, count = [], _ROOT + 1
        for codes in self._rows.T:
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


class Moves(NamedTuple):
    """The moves of several boards. A swap is listed once."""

    board: Array  # which of the boards
    ends: Array  # [end]: the source and the target
    arriving: Array  # [end]: the code that it gets

    def only(self, indexes: Array) -> "Moves":
        return Moves(*(column.take(indexes, axis=-1) for column in self))


class Effects(NamedTuple):
    """What each move would do."""

    free: Array  # whether it makes a word, and so brings no letters
    word_points: Array  # what it adds to them
    multiplier: Array  # what it adds to that
    leaves_free: Array  # [end]: whether taking the arriving letter away again would make a word


class _Lines(NamedTuple):
    """The lines of all the boards, one board after another."""

    codes: Array
    marked: Marked
    crossed: Array


class Estimator:
    def __init__(self, dictionary: Dictionary, known: Dictionary | None, avoided: frozenset[str]) -> None:
        words = self.words = CodedWords(dictionary, Vocabulary(known, avoided))
        # For a word length and a gap in it, a table from the other letters to the set of codes that complete a word.
        self._fillers: dict[tuple[int, int], Array] = {}
        for length in _SHORT_LENGTHS:
            short = words.words_of(length).T.astype(np.int64)
            for gap in range(length):
                table = self._fillers[length, gap] = np.zeros([len(words.letters)] * (length - 1), np.int64)
                np.bitwise_or.at(table, (*short[:gap], *short[gap + 1 :]), 1 << short[gap])

    def estimate(self, boards: Sequence[str], first: int, letters: str) -> tuple[Moves, Effects]:
        """The moves among the cells from `first` on. `leaves_free` is found only for these letters."""
        needed = self.words.flags(letters)
        cells = self.words.encode("".join(boards))
        moves = _all_moves(boards, cells, first)
        codes = cells.reshape(-1, AREA)[:, _LINE_CELLS].reshape(-1, SIZE)
        marked = self.words.mark(codes)
        lines = _Lines(codes, marked, _crossed(marked.cover))

        changing = self._may_change(moves, lines)
        changing[0] |= needed[moves.arriving] & (moves.ends < first + SIZE)  # it may finish the long word
        worth_a_look = np.flatnonzero(changing.any(axis=(0, 1)))
        count = len(moves.board)
        effects = Effects(
            np.zeros(count, bool), np.zeros(count, int), np.zeros(count, int), np.zeros((2, count), bool)
        )
        for start in range(0, len(worth_a_look), _MOVES_AT_ONCE):
            part = worth_a_look[start : start + _MOVES_AT_ONCE]
            found = self._effects(moves.only(part), changing[..., part], lines, needed)
            for column, values in zip(effects, found, strict=True):
                column[..., part] = values
        return moves, effects

    def _may_change(self, moves: Moves, lines: _Lines) -> Array:
        """[direction, end]: whether that line's words may change. Most do not, and need no closer look.

        It overlooks only a new long word that has no short word through the same cell.
        """
        cover, codes = lines.marked.cover, lines.codes.T
        fits = -((cover | cover << 1 | cover >> 1) >> _OFFSETS[:, None] & 1)  # in or beside a word, all fit
        for (length, gap), table in self._fillers.items():
            places = SIZE - length + 1
            fits[gap : gap + places] |= table[*(codes[n : n + places] for n in range(length) if n != gap)]
        by_cell = (
            fits.reshape(SIZE, -1, len(LINES))[_OFFSET_OF, :, _LINE_OF].transpose(0, 2, 1).reshape(2, -1)
        )
        changing: Array = by_cell.take(moves.board * AREA + moves.ends, axis=1) >> moves.arriving & 1 != 0
        apart = abs(moves.ends[0] - moves.ends[1])
        changing[0] |= apart == 1  # neighbours can make a word together
        changing[1] |= apart == SIZE
        return changing

    def _effects(self, moves: Moves, changing: Array, lines: _Lines, needed: Array) -> Effects:
        line = moves.board * len(LINES) + _LINE_OF.take(moves.ends, axis=1)
        offset = _OFFSET_OF.take(moves.ends, axis=1)
        shared = line[:, 0] == line[:, 1]  # [direction]: both ends are in one line
        changing |= changing[:, ::-1] & shared[:, None]

        # Copy each line that may change, and play the move in the copy.
        direction, end, move = np.nonzero(changing)
        texts, end_offset = lines.codes.take(line[changing], axis=0), offset[changing]
        rows = np.arange(len(texts))
        texts[rows, end_offset] = arriving = moves.arriving[end, move]
        # A move along a line changes that line at its other end too.
        along = np.flatnonzero(shared[direction, move])
        other_end = 1 - end[along]
        other_offset = offset[direction[along], other_end, move[along]]
        texts[along, other_offset] = moves.arriving[other_end, move[along]]

        old = Marked(lines.marked.packed.take(line))
        new = Marked(old.packed.copy())
        new.packed[changing] = after = self.words.mark(texts).packed
        # A move is free if a word has a new start or end, or covers a cell that the move changed.
        free = (new.bounds & ~old.bounds | new.cover >> offset & 1).any(axis=(0, 1))

        # Where a needed letter lands in a word, take it out again and see whether that makes another.
        leaves_free = np.zeros(moves.ends.shape, bool)
        held = np.flatnonzero(needed[arriving] & (Marked(after).cover >> end_offset & 1 != 0))
        texts[rows, end_offset] = 0
        held = held[self.words.mark(texts[held]).bounds & ~Marked(after[held]).bounds != 0]
        leaves_free[end[held], move[held]] = True

        new.packed[:, 1][shared] = old.packed[:, 1][shared]  # a shared line counts once
        crossings = _new_crossings(old.cover, new.cover, offset, lines.crossed.take(line))
        words = (new.words - old.words).sum(axis=(0, 1))
        return Effects(free, (new.points - old.points).sum(axis=(0, 1)), words + crossings, leaves_free)


estimator = built_once(Estimator)


def _all_moves(boards: Sequence[str], cells: Array, first: int) -> Moves:
    board, pair = np.divmod(np.flatnonzero([_ways(each, first) for each in boards]), (AREA - first) ** 2 or 1)
    ends = np.array(np.divmod(pair, AREA - first or 1)) + first
    moves = Moves(board, ends, cells.take(board * AREA + ends[::-1]))
    return moves.only(np.flatnonzero(moves.arriving[0] != moves.arriving[1]))


def _ways(board: str, first: int) -> Array:
    """[source, target], from cell `first` on: whether a letter has a way there. Swaps go forwards only."""
    empty = empty_cells(board)
    shore = shore_destinations(empty)
    masks = [empty, *map(shore.get, range(first, AREA), NEIGHBOURS[first:])]
    packed = np.frombuffer(b"".join([mask.to_bytes(_MASK_BYTES, "little") for mask in masks]), np.uint8)
    bits = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1)[:, first:AREA].view(bool)
    ways: Array = bits[1:] & ~bits[0, :, None] & (_FORWARDS[first:, first:] | bits[0])
    return ways


def _crossed(cover: Array) -> Array:
    """For each line, the mask of its offsets that words of the other direction cover."""
    covered = (cover[:, None] >> _OFFSETS & 1).reshape(-1, 2, SIZE, SIZE)  # [board, direction, line, offset]
    masks: Array = covered[:, ::-1].transpose(0, 1, 3, 2) @ (1 << _OFFSETS)
    return masks.ravel()


def _new_crossings(old: Array, new: Array, offset: Array, crossed: Array) -> Array:
    """The change in crossings: each line's against the old board, corrected where two changed lines meet."""
    alone = np.bitwise_count(new & crossed).astype(int) - np.bitwise_count(old & crossed)
    col, row = offset[0][None], offset[1][:, None]  # [the row's end, the column's end]
    across = (new[0][:, None] >> col & 1) - (old[0][:, None] >> col & 1)
    down = (new[1][None] >> row & 1) - (old[1][None] >> row & 1)
    change: Array = (alone + across * down).sum(axis=(0, 1))
    return change
