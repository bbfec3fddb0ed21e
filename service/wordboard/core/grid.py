"""Rectangular boards, held as one string in reading order.

A *cell* is (row, col). Its *index* is its place in that string. A *mask* is a set of cells
as an integer, with one bit an index.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from wordboard.core.errors import Malformed

Cell = tuple[int, int]

EMPTY = "."
OFF = "#"  # a place in the rectangle that is no part of the board
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class Grid:
    """The cells of a rectangle, with the conversions between cells, indexes and masks."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.cells: tuple[Cell, ...] = tuple((row, col) for row in range(height) for col in range(width))
        self.extent = f"from {name(self.cells[0])} to {name(self.cells[-1])}"  # for messages
        cut = itemgetter(*(slice(start, start + width) for start in range(0, height * width, width)))
        # Of one slice, itemgetter would give no tuple.
        self.rows: Callable[[str], tuple[str, ...]] = cut if height > 1 else lambda board: (board,)
        self._indexes = {cell: index for index, cell in enumerate(self.cells)}

    def index(self, cell: Cell) -> int:
        try:
            return self._indexes[cell]
        except (KeyError, TypeError):
            detail = f"A cell is a tuple (row, col), {self.extent}; got {cell!r}."
            raise Malformed("invalid_request", detail) from None

    def cell(self, given: Cell) -> Cell:
        """Return a caller's cell with plain integers, or raise `Malformed` if it is not on the grid."""
        return self.cells[self.index(given)]

    def cells_in(self, mask: int) -> tuple[Cell, ...]:
        """The cells of a mask, in reading order."""
        # Through a list: a tuple made from an iterator is resized, which slowly fills Python's pools of spare ones.
        return tuple([*compress(self.cells, flags(mask))])  # noqa: C409


def flags(mask: int) -> bytes:
    """Unpack a mask into one byte of 0 or 1 for each index, as `itertools.compress` takes them."""
    return bin(mask)[:1:-1].encode().translate(_DIGIT_VALUES)


def mask_of(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in indexes)


def indexes_in(mask: int) -> list[int]:
    return [index for index, digit in enumerate(bin(mask)[:1:-1]) if digit == "1"]


def exchange(board: str, a: int, b: int) -> str:
    """The board with the contents of two different cells exchanged."""
    if a > b:
        a, b = b, a
    return f"{board[:a]}{board[b]}{board[a + 1 : b]}{board[a]}{board[b + 1 :]}"


def name(cell: Cell) -> str:
    """Write a cell as messages show it."""
    return f"[{cell[0]}, {cell[1]}]"


class Word(NamedTuple):
    """A word on a board. Words sort by their cells, which is the order that positions list them in."""

    cells: tuple[Cell, ...]
    word: str
    points: int
    mask: int  # the game's own encoding of `cells`; not for callers


# Word._make at half the cost, for the paths that make a word for every mark of every request.
make_word: Callable[[tuple[tuple[Cell, ...], str, int, int]], Word] = partial(tuple.__new__, Word)
