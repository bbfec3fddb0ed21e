"""Forfeited games, with what a bot's author needs in order to mend them."""

from typing import NamedTuple

from wordboard.tournament.folder import Folder
from wordboard.tournament.results import Games, forfeits
from wordboard.tournament.seats import printable
from wordboard.wire.files import read_json

_LINES = 8
_CHARACTERS = 1000


class Mishap(NamedTuple):
    number: int
    outcome: str
    turns: int
    alike: int  # how many of the bot's games had this outcome
    reason: str
    stderr: str  # its end
    path: str  # of the record, within the folder


def mishaps(folder: Folder, bot: str, games: Games) -> list[Mishap]:
    """The bot's first forfeit of each kind."""
    kinds: dict[str, list[int]] = {}
    for number in forfeits(games):
        kinds.setdefault(games[number].outcome, []).append(number)
    found = []
    for outcome, numbers in kinds.items():
        path = folder.find_record(bot, numbers[0])
        meta = read_json(path)["meta"]
        end = "\n".join(meta["stderr"].rstrip().splitlines()[-_LINES:])[-_CHARACTERS:]
        turns, within = games[numbers[0]].turns, path.relative_to(folder.path).as_posix()
        found.append(
            Mishap(
                numbers[0], outcome, turns, len(numbers), printable(meta["reason"]), printable(end), within
            )
        )
    return found
