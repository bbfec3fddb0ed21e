"""The engine's walk down paths and prefixes, for many boards at once. A property test holds it to the engine."""

from typing import NamedTuple

import numpy as np

from wordboard.games.excelsior.board import BEADS, GRID, ON_BOARD
from wordboard.games.excelsior.players.packed import LETTERS, SLOTS, VACANT, Array, slots_of
from wordboard.games.excelsior.words import MAX_LENGTH, STARTS, WHOLE, Trie

_CONTENTS = VACANT + 1
_BOARDS_AT_ONCE = 2048  # so that the arrays stay in the processor's cache

# Paths and trie nodes are numbered from 1. Number 0 is a dead end, which leads only to itself.
_PATHS = list(STARTS)
for _path in _PATHS:
    _PATHS += _path.longer
_NUMBERS = {path.cells: number for number, path in enumerate(_PATHS, 1)}
_LONGER = np.array([[0, 0], *([*(_NUMBERS[p.cells] for p in path.longer), 0, 0][:2] for path in _PATHS)])
_ENDS = np.array([SLOTS, *(ON_BOARD.index(path.end) for path in _PATHS)])
_MASKS = np.array([0, *(slots_of(path.mask) for path in _PATHS)])
_TRIPLES = [path.cells for path in _PATHS if len(path.cells) == 3]
_TRIPLE_NUMBERS = np.array([_NUMBERS[cells] for cells in _TRIPLES])
_TRIPLE_SLOTS = np.array([[ON_BOARD.index(GRID.index(cell)) for cell in cells] for cells in _TRIPLES]).T


class Scores(NamedTuple):
    points: Array
    lit: Array  # masks of the slots in words
    opening: Array  # masks of the slots in the first three letters of a word, spelled out or not

    @property
    def finished(self) -> Array:
        done: Array = np.bitwise_count(self.lit) == len(BEADS)
        return done


class Scorer:
    def __init__(self, trie: Trie) -> None:
        nodes: list[Trie] = [{}, trie]
        table = []
        for node in nodes:
            for letter in LETTERS:
                table.append(len(nodes) if letter in node else 0)
                nodes += [node[letter]] if letter in node else []
            table.append(0)
        self._next = np.array(table)
        self._is_word = np.array([WHOLE in node for node in nodes])
        rows = self._next.reshape(-1, _CONTENTS)
        self._after_triple = rows[rows[rows[1]]].ravel()

    def score(self, letters: Array) -> tuple[Scores, int]:
        """The scores of unpacked boards, and the work that they took, in prefixes followed."""
        parts = [
            self._score(letters[n : n + _BOARDS_AT_ONCE])
            for n in range(0, len(letters) or 1, _BOARDS_AT_ONCE)
        ]
        columns = zip(*(scores for scores, _ in parts), strict=True)
        return Scores(*map(np.concatenate, columns)), sum(work for _, work in parts)

    def _score(self, letters: Array) -> tuple[Scores, int]:
        count = len(letters)
        padded = np.full((count, SLOTS + 1), VACANT, np.int16)
        padded[:, :SLOTS] = letters
        first, second, third = (padded.take(slots, axis=1) for slots in _TRIPLE_SLOTS)
        triples = self._after_triple.take((first * _CONTENTS + second) * _CONTENTS + third).ravel()
        # From here on there is one entry for each path that spells a prefix, sorted by board.
        alive = np.flatnonzero(triples != 0)
        board, triple = np.divmod(alive, len(_TRIPLES))
        path, node = _TRIPLE_NUMBERS[triple], triples[alive]
        scores = Scores(np.zeros(count, np.int64), np.zeros(count, np.int64), np.zeros(count, np.int64))
        _light(scores.opening, board, path)
        work = 0
        for length in range(4, MAX_LENGTH + 1):
            work += len(board)
            longer = _LONGER.take(path, axis=0).ravel()
            letter = padded.take(np.repeat(board * (SLOTS + 1), 2) + _ENDS.take(longer))
            child = self._next.take(np.repeat(node * _CONTENTS, 2) + letter)
            alive = np.flatnonzero(child != 0)
            board, path, node = board.take(alive >> 1), longer.take(alive), child.take(alive)
            words = np.flatnonzero(self._is_word.take(node))
            scores.points[:] += length * np.bincount(board[words], minlength=count)
            _light(scores.lit, board[words], path[words])
        return scores, work


def _light(masks: Array, board: Array, path: Array) -> None:
    if len(board):
        firsts = np.flatnonzero(np.diff(board, prepend=-1) != 0)
        masks[board[firsts]] |= np.bitwise_or.reduceat(_MASKS.take(path), firsts)
