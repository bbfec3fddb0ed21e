"""Beam search over free moves, and the choice of a move that is not free."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordboard.core.grid import exchange
from wordboard.games.wordmove.board import GRID
from wordboard.games.wordmove.players.aims import Aim
from wordboard.games.wordmove.players.survey import Surveyor
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, State

_PAID_TRIES = 40
_BOARD_WORK = 500  # what a board costs beside its moves, counted in moves


class Beam(NamedTuple):
    width: int  # on a crowded board; with more moves it is narrower, for the same work and memory
    depth: int
    checked: int = 1  # moves played by the rules for each one kept, where the survey is only a guess


class Node(NamedTuple):
    value: int
    state: State
    line: list[Action]
    hope: int = 0


class Guess(NamedTuple):
    parent: Node
    source: int
    target: int
    hope: int


class Explorer:
    """Moves are ranked by the survey, and then played by the rules' own first stage."""

    def __init__(self, game: WordMove, surveyor: Surveyor, aim: Aim) -> None:
        self._game, self._surveyor, self._aim = game, surveyor, aim
        self.boards = 0

    def free_lines(self, state: State, beam: Beam, turns: int) -> list[Node]:
        """The best line of free moves of each length that it finds, from the empty one on."""
        nodes, seen = [self._node(state, [])], {state.cells}
        found = nodes[:1]
        for _ in range(min(beam.depth, turns)):
            moves, guesses = self._guesses(nodes, free=True)
            width = 1 + (beam.width - 1) * _BOARD_WORK // (_BOARD_WORK + moves // len(nodes))
            children = list(islice(self._children(guesses, seen, free=True), beam.checked * width))
            if not children:
                break
            found.append(max(children, key=lambda node: node.value))
            nodes = sorted(children, key=lambda node: -node.value - node.hope)[:width]
        return found

    def best_of(self, lines: list[Node]) -> Node:
        """The one that gains the most beyond the cost of its turns."""
        turn_cost = self._aim.turn_cost(lines[0].state)
        return max(lines, key=lambda node: node.value - turn_cost * len(node.line))

    def best_paid_move(self, state: State) -> Node | None:
        """The best of the moves that are expected to bring letters."""
        _, guesses = self._guesses([self._node(state, [])], free=False)
        children = self._children(guesses, set(), free=False)
        return max(islice(children, _PAID_TRIES), key=lambda node: node.value, default=None)

    def markings(self, state: State) -> list[Node]:
        """What each legal `mark` leads to."""
        marks = (move for move in self._game.other_moves(state) if isinstance(move, Mark))
        return [self._node(self._game.act(state, move).state, [move]) for move in marks]

    def _node(self, state: State, line: list[Action], hope: int = 0) -> Node:
        return Node(self._aim.value(state), state, line, hope)

    def _guesses(self, nodes: list[Node], *, free: bool) -> tuple[int, Iterator[Guess]]:
        """How many moves these boards have, and those of one kind, the most promising first."""
        states, aim = [node.state for node in nodes], self._aim
        moves, effects = self._surveyor.survey([state.cells for state in states], aim.first, aim.carried)
        gain, hope = aim.promise(states, moves, effects)
        self.boards += len(gain)
        rank = np.array([node.value for node in nodes])[moves.board] + gain + hope
        wanted = np.flatnonzero(effects.free == free)
        # A stable sort, so that ties break the same way on every machine.
        order = wanted[np.argsort(-rank[wanted], kind="stable")]
        sources, targets = moves.ends
        return len(gain), (
            Guess(nodes[moves.board[n]], int(sources[n]), int(targets[n]), int(hope[n])) for n in order
        )

    def _children(self, guesses: Iterator[Guess], seen: set[str], *, free: bool) -> Iterator[Node]:
        for parent, source, target, hope in guesses:
            if exchange(parent.state.cells, source, target) not in seen:
                move = Move(GRID.cells[source], GRID.cells[target])
                acted = self._game.act(parent.state, move)
                if not (free and acted.letters_due):
                    seen.add(acted.state.cells)
                    yield self._node(acted.state, [*parent.line, move], hope)
