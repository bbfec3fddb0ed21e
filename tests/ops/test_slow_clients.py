"""Clients that send or read slowly, or not at all, straight at the server. These wait out its real time limits."""

import json
import random
import select
import socket
import string
import time
from contextlib import ExitStack
from hashlib import sha256

import pytest

from ops.bench.workloads import flooding_preview
from ops.processes import serving, wait_for
from tests.api.raw import answer_on, get, post
from tests.client import Client
from wordboard.api.server.connection import BODY_SECONDS, HEAD_SECONDS, STALL_SECONDS
from wordboard.wire.limits import REPLAY_BODY_BYTES

WORDS = "/v1/dictionaries/large/words"
REPLAY = b'{"seed": 1, "moves": []}'.ljust(REPLAY_BODY_BYTES)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With a word list of 10 MB."""
    folder, rng = tmp_path_factory.mktemp("lists"), random.Random(0)
    words = ("".join(rng.choices(string.ascii_uppercase, k=24)) for _ in range(400_000))
    (folder / "large.txt").write_text("\n".join(["CAT", *words]))
    with serving("--workers", "1", "--dictionaries", folder, "--public-dictionaries") as running:
        yield running
        assert {line["level"] for line in running.lines()} == {"info"}


@pytest.fixture
def connect(server):
    with ExitStack() as connections:
        yield lambda: connections.enter_context(server.connect())


def megabytes(server):
    return server.workers()[0].memory_info().rss / 1e6


def test_clients_that_do_not_read_share_one_word_list(server, connect):
    before = megabytes(server)
    for _ in range(80):
        (connection := connect()).sendall(get(WORDS))
        assert connection.recv(12) == b"HTTP/1.1 200"
    assert megabytes(server) < before + 30


def test_unread_answers_are_bounded(server, connect):
    unread = [connect() for _ in range(12)]  # too few to be refused as long requests
    for connection in unread:
        connection.settimeout(180)  # they take turns, so all end together
        connection.sendall(post("/v1/wordmove/preview", flooding_preview()))
    assert {connection.recv(12) for connection in unread} == {b"HTTP/1.1 200", b"HTTP/1.1 429"}
    api = Client(server.url)
    assert api.call("wordmove", "new")
    wait_for(lambda: api.send("wordmove", "preview", flooding_preview()).ok, "the stalled ones to be cut off")


def test_a_steady_slow_reader_gets_everything_and_a_stalled_one_is_cut_off(connect):
    steady, stalled = connect(), connect()
    for connection in (steady, stalled):
        connection.sendall(get(WORDS))
    answer, body = answer_on(steady), b""
    for _ in range(25 * STALL_SECONDS):  # at 40 kB a second
        body += answer.read(4000)
        time.sleep(0.1)
    body += answer.read()
    assert sha256(body).hexdigest() in answer.headers["ETag"]
    assert len(stalled.makefile("rb").read()) < len(body)


def test_dripping_uploads_meet_a_deadline(server, connect):
    api = Client(server.url)
    dripping = [connect() for _ in range(8)]
    for connection in dripping:
        connection.sendall(post("/v1/excelsior/replay", REPLAY)[:-100])
    wait_for(lambda: api.send("excelsior", "replay", REPLAY).status_code == 429, "them to fill the worker")
    for _ in range(BODY_SECONDS + 5):
        for connection in dripping:
            if not select.select([connection], [], [], 0)[0]:
                connection.sendall(b" ")
        time.sleep(1)
    assert api.send("excelsior", "replay", REPLAY).ok
    assert "too slowly" in json.load(answer_on(dripping[0]))["detail"]


def test_an_idle_connection_is_kept_but_not_a_silent_new_one_or_half_a_head(connect):
    kept, halting, silent = connect(), connect(), connect()
    for connection in (kept, halting):
        connection.sendall(get("/healthz"))
        answer_on(connection).read()
    halting.sendall(b"GET /hea")
    assert halting.recv(1) == silent.recv(1) == b""
    time.sleep(HEAD_SECONDS + 1)
    kept.sendall(get("/healthz"))
    assert answer_on(kept).status == 200


def test_idle_connections_do_not_crowd_others_out(connect):
    idle = [connect() for _ in range(600)]
    for connection in idle:
        connection.sendall(get("/healthz"))
        answer_on(connection).read()
    assert idle[0].recv(1, socket.MSG_PEEK) == b""


def test_an_idle_connection_does_not_delay_a_stop():
    with serving("--workers", "1") as stopping, stopping.connect() as connection:
        connection.sendall(get("/healthz"))
        answer_on(connection).read()
        stopping.process.terminate()
        assert stopping.process.wait(20) == 0
