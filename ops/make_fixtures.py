"""Writes fixtures.json from the engine's answers, and plays the stored playthroughs again. It prints the service's log.

python -m ops.make_fixtures > /dev/null
"""

import json
import tempfile
from collections.abc import Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask

from ops.check_engine import FIXTURES, PLAYTHROUGHS, read_playthrough
from wordboard.api.app import build_app
from wordboard.api.costly import ThreadRunner
from wordboard.api.metrics import Metrics
from wordboard.engine import Engine
from wordboard.wire.limits import BODY_BYTES
from wordboard.wsgi import create_app

Json = dict[str, Any]

TINY = "A word list `tiny` on the server, whose one word is AT."
CAPPED = "A server with `--max-effort low`."
CROWDED = "A server that is running all the searches that it allows."
PADDED = "Spaces after the body, to make it over 256 KiB."

PUZZLE = {"steps": 2, "seed": "demo", "vocabulary": "common"}


class Case(NamedTuple):
    name: str
    about: str
    call: str  # of the game that starts the name, or an absolute path
    body: Json | str | None = None
    needs: str | None = None


def turn_with(playthrough: str, **event: object) -> tuple[Json, Json]:
    """The first stored turn with such an event: its request, and a request about the state after it."""
    turns = read_playthrough(PLAYTHROUGHS / f"{playthrough}.jsonl")
    before, turn = next(
        pair for pair in pairwise(turns) if any(event.items() <= each.items() for each in pair[1]["events"])
    )
    return {"state": before["position"]["state"], "move": turn["move"]}, {"state": turn["position"]["state"]}


def record_of(playthrough: str) -> Json:
    deal, *turns = read_playthrough(PLAYTHROUGHS / f"{playthrough}.jsonl")
    return {"seed": deal["position"]["state"]["seed"], "moves": [turn["move"] for turn in turns]}


def excelsior() -> Iterator[Case]:
    dealt = {"state": {"board": ["RXS##", "OXEI#", "SL.LC", "#EREC", "##EOI"], "seed": "demo"}}
    last, ended = turn_with("excelsior-finished", type="game_over")
    late = last | {"state": last["state"] | {"turn": 999}}
    losing, _ = turn_with("excelsior-wandering", type="word_lost")
    twice = {"state": {"board": ["CO.##", "OIL.#", ".....", "#....", "##..."]}}
    record, common = record_of("excelsior-finished"), {"vocabulary": "common"}
    aside = {"seed": "demo", "moves": [{"from": [1, 1]}]}

    def step(source: list[int], **more: list[int]) -> Json:
        return dealt | {"move": {"from": source, **more}}

    yield Case("deal", "A new game.", "new", {"seed": "demo"})
    yield Case("words-made", "A step makes two words, one inside the other.", "move", step([2, 1]))
    yield Case("word-lost", "A step breaks a word.", "move", losing)
    yield Case("last-move", "A step completes the board and ends the game.", "move", last)
    yield Case("empty-rating", "A game ends with a score under 100, so its rating is empty.", "move", late)
    yield Case("finished", "A completed board.", "evaluate", ended)
    yield Case("one-word-twice", "Some of the beads, with one word along two paths.", "evaluate", twice)
    yield Case("legal-moves", "The eight first steps.", "legal-moves", dealt)
    yield Case("no-legal-moves", "A finished game has no moves.", "legal-moves", ended)
    tries = dealt | {"moves": [{"from": [2, 1]}, {"from": [0, 0]}]}
    yield Case("preview", "One step that is played and one that is refused.", "preview", tries)
    yield Case("whole-game", "A record from the deal to the end.", "replay", record)
    yield Case("suggestions", "Words to make from the deal.", "suggest", dealt)
    yield Case("known-suggestions", "The same in everyday words.", "suggest", dealt | common)
    yield Case("no-suggestions", "A finished game has none.", "suggest", ended)
    yield Case("hint", "The solver's best two turns.", "hint", dealt | {"effort": "low", "turns_left": 2})
    finish = {"state": last["state"], "goal": "finish"}
    yield Case("shortest-finish", "A finish that is proved to be the shortest.", "hint", finish)
    yield Case("puzzle", "A puzzle of two steps.", "puzzle", PUZZLE)
    detour = {"seed": "demo", "moves": [{"from": [1, 1]}, {"from": [2, 2]}, {"from": [2, 1]}]}
    yield Case("review", "A first step that was taken back.", "review", detour | common)

    yield Case("game_over", "A step after the end.", "move", ended | {"move": last["move"]})
    yield Case("off_board", "A step from a corner that is no cell.", "move", step([0, 4]))
    yield Case("empty_source", "A step from the vacancy.", "move", step([2, 2]))
    yield Case("not_vacant", "A step onto a bead.", "move", step([1, 1], to=[1, 2]))
    yield Case("not_adjacent", "A step from two cells away.", "move", step([0, 0]))
    yield Case("invalid_state", "Play needs all 18 beads.", "legal-moves", twice)
    yield Case("score_mismatch", "A record with a false score.", "replay", aside | {"score": 1})
    yield Case("too_many_moves", "A record that passes its limit.", "replay", aside | {"max_turns": 0})
    yield Case("too_few_moves", "A record that ends before its start.", "replay", aside | {"start": 2})
    other_list = aside | {"dictionary_sha256": "0" * 64}
    yield Case("dictionary_mismatch", "A record played with other words.", "replay", other_list)
    illegal = {"seed": "demo", "moves": [{"from": [1, 1]}, {"from": [4, 4]}]}
    yield Case("illegal-record", "A record's refusal has the `index` of its move.", "replay", illegal)
    tiny = {"steps": 1, "seed": "demo", "vocabulary": "tiny"}
    yield Case("no_puzzle", "Too few words for a puzzle.", "puzzle", tiny, TINY)
    yield Case("effort_not_allowed", "A hint over the operator's cap.", "hint", dealt, CAPPED)
    yield Case("busy", "A hint that must be asked for again.", "hint", dealt, CROWDED)


def puzzle_to_its_end(usual: Flask) -> Iterator[Case]:
    """These follow on from the fixture `puzzle`: each request is made of earlier answers."""
    client = usual.test_client()
    puzzle = client.post("/v1/excelsior/puzzle", json=PUZZLE).get_json()
    (first, last), state = puzzle["solution"], puzzle["position"]["state"]
    opening = {"state": state, "move": first}
    closing = {"state": client.post("/v1/excelsior/move", json=opening).get_json()["state"], "move": last}
    yield Case("puzzle-first-step", "The first step of the solution of `puzzle`.", "move", opening)
    yield Case("puzzle-last-step", "The step after that, which solves it.", "move", closing)

    def record(*moves: Json) -> Json:
        terms = {"moves": [*puzzle["moves"], *moves], "start": len(puzzle["moves"]), "max_turns": 100}
        return {key: state[key] for key in ("seed", "dictionary", "rules")} | terms

    back, common = {"from": first["to"], "to": first["from"]}, {"vocabulary": "common"}
    at_par, over_par = record(first, last), record(first, back, first, last)
    yield Case("puzzle-unsolved", "A record of `puzzle` with only its first step.", "replay", record(first))
    yield Case("puzzle-at-par", "A record of `puzzle`, solved in two steps.", "replay", at_par)
    yield Case("puzzle-at-par-review", "That record has no misses.", "review", at_par | common)
    yield Case("puzzle-over-par", "A record of `puzzle`, solved in four steps.", "replay", over_par)
    yield Case("puzzle-over-par-review", "That record took a step back.", "review", over_par | common)


def wordmove() -> Iterator[Case]:
    def typed(*rows: str, **fields: object) -> Json:
        board = [row.ljust(13, ".") for row in (*rows, *[""] * (13 - len(rows)))]
        return {"state": {"board": board, "seed": "demo", **fields}}

    def move(request: Json, source: list[int], target: list[int]) -> Json:
        return request | {"move": {"type": "move", "from": source, "to": target}}

    cat, walled = typed("CAT..S"), typed("QZ", "J")
    submit, scramble = {"move": {"type": "submit"}}, {"move": {"type": "scramble"}}
    mark = {"move": {"type": "mark", "at": [0, 0]}}
    automatic, _ = turn_with("wordmove-crowded", automatic=True)
    last, ended = turn_with("wordmove-finished", type="game_over")
    _, *turns = read_playthrough(PLAYTHROUGHS / "wordmove-finished.jsonl")
    states = (turn["position"]["state"] for turn in turns)
    full = {"state": next(state for state in states if "." not in "".join(state["board"]))}
    aside = {"seed": "demo", "moves": [{"type": "move", "from": [0, 1], "to": [0, 0]}]}

    yield Case("deal", "A new game.", "new", {"seed": "demo"})
    yield Case("word-made", "A slide makes a word.", "move", move(typed("CA..T"), [0, 4], [0, 2]))
    yield Case("word-grows", "CAT is lost and CATS is made.", "move", move(cat, [0, 5], [0, 3]))
    yield Case(
        "letters-added", "A slide that makes no word brings letters.", "move", move(cat, [0, 5], [5, 5])
    )
    yield Case("swap", "Two letters change places.", "move", move(typed("CTA"), [0, 1], [0, 2]))
    yield Case("mark", "A word that fell by chance is marked.", "move", typed("CAT", marked=[]) | mark)
    yield Case("submit", "Two words that cross are scored.", "move", typed("CARPET.Q", "..U", "..N") | submit)
    yield Case(
        "board-emptied", "A submit that empties the board brings 20 letters.", "move", typed("CAT") | submit
    )
    scrambling = typed("CAT..S", can_scramble=True) | scramble
    yield Case("scramble", "A scramble loses the marked word.", "move", scrambling)
    yield Case("automatic-submit", "New letters find no room, so the words are submitted.", "move", automatic)
    yield Case("full-board", "A full board on which the game goes on.", "evaluate", full)
    yield Case("full-board-swap", "A swap on a full board.", "move", move(full, [0, 0], [0, 1]))
    yield Case("last-move", "A scramble leaves no word to make, which ends the game.", "move", last)
    yield Case("finished", "A full board with no word to make.", "evaluate", ended)
    yield Case("longest-word", "A word as long as the board.", "evaluate", typed("UNDERSTANDING"))
    shorter = {"word": "CAT", "start": [0, 0], "direction": "across"}
    every_kind = typed("CATS", marked=[shorter], can_scramble=True)
    yield Case("legal-moves", "Moves of all four kinds.", "legal-moves", every_kind)
    yield Case("moves-of-a-letter", "A letter that can only swap.", "legal-moves", walled | {"from": [0, 0]})
    yield Case("no-legal-moves", "A finished game has no moves.", "legal-moves", ended)
    tries = cat | {"moves": [submit["move"], scramble["move"]]}
    yield Case("preview", "One move that is played and one that is refused.", "preview", tries)
    yield Case("whole-game", "A record from the deal to the end.", "replay", record_of("wordmove-finished"))
    yield Case("suggestions", "Everyday words to make.", "suggest", cat | {"vocabulary": "common"})
    yield Case("no-suggestions", "No move makes a word.", "suggest", walled)
    yield Case("hint", "The solver's best two turns.", "hint", cat | {"effort": "low", "turns_left": 2})
    yield Case("review", "A first move that passed a word by.", "review", aside)

    yield Case("game_over", "A move after the end.", "move", move(ended, [0, 0], [0, 1]))
    yield Case("empty_source", "A move from an empty cell.", "move", move(cat, [5, 5], [6, 6]))
    yield Case("same_cell", "A move to where the letter is.", "move", move(cat, [0, 0], [0, 0]))
    yield Case("path_blocked", "A letter that others wall in.", "move", move(walled, [0, 0], [5, 5]))
    yield Case("nothing_to_mark", "A mark on a word that has one.", "move", cat | mark)
    yield Case("nothing_to_submit", "A submit with no marked word.", "move", walled | submit)
    yield Case("scramble_unavailable", "A scramble before any submit.", "move", cat | scramble)
    yield Case("invalid_state", "A row of 14 cells.", "evaluate", typed("UNDERSTANDINGS"))
    yield Case("unknown_dictionary", "A list that is not there.", "new", {"dictionary": "klingon"})
    yield Case("unknown_rules", "Rules that do not exist.", "new", {"rules": 0})
    yield Case("unsuitable_dictionary", "No word fits the board.", "new", {"dictionary": "tiny"}, TINY)


def service() -> Iterator[Case]:
    yield Case("games", "The games, with their boards and limits.", "/v1/games")
    yield Case("dictionaries", "The bundled word lists.", "/v1/dictionaries")
    yield Case("word", "A word is looked up.", "/v1/dictionaries/excelsior/words/coss")
    yield Case(
        "private_dictionary", "An own list is not handed out.", "/v1/dictionaries/tiny/words", needs=TINY
    )
    yield Case("invalid_json", "A body that is cut short.", "/v1/excelsior/new", '{"seed":')
    yield Case(
        "invalid_request", "A field that the call does not have.", "/v1/excelsior/new", {"colour": "red"}
    )
    yield Case("not_found", "A game that does not exist.", "/v1/chess/new", {})
    yield Case("method_not_allowed", "A game's calls take POST.", "/v1/excelsior/new")
    yield Case("too_large", "A body over the limit.", "/v1/excelsior/new", {}, PADDED)


def special_servers() -> dict[str | None, Flask]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tiny.txt").write_text("at\n")
        with_tiny = create_app(dictionaries=folder)
    engine, metrics = Engine(), Metrics()
    crowded = build_app(engine, metrics, ThreadRunner(engine, metrics, searches=0), "high")
    return {TINY: with_tiny, CAPPED: create_app(max_effort="low"), CROWDED: crowded}


def make_fixtures() -> dict[str, Json]:
    usual, special, fixtures = create_app(), special_servers(), {}
    groups = {
        "excelsior": chain(excelsior(), puzzle_to_its_end(usual)),
        "wordmove": wordmove(),
        "service": service(),
    }
    for group, cases in groups.items():
        for name, about, call, body, needs in cases:
            path = call if call.startswith("/") else f"/v1/{group}/{call}"
            method = "GET" if body is None else "POST"
            text = json.dumps(body) if isinstance(body, dict) else body or ""
            padding = " " * BODY_BYTES if needs == PADDED else ""
            answer = special.get(needs, usual).test_client().open(path, method=method, data=text + padding)
            fixture = {
                "about": about,
                "needs": needs,
                "method": method,
                "path": path,
                "text" if isinstance(body, str) else "body": body,
                "status": answer.status_code,
                "answer": answer.json,
            }
            fixtures[f"{group}/{name}"] = {key: value for key, value in fixture.items() if value is not None}
    return fixtures


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def as_text(fixtures: dict[str, Json]) -> str:
    """A line for each field of a fixture, which keeps the file small and its diffs readable."""
    blocks = (
        f'"{name}": {{\n'
        + ",\n".join(f'  "{key}": {compact(value)}' for key, value in fixture.items())
        + "\n}"
        for name, fixture in fixtures.items()
    )
    return '{"fixtures": {\n' + ",\n".join(blocks) + "\n}}\n"


def play_again(playthrough: Path) -> None:
    """Keeps its deal and its moves, and writes what the engine makes of them."""
    client, calls = create_app().test_client(), f"/v1/{playthrough.stem.split('-')[0]}"
    turns = read_playthrough(playthrough)
    state = turns[0]["position"]["state"]
    lines: list[str] = []
    for move in (turn["move"] for turn in turns):
        if move is None:
            answer = client.post(
                f"{calls}/new", json={key: state[key] for key in ("seed", "dictionary", "rules")}
            )
        else:
            answer = client.post(f"{calls}/move", json={"state": state, "move": move})
        position = answer.get_json()
        if answer.status_code != 200:
            raise SystemExit(f"{playthrough.name}, line {len(lines) + 1}: {position['detail']}")
        events, state = position.pop("events", []), position["state"]
        lines.append(compact({"move": move, "position": position, "events": events}) + "\n")
    playthrough.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    for stored in PLAYTHROUGHS.glob("*.jsonl"):
        play_again(stored)
    FIXTURES.write_text(as_text(make_fixtures()), "utf-8")
