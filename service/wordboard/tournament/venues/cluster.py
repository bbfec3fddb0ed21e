"""Games on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from wordboard.core.errors import WordboardError
from wordboard.tournament.referee import Match, play_match
from wordboard.tournament.settings import bad_setting
from wordboard.tournament.venues import Venue, check_commands, lost, spread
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
        _compare_versions(client.get_versions(packages=["wordboard"]), warn)
        executor = client.get_executor(pure=False)
        at_once = max(_LEAST_AT_ONCE, 2 * sum(client.nthreads().values()))
        try:
            yield Venue(
                lambda bots: executor.submit(check_commands, bots).result(),
                partial(spread, executor, partial(_play_as, version("wordboard")), at_once),
            )
        except dask.KilledWorker:  # Dask gives up on a game after it has lost three workers to it
            raise lost() from None


def _compare_versions(versions: Json, warn: Callable[[str], None]) -> None:
    """Another Wordboard could give other results, so it is refused. Another Dask or Python often works."""
    ours = versions["client"]["packages"]
    machines = {f"the worker {address}": each for address, each in versions["workers"].items()}
    machines["the scheduler"] = versions["scheduler"]

    def first_difference(*packages: str) -> str | None:
        for machine, theirs in machines.items():
            for package in packages:
                if (found := theirs["packages"].get(package)) != ours[package]:
                    return (
                        f"{package} is {ours[package]} here, but {found or 'missing'} on {machine}. {_ADVICE}"
                    )
        return None

    if difference := first_difference("wordboard"):
        raise bad_setting(difference)
    if difference := first_difference("distributed", "dask", "python"):
        warn(difference)


def _play_as(release: str, match: Match) -> Json:
    """For a worker that joined after the versions were compared."""
    if (ours := version("wordboard")) != release:
        raise WordboardError("internal", f"wordboard is {release} here, but {ours} on a worker. {_ADVICE}")
    return play_match(match)
