"""Costly requests wait their turn, and are refused only when the wait would be too long."""

import json
import select
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from ops.bench import crowd, workloads
from ops.processes import serving, wait_for
from tests.api.raw import answer_on, post
from tests.boards import DEALT, golden
from tests.client import Client
from wordboard.api import waiting
from wordboard.api.answers import Busy
from wordboard.api.waiting import LONGEST_WAIT_SECONDS, Queue
from wordboard.engine.advice import Job
from wordboard.wsgi import create_app

HINT = {"state": {"board": DEALT}, "effort": "low", "turns_left": 2}


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(waiting, "monotonic", lambda: now[0])
    return now


def retry_after(queue, kind="any"):
    with pytest.raises(Busy) as refusal, queue.turn(kind):
        pass
    return refusal.value.seconds


def test_the_expected_wait_follows_what_each_kind_has_taken(clock):
    queue = Queue(2)
    for kind, seconds in [("slow", 20), ("quick", 4)] * 30:
        with queue.turn(kind):
            clock[0] += seconds
    with queue.turn("slow"), queue.turn("quick"):
        assert retry_after(queue) == 12
    with queue.turn("new", guess=6), queue.turn("quick", guess=100):
        assert retry_after(queue) == 5
        clock[0] += 4.5
        assert retry_after(queue) == 1


def test_work_that_outlasts_its_estimate_keeps_nobody_waiting_for_ever(clock, monkeypatch):
    def let_time_pass():
        clock[0] += 10

    monkeypatch.setattr(waiting, "_GLANCE_SECONDS", 0)
    queue = Queue(1, 1, let_time_pass)
    with queue.turn("stuck"):
        retry_after(queue)
    assert LONGEST_WAIT_SECONDS < clock[0] <= LONGEST_WAIT_SECONDS + 10


def test_a_wait_is_given_up_as_soon_as_it_is_known_to_be_too_long(clock):
    arrived, ended = threading.Semaphore(0), threading.Event()
    queue = Queue(1, 9, arrived.release)

    def work():
        with queue.turn("slow"):
            ended.wait(30)

    with ThreadPoolExecutor(9) as pool:
        with queue.turn("slow"):
            asked = [pool.submit(work) for _ in range(9)]
            for _ in asked:
                arrived.acquire()
            # Each is then taken to need 8 s, and only those near the front can start in time.
            clock[0] += 29
        wait_for(lambda: sum(each.done() for each in asked) == 6, "the refusals", 10)
        ended.set()
    assert sum(isinstance(each.exception(), Busy) for each in asked) == 6


def test_in_your_own_server_no_search_waits_and_no_review_is_refused(monkeypatch):
    started, ended, run = threading.Event(), threading.Event(), Job.run

    def hold_hints(job):
        if job.effort != "review":
            started.set()
            ended.wait(30)
        return run(job)

    monkeypatch.setattr(Job, "run", hold_hints)
    app = create_app(searches=1)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(app.test_client().post, "/v1/excelsior/hint", json=HINT)
        started.wait(30)
        second = app.test_client().post("/v1/excelsior/hint", json=HINT)
        review = app.test_client().post("/v1/wordmove/review", json=workloads.casual_record("wordmove", 5))
        ended.set()
    assert [answer.status_code for answer in (first.result(), second, review)] == [200, 429, 200]


@pytest.fixture(scope="module")
def server():
    with serving("--workers", "1", "--searches", "1") as running:
        yield running


@contextmanager
def held_up(server):
    """During the block, a search has the only place and makes no progress. It gives a way to send more."""
    api = Client(server.url)
    api.call("excelsior", "hint", **HINT)
    started = api.metric("wordboard_searches_total")
    (searcher,) = server.workers()[0].children()
    searcher.suspend()
    with ExitStack() as stack:

        def send(path, body):
            connection = stack.enter_context(server.connect())
            connection.sendall(post(path, body))
            for _ in range(2):  # after these, the worker has accepted it and read it
                api.get("/healthz")
            return connection

        send("/v1/excelsior/hint", HINT)
        wait_for(lambda: api.metric("wordboard_searches_total") > started, "the search to start")
        yield send, searcher


def answered(connections, within=0):
    return select.select(connections, [], [], within)[0]


def test_searches_wait_in_order(server):
    with held_up(server) as (send, searcher):
        asked = [send("/v1/excelsior/hint", HINT) for _ in range(5)]
        assert not answered(asked)
        searcher.resume()
        ids = [answer_on(each).headers["X-Request-Id"] for each in asked]
    logged = [line for line in server.lines() if line.get("request_id") in ids]
    assert [(line["request_id"], line["status"]) for line in logged] == [(id, 200) for id in ids]


def test_a_refusal_tells_the_wait_and_a_client_that_leaves_gives_up_its_place(server):
    api, high = Client(server.url), {"state": {"board": DEALT}, "effort": "high"}  # taken to need 4 s
    with held_up(server) as (send, searcher):
        asked = []
        while not answered(asked):
            asked.append(send("/v1/excelsior/hint", high))
        refused = answer_on(answered(asked)[0])
        seconds = int(refused.headers["Retry-After"])
        assert refused.status == 429
        assert 36 <= seconds <= 50
        assert 10 <= len(asked) <= 14
        assert json.load(refused)["detail"].endswith(f"try again in {seconds} seconds.")

        started = api.metric("wordboard_searches_total")
        for connection in asked:
            connection.close()
        wait_for(lambda: api.metric("wordboard_refusals_total") == len(asked), "them to leave", 10)
        busy, left = (api.metric("wordboard_refusals_total", code=code) for code in ("busy", "client_left"))
        assert busy + left == len(asked)
        assert 1 <= busy < left
        late = send("/v1/excelsior/hint", HINT)
        searcher.resume()
        assert answer_on(late).status == 200
        assert api.metric("wordboard_searches_total") == started + 1


@pytest.mark.slow
def test_a_stop_answers_those_who_wait():
    with serving("--workers", "1", "--searches", "1") as server, held_up(server) as (send, searcher):
        asked = send("/v1/excelsior/hint", HINT)
        server.process.terminate()
        assert not answered([asked], within=35)  # gunicorn's own default gives up after 30 s
        searcher.resume()
        assert answer_on(asked).status == 200


@pytest.mark.slow
def test_reviews_that_wait_keep_no_other_call_out(server):
    api, record = Client(server.url), golden("wordmove")
    with held_up(server) as (send, _):
        reviews = [send("/v1/wordmove/review", record) for _ in range(20)]
        state = api.call("wordmove", "replay", **record | {"moves": [], "score": 0})["state"]
        assert api.call("wordmove", "suggest", state=state)["suggestions"]
        assert api.call("wordmove", "replay", **record)["over"]
        assert api.problem("wordmove", "review", record | {"score": 1}, 409)["code"] == "score_mismatch"
        assert not answered(reviews)


@pytest.mark.slow
def test_a_flood_of_one_long_call_is_refused_and_keeps_no_other_out():
    flood = post("/v1/wordmove/preview", workloads.flooding_preview())
    with serving("--workers", "1") as server, ExitStack() as stack:
        sent = [stack.enter_context(server.connect()) for _ in range(100)]
        for connection in sent:
            connection.sendall(flood)
        first = answer_on(wait_for(lambda: answered(sent), "a refusal")[0])
        assert (first.status, json.load(first)["code"]) == (429, "busy")
        assert int(first.headers["Retry-After"]) > 1
        assert Client(server.url).call("wordmove", "replay", **golden("wordmove"))["over"]


@pytest.mark.slow
def test_a_class_asks_at_once():
    with serving("--workers", "2") as server:
        for name, (path, body) in crowd.requests_of_a_class().items():
            assert set(crowd.ask_together(server.url + path, body)) == {200}, name
