"""Finding words: one walk down two trees at once, the board's paths and the dictionary's prefixes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wordboard.core.grid import Cell, mask_of
from wordboard.core.word import Word, make_word
from wordboard.games.excelsior.board import BEAD_COUNTS, BEADS, GRID, ON_BOARD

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


def _paths(before: tuple[int, ...], ends: Iterable[int]) -> tuple[Path, ...]:
    """The paths that go on from `before` to each of `ends`, less those too cornered to hold a word."""
    paths = []
    for end in ends:
        indexes = (*before, end)
        longer = _paths(indexes, (step for step in (end + 1, end + GRID.size) if step in ON_BOARD))
        if longer or len(indexes) >= MIN_LENGTH:
            paths.append(Path(end, tuple(GRID.cells[i] for i in indexes), mask_of(indexes), longer))
    return tuple(paths)


# No step right wraps into the next row: a '#' lies between every two rows.
STARTS = _paths((), ON_BOARD)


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
