"""The built-in players by name, and hints."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from wordboard.core.errors import Malformed
from wordboard.core.game import AnyGame
from wordboard.core.player import EFFORTS, NO_LIMIT, Effort, Player, random, without_seed
from wordboard.core.replay import follow

PLAYERS = ("random", "greedy", "search")


def player(game: AnyGame, name: str, effort: Effort = "normal") -> Player:
    if name == "random":
        return random
    # Imported only now: the players need NumPy, and the rules and the web workers do not.
    module = import_module(f"wordboard.games.{game.name}.players")
    chosen: Player = module.greedy if name == "greedy" else partial(module.search, effort=effort)
    return chosen


class Follower:
    """Plays a game a move at a time, and asks its player again only when the last line is used up or left."""

    def __init__(self, game: AnyGame, chosen: Player) -> None:
        self._game, self._player = game, chosen
        self._line: list[Any] = []
        self._expected: object = None
        self.boards = 0

    def move(self, position: Any, turns_left: int) -> Any:
        position = without_seed(position)
        if not self._line or (position.state, turns_left) != self._expected:
            self._line, boards = self._player(self._game, position, turns_left)
            self.boards += boards
        move = self._line.pop(0)
        if self._line:
            self._expected = (self._game.play(position, move)[0].state, turns_left - 1)
        return move


class Hint(NamedTuple):
    """A legal line of play, with the score at its end and whether the game is surely over there."""

    line: list[Any]
    score: int
    over: bool


def hint(
    game: AnyGame,
    position: Any,
    *,
    effort: Effort = "normal",
    turns_left: int | None = None,
    line: Sequence[Any] = (),
) -> Hint:
    """The best line that the search finds. A given `line` is replaced only by a strictly better one."""
    if effort not in EFFORTS:
        raise Malformed("invalid_request", f"The effort must be one of {', '.join(EFFORTS)}.")
    if line and game.chance_in_play:
        raise Malformed(
            "invalid_request", f"A hint for {game.name} takes no line: chance would decide its score."
        )
    game.check_playable(position)
    position = without_seed(position)
    follow(game, position, line)
    turns = NO_LIMIT if turns_left is None else turns_left
    if position.over or turns <= 0:
        return Hint([], position.score, position.over)
    found = _outcome(game, position, player(game, "search", effort)(game, position, turns).line)
    if not line:
        return found
    return max(_outcome(game, position, line[:turns]), found, key=lambda each: (each.over, each.score))


def _outcome(game: AnyGame, position: Any, line: Sequence[Any]) -> Hint:
    by_chance = False
    for move in line:
        position, events = game.play(position, move)
        by_chance = any(event.type in ("letter_added", "scramble") for event in events)
    return Hint(list(line), position.score, position.over and not by_chance)
