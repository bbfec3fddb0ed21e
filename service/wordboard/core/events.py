"""What a move did, in the order that a front end should show it. These are the events that games share."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from wordboard.core.grid import Cell, Word


class AnyEvent(Protocol):
    """A game may add its own: a named tuple or a dataclass, whose fields are its JSON."""

    @property
    def type(self) -> str: ...
    @property
    def by_chance(self) -> bool:
        """Whether the seed decided it, so that a player could not have foreseen it."""


class Moved(NamedTuple):
    type: Literal["slide", "swap"]
    path: tuple[Cell, ...]

    @property
    def by_chance(self) -> bool:
        return False


class WordChanged(NamedTuple):
    type: Literal["word_lost", "word_made"]
    word: Word

    @property
    def by_chance(self) -> bool:
        return False


class GameOver(NamedTuple):
    type: Literal["game_over"] = "game_over"

    @property
    def by_chance(self) -> bool:
        return False


SharedEvent = Moved | WordChanged | GameOver


def word_changes(old: Sequence[Word], new: Sequence[Word]) -> list[SharedEvent]:
    """Every word lost, then every word made."""
    lost: list[SharedEvent] = [WordChanged("word_lost", word) for word in old if word not in new]
    return lost + [WordChanged("word_made", word) for word in new if word not in old]


def makes_word(changes: Sequence[AnyEvent]) -> bool:
    """Whether the result of `word_changes` holds a word made."""
    return bool(changes) and changes[-1].type == "word_made"
