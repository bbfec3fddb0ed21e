"""Gunicorn's gevent worker, with a limit on stalls and with problem answers for broken HTTP."""

import os
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import gevent
import orjson
from gunicorn.http import errors
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from wordboard.api import logs
from wordboard.api.answers import PROBLEM_TYPE
from wordboard.api.envelope import CORS, new_request_id
from wordboard.core.errors import Malformed, WordboardError
from wordboard.wire.problems import problem

STALL_SECONDS = 10
_BROKEN_HTTP = (
    errors.ParseException,
    errors.InvalidChunkSize,
    errors.InvalidChunkExtension,
    errors.ChunkMissingTerminator,
)


class _HeldBack:
    """A socket that collects an answer, for sending in one piece.

    Gunicorn sends the head and the body apart. If the worker is killed in between, a proxy has passed the head on
    already, and can no longer retry.
    """

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self.parts: list[bytes] = []
        self.sendall = self.parts.append

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)


class Worker(GeventWorker):  # type: ignore[misc]
    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        # Gunicorn limits only the wait for a request's head; a body could stall for ever.
        client.settimeout(STALL_SECONDS)
        AsyncWorker.handle(self, listener, client, addr)

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        answer = _HeldBack(sock)
        try:
            super().handle_request(listener_name, req, answer, addr)
        finally:  # gunicorn raises to close a connection, too
            sock.sendall(b"".join(answer.parts))
        # A connection whose next request is always there already would otherwise keep the worker to itself.
        gevent.sleep(0)

    def handle_quit(self, sig: int, frame: Any) -> None:
        # Ctrl-C reaches a worker twice, directly and from the master, and gunicorn's way out then prints a traceback.
        os._exit(0)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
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
