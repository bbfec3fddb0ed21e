"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from wordboard.dictionaries.own import load_folder, load_offensive_words
from wordboard.engine import Engine
from wordboard.wire import limits

F = TypeVar("F", bound=Callable[..., Any])


class Number(click.IntRange):
    name = "integer"


class _Seed(click.ParamType[str]):
    name = "text"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        # Bytes that are not UTF-8 reach Python as lone surrogates.
        if len(value) > limits.STRING_LENGTH or any("\ud800" <= char <= "\udfff" for char in value):
            self.fail(f"a seed is UTF-8 text of at most {limits.STRING_LENGTH} characters.", param, ctx)
        return str(value)


SEED = _Seed()


def setting(flag: str, **kwargs: Any) -> Callable[[F], F]:
    """Make an option that is also a variable: --max-effort is WORDBOARD_MAX_EFFORT."""
    variable = "WORDBOARD_" + flag.removeprefix("--").replace("-", "_").upper()
    kwargs.setdefault("show_default", True)
    return click.option(flag, envvar=variable, show_envvar=True, **kwargs)


def engine_with(folder: Path | None, offensive_words: Path | None = None) -> Engine:
    lists = load_folder(folder) if folder else []
    offensive = load_offensive_words(offensive_words) if offensive_words else None
    return Engine(lists, offensive)


def dictionaries_option(command: F) -> F:
    help = "A folder of word lists to add, each under its file's name."
    return setting("--dictionaries", type=click.Path(path_type=Path), metavar="DIR", help=help)(command)


def offensive_words_option(command: F) -> F:
    help = "The words that advice never makes, in place of the bundled list."
    return setting("--offensive-words", type=click.Path(path_type=Path), metavar="FILE", help=help)(command)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
