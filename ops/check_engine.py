"""Holds any engine that serves Wordboard's API to the fixtures and the stored playthroughs. It needs only Python:

python ops/check_engine.py http://localhost:8000
"""

import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "service/wordboard/fixtures.json"
PLAYTHROUGHS = ROOT / "tests/golden/playthroughs"

Json = dict[str, Any]

WORDING = {"title", "detail", "instructions", "source", "licence"}
SEARCHES = ("/hint", "/puzzle", "/review")  # another search may find another line


def read_playthrough(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def cases() -> Iterator[tuple[str, Json]]:
    """The fixtures that every engine must answer alike, then each stored turn in the form of a fixture."""
    for name, fixture in json.loads(FIXTURES.read_text("utf-8"))["fixtures"].items():
        if "needs" not in fixture and not fixture["path"].endswith(SEARCHES):
            yield name, fixture
    for path in sorted(PLAYTHROUGHS.glob("*.jsonl")):
        calls, turns = f"/v1/{path.stem.split('-')[0]}", read_playthrough(path)
        dealt = turns[0]["position"]
        deal = {key: dealt["state"][key] for key in ("seed", "dictionary")}
        yield f"{path.name}:1", accepted(f"{calls}/new", deal, dealt)
        for line, (before, turn) in enumerate(pairwise(turns), 2):
            body = {"state": before["position"]["state"], "move": turn["move"]}
            yield (
                f"{path.name}:{line}",
                accepted(f"{calls}/move", body, turn["position"] | {"events": turn["events"]}),
            )


def accepted(path: str, body: Json, answer: Json) -> Json:
    return {"method": "POST", "path": path, "body": body, "status": 200, "answer": answer}


def ask(url: str, case: Json) -> Json:
    text = json.dumps(case["body"]) if "body" in case else case.get("text", "")
    headers = {"Content-Type": "application/json"}
    request = Request(url + case["path"], text.encode() or None, headers, method=case["method"])
    try:
        response = urlopen(request, timeout=60)
    except HTTPError as refusal:
        response = refusal
    with response:
        try:
            return {"status": response.status, "answer": json.load(response)}
        except ValueError:
            return {"status": response.status, "answer": "no JSON"}


def differences(expected: Any, found: Any, where: str = "") -> Iterator[str]:
    """An engine may choose its extra fields, its wording, the order of legal moves and which shortest path to take."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected:
            if key not in found:
                yield f"{where}/{key} is missing"
            elif key not in WORDING:
                yield from differences(expected[key], found[key], f"{where}/{key}")
    elif isinstance(expected, list) and isinstance(found, list):
        if where == "/answer/moves":
            expected, found = (
                sorted(moves, key=lambda move: json.dumps(move, sort_keys=True))
                for moves in (expected, found)
            )
        if len(expected) != len(found):
            yield f"{where} has {len(found)} items, not {len(expected)}"
        elif not where.endswith("/path"):
            for index, (item, other) in enumerate(zip(expected, found, strict=True)):
                yield from differences(item, other, f"{where}/{index}")
    elif expected != found:
        yield f"{where} is {json.dumps(found)}, not {json.dumps(expected)}"


def check(url: str) -> int:
    """Prints the first difference in each case, and gives the number of cases that have one."""
    if all(ask(url, case)["status"] == 404 for _, case in cases()):
        raise ValueError("it has none of the API's paths. Give the address that comes before /v1.")
    passed = failed = 0
    for name, case in cases():
        expected = {"status": case["status"], "answer": case["answer"]}
        if difference := next(differences(expected, ask(url, case)), None):
            print(f"{name}: {difference}")
            failed += 1
        else:
            passed += 1
    print(f"{passed} passed, {failed} failed")
    return failed


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith(("http://", "https://")):
        sys.exit(__doc__)
    try:
        sys.exit(check(sys.argv[1].rstrip("/")) > 0)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot check {sys.argv[1]}: {error}")
