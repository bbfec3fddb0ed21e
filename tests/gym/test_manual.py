"""The scripts of docs/training.md, run as a reader would. tests/test_docs.py runs its other examples."""

import os
import re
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


@pytest.mark.slow
def test_the_oldest_gymnasium_that_we_allow(tmp_path):
    (floor,) = re.findall(r'"gymnasium>=([\d.]+),', (ROOT / "pyproject.toml").read_text("utf-8"))
    install = ["install", "--quiet", "--no-deps", "--target", tmp_path, f"gymnasium=={floor}"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    # Its own vector wrappers fail that one test with any environment.
    chosen = ["tests/gym", "-m", "not slow", "-k", "not test_the_stock_vector_wrappers"]
    program = f"import gymnasium, pytest; print(gymnasium.__version__); exit(pytest.main({chosen}))"
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stdout.startswith(f"{floor}.0\n")) == (0, True), run.stdout
