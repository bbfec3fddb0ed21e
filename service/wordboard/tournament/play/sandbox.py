"""Having the kernel confine this process and all that it starts. The guard imports this, so it imports little.

Landlock decides which files it may open. It does not cover every kind of socket, nor what a file's owner may change
without opening it, so a seccomp filter refuses those calls. It hands changes of a file's mode to the guard.
"""

import ctypes
import errno
import os
import select
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet, Ruleset, Scope
from seccompy import ArgCmp, CmpOp
from seccompy.notify import Listener, Notification

from wordboard.core.files import PACKAGE

# The guard's Python starts without any packages, and finds these here.
LIBRARIES = [str(Path(folder).parent) for folder in (str(PACKAGE), *landlockpy.__path__, *seccompy.__path__)]

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
# Each could hold a note for a later bot.
_ATTRIBUTE_CALLS = (
    "setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat"
)
_SHARING_CALLS = "shmget shmat msgget msgsnd msgrcv semget semop semctl mq_open add_key keyctl request_key"
# With these it could leave its process group or its cores, or slow another process down.
_SCHEDULING_CALLS = (
    "setsid setpgid setpriority ioprio_set sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
)
_MODE_CALLS = "chmod fchmod fchmodat fchmodat2"
_OWNER_CALLS = "chown lchown fchown fchownat"
_TIMES_ARGUMENT = {"utime": 1, "utimes": 1, "futimesat": 2, "utimensat": 2}
_X32 = 0x40000000  # x86-64 may take each call under a second number
_AT_FDCWD = -100
_LONGEST_PATH = 4096
_CAPABILITIES_VERSION = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1


def available() -> set[str]:
    """Return the protections that this system has. Without `files`, it has none."""
    try:
        abi = landlockpy.abi_version()
    except OSError:  # an old container's own filter
        abi = 0
    since = {"files": 1, "truncation": 3, "signals": 6}
    found = {name for name, first in since.items() if abi >= first}
    return found | ({"network", "notes", "modes", "limits"} if found and _can_filter() else set())


def confine(
    readable: Iterable[str], listable: Iterable[str], writable: Iterable[str], *, network: bool
) -> Listener | None:
    """Confine this process. Return the listener on which another must run `change_modes`, if the system has one."""
    net = AccessNet.NONE if network else None  # the kinds of access to refuse; None is all
    with Ruleset(handled_net=net, scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:

        def allow(path: str, access: AccessFS) -> None:
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                rules.allow_path(path, access)

        for path in (*readable, "/proc/self"):
            allow(path, _READ_FILE | AccessFS.READ_DIR if os.path.isdir(path) else _READ_FILE)  # noqa: PTH112
        for path in listable:
            allow(path, AccessFS.READ_DIR)
        for path in _DEVICES:
            allow(path, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in writable:
            rules.allow_path(path, ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
        rules.restrict()
    listener = None
    if _can_filter():
        try:
            listener = _filter(network=network, hand_over_modes=True).load()
        except OSError:  # a process can have one listener, and WSL's mirrored network has taken that
            _filter(network=network, hand_over_modes=False).load()
    _give_up_root()
    return listener


def change_modes(listener: Listener, writable: list[str]) -> None:
    """Answer each chmod on a listener, until the confined processes have all ended."""
    calls = select.poll()
    calls.register(listener, select.POLLIN)
    while not calls.poll()[0][1] & select.POLLHUP:
        with suppress(OSError):  # the caller may have ended
            call = listener.recv()
            with suppress(OSError, ValueError, OverflowError):
                _change_mode(*_mode_change(call), writable)
            listener.respond(call.id)


def _change_mode(target: Path, mode: int, writable: list[str]) -> None:
    """Change a file's mode if it is in a writable folder. Elsewhere, the bot's call succeeds and does nothing.

    The file is judged and changed through one descriptor, so that the bot cannot swap it in between.
    """
    descriptor = os.open(target, os.O_PATH)
    held = Path(f"/proc/self/fd/{descriptor}")
    try:
        if any(map(held.readlink().is_relative_to, writable)):
            required = 0o700 if held.is_dir() else 0  # the guard must be able to search a folder
            held.chmod(mode & 0o777 | required)
    finally:
        os.close(descriptor)


def _mode_change(call: Notification) -> tuple[Path, int]:
    """Decode a chmod call into the file's path, in a form that holds in this process too, and the mode."""
    process, name = Path(f"/proc/{call.pid}"), seccompy.syscall_name(call.nr & ~_X32)
    if name == "fchmod":
        return process / f"fd/{call.args[0]}", call.args[1]
    folder, address, mode = (_AT_FDCWD, *call.args[:2]) if name == "chmod" else call.args[:3]
    with (process / "mem").open("rb", buffering=0) as memory:
        path = os.fsdecode(os.pread(memory.fileno(), _LONGEST_PATH, address).partition(b"\0")[0])
    start = "cwd" if ctypes.c_int(folder).value == _AT_FDCWD else f"fd/{folder}"
    return process / start / path.replace("/proc/self/", f"{process}/", 1), mode


def _can_filter() -> bool:
    return sys.platform == "linux" and os.uname().machine in ("x86_64", "aarch64") and seccompy.supported()


def _filter(*, network: bool, hand_over_modes: bool) -> seccompy.Filter:
    flags = seccompy.FilterFlag.NEW_LISTENER if hand_over_modes else seccompy.FilterFlag.NONE
    calls = seccompy.Filter(default=seccompy.Action.ALLOW, flags=flags)

    def numbers(names: str) -> Iterable[int]:
        for name in names.split():
            with suppress(ValueError):  # Arm lacks the oldest calls
                yield from (seccompy.syscall_nr(name), seccompy.syscall_nr(name) | _X32)

    def answer(names: str, error: int, *conditions: ArgCmp) -> None:
        for number in numbers(names):
            calls.errno(number, error, args=conditions)

    # A local socket may lead to a service, such as Docker's, that runs any command.
    local = ArgCmp(0, CmpOp.MASKED_EQ, socket.AF_UNIX, mask=0xFFFFFFFF)
    answer("socket", errno.EACCES, *([local] if network else []))
    # One of a pair of datagram sockets can still send to any other. A raw local socket is the same thing.
    answer("socketpair", errno.EACCES, ArgCmp(1, CmpOp.MASKED_EQ, socket.SOCK_DGRAM, mask=0xE))
    answer("io_uring_setup", errno.ENOSYS)  # it makes calls that no filter sees
    answer(f"{_ATTRIBUTE_CALLS} fallocate", errno.ENOTSUP)  # the last can fill a disk at a stroke
    answer(_SHARING_CALLS, errno.EACCES)
    answer("prlimit64", errno.EPERM, ArgCmp(0, CmpOp.NE, 0))  # of any process but itself
    # Ordinary programs make these calls, so they succeed, and do nothing. `touch` gives no times, and goes through.
    answer(f"{_SCHEDULING_CALLS} {_OWNER_CALLS}", 0)
    for name, index in _TIMES_ARGUMENT.items():
        answer(name, 0, ArgCmp(index, CmpOp.NE, 0))
    for number in numbers(_MODE_CALLS):
        if hand_over_modes:
            calls.notify(number)
        else:
            calls.errno(number, 0)
    return calls


def _give_up_root() -> None:
    """Drop root's capabilities, which could lift the confinement, but for the right to read another user's files."""
    if os.geteuid() == 0:
        libc, header = ctypes.CDLL(None, use_errno=True), (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
        sets = (ctypes.c_uint32 * 6)()
        libc.capget(header, sets)
        kept = sets[1] & _CAP_DAC_OVERRIDE
        if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
            raise OSError(ctypes.get_errno(), "Cannot give up root's capabilities")
