"""A Wordboard bot to start from. It plays both games, badly: make `choose` better.

wordboard check-bot 'exec:python3 bot.py'
"""

import json
import random
import sys
from typing import Any

SUBMIT = {"type": "submit"}


def choose(message: dict[str, Any]) -> Any:
    position, moves = message["position"], message["moves"]
    if message["game"] == "wordmove" and position["words"]:
        # Points count only once they are submitted, but more words at once are worth far more.
        empty_cells = "".join(position["state"]["board"]).count(".")
        if message["turns_left"] == 1 or empty_cells < 20:
            return SUBMIT
    marks = [move for move in moves if move.get("type") == "mark"]
    # Seeded by the turn, so that the same deal gives the same game.
    return random.Random(position["state"]["turn"]).choice(marks or moves)


for line in sys.stdin:  # one message a turn; the input closes when the game ends
    message = json.loads(line)
    if message["refused"]:
        print(message["refused"]["detail"], file=sys.stderr)  # standard output is for moves alone
    print(json.dumps({"move": choose(message)}), flush=True)
