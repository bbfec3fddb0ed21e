"""Drip, a toy that is unlike the two real games wherever a definition allows. Importing it registers it.

The board is 1 by 4. A move drips a letter into an empty cell, or waits. A letter scores the `rules` number, and the
game is over when the board is full. Rules 1 have chance and no optional part, and each later set has more.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from wordboard.core.advice import Decision, Missed, Suggestion
from wordboard.core.chance import rand
from wordboard.core.errors import Refused, game_over, invalid_state
from wordboard.core.grid import EMPTY, Grid, name
from wordboard.engine.registry import register
from wordboard.games import Definition, MoveField, Progress, Wording
from wordboard.games.encoding import Encoding, scaled
from wordboard.wire.fields import Choice, Coordinates, Nested, schema
from wordboard.wire.notation import Notation

GRID = Grid(1, 4)


@dataclass(frozen=True)
class Move:
    do: str
    at: tuple = (0, 0)


class State(NamedTuple):
    board: tuple
    turn: int
    seed: str


@dataclass(frozen=True)
class Position:
    state: State
    score: int
    over: bool
    words = highlighted = ()
    points = 0


@dataclass(frozen=True)
class Dripped:
    letter: str
    by_chance: bool
    type: str = "dripped"


WAIT = Move("wait")


def drips(position):
    return [Move("drip", (0, col)) for col, held in enumerate(position.state.board[0]) if held == EMPTY]


class Drip:
    name, rules, default_dictionary = "drip", 1, "excelsior"
    instructions = "Drip until the board is full."
    chance_in_play = banks_score = True

    def __init__(self, dictionary):
        self.dictionary = dictionary

    def suitability(self):
        return "suitable"

    def new(self, seed):
        return self.evaluate([EMPTY * 4], seed=str(seed))

    def evaluate(self, board, *, turn=0, seed=""):
        if list(map(len, board)) != [4]:
            raise invalid_state("The board is one row of four cells.")
        letters = 4 - board[0].count(EMPTY)
        return Position(State(tuple(board), turn, seed), letters * self.rules, letters == 4)

    def without_seed(self, position):
        return self.with_seed(position, "")

    def with_seed(self, position, seed):
        return replace(position, state=position.state._replace(seed=seed))

    def check_move(self, move):
        return move

    def check_position(self, position):
        pass

    check_playable = check_position

    def legal_moves(self, position, source=None):
        moves = [] if position.over else [*drips(position), WAIT]
        return [move for move in moves if source in (None, move.at)]

    def play(self, position, move):
        if position.over:
            raise game_over()
        (row,), turn, seed = position.state
        if move.do != "drip":
            return self.evaluate([row], turn=turn + 1, seed=seed), []
        if move not in drips(position):
            raise Refused("not_vacant", f"{name(move.at)} is wet already.")
        letter = "ABC"[rand(seed, "drip", turn, 3) if self.chance_in_play else 0]
        index = GRID.index(move.at)
        after = self.evaluate(GRID.rows(row[:index] + letter + row[index + 1 :]), turn=turn + 1, seed=seed)
        return after, [Dripped(letter, self.chance_in_play)]


class SureDrip(Drip):
    rules, chance_in_play = 2, False


class PuzzlingDrip(SureDrip):
    rules = 3


class Players:
    def greedy(self, game, position, turns_left):
        return Decision(drips(position)[:1], 0)

    def search(self, game, position, turns_left, effort, vocabulary):
        return Decision([WAIT, drips(position)[0]][-turns_left:], 0)


class DripEncoding(Encoding):
    actions, numbers_at, numbers = 5, 4, 1

    def __init__(self, game):
        self.game = game

    def observe(self, position, turns_left):
        return np.array(
            [*(held != EMPTY for held in position.state.board[0]), scaled(turns_left)], np.float32
        )

    def action_of(self, move):
        return GRID.index(move.at) if move.do == "drip" else 4

    def move_of(self, action):
        return Move("drip", GRID.cells[action]) if action < 4 else WAIT

    def dense_bonus(self, position):
        return 0


def suggest(game, position, vocabulary):
    return [Suggestion([WAIT] * turns, (), 0) for turns in range(1, 30)]


def review(game, played, vocabulary):
    for turn, move in enumerate(played.moves):
        if move == WAIT:
            line = drips(played.positions[turn])
            yield Missed(turn, Suggestion(line[:1], (), 0), "waited", 1, line)


def finish(game, position, effort, vocabulary, given):
    return drips(position), len(drips(position))


def puzzle(game, seed, steps, vocabulary):
    moves = drips(game.new(seed))
    return moves[:-steps], moves[-steps:]


def write_move(move):
    return {"do": move.do} | ({"at": move.at} if move.do == "drip" else {})


def write_position(position):
    return {"state": position.state._asdict(), "score": position.score, "over": position.over}


def notation(*kinds):
    move = Nested(schema(do=Choice(*kinds, required=True), at=Coordinates(GRID)), Move, required=True)
    return Notation(GRID, {}, move, write_move, write_position, description={})


FIRST = Definition(
    kind=Drip,
    notation=notation("drip", "wait"),
    wording=Wording(
        move_forms='{"do": "drip", "at": [row, col]} or {"do": "wait"}',
        move_fields={"do": MoveField("What to do", ("drip", "wait")), "at": MoveField("Where to drip")},
        move_example='{"do": "wait"}',
        move_pattern="(?P<do>drip|wait)(?: at (?P<at>CELL))?",
        describe_move=lambda move: f"drip at {name(move.at)}" if move.do == "drip" else move.do,
        describe_miss=lambda missed: missed.kind,
    ),
    progress=Progress(lambda position, _: 4 - len(drips(position)), "the number of wet cells"),
    suggest=lambda: suggest,
    review=lambda: review,
    players=Players,
)
SECOND = replace(FIRST, kind=SureDrip, notation=notation("drip", "wait", "rest"), encoding=DripEncoding)
THIRD = replace(SECOND, kind=PuzzlingDrip, finish=lambda: finish, puzzle=lambda: puzzle)
DEFINITIONS = [FIRST, SECOND, THIRD]

for each in DEFINITIONS:
    register(each)
