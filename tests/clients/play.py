"""Plays both golden games through the generated Python client:  python play.py URL GOLDEN_FOLDER"""

import json
import sys
from pathlib import Path

from wordboard_client import Client, models
from wordboard_client.api.excelsior import excelsior_move, excelsior_new
from wordboard_client.api.wordmove import wordmove_move, wordmove_new

client = Client(sys.argv[1], raise_on_unexpected_status=True)
excelsior, wordmove = (
    json.loads(Path(sys.argv[2], f"{name}.json").read_text()) for name in ("excelsior", "wordmove")
)

beads = excelsior_new.sync(client=client, body=models.NewRequest(seed=excelsior["seed"]))
assert isinstance(beads, models.ExcelsiorPosition)
bead_state = beads.state
for move in excelsior["moves"]:
    step = models.ExcelsiorMoveRequest(state=bead_state, move=models.ExcelsiorMove(from_=move["from"]))
    stepped = excelsior_move.sync(client=client, body=step)
    assert isinstance(stepped, models.ExcelsiorTurn)
    bead_state = stepped.state
assert isinstance(stepped, models.ExcelsiorTurn)
assert isinstance(stepped.events[-1], models.GameOverEvent)
refused = excelsior_move.sync(
    client=client, body=models.ExcelsiorMoveRequest(state=bead_state, move=step.move)
)
assert isinstance(refused, models.Problem)
print(stepped.score, refused.code)

letters = wordmove_new.sync(client=client, body=models.NewRequest(seed=wordmove["seed"]))
assert isinstance(letters, models.WordMovePosition)
state = letters.state
for move in wordmove["moves"]:
    request = models.WordMoveMoveRequest.from_dict({"state": state.to_dict(), "move": move})
    turn = wordmove_move.sync(client=client, body=request)
    assert isinstance(turn, models.WordMoveTurn)
    state = turn.state
assert isinstance(turn, models.WordMoveTurn)
assert isinstance(turn.events[-1], models.GameOverEvent)
print(turn.score)
