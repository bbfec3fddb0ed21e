"""What a search is after: building one long word, or making the most of the board."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from wordboard.core.grid import indexes_in
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.players.lines import Array, Marker
from wordboard.games.wordmove.players.project import IN_PLACE, OBSTACLE, Project
from wordboard.games.wordmove.players.survey import Effects, Moves
from wordboard.games.wordmove.state import State

# In a project's units:
_TURN = 50  # the least gain that is worth a turn
_FERRY = 50  # a needed letter goes where it can leave for free
_TIDY = 5  # each row, up to 4, that a needed letter comes nearer or another one goes away
_CELLS = np.arange(AREA)


class Aim(Protocol):
    first: int  # the cells before this one are finished, and stay as they are
    carried: Array  # flags the codes that are worth ferrying

    def value(self, state: State) -> int:
        """How far a state has come."""

    def promise(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        """Each move's likely gain in value, and what it may lead to beyond that."""

    def turn_cost(self, state: State) -> int:
        """The least gain that is worth a turn."""


class Build:
    def __init__(self, marker: Marker, project: Project, board: str) -> None:
        self._marker, self._project = marker, project
        self.first = project.row * SIZE
        self.carried = np.zeros(len(marker.letters), bool)
        self.carried[marker.encode("".join(letter for _, letter in project.pending(board)))] = True
        depth = _TIDY * np.clip(_CELLS // SIZE - project.row, 0, 4)[:, None]
        self._worth = np.where(self.carried, -depth, depth)  # [cell, code]
        self._worth[:, 0] = 0
        self._worth[self.first + np.arange(SIZE), marker.encode(project.word)] = IN_PLACE
        # Only `value` counts obstacles. This guesses which arrivals remove some.
        self._clearing = np.zeros_like(self._worth)
        for route in project.routes(board):
            self._clearing[indexes_in(route.blockers()), 0] = -OBSTACLE
            for wave in route.waves[:-1]:
                self._clearing[indexes_in(wave), marker.letters.index(route.letter)] -= OBSTACLE

    def value(self, state: State) -> int:
        placed = self._worth[_CELLS, self._marker.encode(state.cells)].sum()
        return int(placed) + OBSTACLE * self._project.obstacles(state.cells)

    def promise(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        arriving = self._worth[moves.ends, moves.arriving]
        gain = arriving - self._worth[moves.ends, moves.arriving[::-1]]
        gain += self._clearing[moves.ends, moves.arriving]
        hope = _FERRY * (effects.ferry & (arriving < IN_PLACE))
        return gain.sum(axis=0), hope.sum(axis=0)

    def turn_cost(self, state: State) -> int:
        return _TURN


class Harvest:
    def __init__(self, marker: Marker, finished_rows: int) -> None:
        self.first = finished_rows * SIZE
        self.carried = np.zeros(len(marker.letters), bool)

    def value(self, state: State) -> int:
        return tally(state.marked).points

    def promise(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        tallies = [tally(state.marked) for state in states]
        word_points = np.take([now.word_points for now in tallies], moves.board)
        multiplier = np.take([now.multiplier for now in tallies], moves.board)
        after = (word_points + effects.word_points) * (multiplier + effects.multiplier)
        return after - word_points * multiplier, np.zeros_like(after)

    def turn_cost(self, state: State) -> int:
        return self.value(state) // 1000
