"""Seeing that an entry has changed, and playing it again without losing anything."""

import os
import shutil
from pathlib import Path

import pytest
from click import Abort

from ops.processes import running
from tests.command import WORDBOARD, wordboard
from tests.tournament.helpers import (
    PAIR,
    PYTHON,
    UNRULY,
    contents,
    flags,
    held_at_the_gate,
    host,
    marks,
    read,
    write,
)
from wordboard import WordboardError
from wordboard.tournament.play import venues
from wordboard.tournament.play.referee import play_match

pytestmark = pytest.mark.slow

ADA = PAIR | {"ada": f"exec:{PYTHON} ada/bot.py"}


def submit(version, needs=""):
    """A bot that notes its version."""
    answer = f"{{'move': json.loads(line)['moves'][0], 'note': '{version}'}}"
    text = f"import json, os, sys\n{needs}\nfor line in sys.stdin: print(json.dumps({answer}), flush=True)"
    write(Path("ada"), "bot.py", text=text)


def versions(folder):
    return [read(path)["meta"]["notes"][0] for path in sorted(Path("out", folder).glob("*.json"))]


@pytest.fixture(autouse=True)
def in_the_contests_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changes(bots, **settings):
    said = host("out", bots, games=1, **settings).splitlines()
    return [line.replace(" has changed since it was entered", "") for line in said if "has changed" in line]


@pytest.mark.parametrize(
    ("bots", "entries"), [({}, "class=exec:sh ./bot.sh"), ({"ada": "exec:sh class/ada/bot.sh"}, None)]
)
def test_any_file_in_its_own_folder_changes_an_entry(tmp_path, bots, entries):
    ada = tmp_path / "class/ada"
    write(ada, "bot.sh", "weights.bin", "lib/Old.java", "same.c")
    assert changes(bots, entries=entries) == []
    write(ada, "__pycache__/helper.pyc", ".git/hook.sh", "._helper.py", "Thumbs.db")
    assert changes(bots, entries=entries) == []
    write(ada, "weights.bin", "lib/new.mjs", ".settings", text="changed")
    (ada / "lib/Old.java").unlink()
    assert changes(bots, entries=entries) == ["ada: .settings, lib/Old.java, lib/new.mjs, weights.bin."]


@pytest.mark.parametrize("folder", [".", "bots"])
def test_a_neighbours_file_changes_no_entry(tmp_path, folder):
    bots = {name: f"exec:sh {folder}/{name}.sh" for name in "ab"}
    write(tmp_path / folder, "a.sh")
    assert changes({"a": bots["a"]}) == []
    write(tmp_path / folder, "b.sh")
    assert changes(bots) == []
    write(tmp_path / folder, "b.sh", "c.sh", text="changed")
    assert changes(bots) == ["b: b.sh."]


def test_a_script_in_a_folder_called_bin_is_an_entrys_own(tmp_path):
    for text, changed in [("first", []), ("second", ["ada: bot.sh."])]:
        write(tmp_path, "bin/bot.sh", text=text)
        assert changes({"ada": f"exec:sh {tmp_path}/bin/bot.sh"}) == changed


def test_a_large_entry_keeps_the_manifest_small(tmp_path):
    write(tmp_path / "ada", "bot.sh", *(f"vendor/{number}.py" for number in range(1000)))
    assert changes({"ada": "exec:sh ada/bot.sh"}) == []
    assert (tmp_path / "out/tournament.json").stat().st_size < 3_000
    write(tmp_path / "ada", "vendor/999.py", text="changed")
    assert changes({"ada": "exec:sh ada/bot.sh"}) == ["ada: vendor/999.py."]


@pytest.mark.parametrize(
    ("start", "command", "mark"),
    [
        ((), f"{PYTHON} ada/bot.py", "rerun_after_reveal"),
        (("--keep-open",), f'sh -c "exec {PYTHON} ada/bot.py;"', "rerun"),
    ],
)
def test_old_games_stand_until_a_rerun_and_are_kept_after_it(start, command, mark):
    out, bots = Path("out"), PAIR | {"ada": f"exec:{command}"}
    submit("first")
    host(out, bots, *start)
    games = contents(out, "games/*/*")
    submit("second")
    for _ in range(2):
        said = host(out, bots)
        assert "ada has changed since it was entered: bot.py." in said
        assert "add: --rerun=ada\n" in said
    assert contents(out, "games/*/*") == games
    assert "The old games of ada are kept in out/replaced/ada/1." in host(out, bots, "--rerun=ada")
    submit("third")
    assert "has changed" not in host(out, bots, "--rerun=ada", "--close") + host(out, bots)
    assert [versions(folder) for folder in ("replaced/ada/1", "replaced/ada/2", "games/ada")] == [
        [version] * 2 for version in ("first", "second", "third")
    ]
    assert (marks(out), (out / "rerun").exists()) == ({"ada": [mark]}, False)
    assert wordboard("verify", *out.glob("replaced/*/*/*")).stdout.count(": ok") == 4


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("def (", "SyntaxError"),
        ("sys.stdin = (sys.__stdin__.readline() for _ in range(2))", "status 0"),
        ("print(1)", "illegal_move"),
    ],
)
def test_a_broken_resubmission_is_refused_and_changes_nothing(fault, cause):
    submit("first")
    host("out", ADA)
    before = contents(Path("out"))
    submit("second", fault)
    refused = wordboard(*flags(ADA), "--rerun=ada", "--rerun=random")
    said = refused.stderr
    assert ("Bot 'ada' fails" in said, cause in said, refused.returncode) == (True, True, 2)
    assert contents(Path("out")) == before


WEIGHED = "WEIGHTS = open(os.environ['WEIGHTS']).read()"


def weighing(path):
    """A bot whose notes are its weights."""
    submit("' + WEIGHTS + '", WEIGHED)
    write(Path(), path, text="first")
    Path("t.toml").write_text(
        f'[bots.ada]\nplayer = "exec:{PYTHON} ada/bot.py"\nenv.WEIGHTS = "{path}"\nread = ["{path}"]'
    )


def host_until(monkeypatch, action, number=1):
    """Do that just before the game of that number."""

    def play(match):
        if match.number == number:
            action()
        return play_match(match)

    with monkeypatch.context() as patched:
        patched.setattr(venues, "play_match", play)
        return host("out", {}, config="t.toml")


def test_a_change_during_a_run_is_reported_at_its_end_and_not_played(monkeypatch):
    weighing("ada/weights")
    said = host_until(monkeypatch, lambda: write(Path(), "ada/weights", text="second"))
    assert ("ada has changed since it was entered: weights." in said, versions("games/ada")) == (
        True,
        ["first"] * 2,
    )


@pytest.mark.parametrize(("path", "played"), [("ada/weights", 1), ("data/weights", 1), ("ada/weights", 0)])
def test_one_version_plays_every_game_though_it_changes_in_a_run_that_is_stopped(monkeypatch, path, played):
    def change_and_stop():
        write(Path(), path, text="second")
        raise KeyboardInterrupt

    weighing(path)
    with pytest.raises(Abort):
        host_until(monkeypatch, change_and_stop, played)
    assert f"entered: {os.path.relpath(path, 'ada')}." in host("out", {}, config="t.toml")
    assert (versions("games/ada"), marks(Path("out"))) == (["first"] * 2, {})
    host("out", {}, "--rerun=ada", config="t.toml")
    assert versions("games/ada") == ["second"] * 2


def test_a_file_that_is_read_in_place_may_not_change(tmp_path, monkeypatch):
    weighing(path := str(tmp_path / "data/weights"))
    with pytest.raises(WordboardError, match="changed during the run"):
        host_until(monkeypatch, lambda: write(Path(), path, text="second"))
    with pytest.raises(WordboardError, match="Restore its files, or play it again"):
        host("out", {}, config="t.toml")
    write(Path(), path, text="first")
    host("out", {}, config="t.toml")
    assert versions("games/ada") == ["first"] * 2


@pytest.mark.parametrize(("flag", "stands"), [("--rerun=ada", "second"), ("--keep-old=ada", "first")])
def test_a_close_waits_for_a_changed_entry(flag, stands):
    submit("first")
    host("out", ADA, "--keep-open")
    submit("second")
    before = contents(Path("out"))
    with pytest.raises(WordboardError, match=f"not closed.* add {flag}\\."):
        host("out", ADA, "--close")
    assert contents(Path("out")) == before
    host("out", ADA, "--close", flag)
    assert versions("games/ada") == [stands] * 2


def test_a_forgotten_flag_does_not_spoil_the_rest_of_a_bots_games(monkeypatch):
    monkeypatch.setenv("KEY", "a-key-of-mine")
    submit("first", "os.environ['KEY']")
    host("out", ADA, "--pass-env=KEY")
    Path("out/games/ada/1.json").unlink()
    with pytest.raises(WordboardError, match=r"(?s)Bot 'ada' fails .*KeyError: 'KEY'"):
        host("out", ADA)
    host("out", ADA, "--pass-env=KEY")
    assert versions("games/ada") == ["first"] * 2


@pytest.mark.parametrize(
    ("changed_again", "then", "stands", "reruns"),
    [
        (False, [], "new", 1),
        (False, ["--rerun=ada"], "new", 1),
        (False, ["--withdraw=ada"], "old", 1),
        (True, [], "old", 1),
        (True, ["--rerun=ada"], "new", 2),
    ],
)
def test_a_killed_rerun_loses_nothing(tmp_path, changed_again, then, stands, reruns):
    out = Path("out")
    submit("old")
    host(out, ADA, "--keep-open", games=4)
    games = contents(out, "games/*/*")
    Path("ada/bot.py").write_text(
        f"import sys; sys.argv += ['gate', '{tmp_path}']\n" + Path(UNRULY).read_text()
    )
    Path("gate").touch()
    with running([*WORDBOARD, *flags(ADA, games=4), "--rerun=ada", "--close"], tmp_path / "log") as referee:
        held_at_the_gate(tmp_path)
        referee.kill()
    assert contents(out, "games/*/*") == games  # and still sealed
    Path("gate").unlink()
    shutil.copy("out/rerun/ada/0.sealed", "played")
    if changed_again:
        submit("newer")
    host(out, ADA, *then, games=4)
    assert marks(out) == ({} if "--withdraw=ada" in then else {"ada": ["rerun"]})
    assert versions("games/ada" if stands == "old" else "replaced/ada/1") == ["old"] * 4
    assert (read(out / "games/ada/0.json")["meta"] == read(Path("played"))["meta"]) == (
        stands == "new" and not changed_again
    )
    events = [each["event"] for each in read(out / "tournament.json")["history"]]
    assert (events.count("rerun"), (out / "rerun").exists()) == (reruns, False)
