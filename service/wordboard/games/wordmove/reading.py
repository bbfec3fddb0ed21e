"""Reading typed rows and marks, and refusing those that cannot be."""

from collections.abc import Iterable, Sequence

from wordboard.core.arguments import as_items, join_rows, wrong_type
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused, clip, invalid_state, quote
from wordboard.core.grid import EMPTY, Cell, name
from wordboard.core.word import Word, make_word
from wordboard.games.wordmove.board import GRID, SIZE
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS
from wordboard.games.wordmove.marking import PLACES, Marks

TypedMark = tuple[str, Cell, str]  # word, start, direction
DIRECTIONS = ("across", "down")

# [direction][start][length]
_PLACES_FROM = {
    "across": {(row, col): PLACES[row][col] for row, col in GRID.cells},
    "down": {(row, col): PLACES[SIZE + col][row] for row, col in GRID.cells},
}
_NO_WORD = f"is not a word of {MIN_LENGTH} or more letters in the dictionary"


def read_board(dictionary: Dictionary, rows: Sequence[str]) -> str:
    board = join_rows(rows)
    if len(rows) != SIZE:
        raise invalid_state(f"The board has {len(rows)} rows; it needs {SIZE}.")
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


def read_marks(dictionary: Dictionary, board: str, given: Iterable[TypedMark | Word]) -> Marks:
    words = dictionary.words
    marks = []
    taken = 0
    for mark in as_items(given, "marked", "a list of marks"):
        word, start, direction = typed = _as_typed(mark)
        if word not in words and (word := dictionary.spell(word)) not in words:
            raise _bad_mark(typed, _NO_WORD)
        try:
            points = POINTS[len(word)]
            cells, mask, where = _PLACES_FROM[direction][start][len(word)]
        except (LookupError, TypeError):
            raise _misplaced(typed, word) from None
        if board[where] != word:
            raise _bad_mark(typed, "is not spelled there on the board")
        if mask & taken:
            raise _bad_mark(typed, "overlaps another mark in its line")
        taken |= mask
        marks.append(make_word((cells, word, points, mask)))
    marks.sort()
    return tuple(marks)


def _as_typed(mark: TypedMark | Word) -> TypedMark:
    match mark:
        # A guard, since the pattern str() takes several times as long, and a state holds dozens of marks.
        case (word, start, direction) if isinstance(word, str) and isinstance(direction, str):
            return word, start, direction
        case Word(cells=(first, second, *_)):
            return mark.word, first, "across" if first[0] == second[0] else "down"
    raise wrong_type("A mark", 'a word of a position, or like ("CAT", (0, 0), "across")', mark)


def _misplaced(typed: TypedMark, word: str) -> Refused:
    """Why a word of the dictionary has no such place on any board."""
    _, start, direction = typed
    GRID.index(start)  # raises if it is no cell
    if len(word) < MIN_LENGTH:
        return _bad_mark(typed, _NO_WORD)
    return _bad_mark(typed, "runs off the board" if direction in DIRECTIONS else "must go 'across' or 'down'")


def _bad_mark(typed: TypedMark, fault: str) -> Refused:
    word, start, direction = typed
    return invalid_state(f"The mark {quote(word)}, {clip(direction)} from {name(start)}, {fault}.")
