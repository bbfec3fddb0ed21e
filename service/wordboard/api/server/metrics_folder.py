"""The temporary folder through which the workers' metrics are summed. Trouble with it costs counts, and no more.

This is the one module that leans on prometheus-client's internals; docs/architecture.md says why.
"""

import fcntl
import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from prometheus_client import values

from wordboard.api import logs
from wordboard.api.metrics import METRICS_VARIABLE, Metrics

_NAME = "wordboard-metrics-{}.d"
_FILE_BYTES = 256 * 1024  # over twice what all labels need, so a file never has to grow


class MetricsFolder:
    def __init__(self) -> None:
        try:
            parent = Path(tempfile.gettempdir())
        except FileNotFoundError:  # every candidate is full; gunicorn's own files are empty, and still fit
            parent = Path(os.environ.get("TMPDIR") or "/tmp")
            tempfile.tempdir = str(parent)
        for stale in parent.glob(_NAME.format("*")):  # a killed server leaves its folder, unlocked
            with suppress(OSError):
                lock = _lock(stale, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(stale)
                os.close(lock)
        values.ValueClass = values.MutexValue  # until a slot is taken
        self.metrics = Metrics()
        self._path = parent / _NAME.format(secrets.token_hex(8))
        self._lock: int | None = None
        os.environ[METRICS_VARIABLE] = str(self._path)

    def take(self, slot: int) -> None:
        """Start counting in the files of a slot. Slot 0 is the master's, and the workers' start at 1.

        A worker that replaces a dead one counts on from that one's files, so totals never fall and files never pile up.
        """
        kinds = ("counter", "histogram") if slot else ("counter",)
        self._slot, self._files = slot, [self._path / f"{kind}_{slot}.db" for kind in kinds]
        self._failing = False
        self._open()

    def repair(self) -> None:
        """Open the files again if they were removed, or could not be written."""
        if self._failing:
            self._open()
        elif not all(map(os.path.exists, self._files)):
            logs.write("warning", "The metrics' files were removed; counts start again from zero.")
            self._open()

    def _open(self) -> None:
        try:
            self._prepare()
            values.ValueClass = values.MultiProcessValue(lambda: self._slot)  # type: ignore[no-untyped-call]
            self.metrics.start()
            self._failing = False
        except OSError as error:
            if not self._failing:
                logs.write(
                    "warning", f"Metrics are lost until {self._path} can be written: {error.strerror}."
                )
            values.ValueClass = values.MutexValue
            self.metrics.start()
            self._failing = True

    def _prepare(self) -> None:
        self._path.mkdir(0o700, parents=True, exist_ok=True)
        # systemd's cleaner spares a locked folder, and so does the next server to start.
        old, self._lock = self._lock, _lock(self._path, fcntl.LOCK_SH)
        if old is not None:
            os.close(old)
        # Left to the library the files would be sparse, and writing to one on a full disk raises SIGBUS.
        for path in self._files:
            with path.open("ab") as file:
                file.write(bytes(max(_FILE_BYTES - file.tell(), 0)))

    def remove(self) -> None:
        shutil.rmtree(self._path, ignore_errors=True)


def _lock(folder: Path, how: int) -> int:
    """Lock a folder and return its descriptor. It must be ours, since anyone can reuse the name of a removed one."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(descriptor).st_uid != os.geteuid():
            raise PermissionError(0, "Another user owns it")
        fcntl.flock(descriptor, how)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor
