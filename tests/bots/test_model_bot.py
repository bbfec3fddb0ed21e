"""The language model starter, under a real referee."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from itertools import pairwise

import pytest

from ops.processes import ROOT
from tests.bots.stand_in import DRIP, DROP, SOON, fails, says, stand_in
from tests.tournament.helpers import match_of, record_of, script
from wordboard import Episode, load_game, write_move
from wordboard.tournament.play.referee import Entrant, Turn

pytestmark = pytest.mark.slow  # each starts a process that loads the openai client

STARTER = ROOT / "ops/starters/model.py"
KEY = "sk-test-Zq81/Lm47+Xw93Vb26"
FOR_OPENAI = {f"OPENAI_{name}": "for-openai" for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID")}
FOR_OPENAI["OPENAI_CUSTOM_HEADERS"] = "X-Token: for-openai"
STEP, BACK = says('{"from": [1, 1]}'), says('{"from": [2, 2]}')


def played(*answers, key=KEY, game="excelsior", **terms):
    with stand_in(*answers) as (url, requests):
        entry = {"env": {"MODEL_KEY": key} | FOR_OPENAI, "network": True}
        terms = {"max_turns": 1, "time_ms": 60_000} | terms
        record = record_of(script(STARTER, url, "tiny"), game=game, bot=entry, **terms)
    assert not re.search("sk-test|Zq81|Lm47|Vb26", json.dumps(record))
    assert not any("for-openai" in str(request.headers) for request in requests)
    return json.loads(json.dumps(record["moves"])), record["meta"], requests


def prompt_of(request):
    (message,) = request.body["messages"]
    assert message["role"] == "user"
    return message["content"]


def test_it_sends_an_episodes_text_and_plays_the_reply(name):
    game = load_game(name)
    move = write_move(game, game.legal_moves(game.new("seed"))[-1])
    reply = f"I play {json.dumps(move)}."
    moves, meta, (request,) = played(says(reply), game=name)
    assert (moves, meta["notes"]) == ([move], [reply])
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    episode = Episode(game, "seed", max_turns=1)
    assert (request.body["model"], prompt_of(request)) == ("tiny", f"{episode.instructions}\n\n{episode}")


def test_refusals_are_fed_back_and_counted():
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": '{"from": [3, 3]}'}]}
    in_parts = says([{"type": "text", "text": '{"from": [1, 1]}'}, thought])
    first = [says(None), says('{"from": [0, 0]}'), in_parts]
    second = [says('Perhaps {"from": [2, 2]}, but', "length"), says("Pass."), says("")]
    moves, meta, requests = played(*first, *second, key="", max_turns=2)
    assert moves[0] == {"from": [1, 1]}
    assert re.findall("Refused: (.{12})", prompt_of(requests[2])) == ["Your reply d", "[0, 0] is no"]
    assert re.search(r"from \[1, 1]\nWhat your last move did.*\nRefused: .* cut off", prompt_of(requests[4]))
    assert [note.count("Refused") for note in meta["notes"]] == [2, 3]
    assert meta["notes"][1].startswith("Not the model's move: three refusals.")
    assert meta["counts"] == {"input_tokens": 600, "output_tokens": 60, "invalid": 5, "fallback": 1}
    assert "Authorization" not in requests[0].headers


@pytest.mark.parametrize(
    ("key", "note"),
    [
        (KEY, "The next step, with [key]"),
        ("next", "The [hidden] step, with [hidden]"),
        ("e", "The next step, with e"),
    ],
)
def test_a_note_loses_the_key(key, note):
    _, meta, _ = played(says(f'The next step, with {key} {{"from": [1, 1]}}'), key=key)
    assert meta["notes"] == [note + ' {"from": [1, 1]}']


def test_passing_faults_are_tried_again():
    statuses = [fails(status, headers=SOON) for status in (408, 409, 524, 529, 200)]
    stopped = [says('{"from": [1, 2]}', reason)[2] for reason in ("error", "content_filter")]
    bodies = [(200, SOON, body) for body in ("<html>", {"choices": []}, *stopped)]
    moves, meta, _ = played(*statuses, STEP, DROP, *bodies, BACK, max_turns=2)
    assert moves == [{"from": [1, 1]}, {"from": [2, 2]}]
    assert meta["counts"] == {"input_tokens": 200, "output_tokens": 20, "invalid": 0, "fallback": 0}


def test_it_waits_as_a_429_asks_and_pauses_even_if_asked_not_to():
    _, meta, requests = played(*(fails(429, headers={"Retry-After": wait}) for wait in "20"), STEP)
    asked, unasked = (later.at - earlier.at for earlier, later in pairwise(requests))
    assert meta["notes"] == ['{"from": [1, 1]}']
    assert asked >= 2
    assert unasked >= 0.5


@contextmanager
def turn_by_turn(*answers):
    """The bot is told of as little time as a test likes, but the referee always waits a minute."""
    with (
        stand_in(*answers) as (url, requests),
        match_of(
            script(STARTER, url, "tiny"), game="excelsior", bot={"network": True}, time_ms=60_000
        ) as match,
    ):
        entrant, turns = Entrant(match), [Turn(None, match.bound.game.new(match.seed), [])]

        def note_of_a_turn(time_ms=60_000):
            turns.append(entrant.play(turns[-1], 10 - len(turns), time_ms=time_ms))
            return turns[-1].note

        try:
            note_of_a_turn()  # it has started up
            yield note_of_a_turn, entrant.counts, requests
        finally:
            entrant.close(politely=False)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(DRIP, ""), (fails(429, headers={"Retry-After": "100"}), " Try later.")],
    ids=["slow", "429"],
)
def test_it_gives_up_at_its_deadline_and_sends_nothing_more_meanwhile(answer, cause):
    with turn_by_turn(STEP, answer) as (note_of_a_turn, counts, requests):
        notes = [note_of_a_turn(time_ms=2000) for _ in range(2)]
    assert (len(requests), counts["fallback"]) == (2, 2)
    assert notes == [f"Not the model's move: out of time.{cause}"] * 2


def test_a_late_reply_is_not_played_but_its_tokens_count():
    given_up = threading.Event()

    def by_turn(request):
        if "Turn 1:" not in prompt_of(request):
            return STEP
        given_up.wait(60)
        return says("Too late.")

    with turn_by_turn(by_turn) as (note_of_a_turn, counts, _):
        assert note_of_a_turn(time_ms=2000) == "Not the model's move: out of time."
        given_up.set()
        assert note_of_a_turn() == '{"from": [1, 1]}'
    assert counts == {"input_tokens": 300, "output_tokens": 30, "invalid": 0, "fallback": 1}


@pytest.mark.parametrize(
    ("key", "answer", "cause", "tries"),
    [
        (KEY + "\r\n", fails(401, f"Wrong key: {KEY[:3]}****{KEY[-4:]}."), "Wrong key: [key]", 1),
        (KEY, fails(400, f"No model for Bearer {KEY}"), "No model for Bearer [key]", 1),
        ("or", fails(401, "No model for Bearer or"), "No model for Bearer [key]", 1),
        (KEY, fails(429, "Come back tomorrow.", headers={"Retry-After": "86400"}), "Come back tomorrow.", 1),
        (KEY, fails(200, "Nobody is upstream.", headers=SOON), "Nobody is upstream.", 7),
    ],
)
def test_a_lasting_fault_ends_the_game_with_its_cause(key, answer, cause, tries):
    _, meta, requests = played(answer, key=key)
    assert (meta["outcome"], len(requests)) == ("crash", tries)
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
        meta = record_of(
            script(STARTER, url, "tiny"), game="excelsior", bot={"network": True}, time_ms=60_000
        )["meta"]
    assert meta["stderr"].startswith("No chat completion from [hidden]: APIConnectionError")
    assert "refused" in meta["stderr"]
