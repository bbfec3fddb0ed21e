"""Ctrl-C while code is still loading."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 128 + signal.SIGINT


@contextmanager
def leaving_at_ctrl_c() -> Iterator[None]:
    """For imports. They have nothing to clean up, and may turn a `KeyboardInterrupt` into any other error."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:  # a background job ignores the signal, and must go on doing so
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
