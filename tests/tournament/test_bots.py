"""No bot can break the run, and each gets the right outcome with a reason."""

import json
import re

import pytest

from ops.processes import WORDBOARD, free_port, running, wait_for
from tests.tournament.helpers import (
    PYTHON,
    STARTERS,
    assert_no_process_is_left,
    host,
    meta_of,
    play,
    read,
    record_of,
    script,
    unruly,
)


@pytest.mark.parametrize(
    ("behaviour", "outcome", "reason"),
    [
        ("hang", "timeout", "flush"),
        ("drip", "timeout", "no newline"),
        ("exit", "crash", "status 1"),
        ("flood", "illegal_move", "65536 bytes"),
        ("garbage", "illegal_move", "invalid_json"),
        ("illegal", "illegal_move", "[2, 2]"),
        ("long-way", "illegal_move", '"to":[12,99]'),
        ("farewell", "illegal_move", "It answered"),
    ],
)
def test_a_process_that_misbehaves(tmp_path, behaviour, outcome, reason):
    meta = meta_of(unruly(behaviour), tmp_path, time_ms=700 if outcome == "timeout" else 20_000)
    assert (meta["outcome"], meta["turns"]) == (outcome, 1)
    assert reason in meta["reason"]
    assert meta["reason"].isprintable()
    assert meta["stderr"] == ("last words\n" if behaviour == "exit" else "")
    if behaviour in ("hang", "exit"):
        assert_no_process_is_left(tmp_path)


@pytest.mark.parametrize("behaviour", ["twice", "twice-late"])
def test_an_answer_printed_twice_is_named_as_that(behaviour):
    meta = meta_of(unruly(behaviour))
    assert (meta["outcome"], meta["reason"][:22]) == ("illegal_move", "It sent an extra line,")


def test_a_bot_may_print_its_answers_ahead(tmp_path):
    moves = record_of("builtin:greedy")["moves"]
    (tmp_path / "plan").write_text("".join(json.dumps({"move": move}) + "\n" for move in moves))
    assert record_of("exec:sh -c 'cat plan; cat > /dev/null'", tmp_path)["moves"] == moves


@pytest.mark.parametrize(
    ("player", "said"),
    [
        (
            script("-c", "{}['moves']"),
            "status 1 before answering. Its standard error ends with 'KeyError: 'moves''.",
        ),
        (script("-c", "import nothing"), "No module named 'nothing'"),
        ("exec:false", "status 1 before answering. It wrote nothing to standard error."),
        ("exec:true", "It must run until its input closes."),
        ("exec:sh -c 'kill -SEGV $$'", "killed by SIGSEGV"),
        ("exec:sh -c 'kill -KILL $$'", "killed by SIGKILL"),
        ("exec:sh -c 'kill -TERM $$'", "killed by SIGTERM"),
        ("exec:sh -c 'exit 137'", "status 137, as a shell or a sandbox does after SIGKILL"),
    ],
)
def test_each_crash_has_its_own_reason(tmp_path, player, said):
    meta = meta_of(player, tmp_path)
    assert (meta["outcome"], said in meta["reason"]) == ("crash", True), meta
    assert ("must run until" in meta["reason"]) == (player == "exec:true")


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("null.moves", "TypeError: Cannot read properties of null"),
        ("require('nothing')", "Error: Cannot find module 'nothing'"),
        ("throw 'no idea'", "no idea"),
        ("Error.stackTraceLimit = 500; const f = n => n ? f(n - 1) : null.deep; f(400)", "TypeError: Cannot"),
    ],
)
@pytest.mark.slow
def test_the_cause_is_found_above_a_stack(tmp_path, program, cause):
    (tmp_path / "bot.js").write_text(program)
    assert f"says '{cause}" in meta_of("exec:node bot.js", tmp_path)["reason"]


def test_each_cause_of_a_crash_is_shown_with_its_count(tmp_path):
    program = """process.stdin.once("data", (line) => {
        if (JSON.parse(line).game_id.endsWith("0")) throw new RangeError("rare");
        throw new TypeError("usual");
    });"""
    (tmp_path / "bot.js").write_text(program)
    out = tmp_path / "out"
    printed = host(out, {"a": f"exec:node {tmp_path / 'bot.js'}"}, game="excelsior", games=3)
    for text in (printed, (out / "report.html").read_text("utf-8")):
        shown = re.findall(r"crashed in (\d) game.*?^[ |]*(?:<pre.*?>)?(\w+Error: \w+)$", text, re.S | re.M)
        assert shown == [("2", "TypeError: usual"), ("1", "RangeError: rare")]


def test_a_noisy_bot_plays_on_and_its_tail_is_kept():
    meta = meta_of(unruly("flood-stderr"))
    assert (meta["outcome"], len(meta["stderr"]), meta["stderr"][-7:]) == ("turn_limit", 4096, "the end")


def test_children_are_ended_even_after_a_good_game(tmp_path):
    meta = meta_of(unruly("children"), tmp_path)
    assert (meta["outcome"], meta["stderr"]) == ("turn_limit", "left a child\n" * 3)
    assert_no_process_is_left(tmp_path)


def test_a_bot_that_never_reads():
    assert meta_of("exec:sleep 300", time_ms=200, startup_ms=0)["outcome"] == "timeout"


@pytest.mark.parametrize(("retries", "outcome"), [(0, "illegal_move"), (1, "turn_limit")])
def test_retries(retries, outcome):
    meta = meta_of(unruly("learns"), retries=retries)
    assert (meta["outcome"], meta["retries"]) == (outcome, 3 * retries)


def test_only_a_finished_excelsior_game_counts():
    unfinished = meta_of("builtin:greedy", game="excelsior", max_turns=3)
    assert (unfinished["outcome"], unfinished["counted_score"], unfinished["score"] > 0) == (
        "turn_limit",
        0,
        True,
    )
    finished = meta_of("builtin:search:low", game="excelsior", max_turns=300)
    assert (finished["outcome"], finished["counted_score"]) == ("finished", finished["score"])
    banked = meta_of("builtin:greedy")
    assert banked["counted_score"] == banked["score"] > 0


@pytest.mark.slow
def test_starter_bots_and_house_bots_play(tmp_path, name):
    port = free_port()
    with running([*WORDBOARD, "bot", "greedy", "--port", str(port)], tmp_path / "log"):
        wait_for(lambda: "Answering" in (tmp_path / "log").read_text(), "the bot to listen")
        greedy = {
            "in": "builtin:greedy",
            "pipe": f"exec:{PYTHON} -m wordboard bot greedy",
            "web": f"http://127.0.0.1:{port}/",
        }
        play(tmp_path, STARTERS | greedy, game=name, games=1, max_turns=30)
    assert {
        bot["outcomes"]["turn_limit"] + bot["outcomes"]["finished"]
        for bot in read(tmp_path / "out/standings.json")["bots"]
    } == {1}
    first, *others = (read(tmp_path / f"out/games/{each}/0.json")["moves"] for each in greedy)
    assert others == [first, first]
