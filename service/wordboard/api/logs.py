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
    """Whether to poll the output before each write. A file is always ready, and Windows can poll only sockets."""
    return os.name == "posix" and not S_ISREG(os.fstat(_STANDARD_OUTPUT).st_mode)


def write(level: str, message: str, **fields: Any) -> bool:
    """Write a log line, or return False if that would block. A full disk or an unread pipe must not delay a request."""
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
    """An exception that was raised in another process. Its argument is what `describe` returned there."""


def describe(error: BaseException) -> dict[str, Any]:
    """Return an exception's type and stack, but not its message, which may quote the request."""
    name = type(error).__name__
    stack = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, FailedElsewhere):
        name, stack = error.args[0]["exception"], stack + error.args[0]["stack"]
    return {"exception": name, "stack": stack[-_MOST_FRAMES:]}


class Handler(logging.Handler):
    """A logging handler that writes gunicorn's own messages as our JSON lines."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        write(record.levelname.lower(), record.getMessage(), **(describe(error) if error else {}))
