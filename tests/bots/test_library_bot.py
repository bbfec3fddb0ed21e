"""run_bot, under a real referee and on a bare pipe."""

import json
import os
import re
import runpy
import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import product

import pytest

import wordboard
from ops.processes import ROOT, WORDBOARD
from tests import second_rules
from tests.tournament.helpers import PYTHON, STARTERS, play, read, record_of, script
from wordboard.bots.lists import BotLists
from wordboard.bots.protocol import read_extras, write_message
from wordboard.bots.running import Question
from wordboard.engine.library import with_definition
from wordboard.engine.players import Follower

FIRST = "def choose(game, position, turns_left):\n    return game.legal_moves(position)[0]\n"
POLISH = "kot\ntok\nżółw\nłąka\noko\n"


def bot(folder, body=FIRST, options=""):
    (folder / "bot.py").write_text(f"import wordboard\n{body}\nwordboard.run_bot(choose, {options})\n")
    return folder / "bot.py"


def polish(folder, words=POLISH):
    folder.mkdir()
    (folder / "polish.txt").write_text(words, "utf-8")
    return wordboard.load_game("wordmove", wordboard.load_dictionary(folder / "polish.txt"))


def message(game, position=None):
    fields = {"game_id": "a", "turns_left": 9, "time_ms": 1000}
    return write_message(
        with_definition(game), position or game.new("a"), [], None, with_moves=False, **fields
    )


def ask(command, sent, **env):
    variables = os.environ | {"WORDBOARD_DICTIONARIES": ""} | env
    return subprocess.run(command, input=json.dumps(sent), capture_output=True, text=True, env=variables)


def test_it_plays_the_organisers_list_and_reads_no_other(tmp_path):
    game = polish(tmp_path / "lists")
    body = "def choose(game, position, turns_left):\n"
    body += "    return game.legal_moves(position)[0], f'{turns_left} {game.dictionary.sha256}'"
    play(tmp_path, {"a": script(bot(tmp_path, body))}, dictionaries="lists", dictionary="polish", games=1)
    notes = read(tmp_path / "out/games/a/0.json")["meta"]["notes"]
    assert notes == [f"{left} {game.dictionary.sha256}" for left in range(5, 0, -1)]

    (tmp_path / "lists/empty.txt").touch()
    for command in ([sys.executable, bot(tmp_path)], [*WORDBOARD, "bot", "random"]):
        run = ask(command, message(game), WORDBOARD_DICTIONARIES=str(tmp_path / "lists"))
        assert json.loads(run.stdout)["moves"] is False


def test_the_checksum_tells_its_own_list_named_common_from_the_bundled_one(tmp_path):
    (tmp_path / "common.txt").write_text("excelsior\n")
    own = wordboard.load_game("excelsior", wordboard.load_dictionary(tmp_path / "common.txt"))
    ours, theirs = message(wordboard.load_game("excelsior", "common")), message(own)
    engine = BotLists([tmp_path])
    for sent in (theirs, ours, theirs):
        game = Question.read(engine, json.dumps(sent).encode()).bound.game
        assert game.dictionary.sha256 == sent["dictionary_sha256"]
    with pytest.raises(wordboard.Refused, match="Get its file from the organiser"):
        Question.read(BotLists([]), json.dumps(theirs).encode())
    del theirs["dictionary_sha256"]
    with pytest.raises(wordboard.Malformed, match="dictionary_sha256 is required"):
        Question.read(engine, json.dumps(theirs).encode())


def test_it_finds_the_referees_words_under_another_name(tmp_path):
    sent = message(polish(tmp_path / "lists"))
    (tmp_path / "lists/polish.txt").rename(tmp_path / "lists/stare.txt")
    (tmp_path / "lists/polish.txt").write_text("kot\n")
    (tmp_path / "lists/empty.txt").touch()
    game = Question.read(BotLists([tmp_path / "lists"]), json.dumps(sent).encode()).bound.game
    assert (game.dictionary.id, game.dictionary.sha256) == ("stare", sent["dictionary_sha256"])


def test_a_bot_may_bring_its_own_folder_of_lists(tmp_path):
    game = polish(tmp_path / "lists")
    sent = message(game)
    command = [sys.executable, bot(tmp_path, options=f"dictionaries={str(tmp_path / 'lists')!r}")]
    answer = json.loads(ask(command, sent, WORDBOARD_DICTIONARIES=str(tmp_path)).stdout)
    assert repr(wordboard.read_move(game, answer["move"])) == repr(game.legal_moves(game.new("a"))[0])


@pytest.mark.parametrize(
    ("folder", "advice"),
    [
        (
            "",
            "is not bundled. Get its file from the organiser, and set WORDBOARD_DICTIONARIES",
        ),
        ("gone", "gone (not a folder)"),
        ("stale", "Replace the bot's copy with the organiser's file"),
    ],
)
def test_it_says_what_to_mend_about_a_list(tmp_path, folder, advice):
    game = polish(tmp_path / "lists")
    polish(tmp_path / "stale", POLISH.replace("kot", "kto"))
    sent = message(game, game.evaluate(["KOT" + "." * 10] + ["." * 13] * 12))
    run = ask([sys.executable, bot(tmp_path)], sent, WORDBOARD_DICTIONARIES=folder and str(tmp_path / folder))
    (line,) = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (1, "")
    assert advice in line


def test_it_plays_the_rules_that_the_referee_names(tmp_path):
    body = "def choose(game, position, turns_left):\n"
    body += "    return game.legal_moves(position)[0], f'{game.rules} {position.score}'"
    command = [sys.executable, bot(tmp_path, body)]
    with second_rules.registered():
        game = wordboard.load_game("excelsior", rules=2)
        sent = message(game, wordboard.replay(game, "demo", [wordboard.Step((2, 1))]))
        assert json.loads(ask(command, sent).stdout)["note"] == "2 18000"
    assert ask(command, sent).stderr == "wordboard: There are no rules 2; this release plays rules 1.\n"


def test_the_built_in_bot_plays_the_rules_that_the_referee_names():
    """Under the second rules this position is over, and under the first it is not."""
    game = wordboard.load_game("wordmove")
    sent = message(game, game.evaluate(game.new("a").state.board, turn=second_rules.LAST_TURN))
    command = [*WORDBOARD, "bot", "random"]
    assert "move" in json.loads(ask(command, sent, **second_rules.ENV).stdout)
    sent["position"]["state"]["rules"] = 2
    assert "The game is over" in ask(command, sent, **second_rules.ENV).stderr


def test_a_list_that_is_refused_ends_it_with_the_cause(tmp_path):
    sent = message(polish(tmp_path / "lists"))
    (tmp_path / "lists/polish.txt").write_text("kot0\nkot1\n")
    run = ask([sys.executable, bot(tmp_path)], sent, WORDBOARD_DICTIONARIES=str(tmp_path / "lists"))
    assert (run.returncode, "polish.txt: Its entries are mostly no words" in run.stderr) == (1, True)


def test_stray_output_goes_to_standard_error(tmp_path):
    body = """
import os, sys
print("early")
kept = sys.stdout
def choose(game, position, turns_left):
    print("print")
    os.write(1, b"native\\n")
    print("kept", file=kept, flush=True)
    return game.legal_moves(position)[0]
"""
    entry = {"env": {"PYTHONUNBUFFERED": ""}}
    meta = record_of(script(bot(tmp_path, body)), game="excelsior", bot=entry, max_turns=2)["meta"]
    assert meta["outcome"] == "turn_limit"
    assert meta["stderr"].split() == ["early", *["print", "native", "kept"] * 2]


def test_no_note_costs_the_game(tmp_path):
    body = r"""
def choose(game, position, turns_left):
    return game.legal_moves(position)[0], [None, "a\ud800", "\0" * 100_000][position.state.turn]
"""
    meta = record_of(script(bot(tmp_path, body)), game="excelsior", max_turns=3)["meta"]
    assert meta["outcome"] == "turn_limit"
    assert [note and note[:2] for note in meta["notes"]] == [None, "a?", "\0\0"]


def test_it_sends_counts_and_both_ends_of_a_long_note(tmp_path):
    body = """
from fractions import Fraction
def choose(game, position, turns_left):
    return game.legal_moves(position)[0], "<" + "." * 99_999 + ">", {"a": 3, "b": Fraction(1, 2), "c": True}
"""
    printed = ask([sys.executable, bot(tmp_path, body)], message(wordboard.load_game("excelsior"))).stdout
    note, _, counts = read_extras(printed.encode())
    assert (note.replace(".", ""), len(note), counts) == ("<>", 8192, {"a": 3, "b": 0.5, "c": 1})


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ({"a": 0, "cost_2": 0.25, "b" * 32: 10**9}, ["a", "cost_2", "b" * 32]),
        ({"": 1, "=a": 1, "A": 1, "2a": 1, "a\n": 1, "b" * 33: 1, "c": 1}, ["c"]),
        ({"a": -1, "b": 10**9 + 1, "c": True, "d": "1", "e": None, "f": [1], "g": 1}, ["g"]),
        ({"Bad": 1} | dict.fromkeys("abcdefghijklmnopq", 1), "abcdefghijklmnop"),
        ([1, 2], []),
    ],
)
def test_counts_out_of_bounds_are_ignored(sent, kept):
    assert read_extras(json.dumps({"counts": sent}).encode()).counts == {name: sent[name] for name in kept}


def test_the_first_deadline_allows_for_starting_up(tmp_path):
    body = """
import time
while time.process_time() < 0.5:
    pass
def choose(game, position, turns_left, deadline):
    return game.legal_moves(position)[0], str(deadline - time.monotonic())
"""
    player = script(bot(tmp_path, body, "timed=True"))
    record = record_of(player, game="excelsior", max_turns=2, time_ms=100_000, startup_ms=100_000)
    first, second = map(float, record["meta"]["notes"])
    assert 100 < first < 199.5
    assert 50 < second < 100


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("None", "must be a Step; got None"),
        ("wordboard.Step((1, 1)), 7", "a note, as a string; got 7"),
        ("wordboard.Step((1, 1)), None, {'a': 1, 'b': None}", "0 to 1,000,000,000; got {'b': None}"),
    ],
)
def test_a_wrong_result_is_named(tmp_path, result, cause):
    command = [sys.executable, bot(tmp_path, f"def choose(*_):\n    return {result}")]
    assert cause in ask(command, message(wordboard.load_game("excelsior"))).stderr


def test_wrong_arguments_are_refused_before_any_message():
    with pytest.raises(wordboard.Malformed, match="choose"):
        wordboard.run_bot(None)
    with pytest.raises(wordboard.Malformed, match="a folder's path"):
        wordboard.run_bot(print, dictionaries=["lists"])


@pytest.mark.parametrize(("game", "turns"), [("excelsior", 40), ("wordmove", 10)])
def test_looking_ahead_beats_the_random_starter(game, turns):
    ahead, random = (
        record_of(player, game=game, max_turns=turns)["meta"]["counted_score"]
        for player in (script(ROOT / "ops/starters/lookahead.py"), STARTERS["python"])
    )
    assert ahead > 3 * random + 50


def test_looking_ahead_beats_greedy_in_wordmove():
    choose = runpy.run_path(str(ROOT / "ops/starters/lookahead.py"))["choose"]
    game = wordboard.load_game("wordmove")
    greedy, totals = Follower(with_definition(game), "greedy"), Counter()
    for seed, (name, player) in product(
        "abc", {"ahead": partial(choose, game), "greedy": greedy.move}.items()
    ):
        position = game.new(seed)
        for turns_left in range(40, 0, -1):
            position, _ = game.play(position, player(game.without_seed(position), turns_left))
        totals[name] += position.score
    assert totals["ahead"] > totals["greedy"]


def test_mypy_holds_choose_to_its_game(tmp_path):
    program = """import wordboard as wb
def step(game: wb.Excelsior, position: wb.ExcelsiorPosition, turns_left: int) -> wb.Step: ...
def noted(game: wb.WordMove, position: wb.WordMovePosition, left: int, by: float) -> tuple[wb.Move, str]: ...
def mixed(game: wb.Excelsior, position: wb.ExcelsiorPosition, turns_left: int) -> wb.Submit: ...
wb.run_bot(step)
wb.run_bot(lambda game, position, turns_left: (wb.Submit(), None, {"boards": 1}))
wb.run_bot(noted, timed=True)
wb.run_bot(noted)  # wrong
wb.run_bot(mixed)  # wrong
"""
    (tmp_path / "program.py").write_text(program.replace("...", "raise NotImplementedError"))
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r":(\d+): error", printed) == ["8", "9"], printed


def test_a_bot_finds_the_organisers_word_list_from_any_folder(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/tiny.txt").write_text("@subtract-from enable1\ncat\n")
    elsewhere = script("-c", f"cd / && exec {PYTHON} -m wordboard bot random", runner="sh")
    play(tmp_path, {"a": elsewhere}, games=1, dictionaries="lists", dictionary="tiny")
    assert read(tmp_path / "out/games/a/0.json")["meta"]["outcome"] == "turn_limit"
