"""What release 1 stored with own lists still opens. It made every file in golden/lists-1 but the lists."""

import shutil

import pytest

from tests.boards import GOLDEN
from tests.command import wordboard
from tests.tournament.helpers import flags, play, read
from wordboard import Refused, load_game, read_move, read_position, write_position
from wordboard.dictionaries.own import load, load_folder
from wordboard.engine import Engine
from wordboard.engine.records import read_record, replay_record

CHANGED = {"names": "names.txt", "stems": "stems.dic", "family": "family.txt"}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(GOLDEN / "lists-1", tmp_path / "stored")


def keep_old_reading(path):
    path.write_bytes(b"@release-1\n" + path.read_bytes())


def replayed_score(stored, id):
    engine = Engine(own.dictionary for own in load_folder(stored / "lists"))
    return replay_record(engine, "wordmove", read_record(stored / f"records/{id}.json"))[1].score


def plays_on_as_it_did(stored, id, name):
    game = load_game("wordmove", load(stored / "lists" / name, {}).dictionary)
    then = read(stored / "states.json")[id]
    after, _ = game.play(read_position(game, then["state"]), read_move(game, then["move"]))
    return write_position(game, after)["state"] == then["after"]


def test_a_list_that_was_read_well_needs_nothing(stored):
    assert replayed_score(stored, "plain") == read(stored / "records/plain.json")["score"]
    assert plays_on_as_it_did(stored, "plain", "plain.txt")
    assert "release 1" not in wordboard("dictionary", "check", stored / "lists/plain.txt").stdout


@pytest.mark.parametrize(("id", "name"), CHANGED.items())
def test_the_directive_opens_records_and_states(stored, id, name):
    with pytest.raises(Refused) as refusal:
        replayed_score(stored, id)
    assert refusal.value.code == "dictionary_mismatch"
    assert "@release-1" in refusal.value.detail
    keep_old_reading(stored / "lists" / name)
    assert replayed_score(stored, id) == read(stored / f"records/{id}.json")["score"]
    assert plays_on_as_it_did(stored, id, name)


def test_check_tells_of_the_change_since_a_state_cannot(stored):
    printed = wordboard("dictionary", "check", stored / "lists/names.txt").stdout
    assert f"sha256 in release 1: {read(stored / 'records/names.json')['dictionary_sha256']}" in printed
    assert "@release-1" in printed


def test_the_directive_resumes_a_tournament(stored):
    standings = read(stored / "tournament/standings.json")
    (stored / "tournament/games/greedy/1.json").unlink()
    settings = {"dictionaries": "lists", "dictionary": "family", "max_turns": 4, "time_ms": 1000}
    settings |= {"out": "tournament"}
    bots = {"greedy": "builtin:greedy"}
    refused = wordboard(*flags(bots, **settings), cwd=stored)
    assert (refused.returncode, "@release-1" in refused.stderr) == (2, True)
    keep_old_reading(stored / "lists/family.txt")
    play(stored, bots, **settings)
    assert read(stored / "tournament/standings.json")["bots"][0]["mean"] == standings["bots"][0]["mean"]
