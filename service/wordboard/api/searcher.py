"""A child process that searches for one worker: pickled jobs on standard input, hints on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
from typing import Any

from wordboard.core.dictionary import Dictionary
from wordboard.core.game import AnyGame
from wordboard.engine import load_game
from wordboard.players import hint

_NICENESS = 10


def _receive(jobs: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the pipe closes however the worker ends, so no search outlives it


def main() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=[jobs], daemon=True).start()
    games: dict[tuple[str, str], AnyGame] = {}
    while True:
        (name, id), words, position, options = jobs.get()
        if words is not None:
            games[name, id] = load_game(name, Dictionary(id, words.decode().split()))
        try:
            answer: object = hint(games[name, id], position, **options)
        except Exception as error:  # the worker raises it, and so logs it
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
