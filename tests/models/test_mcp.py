"""`wordboard mcp`, through the SDK's client."""

import asyncio
import json
import re
import subprocess
import sys

import jsonschema_rs
import pytest
from mcp import Client, MCPError, StdioServerParameters

import wordboard
from ops.processes import WORDBOARD
from tests import second_rules
from tests.command import wordboard as command
from wordboard.engine import Engine
from wordboard.engine.records import as_record, replay_record
from wordboard.models.mcp_server import make_server


def session(server, *calls):
    """A call that needs a game_id gets that of the last game started, or of the one that it numbers."""

    async def run():
        results, ids = [], []
        async with Client(server) as client:
            for tool, arguments in calls:
                named = arguments.get("game_id", -1)
                known = (
                    {"game_id": ids[named]}
                    if ids and isinstance(named, int) and not tool.startswith("start")
                    else {}
                )
                results.append(await client.call_tool(tool, arguments | known))
                if tool.startswith("start"):
                    ids += re.findall(r"^game_id: (\w+)", text(results[-1]))
        return results

    return asyncio.run(run())


def board(result):
    return text(result).partition("\n")[2]


def text(result):
    (block,) = result.content
    return block.text


@pytest.mark.slow
def test_a_game_over_standard_input_and_output(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/mine.txt").write_text("excelsior\n")
    arguments = [*map(str, WORDBOARD[1:]), "mcp", "--dictionaries", str(tmp_path / "lists")]
    arguments += ["--records", str(tmp_path / "kept/a"), "--max-turns", "2"]
    *shown, record = session(
        StdioServerParameters(command=str(WORDBOARD[0]), args=arguments),
        ("start_game", {"game": "excelsior", "dictionary": "mine"}),
        ("move", {"move": {"from": [1, 1]}}),
        ("record", {}),
        ("look", {}),
        ("move", {"move": 'I step back: {"from": [2, 2]}'}),
        ("record", {}),
    )
    assert [each.is_error for each in shown] == [False, False, True, False, False]
    assert text(shown[1]) == text(shown[3])
    assert record.structured_content["seed"] not in repr(shown)
    (kept,) = (tmp_path / "kept/a").iterdir()
    assert json.loads(kept.read_text())["moves"] == json.loads(text(record))["moves"]
    verdict = command("verify", "--dictionaries", tmp_path / "lists", kept).stdout
    assert "ok: excelsior, 2 moves" in verdict


def test_a_seed_repeats_the_games_and_a_puzzle_can_be_solved():
    game, puzzle = wordboard.load_game("excelsior"), ("start_puzzle", {"steps": 1})
    *_, record = session(make_server(seed="a"), puzzle, ("resign", {}), ("record", {}))
    seed = record.structured_content["seed"]
    (step,) = wordboard.puzzle(game, 1, seed=seed, vocabulary="common").solution
    solve = ("move", {"move": wordboard.write_move(game, step)})
    first, solved, second = map(board, session(make_server(seed="a"), puzzle, solve, puzzle))
    assert "it is solved" in solved
    assert first != second


def test_two_chats_on_one_server_keep_their_own_games(tmp_path):
    start, step = ("start_game", {"game": "excelsior"}), {"move": {"from": [1, 1]}}
    *_, first, second = session(
        make_server(records=tmp_path),
        *(start, start),
        ("move", step | {"game_id": 0}),
        ("resign", {"game_id": 1}),
        *(("look", {"game_id": number}) for number in (0, 1)),
    )
    assert ("Turns left: 99" in text(first), "(resigned)" in text(second)) == (True, True)
    records = [json.loads(path.read_text()) for path in sorted(tmp_path.iterdir())]
    assert [(len(each["moves"]), each["meta"]["outcome"]) for each in records] == [
        (1, "abandoned"),
        (0, "resigned"),
    ]


def test_the_rules_can_be_chosen():
    with second_rules.registered():
        start = ("start_game", {"game": "wordmove", "rules": 2})
        *_, record = session(make_server(), start, ("resign", {}), ("record", {}))
    assert (json.loads(text(record))["rules"], record.structured_content["meta"]["outcome"]) == (
        2,
        "resigned",
    )


def test_errors_say_what_to_mend_and_lose_no_game():
    calls = {
        "look needs `game_id`. The id that start_game": ("look", {}),
        "There is no game 'g1'": ("look", {"game_id": "g1"}),
        "Turns left: 100": ("start_game", {"game": "excelsior", "max_turns": None, "dictionary": ""}),
        "max_turns must be from 1": ("start_game", {"game": "wordmove", "max_turns": 0}),
        "max_turns must be an integer; got True": ("start_game", {"game": "wordmove", "max_turns": True}),
        "dictionary must be enable1 or": ("start_game", {"game": "wordmove", "dictionary": "mine"}),
        "game must be excelsior or wordmove; got ['a']": ("start_game", {"game": ["a"]}),
        "start_game needs `game`": ("start_game", {"game": None}),
        "from 1 to 6": ("start_puzzle", {"steps": "7"}),
        "start_puzzle takes steps, rules, and not 'seed'": ("start_puzzle", {"seed": "a"}),
        "move takes game_id, move, and not 'from'": ("move", {"from": [2, 1]}),
        "not next to the vacancy": ("move", {"move": {"from": [0, 0]}}),
        "Call the tool `move`": ("move", {"move": "up"}),
        "none of the fields of a move": ("move", {"move": [2, 1]}),
        "is the vacancy": ("move", {"move": '{"from": [2, 2]}'}),
        "Turns left: 99": ("move", {"move": {"from": [2, 1], "to": None, "type": "", "reason": "<think>"}}),
        "Play on, or resign": ("record", {}),
        "(resigned)": ("resign", {}),
        "The game is over": ("move", {"move": {"from": [1, 1]}}),
    }
    for expected, result in zip(calls, session(make_server(), *calls.values()), strict=True):
        assert expected in text(result)
        assert result.is_error == (not expected.startswith(("Turns left", "(resigned)")))


def test_the_tools_describe_themselves_and_their_example_works():
    async def listed():
        async with Client(make_server()) as client:
            with pytest.raises(MCPError, match="no tool '_start'"):
                await client.call_tool("_start", {})
            return {tool.name: tool for tool in (await client.list_tools()).tools}

    tools = asyncio.run(listed())
    assert [name for name, tool in tools.items() if tool.annotations.read_only_hint] == ["look", "record"]
    assert {tool.annotations.open_world_hint for tool in tools.values()} == {False}
    for tool in tools.values():
        assert jsonschema_rs.meta.is_valid(tool.input_schema)
        for name, schema in tool.input_schema["properties"].items():
            assert schema["description"]
            assert name == "game_id" or schema.keys() & {"maximum", "enum", "properties"}
    examples = re.findall(r"in (\w+), (\{.*?\}\})", tools["move"].description)
    assert len(examples) == 2
    for game, example in examples:
        assert jsonschema_rs.is_valid(tools["move"].input_schema, json.loads(example))
        start = ("start_game", {"game": game})
        _, moved = session(make_server(seed="b"), start, ("move", json.loads(example) | {"game_id": 0}))
        assert "Turns left: 99" in text(moved)


def test_a_refused_start_uses_up_no_deal():
    start, refused = (
        ("start_game", {"game": "excelsior"}),
        ("start_game", {"game": "excelsior", "max_turns": 0}),
    )
    direct, *_, late = session(make_server(seed="a"), start) + session(make_server(seed="a"), refused, start)
    assert board(direct) == board(late)


def test_the_operator_fixes_the_terms_and_every_game_is_kept(tmp_path):
    step, back = ("move", {"move": {"from": [1, 1]}}), ("move", {"move": {"from": [2, 2]}})
    calls = [
        ("start_game", {"game": "excelsior", "max_turns": 50}),
        ("start_game", {"game": "excelsior", "dictionary": "enable1"}),
        ("start_puzzle", {"steps": 3}),
        *[("start_game", {"game": "excelsior"}), step, step],
        *[("start_game", {"game": "excelsior", "max_turns": 2.0}), step, back],
        ("start_puzzle", {}),
    ]
    for _ in range(2):
        results = session(make_server(seed="a", records=tmp_path, max_turns=2, dictionary="common"), *calls)
    assert [each.is_error for each in results[:4]] == [True, True, True, False]
    records = [json.loads(path.read_text()) for path in tmp_path.iterdir()]
    assert {(record["max_turns"], record["dictionary"]) for record in records} == {(2, "common")}
    assert len({record["seed"] for record in records}) == 3
    kept = [(each["meta"]["deal"], each["meta"]["outcome"], each["meta"]["refusals"]) for each in records]
    assert sorted(kept) == sorted([(1, "abandoned", 1), (2, "turn_limit", 0), (3, "abandoned", 0)] * 2)
    assert all(replay_record(Engine(), "excelsior", as_record(record)) for record in records)


def test_a_record_that_cannot_be_saved_starts_no_game(tmp_path):
    (started,) = session(make_server(records=tmp_path / "gone"), ("start_game", {"game": "excelsior"}))
    assert ("could not be saved: No such file" in text(started), "game_id" in text(started)) == (True, False)


@pytest.mark.slow
def test_the_operators_mistakes_are_told_to_the_operator(tmp_path):
    (tmp_path / "file").touch()
    assert "There is no dictionary 'mine'" in command("mcp", "--dictionary", "mine").stderr
    assert "Not a directory" in command("mcp", "--records", tmp_path / "file/records").stderr


def test_without_its_extra_it_says_how_to_install_it():
    program = "import sys; sys.modules['mcp'] = None; from wordboard.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", program, "mcp"], capture_output=True, text=True)
    assert (run.returncode, run.stderr.endswith("pip install '.[mcp]'\n")) == (2, True)
