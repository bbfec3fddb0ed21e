"""The GET routes: games, dictionaries, health, metrics and the contract."""

import orjson
import yaml
from flask import Flask, Response, request
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.routing import PathConverter

from wordboard.api.answers import json_answer
from wordboard.api.metrics import Metrics
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused
from wordboard.engine import Engine
from wordboard.engine.catalogue import describe_dictionary, describe_games
from wordboard.resources import OPENAPI
from wordboard.wire import limits


class _AnyText(PathConverter):
    """A word to look up may hold anything, slashes and line ends too."""

    regex = r"[\s\S]+"
    part_isolating = False


def add_catalogue_routes(app: Flask, engine: Engine) -> None:
    app.url_map.converters["text"] = _AnyText

    def find(id: str) -> Dictionary:
        try:
            return engine.dictionary(id)
        except Refused as refusal:
            raise Malformed("not_found", refusal.detail) from None

    @app.get("/v1/games")
    def games() -> Response:
        return json_answer({"games": describe_games()})

    @app.get("/v1/dictionaries")
    def dictionaries() -> Response:
        return json_answer({"dictionaries": [describe_dictionary(find(id)) for id in engine.dictionary_ids]})

    @app.get("/v1/dictionaries/<id>/words")
    def words(id: str) -> Response:
        dictionary = find(id)
        unchanged = request.if_none_match.contains_weak(dictionary.sha256)
        answer = Response(status=304) if unchanged else Response(dictionary.text, mimetype="text/plain")
        answer.set_etag(dictionary.sha256)
        return answer

    @app.get("/v1/dictionaries/<id>/words/<text:word>")
    def look_up(id: str, word: str) -> Response:
        if len(word) > limits.STRING_LENGTH:
            raise Malformed("invalid_request", f"A word has at most {limits.STRING_LENGTH} characters.")
        dictionary = find(id)
        return json_answer({"word": dictionary.spell(word), "valid": word in dictionary})


def add_service_routes(app: Flask, metrics: Metrics) -> None:
    contract_yaml = OPENAPI.read_bytes()
    contract_json = orjson.dumps(yaml.load(contract_yaml, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))

    # Dictionaries load before the first worker starts, so a worker that answers is ready.
    @app.get("/healthz")
    @app.get("/readyz")
    def health() -> Response:
        return json_answer({"status": "ok"})

    @app.get("/metrics")
    def exposition() -> Response:
        return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.yaml")
    def openapi_yaml() -> Response:
        return Response(contract_yaml, content_type="application/yaml")

    @app.get("/openapi.json")
    def openapi_json() -> Response:
        return Response(contract_json, content_type="application/json")
