"""Work stops when its client has left."""

import json
import socket

import pytest

from ops.bench.workloads import ordinary_record
from ops.processes import is_gone, serving, wait_for
from tests.api.raw import answer_on, post
from tests.boards import DEALT
from tests.client import Client

HINT = {"state": {"board": DEALT}, "effort": "low", "turns_left": 2}


@pytest.fixture(scope="module")
def server():
    with serving("--workers", "1", "--searches", "1") as running:
        yield running


def abandoned(server, call):
    return Client(server.url).metric("wordboard_refusals_total", route=call, code="client_left")


def test_an_abandoned_hint_frees_its_slot(server):
    api = Client(server.url)
    expected = api.call("excelsior", "hint", **HINT)
    asked_anew = {"goal": "score", **HINT}
    (searcher,) = server.workers()[0].children()
    searcher.suspend()  # so this search would never end
    with server.connect() as connection:
        connection.sendall(post("/v1/excelsior/hint", asked_anew))
        wait_for(lambda: api.metric("wordboard_searches_total") == 2, "the search to start")
    wait_for(lambda: abandoned(server, "/v1/excelsior/hint"), "the hint to be given up", 10)
    wait_for(lambda: is_gone(searcher.pid), "the search to end")
    assert api.call("excelsior", "hint", **asked_anew) == expected


def test_an_abandoned_replay_stops(server):
    record, (worker,) = ordinary_record("excelsior"), server.workers()
    others = worker.children()
    assert Client(server.url).send("excelsior", "replay", record).ok
    (child,) = set(worker.children()) - set(others)
    child.suspend()
    with server.connect() as connection:
        connection.sendall(post("/v1/excelsior/replay", record + b" "))
    wait_for(lambda: abandoned(server, "/v1/excelsior/replay"), "the replay to be given up", 10)
    wait_for(lambda: child not in worker.children(), "its process to end, and leave no zombie")
    assert {line["level"] for line in server.lines()} == {"info"}


def test_a_client_that_closes_only_its_sending_side_has_not_left(server):
    assert Client(server.url).call("excelsior", "hint", **HINT | {"turns_left": 3})
    children = server.workers()[0].children()
    for child in children:
        child.suspend()
    with server.connect() as connection:
        connection.sendall(post("/v1/excelsior/hint", HINT | {"turns_left": 1}))
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1, socket.MSG_PEEK) == b"H"  # the server has seen the close, and tests it
        for child in children:
            child.resume()
        assert len(json.load(answer_on(connection))["line"]) == 1
