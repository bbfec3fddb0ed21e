"""WordMove's vocabulary: states, positions and the four kinds of move."""

from dataclasses import dataclass
from typing import NamedTuple

from wordboard.core.drawing import draw
from wordboard.core.grid import Cell
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.letters import batch_size
from wordboard.games.wordmove.marking import Marks, tally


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
    cells: str  # the rows, joined
    marked: Marks
    score: int  # what has been submitted
    turn: int
    drawn: int  # the letters placed so far, which numbers the next draw from the seed
    can_scramble: bool  # a submit allows one scramble
    seed: str

    @property
    def board(self) -> tuple[str, ...]:
        return GRID.rows(self.cells)


class Position(NamedTuple):
    """What the marks are worth is counted only when it is read: most positions are just played from."""

    state: State
    over: bool

    def __str__(self) -> str:
        return draw(self)

    @property
    def words(self) -> Marks:
        return self.state.marked

    @property
    def score(self) -> int:
        return self.state.score

    @property
    def next_letter_count(self) -> int:
        return batch_size(self.score)

    @property
    def highlighted(self) -> tuple[Cell, ...]:
        return GRID.cells_in(tally(self.words).covered)

    @property
    def word_points(self) -> int:
        return tally(self.words).word_points

    @property
    def crossings(self) -> int:
        return tally(self.words).crossings

    @property
    def multiplier(self) -> int:
        return tally(self.words).multiplier

    @property
    def points(self) -> int:
        return tally(self.words).points
