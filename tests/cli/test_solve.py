import json
import os
import stat

import pytest

from tests import second_rules
from tests.boards import DEALT, ONE_FROM_THE_END, golden
from tests.command import complaint, wordboard
from wordboard import hint, load_game, read_move


def test_a_seed_in_and_a_record_out(tmp_path, name):
    run = wordboard(
        "solve",
        "--game",
        name,
        "--seed",
        "demo",
        "--effort",
        "low",
        "--max-turns",
        40,
        "--out",
        tmp_path / "r",
    )
    record = json.loads((tmp_path / "r").read_text())
    assert "Turn 0: 0 points" in run.stdout
    assert f"score {record['score']}" in run.stdout
    assert record["score"] > 1000
    assert wordboard("verify", tmp_path / "r").returncode == 0


@pytest.mark.parametrize(
    ("start", "is_record"),
    [
        ({"board": DEALT, "seed": "demo"}, True),
        ({"state": {"board": ONE_FROM_THE_END, "turn": 19}}, False),
        ({"game": "excelsior", "seed": "demo", "moves": golden("excelsior")["moves"][:3]}, True),
    ],
)
def test_playing_on_from_a_file(api, tmp_path, start, is_record):
    (tmp_path / "start").write_text(json.dumps(start))
    run = wordboard("solve", "--state", tmp_path / "start", "--effort", "low")
    result = json.loads(run.stdout.splitlines()[-1])
    assert "game over" in run.stdout
    assert api.send("excelsior", "replay", result).ok == is_record == ("not one" not in run.stderr)


def test_the_rules_are_chosen_and_the_record_keeps_them(tmp_path):
    start = ("solve", "--game", "wordmove", "--seed", "demo", "--effort", "low", "--max-turns", 9)
    wordboard(*start, "--rules", 2, "--out", tmp_path / "r", env=second_rules.ENV)
    record = json.loads((tmp_path / "r").read_text())
    assert (record["rules"], len(record["moves"])) == (2, second_rules.LAST_TURN)
    assert "There are no rules 2" in complaint(*start, "--rules", 2)
    assert "leave out" in complaint("solve", "--state", tmp_path / "r", "--rules", 1)


def test_the_shortest_finish_in_known_words():
    start = ("solve", "--seed", "demo", "--effort", "low", "--goal", "finish")
    record = json.loads(wordboard(*start, "--vocabulary", "common").stdout.splitlines()[-1])
    game = load_game("excelsior")
    found = hint(game, game.new("demo"), goal="finish", effort="low", vocabulary="common")
    assert found.over
    assert repr([read_move(game, move) for move in record["moves"]]) == repr(found.line)
    assert "No finish was found within 3 turns" in wordboard(*start, "--max-turns", 3).stderr
    assert "cannot aim at a finish" in complaint(*start, "--game", "wordmove")
    assert "klingon" in complaint(*start, "--vocabulary", "klingon")


def test_out_keeps_what_kind_of_file_it_names(tmp_path):
    private, link, pipe = tmp_path / "private", tmp_path / "link", tmp_path / "pipe"
    private.touch(0o600)
    link.symlink_to("target")
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        for out in (private, link, pipe):
            wordboard("solve", "--seed", "demo", "--effort", "low", "--max-turns", 2, "--out", out)
        assert reader.read() == (tmp_path / "target").read_bytes() == private.read_bytes()
    assert json.loads(private.read_text())["seed"] == "demo"
    assert (link.is_symlink(), pipe.is_fifo(), stat.S_IMODE(private.stat().st_mode)) == (True, True, 0o600)


def test_bad_input(tmp_path):
    (tmp_path / "bad").write_text('{"board": ["EEE", "EEEE", "EE.EE", "EEEE", "EEE"]}')
    assert "one too many" in complaint("solve", "--state", tmp_path / "bad")
    assert "No such file" in complaint("solve", "--state", tmp_path / "absent")
    assert "128" in complaint("solve", "--seed", "x" * 129)
    assert "klingon" in complaint("solve", "--dictionary", "klingon")
