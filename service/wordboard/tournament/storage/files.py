"""The hashes of an `exec:` bot's files, by which a run sees that an entry has changed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from wordboard.tournament.settings import Bot, showable
from wordboard.tournament.settings.places import SCRIPT_SUFFIXES, holds_everything, names_in, places_of, real

_MORE_SUFFIXES = (
    ".pyx .so .mts .cts .wasm .bash .pm .r .jl .c .h .cc .cpp .cxx .hpp .rs .go .zig .nim .swift .cs .fs .dll "
    ".class .kt .kts .scala .groovy .clj .hs .ml .ex .exs .erl .lisp .scm .rkt .dart .tcl"
)
_SOURCE_SUFFIXES = frozenset([*SCRIPT_SUFFIXES, *_MORE_SUFFIXES.split()])
_INSTALLED = ("node_modules", "site-packages")
_MOST_NAMED = 200  # the manifest is saved after each game, so it must stay small
_THE_REST = "other files"

Hashes = dict[str, str]  # by the file's name


class Files(NamedTuple):
    named: Hashes  # by its command
    sources: Hashes  # in its own folder; empty if it has none

    def changed_since(self, then: "Files") -> list[str]:
        named = [name for name, old in then.named.items() if self.named.get(name, old) != old]
        differing = self.sources.items() ^ then.sources.items() if self.sources and then.sources else ()
        sources = {
            name for name, _ in differing if not any(f"/{each}".endswith(f"/{name}") for each in named)
        }
        return named + sorted(sources)


def own_folders(bots: list[Bot]) -> dict[str, Path]:
    """Of each `exec:` bot that has one: a folder that holds nothing of another bot's, and is not the organiser's."""
    programs = [(bot, places_of(bot)) for bot in bots if bot.kind == "exec"]
    around = {path: set(path.parents) for _, places in programs for path in places.folders | places.named}
    found: dict[str, Path] = {}
    for bot, (folders, named) in programs:
        shared = set[Path]().union(*(around[path] for path in around.keys() - folders - named))
        for folder in (real(bot.base / bot.cwd), *folders):
            if not (folder in shared or real(bot.base).is_relative_to(folder) or holds_everything(folder)):
                found.setdefault(bot.name, folder)
    return found


def hash_files(bot: Bot, own_folder: Path | None) -> Files:
    named = _hash({name: bot.base / bot.cwd / name for name in names_in(bot)})
    return Files(named, _hash_sources(own_folder) if own_folder else {})


def _hash_sources(folder: Path) -> Hashes:
    paths = {showable(path.relative_to(folder).as_posix()): path for path in _sources(folder)}
    hashes = list(_hash(paths).items())
    if rest := hashes[_MOST_NAMED:]:
        hashes[_MOST_NAMED:] = [(_THE_REST, sha256(repr(rest).encode()).hexdigest())]
    return dict(hashes)


def _sources(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _INSTALLED]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if path.suffix.lower() in _SOURCE_SUFFIXES and not path.is_symlink():
                yield path


def _hash(paths: dict[str, Path]) -> Hashes:
    hashes = {}
    for name, path in sorted(paths.items()):
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    hashes[name] = file_digest(file, "sha256").hexdigest()
    return hashes
