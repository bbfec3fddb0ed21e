"""The types of advice, and the protocols by which a game supplies its players, suggestions and review.

A *line* is a sequence of moves. *Advice* is any help for a player, and it always keeps to a `Vocabulary`.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, get_args

from wordboard.core.chance import rand
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import invalid_state
from wordboard.core.game import Game, M, P, Position
from wordboard.core.grid import Word
from wordboard.core.spelling import Spelling

T = TypeVar("T")


class Vocabulary(NamedTuple):
    """The words that advice keeps to. They never decide what is legal, or what a board is worth."""

    known: Dictionary | None = None  # the words that the player knows, or None for all of the game's
    avoided: frozenset[str] = frozenset()  # advice makes none of these, even by the way

    def aims_at(self, word: str) -> bool:
        return word not in self.avoided and (self.known is None or word in self.known.words)

    def allows(self, made: Iterable[Word]) -> bool:
        return self.avoided.isdisjoint(word.word for word in made)


EVERY_WORD = Vocabulary()


def vocabulary_in(dictionary: Dictionary, known: Dictionary | None, offensive: frozenset[str]) -> Vocabulary:
    """Return a vocabulary for a game's dictionary, with the offensive words spelled as that dictionary spells them."""
    return Vocabulary(known, _spelled(dictionary.spelling, offensive))


@lru_cache(maxsize=256)  # it also keeps each set alive, and so the indexes that were built for it
def _spelled(spelling: Spelling, words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(spelling.typed, words))


P_contra = TypeVar("P_contra", bound=Position, contravariant=True)

Effort = Literal["low", "normal", "high"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)
Goal = Literal["score", "finish"]
GOALS: tuple[Goal, ...] = get_args(Goal)

LONGEST_LINE = 500
MOST_PUZZLE_STEPS = 6
NO_LIMIT = 10**9  # the turns left, when there is no limit


class Decision(NamedTuple, Generic[M]):
    """The line that a player chose, and what the choice cost."""

    line: list[M]
    boards: int  # how many it looked at on the way


class Player(Protocol[P_contra, M]):
    """A pure function from a position to the line that it would play next.

    It is asked only while a move is legal and a turn is left, and never sees the seed. Its line is legal, is
    not empty, fits `turns_left`, and ends no later than the first move that involves chance.
    """

    def __call__(self, game: Any, position: P_contra, turns_left: int, /) -> Decision[M]: ...


class Players(Protocol[P_contra, M]):
    """A game's own two players. `search` takes a vocabulary, since it also gives the hints."""

    def greedy(self, game: Any, position: P_contra, turns_left: int, /) -> Decision[M]: ...

    def search(
        self, game: Any, position: P_contra, turns_left: int, effort: Effort, vocabulary: Vocabulary, /
    ) -> Decision[M]: ...


class Finisher(Protocol[P_contra, M]):
    """A function that returns a short line to the game's end, and how many moves any finish is proved to need.

    It may start from `given`, which is a line that finishes, or else is empty.
    """

    def __call__(
        self, game: Any, position: P_contra, effort: Effort, vocabulary: Vocabulary, given: list[M], /
    ) -> tuple[list[M], int]: ...


class PuzzleSetter(Protocol[M]):
    """A function that returns the moves from a seed's deal to a puzzle, and the finish, which takes `steps`."""

    def __call__(
        self, game: Any, seed: str, steps: int, vocabulary: Vocabulary, /
    ) -> tuple[list[M], list[M]]: ...


def pick(position: Position, choices: Sequence[T]) -> T:
    """Choose one of `choices` arbitrarily, but always the same one in the same position."""
    if not choices:
        raise invalid_state("No move is legal on this board.")
    return choices[rand("".join(position.state.board), "pick", position.state.turn, len(choices))]


def random(game: Game[P, M], position: P, turns_left: int) -> Decision[M]:
    """Choose any legal move, each as likely as the next."""
    return Decision([pick(position, game.legal_moves(position))], 0)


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
    are legal and involve no chance, and no two make words that are spelled alike.
    """

    def __call__(
        self, game: Any, position: P_contra, vocabulary: Vocabulary, /
    ) -> Iterable[Suggestion[M]]: ...


class NextMove(NamedTuple, Generic[M]):
    """The move that a careful person would play now, the reason for it, and the words that it makes."""

    move: M
    reason: str
    words: tuple[Word, ...] = ()


class PlainPlayer(Protocol[P_contra, M]):
    """A function that returns the next move, given the best suggestion, or None if every word left is avoided.

    It is asked only while the game is not over and a turn is left, and never sees the seed.
    """

    def __call__(
        self,
        game: Any,
        position: P_contra,
        best: Suggestion[M] | None,
        turns_left: int,
        vocabulary: Vocabulary,
        /,
    ) -> NextMove[M] | None: ...


class Played(NamedTuple, Generic[P, M]):
    """A game to review, from where the player took over. It has at least one move."""

    positions: list[P]  # before each move, and after the last
    moves: list[M]
    max_turns: int


class Missed(NamedTuple, Generic[M]):
    """A mistake in a game. `line` replaces the moves from `index` on, and does better. `suggestion` is its start."""

    index: int  # type: ignore[assignment]  # it hides the tuple's method of that name
    suggestion: Suggestion[M]
    kind: str
    cost: int
    line: list[M]


def costliest_first(misses: Iterable[Missed[M]]) -> list[Missed[M]]:
    """Sort mistakes by falling cost, and equal ones by their place in the game."""
    return sorted(misses, key=lambda each: (-each.cost, each.index))


class Reviewer(Protocol[P, M]):
    """A function that returns a game's mistakes, each once and the worst first."""

    def __call__(self, game: Any, played: Played[P, M], vocabulary: Vocabulary, /) -> Iterable[Missed[M]]: ...
