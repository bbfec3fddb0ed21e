"""An `http://` or `https://` bot: a POST each turn."""

import io
import socket
import ssl
import time
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from wordboard.core.errors import clip, quote
from wordboard.tournament.seats import LONGEST_ANSWER, Forfeit, too_long
from wordboard.tournament.settings import Bot


def _remaining(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


class _UntilDeadline(io.RawIOBase):
    """A socket's input with one deadline for all of it. A plain timeout starts again with every byte."""

    def __init__(self, sock: socket.socket, deadline: float) -> None:
        self._socket, self._file, self._deadline = sock, sock.makefile("rb", buffering=0), deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._socket.settimeout(_remaining(self._deadline))
        return self._file.readinto(buffer)

    def close(self) -> None:
        self._file.close()
        super().close()

    def makefile(self, mode: str) -> io.BufferedIOBase:
        return io.BufferedReader(self)


class HttpSeat:
    def __init__(self, bot: Bot) -> None:
        url = urlsplit(bot.player)
        self._connection = (HTTPSConnection if url.scheme == "https" else HTTPConnection)(url.netloc)
        self._target = (url.path or "/") + (f"?{url.query}" if url.query else "")
        self._headers = {"Content-Type": "application/json"} | bot.headers

    def ask(self, message: bytes, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        try:
            if self._connection.sock:
                try:
                    return self._post(message, deadline)
                except (ConnectionError, ssl.SSLEOFError):  # a server may close a kept connection at any time
                    self._connection.close()
            self._connection.timeout = _remaining(deadline)
            self._connection.connect()
            return self._post(message, deadline)
        except TimeoutError:
            raise Forfeit(
                "timeout", f"The whole answer did not come within {seconds * 1000:.0f} ms."
            ) from None
        except ConnectionRefusedError:
            raise Forfeit(
                "crash", "The connection was refused. Is the bot running, at that address?"
            ) from None
        except OSError as error:
            raise Forfeit("crash", f"The connection failed: {error}.") from None
        except (HTTPException, ValueError) as error:
            raise Forfeit("crash", f"The answer is not valid HTTP: {clip(repr(error))}.") from None

    def _post(self, message: bytes, deadline: float) -> bytes:
        connection: Any = self._connection
        timed: Any = _UntilDeadline(connection.sock, deadline)
        connection.response_class = lambda _, **options: HTTPResponse(timed, **options)
        connection.sock.settimeout(_remaining(deadline))
        connection.request("POST", self._target, message, self._headers)
        with connection.getresponse() as response:
            if HTTPStatus.MULTIPLE_CHOICES <= response.status < HTTPStatus.BAD_REQUEST:
                raise Forfeit(
                    "crash",
                    f"It answered {response.status}. Redirects are not followed; enter the final URL.",
                )
            body: bytes = response.read(LONGEST_ANSWER + 1)
        if not HTTPStatus.OK <= response.status < HTTPStatus.MULTIPLE_CHOICES:
            raise Forfeit(
                "crash", f"It answered {response.status}, not 200: {quote(body.decode(errors='replace'))}."
            )
        if len(body) > LONGEST_ANSWER:
            raise too_long()
        return body

    def close(self, *, politely: bool) -> str:
        self._connection.close()
        return ""
