"""What an `exec:` bot is given: its variables, its limits, and the files that it may read. Its guard enforces that."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from wordboard.bots.lists import DICTIONARIES_VARIABLE
from wordboard.core.files import PACKAGE
from wordboard.tournament.play import sandbox
from wordboard.tournament.play.limits import MB
from wordboard.tournament.play.runtimes import installation_of, runtime_of
from wordboard.tournament.settings import Bot, bad_setting
from wordboard.tournament.settings.places import is_within, real, words_of

# What a program needs in order to start, and holds no secret.
_HARMLESS = ("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TMPDIR", "TZ", DICTIONARIES_VARIABLE)
_PRIVATE_DEPTH = 2  # a shallower folder, such as /opt, tells nothing of the organiser
_SOLVER = "wordboard/games/*/advice"

# On a cluster's worker: where it has unpacked each of the referee's copies.
RECEIVED: dict[Path, Path] = {}


class Environment(NamedTuple):
    """How `exec:` bots are run. Its methods are for the machine where they run."""

    clean: bool = True
    dictionaries: Path | None = None  # absolute
    # The real paths of the secrets and the entries, or None if the bots are trusted.
    hidden: frozenset[Path] | None = frozenset()
    solver: bool = True
    jobs: int = 1

    @property
    def confines(self) -> bool:
        return self.hidden is not None

    def protections(self, bot: Bot) -> list[str]:
        found = {"variables"} if self.clean else set()
        if self.confines:
            found |= require_sandbox() - ({"network"} if bot.network else set())
        return sorted(found)

    def orders(self, bot: Bot, *, building: bool) -> dict[str, Any]:
        """Write the orders for the guard that starts a bot or its build. The `private` paths must not be published."""
        variables = {key: value for key, value in os.environ.items() if key in _HARMLESS or not self.clean}
        # A cluster's worker that lacks the folder may name one of its own.
        if self.dictionaries and self.dictionaries.is_dir():
            variables[DICTIONARIES_VARIABLE] = str(self.dictionaries)
        root, start, command = locate(bot)
        own_paths = [bot.base, Path.home(), sys.prefix, PACKAGE.parent, root, bot.pinned.original]
        if self.dictionaries:
            own_paths.append(self.dictionaries)
        orders: dict[str, Any] = {
            "command": ["sh", "-c", f"exec >&2 </dev/null\n{bot.build}"] if building else command,
            "folder": str(start),
            "variables": variables | bot.env,
            "private": [*map(str, own_paths), *bot.pinned.in_place],
        }
        if self.hidden is None:
            return orders
        runtime, scratches = runtime_of(bot), real(Path(tempfile.gettempdir()))
        orders["variables"] = variables | runtime.variables | bot.env
        folders = (path.parent for path in runtime.outside_system())
        orders["private"] += [str(folder) for folder in folders if len(folder.parents) >= _PRIVATE_DEPTH]
        # So that a full disk cannot come before the limit, and stop another game's bot.
        share_mb = shutil.disk_usage(scratches).free // MB // (2 * self.jobs)
        limits = bot.limits._replace(scratch_mb=min(bot.limits.scratch_mb, share_mb))
        if building:  # the copy is measured with the scratch folder
            limits = limits._replace(scratch_mb=limits.scratch_mb + limits.size_mb)
        lists = [real(start / folder)] if (folder := orders["variables"].get(DICTIONARIES_VARIABLE)) else []
        readable, listable = _paths_for(bot, runtime.paths, lists, self.hidden, solver=self.solver)
        return orders | {
            "readable": [str(root), *readable],
            "listable": listable,
            "writable": [str(root)] if building else [],
            "scratches": str(scratches),
            "network": bot.network,
            "limits": limits._asdict(),
            "libraries": sandbox.LIBRARIES,
        }


def locate(bot: Bot) -> tuple[Path, Path, list[str]]:
    """Return a bot's copy on this machine, the folder in which it starts, and its command with the copy's paths."""
    copy = bot.pinned
    root = real(RECEIVED.get(copy.root, copy.root))
    command = bot.command
    for word in words_of(command):
        if Path(word).is_relative_to(copy.original):
            copied = root / copy.folder / Path(word).relative_to(copy.original)
            if os.path.isfile(copied):  # noqa: PTH113
                command = [argument.replace(word, str(copied)) for argument in command]
    return root, root / copy.start, command


def require_sandbox() -> set[str]:
    if not (protections := sandbox.available()):
        raise bad_setting(
            "exec: bots cannot be confined here, since that needs Linux 5.13 or later with Landlock. "
            "If you trust them with your files and the tournament's secrets, add --trust-bots."
        )
    return protections


def _paths_for(
    bot: Bot, installed: set[Path], lists: list[Path], hidden: frozenset[Path], *, solver: bool
) -> tuple[list[str], list[str]]:
    """Return the paths outside its copy that a bot may read, and the folders that it may list."""
    named = {real(Path(path)) for path in bot.pinned.in_place}
    named |= {real(path) for folder in lists for path in folder.glob("[!.]*") if path.is_file()}
    # An entry's own virtual environment links to its Python. The link is the entrant's, so it must lead to one.
    pythons = (real(path / "bin/python") for path in named)
    pythons = (path for path in pythons if path.name.startswith("python") and not is_within(path, hidden))
    installed = installed.union(*(installation_of(path) for path in pythons if path.is_file()))
    solvers = (
        set() if solver else {path for root in (*installed, PACKAGE.parent) for path in root.glob(_SOLVER)}
    )
    readable = [
        *_without(hidden | solvers | {bot.base}, installed),
        *_without((hidden | solvers) - named, named),
    ]
    listable = [path for path in (*lists, *installed, *named) if path.is_dir() and path != bot.base]
    return list(map(str, readable)), list(map(str, listable))


def _without(hidden: frozenset[Path], paths: set[Path]) -> Iterator[Path]:
    """Yield paths that cover `paths` but nothing that is `hidden`.

    Landlock can only allow, so a folder that holds something hidden is allowed child by child. Such a folder may be
    the organiser's, so .env, .git and the like are left out too.
    """
    mixed, pending = {parent for path in hidden for parent in path.parents}, list(paths)
    while pending:
        path = pending.pop()
        if path in mixed and path not in hidden:
            pending += path.glob("[!.]*")
        elif not (path in hidden or path.is_symlink()):
            yield path
