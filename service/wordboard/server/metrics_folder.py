"""The folder through which the workers' metrics are summed."""

import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from prometheus_client import values

from wordboard.api.metrics import FOLDER_VARIABLE

_FOLDER_PREFIX = "wordboard-metrics-"


class MetricsFolder:
    def __init__(self) -> None:
        self._path = _fresh_folder()
        # Files are named by the worker's slot, not its process id. A worker that replaces a dead one
        # counts on from that one's files, so totals never fall and files never pile up.
        self.slot = 0
        os.environ[FOLDER_VARIABLE] = str(self._path)
        values.ValueClass = values.MultiProcessValue(lambda: self.slot)  # type: ignore[no-untyped-call]

    def remove(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)


def _fresh_folder() -> Path:
    """A new folder, locked for as long as the server lives. Those that killed servers left are removed."""
    for old in Path(tempfile.gettempdir()).glob(f"{_FOLDER_PREFIX}*/locked"):
        with suppress(OSError), old.open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(old.parent)
    folder = Path(tempfile.mkdtemp(prefix=_FOLDER_PREFIX))
    # Locked before it gets its name, or a server that starts at the same moment could take it for stale.
    fcntl.flock(os.open(folder / "lock", os.O_CREAT | os.O_RDONLY), fcntl.LOCK_EX)
    (folder / "lock").rename(folder / "locked")
    return folder
