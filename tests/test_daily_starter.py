"""ops/starters/daily.py, with the fixtures to answer its puzzle's calls, and a real service for WordMove."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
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


@pytest.mark.parametrize("again", ["zoë", " ZOË%20", "Zoe\N{COMBINING DIAERESIS}"])
def test_a_name_is_one_player_however_it_is_typed(site, day, again):
    site.post(f"{day}/Zoë", json=moves("over-par"))
    assert site.post(f"{day}/{again}", json=moves("at-par")).json["steps"] == 4
    assert site.get(day).json == [{"place": 1, "player": "Zoë", "steps": 4}]


def test_a_name_may_have_a_slash_and_every_refusal_is_json(site, day):
    assert site.post(f"{day}/AC%2FDC", json=moves("at-par")).json["player"] == "AC/DC"
    for name in ("%20", "a" * 41, "ada\N{ZERO WIDTH SPACE}"):
        assert site.post(f"{day}/{name}", json=[]).json == {
            "detail": "A name has 1 to 40 printable characters."
        }
    for refused in (site.get("/nowhere"), site.put("/today"), site.post(f"{day}/ada", data=b" " * 20_000)):
        assert (refused.status_code >= 400, list(refused.json)) == (True, ["detail"])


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
    assert (
        site.post(
            "/days/2027-01-02/bo", json=daily.stored("puzzles", "puzzle", "2027-01-02")["solution"]
        ).json["place"]
        == 1
    )
    assert sorted(row["player"] for row in site.get("/days/2027-01-02").json) == ["ada", "bo"]


def test_a_puzzle_on_an_own_list_is_checked_with_its_words(site, service):
    state = PUZZLE["position"]["state"] | {"dictionary": "mine", "dictionary_sha256": "5" * 64}
    service.side_effect = lambda _: httpx.Response(200, json=PUZZLE | {"position": {"state": state}})
    day = site.get("/today").json["day"]
    service.side_effect = lambda _: httpx.Response(200, json={"over": False})
    site.post(f"/days/{day}/ada", json=[])
    assert json.loads(service.call_args.args[0].content)["dictionary_sha256"] == "5" * 64


@pytest.fixture
def wordmove(site, api, monkeypatch):
    """The address of today's game of WordMove."""
    monkeypatch.setattr(daily, "wordboard", httpx.Client(base_url=api.url, timeout=60))
    return f"/wordmove/days/{site.get('/wordmove/today').json['day']}"


def advised(api, shown):
    """What a page sends, if it follows the service's advice on the position that it was shown."""
    advice = api.call("wordmove", "suggest", state=shown["position"]["state"], turns_left=shown["turns_left"])
    return {"turn": shown["turn"], "move": advice["next"]["move"]}


def test_wordmove_is_played_a_move_at_a_time_without_its_seed_and_ranked(site, api, wordmove):
    shown, played = site.get(f"{wordmove}/ada").json, []
    site.post(f"{wordmove}/bo", json=advised(api, shown))
    while shown["turns_left"]:
        played.append(advised(api, shown))
        answer = site.post(f"{wordmove}/ada", json=played[-1])
        shown = answer.json
        assert daily.position_of(wordmove.rpartition("/")[2], "ada")["state"]["seed"] not in answer.text
    assert site.get(f"{wordmove}/ADA").json == shown
    assert site.post(f"{wordmove}/ada", json=played[-1] | {"turn": 30}).json == {
        "detail": "All 30 turns are played."
    }
    assert site.get(wordmove).json == [
        {"place": 1, "player": "ada", "counted_score": shown["position"]["score"], "turns": 30},
        {"place": 2, "player": "bo", "counted_score": 0, "turns": 1},
    ]


def test_a_second_name_shows_none_of_a_players_letters(site, api, wordmove):
    first, second = (site.get(f"{wordmove}/{name}").json for name in ("ada", "scout"))
    assert (first, first["position"]["state"]["seed"]) == (second, "")
    state = first["position"]["state"]
    moves = api.call("wordmove", "legal-moves", state=state)["moves"]
    idle = next(move for move in moves if not api.call("wordmove", "move", state=state, move=move)["words"])
    ada, scout = (
        site.post(f"{wordmove}/{name}", json={"turn": 0, "move": idle}).json for name in ("ada", "scout")
    )
    assert ada["position"]["state"]["board"] != scout["position"]["state"]["board"]


def test_a_turn_cannot_be_taken_back_and_a_refused_move_costs_none(site, api, wordmove):
    first = advised(api, site.get(f"{wordmove}/ada").json)
    assert (
        site.post(f"{wordmove}/ada", json={"turn": 0, "move": {"type": "submit"}}).json["code"]
        == "nothing_to_submit"
    )
    assert site.post(f"{wordmove}/ada", json=first | {"state": {}}).status_code == 400
    assert site.post(f"{wordmove}/ada", json=first).json["turn"] == 1
    assert site.post(f"{wordmove}/Ada%20", json=first).json == {"detail": "Your game is at turn 1."}


def test_of_two_requests_at_once_one_plays_and_the_other_learns_nothing(site, api, wordmove):
    state = site.get(f"{wordmove}/ada").json["position"]["state"]
    both_have_read_the_turn = threading.Barrier(2, timeout=30)
    daily.wordboard.event_hooks = {"response": [lambda _: both_have_read_the_turn.wait()]}

    def send(move):
        return daily.app.test_client().post(f"{wordmove}/ada", json={"turn": 0, "move": move})

    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(send, api.call("wordmove", "legal-moves", state=state)["moves"][:2])
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert (lost.status_code, lost.json) == (409, {"detail": "Another request has just played that turn."})
    assert site.get(f"{wordmove}/ada").json == won.json
