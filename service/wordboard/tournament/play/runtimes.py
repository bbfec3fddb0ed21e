"""What a bot's program needs in order to run: the system's files, and its interpreter with its packages."""

import os
import re
import shutil
import site
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordboard.core.files import DICTIONARIES, PACKAGE
from wordboard.tournament.settings import Bot
from wordboard.tournament.settings.places import is_within, real, words_of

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
# A bot's own script or build may start one.
_USUAL_PROGRAMS = ("python3", "python", "node", "java", "javac", "cc", "c++", "make", "rustc", "cargo", "go")
# These name more packages, if a bot is given one.
_SEARCH_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH")
_PYTHON = re.compile(r"python[\d.]*")
_WHERE_PYTHON_IS = "import sys; print(sys.executable, *filter(None, sys.path), sep='\\n')"
_SECONDS_TO_ANSWER = 60


class Runtime(NamedTuple):
    paths: set[Path]  # all of them were installed by the organiser
    variables: dict[str, str]

    def outside_system(self) -> set[Path]:
        return {
            path for path in self.paths if not is_within(path, map(Path, ("/usr", "/etc", "/proc", "/sys")))
        }


def runtime_of(bot: Bot) -> Runtime:
    words = words_of([*bot.command, bot.build])
    search_path = bot.env.get("PATH", os.environ.get("PATH", os.defpath))
    found = Runtime(set(_system()), {})
    # Only the referee's Python and those on the organiser's PATH are asked, since they run unconfined.
    on_path = map(shutil.which, ["python3", *filter(_PYTHON.fullmatch, words)])
    for python in filter(None, [sys.executable, *on_path]):
        executable, *packages = _ask_python(python, bot.base if bot.base.is_dir() else Path.cwd())
        found.paths.update(installation_of(executable), map(real, packages))
        # A shim, such as pyenv's, could not find the real one without the organiser's home.
        if executable.parent != Path(python).parent and "PATH" not in bot.env:
            found.variables["PATH"] = search_path = f"{executable.parent}{os.pathsep}{search_path}"
    # Each would look in the bot's own HOME.
    rustup = Path(os.environ.get("RUSTUP_HOME") or Path.home() / ".rustup")
    for name, home, part in (
        ("PYTHONUSERBASE", Path(site.getuserbase()), "lib"),
        ("RUSTUP_HOME", rustup, ""),
    ):
        if (home / part).is_dir():
            found.variables[name] = str(home)
            found.paths.add(real(home / part))
    searched = (Path(folder) for name in _SEARCH_PATHS for folder in bot.env.get(name, "").split(os.pathsep))
    found.paths.update(real(folder) for folder in searched if folder.is_absolute())
    for word in (*_USUAL_PROGRAMS, *words):
        is_installed = "/" not in word or (Path(word).is_absolute() and Path(word).parent.name == "bin")
        if is_installed and (program := shutil.which(word, path=search_path)):
            found.paths.update({real(Path(program)), *installation_of(Path(program))})
    return found


@cache
def _system() -> frozenset[Path]:
    """Return the files that every bot may read: the system's, and Wordboard with its word lists."""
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
    """Ask a Python for its real executable, and then all the folders that it imports from."""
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


def installation_of(program: Path) -> set[Path]:
    """Return the folders that a program is installed in. For a link, as in a virtual environment, add its target's."""
    found, home = set[Path](), real(Path.home())
    for path in (real(program.parent) / program.name, real(program)):
        if path.parent.name == "bin":
            prefix = path.parent.parent
            personal = prefix in (home, home / ".local")  # their other folders hold the organiser's own files
            found |= {path, prefix / "lib"} if personal else {prefix / part for part in _PARTS.split()}
    return found
