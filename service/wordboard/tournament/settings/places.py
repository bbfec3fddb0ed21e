"""Which files belong to an `exec:` bot, as its settings tell.

An entry's folder is its `cwd`, or else the one that holds its script. Where that folder is not the bot's alone, it has
only the files that its command and its `read` name. All of those are copied, but for what is named by an absolute path.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from wordboard.core.errors import quote
from wordboard.tournament.settings import SCRIPT_SUFFIXES, Bot, bad_setting, seeds

VENV_MARKER = "pyvenv.cfg"


class Site(NamedTuple):
    """Where the organiser's own files are."""

    secrets: Sequence[Path] = ()  # no bot may read them, whatever its settings say
    config: Path | None = None
    entry_folders: Sequence[Path] = ()
    users_own_bots: bool = False  # the bots all belong to whoever runs the command, so each keeps its folder

    def hidden(self) -> frozenset[Path]:
        return frozenset(map(real, [*self.secrets, seeds.state_folder()]))


class Places(NamedTuple):
    """Where one bot's files are, and which of them are copied."""

    start: Path  # where it would start, if it were not copied
    folder: Path  # its files' names are relative to this
    owns_folder: bool
    named: list[Path]  # copied too
    in_place: list[Path]  # read where they are
    left_out: frozenset[Path]  # real paths, within any of those


def places_of(bots: Iterable[Bot], site: Site) -> dict[str, Places]:
    """Work out the places of each `exec:` bot, by its name."""
    bots = [bot for bot in bots if bot.kind == "exec"]
    claims = {bot.name: folder for bot in bots if (folder := _folder_of(bot))}
    claimants = Counter(map(real, claims.values()))
    organisers = [Path.home(), Path(tempfile.gettempdir())]
    if not site.users_own_bots:
        organisers += site.entry_folders
        if site.config:
            organisers.append(site.config.parent)
    unowned = {each for folder in map(real, organisers) for each in (folder, *folder.parents)}
    hidden = site.hidden()
    left_out = hidden.union(claimants.keys() - unowned, map(real, site.entry_folders))
    if not site.users_own_bots:
        unowned |= {folder for folder, number in claimants.items() if number > 1}
    found = {}
    for bot in bots:
        _check_read(bot, hidden)
        start = _absolute(bot.base, bot.cwd)
        folder = claims.get(bot.name, start)
        owns = bot.name in claims and real(folder) not in unowned and not is_within(real(folder), hidden)
        named, in_place = list[Path](), list[Path]()
        for word, path in _named_by(bot).items():
            inside = path.is_relative_to(folder)
            # An entrant's link is not followed, since it could lead to a rival's files or to the organiser's.
            belongs_to_entrant = (
                inside and folder != bot.base and (owns or not real(path).is_relative_to(real(folder)))
            )
            if not (belongs_to_entrant or real(path) in unowned or is_within(real(path), hidden)):
                (in_place if Path(word).is_absolute() and not inside else named).append(path)
        for word in bot.read:
            (in_place if Path(word).is_absolute() else named).append(_absolute(bot.base, word))
        found[bot.name] = Places(start, folder, owns, named, in_place, left_out)
    return found


def _check_read(bot: Bot, hidden: frozenset[Path]) -> None:
    for path in bot.read:
        if is_within(real(bot.base / path), hidden):
            raise bad_setting(f"Bot {quote(bot.name)}: `read` names {path}, which no bot may read.")
        if not (bot.base / path).exists():
            raise bad_setting(f"Bot {quote(bot.name)}: `read` names {path}, which is not there.")


def _folder_of(bot: Bot) -> Path | None:
    """Return the folder that a bot claims, or None for one that is installed, such as `wordboard bot`."""
    if (start := _absolute(bot.base, bot.cwd)) != bot.base:
        return start
    for word, path in _named_by(bot).items():
        if path.is_dir() and not (path / VENV_MARKER).exists():  # as in `java -cp build Bot`
            return path
        if path.is_file() and (word in bot.command[:2] or path.suffix in (*SCRIPT_SUFFIXES, ".class")):
            return path.parent
    return None


def words_of(command: Sequence[str]) -> list[str]:
    """List the possible file names in a command. An argument may hold one, as `--weights=net.bin` does."""
    words = (word for argument in command for word in (argument, *re.split(r"[\s=;&|:]", argument)))
    return list(dict.fromkeys(filter(None, words)))


def _named_by(bot: Bot) -> dict[str, Path]:
    """Find the files and folders that a bot's command names. A program in a virtual environment stands for that."""
    modules = (name.replace(".", "/") for name in re.findall(r"\s-m\s+([\w.]+)", " ".join(bot.command)))
    words = [*(module + suffix for module in modules for suffix in (".py", "")), *words_of(bot.command)]
    words += [f"{word}.class" for word in bot.command[1:]]
    found = {}
    for word in filter(lambda word: os.path.exists(bot.base / bot.cwd / word), words):  # noqa: PTH110
        path = _absolute(bot.base / bot.cwd, word)
        is_installed = path.parent.name == "bin" and path.suffix not in SCRIPT_SUFFIXES
        if not Path(word).is_absolute():
            found[word] = path.parent.parent if (path.parent.parent / VENV_MARKER).exists() else path
        elif path.is_file() and not is_installed and path.parts[1] != "proc":
            found[word] = path
    return found


def _absolute(folder: Path, path: str) -> Path:
    return Path(os.path.normpath(folder / path))


def real(path: Path) -> Path:
    """Resolve a path's links. Unlike `Path.resolve`, this raises no error on a loop."""
    return Path(os.path.realpath(path))


def is_within(path: Path, folders: Iterable[Path]) -> bool:
    return not {path, *path.parents}.isdisjoint(folders)
