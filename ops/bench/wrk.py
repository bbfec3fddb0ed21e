"""Load from wrk, in short rounds."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

CONNECTIONS = 16


@dataclass(frozen=True)
class Round:
    requests: int
    seconds: float
    p99_ms: float
    refused: int  # answers that were not 2xx
    broken: int  # connections that failed or timed out


def load(url: str, bodies: Iterable[bytes], seconds: int = 1, connections: int = CONNECTIONS) -> Round:
    if not shutil.which("wrk"):
        sys.exit("This needs wrk. On Debian or Ubuntu: apt-get install wrk")
    with tempfile.NamedTemporaryFile() as file:
        file.write(b"\n".join(bodies))
        file.flush()
        script = Path(__file__).with_name("post.lua")
        flags = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=10s", f"--script={script}"]
        output = subprocess.check_output(["wrk", *flags, url, "--", file.name], text=True)
    return Round(**json.loads(output.splitlines()[-1]))


def rate(rounds: Sequence[Round]) -> float:
    """Requests a second over all the rounds, every one of which must have been answered 200."""
    if any(each.refused or each.broken for each in rounds):
        raise RuntimeError(f"Some requests failed: {rounds}")
    return sum(each.requests for each in rounds) / sum(each.seconds for each in rounds)


def p99_ms(rounds: Sequence[Round]) -> float:
    return statistics.median(each.p99_ms for each in rounds)
