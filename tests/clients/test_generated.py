"""Clients generated from openapi.yaml, unedited, pass their type checkers and play both games."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import flask
import pytest
from werkzeug.serving import make_server

from ops.processes import ROOT
from tests.boards import GOLDEN, golden
from tests.command import run_schemathesis
from wordboard.wsgi import create_app

HERE = Path(__file__).parent
EXPECTED = f"{golden('excelsior')['score']} game_over\n{golden('wordmove')['score']}\n"
PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(HERE / "node_modules/.bin"), os.environ["PATH"]]
)
RELEASED = ROOT / "ops/released/openapi.yaml"
TSC = ("tsc", "--strict", "--target", "es2022")
# These gain no field, since requests are strict.
SENT_BACK = {"state", "move", "moves", "line", "solution"}


def with_a_new_field(value):
    if isinstance(value, list):
        return list(map(with_a_new_field, value))
    if isinstance(value, dict):
        kept = {key: each if key in SENT_BACK else with_a_new_field(each) for key, each in value.items()}
        return kept | {"added_later": [1]}
    return value


@pytest.fixture(scope="module")
def later():
    """The address of a service that answers as a later release may: with one more field in every object."""
    app = create_app()

    @app.after_request
    def add_fields(answer):
        if flask.request.method == "POST":
            answer.data = json.dumps(with_a_new_field(answer.json))
        return answer

    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def run(folder, *command, **variables):
    variables = os.environ | {"PATH": PATH} | variables
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def documented(start, url):
    """The words of the manual's one command that starts so."""
    manual = (ROOT / "docs/front-ends.md").read_text("utf-8").replace("\\\n", "")
    (command,) = re.findall(rf"^{start} .*", manual, re.M)
    return command.replace("http://localhost:8000", url).split()


def typescript_project(folder, *names):
    for name in names:
        shutil.copy(HERE / name, folder)
    (folder / "node_modules").symlink_to(HERE / "node_modules")


def go_declarations(folder):
    """Each type, function and field of a generated client, with its file."""
    declaration = re.compile(r"^(?:type|func) .*|^\t\w+ \S+(?= `json)", re.M)
    found = {
        (path.name, each) for path in folder.glob("*.go") for each in declaration.findall(path.read_text())
    }
    assert ("model_excelsior_position.go", "\tState ExcelsiorState") in found
    return found


@pytest.mark.parametrize("contract", ["openapi.yaml", "ops/released/openapi.yaml"])
def test_python(later, tmp_path, contract):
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
    assert run(client, "python", "play.py", later, GOLDEN) == EXPECTED


def test_typescript(later, tmp_path):
    typescript_project(tmp_path, "play.ts", "requests.ts", "exact.ts", "package.json")
    run(tmp_path, *documented("npx openapi-typescript", later)[1:])
    run(tmp_path, *TSC, "--module", "nodenext", "play.ts", "requests.ts", "exact.ts")
    assert run(tmp_path, "node", "play.js", later, GOLDEN) == EXPECTED


def test_the_typescript_that_we_compile_suits_the_last_release_too(tmp_path):
    typescript_project(tmp_path, "play.ts", "requests.ts", "package.json")
    run(tmp_path, "openapi-typescript", RELEASED, "--output", "wordboard.ts")
    run(tmp_path, *TSC, "--module", "nodenext", "play.ts", "requests.ts")


def test_openapi_generators_typescript(later, tmp_path):
    printed = run(tmp_path, *documented("openapi-generator-cli .* -g typescript-fetch", later))
    # The flag that it needs must hide no fault but its dislike of our links.
    faults = re.findall(r"^\t-(?!Unused model).*", printed, re.M)
    assert faults
    assert [
        fault for fault in faults if not re.search(r"links\.\w+\.requestBody is not of type", fault)
    ] == []
    typescript_project(tmp_path, "play-generator.ts")
    run(tmp_path, *TSC, "--module", "commonjs", "play-generator.ts")
    assert run(tmp_path, "node", "play-generator.js", later, GOLDEN) == EXPECTED


def test_openapi_generators_go(later, tmp_path):
    """Its one library comes from Debian's golang-gopkg-validator.v2-dev, so Go runs without modules."""
    project = shutil.copytree(HERE / "go-generator", tmp_path / "src/play")
    command = documented("openapi-generator-cli .* -g go", later)
    run(project, *command)
    without_modules = {"GO111MODULE": "off", "GOPATH": f"{tmp_path}:/usr/share/gocode"}
    assert run(project, "go", "run", ".", later, GOLDEN, **without_modules) == EXPECTED

    run(tmp_path, *(RELEASED if word.startswith(later) else word for word in command))
    assert go_declarations(tmp_path / "client") - go_declarations(project / "client") == set()


@pytest.mark.skipif(not shutil.which("oapi-codegen"), reason="oapi-codegen is not installed")
def test_oapi_codegen(later, tmp_path):
    project = shutil.copytree(HERE / "go-oapi-codegen", tmp_path / "play")
    (project / "client").mkdir()
    run(project / "client", *documented("oapi-codegen", later))
    run(project, "go", "mod", "init", "play")
    run(project, "go", "mod", "tidy")
    assert run(project, "go", "run", ".", later, GOLDEN) == EXPECTED


def test_a_users_unconfigured_schemathesis_run(tmp_path):
    run_schemathesis(tmp_path)
