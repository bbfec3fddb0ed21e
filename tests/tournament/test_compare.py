"""`wordboard compare`, and its sequential test."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from ops.bench.verdicts import POOLS, comparisons, seldom_finishing
from ops.processes import WORDBOARD
from tests.command import complaint, wordboard
from tests.tournament.helpers import (
    CLASS_SETTINGS,
    PLAIN_BOT,
    assert_no_process_is_left,
    held_at_the_gate,
    read,
    script,
    unruly,
    write,
)
from wordboard.tournament.results.comparison import Comparison

GREEDY = POOLS["wordmove score"]["greedy"]
SHORT = "--game=wordmove", "--max-turns=12", "--time-ms=20000", "--seed=s"


def verdicts(*arguments):
    return [each.verdict for each in comparisons(*arguments)]


@pytest.mark.parametrize("kind", ["wordmove score", "excelsior score", "excelsior progress"])
def test_equal_bots_seldom_get_a_false_verdict_though_it_looks_after_every_deal(kind):
    found = verdicts(kind, POOLS[kind]["greedy"], POOLS[kind]["greedy"], 100)
    assert found.count("better") + found.count("worse") <= 5


def test_a_real_gain_is_found_and_its_interval_holds_it():
    gain = sum(map(sum, GREEDY)) / (len(GREEDY) * len(GREEDY[0])) / 10
    found = list(comparisons("wordmove score", GREEDY, GREEDY, 100, lambda score, _: score * 11 // 10))
    assert {each.verdict for each in found} == {"better"}
    assert sum(each.bounds[0] < gain < each.bounds[1] for each in found) >= 95


def test_a_steady_gain_does_not_hide_a_rare_disaster():
    found = verdicts("wordmove score", [[1000]], [[1020] * 9 + [0]], 100)
    assert found.count("better") + found.count("level") <= 5 < found.count("worse")


def test_a_bot_that_seldom_finishes_is_not_called_worse_for_that_and_search_is_still_better():
    kind = "excelsior score"
    assert verdicts(kind, POOLS[kind]["greedy"], seldom_finishing(1), 100).count("worse") <= 5
    found = list(comparisons(kind, POOLS[kind]["greedy"], POOLS[kind]["search"], 100))
    assert ({each.verdict for each in found}, max(each.deals for each in found) <= 10) == ({"better"}, True)


@pytest.mark.parametrize(("score", "verdict"), [(1000, "level"), (0, None)])
def test_bots_that_play_alike_are_level_only_after_many_deals_and_only_if_they_score(score, verdict):
    found, seen = Comparison(5), []
    for _ in range(100):
        found.add(score, score)
        seen.append(found.verdict)
    assert (set(seen[:60]), seen[-1]) == ({None}, verdict)


@pytest.fixture(scope="module")
def worse(tmp_path_factory):
    out = tmp_path_factory.mktemp("compared") / "out"
    run = wordboard("compare", *SHORT, "--out", out, "builtin:greedy", "builtin:random")
    assert run.returncode == 0, run.stderr
    return out, run.stdout


def test_a_worse_bot_is_told_where_it_lost(worse):
    out, printed = worse
    assert re.match(
        r"NEW is worse, after \d+ deals.\nThe gap: -[\d.]+ a game, .* interval: -\d+ to -\d+", printed
    )
    losses = re.findall(r"Game (\d+): (\d+) against (\d+)", printed)
    gaps = [int(old) - int(new) for _, new, old in losses]
    assert (len(gaps), printed.count("Its costliest miss is move")) == (3, 3)
    assert gaps == sorted(gaps, reverse=True)
    for number, *scores in losses:
        new, old = (read(out / f"{number}-{name}.json") for name in ("new", "old"))
        assert (new["seed"], [str(new["score"]), str(old["score"])]) == (old["seed"], scores)
    assert wordboard("verify", *out.iterdir()).returncode == 0


@pytest.mark.slow
def test_more_jobs_give_the_same_answer(worse, tmp_path):
    out, printed = worse
    run = wordboard("compare", *SHORT, "--out", tmp_path, "--jobs=2", "builtin:greedy", "builtin:random")
    assert (run.stdout.replace(str(tmp_path), str(out)), "Warning" in run.stderr) == (printed, False)


def test_records_are_never_written_over(worse):
    assert "holds other files" in complaint(
        "compare", *SHORT, "--out", worse[0], "builtin:greedy", "builtin:random"
    )


@pytest.mark.slow
def test_both_bots_are_tried_first_and_confined(tmp_path):
    write(tmp_path, "secret")
    write(tmp_path, "home/old.py", "home/new.py", text=f"open({str(tmp_path / 'secret')!r})")
    run = wordboard("compare", *SHORT, script("old.py"), script("new.py"), cwd=tmp_path / "home")
    assert re.findall(r"Bot '(\w+)' fails the check", run.stderr) == ["old", "new"]
    assert (run.returncode, run.stdout, run.stderr.count("PermissionError")) == (2, "", 2)


@pytest.mark.slow
def test_both_keep_their_folder_and_take_a_contests_terms_but_not_its_seed(tmp_path):
    write(tmp_path, "old.py", "new.py", text="import helper")
    write(
        tmp_path,
        "helper.py",
        text=PLAIN_BOT.replace("[0]", "[0] if json.loads(line)['turns_left'] > 6 else 0"),
    )
    write(tmp_path, "seed", text="the contest's own")
    write(
        tmp_path,
        "t.toml",
        text='seed_file = "seed"\npass_env = ["ada=KEY"]\n'
        + CLASS_SETTINGS.replace("max_turns = 5", "max_turns = 9"),
    )
    run = wordboard(
        "compare",
        "--config=t.toml",
        "--games=2",
        "--out=seen",
        script("old.py"),
        script("new.py"),
        cwd=tmp_path,
    )
    record = read(
        Path(tmp_path, re.search(r"OLD ended on an illegal move in game 0; see (.*)", run.stdout)[1])
    )
    assert (record["game"], len(record["moves"]), "contest's own" in run.stdout) == ("excelsior", 3, False)


@pytest.mark.slow
def test_ctrl_c_gives_what_is_known_so_far(tmp_path):
    (tmp_path / "gate").touch()
    command = [
        *WORDBOARD,
        "compare",
        *SHORT,
        "--time-ms=200000",
        "--trust-bots",
        "--out=out",
        "builtin:random",
        unruly("gate", tmp_path),
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        held_at_the_gate(tmp_path)
        run.send_signal(signal.SIGINT)
        printed, _ = run.communicate(timeout=60)
    assert (run.returncode, printed.startswith("No verdict"), "after 2 deals" in printed) == (130, True, True)
    assert_no_process_is_left(tmp_path)
