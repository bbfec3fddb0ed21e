"""What stays in memory of finished games."""

from typing import NamedTuple

from wordboard.wire.parsing import Json

OUTCOMES = ("finished", "turn_limit", "timeout", "illegal_move", "crash")


class Result(NamedTuple):
    score: int
    outcome: str
    turns: int
    reason: str | None


Results = dict[str, list[Result]]  # by bot's name, then by game number


def result_of(record: Json) -> Result:
    meta = record["meta"]
    return Result(meta["counted_score"], meta["outcome"], len(record["moves"]), meta["reason"])


def forfeits(games: list[Result]) -> list[tuple[int, Result]]:
    """The games that a bot forfeited, each with its number."""
    return [(number, result) for number, result in enumerate(games) if result.reason]
