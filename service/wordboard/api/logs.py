"""JSON lines on standard output. They hold no seed and no board: nothing from a body or a path."""

import logging
import os
import traceback
from datetime import UTC, datetime
from functools import cache
from select import select
from stat import S_ISREG
from typing import Any

import orjson

_STANDARD_OUTPUT = 1
_MOST_FRAMES = 24  # so that a line fits the 4,096 bytes that a pipe with any room takes at once


@cache
def _may_block() -> bool:
    """Whether to ask before each write. A file is always ready, and Windows can be asked only about sockets."""
    return os.name == "posix" and not S_ISREG(os.fstat(_STANDARD_OUTPUT).st_mode)


def write(level: str, message: str, **fields: Any) -> bool:
    """Whether the line was written. A full disk, or a pipe that is closed or unread, must not hold up a request."""
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    try:
        # Making the output non-blocking would make it so for every process that shares it.
        if _may_block() and not select((), (_STANDARD_OUTPUT,), (), 0)[1]:
            return False
        # One write a line, so that the workers' lines never mix.
        os.write(_STANDARD_OUTPUT, orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z))
    except OSError:
        return False
    return True


def write_failure(request_id: str | None, error: BaseException) -> None:
    write("error", "failure", request_id=request_id, **describe(error))


class FailedElsewhere(Exception):
    """Stands for an exception in another process. Its argument is what `describe` gave there."""


def describe(error: BaseException) -> dict[str, Any]:
    """An exception without its message, which may quote the request."""
    name = type(error).__name__
    stack = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, FailedElsewhere):
        name, stack = error.args[0]["exception"], stack + error.args[0]["stack"]
    return {"exception": name, "stack": stack[-_MOST_FRAMES:]}


class Handler(logging.Handler):
    """Gives gunicorn's own messages the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        write(record.levelname.lower(), record.getMessage(), **(describe(error) if error else {}))
