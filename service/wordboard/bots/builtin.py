"""A built-in player as an outside bot, which `wordboard bot` offers on a pipe or over HTTP."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import orjson

from wordboard.bots.lists import BotLists
from wordboard.bots.running import Question
from wordboard.core.advice import Effort
from wordboard.core.errors import Malformed, WordboardError
from wordboard.engine.players import Follower
from wordboard.games import AnyBound
from wordboard.wire import limits
from wordboard.wire.problems import problem

_MS_FOR_NORMAL_EFFORT = 10_000
_MOST_DIGITS = 9  # of a Content-Length: `int` refuses thousands of them


class BuiltinBot:
    def __init__(self, lists: BotLists, name: str, effort: Effort | None) -> None:
        self._lists, self._name, self._effort = lists, name, effort
        # Games may overlap, so each `game_id` keeps its own planned line.
        self._follower: Callable[..., Follower[Any, Any]] = lru_cache(maxsize=256)(self._new_follower)

    def answer(self, text: bytes) -> bytes:
        asked = Question.read(self._lists, text)
        effort = self._effort or ("normal" if asked.time_ms >= _MS_FOR_NORMAL_EFFORT else "low")
        follower = self._follower(asked.bound, effort, asked.game_id)
        return asked.answer(follower.move(asked.position, asked.turns_left))

    def _new_follower(self, bound: AnyBound, effort: Effort, game_id: str) -> Follower[Any, Any]:
        return Follower(bound, self._name, effort)


def http_server(bot: BuiltinBot, host: str, port: int) -> ThreadingHTTPServer:
    """Make a server that answers each POST with the bot's move. It is for trying a referee, not for the internet."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True
        timeout = 60

        def do_POST(self) -> None:
            try:
                status, body = 200, bot.answer(self._body())
            except WordboardError as error:
                self.close_connection = True
                status, body = problem(error)["status"], orjson.dumps(problem(error))
            with suppress(ConnectionError):  # the referee may have stopped waiting
                self.send_response(status)
                self.send_header(
                    "Content-Type", "application/json" if status == 200 else "application/problem+json"
                )
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def _body(self) -> bytes:
            length = self.headers.get("Content-Length", "")
            if not length.isdecimal() or len(length) > _MOST_DIGITS or int(length) > limits.REPLAY_BODY_BYTES:
                raise Malformed(
                    "invalid_request", f"Send a Content-Length of at most {limits.REPLAY_BODY_BYTES}."
                )
            return self.rfile.read(int(length))

        def log_message(self, format: str, *args: Any) -> None:
            pass

    return ThreadingHTTPServer((host, port), Handler)
