"""Prometheus metrics, summed over the workers through files in one folder.

Every label's values come from our own code, never from a request, so their number is bounded.
"""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess, values

_FOLDER_PREFIX = "wordboard-metrics-"
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self) -> None:
        self._folder = _fresh_folder()
        # Files are named by the worker's slot, not its process id. A worker that replaces a dead one
        # counts on from that one's files, so totals never fall and files never pile up.
        self.slot = 0
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(self._folder)
        values.ValueClass = values.MultiProcessValue(lambda: self.slot)  # type: ignore[no-untyped-call]

        self._requests = Counter(
            "wordboard_requests", "Requests answered.", ["route", "status"], registry=None
        )
        self._latency = Histogram(
            "wordboard_request_seconds", "Time to make an answer.", ["route"], buckets=_SECONDS, registry=None
        )
        self._refusals = Counter("wordboard_refusals", "Error answers.", ["route", "code"], registry=None)
        self._moves = Counter(
            "wordboard_moves", "Moves played through the move call.", ["game"], registry=None
        )
        self.searches = Counter("wordboard_searches", "Searches started.", ["game", "effort"], registry=None)
        self.search_seconds = Histogram(
            "wordboard_search_seconds",
            "Time in a search.",
            ["game", "effort"],
            buckets=_SECONDS[5:],
            registry=None,
        )
        self.restarts = Counter(
            "wordboard_worker_restarts", "Workers that replaced a dead one.", registry=None
        )
        self.recorder = cache(self._recorder)

    def _recorder(self, route: str, status: int, code: str | None) -> Callable[[float], None]:
        """What counts one kind of answer, given its seconds. Finding labels costs more than counting."""
        counters = [self._requests.labels(route, status)]
        if code:
            counters.append(self._refusals.labels(route, code))
        elif route.endswith("/move"):
            counters.append(self._moves.labels(route.split("/")[2]))
        latency = self._latency.labels(route)

        def record(seconds: float) -> None:
            latency.observe(seconds)
            for counter in counters:
                counter.inc()

        return record

    def exposition(self) -> bytes:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry, str(self._folder))  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _fresh_folder() -> Path:
    """A new folder, locked for as long as the server lives. Those that killed servers left are removed."""
    for old in Path(tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*/locked"):
        with suppress(OSError), old.open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(old.parent)
    folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX))
    # Locked before it gets its name, or a server that starts at the same moment could take it for stale.
    fcntl.flock(os.open(folder / "lock", os.O_CREAT | os.O_RDONLY), fcntl.LOCK_EX)
    (folder / "lock").rename(folder / "locked")
    return folder
