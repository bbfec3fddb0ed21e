"""The words of many boards at once, in NumPy. A property test holds it to the plain rules.

Boards are the columns of an array that has a row for each cell of the square, and holds places in `CONTENTS`.
One table lookup tells which paths of four cells begin a word, on all boards. Few do. Each of those is extended right
and down, a letter at a time, for as long as it still begins a word.

    R X S        The path S, E, L, L passes the lookup, and is a word, so it adds 4 points.
    O X E I      Extended right it spells SELLC, which begins no word, and is dropped.
    S . L L C    Extended down it spells SELLE, which adds 5 more.
      E R E C
        E O I
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import EMPTY, indexes_in
from wordboard.games.excelsior.board import BEAD_COUNTS
from wordboard.games.excelsior.words import MIN_LENGTH, STARTS, WHOLE, Path, Trie

Array = NDArray[Any]

CONTENTS = EMPTY + "".join(BEAD_COUNTS)  # a place off the board counts as empty
_BOARDS_AT_ONCE = 2048  # so that the arrays stay in the processor's cache


class Geometry:
    """A board's paths as tables, by number. Path 0 stands for none."""

    def __init__(self, starts: Sequence[Path]) -> None:
        paths = [Path(0, (), 0, ()), *starts]
        for path in paths:
            paths += path.longer
        numbers = {path.cells: number for number, path in enumerate(paths)}
        onward = [[*(numbers[longer.cells] for longer in path.longer), 0, 0][:2] for path in paths]
        self.longer = np.array(onward).T.copy()  # two rows, as a path goes on right or down
        self.ends = np.array([path.end for path in paths])
        self.masks = np.array([path.mask for path in paths])
        self.lengths = np.array([len(path.cells) for path in paths])
        self.longest = len(paths[-1].cells)

    def of_length(self, length: int) -> tuple[Array, Array]:
        """Return the numbers of the paths of this length, and a row for each with the indexes of its cells."""
        numbers = np.flatnonzero(self.lengths == length)
        return numbers, np.array([indexes_in(mask) for mask in self.masks[numbers].tolist()])


GEOMETRY = Geometry(STARTS)


class Scores(NamedTuple):
    points: Array
    lit: Array  # masks of the cells in words
    work: int  # how many beginnings of words were followed


class Scorer:
    def __init__(self, trie: Trie, geometry: Geometry = GEOMETRY) -> None:
        # The trie as a table. Prefix 0 begins no word, and prefix 1 is the empty one.
        prefixes: list[Trie] = [{}, trie]
        table = []
        for prefix in prefixes:
            for letter in CONTENTS:
                table.append(len(prefixes) if letter in prefix else 0)
                if letter in prefix:
                    prefixes.append(prefix[letter])
        self._next = np.array(table).reshape(-1, len(CONTENTS))
        self._is_word = np.array([WHOLE in prefix for prefix in prefixes])
        first_three = self._next[self._next[self._next[1]]].ravel()
        self._first_four = self._next[first_three].ravel()
        self._three_begin, self._four_begin = first_three != 0, self._first_four != 0

        self._geometry = geometry
        self._threes, self._three_cells = geometry.of_length(MIN_LENGTH - 1)
        self._fours, four_cells = geometry.of_length(MIN_LENGTH)
        # A path of four is two pairs of cells, and many share a pair.
        self._pairs, pair_numbers = np.unique(four_cells.reshape(-1, 2), axis=0, return_inverse=True)
        self._first_pair, self._second_pair = pair_numbers.reshape(-1, 2).T

    def score(self, boards: Array) -> Scores:
        points, lit = np.zeros((2, boards.shape[1]), np.int64)
        work = 0
        for part, some in _parts(boards):
            work += self._add_words(some, points[part], lit[part])
        return Scores(points, lit, work)

    def beginnings(self, boards: Array) -> tuple[Array, int]:
        """Return each board's mask of the paths that spell a word's first three letters, and how many do in all."""
        masks, found = np.zeros(boards.shape[1], np.int64), 0
        for part, some in _parts(boards):
            first, second, third = some.astype(np.uint16)[self._three_cells.T]
            begun = self._three_begin.take((first * len(CONTENTS) + second) * len(CONTENTS) + third)
            masks[part] = np.bitwise_or.reduce(begun * self._geometry.masks[self._threes, None])
            found += int(np.count_nonzero(begun))
        return masks, found

    def _add_words(self, boards: Array, points: Array, lit: Array) -> int:
        """Add each board's words to `points` and `lit`, and return the work that it took."""
        geometry, count = self._geometry, boards.shape[1]
        two = (boards[self._pairs[:, 0]] * len(CONTENTS) + boards[self._pairs[:, 1]]).astype(np.uint16)
        four = (two * len(CONTENTS) ** 2)[self._first_pair] + two[self._second_pair]
        alive = np.flatnonzero(self._four_begin.take(four))
        # From here on there is an entry for each path that begins a word: its board, path and prefix.
        row = alive // count
        board, path = alive - row * count, self._fours.take(row)
        prefix = self._first_four.take(four.take(alive))
        last_rows, work = geometry.ends * count, 0
        for length in range(MIN_LENGTH, geometry.longest + 1):
            words = np.flatnonzero(self._is_word.take(prefix))
            holders, paths = board.take(words), path.take(words)
            np.add.at(points, holders, geometry.lengths.take(paths))
            np.bitwise_or.at(lit, holders, geometry.masks.take(paths))
            if length == geometry.longest or not len(board):
                break

            work += len(board)
            longer = geometry.longer.take(path, axis=1)
            letters = boards.take(last_rows.take(longer) + board)
            prefixes = self._next.take(prefix * len(CONTENTS) + letters)
            alive = np.flatnonzero((prefixes != 0) & (longer != 0))
            board, path, prefix = board.take(alive, mode="wrap"), longer.take(alive), prefixes.take(alive)
        return work


def _parts(boards: Array) -> Iterator[tuple[slice, Array]]:
    for start in range(0, boards.shape[1], _BOARDS_AT_ONCE):
        part = slice(start, start + _BOARDS_AT_ONCE)
        yield part, np.ascontiguousarray(boards[:, part])
