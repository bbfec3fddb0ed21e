"""Playing the games that a folder still lacks: in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from functools import partial
from itertools import islice

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError
from wordboard.engine.specs import pack_words
from wordboard.tournament.folder import Folder
from wordboard.tournament.referee import Match, play_match
from wordboard.tournament.results import Result, Results, result_of
from wordboard.tournament.seats.environment import Environment
from wordboard.tournament.seats.process import check_command
from wordboard.tournament.settings import Bot, bad_setting
from wordboard.wire.parsing import Json

# Plays matches, and gives each with its record as it ends.
Venue = Callable[[Iterator[Match]], Iterator[tuple[Match, Json]]]

_SECONDS_TO_CONNECT = 10


def run(
    folder: Folder,
    dictionary: Dictionary,
    environment: Environment,
    venue: Venue,
    on_result: Callable[[], None],
) -> Results:
    terms, bots = folder.terms, folder.bots
    deals: list[dict[str, Result]] = [{} for _ in range(terms.games)]
    for number, deal in enumerate(deals):
        for bot in bots:
            if result := folder.result(bot, number):
                deal[bot.name] = result
                on_result()
        if len(deal) == len(bots):
            folder.unseal(number)
    words = pack_words(dictionary)
    # Deal by deal, so that records are unsealed as the run goes.
    matches = (
        Match(terms, bot, number, folder.seed(number), words, environment)
        for number, deal in enumerate(deals)
        for bot in bots
        if bot.name not in deal
    )
    for match, record in venue(matches):
        deal = deals[match.number]
        deal[match.bot.name] = result_of(record)
        folder.keep(match.bot, match.number, record, last=len(deal) == len(bots))
        if len(deal) == len(bots):
            folder.unseal(match.number)
        on_result()
    folder.reveal()
    return {bot.name: [deal[bot.name] for deal in deals] for bot in bots}


def check_commands(bots: list[Bot]) -> None:
    for bot in bots:
        if bot.kind == "exec":
            check_command(bot)


@contextmanager
def on_this_machine(jobs: int, bots: list[Bot]) -> Iterator[Venue]:
    check_commands(bots)
    if jobs == 1:
        yield lambda matches: ((match, play_match(match)) for match in matches)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_the_referee) as pool:
        try:
            yield partial(_spread, pool, 2 * jobs)
        except BaseException:
            for job in multiprocessing.active_children():
                job.kill()
            raise


@contextmanager
def on_a_cluster(address: str, bots: list[Bot]) -> Iterator[Venue]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise bad_setting("--scheduler needs Dask. In a clone of Wordboard: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise bad_setting(f"Cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        executor.submit(check_commands, bots).result()
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        try:
            yield partial(_spread, executor, max(32, 2 * threads))
        except KilledWorker:  # Dask gives up on a game after it has lost three workers to it
            raise _lost() from None


def _spread(executor: Executor, at_once: int, matches: Iterator[Match]) -> Iterator[tuple[Match, Json]]:
    """Only so many games are out at a time, so finished records never pile up in memory."""
    out: dict[Future[Json], Match] = {}
    try:
        while out := out | {
            executor.submit(play_match, each): each for each in islice(matches, at_once - len(out))
        }:
            for ended in wait(out, return_when=FIRST_COMPLETED).done:
                yield out.pop(ended), ended.result()
    except (BrokenExecutor, CancelledError):
        raise _lost() from None


def _lost() -> WordboardError:
    return WordboardError(
        "internal", "A job's process or the cluster was lost. Run the same command to resume."
    )


def _follow_the_referee() -> None:
    """A job ends when the referee does, even by kill -9. Its bot's guard then ends the bot."""

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_it, daemon=True).start()
