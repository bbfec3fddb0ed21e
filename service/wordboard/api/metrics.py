"""Prometheus metrics.

Every label's values come from our own code, never from a request, so their number is bounded.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from werkzeug.exceptions import ServiceUnavailable

from wordboard.api import logs

METRICS_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"  # where it is set, processes sum their counts through files
_SEARCH_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, *_SEARCH_SECONDS)


class Metrics:
    def __init__(self) -> None:
        self._warned = False
        self.move_routes: dict[str, str] = {}  # the routes that play a move, each with its game
        self.start()

    def start(self) -> None:
        """Make the counters. A server calls it again when it changes where they are kept."""
        registry = self._registry = CollectorRegistry()
        self._requests = Counter(
            "wordboard_requests", "Requests answered.", ["route", "status"], registry=registry
        )
        self._latency = Histogram(
            "wordboard_request_seconds",
            "Time to make an answer.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._refusals = Counter("wordboard_refusals", "Error answers.", ["route", "code"], registry=registry)
        self._moves = Counter(
            "wordboard_moves", "Moves played through the move call.", ["game"], registry=registry
        )
        self._searches = Counter(
            "wordboard_searches", "Searches started.", ["game", "effort"], registry=registry
        )
        self._search_seconds = Histogram(
            "wordboard_search_seconds",
            "Time in a search.",
            ["game", "effort"],
            buckets=_SEARCH_SECONDS,
            registry=registry,
        )
        self.restarts = Counter(
            "wordboard_worker_restarts", "Workers that died and were replaced.", registry=registry
        )
        self.dropped_lines = Counter(
            "wordboard_log_lines_dropped", "Requests whose log line could not be written.", registry=registry
        )
        self.recorder = cache(self._recorder)

    def _recorder(self, route: str, status: int, code: str | None) -> Callable[[float], None]:
        """Return a function that counts and times one kind of answer. It is cached, as labels are slow to look up."""
        counters = [self._requests.labels(route, status)]
        if code:
            counters.append(self._refusals.labels(route, code))
        elif route in self.move_routes:
            counters.append(self._moves.labels(self.move_routes[route]))
        latency = self._latency.labels(route)

        def record(seconds: float) -> None:
            latency.observe(seconds)
            for counter in counters:
                counter.inc()

        return record

    @contextmanager
    def searching(self, game: str, effort: str | None) -> Iterator[None]:
        """Count and time a search. Work with no effort is not a search."""
        if effort is None:
            yield
            return
        with suppress(OSError):  # the metrics' folder is gone, as the request's own count will report
            self._searches.labels(game, effort).inc()
        started = perf_counter()
        yield
        with suppress(OSError):
            self._search_seconds.labels(game, effort).observe(perf_counter() - started)

    def exposition(self, *, several_workers: bool) -> bytes:
        if METRICS_VARIABLE not in os.environ:
            if several_workers:
                raise ServiceUnavailable(
                    f"To sum its workers' counts, start the server with {METRICS_VARIABLE} set to an empty folder."
                )
            return generate_latest(self._registry)
        summed = CollectorRegistry()
        try:
            multiprocess.MultiProcessCollector(summed)  # type: ignore[no-untyped-call]
            return generate_latest(summed)
        except (OSError, ValueError):
            self.warn_of_loss()
            return b""

    def warn_of_loss(self) -> None:
        if not self._warned:
            self._warned = logs.write("warning", "Metrics are being lost: their folder cannot be used.")
