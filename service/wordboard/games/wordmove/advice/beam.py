"""Beam search in either stage: building one long word, or filling the board for the most points.

A move is *free* if it makes a word, and *paid* if it brings new letters. A line of play has free moves only, since
the player cannot know which letters would come. A move that does not keep to the vocabulary is left out.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

import numpy as np

from wordboard.core.advice import Vocabulary
from wordboard.core.grid import exchange, indexes_in
from wordboard.games.wordmove.advice.arrays import Array
from wordboard.games.wordmove.advice.estimates import Effects, Moves, PlannedWords, estimator
from wordboard.games.wordmove.advice.long_words import OBSTACLE, LongWord
from wordboard.games.wordmove.advice.suggestions import known_marks, known_points
from wordboard.games.wordmove.board import AREA, GRID, SIZE
from wordboard.games.wordmove.marking import tally
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, State

# Worths while building, in hundredths of a point of multiplier:
_IN_PLACE = 150  # a letter that is in its cell
_TURN = 50  # the least gain that is worth a turn
_LEAVES_FREE = 50  # a needed letter goes to a cell from which its next move is free too
_ROW_NEARER = 5  # each row, up to 4, that a needed letter comes nearer or another one goes away
_CELLS = np.arange(AREA)

_PAID_TRIES = 40  # paid moves that are played by the rules, to choose one
_BOARD_WORK = 500  # the fixed cost of estimating a board, as a number of moves


class Stage(Protocol):
    first: int  # the cells before this one are finished, and stay as they are
    needed: str  # the letters that the stage still needs

    def value(self, state: State) -> int:
        """How far a state has come."""

    def expected_gain(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        """Each move's likely gain in value, and a bonus for the moves that it opens."""

    def turn_cost(self, state: State) -> int:
        """The least gain that is worth a turn."""


class Build:
    """Bring the letters of a long word to their cells."""

    def __init__(self, words: PlannedWords, long_word: LongWord, board: str) -> None:
        self._words, self._long_word = words, long_word
        self.first = long_word.row * SIZE
        self.needed = "".join(letter for _, letter in long_word.pending(board))
        depth = _ROW_NEARER * np.clip(_CELLS // SIZE - long_word.row, 0, 4)[:, None]
        self._worth = np.where(words.flags(self.needed), -depth, depth)  # [cell, code]
        self._worth[:, 0] = 0
        self._worth[self.first + np.arange(SIZE), words.encode(long_word.word)] = _IN_PLACE
        # Counting obstacles is too slow to do for every move, so this guesses which moves remove some.
        self._clearing = np.zeros_like(self._worth)
        for route in long_word.routes(board):
            self._clearing[indexes_in(route.blockers()), 0] = -OBSTACLE
            for wave in route.waves[:-1]:
                self._clearing[indexes_in(wave), words.letters.index(route.letter)] -= OBSTACLE

    def value(self, state: State) -> int:
        placed = self._worth[_CELLS, self._words.encode(state.cells)].sum()
        return int(placed) + OBSTACLE * self._long_word.obstacles(state.cells)

    def expected_gain(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        arriving = self._worth[moves.ends, moves.arriving]
        gain = arriving - self._worth[moves.ends, moves.arriving[::-1]]
        gain += self._clearing[moves.ends, moves.arriving]
        bonus = _LEAVES_FREE * (effects.leaves_free & (arriving < _IN_PLACE))
        return gain.sum(axis=0), bonus.sum(axis=0)

    def turn_cost(self, state: State) -> int:
        return _TURN


class Fill:
    """Raise the known words' points, below the finished rows."""

    needed = ""

    def __init__(self, finished_rows: int, vocabulary: Vocabulary) -> None:
        self.first, self._vocabulary = finished_rows * SIZE, vocabulary

    def value(self, state: State) -> int:
        return known_points(state.marked, self._vocabulary)

    def expected_gain(self, states: Sequence[State], moves: Moves, effects: Effects) -> tuple[Array, Array]:
        tallies = [tally(known_marks(state.marked, self._vocabulary)) for state in states]
        word_points = np.take([now.word_points for now in tallies], moves.board)
        multiplier = np.take([now.multiplier for now in tallies], moves.board)
        after = (word_points + effects.word_points) * (multiplier + effects.multiplier)
        return after - word_points * multiplier, np.zeros_like(after)

    def turn_cost(self, state: State) -> int:
        return self.value(state) // 1000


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
    bonus: int


class BeamSearch:
    """Moves are ranked by their estimates, and the best are then played by the rules."""

    def __init__(self, game: WordMove, state: State, stage: Stage, vocabulary: Vocabulary) -> None:
        self._game, self._stage, self._vocabulary = game, stage, vocabulary
        self._estimator = estimator(game.dictionary, *vocabulary)
        self.start = self._node(state, [])
        self.boards = 0

    def free_lines(self, beam: Beam, turns: int) -> list[Node]:
        """The best line of free moves of each length that it finds, from the empty one on."""
        nodes, found, seen = [self.start], [self.start], {self.start.state.cells}
        for _ in range(min(beam.depth, turns)):
            moves, guesses = self._guesses(nodes, free=True)
            width = 1 + (beam.width - 1) * _BOARD_WORK // (_BOARD_WORK + moves // len(nodes))
            children = list(islice(self._children(guesses, seen, free=True), beam.checked * width))
            if not children:
                break
            found.append(max(children, key=lambda node: node.value))
            nodes = sorted(children, key=lambda node: -node.value - node.bonus)[:width]
        return found

    def best_of(self, lines: list[Node]) -> Node:
        """The one that gains the most beyond the cost of its turns."""
        turn_cost = self._stage.turn_cost(self.start.state)
        return max(lines, key=lambda node: node.value - turn_cost * len(node.line))

    def best_paid_move(self) -> Node | None:
        """The best of the moves that are expected to bring letters."""
        _, guesses = self._guesses([self.start], free=False)
        children = self._children(guesses, set(), free=False)
        return max(islice(children, _PAID_TRIES), key=lambda node: node.value, default=None)

    def markings(self) -> list[Node]:
        """What each legal `mark` leads to."""
        state = self.start.state
        marks = (move for move in self._game.other_moves(state) if isinstance(move, Mark))
        nodes = (self._node(self._game.act(state, move).state, [move]) for move in marks)
        return [node for node in nodes if keeps_to(self._vocabulary, state, node.state)]

    def _node(self, state: State, line: list[Action], bonus: int = 0) -> Node:
        return Node(self._stage.value(state), state, line, bonus)

    def _guesses(self, nodes: list[Node], *, free: bool) -> tuple[int, Iterator[Guess]]:
        """How many moves these boards have, and those of one kind, the most promising first."""
        states, stage = [node.state for node in nodes], self._stage
        moves, effects = self._estimator.estimate(
            [state.cells for state in states], stage.first, stage.needed
        )
        gain, bonus = stage.expected_gain(states, moves, effects)
        self.boards += len(gain)
        rank = np.array([node.value for node in nodes])[moves.board] + gain + bonus
        wanted = np.flatnonzero(effects.free == free)
        # A stable sort, so that ties break the same way on every machine.
        order = wanted[np.argsort(-rank[wanted], kind="stable")]
        sources, targets = moves.ends
        return len(gain), (
            Guess(nodes[moves.board[n]], int(sources[n]), int(targets[n]), int(bonus[n])) for n in order
        )

    def _children(self, guesses: Iterator[Guess], seen: set[str], *, free: bool) -> Iterator[Node]:
        for parent, source, target, bonus in guesses:
            if exchange(parent.state.cells, source, target) not in seen:
                move = Move(GRID.cells[source], GRID.cells[target])
                acted = self._game.act(parent.state, move)
                if free and acted.letters_due:
                    continue
                if keeps_to(self._vocabulary, parent.state, acted.state):
                    seen.add(acted.state.cells)
                    yield self._node(acted.state, [*parent.line, move], bonus)


def keeps_to(vocabulary: Vocabulary, before: State, after: State) -> bool:
    """Whether a move makes no avoided word, and a known one if it makes any."""
    made = set(after.marked).difference(before.marked)
    return not made or (vocabulary.allows(made) and any(vocabulary.aims_at(mark.word) for mark in made))
