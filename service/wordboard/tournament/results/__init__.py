"""What stays in memory of finished games."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256
from typing import NamedTuple

from wordboard.core.game import AnyGame, Position
from wordboard.tournament.manifest import Tally
from wordboard.wire.parsing import Json

FORFEITS = ("timeout", "illegal_move", "crash")
OUTCOMES = ("finished", "turn_limit", *FORFEITS)

# Given a number of steps and a label, it shows progress, and gives a function to call after each step.
Progress = Callable[[int, str], AbstractContextManager[Callable[[], None]]]


class Result(NamedTuple):
    counted: int
    reached: int  # more than `counted` if the game's score counts only once it is over, and it was not
    outcome: str
    turns: int


Games = dict[int, Result]  # by number
Results = dict[str, Games]  # by bot's name


def counted_score(game: AnyGame, end: Position) -> int:
    return end.score if end.over or game.banks_score else 0


def result_of(record: Json) -> Result:
    meta = record["meta"]
    return Result(meta["counted_score"], record["score"], meta["outcome"], len(record["moves"]))


def tally(games: Games) -> Tally:
    lines = (
        f"{number} {g.counted} {g.reached} {g.outcome} {g.turns}\n" for number, g in sorted(games.items())
    )
    return Tally(len(games), sha256("".join(lines).encode()).hexdigest())


def forfeits(games: Games) -> list[int]:
    """The numbers of the games that a bot forfeited."""
    return sorted(number for number, result in games.items() if result.outcome in FORFEITS)
