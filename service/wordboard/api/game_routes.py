"""POST /v1/{game}/...: written once, for every game. A request goes one way: parse, validate, rules, present."""

from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Response

from wordboard.api.answers import json_answer
from wordboard.api.bodies import BodyReader
from wordboard.api.lean_flask import LeanFlask
from wordboard.api.pacing import Pacer
from wordboard.api.searches import Searches
from wordboard.engine import Engine
from wordboard.wire import limits
from wordboard.wire.calls import Calls
from wordboard.wire.fields import Schema
from wordboard.wire.parsing import Json, check, parse
from wordboard.wire.schemas import SCHEMAS


def add_game_routes(app: LeanFlask, engine: Engine, searches: Searches) -> None:
    bodies, pacer = BodyReader(), Pacer()

    def add(
        path: str,
        schema: Schema,
        call: Callable[[Json], Json],
        limit: int = limits.BODY_BYTES,
        if_empty: Json | None = None,
    ) -> None:
        def load(environ: WSGIEnvironment) -> Any:
            body = bodies.read(environ, limit)
            if len(body) <= limits.BODY_BYTES:
                return check(schema, parse(body, if_empty))
            with pacer.unsliced():
                return check(schema, parse(body))

        def view(environ: WSGIEnvironment) -> Response:
            return json_answer(call(load(environ)))  # the body is freed before a long call starts

        app.add_post(path, view)

    for name, schemas in SCHEMAS.items():
        calls = Calls(engine, name, pacer.sliced, searches.hint)
        add(f"/v1/{name}/new", schemas.new, calls.new, if_empty={})
        add(f"/v1/{name}/move", schemas.move, calls.move)
        add(f"/v1/{name}/evaluate", schemas.evaluate, calls.evaluate)
        add(f"/v1/{name}/legal-moves", schemas.legal_moves, calls.legal_moves)
        add(f"/v1/{name}/preview", schemas.preview, calls.preview)
        add(f"/v1/{name}/replay", schemas.record, calls.replay, limits.REPLAY_BODY_BYTES)
        add(f"/v1/{name}/hint", schemas.hint, calls.hint)
