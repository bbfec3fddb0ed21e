"""What the benchmarks share: naming the machine, reading peak memory, and choosing sections."""

import platform
import re
import sys
from collections.abc import Callable
from pathlib import Path

from wordboard.cli.settings import cores


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor())


def peak_megabytes(pid: int) -> float:
    """The most that a process has had resident; 0 once it has ended. Linux only."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def run_sections(*sections: Callable[[], None]) -> None:
    """Run the sections named on the command line, or all of them."""
    by_name = {section.__name__: section for section in sections}
    chosen = sys.argv[1:] or list(by_name)
    if not set(chosen) <= set(by_name):
        sys.exit(f"The sections are: {' '.join(by_name)}")
    print(f"{processor()}, {cores()} cores, Python {platform.python_version()}")
    for name in chosen:
        print(f"\n{name}: {by_name[name].__doc__}", flush=True)
        by_name[name]()
