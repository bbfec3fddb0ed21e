"""A school that asks for help at the same moment, each pupil on a connection of their own."""

import selectors
import socket
import time
from collections.abc import Iterable
from contextlib import ExitStack
from http.client import HTTPResponse
from itertools import islice
from typing import NamedTuple

import orjson

from ops.bench.workloads import casual_record, mid_game, state_of
from wordboard import load_game
from wordboard.wire.parsing import Json

PUPILS = 300
_STUCK = ["CLX##", "ROSI#", "SCOLE", "#.IEX", "##REE"]  # no six steps light the last bead, so all are tried

Request = tuple[str, Json | bytes | None]  # a path, and the body of a POST


class Answer(NamedTuple):
    status: int
    body: bytes
    seconds: float  # from the crowd's first request
    retry_after: int


def common_requests() -> dict[str, Request]:
    """What all pupils may ask alike."""
    deal = state_of("excelsior", load_game("excelsior").new("school"))
    return {
        "puzzle": ("/v1/excelsior/puzzle", {"seed": "school", "steps": 6, "vocabulary": "common"}),
        "finish": ("/v1/excelsior/hint", {"state": deal, "goal": "finish"}),
        "stuck board's suggestions": ("/v1/excelsior/suggest", {"state": {"board": _STUCK}}),
        "review": ("/v1/wordmove/review", casual_record("wordmove", 30)),
    }


def own_requests(game: str, call: str, **fields: object) -> list[Request]:
    """One for each pupil, each about another position."""
    states = (state_of(game, position) for position, _ in islice(mid_game(game), PUPILS))
    return [(f"/v1/{game}/{call}", {"state": state, **fields}) for state in states]


def ask_together(port: int, requests: Iterable[Request], address: str = "127.0.0.1") -> list[Answer]:
    """Send them all from one address, and give the answers as they came. Nobody tries twice."""
    answers, started = [], time.perf_counter()
    with ExitStack() as connections, selectors.DefaultSelector() as waiting:
        for path, body in requests:
            connection = socket.create_connection(("127.0.0.1", port), 70, (address, 0))
            data = orjson.dumps(body) if isinstance(body, dict) else body or b""
            head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: here\r\nContent-Length: {len(data)}\r\n\r\n"
            connections.enter_context(connection).sendall(head.encode() + data)
            waiting.register(connection, selectors.EVENT_READ, connection)
        while waiting.get_map():
            if not (ready := waiting.select(70)):
                raise TimeoutError("Some requests had no answer.")
            for key, _ in ready:
                waiting.unregister(key.fileobj)
                with key.data, HTTPResponse(key.data) as answer:
                    answer.begin()
                    text, wait = answer.read(), int(answer.getheader("Retry-After", "0"))
                answers.append(Answer(answer.status, text, time.perf_counter() - started, wait))
    return answers
