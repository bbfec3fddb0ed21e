"""Options that several commands share."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class Number(click.IntRange):
    name = "integer"


def setting(flag: str, **kwargs: Any) -> Callable[[F], F]:
    """An option that is also a variable: --max-effort is WORDBOARD_MAX_EFFORT."""
    variable = "WORDBOARD_" + flag.removeprefix("--").replace("-", "_").upper()
    kwargs.setdefault("show_default", True)
    return click.option(flag, envvar=variable, show_envvar=True, **kwargs)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
