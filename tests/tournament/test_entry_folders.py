"""A folder with a subfolder or a zip file for each entry, as a class hands in."""

import os
import shutil
import zipfile

import pytest

from tests.tournament.helpers import (
    CLASS_SETTINGS,
    PLAIN_BOT,
    PYTHON,
    audit,
    contents,
    host,
    outcomes,
    play,
    read,
    write,
)
from wordboard import WordboardError


def test_each_subfolder_is_a_bot_by_file_or_by_flag(settings, tmp_path, monkeypatch):
    host(tmp_path / "out", {}, "--close", config=settings, games=1)
    assert outcomes(tmp_path / "out") == {"ada": "turn_limit", "Zoë%20B": "turn_limit"}
    manifest = read(tmp_path / "out/tournament.json")
    monkeypatch.chdir(tmp_path)
    host("out", {}, entries=f"./class/=exec:{PYTHON} bot.py", games=1)
    assert read(tmp_path / "out/tournament.json") == manifest


@pytest.mark.slow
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
    host(tmp_path / "out", {}, "--close", config=settings, games=1)
    bots = read(tmp_path / "out/standings.json")["bots"]
    played = {bot["name"] for bot in bots if bot["outcomes"]["turn_limit"]}
    assert played == {*names, *odd.values(), "ada", "Zoë B"}
    typed = ["Ann Lee", "علیرضا", "Zoe\N{COMBINING DIAERESIS} B"]
    host(tmp_path / "out", {}, *(f"--withdraw={name}" for name in typed), config=settings, games=1)
    assert read(tmp_path / "out/standings.json")["withdrawn"] == [names[0], "Zoë B", names[2]]
    assert audit(tmp_path / "out")[0].startswith(".: ok")


@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_is_the_same_by_its_absolute_path(settings, tmp_path, monkeypatch, order):
    for start, folder in [(tmp_path, "class"), (tmp_path.parent, tmp_path / "class")][::order]:
        monkeypatch.chdir(start)
        host(tmp_path / "out", {}, entries=f"{folder}=exec:{PYTHON} bot.py", games=1)
    assert len(read(tmp_path / "out/tournament.json")["history"]) == 2
    other = shutil.copytree(tmp_path / "class", tmp_path / "other")
    assert "has changed" not in host(tmp_path / "out", {}, entries=f"{other}=exec:{PYTHON} bot.py", games=1)


def test_a_table_of_its_own_replaces_a_subfolder(settings, tmp_path):
    settings.write_text(CLASS_SETTINGS + '[bots.ada]\nplayer = "exec:false"')
    host(tmp_path / "out", {}, "--close", config=settings, games=1)
    assert outcomes(tmp_path / "out") == {"ada": "crash", "Zoë%20B": "turn_limit"}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def reasons(out):
    return {path.parent.name: read(path)["meta"]["reason"] for path in out.glob("games/*/0.*")}


@pytest.mark.slow
def test_an_entry_plays_as_it_was_sent(tmp_path):
    script = f"exec {PYTHON} src/bot.py\n"
    project = {"run.sh": script, "src/bot.py": PLAIN_BOT}
    write(tmp_path / "class", "notes.txt", "deep/README.md", "unpacked.zip")
    scripts = {
        "deep/project": script,
        "unpacked": script,
        "windows": f"\ufeff#!/bin/sh\n{script}".replace("\n", "\r\n"),
    }
    for folder, text in scripts.items():
        write(tmp_path / "class" / folder, "src/bot.py", text=PLAIN_BOT)
        (tmp_path / "class" / folder / "run.sh").write_bytes(text.encode())
    zipped(tmp_path / "class/flat.zip", project)
    zipped(
        tmp_path / "class/Mac.ZIP",
        {f"a/b/{name}": project[name] for name in project} | {"__MACOSX/a/._b": ""},
    )
    zipped(
        tmp_path / "class/powershell.zip", {f"a/{name}".replace("/", "\\"): project[name] for name in project}
    )
    run = play(tmp_path, {}, entries="class=exec:sh run.sh", game="excelsior", games=1, max_turns=1)
    assert reasons(tmp_path / "out") == dict.fromkeys(
        ["deep", "unpacked", "windows", "flat", "Mac", "powershell"]
    )
    assert run.stderr.splitlines() == [
        "wordboard: class/notes.txt is skipped: an entry is a folder or a zip file.",
        "wordboard: class/unpacked.zip is skipped: its folder is entered.",
    ]


def test_an_entry_that_cannot_start_fails_alone(settings, tmp_path):
    write(tmp_path / "class", "misnamed/main.py", "damaged.zip")
    write(tmp_path / "class", "large/bot.py", text="#" * 1_000_001)
    zipped(tmp_path / "class/bomb.zip", {"bot.py": "#" * 1_000_001})
    zipped(tmp_path / "class/climbs.zip", {"bot.py": PLAIN_BOT, "../ada/bot.py": ""})
    zipped(tmp_path / "class/doubled.zip", {"bot.py": PLAIN_BOT, "bot.py/too": ""})
    zipped(tmp_path / "class/wordy.zip", {"bot.py": PLAIN_BOT, "x" * 300: ""})
    host(tmp_path / "out", {}, "--close", config=settings, games=1, size_mb=1)
    too_large = "Its files come to over 1 MB, the limit `size_mb`."
    assert {
        name: text and text.removeprefix("It could not start. ")
        for name, text in reasons(tmp_path / "out").items()
    } == {
        "ada": None,
        "Zoë%20B": None,
        "misnamed": "It has no file 'bot.py'.",
        "damaged": "Its zip file is damaged, has a password, or is packed in an unusual way.",
        "large": too_large,
        "bomb": too_large,
        "climbs": "Its zip file holds '../ada/bot.py', which would lie outside its folder.",
        "doubled": "'bot.py/too' cannot be copied: File exists.",
        "wordy": f"'{'x' * 40}...' cannot be copied: File name too long.",
    }
    assert audit(tmp_path / "out")[0].startswith(".: ok")


def test_if_no_entry_can_start_the_settings_are_refused(settings, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    settings.write_text(CLASS_SETTINGS.replace("bot.py", "bto.py"))
    with pytest.raises(
        WordboardError, match=r"Bot 'Zoë B' cannot start. .*Bot 'ada' cannot start. It has no file"
    ):
        host(tmp_path / "out", {}, config=settings)
    assert ((tmp_path / "out").exists(), contents(tmp_path / "state")) == (False, {})


@pytest.mark.slow
def test_a_build_runs_once_in_the_copy_and_confined(tmp_path):
    write(tmp_path, "grades.csv")
    write(tmp_path / "class", "ada/bot.txt", "eve/bot.txt", text=PLAIN_BOT)
    noted = "sed \"s/}), flush/, 'note': '$$'}), flush/\" bot.txt > bot.py"
    write(tmp_path / "class", "ada/build.sh", text=noted)
    write(tmp_path / "class", "eve/build.sh", text=f"cat {tmp_path}/grades.csv")
    sent, settings = (
        contents(tmp_path / "class"),
        {"entries": f"class=exec:{PYTHON} bot.py", "build": "sh build.sh"},
    )
    play(tmp_path, {}, game="excelsior", max_turns=1, **settings)
    (tmp_path / "out/games/ada/1.sealed").unlink()
    play(tmp_path, {}, game="excelsior", max_turns=1, **settings)
    assert len({read(path)["meta"]["notes"][0] for path in tmp_path.glob("out/games/ada/*")}) == 1
    assert reasons(tmp_path / "out")["eve"] == (
        "It could not start. Its build failed. It exited with status 1.\ncat: [hidden]/grades.csv: Permission denied"
    )
    assert contents(tmp_path / "class") == sent


def test_a_folder_without_subfolders_is_refused(settings, tmp_path):
    with pytest.raises(WordboardError, match="each needs a subfolder"):
        host(tmp_path / "out", {}, entries=f"{tmp_path}/class/ada=exec:true")
