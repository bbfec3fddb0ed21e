"""Flask's hooks and real extensions work on the application."""

import json
import re

import pytest
from flask import Response, abort, got_request_exception, request
from flask_limiter import Limiter
from opentelemetry.instrumentation.flask import FlaskInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import ServiceUnavailable, Unauthorized

from ops.processes import ROOT
from tests.boards import DEALT
from tests.client import validator
from tests.test_docs import blocks
from wordboard.wsgi import create_app

PATH = "/v1/excelsior/move"
MOVE = {"state": {"board": DEALT, "seed": "a-secret-seed"}, "move": {"from": [1, 1]}}


@pytest.fixture
def app():
    return create_app()


def problem_of(answer, status):
    assert (answer.status_code, answer.json["status"]) == (status, status)
    assert answer.headers.getlist("Content-Type") == ["application/problem+json"]
    assert answer.headers["Access-Control-Allow-Origin"] == "*"
    validator("Problem").validate(answer.json)
    return answer.json


@pytest.mark.parametrize("path", ["/move", "/v1/chess/move"])
def test_a_hosts_own_route_is_not_taken_for_a_move(app, path):
    app.post(path)(lambda: "mine")
    client = app.test_client()
    assert client.post(path).text == "mine"
    client.post(PATH, json=MOVE)
    counted = re.findall(r"^wordboard_moves_total(.*)", client.get("/metrics").text, re.MULTILINE)
    assert counted == ['{game="excelsior"} 1.0']


def test_the_docs_api_key(monkeypatch):
    (code,) = blocks(ROOT / "docs/reference/server.md", "python")
    shown = {
        "type": "/problems/unauthorized",
        "status": 401,
        "title": "Unauthorized",
        "code": "unauthorized",
        "detail": "Send the header 'Authorization: Bearer <key>'.",
    }
    monkeypatch.setenv("API_KEY", "sesame")
    exec(code, module := {})
    client = module["app"].test_client()
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer sésame"}):
        assert problem_of(client.post(PATH, json=MOVE, headers=headers), 401) == shown
    assert client.post(PATH, json=MOVE, headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert client.get("/healthz").status_code == client.get("/readyz").status_code == 200
    preflight = client.options(PATH)
    assert preflight.status_code == 200
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("padding", [0, 100_000])
def test_hooks_run_and_may_read_the_body_and_set_headers(app, padding):
    seen = []
    app.before_request(lambda: seen.append(request.get_json(silent=True)))
    app.teardown_request(lambda _: seen.append(request.endpoint))

    @app.after_request
    def only_our_site(answer):
        answer.headers["Access-Control-Allow-Origin"] = "https://example.org"
        return answer

    client = app.test_client()
    body = json.dumps(MOVE) + " " * padding
    for answer in (client.post(PATH, data=body, mimetype="application/json"), client.get("/healthz")):
        assert answer.status_code == 200
        assert answer.headers.getlist("Access-Control-Allow-Origin") == ["https://example.org"]
    assert seen == [MOVE, "excelsior_move", None, "health"]


def test_flask_limiter(app):
    Limiter(lambda: "all", app=app, default_limits=["2/hour"], storage_uri="memory://", headers_enabled=True)
    client = app.test_client()
    *allowed, refused = (client.post(PATH, json=MOVE) for _ in range(3))
    assert [answer.headers["X-RateLimit-Remaining"] for answer in allowed] == ["1", "0"]
    problem = problem_of(refused, 429)
    assert (problem["code"], problem["detail"]) == ("rate_limited", "2 per 1 hour")
    assert int(refused.headers["Retry-After"]) > 3000
    assert f'wordboard_refusals_total{{code="rate_limited",route="{PATH}"}} 1' in client.get("/metrics").text


@pytest.mark.parametrize(
    ("error", "code", "header"),
    [
        (Unauthorized(www_authenticate=WWWAuthenticate("basic")), "unauthorized", "WWW-Authenticate"),
        (ServiceUnavailable(retry_after=9), "unavailable", "Retry-After"),
    ],
)
def test_an_http_exception_keeps_its_status_and_headers(app, error, code, header):
    @app.before_request
    def refuse():
        raise error

    answer = app.test_client().post(PATH, json=MOVE)
    assert problem_of(answer, error.code)["code"] == code
    assert answer.headers[header] == dict(error.get_headers())[header]


def test_a_hooks_own_response_is_kept(app):
    app.before_request(lambda: abort(403, response=Response("No.", 403)))
    assert app.test_client().post(PATH, json=MOVE).text == "No."


def test_a_range_beyond_a_file(app):
    answer = app.test_client().get("/web/board.js", headers={"Range": "bytes=999999-"})
    assert problem_of(answer, 416)["code"] == "requested_range_not_satisfiable"
    assert answer.headers["Content-Range"].startswith("bytes */")


def test_opentelemetry_sees_a_move_and_a_failure(app):
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    FlaskInstrumentor().instrument_app(app, tracer_provider=provider)
    app.get("/broken")(lambda: 1 / 0)
    assert app.test_client().post(PATH, json=MOVE).status_code == 200
    problem_of(app.test_client().get("/broken"), 500)
    move, broken = spans.get_finished_spans()
    assert (move.name, move.status.is_ok) == (f"POST {PATH}", True)
    assert broken.events[0].attributes["exception.type"] == "ZeroDivisionError"


@pytest.mark.parametrize("hook", ["before_request", "after_request"])
def test_a_failure_is_a_500_that_is_logged_and_counted_without_its_message(app, hook, capfd):
    @getattr(app, hook)
    def broken(answer=None):
        return int(request.json["state"]["seed"]) if request.method == "POST" else answer

    told = []
    client = app.test_client()
    with got_request_exception.connected_to(lambda _, exception: told.append(type(exception)), app):
        answer = client.post(PATH, json=MOVE)
    assert (problem_of(answer, 500)["code"], told) == ("internal", [ValueError])
    log = capfd.readouterr().out
    failure, *_ = map(json.loads, log.splitlines())
    assert (failure["request_id"], failure["exception"]) == (answer.headers["X-Request-Id"], "ValueError")
    assert failure["stack"][-1].endswith(" broken")
    assert "a-secret" not in log + answer.text
    assert f'wordboard_requests_total{{route="{PATH}",status="500"}} 1' in client.get("/metrics").text
