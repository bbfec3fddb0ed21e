"""What an `exec:` bot is given: its variables, and the files that it may read. `sandbox.py` enforces the rest."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordboard.bots.lists import DICTIONARIES_VARIABLE
from wordboard.core.errors import quote
from wordboard.tournament.play import sandbox
from wordboard.tournament.play.runtimes import runtime_of
from wordboard.tournament.settings import Bot, bad_setting, seeds
from wordboard.tournament.settings.places import holds_everything, is_within, places_of, real, with_parents
from wordboard.tournament.storage.folder import MANIFEST

# What a program needs in order to start, and holds no secret.
_HARMLESS = ("PATH", "HOME", "LANG", "LC_ALL", "LC_CTYPE", "TMPDIR", "TZ", DICTIONARIES_VARIABLE)


class Fence(NamedTuple):
    """What is kept from bots, by its real path."""

    secrets: frozenset[Path] = frozenset()  # whatever a bot's settings say
    private: frozenset[Path] = frozenset()  # from all but the bot whose settings name it


class Environment(NamedTuple):
    """How `exec:` bots are run. Its methods are for the machine where they run."""

    clean: bool = True
    dictionaries: Path | None = None  # absolute
    fence: Fence | None = Fence()  # None if the bots are trusted

    def protections(self, bot: Bot) -> list[str]:
        found = {"variables"} if self.clean else set()
        if self.fence:
            found |= require_sandbox() - ({"network"} if bot.network else set())
        return sorted(found)

    def orders(self, bot: Bot) -> dict[str, Any]:
        """For the guard that starts this bot."""
        variables = {key: value for key, value in os.environ.items() if key in _HARMLESS or not self.clean}
        # A cluster's worker that lacks the folder may name one of its own.
        if self.dictionaries and self.dictionaries.is_dir():
            variables[DICTIONARIES_VARIABLE] = str(self.dictionaries)
        orders = {"command": bot.command, "folder": str(bot.base / bot.cwd), "variables": variables | bot.env}
        return orders | (_confined(bot, self.fence, variables) if self.fence else {})


def require_sandbox() -> set[str]:
    if not (protections := sandbox.available()):
        raise bad_setting(
            "exec: bots cannot be confined here, since that needs Linux 5.13 or later with Landlock. "
            "If you trust them with your files and the tournament's secrets, add --trust-bots."
        )
    return protections


def fence_off(secrets: Sequence[Path], entry_folders: Sequence[Path], bots: Sequence[Bot]) -> Fence:
    bots = [bot for bot in bots if bot.kind == "exec"]
    secret = frozenset(map(real, [*secrets, seeds.store_folder()]))
    bases = {real(bot.base) for bot in bots}
    private = {*bases, *map(real, entry_folders), *(real(bot.base / bot.cwd) for bot in bots)}
    # Another tournament nearby may be a rehearsal of this one, with the same seed.
    for folder in bases | {path.parent for path in secret}:
        for pattern in ["*"] if holds_everything(folder) else ["*", "*/*"]:
            private |= {real(path.parent) for path in folder.glob(f"{pattern}/{MANIFEST}")}
    # A command may name what every bot needs, such as /usr/bin/python3.
    installed = set[Path]().union(*(runtime_of(bot).installed for bot in bots))
    installed -= with_parents(*bases)
    for bot in bots:
        folders, named = places_of(bot)
        private |= {path for path in folders | named if not is_within(path, installed)}
        for path in bot.read:
            if is_within(real(bot.base / path), secret):
                raise bad_setting(f"Bot {quote(bot.name)}: `read` names {path}, which no bot may read.")
    return Fence(secret, frozenset(private))


def _confined(bot: Bot, fence: Fence, variables: dict[str, str]) -> dict[str, Any]:
    base, runtime, (folders, named) = real(bot.base), runtime_of(bot), places_of(bot)
    lists = {real(Path(folder))} if (folder := variables.get(DICTIONARIES_VARIABLE)) else set()
    own = folders | named | {real(path) for each in lists for path in each.glob("[!.]*") if path.is_file()}
    others = fence.private - own
    rivals = others - with_parents(base, *folders)
    followed = {path for path in runtime.followed if not is_within(path, rivals)}
    granted = own | runtime.installed | runtime.packages | followed
    granted = {path for path in granted - others if not is_within(path, fence.secrets)}
    hidden, scratches = fence.secrets | others, real(Path(tempfile.gettempdir()))
    mixed = {base, *(folder for path in (base, scratches, *hidden) for folder in path.parents)}
    return {
        "variables": variables | runtime.variables | bot.env,
        "readable": [str(each) for path in granted for each in _without(hidden, mixed, path)],
        "listable": [str(path) for path in lists | granted if path.is_dir() and not path.is_symlink()],
        "scratches": str(scratches),
        "network": bot.network,
        "libraries": sandbox.LIBRARIES,
    }


def _without(hidden: frozenset[Path], mixed: set[Path], path: Path) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds something hidden is allowed child by child.

    Such a folder is the organiser's, so .env, .git and the like are left out too.
    """
    if path.is_symlink() or path in hidden:
        return
    files_only = path.is_dir() and holds_everything(path)
    if not (files_only or path in mixed):
        yield path
        return
    for child in path.glob("*"):
        if not child.name.startswith((".", "__pycache__")) and not (files_only and child.is_dir()):
            yield from _without(hidden, mixed, child)
