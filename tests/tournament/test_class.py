"""A folder of entries, and `check-bot` on a tournament's settings."""

import os
import shutil

import pytest

from tests.command import complaint, wordboard
from tests.tournament.helpers import PYTHON, audit, host, read
from wordboard import WordboardError

BOT = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0]}), flush=True)
"""
SETTINGS = f"""
game = "excelsior"
out = "out"
max_turns = 5
time_ms = 20000
[entries.class]
player = "exec:{PYTHON} bot.py"
"""


@pytest.fixture
def settings(tmp_path):
    for name in ("ada", "Zoe\N{COMBINING DIAERESIS} B"):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "bot.py").write_text(BOT)
    for junk in ("__MACOSX", ".git", "__pycache__"):
        (tmp_path / "class" / junk).mkdir()
    (tmp_path / "class/README.txt").touch()
    (tmp_path / "t.toml").write_text(SETTINGS)
    return tmp_path / "t.toml"


def outcomes(out):
    return {path.parent.name: read(path)["meta"]["outcome"] for path in out.glob("games/*/0.json")}


def test_each_subfolder_is_a_bot_by_file_or_by_flag(settings, tmp_path, monkeypatch):
    host(tmp_path / "out", {}, config=settings, games=1)
    assert outcomes(tmp_path / "out") == {"ada": "turn_limit", "Zoë%20B": "turn_limit"}
    manifest = read(tmp_path / "out/tournament.json")
    monkeypatch.chdir(tmp_path)
    host("out", {}, entries=f"./class/=exec:{PYTHON} bot.py", games=1)
    assert read(tmp_path / "out/tournament.json") == manifest


def test_a_subfolder_is_entered_whatever_its_name(settings, tmp_path):
    names = [
        "Ann\xa0Lee",
        "山田\u3000花子",
        "علی\u200cرضا",
        "x" * 65,
        "한" * 66,
        "y " * 127,
        "y " * 126 + "z",
    ]
    odd = {"two\nlines": "two\ufffdlines", os.fsdecode(b"Jos\xe9"): "Jos\ufffd", "\xa0": "'\\xa0'"}
    for name in (*names, *odd):
        shutil.copytree(tmp_path / "class/ada", tmp_path / "class" / name)
    host(tmp_path / "out", {}, config=settings, games=1)
    bots = read(tmp_path / "out/standings.json")["bots"]
    played = {bot["name"] for bot in bots if bot["outcomes"]["turn_limit"]}
    assert played == {*names, *odd.values(), "ada", "Zoë B"}
    typed = ["Ann Lee", "علیرضا", "Zoe\N{COMBINING DIAERESIS} B"]
    host(tmp_path / "out", {}, *(f"--withdraw={name}" for name in typed), config=settings, games=1)
    assert read(tmp_path / "out/standings.json")["withdrawn"] == [names[0], "Zoë B", names[2]]
    assert audit(tmp_path / "out")[0].startswith(".: ok")


def test_a_bot_on_the_library_may_have_the_longest_name(tmp_path):
    host(tmp_path, {"x" * 255: f"exec:{PYTHON} -m wordboard bot random"}, game="excelsior", games=1)
    assert list(outcomes(tmp_path).values()) == ["turn_limit"]


def test_a_name_is_the_same_as_a_mac_spells_it(tmp_path):
    keyboard, mac = "Zoë", "Zoe\N{COMBINING DIAERESIS}"
    host(tmp_path, {mac: "builtin:random"}, "--keep-open", game="excelsior")
    (tmp_path / "games" / keyboard).rename(tmp_path / "games" / mac)
    host(tmp_path, {keyboard: "builtin:random"}, "--close", game="excelsior")
    assert len(read(tmp_path / "tournament.json")["history"]) == 1
    assert audit(tmp_path)[0].startswith(".: ok")
    with pytest.raises(WordboardError, match="Two bots"):
        host(tmp_path, dict.fromkeys((keyboard, mac), "builtin:random"), game="excelsior")


@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_is_the_same_by_its_absolute_path(settings, tmp_path, monkeypatch, order):
    for start, folder in [(tmp_path, "class"), (tmp_path.parent, tmp_path / "class")][::order]:
        monkeypatch.chdir(start)
        host(tmp_path / "out", {}, entries=f"{folder}=exec:{PYTHON} bot.py", games=1)
    assert len(read(tmp_path / "out/tournament.json")["history"]) == 2
    other = shutil.copytree(tmp_path / "class", tmp_path / "other")
    with pytest.raises(WordboardError, match="another setting for cwd"):
        host(tmp_path / "out", {}, entries=f"{other}=exec:{PYTHON} bot.py", games=1)


def test_a_table_of_its_own_replaces_a_subfolder(settings, tmp_path):
    settings.write_text(SETTINGS + '[bots.ada]\nplayer = "exec:false"')
    host(tmp_path / "out", {}, config=settings, games=1)
    assert outcomes(tmp_path / "out") == {"ada": "crash", "Zoë%20B": "turn_limit"}


def test_every_entry_that_cannot_start_is_named_and_may_be_withdrawn(settings, tmp_path):
    for name in ("bo", "cy"):
        (tmp_path / "class" / name).mkdir()
    with pytest.raises(WordboardError, match=r"Bot 'bo': there is no file .*Bot 'cy': there is no file"):
        host(tmp_path / "out", {}, config=settings)
    settings.write_text('withdraw = ["bo", "cy"]' + SETTINGS)
    host(tmp_path / "out", {}, config=settings, games=1)
    assert len(outcomes(tmp_path / "out")) == 2


def test_a_folder_without_subfolders_is_refused(settings, tmp_path):
    with pytest.raises(WordboardError, match="each needs a subfolder"):
        host(tmp_path / "out", {}, entries=f"{tmp_path}/class/ada=exec:true")


@pytest.mark.slow
def test_check_bot_tries_every_entry(settings, tmp_path):
    (tmp_path / "class/bo").mkdir()
    run = wordboard("check-bot", "--config", settings)
    assert (run.returncode, run.stdout.count("plays 5 legal turns")) == (1, 2)
    assert run.stdout.endswith("\nFailed: bo.\n")
    assert "no outside bot 'eve'; they have Zoë B, ada, bo" in complaint(
        "check-bot", "--config", settings, "eve"
    )


@pytest.mark.parametrize(
    ("line", "flags"), [("", []), ("", ["--no-clean-env"]), ("pass_env = ['LEVEL']", [])]
)
@pytest.mark.slow
def test_check_bot_gives_a_bot_the_tournaments_variables(settings, tmp_path, line, flags):
    (tmp_path / "class/ada/bot.py").write_text("import os\nos.environ['LEVEL']\n" + BOT)
    settings.write_text(line + SETTINGS)
    run = wordboard("check-bot", "ada", "--config", settings, *flags, env={"LEVEL": "1"})
    assert (run.returncode, "KeyError" in run.stdout) == ((0, False) if line or flags else (1, True))
