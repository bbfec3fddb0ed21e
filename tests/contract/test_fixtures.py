"""fixtures.json is what the engine answers, fits the contract, and leaves nothing out."""

import json
import re
import subprocess
import sys

import pytest

from ops import check_engine
from ops.make_fixtures import make_fixtures
from tests.client import CONTRACT, POSTS, schema_name, validator

STORED = json.loads(check_engine.FIXTURES.read_text("utf-8"))
FIXTURES = STORED["fixtures"]
SCHEMAS = CONTRACT["components"]["schemas"]


def test_they_are_the_engines_answers():
    assert make_fixtures() == FIXTURES, "If the change is meant, run: python -m ops.make_fixtures"


def test_they_are_served(api):
    validator("FixtureList").validate(STORED)
    assert api.get("/fixtures.json").json() == STORED


def test_they_fit_the_contract():
    for name, fixture in FIXTURES.items():
        status, answer = fixture["status"], fixture["answer"]
        path = (
            fixture["path"].replace("/excelsior/words/coss", "/{id}/words/{word}").replace("/tiny/", "/{id}/")
        )
        if status in (404, 405):
            assert fixture["method"].lower() not in CONTRACT["paths"].get(path, {})
            validator("Problem").validate(answer)
            continue
        operation = CONTRACT["paths"][path][fixture["method"].lower()]
        validator(schema_name(operation["responses"][str(status)])).validate(answer)
        if "body" in fixture:
            fits = validator(schema_name(operation["requestBody"])).is_valid(fixture["body"])
            assert fits == (status != 400), name


def test_every_call_has_one():
    assert {fixture["path"] for fixture in FIXTURES.values() if fixture["status"] == 200} >= POSTS.keys()


@pytest.mark.parametrize("game", ["Excelsior", "WordMove"])
def test_every_kind_of_event_has_one(game):
    answers = [fixture["answer"] for name, fixture in FIXTURES.items() if name.startswith(game.lower())]
    kinds = {event["type"] for answer in answers for event in answer.get("events", ())}
    assert kinds == SCHEMAS[f"{game}Event"]["discriminator"]["mapping"].keys()


def test_every_refusal_has_one_under_its_code():
    codes = set(
        re.findall(r"^\| `(\w+)` \| 4", SCHEMAS["Problem"]["properties"]["code"]["description"], re.M)
    )
    named = {
        code for name, each in FIXTURES.items() if name.endswith(f"/{(code := each['answer'].get('code'))}")
    }
    assert codes - named == {"rate_limited", "requested_range_not_satisfiable"}  # a proxy's, and a page's


def test_the_rare_positions_are_what_their_names_say():
    answers = {name: fixture["answer"] for name, fixture in FIXTURES.items()}
    for game in ("excelsior", "wordmove"):
        assert all(answers[f"{game}/{name}"]["over"] for name in ("last-move", "finished", "whole-game"))
    full = answers["wordmove/full-board"]
    assert ("." in "".join(full["state"]["board"]), full["over"]) == (False, False)
    assert any(event.get("automatic") for event in answers["wordmove/automatic-submit"]["events"])
    assert len({move["type"] for move in answers["wordmove/legal-moves"]["moves"]}) == 4
    assert answers["excelsior/empty-rating"]["rating"] == ""


@pytest.mark.slow
def test_our_own_service_passes_the_check_for_other_engines(server):
    command = [sys.executable, "-S", check_engine.__file__, server.url]  # -S hides the installed packages
    assert re.fullmatch(r"\d{3} passed, 0 failed\n", subprocess.check_output(command, text=True))


@pytest.mark.parametrize(
    ("name", "change", "difference"),
    [
        ("wordmove/submit", lambda answer: answer.update(score=1), "/answer/score is 1, not 30"),
        ("wordmove/submit", lambda answer: answer["state"].pop("turn"), "/answer/state/turn is missing"),
        ("wordmove/scramble", lambda answer: answer["events"].pop(), "/answer/events has 1 items, not 2"),
        (
            "wordmove/swap",
            lambda answer: answer["events"][0]["path"].pop(),
            "/answer/events/0/path has 1 items, not 2",
        ),
        ("wordmove/submit", lambda answer: answer.update(engine="mine"), None),
        ("wordmove/same_cell", lambda answer: answer.update(detail="No."), None),
        ("excelsior/legal-moves", lambda answer: answer["moves"].reverse(), None),
    ],
)
def test_the_check_tells_a_fault_from_a_liberty(name, change, difference):
    found = json.loads(json.dumps(FIXTURES[name]))
    change(found["answer"])
    assert next(check_engine.differences(FIXTURES[name], found), None) == difference


@pytest.mark.slow
def test_the_check_names_a_wrong_address(server):
    with pytest.raises(ValueError, match="before /v1"):
        check_engine.check(f"{server.url}/v1")


def test_a_puzzles_fixtures_chain_to_its_end():
    puzzle, first, last = (FIXTURES[f"excelsior/puzzle{name}"] for name in ("", "-first-step", "-last-step"))
    assert first["body"]["state"] == puzzle["answer"]["position"]["state"]
    assert last["body"]["state"] == first["answer"]["state"]
    assert last["answer"]["over"]
    assert last["answer"]["state"] == FIXTURES["excelsior/puzzle-at-par"]["answer"]["state"]
