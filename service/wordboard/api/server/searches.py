"""Searches, run in a few low-priority child processes, so that they never hold up a move."""

import pickle
import sys
from contextlib import suppress
from typing import Any

from gevent import select, subprocess

from wordboard.api.logs import FailedElsewhere
from wordboard.api.server.connection import stop_if_client_left
from wordboard.dictionaries.bundled import is_bundled
from wordboard.engine.advice import Job

_GLANCE_SECONDS = 0.1
_DIED = (EOFError, OSError, pickle.UnpicklingError)


class _Child:
    def __init__(self) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "wordboard.api.server.searcher"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # out of the reach of Ctrl-C, which would print a traceback
        )
        self._has: set[str] = set()

    def ask(self, job: Job) -> Any:
        """The job's result, or the exception that it raised."""
        game, (known, avoided) = job.game, job.vocabulary
        # It gets the worker's own lists, each once: a file may have changed since the server started.
        lists = {each.id: each for each in (game.dictionary, known) if each and each.id not in self._has}
        self._has.update(lists)
        own = {id: each for id, each in lists.items() if not is_bundled(each)}
        game_key = game.name, game.dictionary.id, game.rules
        message = own, game_key, known and known.id, avoided, job.task, job.arguments
        self._process.stdin.write(pickle.dumps(message))
        self._process.stdin.flush()
        while not select.select([self._process.stdout], [], [], _GLANCE_SECONDS)[0]:
            stop_if_client_left()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        for end in (self._process.kill, self._process.stdin.close, self._process.stdout.close):
            with suppress(OSError):
                end()


class Searchers:
    """One worker's children. Each starts when it is first needed."""

    def __init__(self) -> None:
        self._idle: list[_Child] = []

    def search(self, job: Job) -> Any:
        try:
            return self._ask(self._idle.pop() if self._idle else _Child(), job)
        except _DIED:
            return self._ask(_Child(), job)

    def _ask(self, child: _Child, job: Job) -> Any:
        try:
            found = child.ask(job)
        except BaseException:
            child.stop()
            raise
        if isinstance(found, FailedElsewhere):  # it may be out of memory
            child.stop()
        else:  # a refusal too leaves it fit for use, with its indexes
            self._idle.append(child)
        if isinstance(found, Exception):
            raise found
        return found
