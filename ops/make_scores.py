"""Plays the games whose scores the statistics are tried on: python -m ops.make_scores

Each player plays each deal many times, after two random moves. So two bots that draw their scores from one deal's
row are equal, though they do not play alike.
"""

import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ops.processes import ROOT
from wordboard import load_game
from wordboard.core.game import counted_score
from wordboard.engine.library import with_definition
from wordboard.engine.players import Follower

SCORES = ROOT / "tests/golden/scores.json"
DEALS, TIMES, RANDOM_MOVES = 40, 20, 2
TURNS = {"wordmove": 50, "excelsior": 300}
PLAYERS = {"wordmove": ("greedy", "random"), "excelsior": ("greedy", "random", "search")}


def play(name: str, who: str, deal: int, time: int) -> tuple[int, int]:
    """The counted score, and the progress."""
    game, chance = load_game(name), random.Random(f"{deal} {time}")
    bound = with_definition(game)
    follower, position, progress = Follower(bound, who, "low"), game.new(f"scores-{deal}"), 0
    for turn in range(TURNS[name]):
        if not position.over:
            at_random = turn < RANDOM_MOVES or who == "random"
            move = (
                chance.choice(game.legal_moves(position))
                if at_random
                else follower.move(position, TURNS[name] - turn)
            )
            position, _ = game.play(position, move)
            progress = bound.definition.progress.at(position, progress)
    return counted_score(game, position), progress


def main() -> None:
    scores: dict[str, dict[str, list[list[int]]]] = {}
    with ProcessPoolExecutor() as pool:
        for name in TURNS:
            for who in PLAYERS[name]:
                rows = [list(pool.map(partial(play, name, who, deal), range(TIMES))) for deal in range(DEALS)]
                for index, measure in enumerate(("score", "progress")):
                    scores.setdefault(f"{name} {measure}", {})[who] = [
                        [each[index] for each in row] for row in rows
                    ]
    SCORES.write_text(json.dumps(scores, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
