"""Which moves and marks could raise `points`, and what each would change."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

from wordboard.core.grid import exchange, flags, mask_of
from wordboard.core.pace import Pace
from wordboard.games.wordmove.board import ALL_CELLS, AREA, LINES, LINES_THROUGH, destinations
from wordboard.games.wordmove.gaps import Gaps
from wordboard.games.wordmove.lexicon import MIN_LENGTH, Lexicon
from wordboard.games.wordmove.marking import stretch_around
from wordboard.games.wordmove.state import State
from wordboard.games.wordmove.stretches import NO_CHANGE, Change, Stretch

Ends = tuple[int, int]  # of a move, as indexes, the smaller first. A mark has one cell for both.

_INDEXES = range(AREA)


class Outlook:
    def __init__(self, lexicon: Lexicon, gaps: Gaps, state: State, pace: Pace) -> None:
        self._lexicon, self._gaps, self._board, self._marks = lexicon, gaps, state.cells, state.marked
        self._holders: dict[str, int] = defaultdict(
            int
        )  # the cells that hold each letter, and the empty ones
        for index, content in enumerate(self._board):
            self._holders[content] |= 1 << index
        self._stretches: dict[tuple[int, int, int], Stretch] = {}
        # [index][across or down][what the cell comes to hold]
        self._tables: list[list[dict[str, Change]]] = [[{}, {}] for _ in _INDEXES]
        # Where both ends lie in one stretch, its change is in no table. These are its direction and its change.
        self._shared: dict[Ends, tuple[int, Change]] = {}
        self.promising: set[Ends] = set()  # the legal moves and marks that gain in some stretch
        for index, partners in pace(enumerate(_partners(self._board))):
            self._look_at(index, partners)

    def changes(self, a: int, b: int) -> list[Change]:
        """One for each stretch that the move marks afresh."""
        across, down = self._tables[a]
        found = [across.get(self._board[b], NO_CHANGE), down.get(self._board[b], NO_CHANGE)]
        if a != b:
            across, down = self._tables[b]
            found += across.get(self._board[a], NO_CHANGE), down.get(self._board[a], NO_CHANGE)
        if (a, b) in self._shared:
            direction, change = self._shared[a, b]
            found[direction::2] = change, NO_CHANGE
        return found

    def _look_at(self, index: int, partners: int) -> None:
        contents = {content for content, cells in self._holders.items() if cells & partners}
        bringers = 0
        for direction, stretch in self._stretches_of(index):
            offset = stretch.indexes.index(index)
            table = self._tables[index][direction] = stretch.changes(offset, contents, self._gaps)
            for content, change in table.items():
                if change.gains:
                    bringers |= self._holders[content]
            for other_offset, other in enumerate(stretch.indexes):
                if other != index and partners >> other & 1:
                    ends = (index, other) if index < other else (other, index)
                    if ends not in self._shared:
                        change = stretch.reading(exchange(stretch.text, offset, other_offset))
                        self._shared[ends] = direction, change
                        if change.gains:
                            self.promising.add(ends)
        if bringers:
            for other in compress(_INDEXES, flags(bringers & partners)):
                self.promising.add((index, other) if index < other else (other, index))

    def _stretches_of(self, index: int) -> Iterator[tuple[int, Stretch]]:
        """Those that are long enough for a word, each with its direction."""
        for direction, (line, offset) in enumerate(LINES_THROUGH[index]):
            start, stop = stretch_around(self._board[LINES[line]], offset)
            if stop - start >= MIN_LENGTH:
                key = line, start, stop
                if key not in self._stretches:
                    self._stretches[key] = Stretch(self._lexicon, self._board, self._marks, *key)
                yield direction, self._stretches[key]


def _partners(board: str) -> list[int]:
    """For each cell, the cells that it can exchange contents with. A letter is its own partner: that is a mark."""
    reach = destinations(board)
    partners = [reach[index] | 1 << index if index in reach else 0 for index in _INDEXES]
    empty = ALL_CELLS ^ mask_of(reach)
    comers: dict[int, int] = defaultdict(int)  # many letters reach the same empty cells
    for index, cells in reach.items():
        comers[cells & empty] |= 1 << index
    for cells, letters in comers.items():
        for index in compress(_INDEXES, flags(cells)):
            partners[index] |= letters
    return partners
