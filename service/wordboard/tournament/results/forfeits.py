"""Forfeited games, with what a bot's author needs in order to mend them."""

from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from wordboard.core.errors import printable
from wordboard.tournament.storage.folder import Folder
from wordboard.tournament.storage.records import FORFEITS, Games, Results
from wordboard.wire.parsing import Json, read_json


class Failure(NamedTuple):
    outcome: str
    reason: str
    stderr: str

    @classmethod
    def of(cls, record: Json) -> "Failure":
        meta = record["meta"]
        return cls(meta["outcome"], printable(meta["reason"]), printable(meta["stderr"].rstrip()))


class Forfeits(NamedTuple):
    """One bot's. Games are merged only if their outcome, reason and standard error are all the same."""

    shown: list[tuple[Failure, list[int]]]  # each with the numbers of its games, the commonest first
    others: int  # how many more games failed, in other ways


def find_forfeits(folder: Folder, results: Results, most: int) -> dict[str, Forfeits]:
    """Of each bot that has any. They share the `most` failures that are to be shown."""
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
