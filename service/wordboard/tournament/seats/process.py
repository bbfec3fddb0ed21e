"""An `exec:` bot: one process a game, with a line in and a line out each turn."""

import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from wordboard.core.errors import quote
from wordboard.tournament.seats import LONGEST_ANSWER, Forfeit, excerpt, too_long
from wordboard.tournament.seats.endings import describe_exit
from wordboard.tournament.seats.environment import Environment
from wordboard.tournament.settings import Bot, bad_setting

_GUARD = Path(__file__).with_name("guard.py")
_TAIL_BYTES = 4096
_READ_BYTES = 64 * 1024
_SECONDS_TO_EXIT = 1.0
_SECONDS_TO_CLEAN_UP = 5.0
_SCRIPT_SUFFIXES = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".pl", ".lua", ".php", ".jar")


def check_command(bot: Bot) -> None:
    """Refuse a command that cannot start, before it forfeits every game."""
    folder, (program, *arguments) = bot.base / bot.cwd, bot.command
    if not folder.is_dir():
        raise bad_setting(f"Bot {quote(bot.name)}: there is no folder {folder}.")
    if not shutil.which(folder / program if "/" in program else program, path=bot.env.get("PATH")):
        hint = "it is not there, or not executable" if "/" in program else "it is not on the PATH"
        raise bad_setting(f"Bot {quote(bot.name)}: cannot run {quote(program)}: {hint}.")
    script = next((argument for argument in arguments if not argument.startswith("-")), "")
    if script.endswith(_SCRIPT_SUFFIXES) and "-c" not in arguments and not (folder / script).exists():
        raise bad_setting(f"Bot {quote(bot.name)}: there is no file {folder / script}.")


class ProcessSeat:
    def __init__(self, bot: Bot, environment: Environment) -> None:
        theirs, self._lifeline = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", _GUARD, str(theirs), *bot.command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=bot.base / bot.cwd,
                env=environment.variables() | bot.env,
                pass_fds=[theirs],
                start_new_session=True,  # Ctrl-C is for the referee; it must not look like a crash
            )
        except OSError as error:
            os.close(self._lifeline)
            raise bad_setting(f"Bot {quote(bot.name)} cannot be started: {error}.") from None
        finally:
            os.close(theirs)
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
        self._output = self._tail = b""
        self._extra_line = self.exited_by_itself = False

    def ask(self, message: bytes, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        # An early line still counts as the answer: a bot that plans its whole game may print it all at once.
        self._extra_line |= bool(self._output.strip())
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
                raise Forfeit("crash", self._how_it_ended())
            if not self._exchange(deadline):
                raise Forfeit(
                    "timeout", f"No answer came within {seconds * 1000:.0f} ms. {self._why_silent()}"
                )

    def sent_an_extra_line(self, *, game_over: bool) -> bool:
        if game_over:  # however late the extra line was, the true answer is waiting or still to come
            self._let_it_exit()
        return self._extra_line

    def close(self, *, politely: bool) -> str:
        if politely:
            self._let_it_exit()
        self._stop_sending()
        self._pipes[0].close()
        os.close(self._lifeline)
        self._wait(_SECONDS_TO_CLEAN_UP)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)  # in case the guard itself was killed
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()
        return self._tail.decode(errors="replace")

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
                self._tail = (self._tail + data)[-_TAIL_BYTES:]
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
            self._extra_line |= b'"move"' in self._output  # a farewell on standard output is no answer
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
        return describe_exit(self._process.returncode, self._tail)

    def _why_silent(self) -> str:
        if self._unsent:
            return "It did not read the whole message."
        if self._output:
            return f"It sent {excerpt(self._output)} with no newline after it."
        return "If it did print one, it must flush standard output after each line."
