"""Boards packed into one integer each, so that NumPy can move and score thousands at once.

Here a *slot* is one of the 19 cells, in reading order, and a *letter* is a number from 0 to 7. Bit n of a slot's
letter is at place 19 * n + slot; the vacancy's slot is above those 57 bits, and its own letter bits are 0.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY, indexes_in, mask_of
from wordboard.games.excelsior.board import BEAD_COUNTS, BLANK, NEIGHBOURS, ON_BOARD

Array = NDArray[Any]

LETTERS = "".join(BEAD_COUNTS)
VACANT = len(LETTERS)
SLOTS = len(ON_BOARD)
ALL_SLOTS = (1 << SLOTS) - 1
_VACANCY_AT = 3 * SLOTS
_SPREAD = np.array([sum((letter >> n & 1) << SLOTS * n for n in range(3)) for letter in range(len(LETTERS))])
_ADJACENT = np.array([[b in NEIGHBOURS[a] for b in ON_BOARD] for a in ON_BOARD])


def pack(cells: str) -> int:
    beads = [cells[index] for index in ON_BOARD]
    letters = sum(
        int(_SPREAD[LETTERS.index(bead)]) << slot for slot, bead in enumerate(beads) if bead != EMPTY
    )
    return letters | beads.index(EMPTY) << _VACANCY_AT


def as_cells(letters: Array) -> str:
    """The engine's form of one row of `unpack`."""
    beads = dict(zip(ON_BOARD, ((LETTERS + EMPTY)[letter] for letter in letters), strict=True))
    return "".join(beads.get(index, content) for index, content in enumerate(BLANK))


def slots_of(mask: int) -> int:
    """One of the engine's masks as a mask of slots."""
    return mask_of(ON_BOARD.index(index) for index in indexes_in(mask))


def vacancies(boards: Array) -> Array:
    return boards >> _VACANCY_AT


def unpack(boards: Array) -> Array:
    """A row for each board, with each slot's letter, or VACANT."""
    bits = np.unpackbits(boards.astype("<i8").view(np.uint8), bitorder="little").reshape(-1, 64)
    letters: Array = bits[:, :SLOTS] + 2 * bits[:, SLOTS : 2 * SLOTS] + 4 * bits[:, 2 * SLOTS : 3 * SLOTS]
    letters[np.arange(len(boards)), vacancies(boards)] = VACANT
    return letters


def slots_holding(boards: Array, letters: Array) -> Array:
    """For each board, the mask of the slots that hold its letter."""
    differs = boards ^ _SPREAD[letters] * ALL_SLOTS
    held: Array = ~(differs | differs >> SLOTS | differs >> 2 * SLOTS | 1 << vacancies(boards)) & ALL_SLOTS
    return held


class Steps(NamedTuple):
    boards: Array
    parents: Array  # the index of the board that each came from
    letters: Array  # the letter that stepped

    def only(self, indexes: Array) -> "Steps":
        return Steps(self.boards[indexes], self.parents[indexes], self.letters[indexes])


def steps(boards: Array) -> Steps:
    """Every board that is one step from one of these."""
    parents, source = np.nonzero(_ADJACENT[vacancies(boards)])
    before = boards[parents]
    vacancy = vacancies(before)
    bead = before >> source & _SPREAD[-1]
    letters = (bead | bead >> SLOTS - 1 | bead >> 2 * (SLOTS - 1)) & 7
    return Steps(
        before ^ bead << source ^ bead << vacancy ^ (vacancy ^ source) << _VACANCY_AT, parents, letters
    )
