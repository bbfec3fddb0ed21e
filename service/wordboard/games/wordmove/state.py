"""WordMove's moves, states, positions and events, and reading a state from typed rows and marks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wordboard.core.arguments import as_items, join_rows, wrong_type
from wordboard.core.dictionary import Dictionary
from wordboard.core.drawing import draw
from wordboard.core.errors import NotInDictionary, Refused, clip, invalid_state, quote
from wordboard.core.game import SharedEvent
from wordboard.core.grid import EMPTY, Cell, Word, make_word, name
from wordboard.games.wordmove.board import GRID, SIZE
from wordboard.games.wordmove.letters import batch_size
from wordboard.games.wordmove.lexicon import MIN_LENGTH, POINTS
from wordboard.games.wordmove.marking import PLACES, Marks, tally


@dataclass(frozen=True, slots=True)
class Move:
    """Take the letter at `source` to `target`, swapping if a letter is there."""

    source: Cell
    target: Cell


@dataclass(frozen=True, slots=True)
class Mark:
    """Mark the best words in both runs through the letter `at`, such as those that new letters formed by chance."""

    at: Cell


@dataclass(frozen=True, slots=True)
class Submit:
    """Score the marked words and clear them."""


@dataclass(frozen=True, slots=True)
class Scramble:
    """Rearrange the letters at random, which wipes the marks. Each submit allows one."""


Action = Move | Mark | Submit | Scramble


class State(NamedTuple):
    cells: str  # the rows, joined
    marked: Marks
    score: int  # what has been submitted
    turn: int
    drawn: int  # how many letters have arrived, which picks the seed's next draw
    can_scramble: bool  # a submit allows one scramble
    seed: str

    @property
    def board(self) -> tuple[str, ...]:
        return GRID.rows(self.cells)


class Position(NamedTuple):
    """A state of WordMove, with its words and points. Those are computed on demand, since most are never read."""

    state: State
    over: bool

    def __str__(self) -> str:
        return draw(self)

    @property
    def words(self) -> Marks:
        return self.state.marked

    @property
    def score(self) -> int:
        return self.state.score

    @property
    def next_letter_count(self) -> int:
        return batch_size(self.score)

    @property
    def highlighted(self) -> tuple[Cell, ...]:
        return GRID.cells_in(tally(self.words).covered)

    @property
    def word_points(self) -> int:
        return tally(self.words).word_points

    @property
    def crossings(self) -> int:
        return tally(self.words).crossings

    @property
    def multiplier(self) -> int:
        return tally(self.words).multiplier

    @property
    def points(self) -> int:
        return tally(self.words).points


class Scrambled(NamedTuple):
    type: Literal["scramble"]
    board: tuple[str, ...]

    @property
    def by_chance(self) -> bool:
        return True


class Submitted(NamedTuple):
    type: Literal["submit"]
    automatic: bool
    cells: tuple[Cell, ...]
    points: int

    @property
    def by_chance(self) -> bool:
        return False


class LetterAdded(NamedTuple):
    type: Literal["letter_added"]
    at: Cell
    letter: str

    @property
    def by_chance(self) -> bool:
        return True


Event = SharedEvent | Scrambled | Submitted | LetterAdded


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
    # Most boards are the engine's own output, and need no tidying.
    if set(map(len, rows)) == {SIZE} and not board.strip(EMPTY + dictionary.alphabet):
        return board
    return "".join(_read_row(dictionary, number, row) for number, row in enumerate(rows))


def _read_row(dictionary: Dictionary, number: int, typed: str) -> str:
    row = "".join(dictionary.spell(typed).split())
    if len(row) != SIZE:
        raise invalid_state(f"Board row {number}, {quote(typed)}, has {len(row)} cells; it needs {SIZE}.")
    for col, content in enumerate(row):
        if content != EMPTY and content not in dictionary.alphabet:
            raise NotInDictionary(
                "invalid_state",
                f"Board row {number} has {quote(content)} at {name((number, col))}; a cell holds "
                f"'{EMPTY}' or a letter of the dictionary's alphabet, {clip(dictionary.alphabet)}.",
            )
    return row


def read_marks(dictionary: Dictionary, board: str, given: Iterable[TypedMark | Word]) -> Marks:
    words = dictionary.words
    marks = []
    taken = 0
    for mark in as_items(given, "marked", "a list of marks"):
        word, start, direction = typed = _as_typed(mark)
        if word not in words and (word := dictionary.spell(word)) not in words:
            raise _bad_mark(typed, _NO_WORD, NotInDictionary)
        try:
            points = POINTS[len(word)]
            cells, mask, where = _PLACES_FROM[direction][start][len(word)]
        except (LookupError, TypeError):
            raise _misplaced(typed, word) from None
        if board[where] != word:
            raise _bad_mark(typed, "is not spelled there on the board")
        if mask & taken:
            raise _bad_mark(typed, "overlaps another mark in its row or column")
        taken |= mask
        marks.append(make_word((cells, word, points, mask)))
    marks.sort()
    return tuple(marks)


def _as_typed(mark: TypedMark | Word) -> TypedMark:
    match mark:
        # isinstance is several times faster than the pattern str(), and a state holds dozens of marks.
        case (word, start, direction) if isinstance(word, str) and isinstance(direction, str):
            return word, start, direction
        case Word(cells=(first, second, *_)):
            return mark.word, first, "across" if first[0] == second[0] else "down"
    raise wrong_type("A mark", 'a word of a position, or like ("CAT", (0, 0), "across")', mark)


def _misplaced(typed: TypedMark, word: str) -> Refused:
    """Make the refusal for a mark whose start, direction or length fits no place on the board."""
    _, start, direction = typed
    GRID.index(start)  # raises if it is no cell
    if len(word) < MIN_LENGTH:
        return _bad_mark(typed, _NO_WORD)
    return _bad_mark(typed, "runs off the board" if direction in DIRECTIONS else "must go 'across' or 'down'")


def _bad_mark(typed: TypedMark, fault: str, kind: type[Refused] = Refused) -> Refused:
    word, start, direction = typed
    return kind("invalid_state", f"The mark {quote(word)}, {clip(direction)} from {name(start)}, {fault}.")
