"""POST /v1/{game}/...: written once, for every game. A request goes one way: parse, validate, rules, present."""

from wsgiref.types import WSGIEnvironment

from flask import Response

from wordboard.api.answers import json_answer
from wordboard.api.bodies import BodyReader
from wordboard.api.lean_flask import LeanFlask
from wordboard.engine import Engine
from wordboard.engine.calls import CALLS, Calls
from wordboard.engine.registry import GAMES
from wordboard.server.pacing import Pacer
from wordboard.server.searches import Searches
from wordboard.wire import limits
from wordboard.wire.parsing import Json, parse


def add_game_routes(app: LeanFlask, engine: Engine, searches: Searches) -> None:
    bodies, pacer = BodyReader(), Pacer()

    def add(name: str, calls: Calls, call: str) -> None:
        limit = limits.REPLAY_BODY_BYTES if call == "replay" else limits.BODY_BYTES
        if_empty: Json | None = {} if call == "new" else None
        answer = getattr(calls, call)

        def load(environ: WSGIEnvironment) -> Json:
            body = bodies.read(environ, limit)
            if len(body) <= limits.BODY_BYTES:
                return calls.load(call, parse(body, if_empty))
            with pacer.unsliced():
                return calls.load(call, parse(body))

        def view(environ: WSGIEnvironment) -> Response:
            return json_answer(answer(load(environ)))  # the body is freed before a long call starts

        app.add_post(f"/v1/{name}/{call.replace('_', '-')}", view)

    for name in GAMES:
        calls = Calls(engine, name, pacer.sliced, searches.hint)
        for call in CALLS:
            add(name, calls, call)
