"""Finding the words of many Excelsior boards at once. A property test holds it to the engine.

Boards are the columns of an array with a row for each cell, which holds a letter's place in `CONTENTS`, or 0. Most
paths spell no word's beginning, so the first four letters of all are looked up at once, and only the rest are followed.
The players' scorer starts from three, since it also reports on those, which is slower.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordboard.core.grid import OFF
from wordboard.games.excelsior.board import BLANK, GRID
from wordboard.games.excelsior.words import MIN_LENGTH, STARTS, WHOLE, Path, Trie
from wordboard.gym.excelsior import CONTENTS

Array = NDArray[Any]

# Paths and prefixes are numbered. Number 0 of each is a dead end.
_PATHS = [Path(BLANK.index(OFF), (), 0, ()), *STARTS]
for _path in _PATHS:
    _PATHS += _path.longer
_NUMBERS = {path.cells: number for number, path in enumerate(_PATHS)}
_ONWARD = [[*(_NUMBERS[longer.cells] for longer in path.longer), 0, 0][:2] for path in _PATHS]
_LONGER = np.array(_ONWARD).T.copy()
_ENDS = np.array([path.end for path in _PATHS])
_MASKS = np.array([path.mask for path in _PATHS])
_LENGTHS = np.array([len(path.cells) for path in _PATHS])
_SHORTEST = np.flatnonzero(_LENGTHS == MIN_LENGTH)
# Each of those is two pairs of cells, and many share a pair.
_SHORTEST_CELLS = np.array([list(map(GRID.index, _PATHS[number].cells)) for number in _SHORTEST])
_PAIRS, _PAIR_NUMBERS = np.unique(_SHORTEST_CELLS.reshape(-1, 2), axis=0, return_inverse=True)
_FIRST_PAIR, _SECOND_PAIR = _PAIR_NUMBERS.reshape(-1, 2).T


class WordFinder:
    def __init__(self, trie: Trie) -> None:
        prefixes: list[Trie] = [{}, trie]
        table = []
        for prefix in prefixes:
            for letter in CONTENTS:
                table.append(len(prefixes) if letter in prefix else 0)
                prefixes += [prefix[letter]] if letter in prefix else []
        self._next = np.array(table).reshape(-1, len(CONTENTS))
        self._is_word = np.array([WHOLE in prefix for prefix in prefixes])
        self._first_four = self._next[self._next[self._next[self._next[1]]]].ravel()
        self._opens = self._first_four != 0

    def find(self, boards: Array) -> tuple[Array, Array]:
        """For each board, its points, and the mask of its highlighted cells."""
        count = boards.shape[1]
        two = (boards[_PAIRS[:, 0]] * len(CONTENTS) + boards[_PAIRS[:, 1]]).astype(np.uint16)
        four = (two * len(CONTENTS) ** 2)[_FIRST_PAIR] + two[_SECOND_PAIR]
        alive = np.flatnonzero(self._opens.take(four))
        # From here on there is an entry for each path that spells a prefix: its board, path and prefix.
        row = alive // count
        board, path = alive - row * count, _SHORTEST.take(row)
        prefix = self._first_four.take(four.take(alive))
        points, lit = np.zeros(count, np.int64), np.zeros(count, np.int64)
        starts = _ENDS * count  # of the row of each path's last cell
        while len(board):
            words = np.flatnonzero(self._is_word.take(prefix))
            holders, paths = board.take(words), path.take(words)
            np.add.at(points, holders, _LENGTHS.take(paths))
            np.bitwise_or.at(lit, holders, _MASKS.take(paths))

            longer = _LONGER.take(path, axis=1)  # two rows, as a path goes on right or down
            letters = boards.take(starts.take(longer) + board)
            prefixes = self._next.take(prefix * len(CONTENTS) + letters)
            alive = np.flatnonzero(prefixes != 0)
            board, path, prefix = board.take(alive, mode="wrap"), longer.take(alive), prefixes.take(alive)
        return points, lit
