"""Beam search over boards that are packed into one integer each, so that NumPy can move thousands at once.

Here a *slot* is one of the 19 cells, in reading order, and a *letter* is a number from 0 to 7. Bit n of a slot's
letter is at place 19 * n + slot; the vacancy's slot is above those 57 bits, and its own letter bits are 0.

In the deal of the seed "demo", slot 8 holds L and slot 9 is vacant. L is letter 3, or 011 in binary, so it sets bits 8
and 27. To step it in, XOR clears those bits, sets 9 and 28, and turns the vacancy's 9 into 8. One such expression
makes every child of every board. A search scores the children, keeps the most promising, and repeats.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordboard.core.advice import Vocabulary
from wordboard.core.grid import EMPTY
from wordboard.core.indexes import built_once
from wordboard.games.excelsior.board import BEAD_COUNTS, BEADS, BLANK, GRID, NEIGHBOURS, ON_BOARD
from wordboard.games.excelsior.rules import Excelsior, State, Step, score_of
from wordboard.games.excelsior.scorer import CONTENTS, Array, Scorer
from wordboard.games.excelsior.words import build_trie

LETTERS = "".join(BEAD_COUNTS)
SLOTS = len(ON_BOARD)
_ALL_SLOTS = (1 << SLOTS) - 1
_VACANCY_AT = 3 * SLOTS
_IN_SLOT_0 = np.array(
    [sum((letter >> n & 1) << SLOTS * n for n in range(3)) for letter in range(len(LETTERS))]
)
_ADJACENT = np.array([[b in NEIGHBOURS[a] for b in ON_BOARD] for a in ON_BOARD])
_INDEXES = np.array(ON_BOARD)

_INDEX_BITS = 22  # enough for the children of the widest beam
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_MIX = 0x61C8864680B583EB  # an odd multiplier with well-mixed bits, for hashing
POINTS_BITS = 20  # room for a board's points, below whatever outranks them in one sort key
# Work is counted as the scorer counts it. Making a board, and ranking one, cost about this much besides.
_WORK_A_BOARD = 6
_WORK_A_SCORE = 20


def pack(cells: str) -> int:
    beads = [cells[index] for index in ON_BOARD]
    letters = sum(
        int(_IN_SLOT_0[LETTERS.index(bead)]) << slot for slot, bead in enumerate(beads) if bead != EMPTY
    )
    return letters | beads.index(EMPTY) << _VACANCY_AT


def unpack(boards: Array) -> Array:
    """Unpack boards into the array of cells that the scorer takes."""
    octets = boards.astype("<i8").view(np.uint8).reshape(-1, 8).T.copy()
    bits = (octets[:, None] >> np.arange(8, dtype=np.uint8)[:, None] & 1).reshape(64, -1)
    cells = np.zeros((len(BLANK), len(boards)), np.uint8)
    cells[_INDEXES] = 1 + bits[:SLOTS] + 2 * bits[SLOTS : 2 * SLOTS] + 4 * bits[2 * SLOTS : 3 * SLOTS]
    cells[_INDEXES[vacancies(boards)], np.arange(len(boards))] = 0
    return cells


def as_text(boards: Array) -> list[str]:
    """Unpack boards into the strings that the rules take."""
    blank = BLANK.replace(EMPTY, "{}")
    return [blank.format(*(CONTENTS[each] for each in board)) for board in unpack(boards)[_INDEXES].T]


def cells_holding(cells: Array, bead: str) -> Array:
    """For each unpacked board, the mask of the cells that hold this letter."""
    masks: Array = np.bitwise_or.reduce((cells == CONTENTS.index(bead)) << np.arange(len(cells))[:, None])
    return masks


def vacancies(boards: Array) -> Array:
    return boards >> _VACANCY_AT


def slots_holding(boards: Array, letters: Array) -> Array:
    """For each board, the mask of the slots that hold its letter."""
    differs = boards ^ _IN_SLOT_0[letters] * _ALL_SLOTS
    held: Array = ~(differs | differs >> SLOTS | differs >> 2 * SLOTS | 1 << vacancies(boards)) & _ALL_SLOTS
    return held


class Children(NamedTuple):
    boards: Array
    parents: Array  # the index of the board that each came from
    letters: Array  # the letter that stepped

    def only(self, indexes: Array) -> "Children":
        return Children(*(column.take(indexes) for column in self))


def children_of(boards: Array) -> Children:
    """Make every board that is one step from one of these."""
    parents, source = np.divmod(np.flatnonzero(_ADJACENT.take(vacancies(boards), axis=0)), SLOTS)
    before = boards[parents]
    vacancy = vacancies(before)
    bead = before >> source & _IN_SLOT_0[-1]
    letters = (bead | bead >> SLOTS - 1 | bead >> 2 * (SLOTS - 1)) & 7
    return Children(
        before ^ bead << source ^ bead << vacancy ^ (vacancy ^ source) << _VACANCY_AT, parents, letters
    )


def unseen_children(boards: Array, seen: Array) -> Array:
    """Make each board that is one step from one of these, once, unless it is in the sorted array `seen`."""
    children = np.sort(children_of(boards).boards)
    children = children[np.diff(children, prepend=-1) != 0]
    fresh: Array = children[seen.take(np.searchsorted(seen, children), mode="clip") != children]
    return fresh


@built_once
def scorer_for(game: Excelsior) -> Scorer:
    return Scorer(game.trie)


def completed(game: Excelsior, boards: Array) -> Array:
    done: Array = np.bitwise_count(scorer_for(game).score(unpack(boards)).lit) == len(BEADS)
    return done


def any_finish_near(game: Excelsior, starts: list[str], horizons: list[int]) -> bool:
    """Whether any start can reach a completed board within its horizon, which is a number of steps."""
    packed = np.array(list(map(pack, starts)))
    boards, seen = packed[:0], np.array([-1])
    for left in range(max(horizons, default=0), 0, -1):
        boards = np.concatenate([boards, packed[np.equal(horizons, left)]])
        seen = np.sort(np.concatenate([seen, boards]))
        boards = unseen_children(boards, seen)
        if completed(game, boards).any():
            return True
    return False


# For each of some packed boards, whether a line may pass through it.
BoardFilter = Callable[[Array], Array]


def any_board(boards: Array) -> Array:
    return np.ones(len(boards), np.bool_)


def vocabulary_filter(game: Excelsior, vocabulary: Vocabulary, start: str) -> BoardFilter:
    """Make a filter that bars the boards on which an avoided word lights a bead that none lights on `start`."""
    if vocabulary.avoided.isdisjoint(game.spellable):
        return any_board
    scorer = _scorer_of(game, vocabulary.avoided)
    (before,) = scorer.score(unpack(np.array([pack(start)]))).lit
    return lambda boards: scorer.score(unpack(boards)).lit & ~before == 0


@built_once
def _scorer_of(game: Excelsior, words: frozenset[str]) -> Scorer:
    return Scorer(build_trie(words.intersection(game.spellable)))


class Line(NamedTuple):
    over: bool
    score: int
    moves: list[Step]


class Search:
    """One position's search, which may run several beams: the best line so far, and what it has cost."""

    def __init__(self, scorer: Scorer, state: State, allows: BoardFilter) -> None:
        self.scorer, self.state, self.allows = scorer, state, allows
        self.best = Line(False, -1, [])
        self.boards = 0
        self.work = 0


class Scored(NamedTuple):
    cells: Array  # unpacked
    points: Array
    lit: Array
    begun: Array  # masks of the cells in the first three letters of a word
    finished: Array


class Beam:
    """The boards that one beam search has kept at its latest step, and the history that leads back to its start."""

    def __init__(self, search: Search, copies: int = 1) -> None:
        self._search = search
        self.boards = np.full(copies, pack(search.state.cells))
        self.turn = search.state.turn  # that of the children, once `expand` has made them
        self._history: list[tuple[Array, Array]] = []  # each level's parents and vacancies
        self._recent = [np.zeros(0, np.int64)] * 2

    def expand(self, tags: Array) -> Children:
        """Return the boards one step on, less repeats. Boards whose parents have different tags are never repeats."""
        children = children_of(self.boards)
        self.turn += 1
        self._search.boards += len(children.boards)
        self._search.work += _WORK_A_BOARD * len(children.boards)
        self._recent = [*self._recent[-2:], _hashed(self.boards, tags)]
        fresh = _first_of_each(_hashed(children.boards, tags[children.parents]), np.concatenate(self._recent))
        return children.only(fresh)

    def score(self, children: Children) -> Scored:
        """Score these children, and note the best line among them: finished first, then by score."""
        search, cells = self._search, unpack(children.boards)
        points, lit, work = search.scorer.score(cells)
        begun, beginnings = search.scorer.beginnings(cells)
        search.work += work + beginnings + _WORK_A_SCORE * len(children.boards)
        finished = np.bitwise_count(lit) == len(BEADS)
        if len(children.boards):
            top = int(np.argmax(finished << POINTS_BITS | points))
            over, score = bool(finished[top]), score_of(int(points[top]), self.turn)
            if (over, score) > search.best[:2]:
                search.best = Line(over, score, self._line_to(children.only(np.array([top]))))
        return Scored(cells, points, lit, begun, finished)

    def advance(self, kept: Children) -> None:
        self.boards = kept.boards
        self._history.append((kept.parents.astype(np.int32), vacancies(kept.boards).astype(np.int8)))

    def _line_to(self, child: Children) -> list[Step]:
        slots, index = [vacancies(child.boards)[0]], child.parents[0]
        for parents, vacant in reversed(self._history):
            slots.append(vacant[index])
            index = parents[index]
        cells = [GRID.cells[ON_BOARD[slot]] for slot in reversed(slots)]
        first = GRID.cells[self._search.state.cells.index(EMPTY)]
        return list(map(Step, cells, [first, *cells]))


def lowest(ranks: Array, most: int) -> Array:
    """Return the indexes of the `most` lowest ranks. Each key holds its index, so ties break alike on every machine."""
    chosen: Array = np.sort(ranks << _INDEX_BITS | np.arange(len(ranks)))[:most] & _INDEX_MASK
    return chosen


def _hashed(boards: Array, tags: Array) -> Array:
    mixed = boards * _MIX + tags
    hashes: Array = (mixed ^ mixed >> 29) * _MIX & ~_INDEX_MASK
    return hashes


def _first_of_each(hashes: Array, seen: Array) -> Array:
    """Return the index of one of each hash that is not in `seen`. A collision only loses a board, which is safe."""
    keys = np.sort(np.concatenate([seen, hashes]) | np.arange(len(seen) + len(hashes)))
    firsts = keys[np.diff(keys >> _INDEX_BITS, prepend=1 << 50) != 0] & _INDEX_MASK
    fresh: Array = firsts[firsts >= len(seen)] - len(seen)
    return fresh
