"""Plays WordMove by the hints of whichever release is on the path, so it uses only what release 1 had too.

Its argument is a file of words, if not the default ones. Each line of input is a seed and a number of turns.
The answer is the score, the processor's seconds, and the turns played.
"""

import sys
import time
from pathlib import Path

from wordboard import Dictionary, hint, load_game

if __name__ == "__main__":
    words = [Dictionary("own", Path(name).read_text("utf-8").split()) for name in sys.argv[1:]]
    game = load_game("wordmove", *words)
    hint(game, game.new(""), turns_left=2)  # its tables are built once, so they are left out
    for line in sys.stdin:
        seed, turns = line.split()
        position, started = game.new(seed), time.process_time()
        while moves := hint(game, position, turns_left=int(turns) - position.state.turn).line:
            for move in moves:
                position, _ = game.play(position, move)
        print(position.score, time.process_time() - started, position.state.turn, flush=True)
