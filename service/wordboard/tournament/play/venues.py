"""A venue is where games are played: on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import warnings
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
from hashlib import sha256
from importlib.metadata import version
from itertools import islice
from operator import call
from typing import Any, NamedTuple

from wordboard.core.errors import WordboardError
from wordboard.core.files import PACKAGE
from wordboard.tournament.play.referee import Match, play_match
from wordboard.tournament.settings import bad_setting
from wordboard.tournament.settings.plan import Plan
from wordboard.wire.parsing import Json

_SOURCES = sorted(PACKAGE.rglob("*.py"))
_CODE = sha256("".join(path.read_text("utf-8") for path in _SOURCES).encode())
# Two clones may differ and have the same version number, so the code is hashed too.
RELEASE = f"{version('wordboard')} (code {_CODE.hexdigest()[:8]})"

_SECONDS_TO_CONNECT = 10
_LEAST_AT_ONCE = 32  # a cluster's workers may join later
_ADVICE = "Install the same versions on every machine."


class Venue(NamedTuple):
    call: Callable[..., Any]  # a function with its arguments, on a machine where the bots run
    call_on_each: Callable[[Callable[[], Any]], list[Any]]
    play: Callable[[Iterator[Match]], Iterator[tuple[Match, Json]]]  # each with its record, as it ends


def _call_here(function: Callable[[], Any]) -> list[Any]:
    return [function()]


def _play_in_parallel(
    executor: Executor, referee: Callable[[Match], Json], at_once: int, matches: Iterator[Match]
) -> Iterator[tuple[Match, Json]]:
    """Submits at most `at_once` games at a time, so finished records never pile up in memory."""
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
        raise _lost() from None


def _lost() -> WordboardError:
    return WordboardError(
        "internal",
        "A job's process or the cluster was lost. Run the same command again; a tournament resumes.",
    )


def venue_for(plan: Plan, warn: Callable[[str], None]) -> AbstractContextManager[Venue]:
    return this_machine(plan.jobs) if plan.scheduler is None else cluster(plan.scheduler, warn)


@contextmanager
def this_machine(jobs: int) -> Iterator[Venue]:
    if jobs == 1:
        yield Venue(call, _call_here, lambda matches: ((match, play_match(match)) for match in matches))
        return
    # The pool starts a helper process, which inherits this mask and so outlasts a hangup, as it does Ctrl-C.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_the_referee)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    with pool:
        try:
            yield Venue(call, _call_here, partial(_play_in_parallel, pool, play_match, 2 * jobs))
        except BaseException:
            for job in multiprocessing.active_children():
                job.kill()
            raise


def _follow_the_referee() -> None:
    """A job ends when the referee does, even by kill -9. Its bot's guard then ends the bot."""

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_it, daemon=True).start()


@contextmanager
def cluster(address: str, warn: Callable[[str], None]) -> Iterator[Venue]:
    try:
        import distributed
    except ImportError:
        raise bad_setting("--scheduler needs Dask. In a clone of Wordboard: pip install '.[dask]'") from None
    dask: Any = distributed  # it has few annotations
    try:
        # Dask's own warning is a table of every package.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")
            client = dask.Client(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise bad_setting(f"Cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        _check_releases(client)
        if difference := _other_dask(client.get_versions()):
            warn(difference)
        executor = client.get_executor(pure=False)
        at_once = max(_LEAST_AT_ONCE, 2 * sum(client.nthreads().values()))
        try:
            yield Venue(
                lambda function, *arguments: executor.submit(partial(function, *arguments)).result(),
                lambda function: list(client.run(function).values()),
                partial(_play_in_parallel, executor, partial(_play_as, RELEASE), at_once),
            )
        except dask.KilledWorker:  # Dask gives up on a game after it has lost three workers to it
            raise _lost() from None


def _release() -> str:
    return RELEASE


def _check_releases(client: Any) -> None:
    """Other code could give other results."""
    answers = {f"the worker {at}": said for at, said in client.run(_release, on_error="return").items()}
    try:
        answers["the scheduler"] = client.run_on_scheduler(_release)
    except Exception as error:  # Dask passes on whatever was raised there
        answers["the scheduler"] = error
    for machine, answer in answers.items():
        if answer != RELEASE:
            raise bad_setting(f"Wordboard is {RELEASE} here, but {machine} answers {answer}. {_ADVICE}")


def _other_dask(versions: Json) -> str | None:
    """The first difference in Dask or Python. It often does no harm."""
    ours = versions["client"]["packages"]
    for machine, theirs in ({"the scheduler": versions["scheduler"]} | versions["workers"]).items():
        for package in ("distributed", "dask", "python"):
            if (found := theirs["packages"].get(package)) != ours[package]:
                return f"{package} is {ours[package]} here, but {found} on {machine}. {_ADVICE}"
    return None


def _play_as(wanted: str, match: Match) -> Json:
    """For a worker that joined after the releases were checked."""
    if wanted != RELEASE:
        raise WordboardError("internal", f"Wordboard is {wanted} here, but {RELEASE} on a worker. {_ADVICE}")
    return play_match(match)
