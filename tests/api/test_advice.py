"""Known words, the shortest finish, puzzles and the review, as calls. What they find is tested with each game."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import wordboard
from ops.processes import ROOT
from tests.boards import DEALT, ONE_FROM_THE_END, golden
from wordboard.wire.limits import BODY_BYTES, REVIEW_MOVES
from wordboard.wsgi import create_app

EXCELSIOR = wordboard.load_game("excelsior")
PUZZLE = {"steps": 2, "seed": "demo", "vocabulary": "common"}


def written(game, line):
    return [wordboard.write_move(game, move) for move in line]


def shown_under(heading):
    page = (ROOT / "docs/reference/api.md").read_text("utf-8")
    return json.loads(re.search(rf"# {heading}\n.*?```json\n(.*?)```", page, re.DOTALL)[1])


@pytest.fixture(scope="module")
def puzzle(api):
    return api.call("excelsior", "puzzle", **PUZZLE)


def test_a_puzzle_is_a_record_and_the_library_makes_the_same(api, puzzle):
    set_up = {"seed": "demo", "moves": puzzle["moves"], "start": len(puzzle["moves"])}
    assert api.call("excelsior", "replay", **set_up) == puzzle["position"] | {"played": 0, "counted_score": 0}
    assert api.call("excelsior", "replay", seed="demo", moves=puzzle["moves"] + puzzle["solution"])["over"]
    ours = wordboard.puzzle(EXCELSIOR, **PUZZLE)
    assert [written(EXCELSIOR, line) for line in ours[1:]] == [puzzle["moves"], puzzle["solution"]]


def test_a_puzzle_without_a_seed_tells_the_one_it_took(api):
    made = api.call("excelsior", "puzzle", steps=1)
    assert api.call("excelsior", "puzzle", steps=1, seed=made["position"]["state"]["seed"]) == made


def test_the_docs_examples(api, puzzle):
    finish = api.call("excelsior", "hint", state=puzzle["position"]["state"], goal="finish")
    assert finish == shown_under("The shortest finish")
    review = api.call("wordmove", "review", seed="demo", moves=[{"from": [0, 1], "to": [0, 0]}])
    assert review == shown_under("A review")


def test_a_finish_cut_short_is_not_over_or_shortest(api, puzzle):
    cut = api.call("excelsior", "hint", state=puzzle["position"]["state"], goal="finish", turns_left=1)
    assert (cut["line"], cut["over"], cut["shortest"]) == (puzzle["solution"][:1], False, False)


@pytest.mark.parametrize(
    "detour", [[{"from": [1, 0]}], [{"from": [1, 0]}, {"from": [1, 1]}, {"from": [0, 2]}]]
)
def test_a_line_that_finishes_later_or_never_is_replaced(api, detour):
    asked = {"state": {"board": ONE_FROM_THE_END}, "effort": "low", "goal": "finish", "line": detour}
    found = api.call("excelsior", "hint", **asked)
    assert (found["line"], found["shortest"]) == ([{"from": [0, 2], "to": [1, 1]}], True)


def test_only_a_finish_adds_a_field(api):
    asked = {"state": {"board": ONE_FROM_THE_END}, "effort": "low", "turns_left": 1}
    assert list(api.call("excelsior", "hint", **asked, goal="score")) == ["line", "score", "over"]


def test_a_vocabulary_reaches_each_call_and_the_search_process(api, name):
    game, record = wordboard.load_game(name), golden(name)
    moves = [wordboard.read_move(game, move) for move in record["moves"][:12]]
    position = wordboard.replay(game, record["seed"], moves)
    state = wordboard.write_position(game, position)["state"]
    answers = []
    for known in ({}, {"vocabulary": "common"}):
        lines = [
            api.call(name, "hint", state=state, effort="low", turns_left=8, **known)["line"],
            *(each["line"] for each in api.call(name, "suggest", state=state, **known)["suggestions"]),
        ]
        ours = [wordboard.hint(game, position, effort="low", turns_left=8, **known)]
        ours += wordboard.suggest(game, position, **known)
        assert lines == [written(game, each.line) for each in ours]
        missed = api.call(name, "review", seed=record["seed"], moves=record["moves"][:12], **known)["missed"]
        assert [(each["index"], each["line"]) for each in missed] == [
            (each.index, written(game, each.line))
            for each in wordboard.review(game, record["seed"], moves, **known)
        ]
        answers.append(lines)
    assert answers[0] != answers[1]


@pytest.mark.parametrize(
    ("call", "body"),
    [
        ("suggest", {"state": {"board": DEALT}}),
        ("hint", {"state": {"board": DEALT}}),
        ("puzzle", {"steps": 1}),
        ("review", {"seed": 1, "moves": []}),
    ],
)
def test_an_unknown_vocabulary_is_told_the_choices(api, call, body):
    problem = api.problem("excelsior", call, body | {"vocabulary": "klingon"}, 409)
    assert (problem["code"], "common" in problem["detail"]) == ("unknown_dictionary", True)


@pytest.mark.parametrize(
    "fault",
    [{"score": 1}, {"dictionary_sha256": "0"}, {"rules": 9}, {"moves": [{"from": [2, 2]}]}, {"seed": None}],
)
def test_a_review_refuses_as_replay_does(api, fault):
    replayed, reviewed = (
        api.send("excelsior", call, golden("excelsior") | fault) for call in ("replay", "review")
    )
    assert not replayed.ok
    assert reviewed.json() == replayed.json()


def test_a_review_takes_a_large_meta_but_only_the_moves_that_it_states(api):
    assert api.get("/v1/games").json()["games"][0]["limits"]["review_moves"] == REVIEW_MOVES
    record = {"seed": "demo", "moves": [{"from": [2, 1]}, {"from": [2, 2]}] * (REVIEW_MOVES // 2)}
    assert api.call("excelsior", "review", **record, start=REVIEW_MOVES - 1, meta={"notes": "x" * BODY_BYTES})
    problem = api.problem(
        "excelsior", "review", record | {"moves": [*record["moves"], {"from": [2, 1]}]}, 400
    )
    assert problem["detail"] == "/moves must have at most 1000 items, not 1001."


@pytest.mark.slow
def test_a_review_gives_way(api):
    record = {"seed": golden("wordmove")["seed"], "moves": golden("wordmove")["moves"][:150]}
    with ThreadPoolExecutor(1) as pool:
        long, answered = pool.submit(api.call, "wordmove", "review", **record), 0
        while not long.done():
            answered += api.get("/healthz").ok
    assert long.result()["missed"]
    assert answered > 10


@pytest.mark.parametrize("cap", ["off", "low", "normal"])
def test_the_cap_is_published_and_holds_for_puzzles_but_not_reviews(cap):
    client = create_app(max_effort=cap).test_client()
    assert client.get("/v1/games").json["max_effort"] == cap
    answer = client.post("/v1/excelsior/puzzle", json={"steps": 1, "seed": 1}).json
    assert answer.get("code") == (None if cap == "normal" else "effort_not_allowed")
    assert client.post("/v1/excelsior/review", json={"seed": 1, "moves": []}).json == {"missed": []}


def test_suggest_says_what_to_do_next_in_wordmove(api):
    deal = api.call("wordmove", "new", seed="demo")
    assert api.call("wordmove", "suggest", state=deal["state"], limit=1) == shown_under("Suggestions")
    state = api.call("wordmove", "move", state=deal["state"], move={"from": [3, 3], "to": [2, 1]})["state"]
    last = api.call("wordmove", "suggest", state=state, turns_left=1)
    assert last["next"] == {"move": {"type": "submit"}, "reason": "last_turn", "words": []}
    assert api.call("wordmove", "suggest", state=state, turns_left=0) == {"suggestions": last["suggestions"]}
