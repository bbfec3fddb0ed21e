"""What an answer may hold beside its move, and what a bot is told of the word list."""

import json

import pytest

from tests.tournament.helpers import PYTHON, meta_of, play, read, script, wordy
from wordboard.tournament.notes import fit_note
from wordboard.wire import limits


def answering(*extras, **options):
    return meta_of(wordy(*extras), max_turns=len(extras), **options)


def test_a_note_is_kept_with_its_turn():
    assert answering({}, {"note": "żółw <b>"}, {})["notes"] == [None, "żółw <b>", None]


def test_fields_of_other_types_are_ignored():
    meta = answering({"note": 5, "moves": [1]}, {"note": {"a": 1}, "moves": 0}, {"note": None, "moves": "no"})
    assert (meta["outcome"], "notes" in meta, meta["stderr"]) == ("turn_limit", False, "True\n" * 3)


def test_a_long_note_is_cut():
    assert answering({"note": "x" * 20_000})["notes"] == ["x" * 4088 + "…"]


@pytest.mark.parametrize("char", ["x", '"', "\0", "ż", "😀"])
def test_the_longest_record_still_fits_replay(char):
    moves = [{"type": "move", "from": [12, 12], "to": [12, 11]}] * limits.RECORD_MOVES
    notes = [fit_note(char * 5000, limits.RECORD_MOVES)] * limits.RECORD_MOVES
    record = {"moves": moves, "meta": {"notes": notes, "stderr": "\0" * 4096}}
    assert notes[0].startswith(char * 16)
    assert len(json.dumps(record, indent=2)) < limits.REPLAY_BODY_BYTES


def test_a_bot_turns_its_list_off_and_on():
    assert answering({"moves": False}, {"moves": True}, {})["stderr"].split() == ["True", "False", "True"]


def test_a_bot_cannot_turn_on_a_list_that_its_entry_turns_off():
    assert answering({"moves": True}, {}, bot={"moves": False})["stderr"].split() == ["False", "False"]


def test_a_bot_finds_the_organisers_word_list_from_any_folder(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/tiny.txt").write_text("@subtract-from enable1\ncat\n")
    elsewhere = script("-c", f"cd / && exec {PYTHON} -m wordboard bot random", runner="sh")
    play(tmp_path, {"a": elsewhere}, games=1, dictionaries="lists", dictionary="tiny")
    assert read(tmp_path / "out/games/a/0.json")["meta"]["outcome"] == "turn_limit"
