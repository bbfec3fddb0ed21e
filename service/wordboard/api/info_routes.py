"""The GET routes: games, dictionaries, health, metrics, the contract, and the pages for people."""

import re
from importlib.util import find_spec
from pathlib import Path

import orjson
import yaml
from flask import Flask, Response, redirect, request, send_from_directory
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.routing import PathConverter
from werkzeug.wrappers import Response as AnyResponse

from wordboard.api.answers import json_answer
from wordboard.api.metrics import Metrics
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.files import FIXTURES, OPENAPI, WEB
from wordboard.dictionaries.bundled import is_bundled
from wordboard.engine import Engine
from wordboard.engine.registry import GAMES
from wordboard.wire import limits
from wordboard.wire.parsing import Json

_ONLY_FROM_HERE = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
# A row of the table under `Problem.code` in the contract.
_CODE_ROW = re.compile(r"\| `(\w+)` \| ([\d, ]+) \| (.+) \|")


class _AnyText(PathConverter):
    """A part of a path that may hold any text, since a word to look up may have slashes or newlines."""

    regex = r"[\s\S]+"
    part_isolating = False


def add_catalogue_routes(app: Flask, engine: Engine, max_effort: str, public_dictionaries: bool) -> None:
    app.url_map.converters["text"] = _AnyText

    def find(id: str) -> Dictionary:
        try:
            return engine.dictionary(id)
        except Refused as refusal:
            raise Malformed("not_found", refusal.detail) from None

    @app.get("/v1/games")
    def games() -> Response:
        return json_answer({"games": _describe_games(), "max_effort": max_effort})

    @app.get("/v1/dictionaries")
    def dictionaries() -> Response:
        return json_answer({"dictionaries": [_describe_dictionary(find(id)) for id in engine.dictionary_ids]})

    @app.get("/v1/dictionaries/<id>/words")
    def words(id: str) -> Response:
        dictionary = find(id)
        if not (public_dictionaries or is_bundled(dictionary)):
            raise Refused(
                "private_dictionary",
                f"The word list {quote(id)} is private, so its words can only be looked up one at a time. "
                "The operator can allow downloads with --public-dictionaries.",
            )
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


def _describe_games() -> list[Json]:
    return [
        {"id": name, "rules": rules, "default_dictionary": each.kind.default_dictionary}
        | each.notation.description
        | {"instructions": each.kind.instructions}
        for name, definitions in GAMES.items()
        for rules, each in definitions.items()
    ]


def _describe_dictionary(dictionary: Dictionary) -> Json:
    return {
        "id": dictionary.id,
        "word_count": len(dictionary.words),
        "alphabet": dictionary.alphabet,
        "sha256": dictionary.sha256,
        "source": dictionary.source,
        "licence": dictionary.licence,
    }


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
        counts = metrics.exposition(several_workers=bool(request.environ.get("wsgi.multiprocess")))
        return Response(counts, content_type=CONTENT_TYPE_PLAIN_0_0_4)

    @app.get("/openapi.yaml")
    def openapi_yaml() -> Response:
        return Response(contract_yaml, content_type="application/yaml")

    @app.get("/openapi.json")
    def openapi_json() -> Response:
        return Response(contract_json, content_type="application/json")

    @app.get("/fixtures.json")
    def fixtures() -> Response:
        return Response(FIXTURES.read_bytes(), content_type="application/json")


def add_pages(app: Flask) -> None:
    """Add the routes of the playground, the API's documentation, and the page for each error code.

    They fetch nothing from elsewhere, and link by relative paths, so that they work under any prefix.
    """
    # Only its bundled assets are used.
    package = find_spec("flask_swagger_ui")
    assert package and package.origin  # noqa: PT018
    swagger_ui = Path(package.origin).with_name("dist")

    meanings = {
        code: f"{code} (status {status})\n\n{meaning}\n"
        for code, status, meaning in _CODE_ROW.findall(OPENAPI.read_text("utf-8"))
    }

    def send(folder: Path, name: str) -> Response:
        answer = send_from_directory(folder, name)
        answer.headers["Content-Security-Policy"] = _ONLY_FROM_HERE
        return answer

    @app.get("/")
    def playground() -> Response:
        return send(WEB, "playground/index.html")

    @app.get("/docs")
    def docs() -> Response:
        return send(WEB, "docs/index.html")

    @app.get("/docs/")
    def docs_with_a_slash() -> AnyResponse:
        return redirect("../docs", 308)

    @app.get("/problems/<code>")
    def problem_type(code: str) -> Response:
        if code not in meanings:
            detail = f"Wordboard has no error code {quote(code)}; this server's operator may have added it."
            raise Malformed("not_found", detail)
        return Response(meanings[code], mimetype="text/plain")

    @app.get("/web/<path:name>")
    def asset(name: str) -> Response:
        return send(WEB, name)

    @app.get("/swagger-ui/<name>")
    def swagger_asset(name: str) -> Response:
        return send(swagger_ui, name)
