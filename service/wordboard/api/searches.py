"""The operator's limits on searches, and their metrics."""

from contextlib import suppress
from threading import BoundedSemaphore
from time import perf_counter
from typing import Any

from wordboard.api.metrics import Metrics
from wordboard.core.errors import Refused, WordboardError
from wordboard.core.game import AnyGame, Position
from wordboard.core.player import EFFORTS, Effort
from wordboard.engine.hints import Hint, Search

MAX_EFFORTS = ("off", *EFFORTS)


class Searches:
    def __init__(self, search: Search, most: int, max_effort: str, metrics: Metrics) -> None:
        self._search = search
        self._slots = BoundedSemaphore(most)
        self._allowed = EFFORTS[: MAX_EFFORTS.index(max_effort)]
        self._metrics = metrics

    def hint(self, game: AnyGame, position: Position, effort: Effort, turns: int) -> Hint[Any]:
        if effort not in self._allowed:
            allowed = (
                f"allows only the effort {' or '.join(self._allowed)}" if self._allowed else "gives no hints"
            )
            raise Refused("effort_not_allowed", f"This server {allowed}.")
        if not self._slots.acquire(blocking=False):
            raise WordboardError("busy", "Too many searches are running at once; try again shortly.")
        try:
            with suppress(OSError):  # the metrics' folder is gone, as the request's own count will report
                self._metrics.searches.labels(game.name, effort).inc()
            started = perf_counter()
            found = self._search(game, position, effort, turns)
        finally:
            self._slots.release()
        with suppress(OSError):
            self._metrics.search_seconds.labels(game.name, effort).observe(perf_counter() - started)
        return found
