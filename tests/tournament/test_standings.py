"""Places, intervals and gaps."""

import json
import re
from random import Random

import pytest

from ops.bench.verdicts import POOLS, contest, seldom_finishing, share_with_a_real_gap
from tests.tournament.helpers import PAIR, audit, host, read, script
from wordboard import WordboardError
from wordboard.engine.registry import find_definition
from wordboard.tournament.results.standings import rank
from wordboard.tournament.results.statistics import interval, t_quantile
from wordboard.tournament.results.wording import as_table, describe_interval, describe_winner
from wordboard.tournament.settings import MOST_BOTS, Terms
from wordboard.tournament.storage.manifest import Manifest
from wordboard.tournament.storage.records import Result


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)])
def test_t_quantiles(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=0.001)


def test_a_far_quantile():
    assert t_quantile(19, 0.001) == pytest.approx(3.883, abs=0.001)


def test_intervals():
    assert interval([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=0.001)
    assert (interval([5]), interval([5, 5])) == (None, (5, 5))


@pytest.mark.parametrize(
    ("bounds", "text"),
    [
        ((0.3, 343.2), "0.3 to 343"),
        ((-0.3, 343.2), "-0.3 to 343"),
        ((0.004, 2.26), "0.004 to 2.3"),
        ((-1500, -0.02), "-1,500 to -0.02"),
        ((0, 343), "0 to 343"),
    ],
)
def test_an_end_of_an_interval_is_never_rounded_to_zero(bounds, text):
    assert describe_interval(bounds) == text


@pytest.mark.parametrize(("games", "ci95"), [(1, None), (3, [0, 0])])
def test_one_game_or_equal_scores(tmp_path, games, ci95):
    bots = {"b": "builtin:greedy", "a": "builtin:greedy", "c": "builtin:random"}
    printed = host(tmp_path, bots, games=games)
    standings = read(tmp_path / "standings.json")
    assert [(bot["name"], bot["place"]) for bot in standings["bots"]] == [("a", 1), ("b", 1), ("c", 3)]
    assert (standings["differences"][0]["ci95"], standings["differences"][0]["real"]) == (ci95, False)
    assert [line[0] for line in (tmp_path / "standings.csv").read_text().splitlines()[1:]] == ["1", "1", "3"]
    assert [line.split()[:2] for line in printed.splitlines()[4:7]] == [
        ["1–3", "=1"],
        ["1–3", "=1"],
        ["1–3", "3"],
    ]
    assert "Level" in (tmp_path / "report.html").read_text("utf-8")
    assert ("too few games to tell" in printed) != standings["differences"][-1]["real"]
    for page in ("report.html", "live/index.html"):
        assert (tmp_path / page).read_text("utf-8").count(">=1") == 2


def ranked(scores):
    games = len(next(iter(scores.values())))
    manifest = Manifest("", "", None, Terms("wordmove", "", "", games=games), bots=dict.fromkeys(scores))
    results = {
        name: {
            number: Result(score, score, "finished", 1, score, False, {}) for number, score in enumerate(each)
        }
        for name, each in scores.items()
    }
    return rank(manifest, results)


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_names_do_not_decide_the_gap_beside_a_tie(names):
    scores = dict(zip([*names, "c"], ([10] * 6, [0, 0, 30] * 2, [1] * 6), strict=True))
    printed = as_table(find_definition("wordmove"), ranked(scores))
    assert re.search(r"\na, b over c: \+9.0 a game \(-\d+ to \d+\), a real gap in 1 of the 2 pairs$", printed)


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        ({"a": [1, 2] * 10, "b": [90, 95] * 10}, "b won clearly, with a mean score of 92.5."),
        (
            {"a": [40, 60] * 10, "b": [58, 40] * 10, "c": [1, 2] * 10},
            "a won with a mean score of 50.0, but its lead over b may be luck.",
        ),
        ({"a": [1, 3], "b": [2, 2], "c": [0, 0]}, "a and b are level at the top, with a mean score of 2.0."),
        (
            {name: [0] for name in "abcde"},
            "a, b and 3 others are level at the top, with a mean score of 0.0.",
        ),
        ({"a": [7]}, "a played alone, with a mean score of 7.0."),
    ],
)
def test_one_sentence_says_who_won(scores, sentence):
    assert describe_winner(ranked(scores)) == sentence


def test_the_winner_is_named_everywhere_once_entries_close(tmp_path):
    assert "greedy won" not in host(tmp_path, PAIR, "--keep-open") + (tmp_path / "live/index.html").read_text(
        "utf-8"
    )
    printed = host(tmp_path, PAIR, "--close")
    for text in (
        printed,
        *((tmp_path / page).read_text("utf-8") for page in ("report.html", "live/index.html")),
    ):
        assert "greedy won" in text


def test_two_equal_differences_prove_nothing():
    (gap,) = ranked({"a": [7, 9], "b": [5, 7]})["differences"]
    assert (gap["mean"], gap["real"], gap["ci95"][0] < 0 < 2 < gap["ci95"][1]) == (2, False, True)


def test_a_range_of_places_ends_at_the_real_gaps():
    scores = {"top": [90, 95] * 10, "a": [40, 60] * 10, "b": [58, 40] * 10, "last": [1, 2] * 10}
    assert [bot["places"] for bot in ranked(scores)["bots"]] == [[1, 1], [2, 3], [2, 3], [4, 4]]


ALL_OR_NOTHING = [[0, 0, 1000, 1010]] * 20  # it gives runs of gaps that are nearly alike


@pytest.mark.parametrize("games", [2, 5, 20])
@pytest.mark.parametrize(
    "rows",
    [POOLS["wordmove score"]["greedy"], POOLS["excelsior progress"]["random"], ALL_OR_NOTHING],
    ids=["scores", "beads", "all or nothing"],
)
def test_equal_bots_stay_equal(rows, games):
    """With 150 trials, a true share of 5% stays under 9%."""
    assert share_with_a_real_gap("wordmove score", [rows] * 15, games, 150) < 0.09


@pytest.mark.parametrize("kind", ["wordmove score", "excelsior progress"])
def test_greedy_is_told_from_random_in_twenty_games(kind):
    standings = contest(kind, [POOLS[kind]["greedy"], *[POOLS[kind]["random"]] * 14], 20, Random(0))
    assert (standings["bots"][0]["name"], standings["bots"][0]["places"]) == ("0", [1, 1])


@pytest.mark.parametrize("games", [10, 20, 200])
def test_a_bot_that_seldom_finishes_is_not_called_worse_for_that(games):
    players = [POOLS["excelsior score"]["greedy"], seldom_finishing(1)]
    assert share_with_a_real_gap("excelsior score", players, games, 150) < 0.09


def test_search_is_told_from_a_class_of_greedy_bots_in_ten_games():
    pool = POOLS["excelsior score"]
    standings = contest("excelsior score", [pool["search"], *[pool["greedy"]] * 17], 10, Random(0))
    assert (standings["bots"][0]["name"], standings["bots"][0]["places"]) == ("0", [1, 1])


def test_more_bots_than_the_limit_are_refused_before_anything_is_written(tmp_path):
    with pytest.raises(
        WordboardError, match=f"{MOST_BOTS + 1} bots, and a tournament ranks at most {MOST_BOTS}"
    ):
        host(tmp_path / "out", dict.fromkeys(map(str, range(MOST_BOTS + 1)), "builtin:random"))
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_tournament_at_the_limit_passes_its_audit_and_can_be_read(tmp_path):
    host(tmp_path, {f"student-{number}": "builtin:random" for number in range(MOST_BOTS)}, game="excelsior")
    assert audit(tmp_path)[0].startswith(".: ok")
    assert (tmp_path / "standings.json").stat().st_size > 16 * 2**20
    assert (tmp_path / "report.html").stat().st_size < 8 * 2**20


TALKATIVE = """
import wordboard
def choose(game, position, turns_left):
    return game.legal_moves(position)[0], f"{turns_left:3} " * 1000
wordboard.run_bot(choose)
"""


@pytest.mark.slow
def test_a_report_that_is_short_of_room_keeps_every_bots_best_game(tmp_path):
    """Each game has 2 MB of notes, so three fill the report."""
    (tmp_path / "bot.py").write_text(TALKATIVE)
    bots = dict.fromkeys("abc", script(tmp_path / "bot.py"))
    host(tmp_path / "out", bots, game="excelsior", games=2, max_turns=500)
    report = (tmp_path / "out/report.html").read_text("utf-8")
    kept = map(json.loads, re.findall(r'<script class="game".*?>(.*?)</script>', report))
    assert [(game["bot"], "best" in game["option"]) for game in kept] == [(name, True) for name in "abc"]
    assert "3 games of the best" in report


@pytest.mark.slow
def test_a_report_lists_ten_thousand_scores_at_most(tmp_path):
    host(tmp_path, dict.fromkeys("abcd", "builtin:random"), game="excelsior", games=2501, max_turns=1)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert re.search("each bot's first 2,?500 games", report)
    assert report.count("<circle") == 4 * 500
