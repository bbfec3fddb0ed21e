"""Why a process ended, in words for its author."""

import signal

from wordboard.tournament.seats import excerpt

_SIGNALS = {each.value: each.name for each in signal.Signals}
_USUAL_CAUSES = {"SIGKILL": ", often a sign that memory ran out", "SIGSEGV": ", a bad access to memory"}
_SHELL_OFFSET = 128


def describe_exit(status: int, stderr: bytes) -> str:
    """For a bot that ended while it owed an answer. As in `subprocess`, a status below 0 is a signal."""
    if status < 0:
        what = f"It was killed by {_name(-status)}."
    elif status - _SHELL_OFFSET in _SIGNALS:
        what = f"It exited with status {status}, as a shell or a sandbox does after {_name(status - _SHELL_OFFSET)}."
    elif status:
        what = f"It exited with status {status} before answering."
    else:
        what = "It exited with status 0 before answering. It must run until its input closes."
    if lines := stderr.strip().splitlines():
        return f"{what} Its standard error ends with {excerpt(lines[-1].strip())}."
    return f"{what} It wrote nothing to standard error."


def _name(number: int) -> str:
    name = _SIGNALS.get(number, f"signal {number}")
    return name + _USUAL_CAUSES.get(name, "")
