"""The docs' examples run, and give what they show."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import requests

import wordboard
from ops.processes import ROOT, free_port, running, serving, wait_for

PAGES = [ROOT / "README.md", ROOT / "dictionaries/README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def public_names(page):
    """Those in the first column of the tables under that heading."""
    tables = (ROOT / "docs/reference" / page).read_text("utf-8").split("## Public names")[1]
    return sorted(re.findall(r"`(\w+)[^`]*`", " ".join(re.findall(r"^\| (`.*?) \|", tables, re.MULTILINE))))


def shell(commands, folder, **env):
    """As in a terminal where Wordboard is installed."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "XDG_STATE_HOME": str(folder)} | env
    return subprocess.check_output(["bash", "-ec", commands], cwd=folder, env=variables, text=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name_of)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


def test_curl_examples(server):
    """In a shown answer, `...` stands for what is left out."""
    (session,) = blocks(ROOT / "README.md", "console")
    steps = re.findall(r"^\$ (.*?)\n(\{.*?)(?=^\$|\Z)", session, re.DOTALL | re.MULTILINE)
    assert len(steps) == 2
    for command, shown in steps:
        real = subprocess.check_output(command.replace("localhost:8000", server.url), shell=True, text=True)
        assert doctest.OutputChecker().check_output(re.sub(r"\n *", "", shown), real, doctest.ELLIPSIS), real


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_public_names_are_the_listed_ones():
    assert public_names("library.md") == sorted(wordboard.__all__)


def test_the_library_needs_no_web_stack():
    script = "import sys, wordboard; wordboard.load_game('excelsior').new('a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"flask", "werkzeug", "gevent", "numpy"}.isdisjoint(loaded)


@pytest.mark.slow
def test_the_recipe_for_ci(tmp_path):
    """Its schemathesis run is cut short here; tests/clients has the whole one."""
    (recipe,) = blocks(ROOT / "docs" / "testing.md", "bash")
    script = recipe.replace("8000", str(free_port())).replace(
        "/openapi.yaml", "/openapi.yaml --phases examples"
    )
    assert '"seed":"my-test"' in shell(script, tmp_path)


@pytest.mark.slow
def test_the_deployment_on_one_machine(tmp_path):
    starting, checking, *_ = blocks(ROOT / "docs/operations.md", "sh")
    with serving(*starting.split("wordboard serve")[1].split()) as server:
        printed = shell(checking.replace("http://localhost:8000", server.url), tmp_path)
    assert re.search(r'"status": ?"ok".*wordboard_requests_total', printed, re.DOTALL)


@pytest.mark.slow
def test_the_api_key_under_gunicorn(tmp_path):
    page, port = ROOT / "docs/reference/server.md", free_port()
    (tmp_path / "keyed.py").write_text(*blocks(page, "python"))
    gunicorn = f"exec {sys.executable} -m gunicorn --bind 127.0.0.1:{port}"
    command = blocks(page, "sh")[0].replace("gunicorn", gunicorn)
    url, key = f"http://127.0.0.1:{port}", {"Authorization": "Bearer choose-one"}
    with running(
        ["bash", "-c", command], tmp_path / "log", cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
    ):
        wait_for(lambda: requests.get(f"{url}/readyz", timeout=5).ok, "gunicorn")
        assert {requests.post(f"{url}/v1/excelsior/new", timeout=30).status_code for _ in range(20)} == {401}
        assert 'status="401"} 20.0' in requests.get(f"{url}/metrics", headers=key, timeout=30).text


@pytest.mark.slow
def test_the_daily_puzzle_beside_a_real_service(server, tmp_path):
    (tmp_path / "ops").symlink_to(ROOT / "ops")
    port = str(free_port())
    command = [
        sys.executable,
        "-m",
        *blocks(ROOT / "docs/front-ends.md", "sh")[-1].replace("5000", port).split(),
    ]
    with running(command, tmp_path / "log", cwd=tmp_path, env=os.environ | {"WORDBOARD_URL": server.url}):
        today = wait_for(
            lambda: requests.get(f"http://127.0.0.1:{port}/today", timeout=60).json(), "the back end"
        )
        asked = {"state": today["position"]["state"], "goal": "finish"}
        moves = requests.post(f"{server.url}/v1/excelsior/hint", json=asked, timeout=60).json()["line"]
        result = requests.post(
            f"http://127.0.0.1:{port}/days/{today['day']}/ada", json=moves, timeout=60
        ).json()
    assert result == {"place": 1, "player": "ada", "steps": today["par"], "missed": []}
