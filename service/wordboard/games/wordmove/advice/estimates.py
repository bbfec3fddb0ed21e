"""Estimating, with NumPy, what every move of several boards would do. Property tests hold it to the rules.

It is an estimate because it takes every word on a board as marked, can miss a new word of over four letters, and
sees no word outside the vocabulary.

Code 0 is an empty cell, or a letter too rare to plan with.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordboard.core.advice import Vocabulary
from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY
from wordboard.core.indexes import built_once
from wordboard.games.wordmove.advice.arrays import (
    LINE_CELLS,
    LINE_OF,
    MOST_CODES,
    OFFSET_OF,
    OFFSETS,
    Array,
    CodedWords,
    Fillers,
    Marked,
    crossed,
    gains,
    ways,
)
from wordboard.games.wordmove.board import AREA, LINES, SIZE
from wordboard.games.wordmove.lexicon import playable_words

_MOVES_AT_ONCE = 4096  # so that the arrays stay in the processor's cache


class PlannedWords(CodedWords):
    """The known words, with a code for each of the commonest letters."""

    def __init__(self, dictionary: Dictionary, vocabulary: Vocabulary) -> None:
        words = playable_words(dictionary)
        counts = Counter("".join(words))
        self.letters = EMPTY + "".join(letter for letter, _ in counts.most_common(MOST_CODES))
        self.counts = np.array([counts[letter] for letter in self.letters])
        known = filter(vocabulary.aims_at, words)  # the letters above are the bag's, whatever is known
        codes = {ord(each): max(0, self.letters.find(each)) for each in EMPTY + dictionary.alphabet}
        super().__init__((word for word in known if not word.strip(self.letters)), codes)

    def flags(self, letters: str) -> Array:
        """For each code, whether it is one of these letters."""
        return np.bincount(self.encode(letters), minlength=self.size) > 0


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
        words = self.words = PlannedWords(dictionary, Vocabulary(known, avoided))
        self._fillers = Fillers(words.size, words.words_of(3), words.words_of(4))

    def estimate(self, boards: Sequence[str], first: int, letters: str) -> tuple[Moves, Effects]:
        """The moves among the cells from `first` on. `leaves_free` is found only for these letters."""
        needed = self.words.flags(letters)
        cells = self.words.encode("".join(boards))
        moves = _all_moves(boards, cells, first)
        codes = cells.reshape(-1, AREA)[:, LINE_CELLS].reshape(-1, SIZE)
        marked = self.words.mark(codes)
        lines = _Lines(codes, marked, crossed(marked))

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
        cover = lines.marked.cover
        fits = -((cover | cover << 1 | cover >> 1) >> OFFSETS[:, None] & 1)  # in or beside a word, all fit
        fits |= self._fillers.fitting(lines.codes)
        by_cell = fits.reshape(SIZE, -1, len(LINES))[OFFSET_OF, :, LINE_OF].transpose(0, 2, 1).reshape(2, -1)
        changing: Array = by_cell.take(moves.board * AREA + moves.ends, axis=1) >> moves.arriving & 1 != 0
        apart = abs(moves.ends[0] - moves.ends[1])
        changing[0] |= apart == 1  # neighbours can make a word together
        changing[1] |= apart == SIZE
        return changing

    def _effects(self, moves: Moves, changing: Array, lines: _Lines, needed: Array) -> Effects:
        line = moves.board * len(LINES) + LINE_OF.take(moves.ends, axis=1)
        offset = OFFSET_OF.take(moves.ends, axis=1)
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
        return Effects(free, *gains(old, new, offset, lines.crossed.take(line)), leaves_free)


estimator = built_once(Estimator)


def _all_moves(boards: Sequence[str], cells: Array, first: int) -> Moves:
    board, pair = np.divmod(np.flatnonzero([ways(each, first) for each in boards]), (AREA - first) ** 2 or 1)
    ends = np.array(np.divmod(pair, AREA - first or 1)) + first
    moves = Moves(board, ends, cells.take(board * AREA + ends[::-1]))
    return moves.only(np.flatnonzero(moves.arriving[0] != moves.arriving[1]))
