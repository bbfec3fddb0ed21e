"""Marks: the words that count, and what they are worth together.

A *run* is an unbroken series of letters in a row or a column. A mark's mask has two *layers*, each with a bit for
every cell: across words use the low layer, and down words the high one. So two marks overlap in a lane if their masks
share a bit, and a crossing is a cell whose bit is set in both layers.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import NamedTuple

from wordboard.core.game import SharedEvent, word_changes
from wordboard.core.grid import EMPTY, Cell, Word, make_word, mask_of
from wordboard.games.wordmove.board import ALL_CELLS, AREA, GRID, LANES, LANES_THROUGH, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS, Lexicon

Marks = tuple[Word, ...]  # sorted
Place = tuple[tuple[Cell, ...], int, slice]  # where a word could lie: its cells, mask and slice of the board


def _place(lane: int, offset: int, length: int) -> Place:
    indexes = range(AREA)[LANES[lane]][offset : offset + length]
    mask = mask_of(indexes) << (AREA if lane >= SIZE else 0)
    where = slice(indexes.start, indexes.stop, indexes.step)
    return GRID.cells[where], mask, where


# PLACES[lane][offset][length], for every length that stays on the board.
PLACES = [
    [[_place(lane, offset, length) for length in range(SIZE - offset + 1)] for offset in range(SIZE)]
    for lane in range(len(LANES))
]
_LANE_NUMBERS = range(len(LANES))
_texts_of_lanes = itemgetter(*LANES)


# Cached because a turn changes few lanes. It holds the lanes of about 80 games played side by side.
@lru_cache(maxsize=2048)
def _best_in_lane(lexicon: Lexicon, lane: int, text: str) -> tuple[tuple[int, int, Word], ...]:
    """For each word that marking this lane would mark: its mask, the mask of its run, and the mark."""
    found = []
    for offset, length in lexicon.best_spans(text):
        cells, mask, _ = PLACES[lane][offset][length]
        start, stop = stretch_around(text, offset)
        mark = make_word((cells, text[offset : offset + length], POINTS[length], mask))
        found.append((mask, PLACES[lane][start][stop - start][1], mark))
    return tuple(found)


def _best_on_board(lexicon: Lexicon, board: str) -> Iterable[tuple[int, int, Word]]:
    return chain.from_iterable(map(_best_in_lane, repeat(lexicon), _LANE_NUMBERS, _texts_of_lanes(board)))


def mark_all(lexicon: Lexicon, board: str) -> Marks:
    """The marks of a board with every run marked."""
    return tuple(sorted([mark for _, _, mark in _best_on_board(lexicon, board)]))


def stretch_around(text: str, offset: int) -> tuple[int, int]:
    """The start and stop of the run through `offset` or, if it is empty, of the runs on both sides of it."""
    stop = text.find(EMPTY, offset + 1)
    return text.rfind(EMPTY, 0, offset) + 1, SIZE if stop < 0 else stop


def mark_afresh(
    lexicon: Lexicon, board: str, marks: Marks, indexes: Iterable[int]
) -> tuple[Marks, list[SharedEvent]]:
    """Replace the marks of the runs that touch these cells with their best words. Return all marks and the events."""
    touched = 0
    fresh: list[Word] = []
    for index in indexes:
        for lane, offset in LANES_THROUGH[index]:
            text = board[LANES[lane]]
            start, stop = stretch_around(text, offset)
            stretch = PLACES[lane][start][stop - start][1]
            if stop - start >= MIN_LENGTH:
                for mask, _, mark in _best_in_lane(lexicon, lane, text):
                    if mask & stretch and not mask & touched:
                        fresh.append(mark)
            touched |= stretch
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
    """The mask of cells where a Mark is legal: all cells of each run whose best words are not all marked."""
    marked = {mark.mask for mark in marks}
    layers = 0
    for word, run, _ in _best_on_board(lexicon, board):
        if word not in marked:
            layers |= run
    return layers & ALL_CELLS | layers >> AREA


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
