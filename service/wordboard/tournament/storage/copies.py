"""The private copies from which `exec:` bots play, so that all of a bot's games are played by one version of it.

A copy mirrors the entry's place among the folders around it, so every relative path in its command still holds.
"""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.core.files import write_atomically
from wordboard.tournament.settings import Bot, Copy, bad_setting, showable
from wordboard.tournament.settings.places import Places
from wordboard.tournament.storage.submissions import (
    Unfit,
    hash_in_place,
    read_submission,
    stamp_in_place,
)
from wordboard.wire.parsing import Json

# Runs a bot's build in its copy, and gives the reason if that fails.
Builder = Callable[[Bot], str | None]

_WINDOWS_SCRIPT = re.compile(rb"(\xef\xbb\xbf)?(#!)?[^\n\0]*\r\n")
_FIRST_LINE_BYTES = 1024


class Submission:
    """An entry's files as they are now, with their hashes and the version that those make."""

    def __init__(self, bot: Bot, places: Places) -> None:
        self.places = places
        self.fault: str | None = None
        self._stamp = stamp_in_place(places)
        try:
            self.copied = read_submission(bot, places)[0]
        except Unfit as unfit:
            self.copied, self.fault = {}, str(unfit)
        self.in_place = hash_in_place(places)
        self.hashes = self.copied | self.in_place | ({"`build`": bot.build} if bot.build else {})
        self.version = sha256(
            repr((bot.player, sorted(self.hashes.items()), self.fault)).encode()
        ).hexdigest()

    def check_in_place(self, name: str) -> None:
        if stamp_in_place(self.places) != self._stamp:
            raise bad_setting(
                f"Bot {quote(name)}: a file that it reads by its absolute path has changed during the run, so the "
                "games under way were dropped. Restore the file and resume, or play the bot again with --rerun."
            )


class Copies:
    """A folder with a copy of each version that is in play. Beside each copy, written last, is its description."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def changes(self, name: str, version: str, now: Submission) -> list[str]:
        """List the files of `now` that differ from those of that version."""
        if not (then := self._describe(name, version)):
            return ["its files"]
        differing = {name for name, _ in then["hashes"].items() ^ now.hashes.items()}
        return [now.fault] if now.fault else sorted(map(showable, differing)) or ["its files"]

    def pin(self, bot: Bot, now: Submission, build: Builder, version: str | None = None) -> Bot:
        """Return the bot with its copy of that version, or else of today's files.

        A copy is made and built once. One that failed is tried again only where no game rests on it.
        """
        has_no_games, version = version is None, version or now.version
        described = self._describe(bot.name, version) if self._path(bot.name, version).exists() else None
        if version == now.version and (not described or (has_no_games and described["fault"])):
            self._make(bot, now, build)
            described = self._describe(bot.name, version)
        if not described or described["in_place"] != now.in_place:
            raise bad_setting(
                f"Bot {quote(bot.name)} has games left, but has changed, and there is no copy of all that it began "
                "with. Restore its files, or play it again with --rerun, or --withdraw it."
            )
        return self._with_copy(bot, now.places, version, described)

    def keep_only(self, versions: Iterable[tuple[str, str]], *, descriptions_only: bool = False) -> None:
        """Remove all copies but those of these bots and versions. Their descriptions alone can tell what changed."""
        kept = {self._path(*each).name for each in versions}
        for path in sorted(self._folder.glob("*"), reverse=True):  # a description before its copy
            if path.is_file() and path.stem not in kept:
                path.unlink()
            elif path.is_dir() and (descriptions_only or path.name not in kept):
                shutil.rmtree(path.rename(path.with_suffix(".old")), ignore_errors=True)  # never half a copy
        with suppress(OSError):
            self._folder.rmdir()

    def _make(self, bot: Bot, now: Submission, build: Builder) -> None:
        places, root = now.places, self._path(bot.name, now.version)
        top = os.path.commonpath([places.start, places.folder, *(path.parent for path in places.named)])
        start, folder = (os.path.relpath(each, top) for each in (places.start, places.folder))
        described: Json = {"hashes": now.hashes, "in_place": now.in_place, "start": start, "folder": folder}
        described |= {"has_folder": places.owns_folder, "venvs": [], "fault": now.fault}
        root.with_suffix(".json").unlink(missing_ok=True)
        shutil.rmtree(root, ignore_errors=True)
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        for each in (start, folder):
            (root / each).mkdir(parents=True, exist_ok=True)
        try:
            if not now.fault:
                described["venvs"] = _fill(root / folder, bot, now)
                if bot.build:
                    described["fault"] = build(self._with_copy(bot, places, now.version, described))
        except Unfit as unfit:
            described["fault"] = str(unfit)
        os.sync()  # a description must never vouch for files that a power cut has emptied
        write_atomically(root.with_suffix(".json"), json.dumps(described).encode())

    def _with_copy(self, bot: Bot, places: Places, version: str, described: Json) -> Bot:
        in_place = [*map(str, places.in_place), *described["venvs"]]
        layout = self._path(bot.name, version), described["start"], described["folder"], str(places.folder)
        copy = Copy(*layout, described["has_folder"], in_place, described["fault"])
        return replace(bot, copy=copy)

    def _path(self, name: str, version: str) -> Path:
        return self._folder / sha256(f"{name} {version}".encode()).hexdigest()[:16]

    def _describe(self, name: str, version: str) -> Json | None:
        path = self._path(name, version).with_suffix(".json")
        return json.loads(path.read_bytes()) if path.exists() else None


def _fill(folder: Path, bot: Bot, now: Submission) -> list[str]:
    """Copy an entry's files into a folder, and return the virtual environments that it links to."""
    hashes, links = read_submission(bot, now.places, folder)
    if hashes != now.copied:
        raise bad_setting(f"Bot {quote(bot.name)} changed while it was being copied. Run the command again.")
    for name in hashes.keys() - links.keys():
        _make_runnable(folder / name)
    # The deepest first, and after the files, so that nothing is written through a link.
    for name, link in sorted(links.items(), reverse=True):
        with suppress(FileExistsError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(link.target)
    return [link.target for link in links.values() if link.is_venv]


def _make_runnable(path: Path) -> None:
    """Make a file executable, which a zip file or Windows may have undone, and give a script Unix line ends."""
    path.chmod(0o700)
    with path.open("rb") as file:
        first = _WINDOWS_SCRIPT.match(file.readline(_FIRST_LINE_BYTES))
    if first and (first[2] or path.suffix == ".sh"):
        path.write_bytes(path.read_bytes().removeprefix(first[1] or b"").replace(b"\r\n", b"\n"))
