"""ops/starters/daily.py, with no server: the fixtures answer its calls."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import httpx
import pytest

from ops.starters import daily
from tests.boards import GOLDEN

FIXTURES = json.loads((Path(__file__).parents[1] / "service/wordboard/fixtures.json").read_text("utf-8"))[
    "fixtures"
]
PUZZLE = FIXTURES["excelsior/puzzle"]["answer"]


def answer(request):
    """Where the service would pick a seed, it is `demo`."""
    asked = request.url.path, {"seed": "demo"} | json.loads(request.content)
    (fixture,) = (each for each in FIXTURES.values() if (each["path"], each.get("body")) == asked)
    return httpx.Response(fixture["status"], json=fixture["answer"])


def moves(name):
    record = FIXTURES[f"excelsior/puzzle-{name}"]["body"]
    return record["moves"][record["start"] :]


@pytest.fixture
def service():
    return Mock(side_effect=answer)


@pytest.fixture
def site(service, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        daily, "wordboard", httpx.Client(base_url="http://fixtures", transport=httpx.MockTransport(service))
    )
    return daily.app.test_client()


@pytest.fixture
def day(site):
    return f"/days/{site.get('/today').json['day']}"


def test_a_days_puzzle_is_made_once_and_shown_without_its_seed_or_solution(site, service):
    shown = site.get("/today").json
    position = PUZZLE["position"] | {"state": PUZZLE["position"]["state"] | {"seed": ""}}
    assert shown == {"day": shown["day"], "par": 2, "position": position}
    assert (site.get("/today").json, service.call_count) == (shown, 1)


def test_a_page_from_elsewhere_may_call_it(site, day):
    for answer in (site.get("/today"), site.options(f"{day}/ada"), site.post(f"{day}/ada")):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_each_day_has_its_own_puzzle_and_ranking(site, service, day, monkeypatch):
    site.post(f"{day}/ada", json=moves("at-par"))
    monkeypatch.setattr(daily, "datetime", Mock(now=lambda _: datetime(2099, 1, 1, tzinfo=UTC)))
    service.reset_mock()
    assert (site.get("/today").json["day"], service.call_count) == ("2099-01-01", 1)
    assert (site.get("/days/2099-01-01").json, len(site.get(day).json)) == ([], 1)


def test_players_are_ranked_by_their_steps_and_reviewed(site, day):
    slow = site.post(f"{day}/ada", json=moves("over-par")).json
    assert (slow["place"], slow["steps"]) == (1, 4)
    assert [(miss["kind"], miss["cost"]) for miss in slow["missed"]] == [("detour", 2)]
    for player in ("bo", "cy"):
        assert site.post(f"{day}/{player}", json=moves("at-par")).json["missed"] == []
    ranked = [(row["place"], row["player"], row["steps"]) for row in site.get(day).json]
    assert sorted(ranked) == [(1, "bo", 2), (1, "cy", 2), (3, "ada", 4)]


def test_a_second_solution_does_not_count(site, day):
    site.post(f"{day}/ada", json=moves("over-par"))
    assert site.post(f"{day}/ada", json=moves("at-par")).json["steps"] == 4


def test_what_is_no_solution_is_refused_and_not_ranked(site, day, service):
    assert site.post(f"{day}/ada", json=moves("unsolved")).status_code == 409
    assert site.post(f"{day}/ada", json={"seed": "mine", "moves": []}).status_code == 400
    assert site.post("/days/1999-01-01/ada", json=[]).status_code == 404
    service.side_effect = lambda _: httpx.Response(429, json=FIXTURES["excelsior/busy"]["answer"])
    assert site.post(f"{day}/ada", json=moves("at-par")).json["code"] == "busy"
    assert site.get(day).json == []


def test_a_database_of_release_2_0_goes_on(site, api, monkeypatch):
    with closing(sqlite3.connect("daily.db")) as db:
        db.executescript((GOLDEN / "daily-4.sql").read_text("utf-8"))
    monkeypatch.setattr(daily, "wordboard", httpx.Client(base_url=api.url, timeout=60))
    assert site.post("/days/2027-01-02/bo", json=daily.puzzle_of("2027-01-02")["solution"]).json["place"] == 1
    assert sorted(row["player"] for row in site.get("/days/2027-01-02").json) == ["ada", "bo"]


def test_a_puzzle_on_an_own_list_is_checked_with_its_words(site, service):
    state = PUZZLE["position"]["state"] | {"dictionary": "mine", "dictionary_sha256": "5" * 64}
    service.side_effect = lambda _: httpx.Response(200, json=PUZZLE | {"position": {"state": state}})
    day = site.get("/today").json["day"]
    service.side_effect = lambda _: httpx.Response(200, json={"over": False})
    site.post(f"/days/{day}/ada", json=[])
    assert json.loads(service.call_args.args[0].content)["dictionary_sha256"] == "5" * 64
