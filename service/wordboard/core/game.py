"""What a game is to the rest of Wordboard: its events, states, positions and rules; and replaying moves in it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Refused
from wordboard.core.grid import Cell, Word

FIRST_RULES = 1  # what a state or a record that names no rules means


class AnyEvent(Protocol):
    """One thing that a move did, in the order to show it.

    A game may add its own: a named tuple or a dataclass, whose fields are its JSON.
    """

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
    """Return an event for each word that was lost, and then one for each word that was made."""
    lost: list[SharedEvent] = [WordChanged("word_lost", word) for word in old if word not in new]
    return lost + [WordChanged("word_made", word) for word in new if word not in old]


def makes_word(changes: Sequence[AnyEvent]) -> bool:
    """Whether the result of `word_changes` holds a word made."""
    return bool(changes) and changes[-1].type == "word_made"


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
    instructions: ClassVar[str]  # the aim, the moves and the scoring, a paragraph each
    chance_in_play: ClassVar[bool]  # false if only the deal is random
    banks_score: ClassVar[bool]  # false if a score counts only once the game is over
    dictionary: Dictionary

    def __init__(self, dictionary: Dictionary) -> None: ...

    def suitability(self) -> str:
        """Say in a phrase how well the dictionary suits this game."""

    def new(self, seed: str | int) -> P:
        """Deal the first position of a seed's game."""

    def evaluate(self, board: Sequence[str], *, turn: int = 0, seed: str | int = "") -> P:
        """Return the position of typed rows. A game also takes the other fields of its state, by name."""

    def without_seed(self, position: P) -> P:
        """Return the position as a player may see it, with an empty seed."""

    def with_seed(self, position: P, seed: str | int) -> P:
        """Return the same position with another seed, and so other chance to come."""

    def check_move(self, move: M) -> M:
        """Return the move with plain cells, or raise `Malformed` if it is not a move of this game."""

    def check_position(self, position: P) -> None:
        """Raise `Malformed` if this is not a position of this game."""

    def check_playable(self, position: P) -> None:
        """Do as `check_position`, and also refuse a position that can be evaluated but not played from."""

    def legal_moves(self, position: P, source: Cell | None = None) -> list[M]:
        """List every legal move once, or with `source` only the moves of that letter."""

    def play(self, position: P, move: M) -> tuple[P, Sequence[AnyEvent]]:
        """Return the position after a move, and the events that led to it. Raises `Refused` if it is illegal."""


AnyGame = Game[Any, Any]


def steps(game: Game[P, M], position: P, moves: Iterable[M]) -> Iterator[tuple[M, P, Sequence[AnyEvent]]]:
    """Yield each move with the position after it and its events. An illegal move is refused, with its index."""
    for index, move in enumerate(moves):
        try:
            position, events = game.play(position, move)
        except Refused as refusal:
            raise Refused(refusal.code, f"Move {index}: {refusal.detail}", index) from None
        yield move, position, events


def follow(game: Game[P, M], position: P, moves: Iterable[M]) -> P:
    """Return the position after playing `moves`."""
    end = position
    for _, after, _ in steps(game, position, moves):
        end = after
    return end


def until_over(game: Game[P, M], position: P, line: list[M]) -> list[M]:
    """Cut a line short where it ends the game."""
    for played, move in enumerate(line):
        if position.over:
            return line[:played]
        position, _ = game.play(position, move)
    return line


def replay(game: Game[P, M], seed: str | int, moves: Iterable[M]) -> P:
    """Deal from `seed` and play `moves`."""
    return follow(game, game.new(seed), moves)


def counted_score(game: Game[P, M], end: P) -> int:
    """Return the score that ranks a game which stopped at `end`. Unless it banks its score, it must be over."""
    return end.score if end.over or game.banks_score else 0
