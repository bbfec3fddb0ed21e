"""A queue for costly work, bounded by how long a newcomer would wait."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from wordboard.api.answers import Busy

LONGEST_WAIT_SECONDS = 45  # with the work itself, within the 60 s that proxies allow
_CAUSE = "Too much costly work is ahead of this request"
_GLANCE_SECONDS = 0.25
_LATEST_SHARE = 0.25  # what the latest piece of work counts for, in the mean time of its kind


@dataclass(eq=False)
class _Place:
    kind: Hashable
    called: threading.Event = field(default_factory=threading.Event)
    started: float = inf


class Queue:
    """So many requests work at once, and up to `room` more wait in order.

    Now and then, each that waits calls `glance`, which raises to give up the place.
    """

    def __init__(self, at_once: int, room: int = 0, glance: Callable[[], None] = lambda: None) -> None:
        self._at_once, self.room, self._glance = at_once, room, glance
        self._lock = threading.Lock()
        self._places: list[_Place] = []  # those at work come first
        self._seconds: dict[Hashable, float] = {}  # what each kind has taken of late

    @contextmanager
    def turn(self, kind: Hashable, guess: float = 1) -> Iterator[None]:
        """Wait for a turn, or raise Busy. Until work of this kind has been timed, it is taken to need `guess` s."""
        deadline, place = monotonic() + LONGEST_WAIT_SECONDS, self._join(kind, guess)
        try:
            while not place.called.is_set():
                # Again at each glance, so that a wait which turns out too long is refused as soon as that is known.
                wait = self._time_for(self._places[: self._places.index(place)])
                if monotonic() + wait > deadline:
                    raise Busy(_CAUSE, wait)
                place.called.wait(_GLANCE_SECONDS)
                self._glance()
            place.started = monotonic()
            yield
            self._seconds[kind] += _LATEST_SHARE * (monotonic() - place.started - self._seconds[kind])
        finally:
            with self._lock:
                self._places.remove(place)
            self._call_the_first()

    def _join(self, kind: Hashable, guess: float) -> _Place:
        with self._lock:
            if len(self._places) >= self._at_once + self.room:
                raise Busy(_CAUSE, self._time_for(self._places))
            self._seconds.setdefault(kind, guess)
            self._places.append(place := _Place(kind))
        self._call_the_first()
        return place

    def _call_the_first(self) -> None:
        """Never under the lock: in a gevent worker `set` may switch to another request, and the lock is a real one."""
        for place in self._places[: self._at_once]:
            place.called.set()

    def _time_for(self, places: list[_Place]) -> float:
        """The seconds until their work is expected to be done."""
        now = monotonic()
        left = (self._seconds[place.kind] - max(now - place.started, 0) for place in places)
        return sum(seconds for seconds in left if seconds > 0) / self._at_once
