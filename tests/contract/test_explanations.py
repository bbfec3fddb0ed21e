"""The contract explains itself, and what it says is true."""

import re
from urllib.parse import urljoin

import requests

from ops.processes import ROOT
from tests.client import CONTRACT, POSTS, example, problem_of
from wordboard import load_game

CODES = CONTRACT["components"]["schemas"]["Problem"]["properties"]["code"]["description"]
MEANINGS = dict(re.findall(r"^\| `(\w+)` \| [\d, ]+ \| (.+) \|$", CODES, re.MULTILINE))


def fields(node):
    """Every property, parameter and header in the contract, with its name."""
    if isinstance(node, dict):
        yield from (node.get("properties", {}) | node.get("headers", {})).items()
        if "in" in node:
            yield node["name"], node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from fields(child)


def test_every_field_says_what_it_means():
    """In words of its own: that a field is a cell does not say which cell."""
    found = list(fields(CONTRACT))
    assert {"score", "over", "events", "id", "Retry-After"} <= dict(found).keys()
    assert [name for name, field in found if len(field.get("description", "").split()) < 2] == []


def test_a_games_tag_holds_its_instructions(name):
    (tag,) = (tag for tag in CONTRACT["tags"] if tag["name"] == name)
    assert " ".join(load_game(name).instructions.split()) in " ".join(tag["description"].split())


def test_a_move_example_starts_from_the_deal(name):
    dealt = example(POSTS[f"/v1/{name}/new"]["responses"]["200"])
    assert example(POSTS[f"/v1/{name}/move"]["requestBody"])["state"] == dealt["state"]


def test_every_code_that_the_service_or_its_proxy_answers_has_a_meaning(api):
    source = "".join(
        path.read_text("utf-8")
        for folder in ("api", "core", "engine", "games", "wire")
        for path in (ROOT / "service/wordboard" / folder).rglob("*.py")
    )
    raised = set(re.findall(r'(?:Refused|Malformed|WordboardError|__init__)\(\s*"(\w+)"', source))
    proxied = set(re.findall(r'"code":"(\w+)"', (ROOT / "ops/nginx/nginx.conf").read_text("utf-8")))
    raised.add(api.get("/docs", headers={"Range": "bytes=99999-"}).json()["code"])  # Werkzeug raises this one
    never_answered = {"invalid_encoding", "invalid_setting", "invalid_word_list"}
    assert (raised | proxied) - never_answered == MEANINGS.keys()


def test_a_problems_type_leads_to_its_meaning(api):
    answer = api.send("excelsior", "new", {"dictionary": "none"})
    page = requests.get(urljoin(answer.url, answer.json()["type"]), timeout=30)
    assert page.text == f"unknown_dictionary (status 409)\n\n{MEANINGS['unknown_dictionary']}\n"
    for code, meaning in MEANINGS.items():
        assert meaning in api.get(f"/problems/{code}").text
    assert "operator" in problem_of(api.get("/problems/unauthorized"), 404)["detail"]
