"""Choosing the next long word.

A word of 13 letters is worth 233, and one of 3 letters 2. So the player stacks full-width words from the top row
down. A board has room for only 169 letters, and the bag is poorer in vowels than words are, so a word is chosen as much
for the letters that it leaves as for the words that it makes downwards.
"""

from math import isqrt

import numpy as np

from wordboard.core.grid import EMPTY
from wordboard.games.wordmove.board import SIZE
from wordboard.games.wordmove.players.lines import Array, Marker
from wordboard.games.wordmove.players.project import OBSTACLE, Project

# What a word is worth as a project, in its units, for each...
_IN_PLACE = 95  # letter that is in its cell already
_DOWNWARDS = 250  # point of multiplier that it gains with the rows above
_WORD_POINT = 12  # word point that it gains there
_OPENING = 630  # column where the next row is sure to end a word; less where it only may
_INNER_WORD = 8  # word inside it, which gives a free move on the way
_MISSING = -1150  # common letter that is not on the board; more for a rare one, or with few batches to come
_SCARCE = -3000  # letter that it takes, times how many of them a word needs, over how many that leaves

_SPARE_TENTHS = 27  # added to the letters left, so that the last one has a price that can be paid
_TO_COME_TENTHS = 6  # a letter that is still in the bag counts this much
_TURNS_FOR_THRIFT = 120  # with fewer turns left, fewer words are left to save letters for
_SHORTLIST = 24  # words whose obstacles are counted
_COPIES = np.arange(SIZE + 1)


class Architect:
    def __init__(self, marker: Marker) -> None:
        self._marker, size = marker, len(marker.letters)
        words = marker.words_of(SIZE)
        self._codes = np.ascontiguousarray(words.T)  # [column, word]
        # Where each letter is in the table of prices: a word's second E costs more than its first.
        copies = [(self._codes[: col + 1] == self._codes[col]).sum(axis=0) for col in range(SIZE)]
        self._price_places = self._codes.astype(int) * len(_COPIES) + copies
        self._merit = _INNER_WORD * np.bincount(marker.find_words(words)[1], minlength=len(words))
        self._weights = np.array([isqrt(count) for count in marker.counts])  # as in the bag

        share = _permille(words.ravel(), size)
        first, second, third = marker.words_of(3).T
        # The middle letters of the shortest words are the vowels of any language, and no word does without them.
        self._demand = SIZE * share * (1000 + 5 * _permille(second, size) // 2) // 1000
        # [code, code]: the worth of two letters in a column that a third could make a word of.
        chance = np.zeros((size, size), int)
        np.add.at(chance, (first, second), share[third])
        self._opening = _OPENING * np.vectorize(isqrt)(1000 * chance) // 1000
        self._lone_opening = self._opening @ share // 2000

    def choose(self, board: str, row: int, batches: int, turns_left: int) -> Project | None:
        """The best word for this row. Progress only makes a word better, so the choice holds."""
        if row == SIZE or not len(self._merit):
            return None
        codes = self._marker.encode(board).reshape(SIZE, SIZE)
        at_hand = np.bincount(codes[row:].ravel(), minlength=len(self._weights))
        by_cell = self._downwards(codes, row)
        by_cell[np.arange(SIZE), codes[row]] += _IN_PLACE
        prices = self._prices(at_hand, board.count(EMPTY), batches, min(turns_left, _TURNS_FOR_THRIFT))
        worth = self._merit + np.take_along_axis(by_cell, self._codes, axis=1).sum(axis=0)
        worth += prices.take(self._price_places).sum(axis=0)
        shortlist = {
            self._project(row, self._codes[:, n], at_hand): int(worth[n])
            for n in np.argsort(-worth, kind="stable")[:_SHORTLIST]
        }
        return max(shortlist, key=lambda each: shortlist[each] + OBSTACLE * each.obstacles(board))

    def _project(self, row: int, codes: Array, at_hand: Array) -> Project:
        missing = np.maximum(np.bincount(codes, minlength=len(at_hand)) - at_hand, 0).sum()
        return Project(row, "".join(self._marker.letters[code] for code in codes), int(missing))

    def _prices(self, at_hand: Array, to_come: int, batches: int, thrift: int) -> Array:
        """[code, n]: what it costs to take the nth copy of a letter."""
        weights, left = self._weights[:, None], at_hand[:, None] - _COPIES
        tenths_left = 10 * left + _SPARE_TENTHS + _TO_COME_TENTHS * to_come * weights // weights.sum()
        scarce = _SCARCE * self._demand[:, None] // (100 * np.maximum(tenths_left, 5))
        missing = _MISSING * 2 * weights.max() // (weights.max() + weights) + _MISSING * 3 // (batches + 1)
        prices: Array = scarce * thrift // _TURNS_FOR_THRIFT + missing * (left < 0)
        return prices

    def _downwards(self, codes: Array, row: int) -> Array:
        """[column, code]: what a letter in this row is worth with the rows above it, and to those below."""
        size = len(self._weights)
        columns = np.zeros((SIZE, size, SIZE), np.uint8)
        columns[..., :row] = codes[:row].T[:, None]
        columns[..., row] = np.arange(size)
        marked = self._marker.mark(columns)
        worth: Array = (
            _DOWNWARDS * (marked.words + np.bitwise_count(marked.cover)) + _WORD_POINT * marked.points
        )
        if 0 < row < SIZE - 1:
            worth += self._opening[codes[row - 1]] * (marked.cover >> row - 1 == 0)
        if row < SIZE - 2:
            worth += self._lone_opening * (marked.cover >> row == 0)
        return worth


def _permille(codes: Array, size: int) -> Array:
    """Each code's share of these."""
    return 1000 * np.bincount(codes, minlength=size) // max(1, len(codes))
