"""A venue is where games are played: on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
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
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import islice
from operator import call
from typing import Any, NamedTuple

from wordboard.core.errors import WordboardError, count
from wordboard.tournament.play.referee import Match, play_match
from wordboard.tournament.settings import Bot, bad_setting
from wordboard.tournament.settings.plan import Plan
from wordboard.wire.parsing import Json


class Venue(NamedTuple):
    call: Callable[..., Any]  # a function with its arguments, on a machine where the bots run
    call_on_each: Callable[[Callable[[], Any]], list[Any]]
    play: Callable[[Iterator[Match]], Iterator[tuple[Match, Json]]]  # each with its record, as it ends
    jobs: int = 1  # the games that one machine plays at once
    send_copies: Callable[[list[Bot]], None] = lambda _: None  # to wherever those bots will play


def _call_here(function: Callable[[], Any]) -> list[Any]:
    return [function()]


def play_in_parallel(
    executor: Executor, referee: Callable[[Match], Json], at_once: int, matches: Iterator[Match]
) -> Iterator[tuple[Match, Json]]:
    """Yield each match with its record as it ends. Only `at_once` are submitted, so records never pile up."""
    running: dict[Future[Json], Match] = {}
    try:
        while True:
            for match in islice(matches, at_once - len(running)):
                running[executor.submit(referee, match)] = match
            if not running:
                return
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(ended), ended.result()
    except (BrokenExecutor, CancelledError):
        raise lost() from None


def lost() -> WordboardError:
    return WordboardError(
        "internal",
        "A job's process or the cluster was lost. Run the same command again; a tournament resumes.",
    )


def venue_for(plan: Plan, warn: Callable[[str], None]) -> AbstractContextManager[Venue]:
    if plan.scheduler is not None:
        try:
            from wordboard.tournament.play.cluster import cluster
        except ImportError:
            raise bad_setting(
                "--scheduler needs Dask. In a clone of Wordboard: pip install '.[dask]'"
            ) from None
        return cluster(plan.scheduler, warn)
    # A bot with the network mostly waits, so such bots may share a core.
    computes = not plan.setup.trust_bots and any(bot.kind == "exec" and not bot.network for bot in plan.bots)
    if computes and 0 < len(_cores()) < plan.jobs:
        warn(f"Playing {count(len(_cores()), 'game')} at once, since each bot needs a core of its own.")
        return this_machine(len(_cores()))
    return this_machine(plan.jobs)


def _cores() -> list[int]:
    """List the cores that this process may use, or none on a system that cannot hold a process to some of them."""
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []


@contextmanager
def this_machine(jobs: int) -> Iterator[Venue]:
    if jobs == 1:
        yield Venue(call, _call_here, lambda matches: ((match, play_match(match)) for match in matches))
        return
    # The pool starts a helper process, which inherits this mask and so outlasts a hangup, as it does Ctrl-C.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(jobs, context, _start_job, (context.Value("i"), jobs))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    with pool:
        try:
            yield Venue(call, _call_here, partial(play_in_parallel, pool, play_match, 2 * jobs), jobs)
        except BaseException:
            for job in multiprocessing.active_children():
                job.kill()
            raise


def _start_job(started: Any, jobs: int) -> None:
    """Set up a job's process. It takes an equal share of the cores, which its confined bots cannot leave.

    It ends when the referee does, even by kill -9. Its bot's guard then ends the bot.
    """
    with started.get_lock():
        number, started.value = started.value, started.value + 1
    if share := len(_cores()) // jobs:
        os.sched_setaffinity(0, _cores()[number * share : (number + 1) * share])

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_it, daemon=True).start()
