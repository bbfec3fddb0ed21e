"""Starts one bot, confined, and clears up after it when the bot, its game or the referee ends.

    python guard.py LIFELINE

LIFELINE is a socket that closes however the referee stops. The orders come over it, and the bot's HOME goes back as it
starts. This is run as a script, and imports little, to start fast. It stays outside the sandbox.
"""

import _thread
import ctypes
import marshal
import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, NoReturn

Orders = dict[str, Any]

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127


def _children() -> list[int]:
    found = []
    for entry in os.listdir("/proc") if sys.platform == "linux" else ():  # noqa: PTH208
        try:
            with open(f"/proc/{int(entry)}/stat", "rb") as stat:  # noqa: PTH123
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(entry))
        except (OSError, ValueError, IndexError):
            continue
    return found


def _end_when_cut(lifeline: int, bot: int) -> None:
    with suppress(ConnectionError):
        os.read(lifeline, 1)
    # Only Linux can find the bot's orphans; elsewhere the process group has to do.
    os.kill(bot if sys.platform == "linux" else 0, signal.SIGKILL)


@contextmanager
def _sandbox(orders: Orders) -> Iterator[Callable[[], None]]:
    """Gives the function with which the bot's process enters it."""
    sys.path += orders["libraries"]
    from tempfile import TemporaryDirectory

    from wordboard.tournament.play.sandbox import confine

    folder = TemporaryDirectory(prefix="wordboard-bot-", dir=orders["scratches"], ignore_cleanup_errors=True)
    # A bot can nest folders deeper than Python removes them.
    with suppress(RecursionError), folder as scratch:
        orders["variables"] |= {"HOME": scratch, "TMPDIR": scratch}
        if orders["command"][0].rpartition("/")[2] == "java":  # it reads neither
            orders["command"][1:1] = [f"-Duser.home={scratch}", f"-Djava.io.tmpdir={scratch}"]
        yield lambda: confine(orders["readable"], orders["listable"], scratch, network=orders["network"])


def _become_the_bot(orders: Orders, lifeline: int, enter: Callable[[], None] | None) -> NoReturn:
    command = orders["command"]
    try:
        os.chdir(orders["folder"])
        if enter:
            enter()
        os.write(lifeline, os.fsencode(orders["variables"].get("HOME") or "/"))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):  # by Python
            signal.signal(ignored, signal.SIG_DFL)
        os.execvpe(command[0], command, orders["variables"])
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
    finally:
        os._exit(_CANNOT_RUN)


def _watch(bot: int, lifeline: int) -> int:
    """Its exit status, once it and all that it started have ended."""
    with suppress(OSError):  # its right to read /proc/self lasts only while that stays in the kernel's cache
        os.open(f"/proc/{bot}", os.O_RDONLY)
    os.closerange(0, 3)  # so that the referee sees the bot's own pipes close
    _thread.start_new_thread(_end_when_cut, (lifeline, bot))
    while (ended := os.wait())[0] != bot:
        pass
    while orphans := _children():
        for orphan in orphans:
            os.kill(orphan, signal.SIGKILL)
        for orphan in orphans:
            os.waitpid(orphan, 0)
    return os.waitstatus_to_exitcode(ended[1])


def main() -> int:
    lifeline = int(sys.argv[1])
    os.set_inheritable(lifeline, False)
    with os.fdopen(lifeline, "rb", closefd=False) as file:
        orders = marshal.load(file)
    if sys.platform == "linux":  # orphans become our children, even those that left the session
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):  # a bot may signal its whole group
        signal.signal(stop, lambda *_: None)
    with _sandbox(orders) if "readable" in orders else nullcontext() as enter:
        if not (bot := os.fork()):
            _become_the_bot(orders, lifeline, enter)
        status = _watch(bot, lifeline)
    if status < 0:  # end by the same signal, so that the referee can name it
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    return status


if __name__ == "__main__":
    os._exit(main())
