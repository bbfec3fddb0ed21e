"""Ctrl-C while code is still loading, and the signals that mean the same."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_BY_SIGNAL = 128  # a shell reports an end by a signal as this plus the signal's number
INTERRUPTED = _BY_SIGNAL + signal.SIGINT


@contextmanager
def exit_on_ctrl_c() -> Iterator[None]:
    """Exit at once on Ctrl-C. Imports have nothing to clean up, and may turn the interrupt into any other error."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:  # a background job ignores the signal, and must go on doing so
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise `KeyboardInterrupt` too. The exit status still says which signal it was."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        # A terminal that closes sends two, and the second must not stop the cleaning up.
        if len(received) == 1:
            raise KeyboardInterrupt

    # Under nohup, SIGHUP is ignored, and must stay so.
    stops = [stop for stop in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, interrupt)
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)
        if received:
            sys.exit(_BY_SIGNAL + received[0])
