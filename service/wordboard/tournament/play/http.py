"""An `http://` or `https://` bot: a POST each turn.

A client's own timeouts start again with every byte, so a bot could drip its answer for ever. Here the whole exchange
is one coroutine under one deadline. It uses httpx's bare transport, which has no cookies, redirects or proxies.
"""

import asyncio
import ssl
from contextlib import aclosing, suppress
from http import HTTPStatus
from importlib.metadata import version

import httpx

from wordboard.tournament.play.seats import LONGEST_ANSWER, Forfeit, excerpt, too_long
from wordboard.tournament.settings import Bot

_HEADERS = {
    "User-Agent": f"wordboard/{version('wordboard')}",
    "Accept-Encoding": "identity",
    "Content-Type": "application/json",
}


class HttpSeat:
    def __init__(self, bot: Bot) -> None:
        self._url, self._headers = bot.player, httpx.Headers(_HEADERS)
        self._headers.update({name: value.strip() for name, value in bot.headers.items()})
        # The system's certificates, and not httpx's own. They are slow to load, so only where they are needed.
        tls = bot.kind == "https" and ssl.create_default_context()
        self._transport = httpx.AsyncHTTPTransport(tls)
        self._loop = asyncio.Runner()
        self._has_answered = False

    def ask(self, message: bytes, seconds: float) -> bytes:
        try:
            status, body = self._loop.run(self._exchange(message, seconds))
        except TimeoutError:
            reason = f"The whole answer did not come within {seconds * 1000:.0f} ms."
            raise Forfeit("timeout", reason) from None
        except httpx.ConnectError as error:
            reason = f"It could not be reached: {_cause(error)}. Is the bot running, at that address?"
            raise Forfeit("crash", reason) from None
        except (httpx.TransportError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise Forfeit("crash", f"It gave no complete HTTP answer: {_cause(error)}.") from None
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            raise Forfeit("crash", f"It answered {status}. Redirects are not followed; enter the final URL.")
        if status >= HTTPStatus.BAD_REQUEST:
            raise Forfeit("crash", f"It answered {status}, not 200: {excerpt(body)}.")
        if len(body) > LONGEST_ANSWER:
            raise too_long()
        return body

    def sent_an_extra_line(self, *, game_over: bool) -> bool:
        return False

    def close(self, *, politely: bool) -> str:
        with self._loop:
            self._loop.run(self._transport.aclose())
        return ""

    async def _exchange(self, message: bytes, seconds: float) -> tuple[int, bytes]:
        """Post a message, and return the status and the body, up to a little more than an answer may hold."""
        async with asyncio.timeout(seconds):
            request = httpx.Request("POST", self._url, headers=self._headers, content=message)
            request.headers["Content-Length"] = str(len(message))  # whatever the entry's headers say
            response, body = await self._send(request), b""
            self._has_answered = True
            async with aclosing(response):
                async for piece in response.aiter_raw():
                    body += piece
                    if len(body) > LONGEST_ANSWER:
                        break
            return response.status_code, body

    async def _send(self, request: httpx.Request) -> httpx.Response:
        """Send a request, and once more if the server had dropped the kept connection, in silence or with a 408."""
        if self._has_answered:
            with suppress(httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError):
                response = await self._transport.handle_async_request(request)
                if response.status_code != HTTPStatus.REQUEST_TIMEOUT:
                    return response
                await response.aclose()  # unread, which closes its connection too
        return await self._transport.handle_async_request(request)


def _cause(error: Exception) -> str:
    return excerpt((str(error).rstrip(".") or type(error).__name__).encode(errors="replace"))
