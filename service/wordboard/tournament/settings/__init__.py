"""What a tournament is: its terms and its bots."""

import os
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from unicodedata import category, normalize
from urllib.parse import quote as percent_encode
from urllib.parse import urlsplit

from wordboard.core.errors import Malformed, quote
from wordboard.core.files import is_system_file
from wordboard.core.game import FIRST_RULES
from wordboard.dictionaries.bundled import names_bundled_list
from wordboard.engine.players import read_builtin
from wordboard.engine.registry import find_definition
from wordboard.wire import limits
from wordboard.wire.parsing import Json

# The least and the most of each number.
RANGES = {
    "rules": (1, 1_000_000),
    "games": (1, 1_000_000),
    "max_turns": (1, limits.RECORD_MOVES),
    "time_ms": (1, 3_600_000),
    "startup_ms": (0, 3_600_000),
    "retries": (0, 100),
    "jobs": (1, 1024),
}
LIMIT_RANGE = (1, 1_000_000)
MEASURES = ("score", "progress")
MOST_BOTS = 500  # the standings hold every pair
LONGEST_NAME = 255  # as of a folder
SCRIPT_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".pl", ".lua", ".php", ".jar", ".java")
_LONGEST_FOLDER_BYTES = 200
_SHORTENED_FOLDER_BYTES = 80
# Controls, line ends, what turns the text around it, and bytes that are not UTF-8.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def bad_setting(detail: str) -> Malformed:
    return Malformed("invalid_setting", detail)


@dataclass(frozen=True)
class Terms:
    """The settings that decide the games and the places. A tournament can be resumed only on the same terms."""

    game: str
    dictionary: str
    dictionary_sha256: str
    rules: int = FIRST_RULES
    games: int = 20
    max_turns: int = 300
    time_ms: int = 1000
    startup_ms: int = 5000
    retries: int = 0
    measure: str = "score"  # what the bots are ranked by
    solver: bool = True  # whether exec: bots may use our own players

    @property
    def rare_score(self) -> int:
        return find_definition(self.game, self.rules).rare_score if self.measure == "score" else 0

    @property
    def has_own_list(self) -> bool:
        """Whether the list is the organiser's own. It never is under a reserved id, so no folder can fake `enable1`."""
        return not names_bundled_list(self.dictionary, self.dictionary_sha256)


class Limits(NamedTuple):
    """The memory, disk and processes that an `exec:` bot may use."""

    memory_mb: int = 2000
    scratch_mb: int = 1000
    processes: int = 256  # with their threads
    size_mb: int = 1000  # of its entry


class Copy(NamedTuple):
    """An `exec:` bot's private copy of its files."""

    root: Path
    start: str  # the folder in which it starts, within the root
    folder: str  # the entry's folder, within the root
    original: str  # and where that is outside it
    has_folder: bool  # otherwise it has only the files that are named
    in_place: list[str]  # the absolute paths that it may read too
    fault: str | None  # why it cannot start


@dataclass(frozen=True)
class Bot:
    """One entrant, as the settings describe it."""

    name: str
    player: str  # builtin:..., exec:..., or a URL
    cwd: str = "."
    env: dict[str, str] = field(default_factory=dict, repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    moves: bool = True
    pass_env: Sequence[str] = ()  # the names of the organiser's variables that it gets
    read: Sequence[str] = ()  # further paths that it may read
    network: bool = False
    build: str = ""  # a shell command that is run once in its copy
    base: Path = field(default_factory=Path.cwd)  # what `cwd` and `read` are relative to
    limits: Limits = Limits()  # noqa: RUF009
    copy: Copy | None = None  # once it is entered

    def __post_init__(self) -> None:
        check_names([self.name])
        try:
            self._check()
        except ValueError as error:
            raise bad_setting(f"Bot {quote(self.name)}: {error}.") from None

    def _check(self) -> None:
        if _UNSHOWABLE.search(self.player) or "\0" in "".join([self.cwd, self.build, *self.read]):
            raise ValueError("its player and its paths must be printable text")
        if self.kind == "builtin":
            read_builtin(self.player.removeprefix("builtin:"))
        elif self.kind == "exec":
            if not self.command:
                raise ValueError("exec: needs a command")
        elif self.is_url:
            url = urlsplit(self.player)
            if "@" in url.netloc:
                raise ValueError("its URL would be published, so put the user name and password in `headers`")
            if not url.hostname or url.port == 0 or not re.fullmatch("[!-~]+", self.player):
                raise ValueError("its URL needs a host, and no spaces or unescaped letters")
        else:
            raise ValueError(f"{quote(self.player)} must start with builtin:, exec:, http:// or https://")
        for key, value in self.headers.items():
            if not re.fullmatch(r"[\w-]+", key, re.ASCII) or not re.fullmatch("[ -~]*", value):
                raise ValueError(f"the header {quote(key)} must be one line of ASCII")
        for key, value in self.env.items():
            if not key or "=" in key or "\0" in key + value:
                raise ValueError(f"{quote(key)} cannot be set as a variable")

    @property
    def kind(self) -> str:
        return self.player.partition(":")[0] if ":" in self.player else ""

    @property
    def is_url(self) -> bool:
        return self.kind in ("http", "https")

    @property
    def command(self) -> list[str]:
        return shlex.split(self.player.removeprefix("exec:"))

    @property
    def pinned(self) -> Copy:
        assert self.copy, "only an entered exec: bot has a copy"
        return self.copy

    def with_passed_variables(self) -> "Bot":
        """Return the bot with the values of its `pass_env` in its `env`, so that they reach it on any machine."""
        names = self.pass_env if self.kind == "exec" else ()
        if unset := [name for name in names if name not in os.environ]:
            raise bad_setting(
                f"Bot {quote(self.name)}: `pass_env` names {quote(unset[0])}, "
                "which is not set, or holds the master seed."
            )
        return replace(self, env={name: os.environ[name] for name in names} | self.env)


def folder_name(name: str) -> str:
    """Turn a bot's name into a file name that has no slash, is not hidden, and is not special to a shell."""
    escaped = "".join(char if char.isalnum() else percent_encode(char, safe="") for char in name)
    escaped = re.sub(r"^[.~-]", lambda first: f"%{ord(first[0]):02X}", escaped)
    if len(escaped.encode()) <= _LONGEST_FOLDER_BYTES:
        return escaped
    start = escaped.encode()[:_SHORTENED_FOLDER_BYTES].decode(errors="ignore")
    return f"{start}~{sha256(name.encode()).hexdigest()[:16]}"


def showable(text: str) -> str:
    """Make a file's name fit for a terminal and for JSON. That includes joining the accents that a Mac splits off."""
    return _UNSHOWABLE.sub("\N{REPLACEMENT CHARACTER}", normalize("NFC", text))


def spelled_as_in(known: Collection[str], name: str, *, loosely: bool = False) -> str:
    """Return a name as `known` spells it, if it does. `loosely` ignores spacing, for a name typed from the screen."""
    form = _appearance if loosely else showable
    if name in known:
        return name
    same = [each for each in known if form(each) == form(name)]
    return same[0] if len(same) == 1 else showable(name)


def _appearance(name: str) -> str:
    return " ".join("".join(char for char in showable(name) if category(char) != "Cf").split())


def split_flag(text: str, usage: str) -> tuple[str, str]:
    """Split a flag's NAME=PLAYER into its two sides."""
    name, equals, player = text.partition("=")
    if not equals or re.match("(builtin|exec|https?):", name):
        raise bad_setting(f"{usage}; got {quote(text)}.")
    return name, player


def entries_in(folder: Path) -> tuple[dict[str, Path], list[Path]]:
    """Return a folder's subfolders and zip files by the names of their bots, and a list of its other files."""
    paths = sorted(
        path for path in folder.iterdir() if not is_system_file(path.name) and path.name != "__pycache__"
    )
    found = {path.stem: path for path in paths if path.suffix.lower() == ".zip" and path.is_file()}
    found |= {path.name: path for path in paths if path.is_dir()}  # in place of a zip file that was unpacked
    others = sorted(set(paths) - set(found.values()))
    return {showable(name) if name.strip() else ascii(name): found[name] for name in sorted(found)}, others


def bots_in(base: Path, folder: str, entry: Json) -> list[Bot]:
    """Make a bot of each subfolder or zip file, named after it and started in it."""
    found, _ = entries_in(base / folder)
    if not found:
        raise bad_setting(
            f"{base / folder} holds no entries: each needs a subfolder or a zip file of its own."
        )
    return [Bot(name, cwd=str(Path(folder, path.name)), base=base, **entry) for name, path in found.items()]


def check_names(names: list[str]) -> None:
    folders = set()
    for name in names:
        if not name.strip() or _UNSHOWABLE.search(name) or len(name) > LONGEST_NAME:
            raise bad_setting(
                f"A bot's name must be 1 to {LONGEST_NAME} printable characters; got {quote(name)}."
            )
        folder = folder_name(name)
        try:
            os.fsencode(folder)
        except UnicodeEncodeError:
            raise bad_setting(
                f"Bot {quote(name)}: this locale cannot name its folder; set PYTHONUTF8=1."
            ) from None
        if folder.casefold() in folders:  # some file systems ignore case
            raise bad_setting(f"Two bots are called {quote(name)}; names must differ in more than case.")
        folders.add(folder.casefold())
