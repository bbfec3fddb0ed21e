"""A bot's name may be any text, and stays text."""

import codecs
import csv

import pytest

from tests.command import complaint
from tests.tournament.helpers import PYTHON, audit, flags, host, outcomes, play, read, unruly
from wordboard import WordboardError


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


def test_names_stay_text(tmp_path):
    names = ["../up", "@SUM(A1)", "<img src>", ".", "żółw"]
    play(tmp_path, dict.fromkeys(names, "builtin:random") | {"noise": unruly("garbage")}, games=1)
    folders = {path.name for path in (tmp_path / "out/games").iterdir()}
    assert folders == {"%2E.%2Fup", "%40SUM%28A1%29", "%3Cimg%20src%3E", "%2E", "żółw", "noise"}
    with (tmp_path / "out/standings.csv").open(encoding="utf-8") as file:
        assert "'@SUM(A1)" in [row["name"] for row in csv.DictReader(file)]
    assert audit(tmp_path / "out")[0].startswith(".: ok")
    assert "<img" not in (tmp_path / "out/live/index.html").read_text("utf-8")
    assert "<img" not in (tmp_path / "out/report.html").read_text("utf-8")


def test_a_name_that_the_locale_cannot_spell(tmp_path):
    (tmp_path / "t.toml").write_text('bots."żółw".player = "builtin:random"', "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "set PYTHONUTF8=1" in complaint(*flags({}, config="t.toml"), cwd=tmp_path, env=ascii_only)


def test_the_table_tells_excel_its_encoding(tmp_path):
    host(tmp_path, {"Zoë": "builtin:random"})
    table = (tmp_path / "standings.csv").read_bytes()
    assert table.startswith(codecs.BOM_UTF8 + b"place,name,")
    assert "\n1,Zoë,".encode() in table
    assert audit(tmp_path)[0].startswith(".: ok")
