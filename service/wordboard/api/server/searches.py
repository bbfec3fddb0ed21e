"""Searches, run in a few low-priority child processes, so that they never hold up a move."""

import pickle
import sys
from contextlib import suppress
from typing import Any

from gevent import select, subprocess

from wordboard.api.logs import FailedElsewhere
from wordboard.api.server.connection import stop_if_client_left
from wordboard.dictionaries.packing import PackedWords, pack_words
from wordboard.engine import Engine
from wordboard.engine.advice import Job

_GLANCE_SECONDS = 0.1
_DIED = (EOFError, OSError, pickle.UnpicklingError)


class _Child:
    def __init__(self, lists: dict[str, PackedWords]) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "wordboard.api.server.searcher"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # out of the reach of Ctrl-C, which would print a traceback
        )
        self._unsent = dict(lists)

    def ask(self, job: Job) -> Any:
        """The job's result, or the exception that it raised."""
        game, (known, avoided) = job.bound.game, job.vocabulary
        needed = {each.id for each in (game.dictionary, known) if each}
        lists = [self._unsent.pop(id) for id in needed if id in self._unsent]
        game_key = game.name, game.dictionary.id, game.rules
        message = lists, game_key, known and known.id, avoided, job.task, job.arguments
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

    def __init__(self, engine: Engine) -> None:
        # Now, so that packing a large list holds up no move.
        self._lists = {id: pack_words(engine.dictionary(id)) for id in engine.dictionary_ids}
        self._idle: list[_Child] = []

    def search(self, job: Job) -> Any:
        try:
            return self._ask(self._idle.pop() if self._idle else _Child(self._lists), job)
        except _DIED:
            return self._ask(_Child(self._lists), job)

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
