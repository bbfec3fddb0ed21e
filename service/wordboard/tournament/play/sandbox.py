"""Having the kernel confine this process and all that it starts. The guard imports this, so it imports little.

Landlock decides which files it may open. It does not cover every kind of socket, nor what a file's owner may change
without opening it, so a seccomp filter refuses those calls.
"""

import ctypes
import errno
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet, Ruleset, Scope
from seccompy import ArgCmp, CmpOp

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
_TIMES_ARGUMENT = {"utime": 1, "utimes": 1, "futimesat": 2, "utimensat": 2}
_MODE_ARGUMENT = {"chmod": 1, "fchmod": 1, "fchmodat": 2, "fchmodat2": 2}
_EXECUTABLE_MODES = (0o700, 0o744, 0o750, 0o755, 0o775)
_X32 = 0x40000000  # x86-64 may take each call under a second number
_CAPABILITIES_VERSION = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1


def available() -> set[str]:
    """The protections that this system has. Without `files`, it has none."""
    try:
        abi = landlockpy.abi_version()
    except OSError:  # an old container's own filter
        abi = 0
    since = {"files": 1, "truncation": 3, "signals": 6}
    found = {name for name, first in since.items() if abi >= first}
    return found | ({"network", "notes"} if found and _can_filter() else set())


def confine(readable: Iterable[str], listable: Iterable[str], scratch: str, *, network: bool) -> None:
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
        rules.allow_path(scratch, ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
        rules.restrict()
    if _can_filter():
        _filter_calls(network=network)
    _give_up_root()


def _can_filter() -> bool:
    return sys.platform == "linux" and os.uname().machine in ("x86_64", "aarch64") and seccompy.supported()


def _filter_calls(*, network: bool) -> None:
    calls = seccompy.Filter(default=seccompy.Action.ALLOW)

    def answer(names: str, error: int, *conditions: ArgCmp) -> None:
        for name in names.split():
            with suppress(ValueError):  # Arm lacks the oldest calls
                number = seccompy.syscall_nr(name)
                for each in (number, number | _X32):
                    calls.errno(each, error, args=conditions)

    # A local socket may lead to a service, such as Docker's, that runs any command.
    local = ArgCmp(0, CmpOp.MASKED_EQ, socket.AF_UNIX, mask=0xFFFFFFFF)
    answer("socket", errno.EACCES, *([local] if network else []))
    answer("io_uring_setup", errno.ENOSYS)  # it makes calls that no filter sees
    answer(_ATTRIBUTE_CALLS, errno.ENOTSUP)
    answer(_SHARING_CALLS, errno.EACCES)
    answer("prlimit64", errno.EPERM, ArgCmp(0, CmpOp.NE, 0))  # of any process but itself
    # Copying a file sets its times and mode, so these succeed, and do nothing. Only two things go through: `touch`,
    # which gives no times, and making a program executable, as a compiler does.
    for name, index in _TIMES_ARGUMENT.items():
        answer(name, 0, ArgCmp(index, CmpOp.NE, 0))
    for name, index in _MODE_ARGUMENT.items():
        answer(name, 0, *(ArgCmp(index, CmpOp.NE, mode) for mode in _EXECUTABLE_MODES))
    calls.load()


def _give_up_root() -> None:
    """Root could lift all the rest. It keeps only its right to read an entry that another user owns."""
    if os.geteuid() == 0:
        libc, header = ctypes.CDLL(None, use_errno=True), (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0)
        sets = (ctypes.c_uint32 * 6)()
        libc.capget(header, sets)
        kept = sets[1] & _CAP_DAC_OVERRIDE
        if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
            raise OSError(ctypes.get_errno(), "Cannot give up root's capabilities")
