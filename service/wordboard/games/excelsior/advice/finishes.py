"""The shortest finish that a search can find, and puzzles, which start a few steps before one.

The search goes out a step at a time. At first it keeps every board, so a short finish is surely the shortest. After
that it keeps the boards whose beads are nearest to being in words.

Nearness is scored by pieces of words. A lit bead earns 4. On a path that spells ISL, the start of ISLE, each bead earns
2: one for being in a piece of two letters, and one for a piece of three. At the effort `low`, the search keeps every
board for five steps, and from the sixth on the 1,000 that earn most.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from wordboard.core.advice import Effort, Vocabulary
from wordboard.core.errors import Refused, quote
from wordboard.core.game import until_over
from wordboard.core.grid import mask_of
from wordboard.core.indexes import built_once
from wordboard.games.excelsior.advice.beam import (
    POINTS_BITS,
    BoardFilter,
    any_board,
    as_text,
    cells_holding,
    children_of,
    completed,
    lowest,
    pack,
    scorer_for,
    unpack,
    unseen_children,
    vocabulary_filter,
)
from wordboard.games.excelsior.advice.review import without_mistakes
from wordboard.games.excelsior.advice.suggestions import Way, as_known, steps_through
from wordboard.games.excelsior.board import BEADS, GRID, ON_BOARD, one_step_from
from wordboard.games.excelsior.rules import Excelsior, Position, Step
from wordboard.games.excelsior.scorer import CONTENTS, Array
from wordboard.games.excelsior.words import MAX_LENGTH, find_words, is_completed


class Budget(NamedTuple):
    sure_steps: int  # every line of up to so many steps is tried
    width: int  # the boards kept at each later step
    most_work: int


_BUDGETS = {
    "low": Budget(6, 1_000, 20_000_000),  # with `common`, the costliest of 500 deals took 9 million
    "normal": Budget(8, 6_000, 80_000_000),
    "high": Budget(9, 25_000, 200_000_000),
}
_DEEPEST = 100
_LATE = 24  # a search that has no finish by this step is likely stuck...
_WIDENING = 8  # ...and widens by one part in so many at each further step
_WORK_A_BOARD = 40  # besides what the scorer counts
_EXTRA_FOR_X = 2  # an X is the hardest bead to place
_BOARDS_AT_ONCE = 4096
_FINISHES_TRIED, _BOARDS_TRIED = 4, 30  # for a puzzle, and from each of those finishes


def finish(
    game: Excelsior, position: Position, effort: Effort, vocabulary: Vocabulary, given: list[Step]
) -> tuple[list[Step], int]:
    """Return a line to a finish, or else to the most beads lit, and how many steps any finish is proved to need."""
    known, start, budget = as_known(game, vocabulary), position.state.cells, _BUDGETS[effort]
    way: Way = (start,)
    depth = budget.sure_steps if known.unusable else _DEEPEST
    for way in _improving_ways(known, start, budget, depth, vocabulary_filter(game, vocabulary, start)):
        if is_completed(way[-1], known.trie):
            break
    line = without_mistakes(
        game, position, until_over(game, position, steps_through(way)), vocabulary, "finish"
    )
    if 0 < len(given) <= len(line) and given != line:
        line = without_mistakes(game, position, given, vocabulary, "finish")
    # The proof counts all the game's words, known or not.
    return line, _fewest_steps(game, start, len(line)) if len(line) <= budget.sure_steps + 1 else 1


def puzzle(game: Excelsior, seed: str, steps: int, vocabulary: Vocabulary) -> tuple[list[Step], list[Step]]:
    """Return the moves from the deal to a board whose shortest finish takes `steps`, and that finish."""
    known, deal = as_known(game, vocabulary), game.new(seed).state.cells
    words = quote(game.dictionary.id) + (
        f" that are in {quote(vocabulary.known.id)}" if vocabulary.known else ""
    )
    if known.unusable:
        raise Refused(
            "no_puzzle",
            f"The words of {words} can complete no board, as none that the beads spell uses {known.unusable}; "
            "choose a longer list.",
        )
    ways = _improving_ways(
        known,
        deal,
        _BUDGETS["low"],
        _DEEPEST,
        vocabulary_filter(game, vocabulary, deal),
        ending=None if known is game else game,
    )
    for way in islice((way for way in ways if is_completed(way[-1], known.trie)), _FINISHES_TRIED):
        if found := _back_away(game, vocabulary, way, steps):
            return found
    raise Refused(
        "no_puzzle",
        f"No {steps}-step puzzle was found with the words of {words}; try a longer list or fewer steps.",
    )


def _back_away(
    game: Excelsior, vocabulary: Vocabulary, way: Way, steps: int
) -> tuple[list[Step], list[Step]] | None:
    """Make a puzzle by walking back from a finish, each step further from every finish, along `way` where possible."""
    pending = [way[-2:]]
    for _ in range(_BOARDS_TRIED):
        if not pending:
            break
        solution = pending.pop()
        if not vocabulary.allows(find_words(solution[0], game.trie)):
            continue
        if _fewest_steps(game, solution[0], len(solution) - 1) < len(solution) - 1:
            continue
        if len(solution) <= steps:
            pending += [(board, *solution) for board in sorted(one_step_from(solution[0]), key=way.count)]
            continue
        joins = next(index for index, board in enumerate(solution) if board in way)
        opening = way[: way.index(solution[joins])] + solution[joins::-1]
        return steps_through(opening), steps_through(solution)
    return None


def _fewest_steps(game: Excelsior, start: str, at_most: int) -> int:
    """Count the steps of the shortest finish by trying every line, but count no higher than `at_most`."""
    if is_completed(start, game.trie):
        return 0
    for way in _improving_ways(game, start, Budget(at_most, 0, 0), at_most - 1, any_board):
        if is_completed(way[-1], game.trie):
            return len(way) - 1
    return at_most


def _improving_ways(
    game: Excelsior,
    start: str,
    budget: Budget,
    depth: int,
    allows: BoardFilter,
    ending: Excelsior | None = None,
) -> Iterator[Way]:
    """Yield ways of growing length, each to a finish or to more lit beads than any before. Points break ties.

    None passes through a board that would end the game `ending`.
    """
    judge = _judge(game)
    levels = [np.array([pack(start)])]  # the boards kept after each number of steps
    seen, most_lit, work, width = levels[0], -1, 0, budget.width
    for steps in range(1, depth + 1):
        boards = unseen_children(levels[-1], seen)
        boards = boards[allows(boards)]
        if not len(boards):
            return
        parts = np.split(boards, range(_BOARDS_AT_ONCE, len(boards), _BOARDS_AT_ONCE))
        lit, points, promise, costs = map(np.hstack, zip(*map(judge, parts), strict=True))
        work += int(costs.sum())
        best = np.argmax(lit << POINTS_BITS | points)
        if lit[best] > most_lit or lit[best] == len(BEADS):
            most_lit = lit[best]
            yield _way_to(boards[[best]], levels)
        unfinished = lit < len(BEADS)  # finishing ends the game
        boards, promise = boards[unfinished], promise[unfinished]
        if steps >= budget.sure_steps:
            if work > budget.most_work:
                return
            if steps >= _LATE:
                width += width // _WIDENING
            boards = boards[lowest(-promise, width)]
        if ending:
            boards = boards[~completed(ending, boards)]
        levels.append(boards)
        seen = np.sort(np.concatenate([seen, boards]))


def _way_to(board: Array, levels: list[Array]) -> Way:
    """Trace a board back to the start. A step can be taken back, so a board's parent is among its children."""
    boards = [board]
    for level in reversed(levels):
        near = children_of(boards[-1]).boards
        boards.append(near[(near[:, None] == level).any(axis=1)][:1])
    return tuple(as_text(np.concatenate(boards[::-1])))


class _Judge:
    """An estimate of how near boards are to being completed with one game's dictionary.

    A *piece* is 2, 3 or 4 neighbouring letters of a word. A bead earns a board some promise for each size of piece
    that it is in, and for being lit. A piece counts only where the rest of its word would fit on the board.
    """

    def __init__(self, game: Excelsior) -> None:
        self._scorer = scorer_for(game)
        self._pieces = [_Pieces(game.spellable, size) for size in (2, 3, 4)]

    def __call__(self, boards: Array) -> tuple[Array, Array, Array, int]:
        """Return each board's count of lit beads, its points and its promise, and the work that they all took."""
        cells = unpack(boards)
        points, lit, work = self._scorer.score(cells)
        masks = np.array([lit, *(lit | pieces.cells_in(cells) for pieces in self._pieces)])
        beads, xs = np.bitwise_count([masks, masks & cells_holding(cells, "X")]).astype(int)
        return beads[0], points, (beads + _EXTRA_FOR_X * xs).sum(axis=0), work + _WORK_A_BOARD * len(boards)


class _Pieces:
    """The pieces of one size that the words have, as a table for looking up every path of that size at once."""

    def __init__(self, words: Iterable[str], size: int) -> None:
        # Every step of a path is to the next diagonal, so the diagonal says how many letters fit before and after.
        self._fits = np.zeros((MAX_LENGTH, *[len(CONTENTS)] * size), np.bool_)
        pieces = {
            (word[before : before + size], before, len(word))
            for word in words
            for before in range(len(word) - size + 1)
        }
        for piece, before, length in pieces:
            for diagonal in range(before, before + MAX_LENGTH - length + 1):
                self._fits[diagonal, *map(CONTENTS.index, piece)] = True
        paths = [path for path in combinations(ON_BOARD, size) if all(map(_goes_on, path, path[1:]))]
        self._paths = np.array(paths).T
        self._masks = np.array([[mask_of(path)] for path in paths], np.int32)
        self._diagonals = np.array([[sum(GRID.cells[path[0]])] for path in paths], np.uint16)

    def cells_in(self, cells: Array) -> Array:
        """For each unpacked board, the mask of the cells that are in a piece."""
        keys = self._diagonals
        for indexes in self._paths:
            keys = keys * len(CONTENTS) + cells[indexes]
        masks: Array = np.bitwise_or.reduce(self._fits.take(keys) * self._masks)
        return masks


def _goes_on(index: int, onward: int) -> bool:
    row, col = GRID.cells[index]
    return GRID.cells[onward] in ((row, col + 1), (row + 1, col))


_judge = built_once(_Judge)
