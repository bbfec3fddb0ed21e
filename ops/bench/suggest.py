"""make bench-suggest: what a suggestion costs, in moves, and what a vocabulary does to WordMove's advice."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import islice, product

import orjson

from ops.bench import workloads
from ops.bench.report import run_sections
from ops.processes import serving
from wordboard import hint, load_game, suggest
from wordboard.dictionaries.bundled import bundled
from wordboard.engine import Engine
from wordboard.engine.calls import Calls
from wordboard.engine.registry import GAMES

POSITIONS = 130
EVERY = 5  # one position in so many, so that they come from several games
MOVES = 5  # timed together after each suggestion, since one is too quick to time well
DEALS, TURNS = 10, 100  # played by hints


Work = Callable[[], object]


def seconds(work: Work, times: int = 1, clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    for _ in range(times):
        work()
    return (clock() - started) / times


def post(connection: HTTPConnection, name: str, call: str, body: bytes) -> bytes:
    connection.request("POST", f"/v1/{name}/{call}", body)
    answer = connection.getresponse()
    text = answer.read()
    if answer.status != 200:
        raise RuntimeError(text)
    return text


def answer(calls: Calls, call: str, body: bytes) -> bytes:
    """All of a call but the HTTP."""
    return orjson.dumps(getattr(calls, call)(calls.load(call, orjson.loads(body))))


def median() -> None:
    """A suggestion against a move from the same mid-game position, timed in turn. The ratio is of the medians."""
    engine = Engine()
    with serving("--workers", "1") as server:
        for name in GAMES:
            game, calls = load_game(name), Calls(engine, name)
            cases = list(islice(workloads.mid_game(name), 0, POSITIONS * EVERY, EVERY))
            timings: dict[str, list[tuple[float, float]]] = {}
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
                for position, move in [cases[0], *cases]:
                    asking = orjson.dumps({"state": workloads.state_of(name, position)})
                    moving = workloads.move_body(name, position, move)
                    http, direct = partial(post, connection, name), partial(answer, calls)
                    ways: dict[str, tuple[Work, Work]] = {
                        "over HTTP": (partial(http, "suggest", asking), partial(http, "move", moving)),
                        "without HTTP": (partial(direct, "suggest", asking), partial(direct, "move", moving)),
                        "in the library": (
                            partial(suggest, game, position),
                            partial(game.play, position, move),
                        ),
                    }
                    for way, (ask, play) in ways.items():
                        clock = time.perf_counter if way == "over HTTP" else time.thread_time
                        timings.setdefault(way, []).append(
                            (seconds(ask, 1, clock), seconds(play, MOVES, clock))
                        )
            for way, (first, *warm) in timings.items():
                asked, played = map(statistics.median, zip(*warm, strict=True))
                print(
                    f"  {name}, {way}: {asked * 1e3:.2f} ms against {played * 1e3:.3f} ms, "
                    f"{asked / played:.1f} moves' worth; the first took {first[0] * 1e3:.0f} ms"
                )


def worst() -> None:
    """The costliest boards that we can build, and the longest that a move waited on the same worker meanwhile."""
    nesses = [word for word in bundled("enable1").ordered if len(word) == 12 and word.endswith("NESSES")]
    boards = {
        # Rich in words, with the vacancy in the centre and one dark bead that no line lights.
        "excelsior": ["COR##", "ILIC#", "EX.ES", "#ESRX", "##LOE"],
        # Rows full of words, none of them marked, with lanes that let every letter reach every other.
        "wordmove": ["." * 13 if row % 3 == 1 else "." + nesses[7 * row] for row in range(13)],
    }
    (short,) = workloads.move_bodies("excelsior", total=1)
    with serving("--workers", "1") as server, ThreadPoolExecutor(1) as pool:
        for name, board in boards.items():
            body = orjson.dumps({"state": {"board": board, "turn": 1}, "limit": 20})
            slow, quick = (HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(2))
            with closing(slow), closing(quick):
                post(slow, name, "suggest", body)
                long = pool.submit(seconds, partial(post, slow, name, "suggest", body), 3)
                waits = []
                while not long.done():
                    waits.append(seconds(partial(post, quick, "excelsior", "move", short)))
                    time.sleep(0.01)
            print(
                f"  {name}: {long.result():.2f} s; {len(waits)} moves took at most {max(waits) * 1e3:.0f} ms"
            )


def known_suggestions() -> None:
    """WordMove's suggestions on mid-game boards, with and without the vocabulary `common`, in turn."""
    game, common = load_game("wordmove"), bundled("common").words
    timings: dict[str | None, list[float]] = {None: [], "common": []}
    tops: dict[str | None, list[list[str]]] = {None: [], "common": []}
    for position, _ in islice(workloads.mid_game("wordmove"), 0, POSITIONS * EVERY, EVERY):
        for vocabulary in timings:
            started = time.process_time()
            found = suggest(game, position, vocabulary=vocabulary)
            timings[vocabulary].append(time.process_time() - started)
            tops[vocabulary] += [[word.word for word in top.words] for top in found[:1]]
    for vocabulary, top in tops.items():
        everyday = statistics.mean(word in common for words in top for word in words)
        print(
            f"  {vocabulary}: {statistics.median(timings[vocabulary]) * 1e3:.1f} ms; "
            f"{len(top)} of {POSITIONS} boards have one; {everyday:.0%} of the first one's words are common"
        )


def known_hints() -> None:
    """Games of WordMove played by hints, with and without the vocabulary `common`, in turn."""
    game, common = load_game("wordmove"), bundled("common").words
    results: dict[str | None, list[tuple[int, float, float]]] = {None: [], "common": []}
    for vocabulary in results:
        hint(game, game.new(""), turns_left=2, vocabulary=vocabulary)  # builds its indexes
    for deal, vocabulary in product(range(DEALS), results):
        position, started, made = game.new(f"known-{deal}"), time.process_time(), []
        while line := hint(
            game, position, turns_left=TURNS - position.state.turn, vocabulary=vocabulary
        ).line:
            for move in line:
                before, (position, _) = position, game.play(position, move)
                made += [word.word in common for word in position.words if word not in before.words]
        results[vocabulary].append((position.score, time.process_time() - started, statistics.mean(made)))
    for vocabulary, games in results.items():
        score, spent, everyday = map(statistics.mean, zip(*games, strict=True))
        print(
            f"  {vocabulary}: a mean score of {score:,.0f} in {TURNS} turns; {spent / TURNS * 1e3:.0f} ms a turn; "
            f"{everyday:.0%} of the words made are common"
        )


if __name__ == "__main__":
    run_sections(median, worst, known_suggestions, known_hints)
