"""Reading an entry's files as they were handed in: in a folder or a zip file, and perhaps a folder too deep."""

import errno
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import file_digest
from itertools import chain
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from typing import Any, NamedTuple

from wordboard.core.errors import quote
from wordboard.core.files import is_system_file
from wordboard.tournament.settings import Bot
from wordboard.tournament.settings.places import VENV_MARKER, Places, real, words_of
from wordboard.tournament.storage.folder import MANIFEST

MOST_FILES = 50_000
_CLUTTER = re.compile(r"\.git|\.DS_Store|\._.*|__pycache__")
# What zipfile raises for a file that is damaged, encrypted, or packed in a way that it lacks.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
# These are not the entrant's doing, so they stop the run.
_OUR_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.ENOENT, errno.EMFILE)

Hashes = dict[str, str]  # by the file's name


class Unfit(Exception):
    """The entry cannot start. The reason is published, so it holds none of the organiser's paths."""


class _File(NamedTuple):
    size: int
    open: Callable[[], Any]


class Link(NamedTuple):
    target: str
    is_venv: bool = False  # one is used where it is, as any interpreter's packages are


Listing = dict[str, _File | Link]  # by name, relative to the entry's folder


def read_submission(bot: Bot, places: Places, copy_to: Path | None = None) -> tuple[Hashes, dict[str, Link]]:
    """Return the hashes of an entry's files, and its links. With `copy_to`, copy the files and hash the copies."""
    name = places.folder.name
    with ExitStack() as held:
        try:
            listing = _list(bot, places, held)
            hashes = {}
            for name, file in listing.items():
                if isinstance(file, _File):
                    with file.open() as source:
                        hashes[name] = _copy(source, copy_to / name) if copy_to else _digest(source)
        except _BAD_ZIP:
            raise Unfit("Its zip file is damaged, has a password, or is packed in an unusual way.") from None
        except OSError as error:
            if error.errno in _OUR_FAULTS:
                raise
            raise Unfit(f"{quote(name)} cannot be copied: {error.strerror or 'it is damaged'}.") from None
    links = {name: link for name, link in listing.items() if isinstance(link, Link)}
    return hashes | {name: "link" if link.is_venv else link.target for name, link in links.items()}, links


def hash_in_place(places: Places) -> Hashes:
    """Hash the files that a bot reads in place, by their absolute paths."""
    hashes = {}
    for path in _in_place(places):
        with path.open("rb") as file:
            hashes[str(path)] = _digest(file)
    return hashes


def stamp_in_place(places: Places) -> dict[Path, tuple[int, int]]:
    """Return the size and time of each file that a bot reads in place. This is quick enough to follow every game."""
    found = ((path, path.stat()) for path in _in_place(places))
    return {path: (status.st_size, status.st_mtime_ns) for path, status in found}


def _in_place(places: Places) -> Iterator[Path]:
    found = (path for top in places.in_place for path in _walk(real(top), places))
    return (path for path in found if path.is_file() and not path.is_symlink())


def _list(bot: Bot, places: Places, held: ExitStack) -> Listing:
    folder, listing = places.folder, Listing()
    if not folder.exists():
        raise Unfit(f"There is no folder {quote(folder.name)}.")
    if folder.is_file():
        listing = _limited(_in_zip(held.enter_context(zipfile.ZipFile(folder))), bot)
    elif places.owns_folder:
        listing = _limited(_on_disk(folder, bot, places), bot)
    if folder == places.start != bot.base:
        listing = _without_wrapping(listing, bot, is_zip=folder.is_file())
    named = (each for path in places.named for each in _on_disk(path, bot, places))
    return _limited(chain(listing.items(), named), bot)


def _limited(files: Iterator[tuple[str, _File | Link]], bot: Bot) -> Listing:
    listing, size = Listing(), 0
    for name, file in files:
        if isinstance(file, _File) and name not in listing:
            size += file.size
        listing[name] = file
        if size > bot.limits.size_mb * 10**6:
            raise Unfit(f"Its files come to over {bot.limits.size_mb:,} MB, the limit `size_mb`.")
        if len(listing) > MOST_FILES:
            raise Unfit(f"It has over {MOST_FILES:,} files, which is the limit.")
    return listing


def _on_disk(top: Path, bot: Bot, places: Places) -> Iterator[tuple[str, _File | Link]]:
    """List the files under `top`. The folder where the command is run is a working one, so its hidden files stay."""
    found = real(top)
    for path in _walk(found, places, skip_hidden=top == bot.base, stop_at=places.in_place):
        name = os.path.relpath(top / path.relative_to(found), places.folder)
        if path.is_symlink():
            yield name, Link(str(path.readlink()))
        elif path in places.in_place or path.is_dir():
            yield name, Link(str(path), is_venv=path not in places.in_place)
        elif path.is_file():
            yield name, _File(path.stat().st_size, partial(path.open, "rb"))


def _walk(
    top: Path, places: Places, *, skip_hidden: bool = False, stop_at: Sequence[Path] = ()
) -> Iterator[Path]:
    """Yield the files under `top`. A link or a virtual environment counts as one, and other entries are skipped."""
    pending, own = [top], real(places.folder)
    while pending:
        path = pending.pop()
        if (
            path.is_symlink()
            or not path.is_dir()
            or path in stop_at
            or (path != own and _holds(path, VENV_MARKER))
        ):
            yield path
        elif path == own or not _holds(path, MANIFEST):
            for child in sorted(path.iterdir(), reverse=True):
                is_hidden = skip_hidden and child.name[0] == "." and not _holds(child, VENV_MARKER)
                if not (is_hidden or _is_clutter(child.name) or child in places.left_out):
                    pending.append(child)


def _holds(folder: Path, name: str) -> bool:
    return os.path.exists(folder / name)  # noqa: PTH110


def _in_zip(archive: zipfile.ZipFile) -> Iterator[tuple[str, _File]]:
    for member in archive.infolist():
        written = member.filename.replace("\\", "/")  # as Windows PowerShell writes them
        path = PurePosixPath(written)
        if path.is_absolute() or ".." in path.parts:
            raise Unfit(f"Its zip file holds {quote(written)}, which would lie outside its folder.")
        if path.name and not written.endswith("/") and not any(map(_is_clutter, path.parts)):
            yield str(path), _File(member.file_size, partial(archive.open, member))


def _is_clutter(name: str) -> bool:
    return bool(_CLUTTER.fullmatch(name)) if name[0] == "." or name == "__pycache__" else is_system_file(name)


def _without_wrapping(listing: Listing, bot: Bot, *, is_zip: bool) -> Listing:
    """Strip the folders that wrap a project, by descending into the only one with a file that the commands name."""
    words = set(map(os.path.normpath, words_of([*bot.command, bot.build])))
    while words.isdisjoint(listing):
        tops = {name.partition("/")[0] for name in listing}
        fitting = [top for top in tops if any(f"{top}/{word}" in listing for word in words)]
        if not fitting and len(tops) == 1 and (is_zip or bot.build):  # a build such as `make` names no file
            fitting = list(
                tops - {part for word in words for part in re.split("[./]", word)} - listing.keys()
            )
        if len(fitting) != 1:
            break
        prefix = fitting[0] + "/"
        listing = {
            name.removeprefix(prefix): file for name, file in listing.items() if name.startswith(prefix)
        }
    return listing


def _copy(source: Any, path: Path) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb+") as copy:
        copyfileobj(source, copy)
        copy.seek(0)
        return _digest(copy)


def _digest(file: Any) -> str:
    return file_digest(file, "sha256").hexdigest()
