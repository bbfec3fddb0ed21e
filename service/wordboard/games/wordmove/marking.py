"""Marks: the words that count, and what they are worth together.

A mark's mask has two layers of one bit a cell: across words use the low one and down words the high one.
So two marks overlap in a line exactly when their masks meet, and cross where the layers do.
"""

from collections.abc import Iterable
from typing import NamedTuple

from wordboard.core.events import Event, word_changes
from wordboard.core.grid import EMPTY, Cell, mask_of
from wordboard.core.word import Word
from wordboard.games.wordmove.board import ALL_CELLS, AREA, GRID, LINES, LINES_THROUGH, SIZE
from wordboard.games.wordmove.lexicon import POINTS, Lexicon

Marks = tuple[Word, ...]  # sorted


def _place(line: int, start: int, stop: int) -> tuple[tuple[Cell, ...], int]:
    indexes = range(AREA)[LINES[line]][start:stop]
    return tuple(GRID.cells[index] for index in indexes), mask_of(indexes) << (AREA if line >= SIZE else 0)


# PLACES[line][start][stop] is the cells and the mask of that stretch of a line.
PLACES = [
    [[_place(line, start, stop) for stop in range(SIZE + 1)] for start in range(SIZE)]
    for line in range(len(LINES))
]


def direction_of(mark: Word) -> str:
    return "across" if mark.mask <= ALL_CELLS else "down"


def mark_at(line: int, offset: int, word: str) -> Word:
    cells, mask = PLACES[line][offset][offset + len(word)]
    return Word(cells, word, POINTS[len(word)], mask)


def mark_all(lexicon: Lexicon, board: str) -> Marks:
    """The marks of a board with every run marked."""
    marks = []
    for line, where in enumerate(LINES):
        text = board[where]
        marks += [mark_at(line, at, text[at : at + length]) for at, length in lexicon.best_spans(text)]
    return tuple(sorted(marks))


def stretch_around(text: str, offset: int) -> tuple[int, int]:
    """The start and stop of the run through `offset` or, if it is empty, of the runs on both sides of it."""
    stop = text.find(EMPTY, offset + 1)
    return text.rfind(EMPTY, 0, offset) + 1, SIZE if stop < 0 else stop


def mark_afresh(
    lexicon: Lexicon, board: str, marks: Marks, indexes: Iterable[int]
) -> tuple[Marks, list[Event]]:
    """The marks once the runs that touch these cells are marked afresh, and what changed. No other run is read."""
    touched = 0
    fresh: list[Word] = []
    for index in indexes:
        for line, offset in LINES_THROUGH[index]:
            text = board[LINES[line]]
            start, stop = stretch_around(text, offset)
            touched |= PLACES[line][start][stop][1]
            if stop - start > 2:
                for at, length in lexicon.best_spans(text, start, stop):
                    if (mark := mark_at(line, at, text[at : at + length])) not in fresh:
                        fresh.append(mark)
    stale = [mark for mark in marks if mark.mask & touched]
    fresh.sort()
    if fresh == stale:
        return marks, []
    return tuple(sorted([mark for mark in marks if not mark.mask & touched] + fresh)), word_changes(
        stale, fresh
    )


def run_of(board: str, mark: Word) -> int:
    """The cells of the whole run that a mark lies in, as a mask of one layer."""
    line, offset = LINES_THROUGH[GRID.index(mark.cells[0])][direction_of(mark) == "down"]
    start, stop = stretch_around(board[LINES[line]], offset)
    return mask_of(range(AREA)[LINES[line]][start:stop])


class Tally(NamedTuple):
    """What a set of marks is worth."""

    word_points: int
    crossings: int
    multiplier: int
    points: int


def tally(marks: Marks) -> Tally:
    word_points = layers = 0
    for mark in marks:
        word_points += mark.points
        layers |= mark.mask
    crossings = (layers & layers >> AREA).bit_count()
    multiplier = len(marks) + crossings
    return Tally(word_points, crossings, multiplier, word_points * multiplier)


def covered(marks: Marks) -> tuple[Cell, ...]:
    layers = 0
    for mark in marks:
        layers |= mark.mask
    return GRID.cells_in(layers & ALL_CELLS | layers >> AREA)
