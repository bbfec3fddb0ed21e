"""The queue of one worker's costly requests: whose turn is next, and who is refused.

Turns go round at three levels: among addresses, among the clients that one address forwards for, and among one
client's kinds of request. So a proxy's clients take turns, and an address that poses as many only divides its own.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from time import monotonic
from typing import NamedTuple

from gevent import Greenlet
from gevent.event import AsyncResult

from wordboard.api.answers import Busy
from wordboard.api.costly import TOO_MUCH_WORK, Task
from wordboard.api.server.children import Pool
from wordboard.api.server.connection import Connection

LONGEST_WAIT_SECONDS = 45  # with the work itself, within the 60 s that proxies allow
_WATCH_SECONDS = 10  # no wait is predicted from less: the first tasks are slowed by building indexes
_PREDICTION_MARGIN = 1.5  # a predicted wait may be this many times the true one
_MOST_BODY_BYTES = 64 * 1024 * 1024


class Sender(NamedTuple):
    """Whom a request counts for when turns are shared out. The fields are the three levels."""

    address: str
    forwarded_for: str
    kind: str  # the call, and the order of magnitude of its body


@dataclass(eq=False)
class Job:
    """A task, done once for all the requests that ask the same."""

    task: Task
    key: object
    pool: Pool
    waiters: list["Waiter"] = field(default_factory=list)
    running: "Greenlet[..., bytes | Exception] | None" = None


@dataclass(eq=False)
class Waiter:
    """A request that has no answer yet."""

    job: Job
    backlog: "Backlog"
    connection: Connection
    arrived: float
    jobs_before: int  # how many of its backlog's had ended when it arrived
    outcome: "AsyncResult[bytes | Exception]" = field(default_factory=AsyncResult)

    def seconds_left(self) -> float:
        return self.arrived + LONGEST_WAIT_SECONDS - monotonic()


class Backlog:
    """One sender's requests for one pool, in order of arrival."""

    def __init__(self, pool: Pool, sender: Sender) -> None:
        self.pool, self.sender = pool, sender
        self.waiters: list[Waiter] = []
        self.places = 0
        self.last_turns = [monotonic()] * len(sender)  # when each level of the sender last had one
        self.jobs_ended = 0

    def unstarted(self) -> Iterator[Waiter]:
        return (waiter for waiter in self.waiters if waiter.job.running is None)

    def too_late(self) -> list[Waiter]:
        """The requests whose turn cannot come in time."""
        seconds, ahead, late = self._seconds_a_job(), set[Job](), []
        for waiter in self.unstarted():
            wait = 0 if waiter.job in ahead else len(ahead) * seconds
            if wait > _PREDICTION_MARGIN * waiter.seconds_left():
                late.append(waiter)
            else:
                ahead.add(waiter.job)
        return late

    def refusal(self) -> Busy:
        """Make the 429, which says how long it will be until the remaining requests are served or refused too."""
        if not self.waiters:
            return Busy(TOO_MUCH_WORK)
        work = len({waiter.job for waiter in self.waiters}) * self._seconds_a_job()
        return Busy(TOO_MUCH_WORK, min(work, self.waiters[-1].seconds_left()))

    def _seconds_a_job(self) -> float:
        """Return the mean time of this backlog's jobs while its oldest request waited, or 0 if it is too soon to tell.

        The jobs in progress count as done, so that any error is on the side of waiting.
        """
        oldest = self.waiters[0]
        waited, jobs = monotonic() - oldest.arrived, self.jobs_ended - oldest.jobs_before + self.pool.size
        return waited / jobs if waited >= _WATCH_SECONDS else 0


class Queue:
    """The backlogs of all senders, with places for `room` requests. A request with a large body takes several."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._backlogs: dict[tuple[Pool, Sender], Backlog] = {}

    def backlogs(self) -> list[Backlog]:
        return list(self._backlogs.values())

    def join(self, job: Job, sender: Sender, connection: Connection) -> Waiter:
        backlog = self._backlogs.setdefault((job.pool, sender), Backlog(job.pool, sender))
        waiter = Waiter(job, backlog, connection, monotonic(), backlog.jobs_ended)
        job.waiters.append(waiter)
        backlog.waiters.append(waiter)
        backlog.places += self._places(job)
        return waiter

    def leave(self, waiter: Waiter) -> None:
        backlog = waiter.backlog
        waiter.job.waiters.remove(waiter)
        backlog.waiters.remove(waiter)
        backlog.places -= self._places(waiter.job)
        if not backlog.waiters:
            del self._backlogs[backlog.pool, backlog.sender]

    def next_for(self, pool: Pool) -> Waiter | None:
        in_turn = sorted(self._backlogs_for(pool), key=lambda backlog: backlog.last_turns)
        return next((waiter for backlog in in_turn for waiter in backlog.unstarted()), None)

    def move_to_back(self, served: Backlog) -> None:
        """Put a backlog last in turn, and with it the others of the same address or client."""
        now = monotonic()
        for backlog in self._backlogs_for(served.pool):
            for level, name in enumerate(served.sender):
                if backlog.sender[level] != name:
                    break
                backlog.last_turns[level] = now

    def overflow(self) -> Waiter | None:
        """If the queue is over its room, return the newest request of the sender that takes up most of it."""
        crowd = self.backlogs()
        if sum(backlog.places for backlog in crowd) <= self._room:
            return None
        for level in range(len(Sender._fields)):
            places = Counter[str]()
            for backlog in crowd:
                places[backlog.sender[level]] += backlog.places
            ((greediest, _),) = places.most_common(1)
            crowd = [backlog for backlog in crowd if backlog.sender[level] == greediest]
        return crowd[0].waiters[-1]

    def _backlogs_for(self, pool: Pool) -> list[Backlog]:
        return [backlog for backlog in self._backlogs.values() if backlog.pool is pool]

    def _places(self, job: Job) -> int:
        return max(1, ceil(len(job.task.body) * self._room / _MOST_BODY_BYTES))
