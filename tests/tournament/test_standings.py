"""Places, intervals and gaps."""

import pytest

from tests.tournament.helpers import host, read
from wordboard import load_game
from wordboard.tournament.results.standings import rank
from wordboard.tournament.results.statistics import interval, t_quantile
from wordboard.tournament.results.wording import as_table
from wordboard.tournament.settings import Terms
from wordboard.tournament.storage.manifest import Manifest
from wordboard.tournament.storage.records import Result


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)])
def test_t_quantiles(freedom, t):
    assert t_quantile(freedom) == pytest.approx(t, abs=0.001)


def test_intervals():
    assert interval([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=0.001)
    assert (interval([5]), interval([5, 5])) == (None, (5, 5))


@pytest.mark.parametrize(("games", "ci95"), [(1, None), (3, [0, 0])])
def test_one_game_or_equal_scores(tmp_path, games, ci95):
    bots = {"b": "builtin:greedy", "a": "builtin:greedy", "c": "builtin:random"}
    printed = host(tmp_path, bots, games=games)
    standings = read(tmp_path / "standings.json")
    assert [(bot["name"], bot["place"]) for bot in standings["bots"]] == [("a", 1), ("b", 1), ("c", 3)]
    assert (standings["differences"][0]["ci95"], standings["differences"][0]["real"]) == (ci95, False)
    assert [line[0] for line in (tmp_path / "standings.csv").read_text().splitlines()[1:]] == ["1", "1", "3"]
    assert [line[:2] for line in printed.splitlines()[4:7]] == ["=1", "=1", " 3"]
    assert "Level" in (tmp_path / "report.html").read_text("utf-8")
    assert ("too few games to tell" in printed) != standings["differences"][-1]["real"]
    for page in ("report.html", "live/index.html"):
        assert (tmp_path / page).read_text("utf-8").count(">=1") == 2


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_names_do_not_decide_the_gap_beside_a_tie(names):
    scores = dict(zip([*names, "c"], ([10, 10, 10], [0, 0, 30], [1, 1, 1]), strict=True))
    manifest = Manifest("", "", None, Terms("wordmove", "", "", games=3), bots=dict.fromkeys(scores))
    results = {
        name: {
            number: Result(score, score, "finished", 1, score, False, {}) for number, score in enumerate(each)
        }
        for name, each in scores.items()
    }
    printed = as_table(load_game("wordmove"), rank(manifest, results))
    assert printed.endswith("\na, b over c: +9.0 a game (-34 to 52), a real gap in 1 of the 2 pairs")
