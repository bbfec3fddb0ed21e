"""The operator's limits on searches, and their metrics."""

from contextlib import suppress
from time import perf_counter
from typing import Any

from wordboard.api.metrics import Metrics
from wordboard.api.waiting import Queue
from wordboard.core.advice import EFFORTS
from wordboard.core.errors import Refused
from wordboard.engine.advice import Job, JobRunner

MAX_EFFORTS = ("off", *EFFORTS)
_GUESSED_SECONDS = {"low": 0.25, "normal": 1, "high": 4, "review": 1}


class Searches:
    def __init__(self, search: JobRunner, queue: Queue, max_effort: str, metrics: Metrics) -> None:
        self._search = search
        self._queue = queue
        self.max_effort = max_effort
        self._allowed = EFFORTS[: MAX_EFFORTS.index(max_effort)]
        self._metrics = metrics

    def run(self, job: Job) -> Any:
        if job.effort != "review":
            self._check_effort(job.effort)
        elif not self._queue.room:  # where it could not wait, a review is better run than refused
            return self._search(job)
        labels = job.bound.game.name, job.effort
        with self._queue.turn((job.task, *labels), _GUESSED_SECONDS[job.effort]):
            with suppress(OSError):  # the metrics' folder is gone, as the request's own count will report
                self._metrics.searches.labels(*labels).inc()
            started = perf_counter()
            found = self._search(job)
        with suppress(OSError):
            self._metrics.search_seconds.labels(*labels).observe(perf_counter() - started)
        return found

    def _check_effort(self, effort: str) -> None:
        if not self._allowed:
            raise Refused("effort_not_allowed", "This server gives no hints or puzzles.")
        if effort not in self._allowed:
            detail = (
                f"This server allows only the effort {' or '.join(self._allowed)}, and this takes {effort}."
            )
            raise Refused("effort_not_allowed", detail)
