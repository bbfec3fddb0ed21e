"""Folders that the first release wrote pass the audit, and resume."""

import shutil

import pytest

from tests.boards import GOLDEN
from tests.tournament.helpers import PAIR, at_fault, audit, contents, edit, host, read

# The second has a tie, forfeits and a table. The third is the same tournament, killed as its second deal was played.
FINISHED, TIED, KILLED = "tournament-1", "tournament-1-tied", "tournament-1-killed"
TIED_BOTS = {"a": "builtin:greedy", "b": "builtin:greedy", "quits": "exec:sh bot.sh"}


def stored(name, tmp_path):
    return shutil.copytree(GOLDEN / name, tmp_path / "out")


@pytest.mark.parametrize("name", [FINISHED, TIED])
def test_a_finished_folder_passes_and_is_still_checked(tmp_path, name):
    out = stored(name, tmp_path)
    assert audit(out)[0].startswith(".: ok")
    edit(out / "standings.json", "/bots/0/mean", 1)
    assert at_fault(out) == ["standings.json"]


def test_resuming_only_adds_fields(tmp_path):
    out = stored(FINISHED, tmp_path)
    host(out, PAIR)
    assert contents(out, "games/*/*") == contents(GOLDEN / FINISHED, "games/*/*")
    assert read(GOLDEN / FINISHED / "tournament.json").items() <= read(out / "tournament.json").items()
    old, new = read(GOLDEN / FINISHED / "standings.json"), read(out / "standings.json")
    bots = [bot | {"place": place, "marks": []} for place, bot in enumerate(old["bots"], 1)]
    assert new == old | {"bots": bots, "withdrawn": []}
    assert audit(out)[0].startswith(".: ok")


def test_a_deleted_bot_plays_the_same_games_again_and_is_marked(tmp_path):
    out = stored(FINISHED, tmp_path)
    shutil.rmtree(out / "games/random")
    host(out, PAIR)
    old = read(GOLDEN / FINISHED / "games/random/1.json")
    assert read(out / "games/random/1.json") == old | {"meta": old["meta"] | {"retries": 0}}
    assert [bot["marks"] for bot in read(out / "standings.json")["bots"]] == [[], ["rerun_after_reveal"]]


def test_a_killed_run_resumes_with_no_mark(tmp_path, monkeypatch):
    out = stored(KILLED, tmp_path)
    assert "not finished" in audit(out)[0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.sh").write_text("exit 3")
    host(out, TIED_BOTS)
    assert audit(out)[0].startswith(".: ok")
    whole = read(GOLDEN / TIED / "standings.json")["bots"]
    places = zip(whole, (1, 1, 3), strict=True)
    assert read(out / "standings.json")["bots"] == [
        bot | {"place": place, "marks": []} for bot, place in places
    ]
