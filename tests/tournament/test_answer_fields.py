"""What an answer may hold beside its move: a note, counts, and whether it wants the legal moves."""

import csv
import json

import pytest

from tests.tournament.helpers import at_fault, audit, contents, edit, host, meta_of, read, wordy
from wordboard.tournament.play.referee import fit_note
from wordboard.tournament.play.stderr import CRASH_BYTES, TAIL_BYTES
from wordboard.wire import limits


def answering(*extras, **options):
    return meta_of(wordy(*extras), max_turns=len(extras), **options)


def test_a_note_is_kept_with_its_turn():
    assert answering({}, {"note": "żółw <b>"}, {})["notes"] == [None, "żółw <b>", None]


def test_fields_of_other_types_are_ignored():
    meta = answering({"note": 5, "moves": [1]}, {"note": {"a": 1}, "moves": 0}, {"note": None, "moves": "no"})
    assert (meta["outcome"], "notes" in meta, meta["stderr"]) == ("turn_limit", False, "True\n" * 3)


def test_a_long_note_keeps_its_start_and_its_end():
    assert answering({"note": "a" * 10_000 + "z" * 10_000})["notes"] == ["a" * 2044 + "…" + "z" * 2044]


@pytest.mark.parametrize("char", ["x", '"', "\0", "ż", "😀"])
def test_the_longest_record_still_fits_replay(char):
    moves = [{"type": "move", "from": [12, 12], "to": [12, 11]}] * limits.RECORD_MOVES
    notes = [fit_note(char * 5000, limits.RECORD_MOVES)] * limits.RECORD_MOVES
    record = {"moves": moves, "meta": {"notes": notes, "stderr": "\0" * (TAIL_BYTES + CRASH_BYTES)}}
    assert notes[0].startswith(char * 8)
    assert notes[0].endswith(char * 8)
    assert len(json.dumps(record, indent=2)) < limits.REPLAY_BODY_BYTES


def test_counts_are_summed_within_their_bounds():
    many = {f"n{number:02}": 1 for number in range(16)}
    counts = answering({"counts": {"cost": 0.1, "bad": "1"}}, {"counts": {"cost": 0.2}}, {"counts": many})[
        "counts"
    ]
    assert counts == {"cost": 0.3} | {name: 1 for name in many if name != "n15"}
    assert "counts" not in answering({"counts": [1]})


def test_a_refused_answer_counts_too():
    refused = {"move": {}, "counts": {"invalid": 1}}
    meta = meta_of(wordy(refused, {"counts": {"invalid": 2}}), max_turns=1, retries=1)
    assert (meta["retries"], meta["counts"]) == (1, {"invalid": 3})


def test_counts_are_shown_as_claims_but_not_while_they_could_tell_of_a_deal(tmp_path):
    bots = {"model": wordy({"counts": {"tokens": 812}}), "base": "builtin:random"}
    printed = host(tmp_path, bots, game="excelsior", max_turns=1)
    assert [bot["counts"] for bot in read(tmp_path / "standings.json")["bots"]] == [{}, {"tokens": 1624}]
    with (tmp_path / "standings.csv").open() as file:
        assert [row["claimed_tokens"] for row in csv.DictReader(file)] == ["", "1624"]
    assert "model claims in all: tokens 1,624" in printed
    assert "tokens 1,624" in (tmp_path / "report.html").read_text("utf-8")
    assert b"tokens" not in b"".join(contents(tmp_path, "live/*").values())
    assert audit(tmp_path)[0].startswith(".: ok")
    edit(tmp_path / "games/model/0.json", "/meta/counts/tokens", 1)
    assert at_fault(tmp_path) == ["standings.json", "standings.csv"]


def test_the_audit_takes_as_many_counts_as_a_bot_may_send(tmp_path):
    counts = {f"n{number}": number for number in range(16)}
    host(tmp_path, {"a": wordy({"counts": counts})}, game="excelsior", games=1, max_turns=1)
    assert (read(tmp_path / "games/a/0.json")["meta"]["counts"], at_fault(tmp_path)) == (counts, [])
    edit(tmp_path / "games/a/0.json", "/meta/counts/one_more", 1)
    assert "at most 16 numbers" in audit(tmp_path)[0]


def test_a_bot_turns_its_list_off_and_on():
    assert answering({"moves": False}, {"moves": True}, {})["stderr"].split() == ["True", "False", "True"]


def test_a_bot_cannot_turn_on_a_list_that_its_entry_turns_off():
    assert answering({"moves": True}, {}, bot={"moves": False})["stderr"].split() == ["False", "False"]
