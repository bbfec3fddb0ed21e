"""Every error of every call has an example, and it is what that call really answers."""

import flask
import pytest

from tests.client import CONTRACT, example, resolve
from wordboard.wsgi import create_app

OPERATIONS = [(method, path) for path, item in CONTRACT["paths"].items() for method in item]


def with_move(body, move):
    return {"json": body | ({"move": move} if "move" in body else {"moves": [move]})}


# For each example's summary: how that request differs from the call's own example, whose body is given.
CAUSES = {
    "With a field that the call does not have": lambda body: {"json": body | {"colour": "red"}},
    "With the dictionary klingon": lambda body: {"json": body | {"dictionary": "klingon"}},
    "With rules 0 in the state": lambda body: {"json": body | {"state": body["state"] | {"rules": 0}}},
    "With a step from [0, 0]": lambda body: with_move(body, {"from": [0, 0]}),
    "With a submit before any word is made": lambda body: with_move(body, {"type": "submit"}),
    "With a high effort, where the operator allows only low": lambda body: {
        "json": body | {"effort": "high"}
    },
    "Where the operator allows only the effort low": lambda body: {"json": body},
    "With a body of 5 MB": lambda _: {"data": b" " * 5_000_000},
    "With the id klingon": lambda _: {"id": "klingon"},
    "With the operator's own list, tiny": lambda _: {"id": "tiny"},
    "With 129 characters": lambda _: {"word": "a" * 129},
    "Where the operator has hidden it": lambda _: {"query_string": "404"},
    "Over a rate limit that the operator has added": lambda _: {"query_string": "429"},
    "If the service fails": lambda _: {"query_string": "fail"},
}


@pytest.fixture(scope="module")
def with_tiny(tmp_path_factory):
    (lists := tmp_path_factory.mktemp("lists")).joinpath("tiny.txt").write_text("at")
    return create_app(dictionaries=lists).test_client()


@pytest.fixture(scope="module")
def client():
    app = create_app(max_effort="low")

    @app.before_request
    def interfere():
        if flask.request.query_string == b"fail":
            raise RuntimeError
        if flask.request.query_string:
            flask.abort(int(flask.request.query_string))

    return app.test_client()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_error_examples_are_real_answers_of_their_call(client, with_tiny, method, path):
    operation = CONTRACT["paths"][path][method]
    body = example(operation["requestBody"]) if method == "post" else None
    errors = {status: resolve(each) for status, each in operation["responses"].items() if status >= "400"}
    assert errors
    for status, response in errors.items():
        (shown,) = response["content"]["application/problem+json"]["examples"].values()
        options = CAUSES[shown["summary"]](body)
        url = path.format(id=options.pop("id", "excelsior"), word=options.pop("word", "coss"))
        answer = (with_tiny if "tiny" in url else client).open(url, method=method, **options)
        assert (answer.status_code, answer.json) == (int(status.replace("X", "0")), shown["value"])
        assert f"`{answer.json['code']}`" in response["description"]
