"""A venue is where games are played: on this machine, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from itertools import islice
from typing import NamedTuple

from wordboard.core.errors import WordboardError
from wordboard.tournament.referee import Match
from wordboard.tournament.seats.process import check_command
from wordboard.tournament.settings import Bot
from wordboard.wire.parsing import Json


class Venue(NamedTuple):
    check: Callable[[list[Bot]], None]  # refuses bots that could not start there
    play: Callable[
        [Iterator[Match]], Iterator[tuple[Match, Json]]
    ]  # gives each match with its record as it ends


def check_commands(bots: list[Bot]) -> None:
    for bot in bots:
        if bot.kind == "exec":
            check_command(bot)


def spread(
    executor: Executor, referee: Callable[[Match], Json], at_once: int, matches: Iterator[Match]
) -> Iterator[tuple[Match, Json]]:
    """Only so many games are out at a time, so finished records never pile up in memory."""
    out: dict[Future[Json], Match] = {}
    try:
        while out := out | {
            executor.submit(referee, each): each for each in islice(matches, at_once - len(out))
        }:
            for ended in wait(out, return_when=FIRST_COMPLETED).done:
                yield out.pop(ended), ended.result()
    except (BrokenExecutor, CancelledError):
        raise lost() from None


def lost() -> WordboardError:
    return WordboardError(
        "internal", "A job's process or the cluster was lost. Run the same command to resume."
    )
