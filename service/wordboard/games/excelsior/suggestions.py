"""The shortest lines that light more beads, by a breadth-first search."""

from collections.abc import Iterator
from itertools import pairwise

from wordboard.core.grid import EMPTY, exchange
from wordboard.core.pace import Pace
from wordboard.core.suggestion import Suggestion
from wordboard.games.excelsior.board import GRID, NEIGHBOURS
from wordboard.games.excelsior.rules import Excelsior, Position, Step
from wordboard.games.excelsior.words import find_words

# This fixes the work, at 15,000 boards or fewer. Each further step would multiply it by four.
LONGEST_LINE = 6

Trail = tuple[int, ...]  # the cells that the vacancy has been on, from where it is now


def suggest(game: Excelsior, position: Position, pace: Pace) -> Iterator[Suggestion[Step]]:
    """The most beads lit first, then the most points, then the reading order of the beads stepped."""
    found = []
    for length, boards in enumerate(_rings(position.state.cells, pace)):
        for board, trail in pace(boards.items()):
            words = find_words(board, game.trie)
            lit = 0
            for word in words:
                lit |= word.mask
            if lit.bit_count() > len(position.highlighted):
                found.append((-lit.bit_count(), -sum(word.points for word in words), trail, words))
        if found or length == LONGEST_LINE:
            break
    told = set()
    for _, points, trail, words in sorted(found):
        made = tuple(word for word in words if word not in position.words)
        spelling = frozenset(word.word for word in made)
        if spelling not in told:
            told.add(spelling)
            line = [Step(GRID.cells[bead], GRID.cells[vacancy]) for vacancy, bead in pairwise(trail)]
            yield Suggestion(line, made, -points)


def _rings(start: str, pace: Pace) -> Iterator[dict[str, Trail]]:
    """The boards that are 0, 1, 2... steps away and no nearer, each with the first way to it."""
    ring: dict[str, Trail] = {start: (start.index(EMPTY),)}
    inner: dict[str, Trail] = {}
    while True:
        yield ring
        outer: dict[str, Trail] = {}
        for board, trail in pace(ring.items()):
            for bead in NEIGHBOURS[trail[-1]]:
                after = exchange(board, bead, trail[-1])
                if after not in outer and after not in ring and after not in inner:
                    outer[after] = (*trail, bead)
        inner, ring = ring, outer
