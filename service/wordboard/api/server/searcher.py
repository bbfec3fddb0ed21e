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
from wordboard.engine import bind
from wordboard.games import AnyBound

_NICENESS = 10
_lists: dict[str, Dictionary] = {}  # each comes with the first job that needs it


@cache
def _bound(name: str, dictionary: str, rules: int) -> AnyBound:
    return bind(name, _lists[dictionary], rules)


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
        try:
            _lists.update({each.id: each.unpack() for each in lists})
            bound = _bound(*game_key)
            answer = task(bound, vocabulary_in(bound.game.dictionary, _lists.get(known), avoided), *arguments)
        except WordboardError as error:
            answer = error
        except Exception as error:  # the worker raises it, and so logs it
            answer = logs.FailedElsewhere(logs.describe(error))
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
