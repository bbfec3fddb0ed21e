import json

from tests.boards import WITH_A_DETOUR, golden
from tests.command import complaint, wordboard

FORGOTTEN = {
    "game": "wordmove",
    "seed": "demo",
    "moves": [{"from": [3, 3], "to": [2, 1]}, {"from": [12, 0], "to": [12, 1]}],
}


def reviewed(folder, record):
    (folder / "record.json").write_text(json.dumps(record))
    run = wordboard("review", folder / "record.json")
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout.splitlines()


def test_a_miss_has_its_board_its_line_and_what_that_leads_to(tmp_path):
    lines = reviewed(tmp_path, WITH_A_DETOUR)
    assert lines[2:4] == ["Move 0: detour", "It began a detour. A better line from here saves 2 steps."]
    assert " 2  S  L  .  L  C" in lines
    assert lines[-3] == "Played: from [1, 1]"
    assert lines[-2].startswith("Better: from [3, 2]; from [2, 3];")
    assert lines[-1] == f"The game would then have 14 moves, score {golden('excelsior')['score']:,}, over."


def test_the_limit_decides_whether_a_submit_was_forgotten(tmp_path):
    assert "Move 1: unsubmitted" in reviewed(tmp_path, FORGOTTEN | {"max_turns": 2})
    assert "Move 1: unsubmitted" not in reviewed(tmp_path, FORGOTTEN)


def test_a_record_that_replay_refuses_is_refused(tmp_path):
    (tmp_path / "long.json").write_text(json.dumps(FORGOTTEN | {"max_turns": 1}))
    assert "long.json: Move 1: max_turns allows only 1." in complaint("review", tmp_path / "long.json")
