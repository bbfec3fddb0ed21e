"""Progress bars."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any

import click

_SECONDS_TO_FIRST_LINE = 2
_SECONDS_BETWEEN_LINES = 10


def progress_bar(length: int, label: str) -> Any:
    """Make a progress bar on standard error, which shows only if that is a terminal."""
    return click.progressbar(
        length=length, label=label, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    )


@contextmanager
def counting(length: int, label: str, *, logged: bool = False) -> Iterator[Callable[[], None]]:
    """Show progress, and yield a function to call after each step. With `logged`, a log gets a line now and then."""
    if not length:
        yield lambda: None
    elif logged and not sys.stderr.isatty():
        done, due = count(1), time.monotonic() + _SECONDS_TO_FIRST_LINE

        def advance() -> None:
            nonlocal due
            number = next(done)
            if time.monotonic() >= due:
                click.echo(f"{label}: {number:,} of {length:,}", err=True)
                due = time.monotonic() + _SECONDS_BETWEEN_LINES

        yield advance
    else:
        with progress_bar(length, label) as bar:
            yield partial(bar.update, 1)
