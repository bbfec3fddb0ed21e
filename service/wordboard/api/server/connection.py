"""Clients' connections: time limits, noticing that a client has left, and answers to broken HTTP.

Gunicorn has no setting or hook for these, so this is the one module that leans on its internals.
docs/architecture.md says what users would lose without each.
"""

import errno
import socket
import tempfile
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, cast

import gevent
import orjson
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker
from werkzeug.exceptions import HTTPException

from wordboard.api import logs
from wordboard.api.answers import CORS, PROBLEM_TYPE, new_request_id
from wordboard.core.errors import Malformed, WordboardError
from wordboard.wire.problems import problem

HEAD_SECONDS = 5  # to send a request's head
BODY_SECONDS = 20  # to send its body
STALL_SECONDS = 10  # the longest pause, in sending a body or in reading an answer
CROWDED_SECONDS = 2  # the longest pause of any kind, while others wait to connect
HELD_BYTES = 64 * 1024  # an answer up to this size is sent in one piece
_LINGER_SECONDS = 2
_POLL_SECONDS = 1  # how often a silent connection looks at these limits
_BROKEN_HTTP = (
    errors.ParseException,
    errors.InvalidChunkSize,
    errors.InvalidChunkExtension,
    errors.ChunkMissingTerminator,
)


class Connection:
    """A client's socket, wrapped so that gunicorn's reads and writes on it have time limits."""

    def __init__(self, client: Any, longest_pause: Callable[[bool], float]) -> None:
        self._socket = client
        self._longest_pause = longest_pause
        self._deadline: float | None = monotonic() + HEAD_SECONDS  # None between two requests
        self._timed_out = False
        self._held = b""
        self._sent_ahead = 0  # bytes of the answer that `has_left` has sent already

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def begin_request(self) -> None:
        self._deadline = monotonic() + BODY_SECONDS

    def end_request(self) -> None:
        self._deadline = None
        self.flush()

    def recv(self, size: int) -> bytes:
        data = self._wait_for(self._socket.recv, size, self._deadline or inf, idle=self._deadline is None)
        self._deadline = self._deadline or monotonic() + HEAD_SECONDS
        return cast(bytes, data)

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
        while rest:
            rest = rest[self._wait_for(self._socket.send, rest, inf, idle=False) :]

    def _wait_for(self, transfer: Callable[[Any], Any], argument: Any, deadline: float, *, idle: bool) -> Any:
        """Try one `recv` or `send` until it works or the client's time is up."""
        self._socket.settimeout(_POLL_SECONDS)
        silent = 0
        while silent < self._longest_pause(idle) and monotonic() < deadline:
            try:
                return transfer(argument)
            except TimeoutError:
                silent += _POLL_SECONDS
        self._timed_out = True
        raise TimeoutError(errno.ECONNRESET, "too slow")  # gunicorn logs other numbers as its own faults

    def has_left(self) -> bool:
        self._socket.settimeout(0.0)
        try:
            if not self._socket.recv(1, socket.MSG_PEEK):
                # The client may have closed only its sending side, and still be waiting. To find out, send the
                # H that every answer starts with: if the client is gone, the next send fails, even an empty one.
                self._sent_ahead += self._socket.send(b"H"[self._sent_ahead :])
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return False

    def close(self) -> None:
        """Drain the input and close. Closing with input unread would reset the connection, and lose the answer."""
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
            self._deadline = monotonic() + _LINGER_SECONDS
            while not self._timed_out and self.recv(HELD_BYTES):
                gevent.sleep(0)


class Worker(GeventWorker):  # type: ignore[misc]
    """Gunicorn's gevent worker, with each socket wrapped in a Connection."""

    _connections = 0
    _crowded_until = 0.0

    def __init__(self, *arguments: Any) -> None:
        # Gunicorn gives each worker a file in the temporary folder. If it cannot, the master dies.
        try:
            Path(tempfile.gettempdir()).mkdir(parents=True, exist_ok=True)
        except OSError:
            tempfile.tempdir = None  # Python looks for another
        super().__init__(*arguments)

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        self._connections += 1
        try:
            super().handle(listener, Connection(client, self._longest_pause), addr)
        finally:
            if self._connections >= self.worker_connections:  # the next in line is about to take this place
                self._crowded_until = monotonic() + CROWDED_SECONDS
            self._connections -= 1

    def _longest_pause(self, idle: bool) -> float:
        """Return how long a client may be silent. None may keep others out, and an idle one may not delay a stop."""
        if self._connections >= self.worker_connections or monotonic() < self._crowded_until:
            return CROWDED_SECONDS
        if not idle:
            return STALL_SECONDS
        return inf if self.alive and self._connections < self.worker_connections / 2 else HEAD_SECONDS

    def handle_request(self, listener_name: Any, req: Any, sock: Connection, addr: Any) -> None:
        sock.begin_request()
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:  # gunicorn raises to close a connection, too
            sock.end_request()
        # A connection whose next request is always there already would otherwise keep the worker to itself.
        gevent.sleep(0)

    def handle_error(self, req: Any, client: Connection, addr: Any, exc: BaseException) -> None:
        """Answer a request that never reached the application. Gunicorn would send HTML and log the path."""
        if not isinstance(exc, Exception):
            return  # the worker is stopping
        request_id = new_request_id()
        if isinstance(exc, _BROKEN_HTTP):
            too_long = isinstance(exc, errors.LimitRequestLine | errors.LimitRequestHeaders)
            cause = (
                "has too long a path or header" if too_long else f"is not valid HTTP ({type(exc).__name__})"
            )
            document = problem(Malformed("invalid_request", f"The request {cause}."))
            logs.write("info", "request", request_id=request_id, status=400, code="invalid_request")
        else:
            document = problem(WordboardError("internal", "The service failed."))
            logs.write_failure(request_id, exc)
        body = orjson.dumps(document)
        status = HTTPStatus(document["status"])
        headers = [("Content-Type", PROBLEM_TYPE), ("Content-Length", len(body)), ("Connection", "close")]
        lines = [f"{name}: {value}\r\n" for name, value in [*headers, *CORS, ("X-Request-Id", request_id)]]
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status.value} {status.phrase}\r\n{''.join(lines)}\r\n".encode() + body)
            client.flush()


class ClientLeft(HTTPException):
    code = 499  # as in nginx's log
    name = "Client Left"
