"""Gunicorn's gevent worker, with our own connections and with problem answers for broken HTTP."""

import os
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import gevent
import orjson
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from wordboard.api import logs
from wordboard.api.answers import PROBLEM_TYPE
from wordboard.api.envelope import CORS, new_request_id
from wordboard.core.errors import Malformed, WordboardError
from wordboard.server.connection import Connection
from wordboard.wire.problems import problem

_BROKEN_HTTP = (
    errors.ParseException,
    errors.InvalidChunkSize,
    errors.InvalidChunkExtension,
    errors.ChunkMissingTerminator,
)


class Worker(GeventWorker):  # type: ignore[misc]
    _connections = 0

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        self._connections += 1
        try:
            super().handle(listener, Connection(client, self._has_room), addr)
        finally:
            self._connections -= 1

    def _has_room(self) -> bool:
        """Idle connections must neither delay a stop nor keep new ones out."""
        return bool(self.alive and self._connections < self.worker_connections / 2)

    def handle_request(self, listener_name: Any, req: Any, sock: Connection, addr: Any) -> None:
        sock.begin_request()
        try:
            super().handle_request(listener_name, req, sock, addr)
        finally:  # gunicorn raises to close a connection, too
            sock.end_request()
        # A connection whose next request is always there already would otherwise keep the worker to itself.
        gevent.sleep(0)

    def handle_quit(self, sig: int, frame: Any) -> None:
        # Ctrl-C reaches a worker twice, directly and from the master, and gunicorn's way out then prints a traceback.
        os._exit(0)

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
