"""Costly requests take turns, share their work, and are refused only when the wait would be too long."""

import json
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from ops.bench import crowd, workloads
from ops.processes import WORDBOARD, serving, wait_for
from tests.api.raw import answer_on, post
from tests.boards import DEALT, golden
from tests.client import Client
from wordboard.api.costly import Task
from wordboard.wsgi import create_app

pytestmark = pytest.mark.slow

HINT = "/v1/excelsior/hint"
_TURNS = count()


def new_hint():
    """One that nobody has asked for yet."""
    return {"state": {"board": DEALT, "turn": next(_TURNS)}, "effort": "low", "turns_left": 2}


@pytest.fixture(scope="module")
def server():
    with serving("--workers", "1", "--searches", "1") as running:
        yield running


@contextmanager
def held_up(server, call="hint", body=new_hint):
    """During the block, the only child for such a call makes no progress. Gives ways to send more and to go on."""
    api, (worker,) = Client(server.url), server.workers()
    for child in worker.children():
        child.kill()
    wait_for(lambda: not worker.children(), "the children to end")
    api.call("excelsior", call, **body())
    (child,) = worker.children()
    child.suspend()
    with ExitStack() as stack:

        def send(path, body, address="127.0.0.1", forwarded_for=None):
            connection = socket.create_connection(("127.0.0.1", server.port), 30, (address, 0))
            headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
            stack.enter_context(connection).sendall(post(path, body, headers))
            for _ in range(2):  # after these, the worker has accepted it and read it
                api.get("/healthz")
            return connection

        first = send(f"/v1/excelsior/{call}", body())

        def go_on():
            child.resume()
            assert answer_on(first).status == 200

        yield send, go_on


def answered(connections, within=0):
    return select.select(connections, [], [], within)[0]


def order_of_answers(server, asked):
    """The names of the requests, as the log has them."""
    answers = {name: answer_on(connection) for name, connection in asked.items()}
    assert {answer.status for answer in answers.values()} == {200}
    names = {answer.headers["X-Request-Id"]: name for name, answer in answers.items()}
    return " ".join(names[line["request_id"]] for line in server.lines() if line.get("request_id") in names)


def test_addresses_take_turns_and_a_header_buys_no_more_of_them(server):
    with held_up(server) as (send, go_on):
        asked = {f"a{n}": send(HINT, new_hint(), forwarded_for=f"10.0.0.{n}") for n in range(4)}
        asked |= {f"b{n}": send(HINT, new_hint(), "127.0.0.2") for n in range(2)}
        go_on()
        assert order_of_answers(server, asked) == "b0 a0 b1 a1 a2 a3"


def test_a_proxys_clients_take_turns_by_the_address_that_it_added(server):
    with held_up(server) as (send, go_on):
        asked = {f"a{n}": send(HINT, new_hint(), forwarded_for=f"10.9.9.{n}, 10.0.0.1") for n in range(3)}
        asked |= {f"b{n}": send(HINT, new_hint(), forwarded_for="10.0.0.2") for n in range(2)}
        go_on()
        assert order_of_answers(server, asked) == "a0 b0 a1 b1 a2"


def test_one_clients_calls_take_turns_and_so_do_its_small_and_large_requests(server):
    with held_up(server) as (send, go_on):
        asked = {f"hint{n}": send(HINT, new_hint()) for n in range(2)}
        asked["puzzle"] = send("/v1/excelsior/puzzle", {"steps": 1})
        asked["large"] = send(HINT, json.dumps(new_hint()).encode().ljust(5000))
        go_on()
        assert order_of_answers(server, asked) == "puzzle large hint0 hint1"


def test_a_shared_request_goes_at_the_first_turn_of_any_who_ask_it(server):
    with held_up(server) as (send, go_on):
        asked, shared = {"own": send(HINT, new_hint())}, new_hint()
        asked |= {"a": send(HINT, shared), "b": send(HINT, shared, "127.0.0.2")}
        go_on()
        assert order_of_answers(server, asked) == "a b own"


def test_the_same_request_is_worked_out_once_even_if_the_first_to_ask_leaves(server):
    api, puzzle = Client(server.url), {"steps": 2, "seed": "shared"}
    with held_up(server) as (send, go_on):
        before, left = api.metric("wordboard_searches_total"), api.metric("wordboard_refusals_total")
        first, *others = [send("/v1/excelsior/puzzle", puzzle) for _ in range(4)]
        first.close()
        wait_for(lambda: api.metric("wordboard_refusals_total") > left, "the first to be dismissed")
        go_on()
        (answer,) = {answer_on(each).read() for each in [*others, send("/v1/excelsior/puzzle", puzzle)]}
    assert json.loads(answer) == create_app().test_client().post("/v1/excelsior/puzzle", json=puzzle).json
    assert api.metric("wordboard_searches_total") == before + 1


@pytest.mark.parametrize("body", [{"steps": 1}, {"steps": 1, "seed": None}])
def test_a_request_that_leaves_its_seed_to_the_service_is_never_shared(server, body):
    with held_up(server) as (send, go_on):
        asked = [send("/v1/excelsior/puzzle", body) for _ in range(2)]
        go_on()
        answers = [json.load(answer_on(each)) for each in asked]
        answers.append(json.load(answer_on(send("/v1/excelsior/puzzle", body))))
    assert len({answer["position"]["state"]["seed"] for answer in answers}) == 3


def test_quick_calls_and_malformed_searches_do_not_wait_behind_searches(server):
    api, record = Client(server.url), golden("wordmove")
    with held_up(server) as (send, go_on):
        review = send("/v1/wordmove/review", workloads.casual_record("wordmove", 2))
        assert api.call("wordmove", "suggest", state=api.call("wordmove", "new", seed=1)["state"])[
            "suggestions"
        ]
        assert api.call("wordmove", "replay", **record)["over"]
        too_long = record | {"moves": record["moves"] * 2}
        assert api.problem("wordmove", "review", too_long, 400)["errors"][0]["pointer"] == "/moves"
        assert not answered([review])
        go_on()
        assert answer_on(review).status == 200


def test_neither_short_replays_nor_searches_wait_behind_long_replays(server):
    api, record = Client(server.url), json.loads(workloads.ordinary_record("excelsior"))
    with held_up(server, "replay", lambda: record | {"meta": new_hint()}) as (_, go_on):
        assert api.call("excelsior", "replay", **golden("excelsior"))["over"]
        assert api.call("excelsior", "hint", **new_hint())["line"]
        go_on()


def test_a_full_queue_refuses_the_greediest_and_a_client_that_leaves_gives_up_its_place():
    few_files = ["prlimit", "--nofile=98", *WORDBOARD, "serve"]  # 32 connections, so room for 16
    with (
        serving("--workers", "1", "--searches", "1", command=few_files) as server,
        held_up(server) as (send, go_on),
    ):
        api, greedy = Client(server.url), [send(HINT, new_hint()) for _ in range(15)]
        assert not answered(greedy)
        other = send(HINT, new_hint(), "127.0.0.2")
        refused = answer_on(greedy[-1])
        assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
        assert json.load(refused)["code"] == "busy"

        for connection in greedy:
            connection.close()
        wait_for(lambda: api.metric("wordboard_refusals_total", code="client_left") == 14, "them to leave")
        started = api.metric("wordboard_searches_total")
        go_on()
        assert answer_on(other).status == 200
        assert api.metric("wordboard_searches_total") == started + 1


def test_a_stop_answers_those_who_wait():
    with serving("--workers", "1", "--searches", "1") as server, held_up(server) as (send, go_on):
        asked = send(HINT, new_hint())
        server.process.terminate()
        assert not answered([asked], within=35)  # gunicorn's own default gives up after 30 s
        go_on()
        assert answer_on(asked).status == 200


def test_a_school_asks_at_once():
    with serving("--workers", "2") as server:
        for name, request in crowd.common_requests().items():
            answers = crowd.ask_together(server.port, [request] * crowd.PUPILS)
            assert {(each.status, each.body) for each in answers} == {(200, answers[0].body)}, name
        assert Client(server.url).metric("wordboard_searches_total") <= 3 * 2  # once in each worker
        answers = crowd.ask_together(server.port, crowd.own_requests("wordmove", "hint"))
        assert {each.status for each in answers} == {200}


def test_in_your_own_server_no_search_waits_and_no_review_is_refused(monkeypatch):
    started, ended, compute = threading.Event(), threading.Event(), Task.compute

    def hold_hints(task, engine):
        if task.call == "hint":
            started.set()
            ended.wait(30)
        return compute(task, engine)

    monkeypatch.setattr(Task, "compute", hold_hints)
    app = create_app(searches=1)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(app.test_client().post, HINT, json=new_hint())
        started.wait(30)
        second = app.test_client().post(HINT, json=new_hint())
        review = app.test_client().post("/v1/wordmove/review", json=workloads.casual_record("wordmove", 5))
        ended.set()
    third = app.test_client().post(HINT, json=new_hint())
    assert [answer.status_code for answer in (first.result(), second, review, third)] == [200, 429, 200, 200]
