"""Faults and floods behind nginx."""

import json
import os
import random
import selectors
import signal
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from selectors import EVENT_READ

import orjson
import pytest

from ops.bench import workloads, wrk
from ops.processes import wait_for
from tests.api.raw import answer_on, post
from tests.boards import DEALT, golden, without_submitted
from tests.ops.stack import COMPOSE
from wordboard.engine.registry import GAMES

REPLICA_CAP_MB = int(COMPOSE["x-replica"]["mem_limit"].rstrip("m"))


@contextmanager
def repeating(*jobs):
    """Run each job over and over during the block. Their failures are the test's."""
    stop = threading.Event()

    def repeat(job):
        job()
        while not stop.is_set():
            job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(repeat, job) for job in jobs]
        try:
            yield
        finally:
            stop.set()
            for each in running:
                each.result()


class Players:
    """Eight clients that play whole games and never retry."""

    def __init__(self, api):
        self.api, self.answered = api, []
        self.jobs = [lambda name=name: self.play(name) for name in [*GAMES] * 4]

    def play(self, name, replay=True):
        record = golden(name)
        position = self.api.call(name, "new", seed=record["seed"])
        for move in record["moves"]:
            position = self.api.call(name, "move", state=position["state"], move=move)
            self.answered.append(name)
        del position["events"]
        assert position["over"]
        position |= {"played": len(record["moves"]), "counted_score": record["score"]}
        assert not replay or position == without_submitted(self.api.call(name, "replay", **record))

    def play_on(self):
        goal = len(self.answered) + 150
        wait_for(lambda: len(self.answered) > goal, "more moves")


def test_killed_workers_fail_no_request_and_lose_no_count(crowd):
    players, before, kills = Players(crowd.api), crowd.total("wordboard_moves_total"), 6
    with repeating(*players.jobs):
        for number in range(kills):
            players.play_on()
            victim = random.choice(crowd.replicas[number % 2].workers())
            victim.kill()
    # A move that was counted but not yet sent when its worker died is played, and counted, once more.
    assert 0 <= crowd.total("wordboard_moves_total") - before - len(players.answered) <= kills
    assert crowd.total("wordboard_worker_restarts_total") == kills
    for replica in crowd.replicas.values():
        assert len(list(replica.log.parent.glob("wordboard-metrics-*/*.db"))) <= 2 * 2 + 1


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=["kill -9", "rolling restart"])
def test_losing_each_replica_in_turn_fails_no_request(crowd, stop):
    players = Players(crowd.api)
    with repeating(*players.jobs):
        for number in (0, 1):
            players.play_on()
            master = crowd.replicas[number].process
            (os.killpg if stop == signal.SIGKILL else os.kill)(master.pid, stop)
            master.wait(40)
            players.play_on()
            crowd.start(number)
        players.play_on()


@contextmanager
def frozen(*replicas):
    with ExitStack() as thaw:
        for replica in replicas:
            os.killpg(replica.process.pid, signal.SIGSTOP)
            thaw.callback(os.killpg, replica.process.pid, signal.SIGCONT)
        yield


QUICK = {"new": {}, "preview": {"state": {"board": DEALT}, "moves": [{"from": [1, 1]}]}}


def timeouts(crowd):
    """How often nginx has given up waiting for a replica."""
    return crowd.nginx_log.read_text().count("upstream timed out")


@pytest.mark.parametrize("call", QUICK)
def test_a_frozen_replica_fails_no_request(crowd, call):
    before = timeouts(crowd)
    with ThreadPoolExecutor(8) as pool, frozen(crowd.replicas[0]):
        answers = list(pool.map(lambda _: crowd.api.send("excelsior", call, QUICK[call]), range(8)))
    assert [answer.status_code for answer in answers] == [200] * 8
    assert timeouts(crowd) > before  # some did meet the frozen one


def test_when_every_replica_is_slow_a_call_is_waited_for(crowd):
    tries = timeouts(crowd) + 2 * len(crowd.replicas)
    with ThreadPoolExecutor(2) as pool:
        with frozen(*crowd.replicas.values()):
            preview = pool.submit(crowd.api.call, "excelsior", "preview", **QUICK["preview"])
            health = pool.submit(crowd.api.get, "/healthz")
            wait_for(lambda: timeouts(crowd) >= tries, "both calls to time out on each replica")
        assert preview.result()["results"]
        assert health.result().ok


@contextmanager
def surviving(crowd):
    """During the block /healthz answers, memory stays under the cap and no worker dies. Then whole games work."""
    workers = [replica.workers() for replica in crowd.replicas.values()]
    peaks, waits = [], []

    def watch():
        answer = crowd.api.get("/healthz")
        assert answer.ok
        waits.append(answer.elapsed.total_seconds())
        peaks.extend(replica.megabytes() for replica in crowd.replicas.values())
        time.sleep(0.1)

    with repeating(watch):
        yield
    print(f"\n/healthz took at most {max(waits):.2f} s; a replica held at most {max(peaks):.0f} MB")
    assert max(peaks) < REPLICA_CAP_MB
    assert [replica.workers() for replica in crowd.replicas.values()] == workers
    assert crowd.total("wordboard_requests_total", status="500") == 0
    wait_for(
        lambda: all(crowd.api.send(name, "replay", golden(name)).ok for name in GAMES), "the queues to empty"
    )
    Players(crowd.api).play("excelsior")


def test_ten_times_the_load_that_it_can_serve(crowd):
    positions = islice(workloads.mid_game("wordmove"), 2000)
    bodies = [workloads.preview_body("wordmove", position, 20) for position, _ in positions]
    with surviving(crowd):
        load = wrk.load(f"{crowd.api.url}/v1/wordmove/preview", bodies, seconds=8, connections=4000)
    served = load.requests - load.refused
    print(f"{load.requests} answers, {served} of them served; 99% within {load.p99_ms:.0f} ms")
    assert load.requests > 10 * served > 0
    assert load.broken == 0


FLOODS = {
    "largest bodies": lambda: ("wordmove", "replay", workloads.largest_body()),
    "largest bad bodies": lambda: (
        "wordmove",
        "replay",
        workloads.largest_body().replace(b'"meta"', b'"mess"'),
    ),
    "costliest replays": lambda: ("wordmove", "replay", workloads.idling_record()),
    "reviews": lambda: ("wordmove", "review", orjson.dumps(golden("wordmove") | {"start": 550})),
    "puzzles": lambda: ("excelsior", "puzzle", orjson.dumps({"steps": 6})),
    "largest answers": lambda: ("wordmove", "preview", workloads.flooding_preview()),
    "hints": lambda: (
        "excelsior",
        "hint",
        orjson.dumps({"state": {"board": DEALT}, "effort": "high", "turns_left": 14}),
    ),
}


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_is_refused_and_moves_go_on(crowd, flood):
    game, call, body = FLOODS[flood]()
    statuses, numbers = Counter(), count()
    # Far more than the pools hold. Each client sends again when it has an answer, and all leave at the end.
    clients = 100 if flood.endswith("bodies") else 1500
    with surviving(crowd), selectors.DefaultSelector() as waiting:

        def send():
            waiting.register(
                connection := socket.create_connection(("127.0.0.1", crowd.port), 30), EVENT_READ
            )
            padding = f"{next(numbers):16b}".translate(
                {ord("0"): " ", ord("1"): "\t"}
            )  # so that none is shared
            connection.sendall(post(f"/v1/{game}/{call}", body + padding.encode()))

        def take_answers():
            for key, _ in waiting.select(0):
                waiting.unregister(key.fileobj)
                with key.fileobj, answer_on(key.fileobj) as answer:
                    statuses[answer.status] += 1
                    if answer.status in (429, 502):
                        assert json.load(answer)["code"] in ("busy", "unavailable")
            for _ in range(min(100, clients - len(waiting.get_map()))):
                send()
            time.sleep(0.5)

        with repeating(take_answers):
            wait_for(lambda: statuses[429] + statuses[502] > 100, "refusals", 60)
            Players(crowd.api).play("excelsior", replay=False)  # replays may be what is being refused
        for key in waiting.get_map().values():
            key.fileobj.close()
    print(dict(statuses))
    assert statuses.keys() <= {429, 502, 400 if "bad" in flood else 200}


def test_stalled_connections(crowd):
    head = b"POST /v1/wordmove/replay HTTP/1.1\r\nHost: here\r\nContent-Length: 4000000\r\n\r\n"
    with surviving(crowd), ExitStack() as stalled:
        for number in range(900):
            # A third of them go straight to a replica, as if there were no proxy.
            port = crowd.port if number % 3 else crowd.ports[0]
            connection = stalled.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
            connection.sendall([b"", head[:20], head + b" " * 100_000][number // 3 % 3])
            if number == 6:
                direct = connection
        Players(crowd.api).play("excelsior")
        assert direct.recv(12) == b"HTTP/1.1 400"  # the service gives up on a stalled body by itself
        with pytest.raises(ConnectionResetError):  # and so does nginx
            connection.recv(1)
