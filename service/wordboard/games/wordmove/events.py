"""The events that only WordMove has."""

from typing import Literal, NamedTuple

from wordboard.core.events import SharedEvent
from wordboard.core.grid import Cell


class Scrambled(NamedTuple):
    type: Literal["scramble"]
    board: tuple[str, ...]

    @property
    def by_chance(self) -> bool:
        return True


class Submitted(NamedTuple):
    type: Literal["submit"]
    automatic: bool
    cells: tuple[Cell, ...]
    points: int

    @property
    def by_chance(self) -> bool:
        return False


class LetterAdded(NamedTuple):
    type: Literal["letter_added"]
    at: Cell
    letter: str

    @property
    def by_chance(self) -> bool:
        return True


Event = SharedEvent | Scrambled | Submitted | LetterAdded
