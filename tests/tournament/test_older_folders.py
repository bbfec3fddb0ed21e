"""Folders that earlier releases wrote pass the audit, and resume. A name's number counts the releases."""

import shutil

import pytest

from tests.boards import GOLDEN
from tests.command import wordboard
from tests.tournament.helpers import PAIR, at_fault, audit, contents, edit, host, marks, read

# The second has a tie, forfeits and a table. The third is the same tournament, killed as its second deal was played.
FINISHED, TIED, KILLED = "tournament-1", "tournament-1-tied", "tournament-1-killed"
TIED_BOTS = {"a": "builtin:greedy", "b": "builtin:greedy", "quits": "exec:sh bot.sh"}
# One has a list of its own, named `common`. The other has a re-run, a withdrawal and a late entry.
OPEN, CLOSED = "tournament-2-open", "tournament-2-closed"
# One has a folder of entries, and a name with a combining mark. The other is ranked by progress, and has counts.
OPEN_3, CLOSED_3 = "tournament-3-open", "tournament-3-closed"
# Each is an organiser's whole folder, with a settings file, confined entries and a re-run. The first has its own list.
OPEN_4, CLOSED_4 = "tournament-4-open", "tournament-4-closed"
FIRST_MOVE_BOT = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0], "note": "The first."}), flush=True)
"""


def holds(new, old):
    """Whether a document has all that it had, whatever fields it has gained."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def before_judging(folder):
    """Its standings, less what a resumed run judges afresh."""
    standings = read(folder / "standings.json")
    for gap in standings["differences"]:
        del gap["ci95"], gap["real"]
    return standings


def stored(name, tmp_path):
    return shutil.copytree(GOLDEN / name, tmp_path / "out")


@pytest.mark.parametrize("name", [FINISHED, TIED, CLOSED, CLOSED_3])
def test_a_finished_folder_passes_and_is_still_checked(tmp_path, name):
    out = stored(name, tmp_path)
    assert audit(out)[0].startswith(".: ok")
    assert any("some `real` gaps may be chance" in line for line in audit(out))
    edit(out / "standings.json", "/bots/0/mean", 1)
    assert at_fault(out) == ["standings.json"]


def test_resuming_adds_fields_and_changes_no_result(tmp_path):
    out = stored(FINISHED, tmp_path)
    host(out, PAIR)
    assert contents(out, "games/*/*") == contents(GOLDEN / FINISHED, "games/*/*")
    assert holds(read(out / "tournament.json"), read(GOLDEN / FINISHED / "tournament.json"))
    assert holds(read(out / "standings.json"), before_judging(GOLDEN / FINISHED))
    assert [(bot["place"], bot["marks"]) for bot in read(out / "standings.json")["bots"]] == [
        (1, []),
        (2, []),
    ]
    assert audit(out)[0].startswith(".: ok")


def test_a_deleted_bot_plays_the_same_games_again_and_is_marked(tmp_path):
    out = stored(FINISHED, tmp_path)
    shutil.rmtree(out / "games/random")
    host(out, PAIR)
    old = read(GOLDEN / FINISHED / "games/random/1.json")
    assert holds(read(out / "games/random/1.json"), old)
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
    expected = [bot | {"place": place, "marks": []} for bot, place in places]
    assert holds(read(out / "standings.json")["bots"], expected)


def entered(out, monkeypatch):
    """The bots that a folder names, ready to run."""
    monkeypatch.chdir(out.parent)
    (out.parent / "bot.py").write_text(FIRST_MOVE_BOT)
    return {name: entry["player"] for name, entry in read(out / "tournament.json")["bots"].items()}


def test_a_closed_folder_resumes_to_the_same_results(tmp_path, monkeypatch):
    out = stored(CLOSED, tmp_path)
    host(out, entered(out, monkeypatch), game="excelsior")
    assert contents(out, "games/*/*") == contents(GOLDEN / CLOSED, "games/*/*")
    assert holds(
        read(out / "tournament.json"), read(GOLDEN / CLOSED / "tournament.json") | {"clean_env": True}
    )
    assert holds(read(out / "standings.json"), before_judging(GOLDEN / CLOSED))
    old, new = (
        (folder / "standings.csv").read_text("utf-8-sig").splitlines() for folder in (GOLDEN / CLOSED, out)
    )
    assert [line[: len(start)] for line, start in zip(new, old, strict=True)] == old
    host("new", {"greedy": "builtin:greedy"}, game="excelsior")
    progress = {bot["name"]: bot["progress"] for bot in read(out / "standings.json")["bots"]}
    assert progress["greedy"] == read(tmp_path / "new/standings.json")["bots"][0]["progress"] > 0
    assert audit(out)[0].startswith(".: ok")


def test_an_open_folder_takes_a_late_entry_and_closes(tmp_path, monkeypatch):
    out = stored(OPEN, tmp_path)
    assert "Entries are still open" in audit(out)[0]
    (tmp_path / "lists").mkdir()
    shutil.copy(out / "words.txt", tmp_path / "lists/common.txt")
    bots = entered(out, monkeypatch) | {"late": "exec:python3 bot.py"}
    assert "has changed" not in host(out, bots, dictionaries="lists", dictionary="common")
    assert read(out / "tournament.json")["master_seed"] is None
    (tmp_path / "bot.py").write_text(FIRST_MOVE_BOT + "# Changes are noticed from the first resumed run on.")
    closing = "--close", "--keep-old=first", "--keep-old=late"
    assert "first has changed" in host(out, bots, *closing, dictionaries="lists", dictionary="common")
    assert audit(out)[0].startswith(".: ok")
    for sealed in (GOLDEN / OPEN).glob("games/*/*"):
        record = read(out / sealed.relative_to(GOLDEN / OPEN).with_suffix(".json"))
        assert record | {"seed": None} == read(sealed)
    standings = [(bot["name"], bot["mean"], bot["marks"]) for bot in read(out / "standings.json")["bots"]]
    assert standings == [("greedy", 5, []), ("first", 0, []), ("late", 0, []), ("quits", 0, [])]


def test_a_folder_ranked_by_progress_resumes_to_the_same_results(tmp_path, monkeypatch):
    out = stored(CLOSED_3, tmp_path)
    assert "first has changed" not in host(
        out, entered(out, monkeypatch), game="excelsior", measure="progress"
    )
    assert contents(out, "games/*/*") == contents(GOLDEN / CLOSED_3, "games/*/*")
    assert holds(read(out / "standings.json"), before_judging(GOLDEN / CLOSED_3))
    assert audit(out)[0].startswith(".: ok")


def test_a_class_closes_with_its_names_as_they_were_spelled(tmp_path, monkeypatch):
    out = stored(OPEN_3, tmp_path)
    bots = entered(out, monkeypatch)
    for name in ("ada", "bo"):
        (tmp_path / "class" / name).mkdir(parents=True)
        shutil.copy("bot.py", tmp_path / "class" / name)
        del bots[name]
    assert "has changed" not in host(out, bots, "--close", entries="class=exec:python3 bot.py")
    names = [bot["name"] for bot in read(out / "standings.json")["bots"]]
    assert names == ["greedy", "Zoe\N{COMBINING DIAERESIS}", "ada", "bo"]
    assert audit(out)[0].startswith(".: ok")


@pytest.mark.parametrize("name", [OPEN_4, CLOSED_4])
@pytest.mark.slow
def test_an_organisers_folder_closes_with_the_games_that_it_has(tmp_path, name):
    folder = stored(name, tmp_path)
    command = "tournament", "--config", "contest.toml", "--close"
    run = wordboard(*command, cwd=folder, env={"XDG_STATE_HOME": str(folder / "state")})
    assert (run.returncode, "has changed" in run.stdout) == (0, False), run.stderr
    assert marks(folder / "out") == {"bo": ["rerun"]}
    records = [*(GOLDEN / name).glob("out/games/*/*"), *(GOLDEN / name).glob("out/replaced/bo/1/*")]
    assert len(records) == 8
    for was in records:
        now = read(folder / was.relative_to(GOLDEN / name).with_suffix(".json"))
        assert now | {"seed": None} == read(was) | {"seed": None}


@pytest.mark.slow
def test_a_folder_of_live_entries_passes_as_it_was_judged_and_notices_a_change(tmp_path, monkeypatch):
    folder = stored(CLOSED_4, tmp_path)
    assert audit(folder / "out")[0].startswith(".: ok")
    with (folder / "class/bo/helper.py").open("a") as helper:
        helper.write("# changed")
    for _ in range(2):
        run = wordboard("tournament", "--config", "contest.toml", cwd=folder)
        assert (
            "bo has changed since it was entered: helper.py." in run.stdout,
            "ada has" in run.stdout,
        ) == (
            True,
            False,
        )
    (folder / "out/games/bo/1.json").unlink()
    assert (
        "no copy of all that it began with"
        in wordboard("tournament", "--config", "contest.toml", cwd=folder).stderr
    )


def test_an_open_folder_loses_the_keys_and_paths_that_its_release_stored(tmp_path, monkeypatch):
    out = stored(OPEN, tmp_path)
    (tmp_path / "lists").mkdir()
    shutil.copy(out / "words.txt", tmp_path / "lists/common.txt")
    manifest = out / "tournament.json"
    whole = f"python3 {tmp_path}/bot.py --key=sk-0123456789abcdef"
    manifest.write_text(manifest.read_text().replace("python3 bot.py", whole))
    host(out, entered(out, monkeypatch), "--close", dictionaries="lists", dictionary="common")
    assert [part for part in (str(tmp_path), "sk-0123") if part in manifest.read_text()] == []
    assert marks(out) == {}
