"""The language model starter, under a real referee."""

import json
import re
import socket

import pytest

from ops.processes import ROOT
from tests.bots.stand_in import DRIP, fails, says, stand_in
from tests.tournament.helpers import record_of, script
from wordboard import load_game, write_move

STARTER = ROOT / "ops/starters/model.py"
KEY = "sk-test-Zq81/Lm47+Xw93Vb26"
STEP = says('{"from": [1, 1]}')


def played(*answers, key=KEY, game="excelsior", **terms):
    with stand_in(*answers) as (url, requests):
        entry = {"env": {"MODEL_KEY": key, "OPENAI_API_KEY": "for-another-address"}}
        record = record_of(script(STARTER, url, "tiny"), game=game, bot=entry, **{"max_turns": 1} | terms)
    assert not re.search("sk-test|Zq81|Lm47|Vb26", json.dumps(record))
    return json.loads(json.dumps(record["moves"])), record["meta"], requests


def test_it_sends_the_board_and_finds_the_move_in_a_wordy_answer(name):
    game = load_game(name)
    first, *_, last = (write_move(game, move) for move in game.legal_moves(game.new("seed")))
    fenced = f"```json\n{json.dumps({'move': last}, indent=2)}\n```"
    reply = f"Maybe {json.dumps(first)}? No, {{not that}}.\n{fenced}\nGood luck {{}}"
    moves, meta, (request,) = played(says(reply), game=name)
    assert (moves, meta["notes"]) == ([last], [reply])
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    (message,) = request.body["messages"]
    assert (request.body["model"], message["role"]) == ("tiny", "user")
    assert f"{game.instructions}\n\n{game.new('seed')}\n" in message["content"]


def test_a_refusal_is_fed_back():
    moves, meta, requests = played(says(None), says('{"from": [0, 0]}'), STEP, key="")
    assert (moves, meta["outcome"]) == ([{"from": [1, 1]}], "turn_limit")
    chat = requests[-1].body["messages"]
    assert [each["role"] for each in chat] == ["user", "assistant", "user", "assistant", "user"]
    assert chat[2]["content"].startswith("Refused: Your answer holds no move as JSON.\nWhat is your move?")
    assert chat[4]["content"].startswith("Refused: [0, 0] ")
    assert meta["notes"][0].count("Refused") == 2
    assert "Authorization" not in requests[0].headers


def test_a_move_that_is_not_the_models_says_so():
    _, meta, requests = played(says(f'{{"from": "{KEY}"}}'), says('{"from": (1, 1)}'), says(f"Use {KEY}."))
    assert (meta["outcome"], len(requests)) == ("turn_limit", 3)
    assert meta["notes"][0].startswith("Not the model's move: three refusals.")
    assert "Refused: Write valid JSON" in meta["notes"][0]
    assert "Use [key]" in meta["notes"][0]


def test_it_waits_as_a_429_asks_and_backs_off_without_being_asked():
    _, meta, (limited, busy, answered) = played(fails(429, headers={"Retry-After": "2"}), fails(503), STEP)
    assert meta["notes"] == ['{"from": [1, 1]}']
    assert busy.at - limited.at >= 2
    assert answered.at - busy.at >= 0.5


@pytest.mark.parametrize("answer", [DRIP, fails(429, headers={"Retry-After": "600"})], ids=["slow", "429"])
def test_it_keeps_to_its_clock_and_sends_nothing_more_meanwhile(answer):
    """Its first answer has time to start up, and its later ones have little."""
    _, meta, requests = played(STEP, answer, max_turns=3, time_ms=1600, startup_ms=20_000)
    assert (meta["outcome"], len(requests)) == ("turn_limit", 2)
    assert meta["notes"][1:] == ["Not the model's move: out of time."] * 2


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (fails(401, f"Incorrect API key provided: {KEY[:8]}****{KEY[-4:]}."), "Incorrect API key provided"),
        (fails(400, f"No model for Bearer {KEY}"), "No model for Bearer [key]"),
        (fails(429, "Add credit.", "insufficient_quota"), "Add credit."),
        (fails(200), "No chat completion from http://127.0.0.1"),
    ],
)
def test_what_waiting_cannot_mend_ends_the_game_with_its_cause(answer, cause):
    _, meta, requests = played(answer, key=KEY + "\r\n")
    assert (meta["outcome"], len(requests)) == ("crash", 1)
    assert cause in meta["stderr"]


def test_the_key_follows_no_redirect():
    with stand_in(STEP) as (elsewhere, requests):
        played(fails(302, headers={"Location": elsewhere}))
    assert [request.headers["Authorization"] for request in requests] == [None]


def test_it_needs_an_address_that_answers():
    assert "Give the API's address" in record_of(script(STARTER))["meta"]["stderr"]
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        stderr = record_of(script(STARTER, url, "tiny"), game="excelsior")["meta"]["stderr"]
    assert stderr.startswith(f"No chat completion from {url}/chat/completions: URLError")
