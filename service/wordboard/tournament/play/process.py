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
from contextlib import suppress
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.tournament.play.confinement import Environment
from wordboard.tournament.play.seats import LONGEST_ANSWER, Forfeit, excerpt, too_long
from wordboard.tournament.settings import Bot, bad_setting, showable
from wordboard.tournament.settings.places import SCRIPT_SUFFIXES

_GUARD = Path(__file__).with_name("guard.py")
_TAIL_BYTES = 4096  # of standard error, in a record
# Node, Java and Go name an error first, above a stack that may be longer than the tail. So the start of what a bot
# wrote in the turn of its crash is kept too.
_HEAD_BYTES = 2048
_CUT = b"\n[...]\n"
_READ_BYTES = 64 * 1024
_SECONDS_TO_EXIT = 1.0
_SECONDS_TO_CLEAN_UP = 5.0
_SIGNALS = {each.value: each.name for each in signal.Signals}
_USUAL_CAUSES = {"SIGKILL": ", often a sign that memory ran out", "SIGSEGV": ", a bad access to memory"}
_SHELL_OFFSET = 128
_DENIED = re.compile(rb"(?i)permission denied|EACCES|AccessDenied|name resolution|EAI_AGAIN|UnknownHost")
_WAYS_OUT = (
    " Its standard error speaks of a denial, and it was confined. If that is the cause: `read` (--read) lets an entry "
    "read another path, and `network = true` (--network) opens the network. It can write only in $TMPDIR."
)
_NO_LOCKS = " Python's multiprocessing needs /dev/shm, which a confined bot cannot use. Use threads."


def why_it_cannot_start(bot: Bot) -> str | None:
    """A command that cannot start is refused, before it forfeits every game."""
    if bot.kind != "exec":
        return None
    folder, (program, *arguments) = bot.base / bot.cwd, bot.command
    if not folder.is_dir():
        return f"Bot {quote(bot.name)}: there is no folder {showable(str(folder))}."
    if not shutil.which(folder / program if "/" in program else program, path=bot.env.get("PATH")):
        hint = "it is not there, or not executable" if "/" in program else "it is not on the PATH"
        return f"Bot {quote(bot.name)}: cannot run {quote(program)}: {hint}."
    script = next((argument for argument in arguments if not argument.startswith("-")), "")
    if script.endswith(SCRIPT_SUFFIXES) and "-c" not in arguments and not (folder / script).exists():
        return f"Bot {quote(bot.name)}: there is no file {showable(str(folder / script))}."
    if missing := [path for path in bot.read if not (bot.base / path).exists()]:
        return f"Bot {quote(bot.name)}: `read` names {bot.base / missing[0]}, which is not there."
    return None


def check_commands(bots: list[Bot]) -> None:
    """All are named at once, since a class may have several."""
    if faults := [fault for bot in bots if (fault := why_it_cannot_start(bot))]:
        raise bad_setting(
            " ".join(faults) + " Mend that, or list the bot under `withdraw` in a settings file."
        )


class ProcessSeat:
    def __init__(self, bot: Bot, environment: Environment) -> None:
        orders, self._confined = marshal.dumps(environment.orders(bot)), bool(environment.fence)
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
        self._output = self._head = self._tail = self._home = b""
        self._logged = 0  # bytes of standard error in this turn
        self._crashed = False
        self._extra_line = self.exited_by_itself = False
        with suppress(ConnectionError):
            self._lifeline.sendall(orders)
            self._home = self._lifeline.recv(_READ_BYTES)  # the bot's clock does not run until then
            if self._home:
                return
        cause = self.close(politely=True).strip().rpartition("\n")[2]
        raise bad_setting(f"Bot {quote(bot.name)} cannot be started: {cause}.")

    def ask(self, message: bytes, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        # An early line still counts as the answer: a bot that plans its whole game may print it all at once.
        self._extra_line |= bool(self._output.strip())
        self._head, self._logged = b"", 0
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
                return line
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
        self._lifeline.close()
        self._wait(_SECONDS_TO_CLEAN_UP)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # in case the guard itself was killed
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()
        return self._standard_error().decode(errors="replace")

    def _standard_error(self) -> bytes:
        kept = self._tail
        if self._crashed and (earlier := self._logged - _TAIL_BYTES) > 0:
            kept = self._head[:earlier] + (_CUT if earlier > _HEAD_BYTES else b"") + kept
        # The scratch folder's name is random, and would make each crash look new.
        return kept.replace(self._home, b"$HOME") if self._confined and self._home else kept

    def _let_it_exit(self) -> None:
        if not self._pipes[0].closed:
            self._stop_sending()
            self._pipes[0].close()
            self.exited_by_itself = self._wait(_SECONDS_TO_EXIT)

    def _exchange(self, deadline: float) -> bool:
        """Move whatever bytes are ready, on all three pipes, so that the bot never blocks. False once time is up."""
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
                self._head = (self._head + data)[:_HEAD_BYTES]
                self._tail = (self._tail + data)[-_TAIL_BYTES:]
                self._logged += len(data)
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
        """Whether the bot and all that it started end in this time."""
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
        if not self._wait(_SECONDS_TO_EXIT):
            return "It closed its standard output before answering."
        ending, said = _describe_exit(self._process.returncode), self._standard_error()
        if not said.strip():
            return f"{ending} It wrote nothing to standard error."
        if self._confined and _DENIED.search(said):
            return ending + (_NO_LOCKS if b"SemLock" in said else _WAYS_OUT)
        return ending

    def _why_silent(self) -> str:
        if self._unsent:
            return "It did not read the whole message."
        if self._output:
            return f"It sent {excerpt(self._output)} with no newline after it."
        return "If it did print one, it must flush standard output after each line."


def _describe_exit(status: int) -> str:
    """For a bot that ended while it owed an answer. As in `subprocess`, a status below 0 is a signal."""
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
