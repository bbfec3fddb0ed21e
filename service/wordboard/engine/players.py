"""The built-in players by name."""

from typing import Generic, cast

from wordboard.core.advice import EFFORTS, EVERY_WORD, Effort, Player, random
from wordboard.core.errors import quote
from wordboard.core.game import M, P
from wordboard.games import BoundGame, Definition

PLAYERS = ("random", "greedy", "search")


def player(definition: Definition[P, M], name: str, effort: Effort = "normal") -> Player[P, M]:
    if name == "random":
        return random
    players = definition.players()
    if name == "greedy":
        return players.greedy
    return lambda game, position, turns_left: players.search(game, position, turns_left, effort, EVERY_WORD)


def read_builtin(text: str) -> tuple[str, Effort | None]:
    """Split text such as "search:low" into a built-in player's name and its effort, if one is given."""
    choices = [*PLAYERS, *(f"search:{effort}" for effort in EFFORTS)]
    if text not in choices:
        raise ValueError(f"there is no built-in player {quote(text)}; choose from {', '.join(choices)}")
    name, _, effort = text.partition(":")
    return name, cast(Effort, effort) or None


class Follower(Generic[P, M]):
    """A player that plays a move at a time, and plans again only when its line is used up or the game leaves it."""

    def __init__(self, bound: BoundGame[P, M], name: str, effort: Effort = "normal") -> None:
        self._game, self._player = bound.game, player(bound.definition, name, effort)
        self._line: list[M] = []
        self._expected: object = None
        self.boards = 0

    def move(self, position: P, turns_left: int) -> M:
        position = self._game.without_seed(position)
        if not self._line or (position.state, turns_left) != self._expected:
            self._line, boards = self._player(self._game, position, turns_left)
            self.boards += boards
        move = self._line.pop(0)
        if self._line:
            self._expected = (self._game.play(position, move)[0].state, turns_left - 1)
        return move
