"""make bench-bots: how well and how fast the built-in players play, on seeds that they were not tuned on."""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from multiprocessing import get_context

from ops.bench.report import peak_megabytes, run_sections
from wordboard import load_game
from wordboard.core.player import Effort
from wordboard.engine.players import Follower, player
from wordboard.tournament.results.statistics import interval

SEEDS = os.environ.get("SEEDS", "report")
TURNS = 300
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
        f"mean {sum(scores) / games:7,.0f} ({low:,.0f} to {high:,.0f}), "
        f"{seconds / games:.2f} s a game, {seconds / turns * 1e3:.1f} ms a turn, "
        f"{follower.boards / seconds:,.0f} boards/s, "
        f"peak {peak_megabytes(os.getpid()):.0f} MB, "
        f"checksum {sha256(repr(scores).encode()).hexdigest()[:8]}"
    )


def table(name: str, games: int, games_at_high: int) -> None:
    for player_name, effort in ENTRIES:
        # A process of its own, so that the peak is this player's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            count = games_at_high if effort == "high" else games
            print(pool.submit(measure, name, player_name, effort, count).result(), flush=True)


def excelsior() -> None:
    """Mean final score with its 95% interval. A game not finished in 300 turns counts 0."""
    table("excelsior", 100, 100)


def wordmove() -> None:
    """Mean score after 300 turns, with its 95% interval."""
    table("wordmove", 20, 4)


if __name__ == "__main__":
    run_sections(excelsior, wordmove)
