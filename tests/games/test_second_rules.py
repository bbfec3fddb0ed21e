"""A second rule set is chosen by its number, and is then played by every call. Rules 1 stay the default."""

import json

import pytest

from ops.processes import serving
from tests import second_rules
from tests.client import Client
from tests.command import wordboard
from wordboard import Refused, load_game, read_position, write_position


@pytest.fixture(scope="module")
def api():
    with serving("--workers", "1", env=second_rules.ENV) as server:
        yield Client(server.url)


def test_new_takes_the_rules(api, name):
    assert api.call(name, "new", seed="a", rules=2)["state"]["rules"] == 2
    assert api.call(name, "new", seed="a") == api.call(name, "new", seed="a", rules=1)
    refusal = api.problem(name, "new", {"rules": 3}, 409)
    assert refusal["code"] == "unknown_rules"
    assert "1 and 2" in refusal["detail"]
    assert [game["rules"] for game in api.get("/v1/games").json()["games"] if game["id"] == name] == [1, 2]


def test_a_hint_and_its_record_are_scored_by_the_chosen_rules(api, tmp_path):
    state = api.call("excelsior", "new", seed="a", rules=2)["state"]
    hint = api.call("excelsior", "hint", state=state, effort="low")
    record = {"game": "excelsior", "seed": "a", "moves": hint["line"]}
    assert hint["score"] == 2 * api.call("excelsior", "replay", **record)["score"] > 0

    record |= {"rules": 2, "score": hint["score"]}
    assert api.call("excelsior", "replay", **record)["over"]
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert wordboard("verify", tmp_path / "record.json", env=second_rules.ENV).returncode == 0


def test_a_state_keeps_its_rules_from_move_to_move(api):
    position = api.call("wordmove", "new", seed="a", rules=2)
    for _ in range(second_rules.LAST_TURN):
        move = api.call("wordmove", "legal-moves", state=position["state"])["moves"][0]
        position = api.call("wordmove", "move", state=position["state"], move=move)
    assert position["over"]
    assert api.call("wordmove", "legal-moves", state=position["state"]) == {"moves": []}


def test_the_library(name):
    with second_rules.registered():
        game = load_game(name, rules=2)
        written = write_position(game, game.new("a"))
        assert read_position(game, written) == game.new("a")
        with pytest.raises(Refused, match="load the game with rules=2"):
            read_position(load_game(name), written)
    with pytest.raises(Refused, match="There are no rules 2"):
        load_game(name, rules=2)
