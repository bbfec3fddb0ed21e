"""What both of Excelsior's searches share: a beam of packed boards, and the best line seen so far."""

from typing import NamedTuple

import numpy as np

from wordboard.core.grid import EMPTY
from wordboard.games.excelsior.board import GRID, ON_BOARD
from wordboard.games.excelsior.players.packed import Array, Steps, pack, steps, unpack, vacancies
from wordboard.games.excelsior.players.scoring import Scorer, Scores
from wordboard.games.excelsior.rules import State, Step, score_of

_INDEX_BITS = 22  # enough for the children of the widest beam
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_MIX = 0x61C8864680B583EB
# Work is counted in prefixes followed. Making, comparing and ranking one board costs about as much as this many.
_WORK_A_BOARD = 6
_WORK_A_SCORE = 20


class Line(NamedTuple):
    over: bool
    score: int
    moves: list[Step]


class Search:
    """One position's search, which may run several beams."""

    def __init__(self, scorer: Scorer, state: State) -> None:
        self.scorer, self.state = scorer, state
        self.best = Line(False, -1, [])
        self.boards = 0
        self.work = 0


class Beam:
    def __init__(self, search: Search, copies: int = 1) -> None:
        self._search = search
        self.boards = np.full(copies, pack(search.state.cells))
        self.turn = search.state.turn  # that of the children, once `expand` has made them
        self._history: list[tuple[Array, Array]] = []  # each level's parents and vacancies
        self._recent = [np.zeros(0, np.int64)] * 2

    def expand(self, tags: Array) -> Steps:
        """The boards one step on, less repeats. Boards whose parents have different tags are never repeats."""
        children = steps(self.boards)
        self.turn += 1
        self._search.boards += len(children.boards)
        self._search.work += _WORK_A_BOARD * len(children.boards)
        self._recent = [*self._recent[-2:], _hashed(self.boards, tags)]
        fresh = _first_of_each(_hashed(children.boards, tags[children.parents]), np.concatenate(self._recent))
        return children.only(fresh)

    def score(self, children: Steps) -> Scores:
        """Score these children, and note the best line among them: finished first, then by score."""
        search = self._search
        scores, work = search.scorer.score(unpack(children.boards))
        search.work += work + _WORK_A_SCORE * len(children.boards)
        if len(children.boards):
            finished = scores.finished
            top = int(np.argmax(scores.points + (finished << 20)))
            over, score = bool(finished[top]), score_of(int(scores.points[top]), self.turn)
            if (over, score) > search.best[:2]:
                search.best = Line(over, score, self._line_to(children.only(np.array([top]))))
        return scores

    def advance(self, kept: Steps) -> None:
        self.boards = kept.boards
        self._history.append((kept.parents.astype(np.int32), vacancies(kept.boards).astype(np.int8)))

    def _line_to(self, child: Steps) -> list[Step]:
        slots, index = [vacancies(child.boards)[0]], child.parents[0]
        for parents, vacant in reversed(self._history):
            slots.append(vacant[index])
            index = parents[index]
        cells = [GRID.cells[ON_BOARD[slot]] for slot in reversed(slots)]
        first = GRID.cells[self._search.state.cells.index(EMPTY)]
        return list(map(Step, cells, [first, *cells]))


def lowest(ranks: Array, most: int) -> Array:
    """The indexes of the lowest ranks. Each key holds its index, so ties break the same way on every machine."""
    chosen: Array = np.sort(ranks << _INDEX_BITS | np.arange(len(ranks)))[:most] & _INDEX_MASK
    return chosen


def _hashed(boards: Array, tags: Array) -> Array:
    mixed = boards * _MIX + tags
    hashes: Array = (mixed ^ mixed >> 29) * _MIX & ~_INDEX_MASK
    return hashes


def _first_of_each(hashes: Array, seen: Array) -> Array:
    """The index of one of each hash that was not seen. A collision only loses a board; it cannot make a line false."""
    keys = np.sort(np.concatenate([seen, hashes]) | np.arange(len(seen) + len(hashes)))
    firsts = keys[np.diff(keys >> _INDEX_BITS, prepend=1 << 50) != 0] & _INDEX_MASK
    fresh: Array = firsts[firsts >= len(seen)] - len(seen)
    return fresh
