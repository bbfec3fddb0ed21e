"""Beam search over free moves, and the choice of a move that is not free."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordboard.games.wordmove.board import AREA, GRID
from wordboard.games.wordmove.players.aims import FORBIDDEN, Aim
from wordboard.games.wordmove.players.survey import Surveyor
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action, Mark, Move, State

_BRANCHES = 20
_CHECKED_FOR_EACH_KEPT = 3


class Node(NamedTuple):
    value: int
    state: State
    line: list[Action]


class Guess(NamedTuple):
    gain: int
    hope: int
    move: Move


class Explorer:
    """Moves are guessed by the survey, and then played by the rules' own first stage."""

    def __init__(self, game: WordMove, surveyor: Surveyor, aim: Aim) -> None:
        self._game, self._surveyor, self._aim = game, surveyor, aim
        self.boards = 0

    def best_free_line(self, state: State, width: int, depth: int) -> Node:
        """The line that gains the most beyond the cost of its turns. It is empty if none does."""
        turn_cost = self._aim.turn_cost(state)
        best = self._node(state, [])
        beam, seen = [best], {state.cells}
        for _ in range(depth):
            guesses = [
                (node, guess) for node in beam for guess in self._guesses(node.state, _BRANCHES, free=True)
            ]
            guesses.sort(key=lambda pair: -(pair[0].value + pair[1].gain + pair[1].hope))
            children = []
            for node, guess in guesses:
                acted = self._game.act(node.state, guess.move)
                if not acted.letters_due and acted.state.cells not in seen:
                    seen.add(acted.state.cells)
                    children.append((self._node(acted.state, [*node.line, guess.move]), guess.hope))
                    if len(children) == _CHECKED_FOR_EACH_KEPT * width:
                        break
            best = max(
                [best, *(child for child, _ in children)],
                key=lambda node: node.value - turn_cost * len(node.line),
            )
            children.sort(key=lambda pair: -(pair[0].value + pair[1]))
            beam = [child for child, _ in children[:width]]
        return best

    def best_paid_move(self, state: State, tries: int) -> Node | None:
        """The best of the moves that bring letters."""
        ranked = []
        for guess in self._guesses(state, tries, free=False):
            acted = self._game.act(state, guess.move)
            if acted.letters_due:
                ranked.append((self._node(acted.state, [guess.move]), guess.hope))
        return max(ranked, key=lambda pair: pair[0].value + pair[1])[0] if ranked else None

    def markings(self, state: State) -> list[Node]:
        """What each legal `mark` leads to."""
        marks = (move for move in self._game.other_moves(state) if isinstance(move, Mark))
        return [self._node(self._game.act(state, move).state, [move]) for move in marks]

    def _node(self, state: State, line: list[Action]) -> Node:
        return Node(self._aim.value(state), state, line)

    def _guesses(self, state: State, most: int, *, free: bool) -> Iterator[Guess]:
        survey = self._surveyor.survey(state.cells)
        gain, hope = (table.ravel() for table in self._aim.promise(state, survey))
        moves = np.flatnonzero(
            (survey.reach & (survey.free_moves() == free)).ravel() & (gain > FORBIDDEN // 2)
        )
        self.boards += len(moves)
        # The move is part of the key, so that ties break the same way on every machine.
        for key in np.sort(moves - (gain[moves] + hope[moves]) * AREA**2)[:most].tolist():
            move = key % AREA**2
            yield Guess(
                int(gain[move]), int(hope[move]), Move(GRID.cells[move // AREA], GRID.cells[move % AREA])
            )
