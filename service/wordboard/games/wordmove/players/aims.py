"""What a search is after: building one long word, or making the most of the board."""

from typing import Protocol

import numpy as np

from wordboard.core.grid import exchange, indexes_in
from wordboard.games.wordmove.board import AREA, SIZE
from wordboard.games.wordmove.marking import mark_afresh, tally
from wordboard.games.wordmove.players.project import IN_PLACE, Project
from wordboard.games.wordmove.players.survey import CODES, Array, Survey, Surveyor
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import State

FORBIDDEN = -(10**9)
# Hopes, in the units of a project's progress:
_FERRY = 50  # a needed letter goes where it can leave for free
_WORD = 3  # any word, as it may become such a place
_TIDY = 4  # each row that an unwanted letter moves away from the work
_ROWS = np.arange(AREA) // SIZE


class Aim(Protocol):
    def value(self, state: State) -> int:
        """How far a state has come."""

    def promise(self, state: State, survey: Survey) -> tuple[Array, Array]:
        """[source, target], twice: each move's likely gain in value, and what it may lead to beyond that."""

    def turn_cost(self, state: State) -> int:
        """The least gain that is worth a turn."""


class Build:
    def __init__(self, project: Project, surveyor: Surveyor) -> None:
        self._project = project
        self._code_of = surveyor.code_of

    def value(self, state: State) -> int:
        return self._project.progress(state.cells)

    def promise(self, state: State, survey: Survey) -> tuple[Array, Array]:
        gain = np.zeros((AREA, CODES), np.int64)
        hope = _WORD * np.clip(survey.multiplier, -1, 1).astype(np.int64)
        tidy = np.full(CODES, _TIDY)
        tidy[0] = 0
        for index, letter in self._project.pending(state.cells):
            code = self._code_of[letter]
            gain[index, code] = IN_PLACE
            hope[:, code] = _FERRY * survey.ferry[:, code]
            tidy[code] = -_TIDY
        hope += np.minimum(_ROWS - self._project.row, 4)[:, None] * tidy
        hope -= hope[np.arange(AREA), survey.codes, None]
        fixed = np.ones(AREA, bool)
        fixed[indexes_in(self._project.loose(state.cells))] = False
        gain[fixed] = FORBIDDEN
        return survey.of_moves(gain), survey.of_moves(hope)

    def turn_cost(self, state: State) -> int:
        return IN_PLACE // 10


class Harvest:
    def __init__(self, game: WordMove) -> None:
        self._lexicon = game.lexicon

    def value(self, state: State) -> int:
        return tally(state.marked).points

    def promise(self, state: State, survey: Survey) -> tuple[Array, Array]:
        now = tally(state.marked)
        word_points = now.word_points + survey.of_moves(survey.word_points).astype(np.int64)
        gain = word_points * (now.multiplier + survey.of_moves(survey.multiplier)) - now.points
        for swap in survey.swaps:  # their two ends interact, so the sum is wrong
            marks, _ = mark_afresh(self._lexicon, exchange(state.cells, *swap), state.marked, swap)
            gain[swap] = tally(marks).points - now.points
        return gain, np.zeros_like(gain)

    def turn_cost(self, state: State) -> int:
        return self.value(state) // 1000
