"""make bench-bots: how well and how fast the built-in players play, on seeds that they were not tuned on."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from hashlib import sha256
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

from ops.bench.moves import releases
from ops.bench.report import peak_megabytes, run_sections
from wordboard import load_dictionary, load_game
from wordboard.core.player import Effort
from wordboard.engine.players import Follower, player
from wordboard.tournament.results.statistics import interval

SEEDS = os.environ.get("SEEDS", "report")
TURNS = int(os.environ.get("TURNS", "300"))
GAMES = int(os.environ.get("GAMES", "0"))  # in place of each section's own number
ENTRIES: list[tuple[str, Effort]] = [
    ("random", "normal"),
    ("greedy", "normal"),
    ("search", "low"),
    ("search", "normal"),
    ("search", "high"),
]


def measure(name: str, player_name: str, effort: Effort, games: int) -> str:
    game = load_game(name)
    follower = Follower(game, player(game, player_name, effort))
    scores, finished, turns = [], 0, 0
    started = time.perf_counter()
    for number in range(games):
        position = game.new(f"{SEEDS}-{number}")
        while not position.over and position.state.turn < TURNS:
            position, _ = game.play(position, follower.move(position, TURNS - position.state.turn))
        scores.append(position.score if position.over or game.banks_score else 0)
        finished += position.over
        turns += position.state.turn
    seconds = time.perf_counter() - started
    low, high = interval(scores) or (0, 0)
    label = f"{player_name}:{effort}" if player_name == "search" else player_name
    return (
        f"  {label:14} {games:3} games, {finished:3} over, "
        f"mean {sum(scores) / games:7,.0f} ({low:,.0f} to {high:,.0f}), lowest {min(scores):,}, "
        f"{seconds / games:.2f} s a game, {seconds / turns * 1e3:.1f} ms a turn, "
        f"{follower.boards / seconds:,.0f} boards/s, "
        f"peak {peak_megabytes(os.getpid()):.0f} MB, "
        f"checksum {sha256(repr(scores).encode()).hexdigest()[:8]}"
    )


def table(name: str, games: int, games_at_high: int) -> None:
    for player_name, effort in ENTRIES:
        # A process of its own, so that the peak is this player's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            count = GAMES or (games_at_high if effort == "high" else games)
            print(pool.submit(measure, name, player_name, effort, count).result(), flush=True)


def excelsior() -> None:
    """Mean final score with its 95% interval. A game not finished in 300 turns counts 0."""
    table("excelsior", 100, 100)


def wordmove() -> None:
    """Mean score after 300 turns, with its 95% interval."""
    table("wordmove", 30, 4)


def follow_hints(env: dict[str, str], words: list[str], games: int) -> list[list[float]]:
    """The scores, the seconds and the turns of one release's games."""
    script = [sys.executable, "-P", str(Path(__file__).with_name("follower.py")), *words]
    deals = "".join(f"{SEEDS}-{number} {TURNS}\n" for number in range(games))
    rows = map(str.split, subprocess.check_output(script, input=deals, env=env, text=True).splitlines())
    return [list(map(float, column)) for column in zip(*rows, strict=True)]


def release1() -> None:
    """WordMove at normal effort, beside release 1 on the same deals at the same time. WORDS may name a list."""
    with releases() as both, ThreadPoolExecutor(2) as pool, tempfile.NamedTemporaryFile() as file:
        if "WORDS" in os.environ:
            Path(file.name).write_bytes(load_dictionary(os.environ["WORDS"]).text)
        words = [file.name] if "WORDS" in os.environ else []
        then, now = pool.map(lambda env: follow_hints(env, words, GAMES or 30), both)
    for label, (scores, seconds, turns) in {"release 1": then, "today": now}.items():
        print(
            f"  {label:9}: {len(scores)} games of {TURNS} turns, mean {fmean(scores):,.0f}, "
            f"lowest {min(scores):,.0f}, {sum(seconds) / sum(turns) * 1e3:.0f} ms a turn"
        )
    low, high = interval([new - old for old, new in zip(then[0], now[0], strict=True)]) or (0, 0)
    print(f"  today less release 1, deal by deal: {low:,.0f} to {high:,.0f}")


if __name__ == "__main__":
    run_sections(excelsior, wordmove, release1)
