"""A folder with a subfolder for each entry, as a class hands in."""

import os
import shutil

import pytest

from tests.tournament.helpers import CLASS_SETTINGS, PYTHON, audit, host, outcomes, read
from wordboard import WordboardError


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
    settings.write_text(CLASS_SETTINGS + '[bots.ada]\nplayer = "exec:false"')
    host(tmp_path / "out", {}, config=settings, games=1)
    assert outcomes(tmp_path / "out") == {"ada": "crash", "Zoë%20B": "turn_limit"}


def test_every_entry_that_cannot_start_is_named_and_may_be_withdrawn(settings, tmp_path):
    for name in ("bo", "cy"):
        (tmp_path / "class" / name).mkdir()
    with pytest.raises(WordboardError, match=r"Bot 'bo': there is no file .*Bot 'cy': there is no file"):
        host(tmp_path / "out", {}, config=settings)
    settings.write_text('withdraw = ["bo", "cy"]' + CLASS_SETTINGS)
    host(tmp_path / "out", {}, config=settings, games=1)
    assert len(outcomes(tmp_path / "out")) == 2


def test_a_folder_without_subfolders_is_refused(settings, tmp_path):
    with pytest.raises(WordboardError, match="each needs a subfolder"):
        host(tmp_path / "out", {}, entries=f"{tmp_path}/class/ada=exec:true")
