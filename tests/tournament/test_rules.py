"""A tournament and `check-bot` play the rules that they are given."""

import pytest

from tests import second_rules
from tests.command import wordboard
from tests.tournament.helpers import PAIR, PYTHON, audit, host, read
from wordboard import WordboardError

OUTSIDE = f"exec:{PYTHON} -m wordboard bot random"


@pytest.fixture(autouse=True)
def away_from_the_tests(tmp_path, monkeypatch):
    """A bot cannot import from the folder in which its referee is run."""
    monkeypatch.chdir(tmp_path)


def test_the_rules_reach_the_bots_the_records_and_the_audit(tmp_path):
    out, settings = tmp_path / "out", {"games": 1, "max_turns": 9}
    (tmp_path / "t.toml").write_text("rules = 2")
    with second_rules.registered():
        host(out, PAIR | {"outside": OUTSIDE}, config=tmp_path / "t.toml", pass_env="PYTHONPATH", **settings)
        assert audit(out)[0].startswith(".: ok")
        with pytest.raises(WordboardError, match="rules was 2, and is now 1"):
            host(out, PAIR, **settings)
    for record in map(read, (out / f"games/{name}/0.json" for name in (*PAIR, "outside"))):
        assert (record["rules"], record["meta"]["outcome"]) == (2, "finished")
        assert len(record["moves"]) == second_rules.LAST_TURN
    assert "There are no rules 2" in audit(out)[0]


def test_check_bot_takes_the_rules():
    flags = "--game=wordmove", "--rules=2", "--time-ms=20000", "--pass-env=PYTHONPATH"
    run = wordboard("check-bot", OUTSIDE, *flags, env=second_rules.ENV)
    assert (run.returncode, f"plays {second_rules.LAST_TURN} legal turns" in run.stdout) == (0, True)
