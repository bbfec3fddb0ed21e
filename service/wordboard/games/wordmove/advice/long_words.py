"""The long words that the player builds: choosing the next one, and how far its letters are from their cells.

A word of 13 letters is worth 233, and one of 3 letters 2, so the player stacks full-width words from the top row
down. A board has room for only 169 letters, and the bag is poorer in vowels than words are. So a word is chosen as
much for the letters that it leaves as for the words that it makes downwards.

One small table says what each letter would be worth in each column, and every candidate adds up its own 13 entries.
Under a C and an A in the first column, a word that starts with T or B gains from CAT or CAB. One that starts with Q
gains nothing there, and loses more if the board has no Q. Every worth is in hundredths of a point of multiplier.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from math import isqrt
from typing import NamedTuple

import numpy as np

from wordboard.core.advice import Vocabulary
from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY, mask_of
from wordboard.core.indexes import built_once
from wordboard.games.wordmove.arrays import MOST_CODES, Array, CodedWords
from wordboard.games.wordmove.board import ALL_CELLS, AREA, SIZE, beside, empty_cells, flood
from wordboard.games.wordmove.lexicon import playable_words

OBSTACLE = -65  # the worth of a letter that blocks another's way to its cell
_MOST_OBSTACLES = 8  # counted for one letter

# What a word is worth to the chooser, for each...
_IN_PLACE = 95  # letter that is in its cell already
_DOWNWARDS = 250  # point of multiplier that it gains with the rows above
_WORD_POINT = 12  # word point that it gains there
_OPENING = 630  # column where the next row is sure to end a word; less where it only may
_INNER_WORD = 8  # word inside it, which gives a free move on the way
_MISSING = -1150  # common letter that is not on the board; more for a rare one, or with few batches to come
_AVOIDED = -100_000  # letter that would make an avoided word downwards, and so could never be put in place
_SCARCE = -3000  # letter that it uses up, times the demand for that letter, divided by the copies left

_SPARE_TENTHS = 27  # added to the copies left, so that the last copy's price stays finite
_FEWEST_TENTHS = 5
_TO_COME_TENTHS = 6  # how much a copy counts that is yet to be drawn
_TURNS_TO_SAVE_FOR = 120  # with fewer turns left, fewer words are left to save letters for
_LAST_BATCH = 3  # with no batch to come, a missing letter costs so many times more
_SHORTLIST = 24  # words whose obstacles are counted
_COPIES = np.arange(SIZE + 1)


class PlannedWords(CodedWords):
    """The words that the player aims at, with a code for each of the commonest letters. The others have code 0."""

    def __init__(self, dictionary: Dictionary, vocabulary: Vocabulary) -> None:
        words = playable_words(dictionary)
        counts = Counter("".join(words))
        self.letters = EMPTY + "".join(letter for letter, _ in counts.most_common(MOST_CODES))
        self.counts = np.array([counts[letter] for letter in self.letters])
        known = filter(vocabulary.aims_at, words)  # the letters above are the bag's, whatever is known
        codes = {ord(each): max(0, self.letters.find(each)) for each in EMPTY + dictionary.alphabet}
        super().__init__((word for word in known if not word.strip(self.letters)), codes)


class LongWord(NamedTuple):
    """A word that is being built across a row."""

    row: int
    word: str
    missing: int  # how many of its letters are not on the board

    def pending(self, board: str) -> list[tuple[int, str]]:
        """The cells that do not hold their letter yet, each with that letter."""
        return [
            (index, letter)
            for index, letter in enumerate(self.word, self.row * SIZE)
            if board[index] != letter
        ]

    def routes(self, board: str) -> Iterator["Route"]:
        """For each pending cell, how the nearest letter for it could get there."""
        pending = self.pending(board)
        past = self.row * SIZE + len(self.word)
        loose = ALL_CELLS >> past << past | mask_of(index for index, _ in pending)
        empty = empty_cells(board) & loose
        holding: dict[str, int] = defaultdict(int)
        for index in range(self.row * SIZE, AREA):
            holding[board[index]] |= 1 << index
        for index, letter in pending:
            waves = [1 << index]
            while len(waves) <= _MOST_OBSTACLES and not waves[-1] & holding[letter]:
                reached = flood(waves[-1], empty)
                waves.append(reached | beside(reached) & loose)
            yield Route(letter, waves[1:], holding[letter], empty)
            nearest = waves[-1] & holding[letter]
            holding[letter] ^= nearest & -nearest  # one letter cannot fill two cells

    def obstacles(self, board: str) -> int:
        return sum(len(route.waves) - 1 for route in self.routes(board))


class Route(NamedTuple):
    """The ways by which a letter could reach its cell. Sets of cells are masks."""

    letter: str
    waves: list[int]  # wave n has the cells at most n obstacles away; the last is the first with the letter
    sources: int  # the cells that hold the letter
    empty: int

    def blockers(self) -> int:
        """The letters in the way, on any of the best ways."""
        found, front = 0, self.waves[-1] & self.sources
        for wave in reversed(self.waves[:-1]):
            front = beside(flood(front, self.empty)) & wave & ~self.empty
            found |= front
        return found


class _Candidates:
    """The words of one length, arranged for valuing them all at once."""

    def __init__(self, words: PlannedWords, length: int) -> None:
        spelled = words.words_of(length)
        self.codes = np.ascontiguousarray(spelled.T)  # [column, word]
        # Where each letter is in the table of prices: a word's second E costs more than its first.
        copies = [(self.codes[: col + 1] == self.codes[col]).sum(axis=0) for col in range(length)]
        self.price_places = self.codes.astype(int) * len(_COPIES) + copies
        rows = np.pad(spelled, ((0, 0), (0, SIZE - length)))
        self.inner_worth = _INNER_WORD * np.bincount(words.find_words(rows).lane, minlength=len(rows))


class WordChooser:
    """The tables for choosing long words from one dictionary and vocabulary."""

    def __init__(self, dictionary: Dictionary, known: Dictionary | None, avoided: frozenset[str]) -> None:
        words = self.words = PlannedWords(dictionary, Vocabulary(known, avoided))
        # The last letters that each opening must not get.
        self._avoided_endings: dict[str, str] = defaultdict(str)
        for word in avoided & dictionary.words:
            self._avoided_endings[word[:-1]] += word[-1]
        size = len(words.letters)
        longest = words.words_of(SIZE)
        self._candidates = cache(partial(_Candidates, words))  # for a length
        self._weights = np.array([isqrt(count) for count in words.counts])  # as in the bag

        share = _permille(longest.ravel(), size)
        first, second, third = words.words_of(3).T
        # The middle letters of three-letter words are mostly vowels in any language, so they are in extra demand.
        self._demand = SIZE * share * (1000 + 5 * _permille(second, size) // 2) // 1000
        # [code, code]: the worth of two letters in a column that a third could make a word of.
        chance = np.zeros((size, size), int)
        np.add.at(chance, (first, second), share[third])
        self._opening = _OPENING * np.vectorize(isqrt)(1000 * chance) // 1000
        self._lone_opening = self._opening @ share // 2000

    def choose(self, board: str, row: int, length: int, batches: int, turns_left: int) -> LongWord | None:
        """Choose the best word for a row. Each letter put in place raises its worth, so later calls pick it again."""
        candidates = self._candidates(length)
        if row == SIZE or not candidates.codes.size:
            return None
        codes = self.words.encode(board).reshape(SIZE, SIZE)
        at_hand = np.bincount(codes[row:].ravel(), minlength=len(self._weights))
        by_cell = self._downwards(codes, row)
        by_cell[np.arange(SIZE), codes[row]] += _IN_PLACE
        for col, top in product(range(SIZE), range(row - 1)):
            if endings := self._avoided_endings.get(board[top * SIZE + col : row * SIZE : SIZE]):
                by_cell[col, self.words.encode(endings)] += _AVOIDED
        prices = self._prices(at_hand, board.count(EMPTY), batches, min(turns_left, _TURNS_TO_SAVE_FOR))
        worth = np.take_along_axis(by_cell[:length], candidates.codes, axis=1).sum(axis=0)
        worth += candidates.inner_worth + prices.take(candidates.price_places).sum(axis=0)
        shortlist: dict[LongWord, int] = {}
        for n in np.argsort(-worth, kind="stable")[:_SHORTLIST]:
            if shortlist and worth[n] <= max(shortlist.values()):  # obstacles could only lower it
                break
            word = self._long_word(row, candidates.codes[:, n], at_hand)
            shortlist[word] = int(worth[n]) + OBSTACLE * word.obstacles(board)
        return max(shortlist, key=shortlist.__getitem__)

    def _long_word(self, row: int, codes: Array, at_hand: Array) -> LongWord:
        missing = np.maximum(np.bincount(codes, minlength=len(at_hand)) - at_hand, 0).sum()
        return LongWord(row, "".join(self.words.letters[code] for code in codes), int(missing))

    def _prices(self, at_hand: Array, to_come: int, batches: int, turns: int) -> Array:
        """Tabulate, by [code, n], what it costs to take the nth copy of a letter."""
        weights, left = self._weights[:, None], at_hand[:, None] - _COPIES
        tenths_left = 10 * left + _SPARE_TENTHS + _TO_COME_TENTHS * to_come * weights // weights.sum()
        scarce = _SCARCE * self._demand[:, None] // (100 * np.maximum(tenths_left, _FEWEST_TENTHS))
        # The rarest letter costs up to twice as much as the commonest.
        for_rarity = _MISSING * 2 * weights.max() // (weights.max() + weights)
        for_few_batches = _MISSING * _LAST_BATCH // (batches + 1)
        missing = np.where(left < 0, for_rarity + for_few_batches, 0)
        prices: Array = scarce * turns // _TURNS_TO_SAVE_FOR + missing
        return prices

    def _downwards(self, codes: Array, row: int) -> Array:
        """Tabulate, by [column, code], what a letter in this row is worth with the rows above it and below it."""
        size = len(self._weights)
        columns = np.zeros((SIZE, size, SIZE), np.uint8)
        columns[..., :row] = codes[:row].T[:, None]
        columns[..., row] = np.arange(size)
        marked = self.words.mark(columns)
        worth: Array = (
            _DOWNWARDS * (marked.words + np.bitwise_count(marked.cover)) + _WORD_POINT * marked.points
        )
        if 0 < row < SIZE - 1:
            worth += self._opening[codes[row - 1]] * (marked.cover >> row - 1 == 0)
        if row < SIZE - 2:
            worth += self._lone_opening * (marked.cover >> row == 0)
        return worth


chooser = built_once(WordChooser)


def _permille(codes: Array, size: int) -> Array:
    """Return each code's share of `codes`, in thousandths."""
    return 1000 * np.bincount(codes, minlength=size) // max(1, len(codes))
