"""WordMove's vocabulary: states, positions and the four kinds of move."""

from dataclasses import dataclass
from typing import NamedTuple

from wordboard.core.grid import Cell
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.marking import Marks, covered


@dataclass(frozen=True, slots=True)
class Move:
    """Take the letter at `source` to `target`, swapping if a letter is there."""

    source: Cell
    target: Cell


@dataclass(frozen=True, slots=True)
class Mark:
    """Mark afresh both runs through a letter."""

    at: Cell


@dataclass(frozen=True, slots=True)
class Submit:
    """Score the marked words and clear them."""


@dataclass(frozen=True, slots=True)
class Scramble:
    """Rearrange the letters."""


Action = Move | Mark | Submit | Scramble


class State(NamedTuple):
    cells: str
    marked: Marks
    score: int
    turn: int
    drawn: int
    can_scramble: bool
    seed: str

    @property
    def board(self) -> tuple[str, ...]:
        return GRID.rows(self.cells)


class Position(NamedTuple):
    state: State
    words: Marks
    score: int
    over: bool
    next_letter_count: int
    word_points: int
    crossings: int
    multiplier: int
    points: int

    @property
    def highlighted(self) -> tuple[Cell, ...]:
        return covered(self.words)
