"""Progress bars."""

import sys
from typing import Any

import click


def progress_bar(length: int, label: str) -> Any:
    """On standard error, and only if that is a terminal."""
    return click.progressbar(
        length=length, label=label, file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    )
