"""Clients generated from openapi.yaml, unedited, pass their type checkers and play both games."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("contract", ["openapi.yaml", "ops/released/openapi.yaml"])
def test_python(server, tmp_path, contract):
    """A client of the last release must play against today's service too."""
    run(
        tmp_path,
        "openapi-python-client",
        "generate",
        "--path",
        ROOT / contract,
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


def test_openapi_generator(server, tmp_path):
    (command,) = re.findall(
        r"^openapi-generator-cli .*", (ROOT / "docs/front-ends.md").read_text("utf-8"), re.M
    )
    printed = run(tmp_path, *command.replace("http://localhost:8000", server.url).split())
    # The flag that it needs must hide no fault but its dislike of our links.
    faults = re.findall(r"^\t-(?!Unused model).*", printed, re.M)
    assert faults
    assert [
        fault for fault in faults if not re.search(r"links\.\w+\.requestBody is not of type", fault)
    ] == []
    shutil.copy(HERE / "play-generator.ts", tmp_path)
    (tmp_path / "node_modules").symlink_to(HERE / "node_modules")
    run(tmp_path, "tsc", "--strict", "--module", "commonjs", "--target", "es2022", "play-generator.ts")
    assert run(tmp_path, "node", "play-generator.js", server.url, GOLDEN) == EXPECTED


def test_a_users_unconfigured_schemathesis_run(tmp_path):
    run_schemathesis(tmp_path)
