"""A class that asks for the same help at the same moment, each pupil on a connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import requests

from ops.bench.workloads import casual_record, state_of
from wordboard import load_game
from wordboard.wire.parsing import Json

PUPILS = 30
_STUCK = ["CLX##", "ROSI#", "SCOLE", "#.IEX", "##REE"]  # no six steps light the last bead, so all are tried


def requests_of_a_class() -> dict[str, tuple[str, Json]]:
    """Each as its path and its body."""
    dealt = {name: state_of(name, load_game(name).new("class")) for name in ("excelsior", "wordmove")}
    return {
        "puzzles": ("/v1/excelsior/puzzle", {"steps": 6, "vocabulary": "common"}),
        "finishes": ("/v1/excelsior/hint", {"state": dealt["excelsior"], "goal": "finish"}),
        "WordMove's hints": ("/v1/wordmove/hint", {"state": dealt["wordmove"], "turns_left": 30}),
        "Excelsior's suggestions": ("/v1/excelsior/suggest", {"state": {"board": _STUCK}}),
        "WordMove's suggestions": ("/v1/wordmove/suggest", {"state": dealt["wordmove"]}),
        "Excelsior's reviews": ("/v1/excelsior/review", casual_record("excelsior", 10)),
        "WordMove's reviews": ("/v1/wordmove/review", casual_record("wordmove", 30)),
    }


def ask_together(url: str, body: Json) -> list[int]:
    """The statuses that they get. Nobody tries twice."""
    ready = Barrier(PUPILS)

    def ask(_: int) -> int:
        ready.wait()
        return requests.post(url, json=body, timeout=60).status_code

    with ThreadPoolExecutor(PUPILS) as pool:
        return list(pool.map(ask, range(PUPILS)))
