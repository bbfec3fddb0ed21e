"""`verify FOLDER`, and a resumed run, see every change that the moves can show."""

import json
import shutil
import tracemalloc
from hashlib import sha256
from unittest.mock import Mock

import pytest

from tests.command import wordboard
from tests.tournament.helpers import PAIR, at_fault, audit, contents, edit, host, read, unruly
from wordboard import WordboardError
from wordboard.cli import progress

RECORD = "games/random/1.json"


def refusal(out):
    """What a resumed run says. It must leave the folder as it was."""
    before = contents(out)
    with pytest.raises(WordboardError) as caught:
        host(out, PAIR)
    assert contents(out) == before
    return caught.value.detail


def test_a_true_folder_passes_and_a_false_one_fails(out):
    run = wordboard("verify", out)
    assert (run.returncode, run.stdout.splitlines()[0]) == (0, f"{out}: ok: wordmove, 2 bots, 2 games each")
    assert read(out / "tournament.json")["commitment"] in run.stdout
    edit(out / RECORD, "/meta/counted_score", 99999)
    assert wordboard("verify", out).returncode == 1


@pytest.mark.parametrize(
    ("pointer", "value", "cause"),
    [
        ("/meta/counted_score", 99999, "counted_score of 99999; its moves count 0"),
        ("/meta/progress", 99999, "progress of 99999"),
        ("/meta/counts", {"=cmd": 1}, "no bot could have counted"),
        ("/meta/counts", {"tokens": "1"}, "no bot could have counted"),
        ("/score", 7, "score of 7"),
        ("/seed", "another", "seed is not that of game 1"),
        ("/seed", None, "/seed must be"),
        ("/dictionary", "excelsior", "dictionary is not"),
        ("/rules", 2, "rules is not"),
        ("/max_turns", 6, "max_turns is not"),
        ("/start", 1, "start is not"),
        ("/meta/bot", "greedy", "a game of 'greedy'"),
        ("/meta/number", 0, "game 0, not game 1"),
        ("/meta/outcome", "finished", "reach the turn limit"),
        ("/meta/outcome", "crash", "reach the turn limit"),
        ("/meta/reason", "It crashed.", "no other game has"),
        ("/meta/retries", 1, "retries"),
        ("/meta/notes", ["one"], "one for each move"),
        ("/meta", [], "/meta must be an object"),
        ("/moves", lambda moves: moves[:-1], "after 4 of 5 turns"),
        ("/moves", lambda moves: moves * 2, "the limit is 5"),
        ("/moves/0", {"from": [0, 0], "to": [0, 0]}, "Move 0"),
    ],
)
def test_a_false_record_is_named_by_both(out, pointer, value, cause):
    edit(out / RECORD, pointer, value)
    assert (at_fault(out), cause in audit(out)[0]) == ([RECORD], True)
    said = refusal(out)
    assert (RECORD in said, cause in said) == (True, True)


def test_standings_are_held_to_the_moves_and_not_to_the_claims(out):
    edit(out / RECORD, "/meta/counted_score", 99999)
    edit(out / "standings.json", "/bots/1/mean", 49999.5)
    assert at_fault(out) == [RECORD, "standings.json"]


def test_a_built_in_player_cannot_be_made_to_forfeit(out):
    edit(out / RECORD, "/moves", [])
    edit(out / RECORD, "/meta", lambda meta: meta | {"outcome": "crash", "reason": "It crashed."})
    assert "never forfeits" in audit(out)[0]


def test_a_finished_game_cannot_have_another_outcome(tmp_path):
    host(tmp_path, {"a": "builtin:search:low"}, game="excelsior", games=1, max_turns=300)
    edit(tmp_path / "games/a/0.json", "/meta/outcome", "turn_limit")
    assert "Its outcome is turn_limit, but its moves finish the game" in audit(tmp_path)[0]


@pytest.mark.parametrize(
    ("behaviour", "most"), [("learns", 10), ("illegal", 4)], ids=["five turns", "one turn and a forfeit"]
)
def test_retries_are_allowed_for_each_turn_that_was_asked_for(tmp_path, behaviour, most):
    host(tmp_path, {"a": unruly(behaviour)}, games=1, retries=2)
    edit(tmp_path / "games/a/0.json", "/meta/retries", most)
    assert at_fault(tmp_path) == []
    edit(tmp_path / "games/a/0.json", "/meta/retries", most + 1)
    assert f"more than the {most} retries" in audit(tmp_path)[0]


def test_a_record_that_is_still_sealed_is_named(out):
    edit(out / RECORD, "/seed", None)
    (out / RECORD).rename(out / "games/random/1.sealed")
    assert audit(out)[0] == "games/random/1.sealed: FAILED: It is still sealed: the last run did not finish."


@pytest.mark.parametrize("extra", ["games/random/2.json", "games/random/01.json", "games/other"])
def test_an_extra_file_is_named_by_both(out, extra):
    shutil.copy(out / RECORD, out / extra)
    assert at_fault(out) == [extra]
    assert extra in refusal(out)


@pytest.mark.parametrize(
    "name", [RECORD, "games/greedy", "standings.json", "standings.csv", "tournament.json"]
)
def test_a_missing_file_is_named(out, name):
    (out / name).rename(out.parent / "gone")
    assert at_fault(out) == [name]


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/bots", lambda bots: bots[::-1]),
        ("/bots", lambda bots: bots[:1]),
        ("/bots/1/place", 1),
        ("/bots/0/place", True),
        ("/bots/0/mean", lambda mean: mean + 0.001),
        ("/bots/0/progress", 9),
        ("/bots/0/counts/tokens", 9),
        ("/terms/measure", "progress"),
        ("/bots/0/ci95/1", 9),
        ("/bots/0/marks", ["rerun"]),
        ("/differences/0/real", True),
        ("/winner", "random"),
    ],
)
def test_false_standings(out, pointer, value):
    edit(out / "standings.json", pointer, value)
    assert at_fault(out) == ["standings.json"]


@pytest.mark.parametrize(
    ("old", "new"), [("2,random", "1,random"), ("42.5", "nan"), ("greedy", "me"), (",", ";")]
)
def test_a_false_table(out, old, new):
    table = out / "standings.csv"
    table.write_text(table.read_text().replace(old, new))
    assert at_fault(out) == ["standings.csv"]


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        ("/master_seed", "t"),
        ("/master_seed", 5),
        ("/salt", "00"),
        ("/commitment", "../../elsewhere"),
        ("/format", 2),
        ("/terms", None),
        ("/terms/games", "2"),
        ("/terms/game", "chess"),
        ("/terms/measure", "style"),
        ("/bots/random", 3),
        ("/bots/random/player", "builtin:search"),
        ("/bots", lambda bots: {"greedy": bots["greedy"]}),
        ("/bots", {}),
        ("/history", lambda history: history[:1]),
        ("/history", []),
        ("/history/0/event", "won"),
        ("/played", {}),
    ],
)
def test_a_damaged_manifest_gets_a_message_from_both(out, pointer, value):
    edit(out / "tournament.json", pointer, value)
    assert at_fault(out) == ["tournament.json"]
    assert "tournament.json" in refusal(out)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_may_have_been_saved_again(out, encoding):
    for path in out.rglob("*.json"):
        path.write_text(json.dumps(read(path), indent=4, sort_keys=True), encoding, newline="\r\n")
    table = out / "standings.csv"
    table.write_text(table.read_text("utf-8-sig").replace("0.0", "0") + "\n", encoding)
    (out / "games/.DS_Store").touch()
    assert audit(out)[0].startswith(".: ok")


def test_a_folder_carries_its_own_word_list(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/own.txt").write_text("ılık\nkedi\nstraße\nkır\niki\nel\nal\n", "utf-8")
    out = tmp_path / "out"
    host(out, PAIR, dictionaries=tmp_path / "lists", dictionary="own")
    assert audit(out)[0].startswith(".: ok")
    (out / "words.txt").write_text("CAT\n")
    assert at_fault(out) == ["words.txt"]
    (out / "words.txt").unlink()
    assert "--dictionaries" in audit(out)[0]
    (tmp_path / "lists/own.txt").rename(tmp_path / "lists/renamed.txt")
    assert audit(out, "--dictionaries", tmp_path / "lists")[0].startswith(".: ok")


@pytest.mark.parametrize("own", [False, True])
def test_the_list_named_common_may_be_ours_or_the_organisers(tmp_path, own):
    (tmp_path / "common.txt").write_text("\n".join(["at", "as", "in", "it", "on", "or", "to", "cat"]))
    out = tmp_path / "out"
    host(out, PAIR, games=1, dictionary="common", dictionaries=tmp_path if own else None)
    assert (audit(out)[0].startswith(".: ok"), (out / "words.txt").exists()) == (True, own)


def test_other_words_cannot_pass_as_a_reserved_list(out):
    (out / "words.txt").write_text("CAT\n")
    edit(out / "tournament.json", "/terms/dictionary_sha256", sha256(b"CAT\n").hexdigest())
    assert "'enable1' here is not the one that was played" in audit(out)[0]


def test_a_long_audit_shows_progress_in_a_log(capsys, monkeypatch):
    clock = Mock()
    monkeypatch.setattr(progress, "time", clock)
    clock.monotonic.return_value = 0
    with progress.counting(2000, "Checking", logged=True) as advance:
        for second in (1, 3, 4, 60):
            clock.monotonic.return_value = second
            advance()
    assert capsys.readouterr().err == "Checking: 2 of 2,000\nChecking: 4 of 2,000\n"


def test_memory_does_not_grow_with_the_moves(tmp_path):
    peaks = []
    for games in (2, 12):
        host(tmp_path / str(games), {"a": "builtin:random"}, game="excelsior", games=games, max_turns=300)
        audit(tmp_path / str(games))  # what is built once is not counted
        tracemalloc.start()
        audit(tmp_path / str(games))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_verify_says_what_it_cannot_check(tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    assert "its deal is still secret" in audit(tmp_path / "games/random/0.sealed")[0]
    host(tmp_path, PAIR, "--close")
    assert "live/provisional.json are not checked" in audit(tmp_path)[2]
