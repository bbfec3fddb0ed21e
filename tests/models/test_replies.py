"""A reply's move is played, or the reply is refused. A move that the model rejected is never played."""

import sys
from dataclasses import astuple
from itertools import product

import pytest

from tests.boards import drawn
from wordboard import Episode, Mark, Move, Scramble, Submit, load_game

EXCELSIOR, WORDMOVE = load_game("excelsior"), load_game("wordmove")
SELL, REJECTED = '{"from": [2, 1]}', '{"from": [1, 1]}'
FORMS = [
    SELL,
    "L from [2, 1]",
    "from (2,1)",
    "move l from [2, 1]",
    "{'from': (2, 1)}",
    "{from: [2, 1]}",
    "{“from”: [2, 1]}",
    '{"move": {"from": [2, 1]}}',
    '{"move": "L from [2, 1]"}',
    '{\n\t"why": "use {x}, é",\n\t"from": [2, 1],\n\t"to": null\n}',
    r'\{\text{"from"}: [2, 1]\}',
    r'\left\{\texttt{"from"}:\,\left[2,\ 1\right]\right\}',
    r"\text{L from } [2, 1]",
]
MARKS = [
    "ANSWER: @",
    "answer:@.\r\n",
    "**ANSWER:** `@`",
    "**ANSWER: @**",
    "So, Answer: @",
    "## Final answer:\n```json\n@\n```",
    r"$\boxed{@}$.",
    "\\[\n\\boxed{@}\n\\]",
    r"ANSWER: \(\boxed{@}\)",
]


def read(reply):
    episode = Episode(EXCELSIOR, "demo")
    return episode.play(reply) or episode.refusal


def test_a_marked_move_is_played_in_every_form_whatever_came_before():
    for form, mark, before in product(
        FORMS, MARKS, ["", f'{REJECTED} makes no word, nor {{"X from [1, 1].\n']
    ):
        reply = before + mark.replace("@", form)
        assert astuple(read(reply)) == ((2, 1), None), reply


def test_an_unmarked_move_is_played_only_if_it_is_last_and_alone():
    for form in FORMS:
        assert astuple(read(f"That spells SELL at [0, 2], so: {form}")) == ((2, 1), None), form
        for rejected in (each.replace("2", "1").replace("L ", "X ").replace("l ", "x ") for each in FORMS):
            assert isinstance(read(f"I play {form}, and not {rejected}"), str), (form, rejected)
            assert isinstance(read(f"{rejected} makes no word. Final: {form[:-2]}"), str), (form, rejected)


@pytest.mark.parametrize(
    "reply",
    [
        f"ANSWER: {REJECTED}\nNo, that makes no word.\nANSWER: {SELL}",
        f"L from [2, 1] spells SELL: {SELL}",
        f'{{"move": {SELL}, "rejected": [{REJECTED}], "note": "}} ANSWER: <think>"}}',
        f'```json\n{{"move": {SELL}, "rejected": [{REJECTED}]}}\n```',
        'ANSWER: {"from": [2, 1], "reason": "no <think> was needed"}',
        f"<think>{REJECTED}</think>{SELL}",
        f"[THINK]ANSWER: {REJECTED}[/THINK]{SELL}",
        f"Perhaps {REJECTED}.</think>{SELL}",
    ],
)
def test_other_replies_that_leave_no_doubt(reply):
    assert astuple(read(reply)) == ((2, 1), None)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "does not end with a move. End your reply with a line `ANSWER: move`"),
        (f"{REJECTED}?", "does not end with a move"),
        (f"Perhaps {REJECTED}...", "does not end with a move"),
        (f"I step the L (not {REJECTED})", "does not end with a move"),
        (f"ANSWER: {REJECTED}\nNo. I step the L.", "does not end with a move"),
        (f"[THINK]{REJECTED}? No.[/THINK]I step the L.", "does not end with a move"),
        (f"<think>{REJECTED}</think>", "does not end with a move"),
        (f"[{SELL}, {REJECTED}]", "does not end with a move"),
        (f"<THINKING>Perhaps\nANSWER: {REJECTED}", "ends inside its thinking"),
        (f"[THINK]Perhaps {REJECTED}", "ends inside its thinking"),
        (f"My move: {SELL}\nThen I will play {REJECTED}", "names another move too"),
        (f"{SELL} <think>Hm.</think> And not {REJECTED}", "names another move too"),
        (rf"\boxed{{{SELL}}}, and then \boxed{{{REJECTED}}}", "names another move too"),
        (f"ANSWER: {SELL}\n\\boxed{{{REJECTED}}}", "names another move too"),
        (f"{SELL}. The wrong answer: {REJECTED}", "names another move too"),
        (f"ANSWER: {SELL} or {REJECTED}", "last 'ANSWER:' must hold one move and nothing else"),
        (f"ANSWER: [2, 1]\nI rejected {REJECTED}", "must hold one move and nothing else"),
        ("ANSWER: L from [1, 2]", "[1, 2] holds 'E', and not 'L'"),
        ('{"from": [2, 1], "from": [1, 1]}', "a key twice"),
        (f'{{"move": {SELL}, "from": [1, 1]}}', "another beside it"),
        (f'{{"rejected": {REJECTED}}}', "none of the fields of a move"),
        ('{"move": the L, "rejected": "X from [1, 1]"}', "is not JSON"),
        ('{"from": [r, c]}', "is not JSON with numbers"),
        ('{"from": "\ud800"}', "In your move, /from"),
        ('{"from": [NaN, 1e999]}', "In your move, /from"),
        ('{"from": {"row": 2, "col": 1}}', 'The move is {"from": [row, col]}'),
        ("from [9, 9]", "/from"),
        ("from [2, 2]", "[2, 2] is the vacancy"),
        pytest.param('{"a":' * 5000 + "1" + "}" * 5000, "is not JSON", id="deep"),
        pytest.param('{"from": [' + "1" * 5000 + ", 1]}", "is not JSON", id="a long number"),
    ],
)
def test_a_refusal_is_explained_and_costs_no_turn(reply, cause):
    episode = Episode(EXCELSIOR, "demo")
    assert (episode.play(reply), episode.refusals, episode.turns_left) == (None, 1, 100)
    assert cause in episode.refusal


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        ("I could submit.\nANSWER: T from [0, 2] to [5, 5]", Move((0, 2), (5, 5))),
        (r'\boxed{\{"to": [5, 5], "from": [0, 2], "type": "move"\}}', Move((0, 2), (5, 5))),
        ("I will mark it: mark at [2, 0]", Mark((2, 0))),
        ("ANSWER: Submit", Submit()),
        ('I submit: {"type": "submit"}', Submit()),
        ("No word is near.\n**Scramble**", Scramble()),
        (r"\boxed{\text{scramble}}", Scramble()),
        ("It is too early to submit", None),
        ("Don't scramble.", None),
        ('I submit, and do not {"type": "scramble"}', None),
        ("ANSWER: from [0, 2]", None),
        ("from [0, 2] to [5, 5], and not from [0, 2] to [6, 6]", None),
    ],
)
def test_wordmove(reply, move):
    board = drawn("CAT", "", "DOG")
    position = WORDMOVE.evaluate(board, marked=[("CAT", (0, 0), "across")], can_scramble=True)
    assert Episode(WORDMOVE, position).play(reply) == move


def test_a_reply_that_was_cut_off_or_only_repeats_the_question_is_no_answer(name):
    episode = Episode(load_game(name), "demo", tries=None)
    move = episode.game.legal_moves(episode.position)[0]
    assert episode.play(move, cut_off=True) is None
    assert episode.play(move)
    assert episode.play(str(episode)) is episode.play(episode.instructions) is None


@pytest.mark.parametrize(
    "piece", ["{", "{é", '{"a":', "{}", "<think>", "from [2, 1] ", r"\boxed{", "ANSWER:"]
)
def test_a_reply_is_parsed_a_few_times_however_long_it_is(piece):
    parses = []
    sys.setprofile(lambda frame, event, _: event == "call" and parses.append(frame.f_code.co_name))
    try:
        read(piece * 2000 + SELL)
    finally:
        sys.setprofile(None)
    assert 0 < parses.count("raw_decode") <= 3
