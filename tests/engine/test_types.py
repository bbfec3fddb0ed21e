"""A type checker knows each game's types, and at run time a wrong one is refused."""

import re
import subprocess
import sys

import numpy as np
import pytest

from ops.processes import ROOT
from tests.boards import DEALT, drawn
from wordboard import (
    Dictionary,
    Malformed,
    Move,
    Refused,
    Step,
    Submit,
    hint,
    load_dictionary,
    load_game,
    puzzle,
    review,
    suggest,
    write_move,
    write_position,
)
from wordboard.dictionaries.packing import PackedWords
from wordboard.engine import bind

EXCELSIOR, WORDMOVE = load_game("excelsior"), load_game("wordmove")
CAT = drawn("CAT")

PROGRAM = """
import wordboard as wb

def choose(game: wb.WordMove, position: wb.WordMovePosition) -> wb.Action:
    return wb.hint(game, position).line[0]

excelsior, wordmove = wb.load_game("excelsior"), wb.load_game("wordmove")
p: wb.ExcelsiorPosition = wb.read_position(excelsior, {})
rating: str | None = wb.replay(excelsior, 1, [wb.read_move(excelsior, {})]).rating
for event in excelsior.play(p, wb.Step((1, 1)))[1]:
    if event.type == "slide":
        cell: wb.Cell = event.path[0]
excelsior.play(p, wb.Submit())  # wrong
p.no_such_field  # wrong
wordmove.new("a").rating  # wrong
wordmove.legal_moves(p)  # wrong
wb.hint(excelsior, p).line[0].at  # wrong
step: wb.Step = wb.suggest(excelsior, p)[0].line[0]
wb.suggest(excelsior, p)[0].line[0].at  # wrong
wb.suggest(wordmove, p)  # wrong
excelsior.new(None)  # wrong
proved: bool = wb.hint(excelsior, p, goal="finish", vocabulary="common").shortest
wb.hint(excelsior, p, effort="low").shortest  # wrong
p = wb.puzzle(excelsior, 1).position
wb.puzzle(wordmove, 1)  # wrong
turn: int = wb.review(excelsior, 1, [step])[0].index
"""


def test_mypy_refuses_exactly_the_wrong_lines(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    wrong = [str(number) for number, line in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line]
    assert re.findall(r":(\d+): error", printed) == wrong, printed


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        *(("seed", lambda seed=seed: EXCELSIOR.new(seed)) for seed in (None, b"1", 1.0, True, "\ud800")),
        ("seed", lambda: WORDMOVE.new(None)),
        ("seed", lambda: WORDMOVE.evaluate(CAT, seed=None)),
        ("can_scramble", lambda: WORDMOVE.evaluate(CAT, can_scramble="false")),
        ("score", lambda: WORDMOVE.evaluate(CAT, score=1.5)),
        ("drawn", lambda: WORDMOVE.evaluate(CAT, drawn=5.0)),
        ("turn", lambda: EXCELSIOR.evaluate(DEALT, turn=True)),
        *(
            ("board", lambda rows=rows: EXCELSIOR.evaluate(rows))
            for rows in ("SLICE", None, set(DEALT), [1] * 5)
        ),
        ("board", lambda: WORDMOVE.evaluate([list(row) for row in CAT])),
        ("marked", lambda: WORDMOVE.evaluate(CAT, marked="CAT")),
        (
            "A mark",
            lambda: WORDMOVE.evaluate(CAT, marked=[{"word": "CAT", "start": (0, 0), "direction": "across"}]),
        ),
        ("words", lambda: Dictionary("x", "cat")),
        ("A word", lambda: Dictionary("x", [b"cat"])),
        ("id", lambda: Dictionary(["cat"], ["cat"])),
        ("A word", lambda: None in WORDMOVE.dictionary),
        ("dictionary", lambda: load_game("wordmove", ROOT)),
        ("rules", lambda: load_game("wordmove", rules="1")),
        ("path", lambda: load_dictionary(None)),
        ("position", lambda: WORDMOVE.play(EXCELSIOR.new(1), Submit())),
        ("position", lambda: write_position(EXCELSIOR, WORDMOVE.new(1))),
        ("a Step", lambda: write_move(EXCELSIOR, Move((0, 0), (0, 1)))),
        ("A cell", lambda: write_move(EXCELSIOR, Step("a1"))),
        *(
            ("limit", lambda limit=limit: suggest(EXCELSIOR, EXCELSIOR.new(1), limit=limit))
            for limit in (0, 21, 2.0, True, "3", None)
        ),
        ("position", lambda: suggest(WORDMOVE, EXCELSIOR.new(1))),
        ("turns_left", lambda: hint(EXCELSIOR, EXCELSIOR.new(1), turns_left=2.5)),
        ("goal", lambda: hint(EXCELSIOR, EXCELSIOR.new(1), goal="fast")),
        ("cannot aim at a finish", lambda: hint(WORDMOVE, WORDMOVE.new(1), goal="finish")),
        ("vocabulary", lambda: suggest(EXCELSIOR, EXCELSIOR.new(1), vocabulary=["sell"])),
        *(("steps", lambda steps=steps: puzzle(EXCELSIOR, steps)) for steps in (0, 7, "2")),
        ("no puzzles for wordmove", lambda: puzzle(WORDMOVE, 1)),
        ("moves", lambda: review(EXCELSIOR, 1, None)),
        ("start", lambda: review(EXCELSIOR, 1, [], start=-1)),
    ],
)
def test_a_wrong_type_is_refused(cause, call):
    with pytest.raises(Malformed, match=cause):
        call()


def test_integers_are_taken_numpys_too(name):
    game = load_game(name)
    assert game.new(17) == game.new(np.int64(17)) == game.new("17")
    assert write_position(game, game.evaluate(game.new(1).state.board, turn=np.int8(3)))["state"]["turn"] == 3
    assert write_move(EXCELSIOR, Step((np.int64(1), np.int64(2)))) == {"from": [1, 2]}


def test_a_positions_own_marks_are_taken_back():
    position = WORDMOVE.evaluate(drawn("CAT", "O", "W"))
    assert len(position.words) == 2
    assert WORDMOVE.evaluate(position.state.board, marked=position.state.marked) == position


@pytest.mark.parametrize(
    ("rules", "sha256", "code"), [(2, None, "unknown_rules"), (1, "0", "dictionary_mismatch")]
)
def test_another_process_plays_the_named_game_or_none(rules, sha256, code):
    with pytest.raises(Refused) as refusal:
        bind(
            "excelsior", PackedWords("excelsior", sha256 or EXCELSIOR.dictionary.sha256, None).unpack(), rules
        )
    assert refusal.value.code == code
