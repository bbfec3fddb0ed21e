"""Marks: the words that count, and what they are worth together.

A mark's mask has two layers of one bit a cell: across words use the low one and down words the high one.
So two marks overlap in a line exactly when their masks meet, and cross where the layers do.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import NamedTuple

from wordboard.core.events import Event, word_changes
from wordboard.core.grid import EMPTY, Cell, mask_of
from wordboard.core.word import Word, make_word
from wordboard.games.wordmove.board import ALL_CELLS, AREA, GRID, LINES, LINES_THROUGH, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, Lexicon

Marks = tuple[Word, ...]  # sorted
Place = tuple[tuple[Cell, ...], int, slice]  # a stretch of a line: its cells, mask, and slice of the board


def _place(line: int, offset: int, length: int) -> Place:
    indexes = range(AREA)[LINES[line]][offset : offset + length]
    mask = mask_of(indexes) << (AREA if line >= SIZE else 0)
    where = slice(indexes.start, indexes.stop, indexes.step)
    return GRID.cells[where], mask, where


# PLACES[line][offset][length], for every length that stays on the board.
PLACES = [
    [[_place(line, offset, length) for length in range(SIZE - offset + 1)] for offset in range(SIZE)]
    for line in range(len(LINES))
]
_texts_of_lines = itemgetter(*LINES)


def mark_at(board: str, line: int, offset: int, length: int) -> Word:
    cells, mask, where = PLACES[line][offset][length]
    return make_word((cells, board[where], POINTS[length], mask))


def mark_all(lexicon: Lexicon, board: str) -> Marks:
    """The marks of a board with every run marked."""
    marks = []
    for line, where in enumerate(LINES):
        marks += [mark_at(board, line, *span) for span in lexicon.best_spans(board[where])]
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
            if stop - start >= MIN_LENGTH:
                for at, length in lexicon.best_spans(text, start, stop):
                    if (mark := mark_at(board, line, at, length)) not in fresh:
                        fresh.append(mark)
            touched |= PLACES[line][start][stop - start][1]
    stale = [mark for mark in marks if mark.mask & touched]
    fresh.sort()
    if fresh == stale:
        return marks, []
    kept = list(marks)
    for mark in stale:
        del kept[bisect_left(kept, mark)]
    for mark in fresh:
        insort(kept, mark)
    return tuple(kept), word_changes(stale, fresh)


def markable(lexicon: Lexicon, board: str, marks: Marks) -> int:
    """The cells where marking gives a new mark. A run gives one from any of its cells, or from none."""
    marked = {mark.mask for mark in marks}
    layers = 0
    for word, run in chain(*map(_best_in_line, repeat(lexicon), range(len(LINES)), _texts_of_lines(board))):
        if word not in marked:
            layers |= run
    return layers & ALL_CELLS | layers >> AREA


# A turn leaves most lines as they were. There is room for the lines of about 80 games played side by side.
@lru_cache(maxsize=2048)
def _best_in_line(lexicon: Lexicon, line: int, text: str) -> tuple[tuple[int, int], ...]:
    """The mask of each word to mark, with that of its whole run."""
    found = []
    for offset, length in lexicon.best_spans(text):
        start, stop = stretch_around(text, offset)
        found.append((PLACES[line][offset][length][1], PLACES[line][start][stop - start][1]))
    return tuple(found)


class Tally(NamedTuple):
    """What a set of marks is worth."""

    word_points: int
    crossings: int
    multiplier: int
    points: int
    covered: int  # their cells, as a mask of one layer


def tally(marks: Marks) -> Tally:
    word_points = layers = 0
    for mark in marks:
        word_points += mark.points
        layers |= mark.mask
    across, down = layers & ALL_CELLS, layers >> AREA
    crossings = (across & down).bit_count()
    multiplier = len(marks) + crossings
    return Tally(word_points, crossings, multiplier, word_points * multiplier, across | down)
