"""Starts one bot, confined, holds it to its limits, and clears up after it when the bot, its game or the referee ends.

    python guard.py LIFELINE

LIFELINE is a socket that closes however the referee stops. The orders come over it. Back go a line with the bot's id
and its HOME as it starts, and then any limit that it passes. This is run as a script, and imports little, to start
fast. It stays outside the sandbox.
"""

import _thread
import ctypes
import marshal
import os
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

Orders = dict[str, Any]

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127
_JAVA_HEAP_SHARE = 0.75  # of `memory_mb`
_LARGEST_FILE_SHARE = 1.5  # of `scratch_mb`. The kernel stops one file there, in case it outruns our polling.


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


def _end(bot: int) -> None:
    """Kill the bot's process group. A whole group dies at once, however quickly it forks."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(bot, signal.SIGKILL)


def _end_when_cut(lifeline: int, bot: int) -> None:
    with suppress(ConnectionError):
        os.read(lifeline, 1)
    _end(bot)


def _start(orders: Orders, lifeline: int, enter: Callable[[], None] = lambda: None) -> int:
    if not (bot := os.fork()):
        _become_the_bot(orders, lifeline, enter)
    with suppress(OSError):  # as the bot does itself: neither knows which of the two is first
        os.setpgid(bot, bot)
    return bot


def _become_the_bot(orders: Orders, lifeline: int, enter: Callable[[], None]) -> NoReturn:
    command = orders["command"]
    try:
        os.setpgid(0, 0)
        os.chdir(orders["folder"])
        enter()
        os.write(lifeline, os.fsencode(f"{os.getpid()} {orders['variables'].get('HOME', '')}\n"))
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):  # by Python
            signal.signal(ignored, signal.SIG_DFL)
        os.execvpe(command[0], command, orders["variables"])
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
    finally:
        os._exit(_CANNOT_RUN)


def _watch(bot: int, lifeline: int) -> int:
    """Wait until the bot and all that it started have ended, and return its exit status."""
    with suppress(OSError):  # its right to read /proc/self lasts only while that stays in the kernel's cache
        os.open(f"/proc/{bot}", os.O_RDONLY)
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
        for pipe in range(3):  # so that the referee sees the bot's own pipes close
            os.dup2(nothing.fileno(), pipe)
    _thread.start_new_thread(_end_when_cut, (lifeline, bot))
    while (ended := os.wait())[0] != bot:
        pass
    _end(bot)
    while orphans := _children():
        for orphan in orphans:
            os.kill(orphan, signal.SIGKILL)
        for orphan in orphans:
            os.waitpid(orphan, 0)
    return os.waitstatus_to_exitcode(ended[1])


@contextmanager
def _scratch_folder(orders: Orders) -> Iterator[str]:
    from tempfile import TemporaryDirectory

    folder = TemporaryDirectory(prefix="wordboard-bot-", dir=orders["scratches"], ignore_cleanup_errors=True)
    # A bot can nest folders deeper than Python removes them.
    with suppress(RecursionError), folder as scratch:
        variables, heap_mb = orders["variables"], int(orders["limits"]["memory_mb"] * _JAVA_HEAP_SHARE)
        # Java reads neither variable, and would size its heap by the whole machine's memory.
        java = f'"-Duser.home={scratch}" "-Djava.io.tmpdir={scratch}" -Xmx{heap_mb}m -XX:-UsePerfData'
        variables["JAVA_TOOL_OPTIONS"] = f"{java} {variables.get('JAVA_TOOL_OPTIONS', '')}"
        variables |= {"HOME": scratch, "TMPDIR": scratch}
        yield scratch


def _run_confined(orders: Orders, lifeline: int, writable: list[str]) -> int:
    import socket

    from seccompy.notify import Listener

    from wordboard.tournament.play.limits import MB, POLL_SECONDS, passed_limit
    from wordboard.tournament.play.sandbox import change_modes, confine

    def enter() -> None:
        largest_file = int(orders["limits"]["scratch_mb"] * MB * _LARGEST_FILE_SHARE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
        listener = confine(orders["readable"], orders["listable"], writable, network=orders["network"])
        socket.send_fds(theirs, [b"."], [listener.fileno()] if listener else [])

    def stop_if_over() -> bool:
        if reason := passed_limit(bot, writable, orders["limits"]):
            with suppress(OSError):
                os.write(lifeline, f"{reason}\n".encode())
            _end(bot)
        return bool(reason)

    def measure() -> None:
        while not stop_if_over():
            time.sleep(POLL_SECONDS)

    _hold_open([*orders["readable"], *orders["listable"], *writable])
    ours, theirs = socket.socketpair()
    with theirs:
        bot = _start(orders, lifeline, enter)
    for descriptor in socket.recv_fds(ours, 1, 1)[1]:
        # Made here: the library starts a process to find libc, which `_watch` would take for the bot's orphan.
        _thread.start_new_thread(change_modes, (Listener(descriptor), writable))
    _thread.start_new_thread(measure, ())
    status = _watch(bot, lifeline)
    stop_if_over()  # it may have crashed on the limit for one file
    return status


def _hold_open(paths: list[str]) -> None:
    """Keep these files open. On WSL's Windows drives, a Landlock rule lapses once nobody has its file open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(soft + len(paths), hard), hard))
    for path in paths[: hard // 2]:
        with suppress(OSError):
            os.open(path, os.O_PATH)


def main() -> int:
    lifeline = int(sys.argv[1])
    os.set_inheritable(lifeline, False)
    with os.fdopen(lifeline, "rb", closefd=False) as file:
        orders = marshal.load(file)
    if sys.platform == "linux":  # orphans become our children, even those that left the session
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for stop in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):  # it ends only once it has cleared up
        signal.signal(stop, lambda *_: None)
    if "readable" in orders:
        sys.path += orders["libraries"]
        with _scratch_folder(orders) as scratch:
            status = _run_confined(orders, lifeline, [scratch, *orders["writable"]])
    else:
        status = _watch(_start(orders, lifeline), lifeline)
    if status < 0:  # end by the same signal, so that the referee can name it
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    return status


if __name__ == "__main__":
    os._exit(main())
