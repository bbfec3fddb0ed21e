"""Sends a web worker's costly requests to its children, so that the worker itself never computes for long."""

from collections import Counter
from hashlib import sha256
from typing import Any, NoReturn, cast

import gevent
from cachetools import LRUCache
from flask import Response, request

from wordboard.api.answers import Busy
from wordboard.api.costly import Task
from wordboard.api.metrics import Metrics
from wordboard.api.server.children import Pool
from wordboard.api.server.connection import HELD_BYTES, ClientLeft
from wordboard.api.server.waiting import Backlog, Job, Queue, Sender, Waiter
from wordboard.engine import Engine
from wordboard.wire.limits import BODY_BYTES

_QUICK_BODY_BYTES = 32 * 1024  # about a thousand moves
_CACHE_BYTES = 8 * 1024 * 1024
_ENTRY_BYTES = 400  # what the cache spends on an answer, beside its text
_MOST_UNREAD_BYTES = 32 * 1024 * 1024
_POLL_SECONDS = 0.25


class Dispatcher:
    """The runner of `wordboard serve`. Each kind of work has its own pool, so that none waits behind a slower kind."""

    def __init__(self, engine: Engine, metrics: Metrics, searches: int, room: int) -> None:
        self._metrics = metrics
        self._quick = Pool(engine, size=2, niceness=5, megabytes=70)
        self._long = Pool(engine, size=1, niceness=15, megabytes=70)
        self._searches = Pool(engine, size=searches, niceness=15, megabytes=150)
        self._at_work = Counter[Pool]()
        self._queue = Queue(room)
        self._jobs: dict[object, Job] = {}  # by key
        self._answers = LRUCache[object, bytes](_CACHE_BYTES, lambda answer: len(answer) + _ENTRY_BYTES)
        self._unread: list[int] = []  # the sizes of the large answers that are being sent

    def run(self, task: Task) -> bytes:
        key = (task.game, task.call, sha256(task.body).digest()) if task.repeatable else object()
        if answer := self._answers.get(key):
            return answer
        outcome = self._wait_for(self._jobs.setdefault(key, Job(task, key, self._pool_for(task))))
        if isinstance(outcome, bytes):
            return outcome
        try:
            raise outcome
        finally:
            del outcome  # or it and its traceback would keep the body until the next collection

    def sending(self, answer: Response) -> Response:
        size = len(answer.get_data())
        if size > HELD_BYTES:
            if sum(self._unread) > _MOST_UNREAD_BYTES:
                raise Busy("Too many large answers are waiting to be read")
            self._unread.append(size)
            answer.call_on_close(lambda: self._unread.remove(size))
        return answer

    def watch(self) -> NoReturn:
        """Poll the queue for ever, and dismiss the requests whose client has left or whose turn would come too late."""
        while True:
            gevent.sleep(_POLL_SECONDS)
            for backlog in self._queue.backlogs():
                if late := backlog.too_late():
                    self._refuse(backlog, late)
                for waiter in [each for each in backlog.waiters if each.connection.has_left()]:
                    self._leave(waiter)
                    waiter.outcome.set(ClientLeft())

    def _pool_for(self, task: Task) -> Pool:
        """Choose a task's pool. The largest bodies all go to one child, since parsing one can take 250 MB."""
        if task.effort and len(task.body) <= BODY_BYTES:
            return self._searches
        return self._quick if len(task.body) <= _QUICK_BODY_BYTES else self._long

    def _wait_for(self, job: Job) -> bytes | Exception:
        waiter = self._queue.join(job, _sender(job.task), request.environ["gunicorn.socket"])
        while extra := self._queue.overflow():
            self._refuse(extra.backlog, [extra])
        self._start_next(job.pool)
        return cast(bytes | Exception, waiter.outcome.get())

    def _start_next(self, pool: Pool) -> None:
        if self._at_work[pool] < pool.size and (waiter := self._queue.next_for(pool)):
            self._at_work[pool] += 1
            waiter.job.running = gevent.spawn(self._compute, waiter.job)
            waiter.job.running.rawlink(lambda ended: self._finish(waiter.job, waiter.backlog, ended.value))
            self._queue.move_to_back(waiter.backlog)

    def _compute(self, job: Job) -> bytes | Exception:
        try:
            with self._metrics.searching(job.task.game, job.task.effort):
                return job.pool.run(job.task)
        except Exception as error:  # each request raises it
            return error

    def _finish(self, job: Job, served: Backlog, outcome: Any) -> None:
        if job.task.repeatable and isinstance(outcome, bytes) and len(outcome) <= HELD_BYTES:
            self._answers[job.key] = outcome
        for waiter in list(job.waiters):
            self._leave(waiter)
            waiter.outcome.set(outcome)
        served.jobs_ended += 1
        self._queue.move_to_back(served)
        self._at_work[job.pool] -= 1
        self._start_next(job.pool)

    def _refuse(self, backlog: Backlog, waiters: list[Waiter]) -> None:
        for waiter in waiters:
            self._leave(waiter)
        refusal = backlog.refusal()  # only now is it known what stays ahead of them
        for waiter in waiters:
            waiter.outcome.set(refusal)

    def _leave(self, waiter: Waiter) -> None:
        """Take a request out of the queue, and stop its job if nobody else waits for that."""
        self._queue.leave(waiter)
        if not waiter.job.waiters:
            del self._jobs[waiter.job.key]
            if waiter.job.running is not None:
                waiter.job.running.kill(block=False)


def _sender(task: Task) -> Sender:
    forwarded_for = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]  # a proxy adds the last
    digits_of_size = len(str(len(task.body)))
    return Sender(request.remote_addr or "", forwarded_for.strip(), f"{request.path} {digits_of_size}")
