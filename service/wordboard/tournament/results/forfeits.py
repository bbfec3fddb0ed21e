"""Forfeited games, with what a bot's author needs in order to fix them."""

import re
from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

import click

from wordboard.core.errors import cut_middle, printable
from wordboard.tournament.storage.folder import Folder
from wordboard.tournament.storage.records import FORFEITS, Games, Results
from wordboard.wire.parsing import Json, read_json

# The line that names an uncaught error: below Python's stack, above that of Node or Java, or first in Go's or Rust's.
_ERROR_LINE = re.compile(
    r"^Traceback \(most recent call last\):\n(?: .*\n)*(.+)"
    r"|^(\S.*)\n +at \S"
    r"|^((?:panic:|fatal error:|thread '.*' .*panicked) .*)",
    re.MULTILINE,
)
_SHOWN_ON_EACH_SIDE = 4096  # characters
_LINES_PRINTED = 25  # likewise
_CUT = "\n[...]\n"


def plain(text: str) -> str:
    """Strip the colour codes from a bot's text, and turn every kind of line end into a newline."""
    return "\n".join(map(printable, click.unstyle(text).splitlines()))


class Log(NamedTuple):
    """A bot's standard error, split at the line to read first: that of its last error, or else its last."""

    before: str
    cause: str
    after: str

    @classmethod
    def of(cls, stderr: str, *, crashed: bool) -> "Log":
        text = plain(stderr).rstrip()
        errors = [found.span(found.lastindex or 0) for found in _ERROR_LINE.finditer(text)] if crashed else []
        start, stop = errors[-1] if errors else (text.rfind("\n") + 1, len(text))
        parts = text[:start], text[start:stop], text[stop:]
        return cls(*(cut_middle(part, _SHOWN_ON_EACH_SIDE, _CUT) for part in parts))

    def __str__(self) -> str:
        """Show only the lines near the cause, since a terminal cannot scroll to it."""
        before, after = self.before.split("\n"), self.after.split("\n")
        if len(before) > _LINES_PRINTED:
            before = ["[...]", *before[-_LINES_PRINTED:]]
        if len(after) > _LINES_PRINTED:
            after = [*after[:_LINES_PRINTED], "[...]"]
        return "\n".join(before) + self.cause + "\n".join(after)


class Failure(NamedTuple):
    outcome: str
    reason: str
    log: Log

    @classmethod
    def of(cls, record: Json) -> "Failure":
        meta = record["meta"]
        log = Log.of(meta["stderr"], crashed=meta["outcome"] == "crash")
        return cls(meta["outcome"], plain(meta["reason"]), log)


class Forfeits(NamedTuple):
    """One bot's failed games. Games are grouped only if their outcome, reason and standard error are all the same."""

    shown: list[tuple[Failure, list[int]]]  # each with the numbers of its games, the commonest first
    others: int  # how many more games failed, in other ways


def find_forfeits(folder: Folder, results: Results, most: int) -> dict[str, Forfeits]:
    """Collect the forfeits of each bot that has any. The bots share the `most` failures that are to be shown."""
    failing = [
        name for name, games in results.items() if any(each.outcome in FORFEITS for each in games.values())
    ]
    return {name: _forfeits_of(folder, name, results[name], most // len(failing)) for name in failing}


def _forfeits_of(folder: Folder, bot: str, games: Games, most: int) -> Forfeits:
    def failure(number: int) -> Failure:
        return Failure.of(read_json(folder.find_record(bot, number)))

    # By a hash, since a million games may each have their own.
    alike: dict[bytes, list[int]] = defaultdict(list)
    for number in sorted(number for number, result in games.items() if result.outcome in FORFEITS):
        alike[sha256(repr(failure(number)).encode()).digest()].append(number)
    groups = sorted(alike.values(), key=len, reverse=True)
    return Forfeits(
        [(failure(numbers[0]), numbers) for numbers in groups[:most]], sum(map(len, groups[most:]))
    )
