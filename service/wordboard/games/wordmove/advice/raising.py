"""Every single move or mark that raises `points`, worked out exactly, without playing it.

A cell's *stretch* is the part of its row or column that is marked afresh when the cell changes: the cell and the
unbroken letters on both sides of it. A *variant* is a stretch as some move would leave it. Thousands of moves share a
few hundred variants that may hold a word, and those are marked all at once.

With a vocabulary, the game's dictionary still decides what is marked, and only the marks of known words count.
"""

from collections.abc import Iterator, Set
from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np

from wordboard.core.dictionary import Dictionary
from wordboard.core.grid import EMPTY, Word
from wordboard.core.indexes import built_once
from wordboard.games.wordmove.advice.arrays import (
    LINE_CELLS,
    LINE_OF,
    MOST_CODES,
    OFFSET_OF,
    OFFSETS,
    PACKED,
    Array,
    CodedWords,
    Fillers,
    Found,
    Marked,
    crossed,
    gains,
    ways,
)
from wordboard.games.wordmove.board import AREA, LINES, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, playable_words
from wordboard.games.wordmove.marking import Marks, tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import State

# A *place* is a cell of one line, so each cell has two.
_CELL_AT = LINE_CELLS.ravel()
_PLACE_OF = LINE_OF * SIZE + OFFSET_OF  # [direction, cell]
_PLACES = np.arange(len(_CELL_AT))
_LINE_AT, _OFFSET_AT = np.divmod(_PLACES, SIZE)
_ELSEWHERE = _OFFSET_AT[:, None] != OFFSETS  # [place, offset]
_MOVE_TO = LINE_CELLS[_LINE_AT] * AREA + _CELL_AT[:, None]  # [place, offset]: from there to here, in `ways`
_OPENING = MIN_LENGTH + 1


class Index:
    """All of a dictionary's words. In a large alphabet letters share codes, and what is found must be checked."""

    def __init__(self, dictionary: Dictionary) -> None:
        codes = dict(zip(map(ord, dictionary.alphabet), cycle(range(1, MOST_CODES + 1))))
        self.is_exact = len(codes) <= MOST_CODES
        words = self.words = CodedWords(playable_words(dictionary), codes | {ord(EMPTY): 0})
        openings = words.rows[words.rows[:, _OPENING - 1] != 0, :_OPENING]
        self._fillers = Fillers(words.size, words.words_of(MIN_LENGTH), openings)

    def fitting(self, lines: Array) -> Array:
        """For each place, a set of codes that holds all those that would be in a word there."""
        return (self._fillers.fitting(lines) | self.words.continuations(lines)).T.ravel()


_index = built_once(Index)


def raising(game: WordMove, state: State, known: Set[str] | None) -> Iterator[tuple[int, int, set[str]]]:
    """The indexes of each one's source and target, and the words that it makes. A mark has one cell for both.

    The most known points come first. Of equals: a mark, then the move whose ends are nearest, then reading order.
    """
    variants = Variants(game, state, _index(game.dictionary))
    worth = Worth(variants, state.marked, known)
    ends = variants.moves_to(worth.gaining)
    changes = variants.changes(ends)
    points = worth.points_after(changes)
    rises = points > worth.now.points
    if known is not None:  # a move may break a word that the vocabulary lacks
        true = Worth(variants, state.marked, None)
        rises &= true.points_after(changes) > true.now.points
    distance = abs(OFFSET_OF[:, ends[0]] - OFFSET_OF[:, ends[1]]).sum(axis=0)
    order = np.lexsort((ends.max(axis=0), ends.min(axis=0), distance, -points))
    order = order[rises[order]]
    with_words = np.where(worth.new.packed[changes.variant], changes.variant, 0).reshape(4, -1)
    made = cache(variants.made)
    for (source, target), used in zip(ends.T[order].tolist(), with_words.T[order].tolist(), strict=True):
        yield source, target, {word for variant in used if variant for word in made(variant)}


class Changes(NamedTuple):
    """What moves do. Each is [direction, end]."""

    place: Array
    variant: Array
    apart: Array  # false for a source in its target's stretch, since the target's variant has both changes


class Variants:
    """A board's variants that may hold a word. They go by number, and number 0 is blank."""

    def __init__(self, game: WordMove, state: State, index: Index) -> None:
        self._lexicon, self._marked = game.lexicon, {(*_start_of(mark), mark.word) for mark in state.marked}
        # Cells hold numbers of the board's own *contents*, since two letters may share a code.
        self._contents = EMPTY + "".join(sorted(set(state.cells) - {EMPTY}))
        numbers = {ord(content): number for number, content in enumerate(self._contents)}
        self._cells = np.frombuffer(state.cells.translate(numbers).encode("latin-1"), np.uint8)
        self._ways = ways(state.cells)
        np.fill_diagonal(self._ways, self._cells != 0)  # marks
        lines, codes = self._cells[LINE_CELLS], index.words.encode(self._contents)
        self.within = _within_stretches(lines)

        fits = self._fitting(index.fitting(codes[lines])[:, None] >> codes & 1 != 0)
        place, content = fits.nonzero()
        # A move within one stretch changes two of its cells, and so has a variant of its own.
        target, source = (self._ways.take(_MOVE_TO) & self.within & _ELSEWHERE).nonzero()
        self._line = _LINE_AT[np.concatenate([[0], place, target])]
        stretches = lines[_LINE_AT] * self.within
        singles, doubles = stretches[place], stretches[target]
        single, double = np.arange(len(singles)), np.arange(len(doubles))
        singles[single, _OFFSET_AT[place]] = content
        doubles[double, _OFFSET_AT[target]] = stretches[target, source]
        doubles[double, source] = lines.take(target)
        self.texts = np.concatenate([np.zeros((1, SIZE), np.uint8), singles, doubles])

        # [place, what comes there]: a content, or after those the letter from an offset of the same stretch.
        self.table = np.zeros((len(fits), len(codes) + SIZE), np.intp)
        self.table[place, content] = 1 + single
        np.copyto(self.table[:, : len(codes)], self.table[:, :1], where=~fits)
        self.table[target, source - SIZE] = 1 + len(singles) + double
        self.table[_PLACES, _OFFSET_AT - SIZE] = self.table[_PLACES, lines.ravel()]

        self.found = index.words.find_words(codes[self.texts])
        if not index.is_exact:
            real = self.found_among(game.dictionary.words)
            self.found = Found(*(column[real] for column in self.found))

    def found_among(self, words: Set[str]) -> Array:
        """For each word that was found, whether it is one of these."""
        text, starts = self._spell(self.texts), self.found.line * SIZE + self.found.start
        spans = zip(starts.tolist(), (starts + self.found.length).tolist(), strict=True)
        return np.array([text[start:stop] in words for start, stop in spans], bool)

    def made(self, variant: int) -> list[str]:
        """Its new words."""
        text, line = self._spell(self.texts[variant]), self._line[variant]
        words = [(start, text[start : start + length]) for start, length in self._lexicon.best_spans(text)]
        return [word for start, word in words if (line, start, word) not in self._marked]

    def moves_to(self, wanted: Array) -> Array:
        """[end]: the legal moves and marks that may lead to the wanted entries of `table`."""
        takes = wanted[_PLACE_OF, :-SIZE].any(axis=0).take(self._cells, axis=1)
        chosen = takes | takes.T
        chosen.put(_MOVE_TO[wanted[:, -SIZE:]], True)
        return np.array(np.divmod(np.flatnonzero(chosen & self._ways), AREA))

    def changes(self, ends: Array) -> Changes:
        place = _PLACE_OF.take(ends, axis=1)
        variant, apart = self.table[place, self._cells[ends[::-1]]], np.ones(place.shape, bool)
        source, target = place[:, 0], place[:, 1]
        shared = (_LINE_AT[source] == _LINE_AT[target]) & self.within[target, _OFFSET_AT[source]]
        variant[:, 1][shared] = self.table[target[shared], _OFFSET_AT[source[shared]] - SIZE]
        apart[:, 0] = ~shared
        return Changes(place, variant * apart, apart)

    def _fitting(self, fits: Array) -> Array:
        """[place, content]: those that need a variant. Any other leaves the marks that an empty cell does."""
        in_words = fits[_PLACES, self._cells[_CELL_AT]].reshape(-1, SIZE)
        by_content = self._cells.argsort()
        firsts = self._cells[by_content].searchsorted(np.arange(len(self._contents)))
        can_come = np.logical_or.reduceat((self._ways | self._ways.T)[by_content], firsts)  # [content, cell]
        fits &= can_come.T[_CELL_AT]
        fits[:, 0] = (self.within & in_words[_LINE_AT]).any(axis=1)
        return fits

    def _spell(self, texts: Array) -> str:
        return texts.tobytes().decode("latin-1").translate(self._contents)


class Worth:
    """What the board's marks and each variant's are worth, if only the `known` words count."""

    def __init__(self, variants: Variants, marks: Marks, known: Set[str] | None) -> None:
        marks = tuple([mark for mark in marks if known is None or mark.word in known])
        self.now = tally(marks)
        starting = np.zeros((len(LINES), SIZE), np.int64)
        for mark in marks:
            line, start = _start_of(mark)
            starting[line, start] = PACKED[1, start, len(mark.word)]
        self._crossed = crossed(Marked(starting.sum(axis=1)))
        self._old = (starting[_LINE_AT] * variants.within).sum(axis=1)  # the marks in each place's stretch
        counts = 1 if known is None else variants.found_among(known).astype(int)
        self.new = variants.found.best(len(variants.texts), counts)
        # `points` rises only with more word points, more words or a cell newly covered. Each sets a bit that was 0.
        self.gaining = self.new.counted[variants.table] & ~self._old[:, None] != 0

    def points_after(self, changes: Changes) -> Array:
        place = changes.place
        old, new = Marked(self._old[place] * changes.apart), Marked(self.new.packed[changes.variant])
        word_points, multiplier = gains(old, new, _OFFSET_AT[place], self._crossed[_LINE_AT[place]])
        points: Array = (self.now.word_points + word_points) * (self.now.multiplier + multiplier)
        return points


def _within_stretches(lines: Array) -> Array:
    """[place, offset]: whether that offset of the line has a letter of this place's stretch."""
    empty = lines == 0
    run = empty.cumsum(axis=1, dtype=np.uint8)  # an empty cell has the number of the run after it
    same = (run[:, None] == run[..., None]) | (run[:, None] == (run - empty)[..., None])
    within: Array = (same & ~empty[:, None]).reshape(-1, SIZE)
    return within


def _start_of(mark: Word) -> tuple[int, int]:
    """Its line, and its offset there."""
    row, col = mark.cells[0]
    return (SIZE + col, row) if mark.mask >> AREA else (row, col)
