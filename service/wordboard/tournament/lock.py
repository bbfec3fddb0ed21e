"""One run at a time in a folder."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordboard.tournament.settings import bad_setting

_SECONDS_TO_WAIT = 2


@contextmanager
def locked(path: Path) -> Iterator[None]:
    is_new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    handle = os.open(path, os.O_RDONLY)
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    try:
        while not _try_lock(handle):
            if time.monotonic() > deadline:
                raise bad_setting(f"Another tournament is running in {path}.")
            time.sleep(0.05)
        yield
    finally:
        if is_new:
            with suppress(OSError):
                path.rmdir()  # it is empty only if the run was refused
        os.close(handle)


def _try_lock(handle: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
