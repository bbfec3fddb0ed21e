"""openapi.yaml is the source. These tests hold the service to it, and it to the service."""

import copy
import os
import re
from importlib.metadata import version

import pytest
import schemathesis

from ops.processes import ROOT
from tests.client import CONTRACT, POSTS, example, resolve, schema_name, validator
from tests.command import run_schemathesis
from wordboard import Malformed
from wordboard.engine.calls import CALLS, request_schema
from wordboard.engine.registry import GAMES, find_definition
from wordboard.wire.parsing import check
from wordboard.wsgi import create_app

ODD_VALUES = [
    *(None, True, -1, 0, 4, 5, 6, 7, 12, 13, 20, 21, 2.0, 1.5, 1000, 1001),
    *(10_000, 10_001, 10**12, 10**12 + 1, 2**53 - 1, 2**53),
    *(
        "",
        "1",
        "move",
        "down",
        "high",
        "finish",
        "excelsior",
        "x" * 128,
        "x" * 129,
        [],
        [1, 1],
        [1, 1, 1],
        {},
    ),
]


def test_the_contract_is_valid_and_is_what_is_served(api):
    schemathesis.openapi.from_dict(CONTRACT).validate()
    assert api.get("/openapi.json").json() == CONTRACT
    assert api.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
    assert CONTRACT["info"]["version"] == version("wordboard")


def test_every_route_is_in_the_contract_and_every_operation_is_routed():
    for_people = [
        "/",
        "/docs",
        "/docs/",
        "/openapi.yaml",
        "/problems/{code}",
        "/swagger-ui/{name}",
        "/web/{name}",
    ]
    routed = {
        (method.lower(), re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in create_app().url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    written = {
        (method, path) for path, item in CONTRACT["paths"].items() for method in item.keys() - {"parameters"}
    }
    assert routed == written | {("get", path) for path in for_people}


def test_an_exact_answer_keeps_its_requests_type_in_go():
    """Held here too, since the test with oapi-codegen itself runs only where that is installed."""
    fields = (
        field
        for schema in CONTRACT["components"]["schemas"].values()
        for field in schema.get("properties", {}).values()
    )
    narrowed = [each for field in fields if "allOf" in (each := field.get("items", field))]
    assert narrowed
    for each in narrowed:
        assert each["allOf"] == [{"$ref": f"#/components/schemas/{each['x-go-type']}"}]


@pytest.mark.parametrize("path", POSTS)
def test_examples_are_real_answers(api, path):
    *_, game, call = path.split("/")
    requests, answers = (
        {
            name: resolve(each)["value"]
            for name, each in holder["content"]["application/json"]["examples"].items()
        }
        for holder in (POSTS[path]["requestBody"], POSTS[path]["responses"]["200"])
    )
    assert {name: api.call(game, call, **body) for name, body in requests.items()} == answers


def is_part_of(part, whole):
    if isinstance(part, dict):
        return all(is_part_of(value, whole[key]) for key, value in part.items())
    return part in whole if isinstance(part, str) else part == whole


@pytest.mark.parametrize("path", sorted(CONTRACT["paths"].keys() - POSTS.keys()))
def test_other_examples_are_real_answers_or_say_that_they_are_a_part(api, path):
    ((kind, media),) = CONTRACT["paths"][path]["get"]["responses"]["200"]["content"].items()
    shown, answer = resolve(media["examples"]["demo"]), api.get(path.format(id="excelsior", word="coss"))
    real = answer.text if kind == "text/plain" else answer.json()
    assert is_part_of(shown["value"], real) if "summary" in shown else shown["value"] == real


@pytest.mark.parametrize("path", POSTS)
def test_null_is_an_optional_field_left_out(api, path):
    *_, game, call = path.split("/")
    declared = CONTRACT["components"]["schemas"][schema_name(POSTS[path]["requestBody"])]
    optional = declared["properties"].keys() - declared.get("required", ())
    body = example(POSTS[path]["requestBody"])
    assert api.call(game, call, **dict.fromkeys(optional) | body) == api.call(game, call, **body)
    for field in (*declared.get("required", ()), "unknown"):
        assert api.problem(game, call, body | {field: None}, 400)["errors"][0]["pointer"] == f"/{field}"


def test_a_null_seed_is_picked_by_the_service(api, name):
    assert len({api.call(name, "new", seed=None)["state"]["seed"] for _ in range(2)}) == 2


def field_names():
    names = {
        name for schema in CONTRACT["components"]["schemas"].values() for name in schema.get("properties", ())
    }
    for game in GAMES:
        schemas = find_definition(game).schemas
        names.update(schemas.state.fields, *(request_schema(call, schemas).fields for call in CALLS))
    return names


def variations(value):
    """`value` changed in one place: something replaced, removed, added or repeated."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from (value | {name: odd} for name in field_names() - value.keys() for odd in ODD_VALUES)
        for key in value:
            yield {name: item for name, item in value.items() if name != key}
            yield from (value | {key: varied} for varied in variations(value[key]))
    elif isinstance(value, list) and value:
        yield from (value[:1] * length for length in (104, 105, 500, 501, 1000, 1001, 10_000, 10_001))
        yield from ([varied, *value[1:]] for varied in variations(value[0]))


def fits(schema, value):
    try:
        check(schema, value)
    except Malformed:
        return False
    return True


@pytest.mark.parametrize("path", POSTS)
def test_marshmallow_takes_exactly_what_the_contract_does(api, path):
    *_, game, call = path.split("/")
    schema = request_schema(call.replace("-", "_"), find_definition(game).schemas)
    contract = validator(schema_name(POSTS[path]["requestBody"]))
    body = copy.deepcopy(example(POSTS[path]["requestBody"]))
    if "state" in body:
        body["state"] = api.call(game, "evaluate", state=body["state"])["state"]
    for varied in variations(body):
        assert fits(schema, varied) == contract.is_valid(varied), str(varied)[:1000]


def test_the_short_way_through_a_mark_takes_exactly_what_the_contract_does():
    contract = validator("WordMoveState")
    for mark in variations({"word": "CAT", "start": [0, 0], "direction": "across"}):
        for marked in [[mark], [{"word": "CAT", "start": [0, mark], "direction": "down"}]]:
            state = {"board": [""] * 13, "marked": marked}
            assert fits(find_definition("wordmove").schemas.state, state) == contract.is_valid(state), str(
                marked
            )[:1000]


@pytest.mark.soak
@pytest.mark.slow
def test_schemathesis(tmp_path):
    """Short and seeded, except in a soak. tests/clients has the run with no configuration at all."""
    soaking = os.environ.get("HYPOTHESIS_PROFILE") == "soak"
    run_schemathesis(
        tmp_path, *(["--max-examples", "300"] if soaking else ["--max-examples", "15", "--seed", "1"])
    )
