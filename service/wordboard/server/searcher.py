"""A child process that searches for one worker: pickled jobs on standard input, hints on standard output."""

import os
import pickle
import queue
import sys
import threading
from typing import Any

from wordboard.api import logs
from wordboard.core.errors import WordboardError
from wordboard.core.game import AnyGame
from wordboard.engine.hints import best_line

_NICENESS = 10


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
    games: dict[object, AnyGame] = {}
    while True:
        key, spec, question = jobs.get()
        try:
            if spec:
                games[key] = spec.build()
            answer: object = best_line(games[key], *question)
        except WordboardError as error:
            answer = error
        except Exception as error:  # the worker raises it, and so logs it
            answer = logs.FailedElsewhere(logs.describe(error))
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
