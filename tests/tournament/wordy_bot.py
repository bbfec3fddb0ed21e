"""A bot that adds the next of the given fields to each answer, and logs whether it was sent the list of moves."""

import json
import sys

import wordboard

for extras, line in zip(json.loads("".join(sys.argv[1:])), sys.stdin, strict=False):
    message = json.loads(line)
    print("moves" in message, file=sys.stderr)
    game = wordboard.load_game(message["game"])
    move = game.legal_moves(wordboard.read_position(game, message["position"]))[0]
    print(json.dumps({"move": wordboard.write_move(game, move)} | extras), flush=True)
