"""Drip, a toy that is unlike the two real games wherever the protocol allows. Importing it registers it.

Each Drip adds a letter by chance to the next free cell of a 5 by 5 board, and Wait does nothing at all.
A letter scores the `rules` number, and the game is over when the first row is full.
"""

from dataclasses import dataclass, replace

from wordboard.core.chance import rand
from wordboard.core.errors import game_over, invalid_state
from wordboard.core.grid import EMPTY, Grid
from wordboard.core.player import Decision, Suggestion
from wordboard.engine.registry import register
from wordboard.wire.fields import Choice, Nested, schema
from wordboard.wire.notation import Notation

GRID = Grid(5, 5)


@dataclass(frozen=True)
class State:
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
    type: str = "dripped"
    by_chance = True


class Drip:
    name, rules, default_dictionary = "drip", 1, "excelsior"
    instructions = "Drip until the first row is full."
    chance_in_play = banks_score = True

    def __init__(self, dictionary):
        self.dictionary = dictionary

    def suitability(self):
        return "suitable"

    def new(self, seed):
        return self.evaluate([EMPTY * 5] * 5, seed=seed)

    def evaluate(self, board, *, turn=0, seed=""):
        if list(board[1:]) != [EMPTY * 5] * 4:
            raise invalid_state("Only the first row holds letters.")
        letters = len(board[0].rstrip(EMPTY))
        return Position(State(tuple(board), turn, seed), letters * self.rules, letters == 5)

    def without_seed(self, position):
        return self.with_seed(position, "")

    def with_seed(self, position, seed):
        return replace(position, state=replace(position.state, seed=seed))

    def check_move(self, move):
        return move

    def check_position(self, position):
        pass

    check_playable = check_position

    def legal_moves(self, position, source=None):
        return [] if position.over else ["drip", "wait"]

    def play(self, position, move):
        if position.over:
            raise game_over()
        state, alphabet = position.state, self.dictionary.alphabet
        letter = alphabet[rand(state.seed, "drip", state.turn, len(alphabet))]
        events = [Dripped(letter)] if move == "drip" else []
        cells = "".join(state.board).replace(EMPTY, letter, len(events))
        return self.evaluate(GRID.rows(cells), turn=state.turn + 1, seed=state.seed), events


class DripAgain(Drip):
    rules = 2


def greedy(game, position, turns_left):
    return Decision(["drip"], 0)


def search(game, position, turns_left, effort, vocabulary=None):
    return Decision(["wait", "drip"][-turns_left:], 0)


def suggest(game, position, pace, vocabulary):
    return [Suggestion(["wait"] * turns, (), 0) for turns in pace(range(1, 30))]


def passed_by(game, position, move, pace, vocabulary):
    return ((position.state.turn,), Suggestion(["drip"], (), 0)) if move == "wait" else None


def write_position(game, position):
    state = vars(position.state) | {"dictionary": game.dictionary.id, "rules": game.rules}
    return {"state": state, "score": position.score, "over": position.over}


def notation(*moves):
    field = Nested(schema(do=Choice(*moves, required=True)), lambda do: do, required=True)
    return Notation(GRID, {}, field, lambda move: {"do": move}, write_position, description={})


register(Drip, notation("drip", "wait"), suggest=suggest, passed_by=passed_by, players=__name__)
register(DripAgain, notation("drip", "wait", "rest"), suggest=suggest, passed_by=passed_by, players=__name__)
