"""make bench-moves: WordMove's legal moves, beside release 1, which is taken from git's history."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import requests

from ops.bench import wrk
from ops.bench.report import run_sections
from ops.bench.workloads import SUBMIT_AT, casual_play, state_of
from ops.processes import ROOT, Server, serving
from wordboard import load_game, write_move
from wordboard.wire.parsing import Json

RELEASE_1 = "66e13ac"
GAMES, TURNS = 4, 300
HTTP_ROUNDS = 10
ROUTE = "/v1/wordmove/legal-moves"
# How many moves a player tries, to keep the best.
PLAYERS = {"random play": 1, "casual play": 10}


class Played(NamedTuple):
    seed: str
    states: list[Json]
    moves: list[Json]


@cache
def games(player: str) -> list[Played]:
    game, played = load_game("wordmove"), []
    for seed in (f"bench-{number}" for number in range(GAMES)):
        turns = list(islice(casual_play(game, seed, PLAYERS[player], SUBMIT_AT), TURNS))
        states = [state_of(game.name, position) for position, _ in turns]
        played.append(Played(seed, states, [write_move(game, move) for _, move in turns]))
    return played


def shuffled_states(player: str) -> list[Json]:
    states = [state for played in games(player) for state in played.states]
    return random.Random(0).sample(states, len(states))


@contextmanager
def releases() -> Iterator[list[dict[str, str]]]:
    """The environment that runs release 1, and the one that runs this checkout."""
    archive = subprocess.run(["git", "archive", RELEASE_1], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"This needs commit {RELEASE_1}. In a shallow clone, run: git fetch --unshallow")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield [os.environ | {"PYTHONPATH": str(root / "service")} for root in (Path(folder), ROOT)]


@contextmanager
def stopwatches() -> Iterator[Callable[[str, Iterable[Any], int], None]]:
    """A function that has both releases do each job in turn, and prints their times for one of `count`."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("stopwatch.py"))]
    with releases() as environments, ExitStack() as stack:
        watches = [
            stack.enter_context(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
            )
            for env in environments
        ]

        def compare(label: str, jobs: Iterable[Any], count: int) -> None:
            times = [[_ask(watch, job) for watch in watches] for job in jobs]
            old, new = (sum(column) / count * 1e6 for column in zip(*times, strict=True))
            print(f"  {label}: {old:,.0f} us in release 1, {new:,.0f} us now, {old / new:.1f} times as fast")

        yield compare


def _ask(watch: subprocess.Popen[bytes], job: Any) -> float:
    assert watch.stdin
    assert watch.stdout
    watch.stdin.write(orjson.dumps(job) + b"\n")
    watch.stdin.flush()
    return float(watch.stdout.readline())


def library() -> None:
    """Processor time for legal_moves, in the order of play and with the positions of all games shuffled."""
    with stopwatches() as compare:
        for player in PLAYERS:
            states = shuffled_states(player)
            compare(player, (("legal_moves", played.states) for played in games(player)), len(states))
            jobs = (("legal_moves", states[first::GAMES]) for first in range(GAMES))
            compare(f"{player}, shuffled", jobs, len(states))


def _one_by_one(servers: list[Server], states: list[Json]) -> list[float]:
    """Each worker's microseconds of the processor for a request. Their answers must be the same bytes."""
    workers = [server.workers()[0] for server in servers]
    before = [sum(worker.cpu_times()[:2]) for worker in workers]
    with requests.Session() as session:
        for state in states:
            answers = [
                session.post(server.url + ROUTE, json={"state": state}, timeout=30) for server in servers
            ]
            if answers[0].content != answers[1].content:
                raise RuntimeError(f"The releases answer differently for {state}.")
    after = [sum(worker.cpu_times()[:2]) for worker in workers]
    return [(end - start) / len(states) * 1e6 for start, end in zip(before, after, strict=True)]


def http() -> None:
    """legal-moves from one worker, for shuffled positions: one by one, and then from wrk in alternating rounds."""
    with releases() as environments, ExitStack() as stack:
        servers = [stack.enter_context(serving("--workers", "1", env=env)) for env in environments]
        urls = [server.url + ROUTE for server in servers]
        for player in PLAYERS:
            states = shuffled_states(player)
            old, new = _one_by_one(servers, states[:200])
            print(
                f"  {player}: a worker takes {old:,.0f} us, then {new:,.0f} us, {old / new:.1f} times as fast"
            )
            bodies = [orjson.dumps({"state": state}) for state in states]
            rounds = [[wrk.load(url, bodies) for url in urls] for _ in range(HTTP_ROUNDS)]
            old, new = map(wrk.rate, zip(*rounds, strict=True))
            print(
                f"  {player}: {old:,.0f} a second in release 1, {new:,.0f} now, {new / old:.1f} times as many"
            )


def referee() -> None:
    """The referee's processor time for a turn against an exec: bot that is sent the legal moves."""
    with stopwatches() as compare:
        for player in PLAYERS:
            jobs = (("referee", played.seed, played.moves) for played in games(player))
            compare(player, jobs, sum(len(played.moves) for played in games(player)))


if __name__ == "__main__":
    run_sections(library, http, referee)
