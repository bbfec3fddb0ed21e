import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime, timedelta

import pytest
import requests

from ops.bench.workloads import ordinary_record
from ops.processes import serving, wait_for
from tests.boards import DEALT
from tests.client import Client
from wordboard.api import logs

MOVE = {"state": {"board": DEALT, "seed": "a-secret-seed"}, "move": {"from": [1, 1]}}


@pytest.mark.slow
def test_metrics_add_up_over_workers_and_outlive_them():
    with serving("--workers", "3") as server, ThreadPoolExecutor(6) as pool:
        api = Client(server.url)
        for round_number in (1, 2, 3):
            list(pool.map(lambda _: api.call("excelsior", "move", **MOVE), range(40)))
            api.send("excelsior", "move", MOVE | {"move": {"from": [0, 0]}})
            assert api.metric("wordboard_moves_total", game="excelsior") == 40 * round_number
            assert api.metric("wordboard_refusals_total", code="not_adjacent") == round_number
            assert (
                api.metric("wordboard_request_seconds_count", route="/v1/excelsior/move") == 41 * round_number
            )
            killed = server.workers()
            for worker in killed:
                worker.kill()
            wait_for(lambda killed=killed: len(set(server.workers()) - set(killed)) == 3, "new workers")
        assert len(list(server.log.parent.glob("wordboard-metrics-*/*.db"))) <= 2 * 3 + 1
        assert api.metric("wordboard_worker_restarts_total") == 9
        assert all(json.loads(line) for line in server.log.read_text().splitlines())


def test_labels_take_nothing_from_the_request(api):
    for path in ("/needle", "/v1/dictionaries/needle/words", "/v1/dictionaries/enable1/words/needle"):
        api.get(path)
    assert api.metric("wordboard_requests_total", route="unmatched", status="404") >= 1
    assert "needle" not in api.get("/metrics").text


def test_logs_are_json_lines_with_the_request_id_and_no_secret(server, api):
    given = api.send("excelsior", "move", MOVE, headers={"X-Request-Id": "trace-1"}, params={"a-secret": 1})
    made = api.send("excelsior", "move", {"a-secret-key": 1}, headers={"X-Request-Id": "not an id"})
    lines = {line.get("request_id"): line for line in map(json.loads, server.log.read_text().splitlines())}
    assert given.headers["X-Request-Id"] == "trace-1"
    assert (lines["trace-1"]["route"], lines["trace-1"]["status"]) == ("/v1/excelsior/move", 200)
    assert lines[made.headers["X-Request-Id"]]["code"] == "invalid_request"
    assert not any(secret in server.log.read_text() for secret in ("a-secret", DEALT[2], "not an id"))


def test_a_failure_is_logged_without_its_message(capfd):
    try:
        int("a-secret-seed")
    except ValueError as error:
        logs.write_failure("id", error)
    line = capfd.readouterr().out
    assert json.loads(line)["exception"] == "ValueError"
    assert "a-secret" not in line


def test_preflight(api):
    asked = {"Origin": "http://localhost:3000", "Access-Control-Request-Method": "POST"}
    answer = requests.options(f"{api.url}/v1/wordmove/move", headers=asked, timeout=10)
    assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert "POST" in answer.headers["Access-Control-Allow-Methods"]
    assert "*" in answer.headers["Access-Control-Allow-Headers"]


def test_an_answer_leaves_in_one_piece_and_continue_is_not_held_back(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        for _ in range(50):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
            assert connection.recv(4096).endswith(b'{"status":"ok"}')
        head = b"POST /v1/excelsior/new HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\nExpect: 100-continue"
        connection.sendall(head + b"\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 100")


def test_head_has_no_body(api):
    answer = requests.head(f"{api.url}/healthz", timeout=10)
    assert (answer.status_code, answer.headers["Content-Length"], answer.content) == (200, "15", b"")


def test_idle_and_half_sent_connections_hold_up_nobody(server, api):
    head = b"POST /v1/excelsior/new HTTP/1.1\r\nHost: here\r\nContent-Length: 2\r\n\r\n"
    with ExitStack() as stack:
        for number in range(201):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=10))
            stalled.sendall([b"", head[:20], head + b"{"][number % 3])
        api.call("excelsior", "move", **MOVE)
        stalled.sendall(b"}")  # it was still waiting, so the move did not wait for it
        assert stalled.recv(12) == b"HTTP/1.1 200"


def test_a_long_replay_lets_other_requests_in(server, api):
    record = ordinary_record("wordmove")
    with ThreadPoolExecutor(1) as pool:
        replay = pool.submit(api.send, "wordmove", "replay", record)
        while not replay.done():
            api.get("/healthz")
    assert replay.result().json()["state"]["turn"] == 10_000
    log = [json.loads(line) for line in server.log.read_text().splitlines()]
    end = next(line for line in log if line.get("request_id") == replay.result().headers["X-Request-Id"])
    before = log[log.index(end) - 3]
    assert before["route"] == "/healthz"
    assert (datetime.fromisoformat(end["time"]) - datetime.fromisoformat(before["time"])) < timedelta(
        milliseconds=end["ms"]
    )
