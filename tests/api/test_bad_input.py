import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.boards import DEALT, drawn
from tests.client import problem_of
from wordboard.wire.limits import BODY_BYTES, REPLAY_BODY_BYTES

STATE = {"board": drawn("CAT")}
MARK = {"word": "CAT", "start": [0, 0], "direction": "across"}


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"{} {}",
        b"[" * 5000 + b"]" * 5000,
        b'{"a": NaN}',
        b'{"a": 1e999}',
        b'"\\ud800"',
        b'"\xff"',
        "{}".encode("utf-16"),
    ],
    ids=lambda body: repr(body[:12]),
)
def test_broken_json(api, body):
    assert api.problem("wordmove", "move", body, 400)["code"] == "invalid_json"


@pytest.mark.parametrize(
    ("call", "body", "pointer"),
    [
        ("new", [], ""),
        ("new", b"null", ""),
        ("new", {"seed": []}, "/seed"),
        ("new", {"seed": True}, "/seed"),
        ("new", {"seed": -1}, "/seed"),
        ("new", {"seed": 1.5}, "/seed"),
        ("new", {"seed": 2**53}, "/seed"),
        ("new", {"seed": 10**100}, "/seed"),
        ("new", {"seed": "x" * 129}, "/seed"),
        ("new", {"a/b~": 1}, "/a~1b~0"),
        ("new", {"_schema": 1}, "/_schema"),
        ("evaluate", {}, "/state"),
        ("evaluate", {"state": {"board": DEALT}}, "/state/board"),
        ("evaluate", {"state": {"board": ["\u0301" * 1000] + [""] * 12}}, "/state/board/0"),
        ("evaluate", {"state": STATE | {"turn": "5"}}, "/state/turn"),
        ("evaluate", {"state": STATE | {"score": 10**12 + 1}}, "/state/score"),
        ("evaluate", {"state": STATE | {"can_scramble": 1}}, "/state/can_scramble"),
        ("evaluate", {"state": STATE | {"marked": [MARK] * 105}}, "/state/marked"),
        (
            "evaluate",
            {"state": STATE | {"marked": [MARK | {"direction": ["up"]}]}},
            "/state/marked/0/direction",
        ),
        (
            "evaluate",
            {"state": STATE | {"marked": [MARK, MARK | {"start": [False, 0]}]}},
            "/state/marked/1/start/0",
        ),
        ("evaluate", {"state": STATE | {"marked": [json.loads("[" * 300 + "]" * 300)]}}, "/state/marked/0"),
        ("move", {"state": STATE, "move": {"from": [1, 1]}}, "/move/to"),
        ("move", {"state": STATE, "move": {"from": [0, 13], "to": [0, 0]}}, "/move/from/1"),
        ("move", {"state": STATE, "move": {"from": [True, 0], "to": [0, 0]}}, "/move/from/0"),
        ("move", {"state": STATE, "move": {"type": {}}}, "/move/type"),
        ("move", {"state": STATE, "move": {"type": "submit", "at": [0, 0]}}, "/move/at"),
        ("preview", {"state": STATE, "moves": [0] * 501}, "/moves"),
        ("replay", {"seed": 1, "moves": [0] * 1_000_000}, "/moves"),
        ("replay", {"seed": 1, "moves": [], "game": "excelsior"}, "/game"),
        ("replay", {"seed": 1, "moves": [], "meta": []}, "/meta"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_schema_error_points_at_its_cause(api, call, body, pointer):
    problem = api.problem("wordmove", call, body, 400)
    assert (problem["code"], [error["pointer"] for error in problem["errors"]]) == (
        "invalid_request",
        [pointer],
    )


def test_the_other_games_move(api):
    problem = api.problem("excelsior", "move", {"state": {"board": DEALT}, "move": {"type": "submit"}}, 400)
    assert [error["pointer"] for error in problem["errors"]] == ["/move/from", "/move/type"]


def test_whole_numbers_may_have_a_point(api):
    position = api.call("excelsior", "move", state={"board": DEALT, "turn": 17.0}, move={"from": [1.0, 1]})
    assert json.dumps([position["state"]["turn"], position["events"][0]["from"]]) == "[18, [1, 1]]"


def test_errors_are_few_and_in_a_fixed_order(api):
    assert len(api.problem("wordmove", "replay", {"seed": 1, "moves": [0] * 10_000}, 400)["errors"]) == 20
    errors = api.problem("wordmove", "replay", {str(n): 0 for n in range(200_000)}, 400)["errors"]
    assert [error["pointer"] for error in errors[:3]] == ["/0", "/1", "/10"]


def test_an_error_quotes_little_of_the_request(api):
    assert api.send("wordmove", "new", {"§" * 5000 + str(n): 0 for n in range(5)}).text.count("§") <= 128
    assert api.send("wordmove", "new", {f"{n}" + "§" * 30: 0 for n in range(30)}).text.count("§") <= 128


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("call", "limit"), [("new", BODY_BYTES), ("replay", REPLAY_BODY_BYTES)])
def test_a_body_may_reach_its_limit_but_not_pass_it(api, call, limit, chunked):
    def padded(size):
        body = (b"{}" if call == "new" else b'{"seed": 1, "moves": []}').ljust(size)
        return iter([body[:1000], body[1000:]]) if chunked else body

    assert api.send("excelsior", call, padded(limit)).status_code == 200
    assert api.problem("excelsior", call, padded(limit + 1), 413)["code"] == "too_large"


def test_any_content_type_is_read_as_json(api):
    assert api.send("excelsior", "new", b'{"seed": "demo"}', headers={"Content-Type": "text/xml"}).ok


@pytest.mark.parametrize(
    "path", ["/v1/chess/new", "/v1//games", "/v1/games/", "/v1/dictionaries/klingon/words"]
)
def test_not_found(api, path):
    assert problem_of(api.get(path), 404)["code"] == "not_found"


def test_a_base_url_that_ends_in_a_slash_still_works(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        connection.request("POST", "//v1/excelsior/new", b'{"seed": "demo"}')
        assert json.load(connection.getresponse())["state"]["board"] == DEALT


def test_a_wrong_method_says_what_is_allowed(api):
    answer = api.get("/v1/excelsior/move")
    assert (problem_of(answer, 405)["code"], answer.headers["Allow"]) == (
        "method_not_allowed",
        "OPTIONS, POST",
    )
