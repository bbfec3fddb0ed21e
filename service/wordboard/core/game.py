"""The protocol that the routes, the referee and the shared tests are written against."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import invalid_state
from wordboard.core.events import Event
from wordboard.core.grid import Cell
from wordboard.core.word import Word

# Counters stop here, so that every state handed out is taken back.
MAX_COUNT = 10**12


class State(Protocol):
    """All that a game needs in order to go on. Immutable."""

    @property
    def board(self) -> tuple[str, ...]: ...
    @property
    def turn(self) -> int: ...
    @property
    def seed(self) -> str: ...


class Position(Protocol):
    """A state with what follows from it. Immutable, and made only by a game."""

    @property
    def state(self) -> State: ...
    @property
    def words(self) -> tuple[Word, ...]: ...
    @property
    def highlighted(self) -> tuple[Cell, ...]: ...
    @property
    def points(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def over(self) -> bool: ...


P = TypeVar("P", bound=Position)
M = TypeVar("M")


class Game(Protocol[P, M]):
    """One version of a game's rules, bound to a dictionary. Every method is a pure function."""

    name: ClassVar[str]
    rules: ClassVar[int]
    default_dictionary: ClassVar[str]
    chance_in_play: ClassVar[bool]  # false if only the deal is random
    banks_score: ClassVar[bool]  # false if a score counts only once the game is over
    dictionary: Dictionary

    def __init__(self, dictionary: Dictionary) -> None: ...

    def suitability(self) -> str:
        """How well the dictionary suits this game, for people."""

    def new(self, seed: str) -> P:
        """Deal."""

    def evaluate(self, board: Sequence[str], *, turn: int = 0, seed: str = "") -> P:
        """The position of typed rows. A game takes the other fields of its state by name too."""

    def check_playable(self, position: P) -> None:
        """Refuse a position that can be looked at but not played from."""

    def legal_moves(self, position: P, source: Cell | None = None) -> list[M]:
        """Every legal move once; with `source`, those that move that letter."""

    def play(self, position: P, move: M) -> tuple[P, list[Event]]:
        """The next position and what led to it, or `Refused`."""


AnyGame = Game[Any, Any]


def check_counts(**counts: int) -> None:
    for field, count in counts.items():
        if not 0 <= count <= MAX_COUNT:
            raise invalid_state(f"'{field}' must be from 0 to {MAX_COUNT}.")
