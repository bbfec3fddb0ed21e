"""make bench-bots: how well and how fast the built-in players play and advise, on seeds they were not tuned on."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import sha256
from multiprocessing import get_context
from statistics import fmean
from typing import Any, TypeVar

from ops.bench.report import peak_megabytes, run_sections
from wordboard import hint, load_game, outcomes
from wordboard.core.advice import EFFORTS, Effort
from wordboard.core.game import counted_score
from wordboard.engine.library import with_definition
from wordboard.engine.players import Follower
from wordboard.tournament.results.statistics import interval

T = TypeVar("T")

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


def measure(name: str, player_name: str, effort: Effort, games: int, most_turns: int) -> str:
    game = load_game(name)
    follower = Follower(with_definition(game), player_name, effort)
    scores, finished, turns = [], 0, 0
    started = time.process_time()
    for number in range(games):
        position = game.new(f"{SEEDS}-{number}")
        while not position.over and position.state.turn < most_turns:
            position, _ = game.play(position, follower.move(position, most_turns - position.state.turn))
        scores.append(counted_score(game, position))
        finished += position.over
        turns += position.state.turn
    seconds = time.process_time() - started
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


def table(name: str, games: int, turns: int = TURNS) -> None:
    for player_name, effort in ENTRIES:
        # A process of its own, so that the peak is this player's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(measure, name, player_name, effort, GAMES or games, turns).result(), flush=True)


def excelsior() -> None:
    """Mean final score with its 95% interval. A game not finished in 300 turns counts 0."""
    table("excelsior", 100)


def wordmove() -> None:
    """Mean score after 300 turns, with its 95% interval."""
    table("wordmove", 30)


def short_game() -> None:
    """WordMove's mean score after 20 turns, with its 95% interval."""
    table("wordmove", 100, 20)


def deals() -> list[str]:
    return [f"{SEEDS}-{number}" for number in range(GAMES or 100)]


def timed(jobs: list[Callable[[], T]]) -> tuple[list[T], str]:
    """The results, and their cost beside the normal hint for the score that is timed after every tenth."""
    game, results, seconds, hints = load_game("excelsior"), [], [], []
    for number, job in enumerate(jobs):
        started = time.process_time()
        results.append(job())
        seconds.append(time.process_time() - started)
        if number % 10 == 0:
            started = time.process_time()
            hint(game, game.new(f"{SEEDS}-{number}"))
            hints.append(time.process_time() - started)
    mean, most = fmean(seconds), max(seconds)
    return results, f"{mean:.3f} s, or {mean / fmean(hints):.2f} hints (at most {most / fmean(hints):.2f})"


def finish() -> None:
    """Excelsior's shortest finish from a deal."""
    game = load_game("excelsior")
    for effort in EFFORTS:
        for vocabulary in (None, "common"):
            ask: Callable[..., Any] = partial(hint, game, goal="finish", effort=effort, vocabulary=vocabulary)
            found, cost = timed([partial(ask, game.new(seed)) for seed in deals()])
            steps = [len(each.line) for each in found]
            print(
                f"  vocabulary {vocabulary}, {effort}: "
                f"{sum(each.over for each in found)} of {len(found)} finished, "
                f"mean {fmean(steps):.1f} steps, at most {max(steps)}, "
                f"{sum(each.shortest for each in found)} proved shortest, {cost}",
                flush=True,
            )


def every_move() -> None:
    """`outcomes` against a loop over `play`, on every tenth position of `greedy`'s games of WordMove."""
    game = load_game("wordmove")
    follower, positions = Follower(with_definition(game), "greedy"), []
    for seed in deals()[:10]:
        position = game.new(seed)
        for turn in range(TURNS):
            if turn % 10 == 0:
                positions.append(position)
            position, _ = game.play(position, follower.move(position, TURNS - turn))
    for fewest, most in ((0, 60), (61, 120), (121, 169), (0, 169)):
        chosen = [each for each in positions if fewest <= 169 - each.state.cells.count(".") <= most]
        at_once = in_a_loop = moves = 0.0
        for position in chosen:
            started = time.process_time()
            outcomes(game, position)
            between = time.process_time()
            moves += len([game.play(position, move)[0].points for move in game.legal_moves(position)])
            at_once, in_a_loop = at_once + between - started, in_a_loop + time.process_time() - between
        print(
            f"  {fewest} to {most} letters: {moves / len(chosen):,.0f} moves in "
            f"{at_once / len(chosen) * 1e3:.1f} ms, {in_a_loop / at_once:.0f} times the loop's speed",
            flush=True,
        )


if __name__ == "__main__":
    run_sections(excelsior, wordmove, short_game, finish, every_move)
