"""Times whichever release of Wordboard is on the path, so it uses only what release 1 had too.

Each line of input names a job and its arguments, as JSON. The answer is the job's processor time in seconds.
"""

import json
import shlex
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from wordboard import load_game
from wordboard.tournament.referee import Match, play_match
from wordboard.tournament.settings import Bot, Terms

GAME = load_game("wordmove")


def legal_moves(states: list[dict[str, Any]]) -> float:
    for state in states:
        del state["dictionary"], state["rules"]
        state["marked"] = [
            (mark["word"], tuple(mark["start"]), mark["direction"]) for mark in state["marked"]
        ]
    positions = [GAME.evaluate(**state) for state in states]
    started = time.process_time()
    for position in positions:
        GAME.legal_moves(position)
    return time.process_time() - started


def referee(seed: str, moves: list[Any]) -> float:
    """One game against an exec: bot that is sent the legal moves, and answers with `moves`."""
    terms = Terms(GAME.name, GAME.dictionary.id, GAME.dictionary.sha256, GAME.rules, max_turns=len(moves))
    with tempfile.NamedTemporaryFile("w") as script:
        script.writelines(json.dumps({"move": move}) + "\n" for move in moves)
        script.flush()
        parrot = shlex.join([sys.executable, str(Path(__file__).with_name("parrot.py")), script.name])
        started = time.process_time()
        record = play_match(Match(terms, Bot("parrot", f"exec:{parrot}"), 0, seed))
        seconds = time.process_time() - started
    if len(record["moves"]) != len(moves):
        raise RuntimeError(record["meta"])
    return seconds


if __name__ == "__main__":
    for line in sys.stdin:
        job, *arguments = json.loads(line)
        print(globals()[job](*arguments), flush=True)
