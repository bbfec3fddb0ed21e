"""Finding words: one walk down two trees at once, the board's paths and the dictionary's prefixes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wordboard.core.grid import EMPTY, OFF, Cell, Grid, Word, make_word, mask_of
from wordboard.games.excelsior.board import BEAD_COUNTS, BEADS, SHAPE

MIN_LENGTH = 4
MAX_LENGTH = 9  # corner to corner

# A letter leads to the next node; the key WHOLE holds the word that ends at this one.
Trie = dict[str, Any]
WHOLE = ""


@dataclass(frozen=True, slots=True)
class Path:
    """Cells joined by steps right or down, with the paths that are one step longer."""

    end: int
    cells: tuple[Cell, ...]
    mask: int
    longer: tuple["Path", ...]


def paths_on(shape: Sequence[str]) -> tuple[Path, ...]:
    """Build the tree of the paths on a board of this shape, less those that cannot grow long enough for a word."""
    grid = Grid(len(shape), len(shape[0]))
    on_board = [(row, col) for row, col in grid.cells if shape[row][col] != OFF]

    def extended(before: tuple[Cell, ...], ends: Iterable[Cell]) -> Iterator[Path]:
        for row, col in ends:
            cells = (*before, (row, col))
            onward = [cell for cell in ((row, col + 1), (row + 1, col)) if cell in on_board]
            longer = tuple(extended(cells, onward))
            if longer or len(cells) >= MIN_LENGTH:
                yield Path(grid.index((row, col)), cells, mask_of(map(grid.index, cells)), longer)

    return tuple(extended((), on_board))


STARTS = paths_on(SHAPE)


def spellable(words: Iterable[str]) -> list[str]:
    """The words that the beads can spell along a path."""
    return [
        word
        for word in words
        if MIN_LENGTH <= len(word) <= MAX_LENGTH
        and not word.strip(BEADS)
        and all(word.count(bead) <= count for bead, count in BEAD_COUNTS.items())
    ]


def build_trie(words: Iterable[str]) -> Trie:
    root: Trie = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[WHOLE] = word
    return root


def find_words(board: str, trie: Trie) -> tuple[Word, ...]:
    """Every word on the board, sorted by cells."""
    found = []
    pending = [(STARTS, trie)]
    for paths, node in pending:
        for path in paths:
            if child := node.get(board[path.end]):
                pending.append((path.longer, child))
                if WHOLE in child:
                    found.append(make_word((path.cells, child[WHOLE], len(path.cells), path.mask)))
    found.sort()
    return tuple(found)


def is_completed(board: str, trie: Trie) -> bool:
    """Whether every bead is in a word, ten times as fast as by finding the words.

    No word through a cell starts later in reading order, so most boards fail at their first cell.
    """
    lit = 1 << board.index(EMPTY)
    for start in STARTS:
        pending: list[tuple[tuple[Path, ...], Trie]] = [((start,), trie)]
        for paths, node in pending:
            for path in paths:
                if child := node.get(board[path.end]):
                    pending.append((path.longer, child))
                    if WHOLE in child:
                        lit |= path.mask
        if not lit & start.mask:
            return False
    return lit.bit_count() > len(BEADS)
