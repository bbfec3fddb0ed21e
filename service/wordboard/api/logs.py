"""JSON lines on standard output. They hold no seed and no board: nothing from a body or a path."""

import logging
import os
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

_STANDARD_OUTPUT = 1


def write(level: str, message: str, **fields: Any) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    try:  # noqa: SIM105 (on the path of every request)
        # One write a line, so that the workers' lines never mix.
        os.write(_STANDARD_OUTPUT, orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z))
    except OSError:
        pass  # a full disk or a closed pipe must not fail the request


def write_failure(request_id: str | None, error: BaseException) -> None:
    write("error", "failure", request_id=request_id, **_where(error))


def _where(error: BaseException) -> dict[str, Any]:
    """An exception without its message, which may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    return {"exception": type(error).__name__, "stack": [f"{f.filename}:{f.lineno} {f.name}" for f in frames]}


class Handler(logging.Handler):
    """Gives gunicorn's own messages the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        write(record.levelname.lower(), record.getMessage(), **(_where(error) if error else {}))
