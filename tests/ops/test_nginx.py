import json
import select
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests

from ops.bench import wrk
from ops.bench.crowd import PUPILS, ask_together, common_requests, own_requests
from ops.processes import ROOT, wait_for
from tests.api.raw import post
from tests.boards import golden
from tests.client import problem_of
from tests.ops.stack import OPS, program, stack
from wordboard.engine.calls import CALLS


def test_the_services_answers_pass_unchanged(crowd, name):
    assert crowd.api.call(name, "replay", **golden(name))["over"]
    answer = crowd.api.send(name, "new", {"dictionary": "none"}, headers={"X-Request-Id": "mine"})
    assert (problem_of(answer, 409)["code"], answer.headers["X-Request-Id"]) == ("unknown_dictionary", "mine")
    assert crowd.api.get("/").headers["Content-Type"].startswith("text/html")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_body_limits_are_the_services(crowd, call, chunked):
    wrap = (lambda body: iter([body])) if chunked else bytes
    name, body = call.path("excelsior").split("/")[-1], b'{"odd": 1}'.rjust(call.body_bytes)
    errors = crowd.api.problem("excelsior", name, wrap(body), 400)["errors"]
    assert "/odd" in [error["pointer"] for error in errors]  # the service read it to its end
    assert crowd.api.problem("excelsior", name, wrap(body + b" "), 413)["code"] == "too_large"
    assert crowd.total("wordboard_refusals_total", code="too_large") == 0


@pytest.mark.parametrize(
    ("line", "status"),
    [
        *(
            (f"GET {path} HTTP/1.1", 404)
            for path in ("/metrics", "//metrics", "/%6detrics?a", "/%2Fmetrics", "/_problem/internal")
        ),
        ("TRACE / HTTP/1.1", 405),
        ("nonsense", 400),
        ("GET /../.. HTTP/1.1", 400),
        (f"GET /{'a' * 9000} HTTP/1.1", 400),
        (f"GET / HTTP/1.1\r\nCookie: {'a' * 9000}", 400),
        ("POST /v1/wordmove/new HTTP/1.1\r\nTransfer-Encoding: odd", 400),
    ],
    ids=lambda value: str(value)[:24],
)
def test_its_own_errors_are_problems_and_metrics_are_hidden(crowd, line, status):
    with socket.create_connection(("127.0.0.1", crowd.port), timeout=10) as connection:
        connection.sendall(f"{line}\r\nHost: here\r\nConnection: close\r\n\r\n".encode())
        head, body = connection.makefile("rb").read().decode().split("\r\n\r\n")
    assert int(head.split()[1]) == json.loads(body)["status"] == status
    assert json.loads(body)["type"] == "/problems/" + json.loads(body)["code"]
    assert "Content-Type: application/problem+json" in head
    assert head.count("Access-Control-Allow-Origin: *") == 1


def test_it_starts_while_no_name_resolves():
    apart = ["--unshare-all", "--uid", "1000", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", "/tmp"]
    config = ["--ro-bind", OPS / "nginx/nginx.conf", "/tmp/nginx.conf"]
    check = [program("nginx"), "-t", "-e", "stderr", "-c", "/tmp/nginx.conf"]
    run = subprocess.run([program("bwrap"), *apart, *config, *check], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_a_school_asks_at_once_from_one_address(tmp_path):
    with stack(tmp_path) as limited:
        for name, request in common_requests().items():
            assert {each.status for each in ask_together(limited.port, [request] * PUPILS)} == {200}, name
        assert limited.total("wordboard_searches_total") <= 3 * 4  # once in each worker
        for call in ("suggest", "hint"):
            assert {each.status for each in ask_together(limited.port, own_requests("wordmove", call))} == {
                200
            }


def test_a_school_opens_the_playground_at_once_though_a_replica_is_down(tmp_path):
    web = ROOT / "service/wordboard/web"
    files = [f"/{file.relative_to(web.parent)}" for file in [*web.glob("board.*"), *web.glob("playground/*")]]
    paths = ["/", "/v1/games", "/v1/dictionaries", *files] * PUPILS
    with stack(tmp_path) as limited:
        limited.replicas[0].process.terminate()
        limited.replicas[0].process.wait(40)
        at_once = 6 * PUPILS  # as many as browsers open
        for start in range(0, len(paths), at_once):
            answers = ask_together(limited.port, [(path, None) for path in paths[start : start + at_once]])
            assert {each.status for each in answers} == {200}
        for name in ("puzzle", "finish"):
            assert {
                each.status for each in ask_together(limited.port, [common_requests()[name]] * PUPILS)
            } == {200}


def test_one_address_cannot_keep_another_waiting_by_posing_as_many(tmp_path):
    *greedy, (path, body) = own_requests("excelsior", "hint")[:61]
    with stack(tmp_path) as limited, ExitStack() as connections:
        sent = [
            connections.enter_context(socket.create_connection(("127.0.0.1", limited.port))) for _ in greedy
        ]
        for number, connection in enumerate(sent):
            connection.sendall(post(*greedy[number], {"X-Forwarded-For": f"10.0.0.{number}"}))
        wait_for(lambda: select.select(sent, [], [], 0)[0], "the first answer")
        (answer,) = ask_together(limited.port, [(path, body | {"effort": "low"})], "127.0.0.2")
        assert answer.status == 200
        assert len(select.select(sent, [], [], 0)[0]) < len(sent) / 2


@pytest.mark.parametrize("path", ["/v1/wordmove/legal-moves", "/web/board.js", "/openapi.yaml"])
def test_large_answers_are_compressed(crowd, path):
    body = {"state": crowd.api.call("wordmove", "new", seed="demo")["state"]} if "v1" in path else None
    plain, packed = (
        requests.request(
            "POST" if body else "GET", crowd.api.url + path, json=body, headers={"Accept-Encoding": each}
        )
        for each in ("identity", "gzip")
    )
    assert [each.headers.get("Content-Encoding") for each in (plain, packed)] == [None, "gzip"]
    assert (packed.content, packed.headers["Vary"]) == (plain.content, "Accept-Encoding")


def test_rate_limits_and_no_replica(tmp_path):
    with stack(tmp_path) as limited, ThreadPoolExecutor(4) as pool:
        api = limited.api
        for call in ("replay", "review", "hint", "puzzle"):
            answers = list(pool.map(lambda _, call=call: api.send("excelsior", call, {}), range(1500)))
            refused = next(answer for answer in answers if answer.status_code == 429)
            assert (problem_of(refused, 429)["code"], refused.headers["Retry-After"]) == ("rate_limited", "1")
        assert requests.options(f"{api.url}/v1/excelsior/hint", timeout=10).ok
        assert all(api.send("excelsior", "new", {}).ok for _ in range(80))
        assert wrk.load(f"{api.url}/v1/excelsior/new", [b"{}"], seconds=12).refused > 0
        assert api.get("/healthz").ok

        for replica in limited.replicas.values():
            replica.process.terminate()
            replica.process.wait(40)
        assert problem_of(api.get("/healthz"), 502)["code"] == "unavailable"
