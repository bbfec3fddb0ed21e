"""An organiser's slip loses nothing, and reveals nothing."""

import os
import pty
import shutil
import subprocess

import pytest

from ops.processes import WORDBOARD, free_port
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


@pytest.mark.parametrize(
    ("seed", "variable", "value", "kept"),
    [
        ("1", "DEBUG", "1", True),
        ("1", "PYTHONHASHSEED", "1", True),
        ("2026", "SEED", "2026", False),
        ("2026", "my_seed", "2026", False),
        ("2026", "SEED", "7", True),
        ("practice", "TOOLS", "/home/ada/practice/bin", True),
        ("practice", "WORD", "practice", False),
        ("practice", "FLAGS", "--seed=practice --close", False),
        ("0123456789abcdef", "OUT", "results-0123456789abcdef", False),
    ],
)
def test_a_variable_is_hidden_only_if_it_gives_the_seed_away(
    tmp_path, monkeypatch, seed, variable, value, kept
):
    monkeypatch.setenv(variable, value)
    host(
        tmp_path,
        {"tell": f"exec:sh -c 'printf %s \"${variable}\" >&2'"},
        "--no-clean-env",
        games=1,
        seed=seed,
    )
    assert read(tmp_path / "games/tell/0.json")["meta"]["stderr"] == (value if kept else "")


@pytest.mark.parametrize("login", [":secret", "secret", "ada:secret", ""])
def test_a_url_with_a_login_is_refused_and_not_repeated(tmp_path, login):
    with pytest.raises(WordboardError, match="password in `headers`") as caught:
        host(tmp_path, {"web": f"http://{login}@127.0.0.1:{free_port()}/"})
    assert ("secret" in caught.value.detail, contents(tmp_path)) == (False, {})


@pytest.mark.parametrize("flag", ["--withdraw", "--reinstate", "--rerun"])
def test_a_flag_that_needs_a_tournament_starts_none(tmp_path, flag):
    with pytest.raises(WordboardError, match=f"no tournament in .*typo, so {flag} has nothing"):
        host(tmp_path / "typo", PAIR, flag, "random")
    assert list(tmp_path.iterdir()) == []


def test_a_file_may_withdraw_a_bot_from_the_start(tmp_path):
    (tmp_path / "t.toml").write_text('withdraw = ["random"]')
    host(tmp_path / "out", PAIR, config=tmp_path / "t.toml")
    assert read(tmp_path / "out/standings.json")["withdrawn"] == ["random"]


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


def test_verify_says_what_it_cannot_check(tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    assert "its deal is still secret" in audit(tmp_path / "games/random/0.sealed")[0]
    host(tmp_path, PAIR, "--close")
    assert "live/provisional.json are not checked" in audit(tmp_path)[2]


@pytest.mark.parametrize("name", ["0.json:Zone.Identifier", "Icon\r", "._0.json", "Thumbs.db", "desktop.ini"])
def test_what_a_system_leaves_in_a_folder_is_passed_over(tmp_path, name):
    (tmp_path / name).touch()
    host(tmp_path, PAIR, games=1)
    for folder in ("games", "games/random"):
        (tmp_path / folder / name).touch()
    host(tmp_path, PAIR, games=1)
    assert audit(tmp_path)[0].startswith(".: ok")
