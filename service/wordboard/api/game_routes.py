"""POST /v1/{game}/...: written once, for every game. A request goes one way: parse, validate, rules, present."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from flask import Flask, Response, request

from wordboard.api.answers import json_answer
from wordboard.api.bodies import BodyReader
from wordboard.api.searches import Searches
from wordboard.engine import Engine
from wordboard.engine.calls import CALLS, Calls
from wordboard.engine.registry import GAMES
from wordboard.wire import limits
from wordboard.wire.parsing import Json, parse

T = TypeVar("T")


class Pacing:
    """How long work gives way to other requests. Threads and processes need no help, so here it does not."""

    def sliced(self, items: Iterable[T]) -> Iterable[T]:
        """Wraps the items of a long loop."""
        return items

    def unsliced(self) -> AbstractContextManager[None]:
        """Wraps work that cannot pause."""
        return nullcontext()

    def sending(self, answer: Response) -> Response:
        """Sees each answer, which stays in memory until its client has read it."""
        return answer


def add_game_routes(app: Flask, engine: Engine, searches: Searches, pacing: Pacing) -> None:
    bodies = BodyReader()

    def add(name: str, calls: Calls, call: str) -> None:
        limit = limits.REPLAY_BODY_BYTES if call == "replay" else limits.BODY_BYTES
        if_empty: Json | None = {} if call == "new" else None
        answer = getattr(calls, call)

        def load() -> Json:
            body = bodies.read(request, limit)
            if len(body) <= limits.BODY_BYTES:
                return calls.load(call, parse(body, if_empty))
            with pacing.unsliced():
                return calls.load(call, parse(body))

        @app.post(f"/v1/{name}/{call.replace('_', '-')}", endpoint=f"{name}_{call}")
        def view() -> Response:
            return pacing.sending(json_answer(answer(load())))  # a large body is freed before the call

    for name in GAMES:
        calls = Calls(engine, name, pacing.sliced, searches.hint)
        for call in CALLS:
            add(name, calls, call)
