"""Beam search in either stage: building one long word, or filling the board for the most points.

A move is *free* if it makes a word, and *paid* if it brings new letters. A line of play has free moves only, since
the player cannot know which letters would come. A move that does not keep to the vocabulary is left out.

The kernel estimates every move of each board in the beam, and only the best few are played by the rules. Take CA on a
row, with a T and an S loose. Bringing the T makes CAT, for 2 points, so that board stays in the beam. From there the S
makes CATS, for 3. The search returns the best line of each length, and the player takes the one worth its turns.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np

from wordboard.core.advice import Vocabulary
from wordboard.core.grid import exchange, indexes_in
from wordboard.games.wordmove.advice.long_words import OBSTACLE, LongWord, PlannedWords
from wordboard.games.wordmove.advice.suggestions import known_points
from wordboard.games.wordmove.arrays import Array, Marked
from wordboard.games.wordmove.board import AREA, GRID, SIZE
from wordboard.games.wordmove.kernel import MOST_BOARDS, Changes, Variants, Worth
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Event, Mark, Move, State

# Worths while building, in hundredths of a point of multiplier:
_IN_PLACE = 150  # a letter that is in its cell
_TURN = 50  # the least gain that is worth a turn
_LEAVES_FREE = 50  # a needed letter goes to a cell from which its next move is free too
_ROW_NEARER = 5  # each row that a needed letter comes nearer, or another one goes away
_MOST_ROWS = 4  # that count for that
_CELLS = np.arange(AREA)

_PAID_TRIES = 40  # paid moves that are played by the rules, to choose one
_BOARD_WORK = 500  # the fixed cost of estimating a board, as a number of moves


class Moves(NamedTuple):
    """Some moves of several boards."""

    variants: Variants
    worth: Worth
    ends: Array
    changes: Changes


class Stage(Protocol):
    """What a search aims at: `Build` or `Fill`."""

    first: int  # the cells before this one are finished, and stay as they are
    turn_cost: int  # the least gain that is worth a turn

    def value(self, state: State) -> int:
        """Return how far a state has come towards the stage's aim."""

    def expected_gain(self, moves: Moves) -> tuple[Array, Array]:
        """Estimate each move's gain in value, and a bonus for the moves that it opens."""


class Build:
    """The stage that brings the letters of a long word to their cells."""

    turn_cost = _TURN

    def __init__(self, words: PlannedWords, long_word: LongWord, board: str) -> None:
        self._words, self._long_word = words, long_word
        self.first = long_word.row * SIZE
        needed = "".join(letter for _, letter in long_word.pending(board))
        self._is_needed = np.bincount(words.encode(needed), minlength=words.size) > 0
        depth = _ROW_NEARER * np.clip(_CELLS // SIZE - long_word.row, 0, _MOST_ROWS)[:, None]
        self._worth = np.where(self._is_needed, -depth, depth)  # [cell, code]
        self._worth[:, 0] = 0
        self._worth[self.first + np.arange(len(long_word.word)), words.encode(long_word.word)] = _IN_PLACE
        # Counting obstacles is too slow to do for every move, so this guesses which moves remove some.
        self._clearing = np.zeros_like(self._worth)
        for route in long_word.routes(board):
            self._clearing[indexes_in(route.blockers()), 0] = -OBSTACLE
            for wave in route.waves[:-1]:
                self._clearing[indexes_in(wave), words.letters.index(route.letter)] -= OBSTACLE

    def value(self, state: State) -> int:
        placed = self._worth[_CELLS, self._words.encode(state.cells)].sum()
        return int(placed) + OBSTACLE * self._long_word.obstacles(state.cells)

    def expected_gain(self, moves: Moves) -> tuple[Array, Array]:
        variants, cells = moves.variants, moves.ends % AREA
        leaving = self._words.encode(variants.contents)[variants.cells[moves.ends]]
        coming = leaving[::-1]
        worth = self._worth[cells, coming]
        gain = worth - self._worth[cells, leaving] + self._clearing[cells, coming] * (coming != leaving)
        bonus = _LEAVES_FREE * (self._is_needed[coming] & (worth < _IN_PLACE) & _leaves_free(moves))
        return gain.sum(axis=0), bonus.sum(axis=0)


def _leaves_free(moves: Moves) -> Array:
    """For each end of a move, whether the letter that arrives is in a word, and taking it away would make another."""
    place, packed = moves.changes.place, moves.worth.new.packed
    held, emptied = Marked(packed[moves.changes.variant]), Marked(packed[moves.variants.emptied(place)])
    in_word = held.cover >> place % SIZE & 1 != 0
    return np.asarray((in_word & (emptied.bounds & ~held.bounds != 0)).any(axis=0))


class Fill:
    """The stage that raises the known words' points, below the finished rows."""

    def __init__(self, finished_rows: int, vocabulary: Vocabulary, turn_cost: int) -> None:
        self.first, self._vocabulary, self.turn_cost = finished_rows * SIZE, vocabulary, turn_cost

    def value(self, state: State) -> int:
        return known_points(state.marked, self._vocabulary)

    def expected_gain(self, moves: Moves) -> tuple[Array, Array]:
        gain = moves.worth.after(moves.changes).points - moves.worth.now.points[moves.ends[0] // AREA]
        return gain, np.zeros_like(gain)


class Beam(NamedTuple):
    width: int  # on a crowded board; with more moves it is narrower, for the same work and memory
    depth: int
    checked: int = 1  # how many moves the rules play for each one kept; more where the estimate is rough


class Node(NamedTuple):
    value: int
    state: State
    line: list[Action]
    bonus: int = 0


class Guess(NamedTuple):
    parent: Node
    source: int
    target: int
    value: int
    bonus: int


class BeamSearch:
    """A search from one state. It ranks moves by their estimates, and plays the best of them by the rules."""

    def __init__(self, game: WordMove, state: State, stage: Stage, vocabulary: Vocabulary) -> None:
        self._game, self._stage, self._vocabulary = game, stage, vocabulary
        self.start = self._node(state, [])
        self.boards = 0

    def free_lines(self, beam: Beam, turns: int) -> list[Node]:
        """Return the best line of free moves that it finds of each length, from the empty line on."""
        nodes, found, seen = [self.start], [self.start], {self.start.state.cells: self.start.value}
        for _ in range(min(beam.depth, turns)):
            moves, guesses = self._guesses(nodes, free=True)
            width = 1 + (beam.width - 1) * _BOARD_WORK // (_BOARD_WORK + moves // len(nodes))
            children = list(islice(self._children(guesses, seen), beam.checked * width))
            if not children:
                break
            found.append(max(children, key=lambda node: node.value))
            nodes = sorted(children, key=lambda node: -node.value - node.bonus)[:width]
        return found

    def best_of(self, lines: list[Node]) -> Node:
        """Choose the line that gains the most beyond the cost of its turns."""
        return max(lines, key=lambda node: node.value - self._stage.turn_cost * len(node.line))

    def best_paid_move(self) -> Node | None:
        """The best of the moves that are expected to bring letters."""
        _, guesses = self._guesses([self.start], free=False)
        children = self._children(guesses, {})
        return max(islice(children, _PAID_TRIES), key=lambda node: node.value, default=None)

    def _node(self, state: State, line: list[Action], bonus: int = 0) -> Node:
        return Node(self._stage.value(state), state, line, bonus)

    def _guesses(self, nodes: list[Node], *, free: bool) -> tuple[int, Iterator[Guess]]:
        """Return how many moves these boards have, and their free or paid moves, the most promising first."""
        columns, looked_at = [], 0
        for start in range(0, len(nodes), MOST_BOARDS):
            states = [node.state for node in nodes[start : start + MOST_BOARDS]]
            variants = Variants(self._game, states, self._stage.first)
            moves = self._moves(variants, free=free)
            columns.append([*moves.ends + start * AREA, *self._stage.expected_gain(moves)])
            looked_at += variants.ends.shape[1]
        self.boards += looked_at
        source, target, gain, bonus = np.hstack(columns)
        parent = source // AREA
        value = np.array([node.value for node in nodes])[parent] + gain
        guesses = np.array([source % AREA, target % AREA, value, bonus]).T
        # A stable sort, so that ties break the same way on every machine.
        order = np.argsort(-value - bonus, kind="stable")
        return looked_at, (Guess(nodes[parent[n]], *guesses[n].tolist()) for n in order)

    def _moves(self, variants: Variants, *, free: bool) -> Moves:
        """Select the moves that make a known word if `free`, and otherwise those that make none."""
        worth = Worth(variants, self._vocabulary.known)
        numbers = (
            variants.moves_to(worth.makes_word) if free else np.flatnonzero(np.not_equal(*variants.ends))
        )
        changes = variants.changes(numbers)
        (kept,) = (worth.is_free(changes) == free).nonzero()
        return Moves(
            variants, worth, variants.ends[:, numbers[kept]], Changes(*(each[..., kept] for each in changes))
        )

    def _children(self, guesses: Iterator[Guess], seen: dict[str, int]) -> Iterator[Node]:
        """Play the guesses by the rules. A board in `seen` is skipped, unless other marks give it a better value."""
        for parent, source, target, value, bonus in guesses:
            cells = parent.state.cells if source == target else exchange(parent.state.cells, source, target)
            if cells not in seen or seen[cells] < value:
                move = (
                    Mark(GRID.cells[source])
                    if source == target
                    else Move(GRID.cells[source], GRID.cells[target])
                )
                state, events, *_ = self._game.act(parent.state, move)
                if keeps_to(self._vocabulary, events):
                    child = self._node(state, [*parent.line, move], bonus)
                    seen[cells] = max(value, child.value)
                    yield child


def keeps_to(vocabulary: Vocabulary, events: list[Event]) -> bool:
    """Whether a move makes no avoided word, and a known one if it makes any."""
    made = [event.word for event in events if event.type == "word_made"]
    return not made or (vocabulary.allows(made) and any(vocabulary.aims_at(mark.word) for mark in made))
