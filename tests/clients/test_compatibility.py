"""No change to openapi.yaml may break a client of the last release unannounced."""

import copy
import json
import subprocess
from functools import reduce
from pathlib import Path

import pytest
import yaml

from ops.processes import ROOT
from tests.client import CONTRACT

RELEASED = yaml.safe_load((ROOT / "ops/released/openapi.yaml").read_text("utf-8"))
REMOVE = object()
# The breaks since that release. Each has its upgrade step in docs/changelog.md.
ANNOUNCED = []


def breaking_changes(folder, before, after):
    files = [folder / "before.json", folder / "after.json"]
    for file, contract in zip(files, (before, after), strict=True):
        file.write_text(json.dumps(contract))
    return subprocess.check_output(
        ["node", Path(__file__).with_name("breaking.mjs"), *files], text=True
    ).splitlines()


def edited(path, value):
    contract = copy.deepcopy(CONTRACT)
    *parents, last = path.replace("schemas ", "components schemas ").split()
    parent = reduce(dict.get, parents, contract)
    if value is REMOVE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return contract


def test_the_contract_keeps_the_last_releases_promises(tmp_path):
    assert breaking_changes(tmp_path, RELEASED, CONTRACT) == ANNOUNCED


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /v1/wordmove/hint", REMOVE),
        ("paths /v1/wordmove/move post operationId", "renamed"),
        ("schemas Word properties points", REMOVE),
        ("schemas Word properties points type", "string"),
        ("schemas Word required", ["word"]),
        ("schemas NewRequest properties dictionary", REMOVE),
        ("schemas NewRequest required", ["seed"]),
        ("schemas WordMovePreviewRequest properties moves maxItems", 100),
        ("schemas NewRequest properties dictionary type", "string"),
        ("schemas NewRequest properties dictionary type", ["integer", "null"]),
        (
            "schemas WordMoveHintRequest properties effort oneOf",
            lambda kinds: [{"type": "integer"}, kinds[1]],
        ),
        ("schemas ExcelsiorPosition properties score type", ["integer", "null"]),
        ("schemas ExcelsiorPosition properties state required", ["board"]),
        ("schemas SubmitAction properties type pattern", "^never$"),
        ("schemas Effort enum", ["normal", "high"]),
        ("schemas WordMoveMove oneOf", lambda kinds: kinds[:-1]),
        ("schemas ExcelsiorEvent oneOf", lambda kinds: [*kinds, {"$ref": "#/components/schemas/SwapEvent"}]),
        ("schemas WordMoveState properties level", {"type": "integer"}),
    ],
)
def test_the_check_fails_on_a_breaking_change(tmp_path, path, value):
    assert breaking_changes(tmp_path, CONTRACT, edited(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /v1/more", CONTRACT["paths"]["/healthz"]),
        ("schemas Word properties definition", {"type": "string"}),
        ("schemas NewRequest properties level", {"type": "integer"}),
        ("schemas WordMovePreviewRequest properties moves maxItems", 1000),
        ("schemas WordMovePreviewRequest properties moves type", ["array", "null"]),
        ("schemas Problem description", "Reworded."),
    ],
)
def test_the_check_allows_an_addition(tmp_path, path, value):
    assert breaking_changes(tmp_path, CONTRACT, edited(path, value)) == []
