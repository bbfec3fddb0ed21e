"""Excelsior's rules, masks and observations, with an entry in each array for each game."""

import numpy as np

from wordboard.core.grid import OFF
from wordboard.games.excelsior.board import BEADS, BLANK, CENTRE, GRID, ON_BOARD
from wordboard.games.excelsior.rules import Excelsior, Position, score_of
from wordboard.gym.batch.words import Array, WordFinder
from wordboard.gym.encoding import scaled
from wordboard.gym.excelsior import AREA, CONTENTS, LIT_AT, MASKS, NUMBERS_AT, SIZE
from wordboard.wire import limits

_ON_BOARD = np.array(ON_BOARD)
# Enough for points too: a word along every path would make 3,540.
_SCALED = np.array([scaled(count) for count in range(limits.RECORD_MOVES + 1)], np.float32)


class Boards:
    def __init__(self, game: Excelsior, finder: WordFinder, count: int, max_turns: int) -> None:
        self._game, self._finder, self._max_turns = game, finder, max_turns
        self._seeds = np.full(count, "", object)
        self._cells = np.zeros((AREA, count), np.uint8)  # as `WordFinder` takes them
        self._played = np.zeros((count, max_turns), np.uint8)
        self._vacancy, self._turn, self._points, self._lit = np.zeros((4, count), np.int64)
        self._seen = np.zeros((count, SIZE), np.float32)  # observations, with only the planes of CONTENTS
        self.over = np.zeros(count, np.bool_)

    def start(self, indexes: Array, seeds: Array | list[str], deals: Array) -> None:
        self._seeds[indexes], self._cells[:, indexes], self._vacancy[indexes] = seeds, deals, CENTRE
        for array in (self._turn, self._points, self._lit, self._seen, self.over):
            array[indexes] = 0
        self._seen[indexes, deals[_ON_BOARD] * AREA + _ON_BOARD[:, None]] = 1

    def allow(self, actions: Array) -> Array:
        """Whether each board's action names a bead next to its vacancy."""
        allowed: Array = MASKS.take(self._vacancy * AREA + actions).view(np.bool_)
        return allowed

    def play(self, indexes: Array, sources: Array) -> None:
        """Step a bead on each of these boards."""
        vacancies, beads = self._vacancy[indexes], self._cells[sources, indexes]
        self._cells[vacancies, indexes], self._cells[sources, indexes] = beads, 0
        self._vacancy[indexes] = self._played[indexes, self._turn[indexes]] = sources
        self._turn[indexes] += 1

        seen, vacant_plane = self._seen.ravel(), indexes * SIZE
        bead_plane = vacant_plane + beads * AREA
        seen[bead_plane + sources] = seen[vacant_plane + vacancies] = 0
        seen[bead_plane + vacancies] = seen[vacant_plane + sources] = 1

        self._points, self._lit = self._finder.find(self._cells)
        self.over = self.highlighted() == len(BEADS)

    def highlighted(self) -> Array:
        """How many beads are."""
        counts: Array = np.bitwise_count(self._lit)
        return counts

    def counted_scores(self) -> Array:
        scores = np.zeros_like(self._points)
        for index in np.flatnonzero(self.over):
            scores[index] = score_of(self._points[index], self._turn[index])
        return scores

    def masks(self) -> Array:
        masks = MASKS.take(self._vacancy, axis=0)
        masks[self.over] = 0
        return masks

    def observe(self) -> Array:
        seen = self._seen.copy()
        lit = np.unpackbits(self._lit.astype("<u4").view(np.uint8), bitorder="little").reshape(-1, 32)
        seen[:, LIT_AT:NUMBERS_AT] = lit[:, :AREA]
        for place, counts in enumerate((self._max_turns - self._turn, self._turn, self._points), NUMBERS_AT):
            seen[:, place] = _SCALED.take(counts)
        return seen

    def position(self, index: int) -> Position:
        contents = zip(BLANK, self._cells[:, index].tolist(), strict=True)
        cells = "".join(OFF if blank == OFF else CONTENTS[content] for blank, content in contents)
        return self._game.evaluate(GRID.rows(cells), turn=self._turn[index], seed=self._seeds[index])

    def played(self, index: int) -> list[int]:
        actions: list[int] = self._played[index, : self._turn[index]].tolist()
        return actions
