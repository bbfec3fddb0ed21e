"""Measuring what a confined bot uses, for its guard.

The kernel's own limits count each process alone, or need root. A confined bot cannot leave its process group, so the
guard adds up that group several times a second, and can then name the limit that was passed.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.05
MB = 10**6
_LEAST_FILE_BYTES = 4096  # so that empty files count too
_BLOCK_BYTES = 512


def passed_limit(group: int, writable: list[str], limits: dict[str, int]) -> str | None:
    """Return the reason to stop a bot if it has passed a limit, or else None."""
    processes = list(_members(group))
    if _total(processes, "status", "Threads") > limits["processes"]:
        return f"It ran over {limits['processes']:,} processes and threads, the limit `processes`."
    most_kb = limits["memory_mb"] * MB / 1024
    # The first figure is quick, but counts the memory that processes share once for each.
    if _total(processes, "status", "RssAnon|RssShmem|VmSwap") > most_kb and (
        _total(processes, "smaps_rollup", "Pss_Anon|Pss_Shmem|SwapPss") > most_kb
    ):
        return f"It used over {limits['memory_mb']:,} MB of memory, the limit `memory_mb`."
    if _is_over(limits["scratch_mb"] * MB, writable, processes):
        return f"It wrote over {limits['scratch_mb']:,} MB of files, the limit `scratch_mb`."
    return None


def _members(group: int) -> Iterator[Path]:
    for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):
            if os.getpgid(int(name)) == group:
                yield Path("/proc", name)


def _total(processes: list[Path], file: str, fields: str) -> int:
    total = 0
    for process in processes:
        with suppress(OSError):
            text = (process / file).read_text("latin-1")
            total += sum(map(int, re.findall(rf"^(?:{fields}):\s+(\d+)", text, re.MULTILINE)))
    return total


def _is_over(most_bytes: int, folders: list[str], processes: list[Path]) -> bool:
    total = 0
    try:
        for file in (*_deleted_files(processes), *_files_in(folders)):
            total += max(file.st_blocks * _BLOCK_BYTES, _LEAST_FILE_BYTES)
    except OSError:  # a folder that cannot be searched might hold any amount
        return True
    return total > most_bytes


def _files_in(folders: list[str]) -> Iterator[os.stat_result]:
    pending = list(folders)
    while pending:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)


def _deleted_files(processes: list[Path]) -> list[os.stat_result]:
    """Find the open files that take space although they have no name, as temporary files do."""
    found = {}
    for process in processes:
        with suppress(OSError):
            for descriptor in (process / "fd").iterdir():
                if not (file := descriptor.stat()).st_nlink:
                    found[file.st_dev, file.st_ino] = file
    return list(found.values())
