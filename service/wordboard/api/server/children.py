"""The child processes that work out a web worker's costly requests.

A child is a fork of its worker, so it starts in milliseconds and shares the word lists. It builds the indexes that its
tasks need, and keeps them for later tasks. Once it holds too much memory, it is replaced.
"""

import gc
import os
import pickle
import signal
import time
from contextlib import suppress
from typing import NoReturn

import psutil
from gevent import socket

from wordboard.api import logs
from wordboard.api.costly import Task
from wordboard.core.errors import WordboardError
from wordboard.engine import Engine

# Room for one list's indexes, or every request on a large list would build them again.
_INDEX_BYTES_A_WORD = 200
_MEASURE_AFTER_SECONDS = 0.1  # of work: measuring memory takes as long as a quick call
_ORPHAN_POLL_SECONDS = 0.5
_DIED = (EOFError, OSError, pickle.UnpicklingError)


class Pool:
    """The children for one kind of work. Each starts when first needed, and may keep `megabytes` between tasks."""

    def __init__(self, engine: Engine, size: int, niceness: int, megabytes: int) -> None:
        self.size = size
        self._engine, self._niceness = engine, niceness
        largest = max(len(engine.dictionary(id).words) for id in engine.dictionary_ids)
        self._most_bytes = megabytes * 10**6 + largest * _INDEX_BYTES_A_WORD
        self._idle: list[_Child] = []

    def run(self, task: Task) -> bytes | Exception:
        """Have a child compute a task, and return its answer or its error. Killing this greenlet kills the child."""
        try:
            return self._ask(self._idle.pop() if self._idle else self._start(), task)
        except _DIED:
            return self._ask(self._start(), task)

    def _start(self) -> "_Child":
        return _Child(self._engine, self._niceness, self._most_bytes)

    def _ask(self, child: "_Child", task: Task) -> bytes | Exception:
        reusable = False
        try:
            outcome, reusable = child.ask(task)
            return outcome
        finally:
            if reusable:
                self._idle.append(child)
            else:
                child.stop()


class _Child:
    """The worker's end of a child. Tasks and outcomes cross a socket as pickles."""

    def __init__(self, engine: Engine, niceness: int, most_bytes: int) -> None:
        self._socket, theirs = socket.socketpair()
        worker = os.getpid()
        with theirs:
            pid = os.fork()
            if not pid:
                try:
                    _leave_worker(worker, theirs.fileno(), niceness)
                    _answer_tasks(engine, most_bytes)
                finally:
                    os._exit(0)  # never back into the worker's code
        self._process = psutil.Process(pid)  # unlike a bare pid, it cannot come to mean another process
        self._outcomes = self._socket.makefile("rb")

    def ask(self, task: Task) -> tuple[bytes | Exception, bool]:
        """Send the child a task. Return the outcome, and whether the child is fit for another."""
        self._socket.sendall(pickle.dumps(task))
        reply: tuple[bytes | Exception, bool] = pickle.load(self._outcomes)
        return reply

    def stop(self) -> None:
        with self._socket, self._outcomes, suppress(psutil.NoSuchProcess):
            self._process.kill()


def _leave_worker(worker: int, channel: int, niceness: int) -> None:
    """Detach a new child from the worker's clients and signals, and make the channel its standard input."""
    gc.freeze()  # collecting one of the worker's sockets would close a descriptor that is in use again
    signal.set_wakeup_fd(-1)
    os.dup2(channel, 0)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    os.set_blocking(0, True)
    os.setpgid(0, 0)  # out of the reach of Ctrl-C
    os.nice(niceness)
    # However the worker ends, no search outlives it.
    signal.signal(signal.SIGALRM, lambda *_: _exit_if_orphaned(worker))
    signal.setitimer(signal.ITIMER_REAL, _ORPHAN_POLL_SECONDS, _ORPHAN_POLL_SECONDS)


def _exit_if_orphaned(worker: int) -> None:
    if os.getppid() != worker:
        os._exit(0)


def _answer_tasks(engine: Engine, most_bytes: int) -> NoReturn:
    measured_at = time.process_time()
    with open(0, "rb") as tasks, open(0, "wb") as outcomes:
        while True:
            outcome = _outcome(pickle.load(tasks), engine)
            reusable = not isinstance(outcome, logs.FailedElsewhere)  # it may be out of memory
            if reusable and time.process_time() > measured_at + _MEASURE_AFTER_SECONDS:
                reusable = psutil.Process().memory_full_info().uss < most_bytes
                measured_at = time.process_time()
            pickle.dump((outcome, reusable), outcomes)
            outcomes.flush()


def _outcome(task: Task, engine: Engine) -> bytes | Exception:
    try:
        return task.compute(engine)
    except WordboardError as error:
        return error.with_traceback(None)
    except Exception as error:  # the worker raises it, and so logs it
        return logs.FailedElsewhere(logs.describe(error))
