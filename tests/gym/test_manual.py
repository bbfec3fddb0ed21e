"""The scripts of docs/training.md, run as a reader would. tests/test_docs.py runs its other examples."""

import shlex
import subprocess
import sys

import pytest

from ops.processes import ROOT
from tests.command import wordboard
from tests.test_docs import blocks


@pytest.mark.slow
def test_the_policy_learns_and_plays_as_a_bot(tmp_path):
    *_, train, policy = blocks(ROOT / "docs" / "training.md", "python")
    printed = subprocess.check_output([sys.executable, "-W", "error", "-c", train], cwd=tmp_path, text=True)
    first, *_, last = (float(line.split()[0]) for line in printed.splitlines())
    assert last > max(first, 7)
    (tmp_path / "policy.py").write_text(policy)
    entry = "exec:" + shlex.join([sys.executable, "policy.py"])
    run = wordboard("check-bot", "--game", "excelsior", entry, cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
