"""A word on a board."""

from typing import NamedTuple

from wordboard.core.grid import Cell


class Word(NamedTuple):
    """Words sort by their cells, which is the order that positions list them in."""

    cells: tuple[Cell, ...]
    word: str
    points: int
    mask: int  # the game's own encoding of `cells`; not for callers
