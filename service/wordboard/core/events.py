"""What a move did, in the order that a front end should show it."""

from typing import Literal, NamedTuple

from wordboard.core.grid import Cell
from wordboard.core.word import Word


class Moved(NamedTuple):
    type: Literal["slide", "swap"]
    path: tuple[Cell, ...]


class Scrambled(NamedTuple):
    type: Literal["scramble"]
    board: tuple[str, ...]


class WordChanged(NamedTuple):
    type: Literal["word_lost", "word_made"]
    word: Word


class Submitted(NamedTuple):
    type: Literal["submit"]
    automatic: bool
    cells: tuple[Cell, ...]
    points: int


class LetterAdded(NamedTuple):
    type: Literal["letter_added"]
    at: Cell
    letter: str


class GameOver(NamedTuple):
    type: Literal["game_over"] = "game_over"


Event = Moved | Scrambled | WordChanged | Submitted | LetterAdded | GameOver


def word_changes(old: tuple[Word, ...], new: tuple[Word, ...]) -> list[Event]:
    """Every word lost, then every word made."""
    if old == new:
        return []
    # A place holds one word, and its mask is far quicker to look up than its cells.
    was, now = {word.mask: word.word for word in old}, {word.mask: word.word for word in new}
    changes: list[Event] = [WordChanged("word_lost", word) for word in old if now.get(word.mask) != word.word]
    return changes + [WordChanged("word_made", word) for word in new if was.get(word.mask) != word.word]


def makes_word(changes: list[Event]) -> bool:
    """Whether the result of `word_changes` holds a word made."""
    return bool(changes) and changes[-1].type == "word_made"
