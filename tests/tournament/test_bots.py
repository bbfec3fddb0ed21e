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
    write,
)
from wordboard.tournament.play.stderr import CRASH_BYTES, TAIL_BYTES
from wordboard.tournament.results.forfeits import Log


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
    meta = meta_of(unruly(behaviour, tmp_path), time_ms=700 if outcome == "timeout" else 20_000)
    assert (meta["outcome"], meta["turns"]) == (outcome, 1)
    assert reason in meta["reason"]
    assert meta["reason"].replace("\n", "", 1).isprintable()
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
        ("Error.stackTraceLimit = 500; const f = n => n ? f(n - 1) : null.deep; f(400)", "TypeError: Cannot"),
        ("const kept = []; for (;;) kept.push(new Array(1e5).fill(1))", "heap out of memory"),
    ],
)
@pytest.mark.slow
def test_what_node_says_above_its_stack_is_shown(tmp_path, program, cause):
    (tmp_path / "bot.js").write_text(program)
    out = tmp_path / "out"
    printed = host(out, {"a": f"exec:node --max-old-space-size=32 {tmp_path / 'bot.js'}"}, games=1)
    assert (cause in printed, cause in (out / "report.html").read_text("utf-8")) == (True, True)


FAILING = """\
import json, sys
number = int(json.loads(input())["game_id"][-1])
print("ValueError: handled", file=sys.stderr)
if number > 3:
    print(json.dumps({"move": {"from": [0, number % 2]}}), flush=True)
    sys.exit()
print(f"{['KeyError', 'TypeError', 'TypeError', 'OSError'][number]}: fatal", file=sys.stderr)
sys.exit("Goodbye")
"""


def test_each_failed_game_keeps_its_own_reason_and_log_and_only_the_same_are_merged(tmp_path):
    (tmp_path / "bot.py").write_text(FAILING)
    out = tmp_path / "out"
    printed = host(out, {"a": script(tmp_path / "bot.py")}, game="excelsior", games=6)
    assert read(out / "games/a/0.json")["meta"]["reason"].startswith(
        "It exited with status 1 before answering.\n"
    )
    for text in (printed, (out / "report.html").read_text("utf-8")):
        crashes = re.findall(r"crashed in (game \d|\d games \(.*?\)).*?(\w+): fatal", text, re.DOTALL)
        assert crashes == [("2 games (1, 2)", "TypeError"), ("game 0", "KeyError"), ("game 3", "OSError")]
        illegal = re.findall(r"illegal move in game (\d).*?(\[0, \d\]) is not next", text, re.DOTALL)
        assert illegal == [("4", "[0, 0]"), ("5", "[0, 1]")]


def test_failures_beyond_the_first_twenty_are_counted(tmp_path):
    printed = host(tmp_path, {"a": "exec:sh -c 'echo $$ >&2'"}, "--trust-bots", game="excelsior", games=22)
    assert printed.count("a crashed in game") == 20
    assert "a failed in 2 more games" in printed


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("'thinking\\n' * 600", "'x' * 10_000"),
        ("'thinking\\n' * 600", "'one of many lines\\n' * 50_000"),
        ("'thinking\\n' * 100_000", "'x' * 3_000_000"),
    ],
    ids=["a long error", "an error of many lines", "a flood of both"],
)
def test_a_traceback_between_a_log_and_a_long_error_is_kept(tmp_path, log, message):
    code = f"import sys\ninput()\nsys.stderr.write('first\\n' + {log})\nraise ValueError('why' + {message} + 'last')"
    write(tmp_path, "bot.py", text=code)
    kept = meta_of(script("bot.py"), tmp_path)["stderr"]
    assert re.fullmatch(r'first\n.*\nTraceback .*bot.py", line 4.*\nValueError: why.*last\n', kept, re.DOTALL)
    assert len(kept) <= TAIL_BYTES + CRASH_BYTES


def test_colour_codes_and_windows_line_ends_are_not_shown(tmp_path):
    write(tmp_path, "bot/bot.py", text=r"input(); exit('\033[1;31mno\033[0m\r\nmove')")
    printed = host(tmp_path / "out", {"a": script(tmp_path / "bot/bot.py")})
    assert "  | no\n  | move\n" in printed
    assert ">no\n<mark>move</mark>" in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("above", "cause", "below"),
    [
        (
            'Traceback (most recent call last):\n  File "bot.py", line 1\n    play()',
            "bot.Stuck: no move",
            "at all",
        ),
        ("", 'Exception in thread "main" java.lang.Error', "\tat Bot.main(Bot.java:3)"),
        ("", "panic: no move", "\ngoroutine 1 [running]:\nmain.main()\n\tbot.go:3"),
        ("", "thread 'main' panicked at bot.rs:3:5:", "no move"),
        ("", "no move", ""),
    ],
    ids=["Python", "Java", "Go", "Rust", "any other"],
)
def test_a_logs_cause_is_its_error_and_not_a_harmless_line(above, cause, below):
    assert Log.of(f"Error: no cache\n{above}\n{cause}\n{below}\n", crashed=True).cause == cause


def test_a_terminal_gets_only_the_lines_near_the_cause():
    lines = str(Log.of("log\n" * 200 + "RangeError: deep\n" + "    at f\n" * 200, crashed=True)).splitlines()
    assert lines == ["[...]", *["log"] * 24, "RangeError: deep", *["    at f"] * 24, "[...]"]


def test_a_noisy_bot_plays_on_and_its_tail_is_kept():
    meta = meta_of(unruly("flood-stderr"))
    assert (meta["outcome"], len(meta["stderr"]), meta["stderr"][-7:]) == ("turn_limit", 4096, "the end")


def test_children_are_ended_even_after_a_good_game(tmp_path):
    meta = meta_of(unruly("children", tmp_path))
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
