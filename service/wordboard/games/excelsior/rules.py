"""Excelsior's rules, version 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from wordboard.core.arguments import MAX_COUNT, as_count, as_seed, require
from wordboard.core.chance import shuffle
from wordboard.core.dictionary import Dictionary
from wordboard.core.drawing import draw
from wordboard.core.errors import Refused, game_over, invalid_state, quote
from wordboard.core.game import GameOver, Moved, SharedEvent, word_changes
from wordboard.core.grid import EMPTY, OFF, Cell, Word, exchange, name
from wordboard.games.excelsior.board import BEAD_COUNTS, BEADS, GRID, NEIGHBOURS, lay, read_board
from wordboard.games.excelsior.words import build_trie, find_words, spellable

INSTRUCTIONS = (
    "Aim: make all 18 lettered beads part of words at the same time, in as few turns as you can. "
    "That ends the game. A word is a path of 4 or more beads in which every step goes right or down. "
    "Words may bend, share beads and contain each other."
    "\n\n"
    "Moves: one cell is vacant. Each turn, step one bead into it from a cell next to it, diagonals included."
    "\n\n"
    "Scoring: each letter of each word on the board is worth a point. The score is those points divided by "
    "the turns played, times 1,000, so it can fall. A finished board is rated with one letter of EXCELSIOR "
    "for each 100 of its score. A game that is still unfinished at a turn limit counts 0."
)


DEAL_ATTEMPTS = 1000
SCORE_SCALE = 1000  # the score is the points for each turn, times this
RATING = "EXCELSIOR"
_SCORE_A_LETTER = 100  # of the rating


@dataclass(frozen=True, slots=True)
class Step:
    """Step the bead at `source` into the vacancy. A `target`, if given, must be the vacancy.

    A step with no target equals any step from its source, so it is found in `legal_moves` whenever it is legal.
    """

    source: Cell
    target: Cell | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        targets_agree = self.target == other.target or None in (self.target, other.target)
        return self.source == other.source and targets_agree

    def __hash__(self) -> int:
        return hash(self.source)


class State(NamedTuple):
    cells: str  # the rows, joined
    turn: int
    seed: str

    @property
    def board(self) -> tuple[str, ...]:
        return GRID.rows(self.cells)


class Position(NamedTuple):
    """A state of Excelsior, with its words and score. `print` draws it."""

    state: State
    words: tuple[Word, ...]
    highlighted: tuple[Cell, ...]
    points: int
    score: int
    over: bool
    rating: str | None  # once the game is over: a letter of EXCELSIOR for each hundred of the score

    def __str__(self) -> str:
        return draw(self)


def score_of(points: int, turn: int) -> int:
    """Return points / turn * 1000, with halves rounded up."""
    return (2 * SCORE_SCALE * points + turn) // (2 * turn) if turn else 0


class Excelsior:
    """The rules of Excelsior on one dictionary. Get a game from `load_game`. No method changes it or a position.

    >>> game = wordboard.load_game("excelsior")
    >>> deal = game.new("demo")
    >>> [step.source for step in game.legal_moves(deal)][:4]
    [(1, 1), (1, 2), (1, 3), (2, 1)]
    >>> position, events = game.play(deal, wordboard.Step((2, 1)))
    >>> [word.word for word in position.words], position.score
    (['SELL', 'SELLE'], 9000)
    >>> game.evaluate(["RXS", "OXEI", "S.LLC", "EREC", "EOI"], turn=1) == game.with_seed(position, "")
    True
    """

    name: ClassVar[str] = "excelsior"
    rules: ClassVar[int] = 1
    default_dictionary: ClassVar[str] = "excelsior"
    instructions: ClassVar[str] = INSTRUCTIONS
    chance_in_play: ClassVar[bool] = False
    banks_score: ClassVar[bool] = False

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.spellable = spellable(dictionary.ordered)
        self.trie = build_trie(self.spellable)
        self.unusable = "".join(sorted(set(BEADS) - set("".join(self.spellable))))  # letters in no word

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and its tables are large

    def suitability(self) -> str:
        never_ends = f"playable, but never to the end, as no word uses {self.unusable}"
        verdict = never_ends if self.unusable else "suitable"
        return f"{verdict}: the beads can spell {len(self.spellable):,} of the words"

    def new(self, seed: str | int) -> Position:
        """Deal a seed's board. Raises `Refused` if the dictionary has so many words that every deal spells one."""
        seed = as_seed(seed)
        for attempt in range(DEAL_ATTEMPTS):
            position = self.position(State(lay(shuffle(seed, BEADS, "deal", len(BEADS) * attempt)), 0, seed))
            if not position.words:
                return position
        raise Refused(
            "unsuitable_dictionary",
            f"With {quote(self.dictionary.id)}, each of {DEAL_ATTEMPTS} deals spelled a word; use a shorter list.",
        )

    def evaluate(self, board: Sequence[str], *, turn: int = 0, seed: str | int = "") -> Position:
        """Return the position of five typed rows, which may lack some beads. Raises `Refused` for any other board."""
        turn = as_count(turn, "turn")
        return self.position(State(read_board(board), turn, as_seed(seed)))

    def without_seed(self, position: Position) -> Position:
        return position._replace(state=position.state._replace(seed=""))

    def with_seed(self, position: Position, seed: str | int) -> Position:
        """Return the same position with another seed. In Excelsior the seed decides only the deal."""
        self.check_position(position)
        return position._replace(state=position.state._replace(seed=as_seed(seed)))

    def check_move(self, move: Step) -> Step:
        require(move, Step, "An Excelsior move", "a Step")
        return Step(GRID.cell(move.source), None if move.target is None else GRID.cell(move.target))

    def check_position(self, position: Position) -> None:
        require(position, Position, "position", "one of Excelsior")

    def check_playable(self, position: Position) -> None:
        self.check_position(position)
        cells = position.state.cells
        if cells.count(EMPTY) != 1:
            missing = "".join(bead * (count - cells.count(bead)) for bead, count in BEAD_COUNTS.items())
            raise invalid_state(f"Play needs all {len(BEADS)} beads; the board lacks {missing}.")

    def legal_moves(self, position: Position, source: Cell | None = None) -> list[Step]:
        """List the legal steps, or only that of the bead at `source`. Raises `Refused` if the board lacks beads."""
        self.check_playable(position)
        if position.over:
            return []
        vacancy = position.state.cells.index(EMPTY)
        return [
            Step(GRID.cells[bead], GRID.cells[vacancy])
            for bead in NEIGHBOURS[vacancy]
            if source is None or bead == GRID.index(source)
        ]

    def play(self, position: Position, move: Step) -> tuple[Position, list[SharedEvent]]:
        """Return the position after a step, and the events that led to it. Raises `Refused` if it is illegal."""
        self.check_playable(position)
        if position.over:
            raise game_over()
        cells, turn, seed = position.state
        vacancy = cells.index(EMPTY)
        bead = _checked_source(cells, vacancy, move)
        after = self.position(State(exchange(cells, bead, vacancy), min(turn + 1, MAX_COUNT), seed))
        events = [
            Moved("slide", (GRID.cells[bead], GRID.cells[vacancy])),
            *word_changes(position.words, after.words),
        ]
        if after.over:
            events.append(GameOver())
        return after, events

    def position(self, state: State) -> Position:
        """Work out the position of a state that the rules made, without checking it."""
        words = find_words(state.cells, self.trie)
        points = lit = 0
        for word in words:
            points += word.points
            lit |= word.mask
        score = score_of(points, state.turn)
        over = lit.bit_count() == len(BEADS)
        rating = RATING[: score // _SCORE_A_LETTER] if over else None
        return Position(state, words, GRID.cells_in(lit), points, score, over, rating)


def _checked_source(cells: str, vacancy: int, move: Step) -> int:
    """Return the index of the bead that `move` steps, or raise the first refusal that applies."""
    require(move, Step, "An Excelsior move", "a Step")
    source = GRID.index(move.source)
    target = vacancy if move.target is None else GRID.index(move.target)
    for index in (source, target):
        if cells[index] == OFF:
            raise Refused("off_board", f"{name(GRID.cells[index])} is off the board.")
    if source == vacancy:
        raise Refused("empty_source", f"{name(move.source)} is the vacancy; choose a bead next to it.")
    if target != vacancy:
        raise Refused(
            "not_vacant",
            f"{name(GRID.cells[target])} holds a bead; the vacancy is {name(GRID.cells[vacancy])}.",
        )
    if source not in NEIGHBOURS[vacancy]:
        raise Refused(
            "not_adjacent", f"{name(move.source)} is not next to the vacancy, {name(GRID.cells[vacancy])}."
        )
    return source
