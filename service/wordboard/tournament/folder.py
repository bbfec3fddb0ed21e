"""A tournament's folder: what makes a run resumable, and its results checkable."""

import fcntl
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import orjson

from wordboard.core.chance import random_seed
from wordboard.core.errors import WordboardError, quote
from wordboard.tournament import seeds
from wordboard.tournament.results import OUTCOMES, Result, result_of
from wordboard.tournament.settings import Bot, Terms, bad_setting
from wordboard.wire.files import read_json, write_whole
from wordboard.wire.parsing import Json

FORMAT = 1
_MANIFEST = "tournament.json"
_SECONDS_TO_WAIT_FOR_LOCK = 2


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.mkdir(parents=True, exist_ok=True)
    handle = os.open(path, os.O_RDONLY)
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_LOCK
    try:
        while not _try_lock(handle):
            if time.monotonic() > deadline:
                raise bad_setting(f"Another tournament is running in {path}.")
            time.sleep(0.05)
        yield
    finally:
        os.close(handle)


def _try_lock(handle: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


class Folder:
    """Opening it starts a tournament, or resumes the one that is there."""

    def __init__(self, path: Path, terms: Terms, bots: list[Bot], master: str | None) -> None:
        self.path, self.terms, self.bots = path, terms, bots
        if (path / _MANIFEST).exists():
            self.manifest = self._read_manifest()
            self._check_same()
            self.master = self._recall(master)
        else:
            if any(not entry.name.startswith(".") for entry in path.iterdir()):
                raise bad_setting(
                    f"{path} holds other files and no tournament; choose a new or empty folder."
                )
            self.master = random_seed() if master is None else master
            salt = secrets.token_hex(16)
            committed = seeds.commitment(salt, self.master)
            if master is None:
                seeds.hide(self.master, committed)
            self.manifest = {"format": FORMAT, "commitment": committed, "salt": salt, "master_seed": None}
        self.manifest |= {"terms": asdict(terms), "bots": {bot.name: self._describe(bot) for bot in bots}}
        self.write_json(_MANIFEST, self.manifest)

    def seed(self, number: int) -> str:
        return seeds.game_seed(self.master, self.terms.game, number)

    def record_path(self, bot: Bot, number: int) -> Path:
        return self.path / "games" / bot.folder / f"{number}.json"

    def result(self, bot: Bot, number: int) -> Result | None:
        """That of a game played in an earlier run."""
        path = self.record_path(bot, number)
        for kept, seed in ((path, self.seed(number)), (_sealed(path), None)):
            if kept.exists():
                with suppress(WordboardError, LookupError, TypeError):
                    record = read_json(kept)
                    result = result_of(record)
                    if record["seed"] == seed and result.outcome in OUTCOMES and type(result.score) is int:
                        return result
                raise bad_setting(
                    f"{kept} is damaged, or from another tournament; delete it to play that game again."
                )
        return None

    def keep(self, bot: Bot, number: int, record: Json, *, last: bool) -> None:
        """Write a record. It is sealed, without its seed, until the `last` bot has played that deal."""
        path = self.record_path(bot, number)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path if last else _sealed(path), _as_line(record if last else record | {"seed": None}))

    def unseal(self, number: int) -> None:
        for bot in self.bots:
            path = self.record_path(bot, number)
            if _sealed(path).exists():
                write_whole(path, _as_line(read_json(_sealed(path)) | {"seed": self.seed(number)}))
                _sealed(path).unlink()

    def reveal(self) -> None:
        """Publish the master seed, once every game is played."""
        self.manifest["master_seed"] = self.master
        self.write_json(_MANIFEST, self.manifest)
        with suppress(OSError):
            seeds.hiding_place(self.manifest["commitment"]).unlink()

    def write_json(self, name: str, document: Any) -> None:
        write_whole(
            self.path / name, orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
        )

    def _describe(self, bot: Bot) -> Json:
        # The folder is published, and variables and headers may hold secrets.
        digests = {
            key: seeds.commitment(self.manifest["salt"], repr(sorted(table.items()))) if table else None
            for key, table in (("env", bot.env), ("headers", bot.headers))
        }
        return {"player": bot.player, "cwd": bot.cwd, "moves": bot.moves, **digests}

    def _read_manifest(self) -> Json:
        path = self.path / _MANIFEST
        manifest = None
        with suppress(WordboardError):
            manifest = read_json(path)
        if isinstance(manifest, dict) and (found := manifest.get("format", FORMAT)) != FORMAT:
            raise bad_setting(
                f"{self.path} has format {quote(str(found))}, and this release reads {FORMAT}; upgrade Wordboard."
            )
        kinds = {"format": int, "commitment": str, "salt": str, "terms": dict, "bots": dict}
        if not isinstance(manifest, dict) or not all(
            isinstance(manifest.get(key), kinds[key]) for key in kinds
        ):
            raise bad_setting(f"{path} is damaged, so this tournament cannot be resumed.")
        return manifest

    def _check_same(self) -> None:
        was, old_bots = self.manifest["terms"], self.manifest["bots"]
        changes = [
            f"{key} was {was.get(key)}, and is now {now}"
            for key, now in asdict(self.terms).items()
            if was.get(key) != now
        ]
        names = [bot.name for bot in self.bots]
        changes += [f"bot {quote(name)} is missing" for name in old_bots if name not in names]
        for bot in self.bots:
            has_games = self.record_path(bot, 0).parent.exists()
            if bot.name not in old_bots:
                changes.append(f"bot {quote(bot.name)} is new")
            elif has_games:  # one whose folder was deleted may come back changed
                changed = (
                    key for key, now in self._describe(bot).items() if old_bots[bot.name].get(key) != now
                )
                changes += [f"bot {quote(bot.name)} has another setting for {key}" for key in changed]
        if changes:
            raise bad_setting(
                f"{self.path} holds another tournament: {'; '.join(changes)}. Use another --out."
            )

    def _recall(self, given: str | None) -> str:
        committed = self.manifest["commitment"]
        master = self.manifest.get("master_seed") if given is None else given
        if master is None:
            hidden = seeds.hiding_place(committed)
            if not hidden.exists():
                raise bad_setting(
                    f"{self.path} needs its master seed: give the same --seed or --seed-file, or restore {hidden}."
                )
            master = hidden.read_text("utf-8")
        if seeds.commitment(self.manifest["salt"], master) != committed:
            raise bad_setting(
                f"{self.path} holds another tournament: the master seed differs. Use another --out."
            )
        return str(master)


def _sealed(path: Path) -> Path:
    return path.with_suffix(".sealed")


def _as_line(record: Json) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
