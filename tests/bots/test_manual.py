"""The examples of bots in the docs, as they are printed."""

import json

import pytest

from ops.processes import ROOT
from tests.bots.stand_in import says, stand_in
from tests.test_docs import blocks, shell
from tests.tournament.helpers import read
from wordboard import Submit
from wordboard.bots.protocol import read_answer, read_extras
from wordboard.engine.registry import find_definition

PAGE = ROOT / "docs/bots.md"
LIBRARY_COMMANDS, COMPARING = blocks(PAGE, "sh")
MODEL_COMMANDS = blocks(ROOT / "docs/models.md", "sh")[-1]


@pytest.mark.slow
def test_the_bot_in_ten_lines(tmp_path):
    """With more time and fewer turns, for a busy machine."""
    (program,) = blocks(PAGE, "python")
    (tmp_path / "mybot.py").write_text(program)
    commands = LIBRARY_COMMANDS.replace("check-bot", "check-bot --game excelsior --time-ms 20000")
    printed = shell(
        commands.replace("3 --max-turns 20", "1 --max-turns 4 --time-ms 20000 --seed practice"), tmp_path
    )
    assert "ok     exits when its input closes" in printed
    record = read(tmp_path / "first/games/mine/0.json")
    assert (record["meta"]["outcome"], record["moves"][-1]) == ("turn_limit", {"type": "submit"})
    assert "The game has 4 moves" in shell("wordboard review first/games/mine/0.json", tmp_path)
    comparing = COMPARING.replace("--max-turns 20", "--max-turns 4 --games 2 --time-ms 20000")
    assert "after 2 deals.\nThe gap: +0.0 a game" in shell(comparing, tmp_path)


@pytest.mark.slow
def test_the_model_bot(tmp_path):
    (tmp_path / "ops").symlink_to(ROOT / "ops")
    replies = [f"I step {json.dumps({'from': cell})}." for cell in [[1, 1], [2, 2]] * 5]
    with stand_in(*map(says, replies)) as (url, _):
        shell(MODEL_COMMANDS, tmp_path, BASE_URL=url, MODEL="tiny", MODEL_KEY="sk-not-for-the-record")
    assert read(tmp_path / "talk/games/model/0.json")["meta"]["notes"] == replies
    files = [path for path in (tmp_path / "talk").rglob("*") if path.is_file()]
    assert [path for path in files if b"sk-not" in path.read_bytes()] == []


def test_the_answer():
    (answer,) = map(str.encode, blocks(ROOT / "docs/reference/bots.md", "json"))
    assert read_answer(find_definition("wordmove"), answer) == Submit()
    assert read_extras(answer) == ("The board is nearly full.", False, {"boards": 812})
