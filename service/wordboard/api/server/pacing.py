"""Keeps long computations from holding up a gevent worker's other requests.

A few long requests take turns, each for one slice of time, and the rest wait in a queue. So a short request waits for
one slice, however many long ones there are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter
from typing import TypeVar

import gevent
from flask import Response, request
from gevent.event import Event

from wordboard.api.answers import Busy
from wordboard.api.game_routes import Pacing
from wordboard.api.server.connection import HELD_BYTES, stop_if_client_left
from wordboard.api.waiting import Queue
from wordboard.core.advice import Pace

T = TypeVar("T")

_SLICE_SECONDS = 0.005
_AT_ONCE, _ROOM = 4, 60  # of each call; a record that waits holds under 2 MB
_ROOM_FOR_LARGE_BODIES = 15
_MOST_UNREAD_BYTES = 32 * 1024 * 1024
_A_MOMENT = 1e-6  # sleep(0) would not let the event loop look at its sockets


class Pacer(Pacing):
    def __init__(self) -> None:
        # Each call has its own queue, so that a crowd of one keeps no other out.
        self._queues: dict[str, Queue] = defaultdict(lambda: Queue(_AT_ONCE, _ROOM, stop_if_client_left))
        self._large_bodies = Queue(1, _ROOM_FOR_LARGE_BODIES, stop_if_client_left)
        # Not a semaphore: gevent's lets its last holder take it again ahead of those who wait.
        self._turns: list[Event] = []
        self._unread: list[int] = []  # the sizes of the large answers that are being sent

    def pace(self, call: str, held: ExitStack) -> Pace:
        is_long, deadline = False, perf_counter() + _SLICE_SECONDS

        def sliced(items: Iterable[T], /) -> Iterator[T]:
            nonlocal is_long, deadline
            for item in items:
                if perf_counter() > deadline:
                    if not is_long:
                        held.enter_context(self._queues[call].turn(request.endpoint))
                    with self._turn():
                        gevent.sleep(_A_MOMENT)
                    is_long, deadline = True, perf_counter() + _SLICE_SECONDS
                yield item

        return sliced

    @contextmanager
    def unsliced(self) -> Iterator[None]:
        """Afterwards, short requests get as long again to themselves."""
        with self._large_bodies.turn("parsing"), self._turn():
            started = perf_counter()
            try:
                yield
            finally:
                gevent.sleep(perf_counter() - started)

    def sending(self, answer: Response) -> Response:
        size = len(answer.get_data())
        if size > HELD_BYTES:
            if sum(self._unread) > _MOST_UNREAD_BYTES:
                raise Busy("Too many large answers are waiting to be read")
            self._unread.append(size)
            answer.call_on_close(lambda: self._unread.remove(size))
        return answer

    @contextmanager
    def _turn(self) -> Iterator[None]:
        self._turns.append(mine := Event())
        try:
            if len(self._turns) > 1:
                mine.wait()
            stop_if_client_left()
            yield
        finally:
            self._turns.remove(mine)
            if self._turns:
                self._turns[0].set()
