"""The operator's limits on searches, and their metrics."""

from contextlib import suppress
from threading import BoundedSemaphore
from time import perf_counter
from typing import Any

from wordboard.api.metrics import Metrics
from wordboard.core.errors import Refused, WordboardError
from wordboard.core.player import EFFORTS
from wordboard.engine.advice import Job, JobRunner

MAX_EFFORTS = ("off", *EFFORTS)


class Searches:
    def __init__(self, search: JobRunner, most: int, max_effort: str, metrics: Metrics) -> None:
        self._search = search
        self._slots = BoundedSemaphore(most)
        self.max_effort = max_effort
        self._allowed = EFFORTS[: MAX_EFFORTS.index(max_effort)]
        self._metrics = metrics

    def run(self, job: Job) -> Any:
        if not self._allowed:
            raise Refused("effort_not_allowed", "This server gives no hints or puzzles.")
        if job.effort not in self._allowed:
            detail = f"This server allows only the effort {' or '.join(self._allowed)}, and this takes {job.effort}."
            raise Refused("effort_not_allowed", detail)
        if not self._slots.acquire(blocking=False):
            raise WordboardError("busy", "Too many searches are running at once; try again shortly.")
        try:
            with suppress(OSError):  # the metrics' folder is gone, as the request's own count will report
                self._metrics.searches.labels(job.game.name, job.effort).inc()
            started = perf_counter()
            found = self._search(job)
        finally:
            self._slots.release()
        with suppress(OSError):
            self._metrics.search_seconds.labels(job.game.name, job.effort).observe(perf_counter() - started)
        return found
