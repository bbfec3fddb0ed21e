"""An `exec:` bot: one process a game, with a line in and a line out each turn."""

import marshal
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.tournament.play.confinement import Environment, locate
from wordboard.tournament.play.seats import LONGEST_ANSWER, Forfeit, excerpt, too_long
from wordboard.tournament.play.stderr import ErrorLog
from wordboard.tournament.settings import SCRIPT_SUFFIXES, Bot, bad_setting

_GUARD = Path(__file__).with_name("guard.py")
_READ_BYTES = 64 * 1024
_SECONDS_TO_EXIT = 1.0
_SECONDS_TO_CLEAN_UP = 5.0
_SIGNALS = {each.value: each.name for each in signal.Signals}
_USUAL_CAUSES = {"SIGKILL": ", often a sign that memory ran out", "SIGSEGV": ", a bad access to memory"}
_SHELL_OFFSET = 128
_JAVAS_NOTICE = rb"Picked up JAVA_TOOL_OPTIONS: .*\n"  # of the options that the guard sets


def why_it_cannot_start(bot: Bot) -> str | None:
    """Say why a bot cannot start, if that shows without running it. This is published, so it has no absolute path."""
    if bot.kind != "exec":
        return None
    if bot.pinned.fault:
        return bot.pinned.fault
    _, start, (program, *arguments) = locate(bot)
    if not shutil.which(start / program if "/" in program else program, path=bot.env.get("PATH")):
        cause = "is not there, or is not executable" if "/" in program else "is not on the PATH"
        return f"Its program {quote(Path(program).name)} {cause}."
    script = next((argument for argument in arguments if not argument.startswith("-")), "")
    if script.endswith(SCRIPT_SUFFIXES) and "-c" not in arguments and not (start / script).exists():
        return f"It has no file {quote(Path(script).name)}."
    return None


class ProcessSeat:
    """The referee's end of one bot's process, which a guard starts and cleans up after."""

    def __init__(self, bot: Bot, environment: Environment, *, building: bool = False) -> None:
        orders = environment.orders(bot, building=building)
        self.confinement = (
            _describe_confinement(bot, environment, orders["limits"]) if environment.confines else ""
        )
        theirs, self._lifeline = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", _GUARD, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the referee; it must not look like a crash
            )
        stdin, stdout, stderr = self._process.stdin, self._process.stdout, self._process.stderr
        assert stdin and stdout and stderr  # noqa: PT018
        self._pipes = stdin, stdout, stderr
        self._in, self._out, self._err = stdin.fileno(), stdout.fileno(), stderr.fileno()
        os.set_blocking(self._in, False)
        self._poll = select.poll()
        self._open = {self._out, self._err}
        for pipe in self._open:
            self._poll.register(pipe, select.POLLIN)
        self._unsent = memoryview(b"")
        self._output = b""
        self._log = ErrorLog()
        self._crashed = False
        self._extra_line = self.exited_by_itself = False
        self._from_guard, started = self._lifeline.makefile("rb", buffering=0), b""
        with suppress(ConnectionError):
            self._lifeline.sendall(marshal.dumps(orders))
            started = self._from_guard.readline().strip()  # the bot's clock does not run until then
        group, _, home = os.fsdecode(started).partition(" ")
        self._group = int(group or self._process.pid)
        # The scratch folder's name is random, and would make each crash look new.
        names = {orders["folder"]: "."} | ({home: "$HOME"} if home and environment.confines else {})
        self._hide_paths = _renaming(dict.fromkeys(orders["private"], "[hidden]") | names)
        if not started:
            cause = self.close(politely=True).strip().rpartition("\n")[2]
            raise bad_setting(f"Bot {quote(bot.name)} cannot be started: {cause}.")

    def run_to_end(self, seconds: int) -> str | None:
        """Wait for a build to end, and say how it failed, if it did."""
        self._crashed = True  # its first error is the one to show
        if not self._wait(seconds):
            return f"It took over {seconds} s."
        status = self._process.returncode
        return self._passed_limit() or (f"It exited with status {status}." if status else None)

    def ask(self, message: bytes, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        # An early line still counts as the answer: a bot that plans its whole game may print it all at once.
        self._extra_line |= bool(self._output.strip())
        self._log.start_turn()
        self._unsent = memoryview(message + b"\n")
        self._send()
        while True:
            line, ended, rest = self._output.lstrip().partition(b"\n")
            if len(line) > LONGEST_ANSWER:
                raise too_long()
            if len(rest) > LONGEST_ANSWER:
                raise Forfeit(
                    "illegal_move",
                    "It flooded standard output. Print one line a turn; log to standard error.",
                )
            if line and ((ended and not self._unsent) or self._out not in self._open):
                self._output = rest
                return self._hide_paths(line)
            if self._out not in self._open:
                self._crashed = True
                raise Forfeit("crash", self._how_it_ended())
            if not self._exchange(deadline):
                raise Forfeit(
                    "timeout", f"No answer came within {seconds * 1000:.0f} ms. {self._why_silent()}"
                )

    def sent_an_extra_line(self, *, game_over: bool) -> bool:
        if game_over:  # after an extra line the real answer is still to come, so read to the end
            self._let_it_exit()
        return self._extra_line

    def close(self, *, politely: bool) -> str:
        if politely:
            self._let_it_exit()
        self._stop_sending()
        self._pipes[0].close()
        self._from_guard.close()
        self._lifeline.close()
        if not self._wait(_SECONDS_TO_CLEAN_UP) or self._process.returncode < 0:
            for group in (self._group, self._process.pid):  # in case the guard itself was killed, or is stuck
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(group, signal.SIGKILL)
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()
        return self._standard_error().decode(errors="replace")

    def _standard_error(self) -> bytes:
        kept = self._log.of_crash() if self._crashed else self._log.tail
        return self._hide_paths(kept)  # again, since one may have come in two parts

    def _let_it_exit(self) -> None:
        if not self._pipes[0].closed:
            self._stop_sending()
            self._pipes[0].close()
            self.exited_by_itself = self._wait(_SECONDS_TO_EXIT)

    def _exchange(self, deadline: float) -> bool:
        """Move the bytes that are ready on all three pipes, so the bot never blocks. Return False once time is up."""
        remaining = deadline - time.monotonic()
        if remaining <= 0:
            return False
        for pipe, _ in self._poll.poll(remaining * 1000):
            if pipe == self._in:
                self._send()
            elif not (data := os.read(pipe, _READ_BYTES)):
                self._open.remove(pipe)
                self._poll.unregister(pipe)
            elif pipe == self._out:
                self._output = (self._output + data).lstrip()
            else:
                # Paths are hidden before a cut can leave part of one.
                self._log.add(self._hide_paths(re.sub(_JAVAS_NOTICE, b"", data)))
        return True

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._in, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if self._unsent:
            self._poll.register(self._in, select.POLLOUT)
        else:
            self._stop_sending()

    def _stop_sending(self) -> None:
        with suppress(KeyError):
            self._poll.unregister(self._in)

    def _wait(self, seconds: float) -> bool:
        """Wait for the bot and all that it started to end, and return whether they did in this time."""
        deadline = time.monotonic() + seconds
        while True:
            self._extra_line |= b'"move"' in self._output  # other text, such as "goodbye", is not an answer
            self._output = b""
            if not (self._open and self._exchange(deadline)):
                break
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        return self._process.returncode is not None

    def _how_it_ended(self) -> str:
        self._stop_sending()
        has_ended = self._wait(_SECONDS_TO_EXIT)
        if reason := self._passed_limit():
            return reason
        if not has_ended:
            return "It closed its standard output before answering."
        silent = "" if self._standard_error().strip() else " It wrote nothing to standard error."
        return _describe_exit(self._process.returncode) + silent

    def _passed_limit(self) -> str:
        with suppress(ConnectionError):
            if select.select([self._lifeline], [], [], 0)[0]:
                return self._from_guard.readline().decode().strip()
        return ""

    def _why_silent(self) -> str:
        if self._unsent:
            return "It did not read the whole message."
        if self._output:
            return f"It sent {excerpt(self._hide_paths(self._output))} with no newline after it."
        return "If it did print one, it must flush standard output after each line."


def _renaming(names: dict[str, str]) -> Callable[[bytes], bytes]:
    """Make a function that replaces these paths with their names in a bot's output, the longest path first."""
    by_path = {os.fsencode(path): name.encode() for path, name in names.items() if path != "/"}
    paths = b"|".join(map(re.escape, sorted(by_path, key=len, reverse=True)))
    return partial(re.compile(rb"(?:%b)(?![\w-])" % paths).sub, lambda found: by_path[found[0]])


def _describe_confinement(bot: Bot, environment: Environment, limits: dict[str, int]) -> str:
    """Say in one line what a confined bot could use. Any failure may come of that, without showing it."""
    own = "its folder" if bot.pinned.has_folder else "the files that its command names"
    memory, scratch = (f"{limits[key]:,} MB (`{key}`)" for key in ("memory_mb", "scratch_mb"))
    lacked = (
        "/dev/shm (for multiprocessing)" if bot.network else "`network` or /dev/shm (for multiprocessing)"
    )
    solver = (
        "" if environment.solver else " With `solver = false`, it could not use Wordboard's hints or players."
    )
    return (
        f"It could read only a copy of {own} and what `read` names, write {scratch} in $TMPDIR, "
        f"and use {memory} of memory. It had no {lacked}.{solver}"
    )


def _describe_exit(status: int) -> str:
    """Say how a bot ended while it owed an answer. As in `subprocess`, a status below 0 is a signal."""
    if status < 0:
        return f"It was killed by {_signal(-status)}."
    if status - _SHELL_OFFSET in _SIGNALS:
        return f"It exited with status {status}, as a shell or a sandbox does after {_signal(status - _SHELL_OFFSET)}."
    if status:
        return f"It exited with status {status} before answering."
    return "It exited with status 0 before answering. It must run until its input closes."


def _signal(number: int) -> str:
    name = _SIGNALS.get(number, f"signal {number}")
    return name + _USUAL_CAUSES.get(name, "")
