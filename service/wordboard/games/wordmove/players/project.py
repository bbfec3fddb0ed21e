"""A long word that is being built, and the progress towards it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wordboard.core.grid import mask_of
from wordboard.games.wordmove.board import ALL_CELLS, AREA, SIZE, beside, empty_cells, flood

# Plans are weighed in hundredths of a point of multiplier.
IN_PLACE = 150  # a letter that is in its cell
OBSTACLE = -65  # a letter in the way of one that is not
_MOST_OBSTACLES = 8


class Project(NamedTuple):
    row: int
    word: str
    missing: int  # how many of its letters are not on the board

    def pending(self, board: str) -> list[tuple[int, str]]:
        """The cells that do not hold their letter yet, each with that letter."""
        return [
            (index, letter)
            for index, letter in enumerate(self.word, self.row * SIZE)
            if board[index] != letter
        ]

    def routes(self, board: str) -> Iterator["Route"]:
        """For each pending cell, how the nearest letter for it could get there."""
        pending = self.pending(board)
        past = (self.row + 1) * SIZE
        loose = ALL_CELLS >> past << past | mask_of(index for index, _ in pending)
        empty = empty_cells(board) & loose
        holding: dict[str, int] = defaultdict(int)
        for index in range(self.row * SIZE, AREA):
            holding[board[index]] |= 1 << index
        for index, letter in pending:
            waves = [1 << index]
            while len(waves) <= _MOST_OBSTACLES and not waves[-1] & holding[letter]:
                reached = flood(waves[-1], empty)
                waves.append(reached | beside(reached) & loose)
            yield Route(letter, waves[1:], holding[letter], empty)
            nearest = waves[-1] & holding[letter]
            holding[letter] ^= nearest & -nearest  # one letter cannot fill two cells

    def obstacles(self, board: str) -> int:
        return sum(len(route.waves) - 1 for route in self.routes(board))


class Route(NamedTuple):
    """All masks. Wave n holds the cells with at most n obstacles between them and the pending one."""

    letter: str
    waves: list[int]  # up to the first that holds the letter
    sources: int
    empty: int

    def blockers(self) -> int:
        """The letters in the way, on any of the best ways."""
        found, front = 0, self.waves[-1] & self.sources
        for wave in reversed(self.waves[:-1]):
            front = beside(flood(front, self.empty)) & wave & ~self.empty
            found |= front
        return found
