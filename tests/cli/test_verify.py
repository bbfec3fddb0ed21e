import json

import pytest

from tests.boards import GOLDEN, golden
from tests.command import wordboard


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_passes_however_it_was_saved(tmp_path, encoding):
    record = golden("excelsior")
    (tmp_path / "a.json").write_text(json.dumps(record, indent=2), encoding, newline="\r\n")
    run = wordboard("verify", "a.json", cwd=tmp_path)
    assert run.stdout == "a.json: ok: excelsior, 14 moves, score 3357, over, counted_score 3357\n"
    assert run.returncode == 0


def test_each_file_gets_its_own_verdict(tmp_path):
    record = golden("excelsior")
    files = {
        "score_mismatch": json.dumps(record | {"score": 1}),
        "Move 0": json.dumps(record | {"moves": [{"from": [0, 0]}]}),
        "game is required": json.dumps({"seed": "1", "moves": []}),
        "must be an object": "[]",
        "invalid_json": "{",
    }
    for number, text in enumerate(files.values()):
        (tmp_path / str(number)).write_text(text)
    run = wordboard("verify", *range(len(files) + 1), GOLDEN / "wordmove.json", cwd=tmp_path)
    for line, cause in zip(run.stdout.splitlines(), [*files, "No such file", ": ok: wordmove"], strict=True):
        assert cause in line
    assert run.returncode == 1
