"""A queue for costly work, bounded by how long a newcomer would wait."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic

from wordboard.api.answers import Busy

LONGEST_WAIT_SECONDS = 45  # with the work itself, within the 60 s that proxies allow
_GLANCE_SECONDS = 0.25
_LATEST_SHARE = 0.25  # what the latest piece of work counts for, in the mean time of its kind


class Queue:
    """So many requests work at once, and up to `room` more wait in order.

    Now and then, each that waits calls `glance`, which raises to give up the place.
    """

    def __init__(self, at_once: int, room: int = 0, glance: Callable[[], None] = lambda: None) -> None:
        self._at_once, self.room, self._glance = at_once, room, glance
        self._lock = threading.Lock()
        self._places: dict[
            threading.Event, Hashable
        ] = {}  # each with its kind of work; those at work come first
        self._seconds: dict[Hashable, float] = {}  # what each kind has taken of late

    @contextmanager
    def turn(self, kind: Hashable, guess: float = 1) -> Iterator[None]:
        """Wait for a turn, or raise Busy. Until work of this kind has been timed, it is taken to need `guess` s."""
        called = self._join(kind, guess)
        try:
            # The expected wait is only an estimate, so the bound is kept here too.
            deadline = monotonic() + LONGEST_WAIT_SECONDS
            while not called.is_set():
                if monotonic() > deadline:
                    raise self._busy()
                called.wait(_GLANCE_SECONDS)
                self._glance()
            started = monotonic()
            yield
            self._seconds[kind] += _LATEST_SHARE * (monotonic() - started - self._seconds[kind])
        finally:
            with self._lock:
                del self._places[called]
                self._call_the_first()

    def _join(self, kind: Hashable, guess: float) -> threading.Event:
        with self._lock:
            waiting = len(self._places) - self._at_once
            if waiting >= self.room or (waiting >= 0 and self._expected_wait() > LONGEST_WAIT_SECONDS):
                raise self._busy()
            self._seconds.setdefault(kind, guess)
            self._places[called := threading.Event()] = kind
            self._call_the_first()
        return called

    def _call_the_first(self) -> None:
        for called in list(self._places)[: self._at_once]:
            called.set()

    def _expected_wait(self) -> float:
        return sum(self._seconds[kind] for kind in list(self._places.values())) / self._at_once

    def _busy(self) -> Busy:
        return Busy("Too much costly work is ahead of this request", self._expected_wait())
