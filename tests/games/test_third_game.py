"""A game with a definition needs no change elsewhere."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from unittest.mock import patch

import pytest
import requests
from gymnasium.utils.env_checker import check_env

from ops.processes import ROOT, serving
from tests.boards import DEALT
from wordboard import Episode, Malformed, hint, load_game, puzzle
from wordboard.engine.calls import CALLS
from wordboard.engine.registry import GAMES, register
from wordboard.gym import GameEnv
from wordboard.models import move_tool

COMMAND = [sys.executable, "-m", "tests.third_game"]
NEARLY_FULL = ["ABC."]
WAIT = {"do": "wait"}
DRIPS = [{"do": "drip", "at": [0, col]} for col in range(4)]


def run(*arguments):
    done = subprocess.run([*COMMAND, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def post():
    # A search process finds the game by importing the module of the position that it is sent.
    path = {"PYTHONPATH": ":".join([str(ROOT), *sys.path])}
    with serving("--workers", "1", command=[*COMMAND, "serve"], env=path) as server:
        yield lambda call, **body: requests.post(f"{server.url}/v1/drip/{call}", json=body, timeout=60).json()


@pytest.fixture
def third_game():
    """Registered in this process for one test, so that no other test lists it."""
    with patch.dict(GAMES):
        from tests import third_game

        for each in third_game.DEFINITIONS:
            register(each)
        yield third_game


def test_every_call(post):
    state, last = {"board": NEARLY_FULL, "rules": 3}, DRIPS[3]
    full = post("evaluate", state={"board": ["ABCA"], "turn": 1, "rules": 3})
    moved = full | {"events": [{"type": "dripped", "letter": "A", "by_chance": False}]}
    wet = post("move", state=state, move=DRIPS[0])
    calls = {
        "hint": ({"state": state, "goal": "finish"}, {"line": [last], "over": True, "shortest": True}),
        "new": ({"seed": "a"}, {"score": 0, "over": False}),
        "evaluate": ({"state": state}, {"score": 9}),
        "legal_moves": ({"state": state, "from": [0, 3]}, {"moves": [last]}),
        "move": ({"state": state, "move": last}, moved),
        "preview": (
            {"state": state, "moves": [last, DRIPS[0]]},
            {"results": [{"position": moved}, {"error": wet}]},
        ),
        "replay": ({"seed": "a", "moves": DRIPS}, {"score": 4, "over": True}),
        "suggest": (
            {"state": state, "limit": 1},
            {"suggestions": [{"line": [WAIT], "words": [], "points": 0}]},
        ),
        "puzzle": ({"steps": 1, "rules": 3}, {"moves": DRIPS[:3], "solution": [last]}),
        "review": (
            {"seed": "a", "moves": [DRIPS[0], WAIT]},
            {
                "missed": [
                    {
                        "index": 1,
                        "suggestion": {"line": [DRIPS[1]], "words": [], "points": 0},
                        "kind": "waited",
                        "cost": 1,
                        "line": DRIPS[1:],
                    }
                ]
            },
        ),
    }
    assert calls.keys() == CALLS.keys()
    for call, (body, expected) in calls.items():
        answer = post(call.replace("_", "-"), **body)
        assert {key: answer.get(key) for key in expected} == expected, answer


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        ([1, 0], "/from/0 must be an integer from 0 to 0."),
        ([0, 4], "/from/1 must be an integer from 0 to 3."),
        ([0], "/from must be [row, col], from [0, 0] to [0, 3]."),
    ],
)
def test_a_cell_is_held_to_the_boards_own_shape(post, cell, fault):
    assert post("legal-moves", state={"board": NEARLY_FULL}, **{"from": cell})["detail"] == fault


def test_what_it_lacks_is_refused_by_name(post, api):
    refusals = [
        post("puzzle", steps=1),
        post("hint", state={"board": NEARLY_FULL, "rules": 2}, goal="finish"),
        api.send("wordmove", "puzzle", {"steps": 1}).json(),
    ]
    assert [(each["status"], each["detail"]) for each in refusals] == [
        (400, "There are no puzzles for drip."),
        (400, "A hint for drip cannot aim at a finish; leave the goal out."),
        (404, "The game wordmove has no call 'puzzle'; /openapi.yaml lists its calls."),
    ]


@pytest.mark.parametrize(("rules", "over"), [(1, False), (2, True)])
def test_a_hint_knows_chance_in_the_games_own_event(post, rules, over):
    found = post("hint", state={"board": NEARLY_FULL, "rules": rules})
    assert found == {"line": [WAIT, DRIPS[3]], "score": 4 * rules, "over": over}


def test_each_rules_number_has_its_own_scores_and_moves(post):
    def rest(**rules):
        return post("move", state={"board": NEARLY_FULL, **rules}, move={"do": "rest"})

    assert post("evaluate", state={"board": NEARLY_FULL})["score"] == 3
    assert rest(rules=2)["score"] == 6
    assert rest()["code"] == rest(rules=1)["code"] == "invalid_request"
    assert post("evaluate", state={"board": NEARLY_FULL, "rules": 4})["code"] == "unknown_rules"


@pytest.mark.parametrize(("board", "game"), [(NEARLY_FULL, "drip"), (DEALT, "excelsior")])
def test_solve_tells_the_games_apart(tmp_path, board, game):
    (tmp_path / "state").write_text(json.dumps({"board": board}))
    printed = run("solve", "--state", tmp_path / "state", "--effort", "low")
    assert json.loads(printed.splitlines()[-1])["game"] == game
    assert "game over" in printed


def test_a_tournament_speaks_of_this_game_alone(tmp_path):
    outside = f"outside=exec:{' '.join(COMMAND)} bot search"
    bots = ["--bot", outside, "--bot", "greedy=builtin:greedy"]
    printed = run("tournament", "--game", "drip", "--games", 1, "--seed", 1, "--out", tmp_path, *bots)
    record = json.loads((tmp_path / "games/outside/0.json").read_text())
    assert record["moves"] == [move for drip in DRIPS for move in (WAIT, drip)]
    assert [record["meta"][key] for key in ("outcome", "counted_score", "progress")] == ["finished", 4, 4]
    assert "A game's progress is the number of wet cells." in printed
    assert not re.search("bead|submit", printed)
    assert "Drip at [0, 3]" in (tmp_path / "report.html").read_text()
    assert "ok: drip, 2 bots" in run("verify", tmp_path)


def test_an_episode(third_game):
    episode = Episode(load_game("drip"), "a")
    assert episode.instructions.endswith('or {"do": "wait"}.')
    assert episode.play('I think {"do": "drip", "at": [0, 3], "reason": "why not"}')
    assert episode.play(json.dumps(DRIPS[3])) is None
    assert re.search(r"last: drip at \[0, 3]\n.*\nRefused: \[0, 3] is wet already", str(episode))
    assert Episode(episode.game, "a").play("ANSWER: drip at [0, 3]") == episode.moves[0]
    for move in DRIPS[:3]:
        episode.play(json.dumps(move))
    assert (episode.outcome, episode.score, episode.progress) == ("finished", 4, 4)
    assert episode.record()["moves"] == [DRIPS[3], *DRIPS[:3]]
    assert Episode(episode.game, episode.game.evaluate(NEARLY_FULL)).progress == 3


def test_a_models_tool(third_game):
    fields = move_tool.schema(third_game.FIRST)["properties"]
    assert (fields["do"]["enum"], fields["at"]["items"]["maximum"]) == (["drip", "wait"], 3)
    assert move_tool.description(third_game.FIRST).endswith('in drip, {"move": {"do": "wait"}}')


def test_the_library_refuses_what_it_lacks(third_game):
    sure, puzzling = (load_game("drip", rules=rules) for rules in (2, 3))
    assert Episode(puzzling, puzzle(puzzling, 1)).position.state.board == ("AAA.",)
    with pytest.raises(Malformed, match="no puzzles for drip"):
        puzzle(sure, 1)
    with pytest.raises(Malformed, match="cannot aim at a finish"):
        hint(sure, sure.new(1), goal="finish")


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_an_environment_needs_an_encoding(third_game):
    class DripEnv(GameEnv):
        _name = "drip"

    with pytest.raises(Malformed, match="no encoding of drip"):
        DripEnv()
    env = DripEnv(rules=2, render_mode="rgb_array")
    check_env(env)
    env.reset(seed=1)
    assert [env.step(action)[1:3] for action in range(4)] == [(2, False)] * 3 + [(2, True)]
    assert env.record()["moves"] == DRIPS


def test_a_wrong_definition_is_refused(third_game):
    with pytest.raises(ValueError, match="chance would decide"):
        replace(third_game.THIRD, kind=third_game.Drip)
    with pytest.raises(ValueError, match="Rules 1 of drip are registered already"):
        register(replace(third_game.FIRST))


SHARED = ["api", "core", "dictionaries", "tournament", "wire"]
SHARED += [f"models/{module}.py" for module in ("episode", "move_tool", "prompt", "replies")]


@pytest.mark.parametrize("part", SHARED)
def test_shared_code_names_no_game(part):
    paths = list((ROOT / "service/wordboard").glob(part if part.endswith(".py") else f"{part}/**/*.py"))
    assert paths
    for path in paths:
        without_examples = re.sub(">>> .*", "", path.read_text("utf-8"))
        assert not re.search(r"(?i)excelsior|wordmove|\bbead", without_examples), path
