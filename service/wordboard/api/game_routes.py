"""POST /v1/{game}/...: written once, for every game. A request goes one way: parse, validate, rules, present."""

import orjson
from flask import Flask, Request, Response, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wsgi import get_content_length

from wordboard.api.answers import Busy
from wordboard.api.costly import Runner, Task, check_effort
from wordboard.api.metrics import Metrics
from wordboard.core.errors import Malformed, WordboardError
from wordboard.engine import Engine
from wordboard.engine.calls import Call, Calls, calls_of, request_schema
from wordboard.engine.registry import GAMES, find_definition
from wordboard.wire import limits
from wordboard.wire.parsing import Json, parse

_PIECE_BYTES = 64 * 1024
# What one worker holds at most of bodies that are still arriving, beyond the first piece of each.
_ARRIVING_BYTES = 32 * 1024 * 1024


def add_game_routes(app: Flask, engine: Engine, metrics: Metrics, runner: Runner, max_effort: str) -> None:
    bodies = _BodyReader()

    def add(game: str, name: str, call: Call) -> None:
        calls = Calls(engine, game)
        fields = request_schema(name, find_definition(game).schemas).fields
        if_empty: Json | None = None if any(field.required for field in fields.values()) else {}
        if call.counts_move:
            metrics.move_routes[call.path(game)] = game

        def answer_here(body: bytes) -> bytes:
            return orjson.dumps(call.answer(calls, calls.load(name, parse(body, if_empty))))

        def hand_over(body: bytes) -> bytes:
            effort, repeatable = call.effort, True
            if effort and len(body) <= limits.BODY_BYTES:  # a search is checked before it waits for its turn
                loaded = calls.load(name, parse(body))
                effort, repeatable = loaded.get("effort", effort), "seed" in loaded or "seed" not in fields
                check_effort(effort, max_effort)
            return runner.run(Task(game, name, body, effort, repeatable))

        answer = hand_over if call.costly else answer_here

        @app.post(call.path(game), endpoint=f"{game}_{name}")
        def view() -> Response:
            body = bodies.read(request, call.body_bytes)
            return runner.sending(Response(answer(body), content_type="application/json"))

    for game in GAMES:
        for name, call in calls_of(game).items():
            add(game, name, call)


class _BodyReader:
    """A reader of request bodies, chunked or not, which limits each body and the total that is still arriving."""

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
        """Read the body, or enough of it to show that it is over the limit."""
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
