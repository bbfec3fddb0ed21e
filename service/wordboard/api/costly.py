"""Costly requests. The application hands each one whole to a runner, which decides where and when it is worked out."""

from contextlib import ExitStack
from threading import Semaphore
from typing import NamedTuple, Protocol

import orjson
from flask import Response

from wordboard.api.answers import Busy
from wordboard.api.metrics import Metrics
from wordboard.core.advice import EFFORTS
from wordboard.core.errors import Refused
from wordboard.engine import Engine
from wordboard.engine.calls import CALLS, Calls
from wordboard.wire.parsing import parse

MAX_EFFORTS = ("off", *EFFORTS)
TOO_MUCH_WORK = "Too much costly work is ahead of this request"


class Task(NamedTuple):
    """A costly request, as it arrived."""

    game: str
    call: str
    body: bytes
    effort: str | None  # of its search, if it runs one
    repeatable: bool  # false if it leaves its seed to the service

    def compute(self, engine: Engine) -> bytes:
        """Make the call, and return the body of its answer."""
        calls = Calls(engine, self.game)
        return orjson.dumps(CALLS[self.call].answer(calls, calls.load(self.call, parse(self.body))))


def check_effort(effort: str, max_effort: str) -> None:
    """Refuse a search that the operator does not allow. A review is always allowed."""
    allowed = EFFORTS[: MAX_EFFORTS.index(max_effort)]
    if effort in (*allowed, "review"):
        return
    if not allowed:
        raise Refused("effort_not_allowed", "This server gives no hints or puzzles.")
    detail = f"This server allows only the effort {' or '.join(allowed)}, and this takes {effort}."
    raise Refused("effort_not_allowed", detail)


class Runner(Protocol):
    """Whatever computes an application's costly requests."""

    def run(self, task: Task) -> bytes:
        """Return the body of the task's answer, or raise its error."""

    def sending(self, answer: Response) -> Response:
        """Account for an answer that is about to be sent, since it stays in memory until its client has read it."""


class ThreadRunner:
    """A runner that computes each task in its request's own thread, and so suits any server.

    A search past the limit is refused, since waiting would hold one of the server's few threads. Reviews have no limit.
    """

    def __init__(self, engine: Engine, metrics: Metrics, searches: int) -> None:
        self._engine, self._metrics = engine, metrics
        self._free = Semaphore(searches)

    def run(self, task: Task) -> bytes:
        with ExitStack() as held:
            if task.effort in EFFORTS:
                if not self._free.acquire(blocking=False):
                    raise Busy(TOO_MUCH_WORK)
                held.callback(self._free.release)
            with self._metrics.searching(task.game, task.effort):
                return task.compute(self._engine)

    def sending(self, answer: Response) -> Response:
        return answer
