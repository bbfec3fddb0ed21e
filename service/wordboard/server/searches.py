"""Hints, searched for in a few low-priority child processes, so that a search never holds up a move."""

import os
import pickle
import sys
from contextlib import suppress
from typing import Any

from gevent import select, subprocess

from wordboard.core.game import AnyGame, Position
from wordboard.core.player import Effort
from wordboard.engine.hints import Hint
from wordboard.engine.specs import GameSpec
from wordboard.server.connection import stop_if_client_left

Question = tuple[Position, Effort, int]

_GLANCE_SECONDS = 0.1
_DIED = (EOFError, OSError, pickle.UnpicklingError)


class _Child:
    def __init__(self) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "wordboard.server.searcher"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # out of the reach of Ctrl-C, which would print a traceback
        )
        self._has: set[object] = set()

    def ask(self, game: AnyGame, question: Question) -> Hint[Any]:
        # It gets the worker's own words, once: the file may have changed since the server started.
        key = (game.name, game.rules, game.dictionary.id)
        spec = None if key in self._has else GameSpec.of(game)
        self._has.add(key)
        self._process.stdin.write(pickle.dumps((key, spec, question)))
        self._process.stdin.flush()
        while not select.select([self._process.stdout], [], [], _GLANCE_SECONDS)[0]:
            stop_if_client_left()
        answer: Hint[Any] | Exception = pickle.load(self._process.stdout)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        for end in (self._process.kill, self._process.stdin.close, self._process.stdout.close):
            with suppress(OSError):
                end()


class Searchers:
    """One worker's children. Each starts when it is first needed."""

    def __init__(self) -> None:
        self._idle: list[_Child] = []

    def search(self, game: AnyGame, position: Position, effort: Effort, turns: int) -> Hint[Any]:
        question = (position, effort, turns)
        try:
            return self._ask(self._idle.pop() if self._idle else _Child(), game, question)
        except _DIED:
            return self._ask(_Child(), game, question)

    def _ask(self, child: _Child, game: AnyGame, question: Question) -> Hint[Any]:
        try:
            found = child.ask(game, question)
        except BaseException:
            child.stop()
            raise
        self._idle.append(child)
        return found
