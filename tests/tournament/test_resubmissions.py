"""Seeing that an entry has changed, and playing it again without losing anything."""

import pytest

from tests.tournament.helpers import host, write


@pytest.fixture(autouse=True)
def in_the_contests_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changes(bots, **settings):
    said = host("out", bots, games=1, **settings).splitlines()
    return [
        line.replace(" has changed since its games were played", "") for line in said if "has changed" in line
    ]


@pytest.mark.parametrize(
    ("bots", "entries"), [({}, "class=exec:sh ./bot.sh"), ({"ada": "exec:sh class/ada/bot.sh"}, None)]
)
def test_any_source_file_in_its_own_folder_changes_an_entry(tmp_path, bots, entries):
    ada = tmp_path / "class/ada"
    write(ada, "bot.sh", "helper.py", "lib/Old.java", "same.c")
    assert changes(bots, entries=entries) == []
    write(ada, "log.txt", "__pycache__/helper.pyc", ".git/hook.sh", "._helper.py", "node_modules/a/index.js")
    assert changes(bots, entries=entries) == []
    write(ada, "helper.py", "lib/new.mjs", text="changed")
    (ada / "lib/Old.java").unlink()
    assert changes(bots, entries=entries) == ["ada: helper.py, lib/Old.java, lib/new.mjs."]
    write(ada, "bot.sh", text="changed")
    assert changes(bots, entries=entries)[0].count("bot.sh") == 1


@pytest.mark.parametrize("folder", [".", "bots"])
def test_a_neighbours_file_changes_no_entry(tmp_path, folder):
    bots = {name: f"exec:sh {folder}/{name}.sh" for name in "ab"}
    write(tmp_path / folder, "a.sh")
    assert changes({"a": bots["a"]}) == []
    write(tmp_path / folder, "b.sh")
    assert changes(bots) == []
    write(tmp_path / folder, "b.sh", "c.sh", text="changed")
    assert changes(bots) == [f"b: {folder}/b.sh."]


def test_a_large_entry_keeps_the_manifest_small(tmp_path):
    write(tmp_path / "ada", "bot.sh", *(f"vendor/{number}.py" for number in range(1000)))
    assert changes({"ada": "exec:sh ada/bot.sh"}) == []
    assert (tmp_path / "out/tournament.json").stat().st_size < 30_000
    write(tmp_path / "ada", "vendor/999.py", text="changed")
    assert changes({"ada": "exec:sh ada/bot.sh"}) == ["ada: other files."]
