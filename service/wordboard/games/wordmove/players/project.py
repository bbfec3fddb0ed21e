"""Choosing the next long word to build, and measuring the progress towards it.

A word of 13 letters is worth 233, and one of 3 letters 2. So the player stacks full-width words from the top
row down, and picks each so that it also makes words downwards, which raise the multiplier.
"""

from collections import defaultdict
from math import isqrt
from typing import NamedTuple

import numpy as np

from wordboard.core.grid import EMPTY, mask_of
from wordboard.games.wordmove.board import ALL_CELLS, AREA, LINES, SIZE, beside, empty_cells, flood
from wordboard.games.wordmove.lexicon import playable_words
from wordboard.games.wordmove.players.survey import CODES, Array, Surveyor
from wordboard.games.wordmove.rules import WordMove

# What a word is worth as a project, for each...
IN_PLACE = 100  # letter that is in its cell already
OBSTACLE = -40  # letter in the way of one that it needs, up to MOST_OBSTACLES
MULTIPLIER = 40  # point of multiplier that it gains downwards
OPENING = 5  # letter that could finish a word downwards in the next row, up to 8 a column
INNER_WORD = 10  # word inside it, which gives a free move on the way
MISSING = -600  # letter that is not on the board, and more for a rare one
SCARCE = -100  # letter as common as the commonest, which later words will want too

MOST_OBSTACLES = 4
_SHORTLIST = 40  # words whose obstacles are counted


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

    def loose(self, board: str) -> int:
        """The mask of cells that may be disturbed: the pending ones, and all rows below."""
        below = (self.row + 1) * SIZE
        return ALL_CELLS >> below << below | mask_of(index for index, _ in self.pending(board))

    def progress(self, board: str) -> int:
        pending, loose, empty = self.pending(board), self.loose(board), empty_cells(board)
        letters = _cells_by_letter(board, self.row)
        obstacles = sum(_obstacles(index, letters[letter], empty, loose) for index, letter in pending)
        return IN_PLACE * (SIZE - len(pending)) + OBSTACLE * obstacles


def _cells_by_letter(board: str, first_row: int) -> dict[str, int]:
    masks: dict[str, int] = defaultdict(int)
    for index in range(first_row * SIZE, AREA):
        masks[board[index]] |= 1 << index
    return masks


def _obstacles(target: int, sources: int, empty: int, loose: int) -> int:
    """How many letters stand between a cell and the nearest of these."""
    reached = 1 << target
    for count in range(MOST_OBSTACLES):
        reached = flood(reached, empty & loose)
        reached |= beside(reached) & loose
        if reached & sources:
            return count
    return MOST_OBSTACLES


class Architect:
    def __init__(self, game: WordMove, surveyor: Surveyor) -> None:
        self._surveyor = surveyor
        self._dictionary = game.dictionary.words
        coded = "".join(surveyor.code_of)
        self._words = [
            word for word in playable_words(game.dictionary) if len(word) == SIZE and not word.strip(coded)
        ]
        self._codes = surveyor.encode("".join(self._words)).reshape(-1, SIZE)
        self._needs = np.zeros((len(self._words), CODES), np.int8)
        np.add.at(self._needs, (np.arange(len(self._words))[:, None], self._codes), 1)
        # The bag draws by square roots, so it holds fewer common letters than words want.
        roots = np.array([isqrt(count) for count in surveyor.letter_counts])
        self._missing = MISSING * 2 * roots.max() // (roots.max() + roots)
        inner_words = np.array([len(game.lexicon.spans(word)) for word in self._words], np.int64)
        self._merit = INNER_WORD * inner_words + self._needs @ (SCARCE * roots // roots.max())

    def choose(self, board: str) -> Project | None:
        """The best word for the first row that is not one. Progress only makes a word better, so the choice holds."""
        row = next((row for row in range(SIZE) if board[LINES[row]] not in self._dictionary), None)
        if row is None or not self._words:
            return None
        at_hand = np.bincount(self._surveyor.encode(board[row * SIZE :]), minlength=CODES)
        lacking = np.maximum(self._needs - at_hand, 0)
        worth = (
            self._merit
            + self._downwards(board, row)[np.arange(SIZE), self._codes].sum(axis=1)
            + lacking @ self._missing
        )
        in_place = (self._codes == self._surveyor.encode(board[LINES[row]])).sum(axis=1)
        shortlist = np.argsort(-worth - IN_PLACE * in_place, kind="stable")[:_SHORTLIST]
        projects = {Project(row, self._words[n], int(lacking[n].sum())): int(worth[n]) for n in shortlist}
        return max(projects, key=lambda project: projects[project] + project.progress(board))

    def _downwards(self, board: str, row: int) -> Array:
        """[column, code]: what a letter in this row is worth to the finished rows above it."""
        top = row * SIZE
        finished = self._surveyor.survey(board[:top].ljust(AREA, EMPTY))
        worth = MULTIPLIER * finished.multiplier[top : top + SIZE].astype(np.int64)
        for col, above in enumerate(board[top - SIZE : top] if row else ""):
            for letter, code in self._surveyor.code_of.items():
                if not finished.free[top + col, code]:
                    worth[col, code] += OPENING * min(
                        len(self._surveyor.fillers.get(above + letter + EMPTY, "")), 8
                    )
        return worth
