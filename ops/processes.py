"""Real servers on loopback, for the tests and the benchmarks."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import urlopen

import psutil

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
WORDBOARD = (sys.executable, "-m", "wordboard")


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 30) -> T:
    """The first true value of `condition`. A connection that fails counts as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(0.02)
    raise TimeoutError(f"Waited {seconds} s for {what}.")


def is_gone(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(command: Sequence[str | Path], log: Path, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process that ends, with all of its group, when the block does."""
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@dataclass
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path

    @property
    def port(self) -> int:
        return int(self.url.rsplit(":", 1)[1])

    def connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def lines(self) -> list[dict[str, Any]]:
        """The log so far, less a line that is half written."""
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def megabytes(self) -> float:
        """The memory of all its processes, with what they share counted once."""
        master = psutil.Process(self.process.pid)
        total = 0
        for each in [master, *master.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):  # a search ends when its client leaves
                total += each.memory_full_info().pss
        return total / 1e6


@contextmanager
def serving(
    *flags: str | Path,
    command: Sequence[str | Path] = (*WORDBOARD, "serve"),
    port: int = 0,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
) -> Iterator[Server]:
    """`wordboard serve` with these flags, once it is ready and has all its workers."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "server.log"
        variables = {**os.environ, "TMPDIR": folder, **(env or {})}
        with running([*command, "--port", str(port), *flags], log, env=variables, cwd=cwd) as process:

            def announced() -> dict[str, Any] | None:
                if process.poll() is not None:
                    raise RuntimeError(f"The server stopped:\n{log.read_text()}")
                lines = (line for line in log.read_text().splitlines() if '"listening"' in line)
                return next(map(json.loads, lines), None)

            listening = wait_for(announced, "the server to listen")
            url, started = listening["url"], psutil.Process(process.pid)
            # Gunicorn pauses between forks, so the first worker may answer before the last exists.
            wait_for(lambda: len(started.children(recursive=True)) >= listening["workers"], "all the workers")
            wait_for(lambda: urlopen(f"{url}/readyz", timeout=5).read(), "the server to be ready")
            yield Server(url, process, log)
