"""make bench: the service's speed and memory, with logs and metrics on."""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import TypeVar

import orjson
import psutil
import requests

from ops.bench import crowd, workloads, wrk
from ops.bench.report import peak_megabytes, run_sections
from ops.processes import Server, serving
from wordboard.engine.registry import GAMES
from wordboard.games.wordmove.notation import MOST_MARKS
from wordboard.tournament.results.statistics import interval

T = TypeVar("T")

ECHO = [sys.executable, "-m", "ops.bench.echo"]
ROUNDS = 15
MOVE_ROUNDS = 30  # its ratio has a target, so it must be known to a few hundredths


def timed(server: Server, path: str, bodies: list[bytes]) -> float:
    """Seconds to POST these bodies one after another on one connection."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        started = time.perf_counter()
        for body in bodies:
            connection.request("POST", path, body)
            answer = connection.getresponse()
            text = answer.read()
            if answer.status != 200:
                raise RuntimeError(text)
        return time.perf_counter() - started


def beside_moves(server: Server, path: str, body: bytes) -> tuple[float, float]:
    """The seconds of one long request, and the most that a move took while it ran."""
    seconds, waits = moves_during(server, partial(timed, server, path, [body]))
    return seconds, max(waits)


def moves_during(server: Server, work: Callable[[], T]) -> tuple[T, list[float]]:
    """The result of some work, and the seconds of each move that was sent meanwhile."""
    short, waits = workloads.move_bodies("excelsior", total=1), [0.0]
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(work)
        while not long.done():
            waits.append(timed(server, "/v1/excelsior/move", short))
            time.sleep(0.01)
    return long.result(), waits


def memory(worker: psutil.Process) -> str:
    info = worker.memory_full_info()
    return f"{info.rss / 1e6:.0f} MB resident, {info.uss / 1e6:.0f} MB of it private"


def move() -> None:
    """Thousands of different mid-game moves against a bare Flask echo, in interleaved rounds of 1 s."""
    submitting = workloads.move_bodies("wordmove")
    hoarding = workloads.move_bodies("wordmove", submit_at=MOST_MARKS)
    cases = {
        "excelsior": workloads.move_bodies("excelsior"),
        "wordmove": [body for pair in zip(submitting, hoarding, strict=True) for body in pair],
    }
    with serving("--workers", "1") as service, serving(command=ECHO) as echo:
        for name, bodies in cases.items():
            pairs = [
                [wrk.load(f"{server.url}/v1/{name}/move", bodies) for server in (service, echo)]
                for _ in range(MOVE_ROUNDS)
            ]
            ours, bare = zip(*pairs, strict=True)
            marks = statistics.mean(body.count(b'"direction"') for body in bodies)
            ratios = [wrk.rate([mine]) / wrk.rate([other]) for mine, other in pairs]
            low, high = interval(ratios) or (0, 0)
            print(
                f"  {name} ({marks:.0f} marks): {wrk.rate(ours):.0f}/s against {wrk.rate(bare):.0f}/s, "
                f"ratio {wrk.rate(ours) / wrk.rate(bare):.2f} ± {(high - low) / 2:.2f}; "
                f"p99 {wrk.p99_ms(ours):.1f} ms against {wrk.p99_ms(bare):.1f} ms, "
                f"ratio {wrk.p99_ms(ours) / wrk.p99_ms(bare):.2f}"
            )
        print(f"  the worker afterwards: {memory(service.workers()[0])}")


def costly() -> None:
    """Long requests, and the longest that a move waited while each ran."""
    cases = {}
    for name in GAMES:
        position, _ = next(workloads.mid_game(name))
        cases[f"{name}, 500-move preview"] = (f"{name}/preview", workloads.preview_body(name, position, 500))
        cases[f"{name}, 10,000-move replay"] = f"{name}/replay", workloads.ordinary_record(name)
    cases["preview that adds 84,000 letters"] = "wordmove/preview", workloads.flooding_preview()
    cases["replay that idles on a full board"] = "wordmove/replay", workloads.idling_record()
    cases["largest body"] = "wordmove/replay", workloads.largest_body()
    with serving("--workers", "1") as server:
        for label, (path, body) in cases.items():
            seconds, wait = beside_moves(server, f"/v1/{path}", body)
            print(f"  {label}: {seconds:.2f} s; a move took at most {wait * 1e3:.0f} ms")
        (worker,) = server.workers()
        print(
            f"  the worker's peak: {peak_megabytes(worker.pid):.0f} MB resident; afterwards {memory(worker)}"
        )


def hints() -> None:
    """Moves while eight clients ask for hints without a pause, against moves alone."""
    bodies = workloads.move_bodies("excelsior")
    asking = [orjson.dumps({"state": orjson.loads(body)["state"]}) for body in bodies]
    with serving() as server, ThreadPoolExecutor(8) as pool:
        url = f"{server.url}/v1/excelsior/move"
        alone, disturbed, statuses = [], [], Counter[int]()

        def ask(until: float) -> None:
            while time.monotonic() < until:
                answer = requests.post(f"{server.url}/v1/excelsior/hint", asking.pop(), timeout=60)
                statuses[answer.status_code] += 1

        for _ in range(ROUNDS):
            alone.append(wrk.load(url, bodies))
            clients = [pool.submit(ask, time.monotonic() + 1.5) for _ in range(8)]
            time.sleep(0.3)
            disturbed.append(wrk.load(url, bodies))
            for client in clients:
                client.result()
        share = wrk.rate(disturbed) / wrk.rate(alone)
        print(
            f"  {wrk.rate(disturbed):.0f}/s against {wrk.rate(alone):.0f}/s, {share:.2f}; hints: {dict(statuses)}"
        )


def school() -> None:
    """300 ask at once of two workers that have just started, while another client moves."""
    crowds = {f"the same {name}": [each] * crowd.PUPILS for name, each in crowd.common_requests().items()} | {
        "own suggestions in WordMove": crowd.own_requests("wordmove", "suggest"),
        "own hints in WordMove": crowd.own_requests("wordmove", "hint"),
        "own finishes, low": crowd.own_requests("excelsior", "hint", goal="finish", effort="low"),
        "own finishes": crowd.own_requests("excelsior", "hint", goal="finish"),
        "own hints in Excelsior": crowd.own_requests("excelsior", "hint"),
    }
    for name, asked in crowds.items():
        with serving("--workers", "2") as server:
            (alone,) = crowd.ask_together(server.port, asked[:1])
        with serving("--workers", "2") as server:
            answers, waits = moves_during(server, partial(crowd.ask_together, server.port, asked))
        last, refused = answers[-1].seconds, [each for each in answers if each.status != 200]
        print(
            f"  {name}: {len(answers) - len(refused)} served in {last:.1f} s, {last / alone.seconds:.1f} times the "
            f"first alone; a move took a median of {statistics.median(waits) * 1e3:.0f} ms, "
            f"and at most {max(waits) * 1e3:.0f} ms"
        )
        if told := [each.seconds + each.retry_after for each in refused]:
            print(f"    the rest were told to come back {min(told):.0f} to {max(told):.0f} s after the start")


def floods() -> None:
    """Other requests to two workers, alone and while one address floods them."""
    record = orjson.loads(workloads.idling_record())
    cases: dict[str, list[crowd.Request]] = {
        "60 high hints": crowd.own_requests("excelsior", "hint", effort="high")[:60],
        "60 of the slowest replays": [
            ("/v1/wordmove/replay", record | {"meta": {"n": n}}) for n in range(60)
        ],
    }
    short = workloads.casual_record("wordmove", 30)
    probes: dict[str, list[crowd.Request]] = {
        "a suggestion": crowd.own_requests("wordmove", "suggest"),
        "a short replay": [("/v1/wordmove/replay", short | {"meta": {"n": n}}) for n in range(100)],
        "another address's hint": crowd.own_requests("excelsior", "hint", effort="low"),
    }

    def median_ms(server: Server, name: str, asked: list[crowd.Request]) -> float:
        address = "127.0.0.2" if "address" in name else "127.0.0.1"
        seconds = [crowd.ask_together(server.port, [each], address)[0].seconds for each in asked]
        return statistics.median(seconds) * 1e3

    for label, flood in cases.items():
        with serving("--workers", "2") as server, ThreadPoolExecutor(1) as pool:
            alone = {name: median_ms(server, name, asked[:20]) for name, asked in probes.items()}
            (one,) = crowd.ask_together(server.port, flood[:1])
            print(f"  {label}, of which one alone takes {one.seconds:.1f} s:")
            pool.submit(crowd.ask_together, server.port, flood)
            time.sleep(1)
            for name, asked in probes.items():
                during = median_ms(server, name, asked[20 : 27 if "hint" in name else 60])
                print(f"    {name}: {during:.1f} ms against {alone[name]:.1f} ms")


def sizing() -> None:
    """The most memory that two workers and their children hold, with shared pages counted once."""
    ordinary = [
        request
        for vocabulary in ({}, {"vocabulary": "common"})
        for game in GAMES
        for call in ("suggest", "hint")
        for request in crowd.own_requests(game, call, **vocabulary)[:10]
    ]
    worst = [
        *crowd.own_requests("excelsior", "hint", effort="high")[:12],
        *crowd.own_requests("excelsior", "hint", effort="high", goal="finish")[:12],
        *[("/v1/wordmove/replay", workloads.largest_body() + b" " * n) for n in range(40)],
        *[("/v1/wordmove/preview", workloads.flooding_preview() + b" " * n) for n in range(40)],
    ]
    with serving("--workers", "2") as server, ThreadPoolExecutor(1) as pool:
        print(f"  at the start: {server.megabytes():.0f} MB")
        for label, asked in (("ordinary help", ordinary), ("the costliest requests", worst)):
            answers, peak = pool.submit(crowd.ask_together, server.port, asked), 0.0
            while not answers.done():
                peak = max(peak, server.megabytes())
                time.sleep(0.05)
            print(f"  {label}: {peak:.0f} MB; {dict(Counter(each.status for each in answers.result()))}")


if __name__ == "__main__":
    run_sections(move, costly, hints, school, floods, sizing)
