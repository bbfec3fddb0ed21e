"""Which files and folders belong to an `exec:` bot, as far as its settings tell."""

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordboard.bots.lists import DICTIONARIES_VARIABLE
from wordboard.tournament.settings import Bot

SCRIPT_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".pl", ".lua", ".php", ".jar", ".java")
_SEARCH_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH", DICTIONARIES_VARIABLE)


class Places(NamedTuple):
    folders: set[Path]  # where it starts, and where its script is
    named: set[Path]  # by its command, its variables or `read`


def places_of(bot: Bot) -> Places:
    """A link in an entrant's own folder is not followed, since it could lead to a rival's files or to yours."""
    base, start = real(bot.base), real(bot.base / bot.cwd)
    searched = (folder for name in _SEARCH_PATHS for folder in bot.env.get(name, "").split(os.pathsep))
    named = [Path(os.path.normpath(start / name)) for name in (*names_in(bot), *filter(None, searched))]
    if start != base:
        named = [path for path in named if not path.is_relative_to(start)]
    scripts = [path for path in named if path.suffix in SCRIPT_SUFFIXES]
    # A program in a folder called bin is installed, and shares that folder with others.
    if "/" in (program := bot.command[0]) and Path(program).parent.name != "bin":
        scripts += [path for path in named if path == Path(os.path.normpath(start / program))]
    folders = {start, *(real(script.parent) for script in scripts[:1])}
    entrants = {folder for folder in folders if not base.is_relative_to(folder)}
    files = {
        real(path.parent) / path.name if is_within(real(path.parent), entrants) else real(path)
        for path in named
    }
    return Places(folders, files | {real(bot.base / each) for each in bot.read})


def words_of(bot: Bot) -> list[str]:
    """Each argument may be a name or hold one, as in `--weights=net.bin` and `sh -c 'python3 bot.py'`."""
    words = (word for argument in bot.command for word in (argument, *re.split(r"[\s=;&|:]", argument)))
    return list(dict.fromkeys(filter(None, words)))


def names_in(bot: Bot) -> list[str]:
    """The files and folders that its command names."""
    modules = (name.replace(".", "/") for name in re.findall(r"\s-m\s+([\w.]+)", " ".join(bot.command)))
    names = [*words_of(bot), *(module + suffix for module in modules for suffix in ("", ".py"))]
    return [
        name
        for name in names
        if not re.match("/(dev|proc)(/|$)", name) and os.path.exists(bot.base / bot.cwd / name)  # noqa: PTH110
    ]


def holds_everything(folder: Path) -> bool:
    """A home, the temporary folder and those above them are no bot's own, even if it starts there."""
    return any(real(each).is_relative_to(folder) for each in (Path.home(), Path(tempfile.gettempdir())))


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, this takes a loop of links calmly."""
    return Path(os.path.realpath(path))


def with_parents(*paths: Path) -> set[Path]:
    return {each for path in paths for each in (path, *path.parents)}


def is_within(path: Path, folders: Iterable[Path]) -> bool:
    return not with_parents(path).isdisjoint(folders)
