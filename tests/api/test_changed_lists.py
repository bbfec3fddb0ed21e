"""A saved game plays on with the words that it began with, after its operator has changed the list."""

import json
from contextlib import contextmanager

import pytest

from ops.processes import serving
from tests.boards import golden
from tests.client import Client
from tests.command import wordboard
from wordboard import load_dictionary, load_game

pytestmark = pytest.mark.slow  # it starts three servers

BEFORE = "@subtract-from excelsior\nsell\n"
AFTER = BEFORE + "rose\nxeric\nseel\nexcel\nexile\nexiles\nexcels\n"


@contextmanager
def site(folder, **lists):
    for id, text in lists.items():
        (folder / f"{id}.txt").write_text(text)
    with serving("--workers", "1", "--dictionaries", folder) as server:
        yield Client(server.url)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """For each game, the requests of a game on the first list, with their answers."""
    with site(tmp_path_factory.mktemp("before"), mine=BEFORE) as api:
        return {name: dict(requests_of(api, name)) for name in ("excelsior", "wordmove")}


def requests_of(api, name):
    state = api.call(name, "new", seed="demo", dictionary="mine")["state"]
    move = api.call(name, "legal-moves", state=state)["moves"][0]
    record = {key: state[key] for key in ("seed", "dictionary", "dictionary_sha256")}
    record["moves"] = golden(name)["moves"] if name == "excelsior" else [move]
    bodies = {
        "move": {"state": state, "move": move},
        "preview": {"state": state, "moves": [move]},
        "hint": {"state": state, "effort": "low", "turns_left": 3},
        **{call: {"state": state} for call in ("evaluate", "legal-moves", "suggest")},
        **dict.fromkeys(("replay", "review"), record),
    }
    for call, body in bodies.items():
        yield call, (body, api.call(name, call, **body))


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    with site(tmp_path_factory.mktemp("after"), mine=AFTER) as api:
        yield api


@pytest.fixture(scope="module")
def both_lists(tmp_path_factory):
    return tmp_path_factory.mktemp("both")


@pytest.fixture(scope="module")
def both(both_lists):
    with site(both_lists, mine=AFTER, earlier=BEFORE) as api:
        yield api


def test_every_call_is_refused_with_what_to_restore(saved, changed, api, name):
    checksum = saved[name]["replay"][0]["dictionary_sha256"]
    for call, (body, _) in saved[name].items():
        for server in (changed, api):
            problem = server.problem(name, call, body, 409)
            assert problem["code"] == "dictionary_mismatch"
            assert f"'mine' that has sha256 {checksum}" in problem["detail"]


def test_every_call_answers_as_before_where_the_old_file_is_kept(saved, both, name):
    for call, (body, answer) in saved[name].items():
        assert json.dumps(both.call(name, call, **body)) == json.dumps(answer).replace('"mine"', '"earlier"')


def test_a_state_without_a_checksum_plays_by_name_and_gains_one(saved, both, both_lists, name):
    body, before = saved[name]["evaluate"]
    state = {key: value for key, value in body["state"].items() if key != "dictionary_sha256"}
    checksum = load_dictionary(both_lists / "mine.txt").sha256
    assert checksum != before["state"]["dictionary_sha256"]
    for typed in (state, state | {"dictionary_sha256": None}):
        assert both.call(name, "evaluate", state=typed)["state"] == state | {"dictionary_sha256": checksum}


def test_a_state_on_a_bundled_list_has_no_checksum(api, name):
    state, checksum = api.call(name, "new")["state"], load_game(name).dictionary.sha256
    assert "dictionary_sha256" not in state
    from_a_copy = state | {"dictionary": "copy", "dictionary_sha256": checksum.upper()}
    assert api.call(name, "evaluate", state=from_a_copy)["state"] == state


@pytest.mark.usefixtures("both")
def test_the_commands_find_the_old_file_too(saved, both_lists, tmp_path):
    record, end = saved["excelsior"]["replay"]
    (tmp_path / "record").write_text(json.dumps(record | {"game": "excelsior", "score": end["score"]}))
    assert ": ok: " in wordboard("verify", "--dictionaries", both_lists, tmp_path / "record").stdout
    (tmp_path / "state").write_text(json.dumps(saved["wordmove"]["move"][1]))
    solved = wordboard("solve", "--dictionaries", both_lists, "--state", tmp_path / "state", "--max-turns", 1)
    assert json.loads(solved.stdout.splitlines()[-1])["state"]["dictionary"] == "earlier"
