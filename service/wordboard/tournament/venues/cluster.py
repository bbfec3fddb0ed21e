"""Games on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import Any

from wordboard.core.errors import WordboardError
from wordboard.tournament.referee import Match, play_match
from wordboard.tournament.settings import bad_setting
from wordboard.tournament.venues import Venue, check_commands, lost, release, spread
from wordboard.tournament.venues.release import RELEASE
from wordboard.wire.parsing import Json

_SECONDS_TO_CONNECT = 10
_LEAST_AT_ONCE = 32  # workers may join later
_ADVICE = "Install the same versions on every machine."


@contextmanager
def venue(address: str, warn: Callable[[str], None]) -> Iterator[Venue]:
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
                lambda bots: executor.submit(check_commands, bots).result(),
                partial(spread, executor, partial(_play_as, RELEASE), at_once),
            )
        except dask.KilledWorker:  # Dask gives up on a game after it has lost three workers to it
            raise lost() from None


def _check_releases(client: Any) -> None:
    """Another Wordboard could give other results. We ask by name: a function that it lacks would end its worker."""
    question = resolve_name, f"{release.__name__}:RELEASE"
    answers = {f"the worker {at}": said for at, said in client.run(*question, on_error="return").items()}
    try:
        answers["the scheduler"] = client.run_on_scheduler(*question)
    except (ImportError, AttributeError) as error:
        answers["the scheduler"] = error
    for machine, answer in answers.items():
        if answer != RELEASE:
            theirs = answer if isinstance(answer, str) else "older, or missing,"
            raise bad_setting(f"Wordboard is {RELEASE} here, but {theirs} on {machine}. {_ADVICE}")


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
