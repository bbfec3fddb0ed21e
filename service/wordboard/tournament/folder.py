"""A tournament's folder: where each thing is, and how records are kept."""

from pathlib import Path
from typing import Any

import orjson

from wordboard.tournament import seeds
from wordboard.tournament.manifest import Manifest
from wordboard.tournament.settings import folder_name
from wordboard.wire.files import read_json, write_whole
from wordboard.wire.parsing import Json

MANIFEST = "tournament.json"
WORDS = "words.txt"
GAMES = "games"
STANDINGS = "standings.json"
STANDINGS_CSV = "standings.csv"
REPORT = "report.html"
LIVE = "live"
SEALED = ".sealed"


class Folder:
    def __init__(self, path: Path, manifest: Manifest, master: str) -> None:
        self.path, self.manifest, self.master = path, manifest, master
        self.terms = manifest.terms

    def seed(self, number: int) -> str:
        return seeds.game_seed(self.master, self.terms.game, number)

    def games_of(self, bot: str) -> Path:
        return self.path / GAMES / folder_name(bot)

    def record_path(self, bot: str, number: int, *, sealed: bool = False) -> Path:
        return self.games_of(bot) / f"{number}{SEALED if sealed else '.json'}"

    def find_record(self, bot: str, number: int) -> Path:
        path = self.record_path(bot, number)
        return path if path.exists() else self.record_path(bot, number, sealed=True)

    def keep(self, bot: str, number: int, record: Json, *, sealed: bool) -> None:
        """A sealed record has no seed. Its moves and logs still tell of the deal, so only its owner may read it."""
        path = self.record_path(bot, number, sealed=sealed)
        path.parent.mkdir(parents=True, exist_ok=True)
        line = orjson.dumps(record | {"seed": None} if sealed else record, option=orjson.OPT_APPEND_NEWLINE)
        write_whole(path, line, 0o600 if sealed else 0o666)

    def unseal(self, number: int) -> None:
        for bot in self.manifest.everyone:
            sealed = self.record_path(bot, number, sealed=True)
            if sealed.exists():
                if not self.record_path(
                    bot, number
                ).exists():  # a run may have been killed between the two steps
                    self.keep(bot, number, read_json(sealed) | {"seed": self.seed(number)}, sealed=False)
                sealed.unlink()

    def save_manifest(self) -> None:
        write_json(self.path / MANIFEST, self.manifest.as_json())


def write_json(path: Path, document: Any) -> None:
    write_whole(path, orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
