"""Reading typed rows and marks, and refusing those that cannot be."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, clip, invalid_state, quote
from wordboard.core.grid import EMPTY, Cell, name
from wordboard.core.word import Word
from wordboard.games.wordmove.board import GRID, LINES_THROUGH, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH
from wordboard.games.wordmove.marking import Marks, mark_at

TypedMark = tuple[str, Cell, str]  # word, start, direction
DIRECTIONS = ("across", "down")


def read_board(dictionary: Dictionary, rows: Sequence[str]) -> str:
    if len(rows) != SIZE:
        raise invalid_state(f"The board has {len(rows)} rows; it needs {SIZE}.")
    board = "".join(rows)
    # Most boards come back exactly as we wrote them.
    if set(map(len, rows)) == {SIZE} and not board.strip(EMPTY + dictionary.alphabet):
        return board
    return "".join(_read_row(dictionary, number, row) for number, row in enumerate(rows))


def _read_row(dictionary: Dictionary, number: int, typed: str) -> str:
    row = "".join(dictionary.spell(typed).split())
    if len(row) != SIZE:
        raise invalid_state(f"Board row {number}, {quote(typed)}, has {len(row)} cells; it needs {SIZE}.")
    for col, content in enumerate(row):
        if content != EMPTY and content not in dictionary.alphabet:
            raise invalid_state(
                f"Board row {number} has {quote(content)} at {name((number, col))}; a cell holds "
                f"'{EMPTY}' or a letter of the dictionary's alphabet, {clip(dictionary.alphabet)}."
            )
    return row


def read_marks(dictionary: Dictionary, board: str, typed_marks: Iterable[TypedMark]) -> Marks:
    marks = []
    taken = 0
    for typed in typed_marks:
        mark, where = _placed(dictionary, typed)
        if board[where] != mark.word:
            raise _bad_mark(typed, "is not spelled there on the board")
        if mark.mask & taken:
            raise _bad_mark(typed, "overlaps another mark in its line")
        taken |= mark.mask
        marks.append(mark)
    marks.sort()
    return tuple(marks)


# A game sends the same marks turn after turn.
@lru_cache(maxsize=8192)
def _placed(dictionary: Dictionary, typed: TypedMark) -> tuple[Word, slice]:
    """A mark that could be on some board, and the slice of the board that must spell it."""
    word, start, direction = typed
    word = dictionary.spell(word)
    if word not in dictionary.words or len(word) < MIN_LENGTH:
        raise _bad_mark(typed, f"is not a word of {MIN_LENGTH} or more letters in the dictionary")
    if direction not in DIRECTIONS:
        raise _bad_mark(typed, "must go 'across' or 'down'")
    index = GRID.index(start)
    line, offset = LINES_THROUGH[index][direction == "down"]
    if offset + len(word) > SIZE:
        raise _bad_mark(typed, "runs off the board")
    step = SIZE if direction == "down" else 1
    return mark_at(line, offset, word), slice(index, index + step * len(word), step)


def _bad_mark(typed: TypedMark, fault: str) -> Refused:
    word, start, direction = typed
    return invalid_state(f"The mark {quote(word)}, {clip(direction)} from {name(start)}, {fault}.")
