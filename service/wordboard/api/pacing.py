"""Keeps long computations from holding up a gevent worker's other requests."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

import gevent
from gevent.lock import Semaphore

from wordboard.core.errors import WordboardError

T = TypeVar("T")

_SLICE_SECONDS = 0.005
_MOST_WAITING = 16


class Pacer:
    """Long loops run in slices and queue for each, so a short request waits for one slice however many there are."""

    def __init__(self) -> None:
        self._turn: Semaphore | None = None
        self._waiting = 0

    def __call__(self, items: Iterable[T]) -> Iterator[T]:
        admitted = False
        deadline = perf_counter() + _SLICE_SECONDS
        for item in items:
            if perf_counter() > deadline:
                if not admitted and self._waiting >= _MOST_WAITING:
                    raise WordboardError(
                        "busy", "Too many long requests are running at once; try again shortly."
                    )
                admitted = True
                self._wait_for_turn()
                deadline = perf_counter() + _SLICE_SECONDS
            yield item

    def _wait_for_turn(self) -> None:
        if self._turn is None:  # made here, so that it belongs to the worker's event loop
            self._turn = Semaphore()
        self._waiting += 1
        try:
            with self._turn:
                gevent.sleep(1e-6)  # sleep(0) would not let the loop look at its sockets
        finally:
            self._waiting -= 1
