"""Installed outside the checkout, into an empty environment, with no compiler, it serves and plays."""

import shutil
import subprocess
import sys
from functools import partial

import pytest

from ops.processes import ROOT, serving
from tests.boards import golden
from tests.client import Client
from wordboard.engine.registry import GAMES

run = partial(subprocess.run, check=True)
PIP = [sys.executable, "-m", "pip", "--quiet"]


def wheel(folder):
    run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT])
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__"))
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (
        ["init", "--quiet"],
        ["add", "."],
        ["commit", "--quiet", "--no-gpg-sign", "--message", "all"],
    ):
        run([*git, *step])
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
@pytest.mark.slow
def test_it_serves_and_plays(tmp_path, source):
    scripts = tmp_path / "venv" / "bin"
    run([sys.executable, "-m", "venv", "--without-pip", scripts.parent])
    pins = ["--constraint", ROOT / "ops" / "constraints.txt"]
    run(
        [
            *PIP,
            "--python",
            scripts / "python",
            "install",
            "--no-compile",
            "--only-binary",
            ":all:",
            *pins,
            source(tmp_path / "source"),
        ]
    )
    with serving(command=[scripts / "wordboard", "serve"], cwd=tmp_path) as server:
        api = Client(server.url)
        assert [api.call(name, "replay", **golden(name))["over"] for name in GAMES] == [True, True]
        assert api.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
