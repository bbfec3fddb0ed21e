"""Hints, searched for in a few low-priority child processes, so that a search never holds up a move."""

import os
import pickle
import sys
from contextlib import suppress
from time import perf_counter
from typing import Any

from gevent import subprocess

from wordboard.api.metrics import Metrics
from wordboard.core.errors import Refused, WordboardError
from wordboard.core.game import AnyGame
from wordboard.core.player import EFFORTS, Effort
from wordboard.players import Hint

_DIED = (EOFError, OSError, pickle.UnpicklingError)


class _Child:
    def __init__(self) -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "wordboard.api.searcher"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._has: set[tuple[str, str]] = set()

    def ask(self, game: AnyGame, position: Any, options: dict[str, Any]) -> Hint:
        # It gets the worker's own words, once: the file may have changed since the server started.
        key = (game.name, game.dictionary.id)
        words = None if key in self._has else game.dictionary.text
        self._has.add(key)
        self._process.stdin.write(pickle.dumps((key, words, position, options)))
        self._process.stdin.flush()
        answer: Hint | Exception = pickle.load(self._process.stdout)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        for end in (self._process.kill, self._process.stdin.close, self._process.stdout.close):
            with suppress(OSError):
                end()


class Searches:
    """One worker's children. Each starts when it is first needed."""

    def __init__(self, most: int, max_effort: str, metrics: Metrics) -> None:
        self._vacancies = most
        self._allowed = EFFORTS[: ("off", *EFFORTS).index(max_effort)]
        self._metrics = metrics
        self._idle: list[_Child] = []

    def hint(self, game: AnyGame, position: Any, *, effort: Effort, **options: Any) -> Hint:
        if effort not in self._allowed:
            allowed = (
                f"allows only the effort {' or '.join(self._allowed)}" if self._allowed else "gives no hints"
            )
            raise Refused("effort_not_allowed", f"This server {allowed}.")
        if not self._vacancies:
            raise WordboardError("busy", "Too many searches are running at once; try again shortly.")
        self._vacancies -= 1
        self._metrics.searches.labels(game.name, effort).inc()
        started = perf_counter()
        options["effort"] = effort
        try:
            try:
                found = self._ask(self._idle.pop() if self._idle else _Child(), game, position, options)
            except _DIED:
                found = self._ask(_Child(), game, position, options)
        finally:
            self._vacancies += 1
        self._metrics.search_seconds.labels(game.name, effort).observe(perf_counter() - started)
        return found

    def _ask(self, child: _Child, game: AnyGame, position: Any, options: dict[str, Any]) -> Hint:
        try:
            found = child.ask(game, position, options)
        except BaseException:
            child.stop()
            raise
        self._idle.append(child)
        return found
