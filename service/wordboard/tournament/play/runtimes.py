"""What a bot's program needs in order to run: the system's files, and its interpreter with its packages."""

import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordboard.core.files import DICTIONARIES, PACKAGE
from wordboard.tournament.settings import Bot
from wordboard.tournament.settings.places import real, words_of

# Of an installation, such as a virtual environment. The rest of its folder may hold anything, such as credentials.
_PARTS = "bin sbin lib lib32 lib64 libexec include share conf ssl pyvenv.cfg"
# Only parts of /etc, which has passwords, and of /proc, which has the referee's arguments.
_SYSTEM = {
    "/": "bin sbin lib lib32 lib64 nix/store",
    "/usr": _PARTS,
    "/usr/local": _PARTS,
    "/etc": "ld.so.* localtime timezone locale.alias os-release mime.types fonts passwd group nsswitch.conf "
    "hosts host.conf resolv.conf gai.conf services protocols ca-certificates crypto-policies ssl/certs ssl/cert.pem "
    "ssl/openssl.cnf pki/ca-trust pki/tls/certs pki/tls/openssl.cnf java* python3* perl",
    "/proc": "cpuinfo meminfo stat cgroups sys/vm/overcommit_memory",
    "/sys": "devices/system/cpu devices/system/node fs/cgroup kernel/mm/transparent_hugepage",
}
_USUAL_INTERPRETERS = ("python3", "python", "node", "java")  # a bot's own script may start one
_PYTHON = re.compile(r"python[\d.]*")
_WHERE_PYTHON_IS = "import sys; print(sys.executable, *filter(None, sys.path), sep='\\n')"
_SECONDS_TO_ANSWER = 60
_SHEBANG = re.compile(rb"#!\s*(?:\S*/env\s+(?:-S\s+)?)?([^\s\0]+)")
_SHEBANG_BYTES = 256


class Runtime(NamedTuple):
    installed: set[Path]  # by the organiser, for every bot
    packages: set[Path]  # Python's, which an editable install may keep anywhere
    followed: set[Path]  # what a program's path or first line leads to, which its author may have chosen
    variables: dict[str, str]


def runtime_of(bot: Bot) -> Runtime:
    start, words = bot.base / bot.cwd, words_of(bot)
    search_path = bot.env.get("PATH", os.environ.get("PATH", os.defpath))
    found = Runtime(set(_system()), set(), set(), {})
    # Only the referee's Python and those on the organiser's PATH are asked, since they run unconfined.
    on_path = map(shutil.which, ["python3", *filter(_PYTHON.fullmatch, words)])
    for python in filter(None, [sys.executable, *on_path]):
        executable, *packages = _ask_python(python, bot.base)
        found.installed.update(_installation(executable))
        found.packages.update(map(real, packages))
        # A shim, such as pyenv's, could not find the real one without the organiser's home.
        if executable.parent != Path(python).parent and "PATH" not in bot.env:
            found.variables["PATH"] = search_path = f"{executable.parent}{os.pathsep}{search_path}"
    if (user_packages := Path(site.getuserbase(), "lib")).is_dir():  # Python would look in the new HOME
        found.variables["PYTHONUSERBASE"] = site.getuserbase()
        found.installed.add(real(user_packages))

    def programs(names: Iterable[str]) -> list[Path]:
        paths = (shutil.which(start / name if "/" in name else name, path=search_path) for name in names)
        return [Path(path) for path in paths if path]

    for program in programs(word for word in (*_USUAL_INTERPRETERS, *words) if "/" not in word):
        found.installed.update({real(program), *_installation(program)})
    for program in programs(words):
        found.followed.update(*map(_installation, [program, *programs(_interpreters(program))]))
    return found


@cache
def _system() -> frozenset[Path]:
    """With Wordboard and its word lists, wherever they are installed."""
    files = {
        path
        for folder, patterns in _SYSTEM.items()
        for pattern in patterns.split()
        for path in Path(folder).glob(pattern)
    }
    files |= {PACKAGE, DICTIONARIES}
    return frozenset(map(real, files))


@cache
def _ask_python(python: str, base: Path) -> tuple[Path, ...]:
    """Its real executable, and then all that it imports from."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.check_output(
            [python, "-c", _WHERE_PYTHON_IS],
            cwd=base,
            env=variables,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_SECONDS_TO_ANSWER,
        )
        return tuple(Path(line) for line in os.fsdecode(said).strip().split("\n"))
    return (Path(python),)  # a broken one shows itself in the bot that uses it


def _interpreters(program: Path) -> list[str]:
    """What a script's first line runs."""
    with suppress(OSError), program.open("rb") as file:
        if shebang := _SHEBANG.match(file.readline(_SHEBANG_BYTES)):
            return [os.fsdecode(shebang[1])]
    return []


def _installation(program: Path) -> set[Path]:
    """For a link, as in a virtual environment, both its own and that of its target."""
    found, home = set[Path](), real(Path.home())
    for path in (real(program.parent) / program.name, real(program)):
        if path.parent.name == "bin":
            prefix = path.parent.parent
            personal = prefix in (home, home / ".local")  # their other folders hold the organiser's own files
            found |= {path, prefix / "lib"} if personal else {prefix / part for part in _PARTS.split()}
    return found
