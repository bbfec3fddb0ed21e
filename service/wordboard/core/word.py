"""A word on a board."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wordboard.core.grid import Cell


class Word(NamedTuple):
    """Words sort by their cells, which is the order that positions list them in."""

    cells: tuple[Cell, ...]
    word: str
    points: int
    mask: int  # the game's own encoding of `cells`; not for callers


# Word._make at half the cost, for the paths that make a word for every mark of every request.
make_word: Callable[[tuple[tuple[Cell, ...], str, int, int]], Word] = partial(tuple.__new__, Word)
