"""Clients generated from openapi.yaml, unedited, pass their type checkers and play both games."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ops.processes import ROOT
from tests.boards import GOLDEN, golden
from tests.command import run_schemathesis

HERE = Path(__file__).parent
EXPECTED = f"{golden('excelsior')['score']} game_over\n{golden('wordmove')['score']}\n"
PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(HERE / "node_modules/.bin"), os.environ["PATH"]]
)


def run(folder, *command):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": PATH}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_python(server, tmp_path):
    contract = ROOT / "openapi.yaml"
    run(
        tmp_path,
        "openapi-python-client",
        "generate",
        "--path",
        contract,
        "--output-path",
        "client",
        "--fail-on-warning",
    )
    client = tmp_path / "client"
    shutil.copy(HERE / "play.py", client)
    run(client, "mypy", "--strict", "wordboard_client", "play.py")
    assert run(client, "python", "play.py", server.url, GOLDEN) == EXPECTED


def test_typescript(server, tmp_path):
    for name in ("play.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    run(tmp_path, "openapi-typescript", ROOT / "openapi.yaml", "--output", "wordboard.ts")
    run(tmp_path, "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "play.ts")
    assert run(tmp_path, "node", "play.js", server.url, GOLDEN) == EXPECTED


def test_a_users_unconfigured_schemathesis_run(tmp_path):
    run_schemathesis(tmp_path)
