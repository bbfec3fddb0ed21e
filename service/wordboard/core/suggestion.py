"""What a suggestion is, and what a game supplies in order to give them."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, Protocol

from wordboard.core.game import M
from wordboard.core.pace import Pace
from wordboard.core.player import P_contra
from wordboard.core.word import Word

DEFAULT_SUGGESTIONS = 3
MOST_SUGGESTIONS = 20


class Suggestion(NamedTuple, Generic[M]):
    """A short line of play, the words that it makes, and what the board is worth at its end."""

    line: list[M]
    words: tuple[Word, ...]
    points: int


class Suggester(Protocol[P_contra, M]):
    """A pure function from a position to its suggestions, the best first.

    It is asked only while the game is not over, never sees the seed, and is read only as far as is needed. Its lines
    are legal and involve no chance, and no two make words that are spelled alike. It runs in a web worker, so it
    imports no NumPy and puts its long loops through `pace`.
    """

    def __call__(self, game: Any, position: P_contra, pace: Pace, /) -> Iterable[Suggestion[M]]: ...
