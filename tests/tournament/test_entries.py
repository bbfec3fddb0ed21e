"""Late entries, withdrawals and re-runs, and the trace that each leaves."""

import shutil
from itertools import count

import click
import pytest

from tests.tournament.helpers import PAIR, at_fault, audit, contents, edit, host, marks, read, unruly
from wordboard import WordboardError, load_game
from wordboard.tournament.play import venues
from wordboard.tournament.play.referee import play_match
from wordboard.tournament.settings.seeds import game_seed

LATE = PAIR | {"late": "builtin:greedy"}


def history(out):
    events = read(out / "tournament.json")["history"][len(PAIR) :]
    return [(each["event"], each["bot"], each["games"], each["seed_public"]) for each in events]


def test_one_more_bot_plays_alone_and_is_marked(tmp_path):
    host(tmp_path, PAIR)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("games/*/*")}
    assert "[entered after deals were public]" in host(tmp_path, LATE)
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert (history(tmp_path), marks(tmp_path)) == (
        [("entered", "late", 2, True)],
        {"late": ["entered_after_reveal"]},
    )
    assert "entered_after_reveal" in (tmp_path / "standings.csv").read_text()
    assert "entered after deals were public" in (tmp_path / "report.html").read_text("utf-8")
    assert "  late entered after the master seed was public." in audit(tmp_path)


def test_open_entries_keep_the_deals_secret_until_they_are_closed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    out = tmp_path / "out"
    host(out, PAIR, "--keep-open", seed=None)
    host(out, LATE, seed=None)  # the folder remembers
    while_open = b"".join(contents(out).values()).decode()
    live = read(out / "live/provisional.json")
    assert (live["state"], live["deals"], [bot["place"] for bot in live["bots"]]) == ("open", 2, [1, 1, 3])
    assert {path.name for path in out.iterdir()} == {"games", "live", "tournament.json"}
    assert "Entries are still open" in audit(out)[0]

    host(out, LATE, "--close", seed=None)
    master = read(out / "tournament.json")["master_seed"]
    seeds = [game_seed(master, "wordmove", number) for number in range(2)]
    rows = [
        max(load_game("wordmove").new(seed).state.board, key=lambda row: -row.count(".")) for seed in seeds
    ]
    assert [secret for secret in (master, *seeds, *rows) if secret in while_open] == []
    assert (history(out), marks(out)) == ([("entered", "late", 2, False)], {})
    assert read(out / "live/provisional.json")["state"] == "finished"
    with pytest.raises(WordboardError, match="public already"):
        host(out, LATE, "--keep-open", seed=None)


def test_even_one_deal_that_is_public_before_the_seed_marks_a_late_entry(tmp_path):
    host(tmp_path, PAIR, games=1)
    edit(tmp_path / "tournament.json", "/master_seed", None)
    host(tmp_path, LATE, games=1)
    assert (history(tmp_path), marks(tmp_path)) == (
        [("entered", "late", 1, False)],
        {"late": ["entered_after_reveal"]},
    )


@pytest.mark.parametrize("bots", [PAIR, {"random": "builtin:random"}], ids=["still named", "left out"])
def test_a_withdrawn_bot_keeps_its_games_and_stays_out(tmp_path, bots):
    host(tmp_path, PAIR)
    games = contents(tmp_path, "games/*/*")
    host(tmp_path, bots, "--withdraw", "greedy")
    host(tmp_path, bots)
    standings = read(tmp_path / "standings.json")
    assert ([bot["name"] for bot in standings["bots"]], standings["withdrawn"]) == (["random"], ["greedy"])
    assert (marks(tmp_path), contents(tmp_path, "games/*/*")) == ({}, games)
    host(tmp_path, PAIR, "--reinstate", "greedy")
    assert history(tmp_path) == [("withdrawn", "greedy", 2, True), ("reinstated", "greedy", 0, True)]
    assert (marks(tmp_path), read(tmp_path / "standings.json")["bots"][0]["name"]) == ({}, "greedy")


def test_a_withdrawn_bot_need_not_start_and_its_games_are_still_audited(tmp_path):
    (tmp_path / "bot.sh").touch()
    out, bots = tmp_path / "out", PAIR | {"gone": f"exec:sh {tmp_path / 'bot.sh'}"}
    host(out, bots, "--keep-open")
    (tmp_path / "bot.sh").unlink()
    host(out, bots, "--withdraw", "gone", "--close")
    assert marks(out) == {}
    (out / "games/gone/0.json").unlink()
    assert at_fault(out) == ["games/gone"]


@pytest.mark.parametrize(("flags", "mark"), [((), "rerun_after_reveal"), (("--keep-open",), "rerun")])
def test_playing_even_one_game_again_leaves_a_mark(tmp_path, flags, mark):
    host(tmp_path, PAIR, *flags)
    next(tmp_path.glob("games/random/1.*")).unlink()
    host(tmp_path, PAIR, "--close")
    assert (history(tmp_path), marks(tmp_path)) == ([("rerun", "random", 1, not flags)], {"random": [mark]})


def test_a_bot_that_is_replaced_leaves_both_commands_in_the_history(tmp_path):
    host(tmp_path, PAIR)
    shutil.rmtree(tmp_path / "games/random")
    host(tmp_path, PAIR | {"random": "builtin:greedy"})
    players = [event["player"] for event in read(tmp_path / "tournament.json")["history"][2:]]
    assert (players, "rerun_after_reveal" in marks(tmp_path)["random"]) == (
        ["builtin:random", "builtin:greedy"],
        True,
    )


def test_a_rerun_may_change_the_command(tmp_path):
    host(tmp_path, PAIR)
    host(tmp_path, PAIR | {"random": "builtin:greedy"}, "--rerun=random")
    assert "rerun_after_reveal" in marks(tmp_path)["random"]
    assert [bot["place"] for bot in read(tmp_path / "standings.json")["bots"]] == [1, 1]


def test_true_records_from_elsewhere_leave_a_mark(tmp_path):
    out = tmp_path / "out"
    host(out, PAIR)
    host(tmp_path / "better", {"random": "builtin:greedy"})
    shutil.copytree(tmp_path / "better/games", out / "games", dirs_exist_ok=True)
    assert at_fault(out) == ["games/random", "standings.json", "standings.csv"]
    host(out, PAIR)
    assert (history(out), marks(out)) == (
        [("replaced", "random", 2, True)],
        {"random": ["rerun_after_reveal"]},
    )


def test_while_a_late_bot_plays_the_others_keep_their_provisional_places(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    host("out", PAIR)
    before = read(tmp_path / "out/live/provisional.json")["bots"]
    host("out", PAIR | {"spy": unruly("watch", tmp_path)}, "--trust-bots")
    seen = [read(tmp_path / f"seen-spy-{number}") for number in range(2)]
    assert [(each["final"], each["state"], each["deals"]) for each in seen] == [
        (False, "running", 2),
        (False, "running", 2),
    ]
    for played, live in enumerate(seen):
        *others, spy = live["bots"]
        assert others == [bot | {"places": None} for bot in before]
        assert (spy["late"], spy["catching_up"], spy["played"], spy["mean"]) == (True, True, played, None)
    after = read(tmp_path / "out/live/provisional.json")["bots"]
    assert [(bot["name"], bot["catching_up"]) for bot in after if bot["late"]] == [("spy", False)]


def stop_after(monkeypatch, games):
    """The next run is stopped as by Ctrl-C, once it has played so many."""
    played = count()

    def play(match):
        if next(played) == games:
            raise KeyboardInterrupt
        return play_match(match)

    monkeypatch.setattr(venues, "play_match", play)


def test_after_a_stop_in_mid_deal_only_a_newcomer_is_catching_up(tmp_path, monkeypatch):
    def stopped(bots, games):
        stop_after(monkeypatch, games)
        with pytest.raises(click.Abort):
            host(tmp_path, bots, games=4)
        live = read(tmp_path / "live/provisional.json")
        return live["deals"], [(bot["name"], bot["played"], bot["catching_up"]) for bot in live["bots"]]

    bots = {"random": "builtin:random", "greedy": "builtin:greedy"}
    assert stopped(bots, 5) == (2, [("greedy", 2, False), ("random", 3, False)])
    bots |= {"tardy": "builtin:random"}
    for games, played in ((0, 0), (1, 1)):
        assert stopped(bots, games) == (
            2,
            [("greedy", 2, False), ("random", 3, False), ("tardy", played, True)],
        )
    # It has caught up, and is now one game behind only because the run stopped before its turn.
    assert stopped(bots, 2) == (2, [("greedy", 3, False), ("random", 3, False), ("tardy", 2, False)])
    assert stopped(bots, 0)[1][2] == ("tardy", 2, False)


def test_a_late_entry_is_marked_in_the_final_standings(tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    printed = host(tmp_path, PAIR | {"tardy": "builtin:random"}, "--close")
    assert [line.split()[2] for line in printed.splitlines() if "[late entry]" in line] == ["tardy"]
    assert [bot["name"] for bot in read(tmp_path / "standings.json")["bots"] if bot["late"]] == ["tardy"]
    assert (tmp_path / "report.html").read_text("utf-8").count(">late entry<") == 1


@pytest.mark.parametrize(
    ("bots", "flags", "cause"),
    [
        (PAIR, ["--max-turns=6"], "max_turns was 5, and is now 6"),
        (PAIR, ["--measure=progress"], "measure was score, and is now progress"),
        (PAIR, ["--seed=t"], "master seed differs"),
        (PAIR | {"random": "builtin:search"}, [], "bot 'random' has another setting for player"),
        ({"greedy": "builtin:greedy"}, [], "bot 'random' is missing"),
        ({"greedy": "builtin:greedy", "Random": "builtin:random"}, ["--withdraw=random"], "Two bots"),
        (PAIR | {"late": "exec:pythn"}, [], "not on the PATH"),
        (PAIR, ["--rerun=gredy"], "no bot 'gredy'"),
        (PAIR, ["--rerun=greedy", "--withdraw=greedy"], "cannot be re-run"),
        (PAIR | {"random": "exec:pythn"}, ["--rerun=random"], "not on the PATH"),
        (PAIR, ["--withdraw=gredy"], "no bot 'gredy'"),
        (PAIR, ["--withdraw=greedy", "--withdraw=random"], "every bot"),
        (PAIR, ["--withdraw=greedy", "--reinstate=greedy"], "both"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, bots, flags, cause):
    host(tmp_path, PAIR)
    before = contents(tmp_path)
    with pytest.raises(WordboardError, match=cause):
        host(tmp_path, bots, *flags)
    assert contents(tmp_path) == before


def test_a_file_may_withdraw_a_bot_from_the_start(tmp_path):
    (tmp_path / "t.toml").write_text('withdraw = ["random"]')
    host(tmp_path / "out", PAIR, config=tmp_path / "t.toml")
    assert read(tmp_path / "out/standings.json")["withdrawn"] == ["random"]
