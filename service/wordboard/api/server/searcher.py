"""A child process that searches for one worker: pickled jobs on standard input, answers on standard output."""

import os
import pickle
import queue
import sys
import threading
from functools import cache
from typing import Any

from wordboard.api import logs
from wordboard.core.advice import vocabulary_in
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import WordboardError
from wordboard.core.game import AnyGame
from wordboard.dictionaries.bundled import bundled
from wordboard.engine import bind

_NICENESS = 10
_own_lists: dict[str, Dictionary] = {}  # each comes with the first job that needs it


def _words(id: str) -> Dictionary:
    return _own_lists.get(id) or bundled(id)


@cache
def _game(name: str, dictionary: str, rules: int) -> AnyGame:
    return bind(name, _words(dictionary), rules)


def _receive(jobs: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the pipe closes however the worker ends, so no search outlives it


def main() -> None:
    os.nice(_NICENESS)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[jobs], daemon=True).start()
    while True:
        lists, game_key, known, avoided, task, arguments = jobs.get()
        _own_lists.update(lists)
        try:
            game = _game(*game_key)
            answer = task(game, vocabulary_in(game.dictionary, known and _words(known), avoided), *arguments)
        except WordboardError as error:
            answer = error
        except Exception as error:  # the worker raises it, and so logs it
            answer = logs.FailedElsewhere(logs.describe(error))
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
