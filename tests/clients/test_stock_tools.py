"""The tools that a team points at a contract first, each with its default rules."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import requests

from ops.processes import ROOT, free_port, running, wait_for
from tests.client import CONTRACT, example, resolve

TOOLS = Path(__file__).with_name("node_modules") / ".bin"
OPENAPI = ROOT / "openapi.yaml"
QUIET = os.environ | {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


def lint(folder, tool, *flags):
    command = [TOOLS / tool, "lint", OPENAPI, "--format", "json", *flags]
    done = subprocess.run(command, cwd=folder, env=QUIET, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_redocly_misses_only_a_licence(tmp_path):
    assert [each["ruleId"] for each in lint(tmp_path, "redocly")["problems"]] == ["info-license"]


def test_spectral_finds_nothing(tmp_path):
    (tmp_path / ".spectral.yaml").write_text("extends: spectral:oas")
    assert lint(tmp_path, "spectral", "--quiet") == []


@pytest.fixture(scope="module")
def mock(tmp_path_factory):
    port = str(free_port())
    with running(
        [TOOLS / "prism", "mock", OPENAPI, "--port", port], tmp_path_factory.mktemp("prism") / "log"
    ):
        url = f"http://127.0.0.1:{port}"
        wait_for(lambda: requests.get(f"{url}/readyz", timeout=5).ok, "Prism", seconds=90)
        yield url


@pytest.mark.parametrize("path", CONTRACT["paths"])
def test_prism_answers_each_call_with_its_true_example(mock, path):
    ((method, operation),) = CONTRACT["paths"][path].items()
    body = example(operation["requestBody"]) if method == "post" else None
    answer = requests.request(method, mock + path.format(id="excelsior", word="coss"), json=body, timeout=30)
    ((kind, media),) = operation["responses"]["200"]["content"].items()
    assert (answer.text if kind == "text/plain" else answer.json()) == resolve(media["examples"]["demo"])[
        "value"
    ]
