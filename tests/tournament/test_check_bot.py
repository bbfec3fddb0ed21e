"""`check-bot`, on one bot or on a tournament's settings."""

import pytest
from click.testing import CliRunner

from tests.command import complaint, wordboard
from tests.tournament.helpers import CLASS_SETTINGS, PLAIN_BOT, STARTERS, unruly, wordy
from wordboard.cli.check_bot import check_bot


def test_check_bot_passes_a_good_bot():
    run = wordboard("check-bot", STARTERS["python"], "--time-ms", 20_000)
    assert (run.returncode, run.stdout.count("exits when its input closes")) == (0, 2)


def test_check_bot_says_what_to_mend(tmp_path):
    run = wordboard("check-bot", unruly("exit"), "--game", "excelsior", "--time-ms", 20_000, cwd=tmp_path)
    assert run.returncode == 1
    assert "status 1 before answering" in run.stdout
    assert "last words" in run.stdout


def test_check_bot_shows_the_counts_that_are_kept():
    bot = wordy({"counts": {"tokens": 812, "Not Kept": 1}}, *[{}] * 40)
    run = CliRunner().invoke(check_bot, [bot, "--game=excelsior", "--time-ms=20000"])
    assert "sends counts: tokens 812. Kept are at most 16 names" in run.stdout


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
    (tmp_path / "class/ada/bot.py").write_text("import os\nos.environ['LEVEL']\n" + PLAIN_BOT)
    settings.write_text(line + CLASS_SETTINGS)
    run = wordboard("check-bot", "ada", "--config", settings, *flags, env={"LEVEL": "1"})
    assert (run.returncode, "KeyError" in run.stdout) == ((0, False) if line or flags else (1, True))
