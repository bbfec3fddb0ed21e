"""A tournament starts only where it is meant to, and closes without loss."""

import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from ops.processes import WORDBOARD
from tests.command import wordboard
from tests.tournament.helpers import PAIR, audit, contents, flags, host, read
from wordboard import WordboardError


def test_closing_a_copy_leaves_the_original_able_to_close(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    out, copy = tmp_path / "out", tmp_path / "copy"
    host(out, PAIR, "--keep-open", seed=None)
    shutil.copytree(out, copy)
    host(copy, PAIR, "--close", seed=None)
    host(out, PAIR, "--close", seed=None)
    assert audit(out)[0].startswith(".: ok")
    assert contents(out, "standings.*") == contents(copy, "standings.*")


def test_a_folder_of_entries_keeps_a_contest_open_until_it_is_closed(settings, tmp_path):
    out = tmp_path / "out"
    kept = re.search(r"master seed is kept in (.*)\.", host(out, {}, config=settings, seed=None, games=1))[1]
    assert "is kept in" not in host(out, {}, config=settings, seed=None, games=1)
    master = Path(kept).read_bytes()
    assert not any(master in data or b"sys.stdin" in data for data in contents(out).values())
    host(out, {}, "--close", config=settings, seed=None, games=1)
    assert read(out / "tournament.json")["master_seed"] == master.decode()
    assert not any(b"sys.stdin" in data for data in contents(out).values())  # the entries' code


@pytest.mark.parametrize("flag", ["--withdraw", "--reinstate", "--rerun"])
def test_a_flag_that_needs_a_tournament_starts_none(tmp_path, flag):
    with pytest.raises(WordboardError, match=f"no tournament in .*typo, so {flag} has nothing"):
        host(tmp_path / "typo", PAIR, flag, "random")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_first_run_with_close_says_that_it_starts_a_new_one(tmp_path):
    first, second = (wordboard(*flags(PAIR, game="excelsior"), "--close", cwd=tmp_path) for _ in range(2))
    assert (first.returncode, "Starting a new one" in first.stderr) == (0, True)
    assert (second.returncode, second.stderr) == (0, "")


@pytest.mark.parametrize(("answer", "status"), [(b"\n", 2), (b"y\n", 0)])
@pytest.mark.slow
def test_at_a_terminal_it_asks_first(tmp_path, answer, status):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [*WORDBOARD, *flags(PAIR, game="excelsior"), "--close"]
    run = subprocess.run(command, stdin=terminal, stdout=terminal, stderr=terminal, cwd=tmp_path, timeout=120)
    os.close(terminal)
    os.close(keyboard)
    assert (run.returncode, (tmp_path / "out").exists()) == (status, status == 0)


@pytest.mark.parametrize("name", ["0.json:Zone.Identifier", "Icon\r", "._0.json", "Thumbs.db", "desktop.ini"])
def test_what_a_system_leaves_in_a_folder_is_passed_over(tmp_path, name):
    (tmp_path / name).touch()
    host(tmp_path, PAIR, games=1)
    for folder in ("games", "games/random"):
        (tmp_path / folder / name).touch()
    host(tmp_path, PAIR, games=1)
    assert audit(tmp_path)[0].startswith(".: ok")
