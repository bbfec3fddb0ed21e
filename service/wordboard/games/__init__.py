"""Each game is a folder here. Its `Definition` holds all that the rest of Wordboard needs of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from wordboard.core.advice import Finisher, Missed, PlainPlayer, Players, PuzzleSetter, Reviewer, Suggester
from wordboard.core.dictionary import Dictionary
from wordboard.core.game import AnyEvent, Game, M, P
from wordboard.core.outcomes import Tabulator, by_playing
from wordboard.dictionaries.bundled import is_bundled
from wordboard.wire.notation import Notation, Schemas
from wordboard.wire.parsing import Json, check

if TYPE_CHECKING:
    from wordboard.games.encoding import Encoding


class MoveField(NamedTuple):
    """One key of a move's JSON, as a model's tool describes it. Without `choices`, it holds a cell."""

    meaning: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Wording(Generic[P, M]):
    """The game in words, for a language model, for the captions of a replay and for a review."""

    move_forms: str  # how a move is written as JSON, to follow "The move is"
    move_fields: Mapping[str, MoveField]
    move_example: str  # as JSON
    describe_move: Callable[[M], str]
    # A regular expression for what `describe_move` writes, with a group named for each key of the JSON. CELL stands
    # for a cell, and a space for any gap.
    move_pattern: str
    describe_miss: Callable[[Missed[M]], str]  # what the move did, and what it cost
    # The lines under the board, given the game, the position and whether a move is still wanted.
    describe_position: Callable[[Any, P, bool], Iterable[str]] = lambda *_: ()
    # What a move did besides changing words, given the game, the position, the move and the next position.
    describe_change: Callable[[Any, P, M, P], Iterable[str]] = lambda *_: ()
    describe_event: Callable[[AnyEvent], str] = lambda _: ""  # to follow its move


@dataclass(frozen=True)
class Progress(Generic[P]):
    """A measure of how far a player has come, which tells apart players who score nothing."""

    at: Callable[[P, int], int]  # given the position, and the progress a turn before it, or 0
    meaning: str  # to follow "A game's progress is"


@dataclass(frozen=True, kw_only=True)
class Definition(Generic[P, M]):
    """All that shared code needs of one game under one `rules` number.

    Advice and encodings use NumPy, which would make a bot on the library start up to half again as slowly, and a
    contest may hide the advice from its bots. So those fields are functions that import the part and give it.
    """

    kind: type[Game[P, M]]
    notation: Notation[P, M]
    wording: Wording[P, M]
    progress: Progress[P]
    suggest: Callable[[], Suggester[P, M]]
    review: Callable[[], Reviewer[P, M]]
    players: Callable[[], Players[P, M]]
    outcomes: Callable[[], Tabulator[P, M]] = lambda: by_playing

    # What only some games have.
    plain_player: Callable[[], PlainPlayer[P, M]] | None = None
    finish: Callable[[], Finisher[P, M]] | None = None
    puzzle: Callable[[], PuzzleSetter[M]] | None = None
    encoding: "Callable[[Any], Encoding[P, M]] | None" = None  # given the game
    # What a good game scores, if a player that mostly scores nothing may reach it by luck.
    rare_score: int = 0
    submit: M | None = None  # the move that turns points into score
    letter_weights: Callable[[Dictionary], Counter[str]] | None = None  # if a word list decides what is dealt

    def __post_init__(self) -> None:
        if self.kind.chance_in_play and (self.finish or self.puzzle):
            raise ValueError(f"{self.kind.name} can have no finish or puzzle: chance would decide them.")

    @cached_property
    def schemas(self) -> Schemas:
        return Schemas(self.kind, self.notation)


@dataclass(frozen=True, eq=False)
class BoundGame(Generic[P, M]):
    """A game's rules on one word list, with its definition. Shared code is handed this, and looks nothing up."""

    definition: Definition[P, M]
    game: Game[P, M]

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and its tables are large

    def write_position(self, position: P) -> Json:
        written = self.definition.notation.write_position(position)
        written["state"].update(self._words_and_rules)
        return written

    @cached_property
    def _words_and_rules(self) -> Json:
        """The fields that tie a state to this game. A bundled list never changes, so it needs no checksum."""
        words = self.game.dictionary
        checksum = {} if is_bundled(words) else {"dictionary_sha256": words.sha256}
        return {"dictionary": words.id, **checksum, "rules": self.game.rules}

    def write_move(self, move: M) -> Json:
        return self.definition.notation.write_move(move)

    def write_moves(self, moves: Iterable[M]) -> list[Json]:
        return list(map(self.definition.notation.write_move, moves))

    def read_move(self, data: object) -> M:
        move: M = check(self.definition.schemas.one_move, data)
        return move


AnyDefinition = Definition[Any, Any]
AnyBound = BoundGame[Any, Any]
