"""What a person is told, and what the call promises."""

import json
import re

import pytest

from ops.processes import ROOT
from tests.boards import DEALT, ONE_FROM_THE_END, drawn
from wordboard import Dictionary, Mark, Move, load_game, read_position, suggest, write_move
from wordboard.wsgi import create_app

STUCK = ["CLX##", "ROSI#", "SCOLE", "#.IEX", "##REE"]  # 17 beads are lit, and no 6 steps light the last


def told(words, *rows, **fields):
    """Every suggestion for a WordMove board, with a dictionary of only these words."""
    game = load_game("wordmove", Dictionary("few", [*words.split(), "x"]))
    found = suggest(game, game.evaluate(drawn(*rows), **fields), limit=20)
    return [(*each.line, " ".join(word.word for word in each.words), each.points) for each in found]


def test_the_same_words_are_told_once_wherever_they_lie_with_their_nearest_move():
    assert told("cat", "CA....T", "", "", "CA..T") == [(Move((3, 4), (3, 2)), "CAT", 2)]


def test_the_same_words_are_told_where_they_are_worth_most():
    assert told("cat cow", "CA.T", "", "", "", "CA", "O", "W") == [(Move((0, 3), (4, 2)), "CAT", 12)]


def test_words_made_together_are_another_suggestion_than_one_of_them():
    assert told("cat art", "CA.T", "", "", "", "......C", "......A", "....AR.") == [
        (Move((0, 3), (6, 6)), "CAT ART", 12),
        (Move((0, 3), (0, 2)), "CAT", 2),
        (Move((6, 5), (0, 2)), "ART", 2),
    ]


def test_a_word_that_lies_there_is_marked_on_one_of_its_own_letters():
    assert told("cat", "XXCAT", turn=1) == [(Mark((0, 2)), "CAT", 2)]


def test_a_swap_takes_the_missing_letter_into_the_word():
    assert told("cat", "CAX..T") == [(Move((0, 5), (0, 2)), "CAT", 2)]
    assert told("cat", "T..XXCAX", "...XXXX", turn=1) == [(Move((0, 0), (0, 7)), "CAT", 2)]


def test_a_word_that_does_not_raise_points_is_not_told():
    assert told("cat cot", "CAT..O") == []


def test_a_long_word_is_found_by_its_last_letter_in_any_alphabet():
    assert told("μαθηματικός", "ΜΑΘΗΜΑΤΙΚΌ..Σ") == [(Move((0, 12), (0, 10)), "ΜΑΘΗΜΑΤΙΚΌΣ", 89)]


def test_excelsior_tells_the_step_that_ends_the_game_and_nothing_after_it():
    game = load_game("excelsior")
    position = game.evaluate(ONE_FROM_THE_END)
    (step,) = suggest(game, position)[0].line
    assert (step.source, step.target) == ((0, 2), (1, 1))
    assert suggest(game, game.play(position, step)[0]) == []


def test_excelsior_gives_up_where_no_few_steps_light_more():
    game = load_game("excelsior")
    assert suggest(game, game.evaluate(STUCK)) == []


def test_a_shorter_list_is_the_start_of_a_longer_one(api, name):
    state = api.call(name, "new", seed={"excelsior": 2, "wordmove": "demo"}[name])["state"]
    most = api.call(name, "suggest", state=state, limit=20)["suggestions"]
    assert len(most) > 3
    assert api.call(name, "suggest", state=state)["suggestions"] == most[:3]
    assert api.call(name, "suggest", state=state, limit=1)["suggestions"] == most[:1]


def test_the_seed_has_no_say_and_the_library_agrees(api, name):
    state = api.call(name, "new", seed="demo")["state"]
    answered = api.call(name, "suggest", state=state | {"seed": "another"})["suggestions"]
    game = load_game(name)
    assert [each["line"] for each in answered] == [
        [write_move(game, move) for move in each.line] for each in suggest(game, read_position(game, state))
    ]


def test_the_docs_example(api):
    shown = re.search(
        r'```json\n(\{"suggestions".*?)```', (ROOT / "docs/reference/api.md").read_text("utf-8"), re.DOTALL
    )
    state = api.call("wordmove", "new", seed="demo")["state"]
    assert api.call("wordmove", "suggest", state=state, limit=1) == json.loads(shown[1])


@pytest.mark.parametrize("limit", [0, 21, "3"])
def test_a_wrong_limit_is_pointed_at(api, limit):
    problem = api.problem("excelsior", "suggest", {"state": {"board": DEALT}, "limit": limit}, 400)
    assert problem["errors"][0]["pointer"] == "/limit"


def test_excelsior_needs_all_its_beads(api):
    body = {"state": {"board": ["...##", *DEALT[1:]]}}
    assert api.problem("excelsior", "suggest", body, 409)["code"] == "invalid_state"


def test_it_works_with_hints_turned_off(name):
    client = create_app(max_effort="off").test_client()
    state = client.post(f"/v1/{name}/new", json={"seed": "demo"}).json["state"]
    assert client.post(f"/v1/{name}/suggest", json={"state": state}).json["suggestions"]
