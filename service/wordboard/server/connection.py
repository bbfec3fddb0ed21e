"""A client's socket as gunicorn gets it: with limits on time, and able to tell that the client has left."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import gevent
from flask import request
from werkzeug.exceptions import HTTPException

HEAD_SECONDS = 5
BODY_SECONDS = 20
STALL_SECONDS = 10
HELD_BYTES = 64 * 1024
_LINGER_SECONDS = 2


class Connection:
    def __init__(self, client: Any, may_idle: Callable[[], bool]) -> None:
        self._socket = client
        self._may_idle = may_idle
        self._deadline: float | None = monotonic() + HEAD_SECONDS  # None between two requests
        self._timed_out = False
        self._held = b""
        self._sent_ahead = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def begin_request(self) -> None:
        self._deadline = monotonic() + BODY_SECONDS

    def end_request(self) -> None:
        self._deadline = None
        self.flush()

    def recv(self, size: int) -> bytes:
        while (seconds := HEAD_SECONDS if self._deadline is None else self._deadline - monotonic()) > 0:
            self._socket.settimeout(min(seconds, STALL_SECONDS))
            try:
                data: bytes = self._socket.recv(size)
            except TimeoutError:
                if self._deadline is None and self._may_idle():
                    continue
                break
            self._deadline = self._deadline or monotonic() + HEAD_SECONDS
            return data
        raise self._too_slow()

    def sendall(self, data: bytes) -> None:
        """Hold back the start of an answer, so that all of a small one leaves in one piece.

        Gunicorn sends the head and the body apart. If the worker is killed in between, a proxy has passed the head on
        already, and can no longer retry.
        """
        self._held += data[:HELD_BYTES]
        if len(self._held) >= HELD_BYTES:
            self.flush()
            self._send(memoryview(data)[HELD_BYTES:])  # no copy: many may be reading one word list

    def flush(self) -> None:
        rest = memoryview(self._held)[self._sent_ahead :]
        self._held, self._sent_ahead = b"", 0
        self._send(rest)

    def _send(self, rest: memoryview) -> None:
        stalled = False
        while rest:
            # After a wait in vain, try once more: a slow reader makes too little room for the kernel to wake us.
            self._socket.settimeout(0.0 if stalled else STALL_SECONDS)
            try:
                rest, stalled = rest[self._socket.send(rest) :], False
            except TimeoutError:
                stalled = True
            except BlockingIOError:
                raise self._too_slow() from None

    def _too_slow(self) -> TimeoutError:
        self._timed_out = True
        return TimeoutError(errno.ECONNRESET, "too slow")  # gunicorn logs other numbers as its own faults

    def has_left(self) -> bool:
        self._socket.settimeout(0.0)
        try:
            if not self._socket.recv(1, socket.MSG_PEEK):
                # It may have closed only its sending side. Any answer starts with an H, which a closed socket
                # meets with a reset; and after that even sending nothing fails.
                self._sent_ahead += self._socket.send(b"H"[self._sent_ahead :])
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return False

    def close(self) -> None:
        """Closing with input unread would reset the connection, and the client could lose its answer."""
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
            self._deadline = monotonic() + _LINGER_SECONDS
            while not self._timed_out and self.recv(HELD_BYTES):
                gevent.sleep(0)


class ClientLeft(HTTPException):
    code = 499  # as in nginx's log
    name = "Client Left"


def this_client() -> Connection:
    client: Connection = request.environ["gunicorn.socket"]
    return client


def stop_if_client_left() -> None:
    if this_client().has_left():
        raise ClientLeft
