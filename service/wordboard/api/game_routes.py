"""POST /v1/{game}/...: written once, for every game. A request goes one way: parse, validate, rules, present."""

from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from typing import Any

from flask import Flask, Request, Response, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import get_content_length

from wordboard.api.answers import Busy, json_answer
from wordboard.api.metrics import Metrics
from wordboard.api.searches import Searches
from wordboard.core.advice import Pace
from wordboard.core.errors import Malformed, WordboardError
from wordboard.engine import Engine
from wordboard.engine.advice import Job
from wordboard.engine.calls import Call, Calls, calls_of, request_schema
from wordboard.engine.registry import GAMES, find_definition
from wordboard.wire import limits
from wordboard.wire.parsing import Json, parse

_PIECE_BYTES = 64 * 1024
# What one worker holds at most of bodies that are still arriving, beyond the first piece of each.
_ARRIVING_BYTES = 32 * 1024 * 1024


class Pacing:
    """How long work gives way to other requests. Threads and processes need no help, so here it does not."""

    def pace(self, call: str, held: ExitStack) -> Pace:
        """What wraps one request's long loops. Any place that it takes in a queue is left when `held` closes."""
        return iter

    def unsliced(self) -> AbstractContextManager[None]:
        """Wraps work that cannot pause."""
        return nullcontext()

    def sending(self, answer: Response) -> Response:
        """Sees each answer, which stays in memory until its client has read it."""
        return answer


def add_game_routes(app: Flask, engine: Engine, metrics: Metrics, searches: Searches, pacing: Pacing) -> None:
    bodies = _BodyReader()

    def add(game: str, name: str, call: Call) -> None:
        calls = Calls(engine, game)
        fields = request_schema(name, find_definition(game).schemas).fields.values()
        if_empty: Json | None = None if any(field.required for field in fields) else {}
        if call.counts_move:
            metrics.move_routes[call.path(game)] = game

        def load() -> Json:
            body = bodies.read(request, call.body_bytes)
            if len(body) <= limits.BODY_BYTES:
                return calls.load(name, parse(body, if_empty))
            with pacing.unsliced():
                return calls.load(name, parse(body))

        def answer_costly(loaded: Json) -> Json:
            def search(job: Job) -> Any:
                held.close()  # it waits in one queue at a time
                return searches.run(job)

            with ExitStack() as held:
                return call.answer(Calls(engine, game, pacing.pace(name, held), search), loaded)

        answer = answer_costly if call.paced or call.searched else partial(call.answer, calls)

        @app.post(call.path(game), endpoint=f"{game}_{name}")
        def view() -> Response:
            # No variable holds the body, so a large one is freed before the call.
            return pacing.sending(json_answer(answer(load())))

    for game in GAMES:
        for name, call in calls_of(game).items():
            add(game, name, call)


class _BodyReader:
    """Reads a request's body within its limit, chunked or not."""

    def __init__(self) -> None:
        self._arriving = 0

    def read(self, request: Request, limit: int) -> bytes:
        declared = get_content_length(request.environ) or 0
        if declared > limit:
            raise _too_large(limit)
        try:
            body = request.get_data() if 0 < declared <= _PIECE_BYTES else self._read_pieces(request, limit)
        except (WordboardError, RequestEntityTooLarge, MemoryError):
            raise
        except TimeoutError:
            raise Malformed(
                "invalid_json", "The body stopped arriving before its end, or came too slowly."
            ) from None
        except Exception:  # each WSGI server has errors of its own for this
            raise Malformed("invalid_json", "The body was cut short, or its chunks are malformed.") from None
        if len(body) > limit:
            raise _too_large(limit)
        if len(body) < declared:
            raise Malformed("invalid_json", f"The body ended after {len(body)} of its {declared} bytes.")
        return body

    def _read_pieces(self, request: Request, limit: int) -> bytes:
        """The body, or enough of it to show that it is over the limit."""
        first = request.stream.read(_PIECE_BYTES)
        if not first:
            return request.get_data()  # a hook may have read it already
        pieces = [first]
        held = 0
        try:
            while len(first) + held <= limit and (piece := request.stream.read(_PIECE_BYTES)):
                pieces.append(piece)
                held += len(piece)
                self._arriving += len(piece)
                if self._arriving > _ARRIVING_BYTES:
                    raise Busy("Too many large bodies are arriving at once")
            return b"".join(pieces)
        finally:
            self._arriving -= held


def _too_large(limit: int) -> Malformed:
    return Malformed("too_large", f"The body is over this call's limit of {limit} bytes.")
