"""The service as a Flask application, to extend or to run in a WSGI server of your own."""

import os
from functools import cache
from pathlib import Path

import click
from flask import Flask

from wordboard.api.app import build_app
from wordboard.api.costly import MAX_EFFORTS, ThreadRunner
from wordboard.api.metrics import METRICS_VARIABLE, Metrics
from wordboard.core.errors import WordboardError, quote
from wordboard.dictionaries.own import load_folder, load_offensive_words
from wordboard.engine import Engine
from wordboard.wire import limits

__all__ = ["create_app"]

# A process has one set of files to count in, so its applications must share their counters.
_process_metrics = cache(Metrics)


def create_app(
    *,
    dictionaries: str | os.PathLike[str] | None = None,
    public_dictionaries: bool | None = None,
    offensive_words: str | os.PathLike[str] | None = None,
    searches: int | None = None,
    max_effort: str | None = None,
) -> Flask:
    """Make the service's Flask application. The arguments are the settings of `wordboard serve`.

    An argument wins over its variable, as `max_effort` does over WORDBOARD_MAX_EFFORT. Raises `WordboardError` for a
    bad setting, or for a word list that is refused.

    >>> client = wordboard.wsgi.create_app(max_effort="low").test_client()
    >>> client.get("/v1/games").json["max_effort"]
    'low'
    """
    name, most = _setting("searches", searches, "2")
    if most not in map(str, range(1, limits.SEARCHES + 1)):
        raise _invalid(name, most, f"a whole number from 1 to {limits.SEARCHES}")
    name, cap = _setting("max_effort", max_effort, "high")
    if cap not in MAX_EFFORTS:
        raise _invalid(name, cap, f"one of {', '.join(MAX_EFFORTS)}")
    name, folder = _setting("dictionaries", dictionaries, "")
    if folder and not Path(folder).is_dir():
        raise _invalid(name, folder, "a folder of word lists")
    name, public = _setting("public_dictionaries", public_dictionaries, "false")
    try:
        is_public = click.BOOL(public)  # as the command reads its variable
    except click.BadParameter:
        raise _invalid(name, public, "true or false") from None
    name, offensive = _setting("offensive_words", offensive_words, "")
    if offensive and (Path(offensive).is_dir() or not Path(offensive).exists()):
        raise _invalid(name, offensive, "a word list's file")
    shared = os.environ.get(METRICS_VARIABLE)
    if shared is not None and not (shared and Path(shared).is_dir()):
        raise _invalid(METRICS_VARIABLE, shared, "a folder that exists")

    lists = load_folder(Path(folder)) if folder else []
    avoided = load_offensive_words(Path(offensive)) if offensive else None
    engine = Engine(lists, avoided)
    metrics = _process_metrics() if shared else Metrics()
    return build_app(engine, metrics, ThreadRunner(engine, metrics, int(most)), cap, bool(is_public))


def _setting(argument: str, given: object, default: str) -> tuple[str, str]:
    """Return the name by which the user gave a setting, and its value as text."""
    if given is not None:
        return argument, str(os.fspath(given) if isinstance(given, os.PathLike) else given)
    variable = f"WORDBOARD_{argument.upper()}"
    return variable, os.environ.get(variable) or default


def _invalid(name: str, value: str, wanted: str) -> WordboardError:
    return WordboardError("invalid_setting", f"{name} must be {wanted}, not {quote(value)}.")
