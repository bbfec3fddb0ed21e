"""The way up: puzzles, par, and WordMove's short game."""

import json

import pytest
from playwright.sync_api import expect

from tests.boards import GOLDEN, golden
from tests.browser.playing import (
    deal,
    follow_hints,
    kept,
    letters,
    load,
    opening,
    play,
    press,
    reload,
    resume,
    save,
    settle,
    share,
    status,
    switch,
    turn,
    visit,
)


def choose(page, level, seed):
    page.fill("#seed", seed)
    page.select_option("#level", level)
    return settle(page)


def short(turns, played):
    return opening("wordmove", played) | {"max_turns": turns}


def test_a_first_visit_leads_from_one_step_to_a_whole_deal(blank, proxy):
    page = visit(blank, proxy.url)
    for steps in range(1, 7):
        assert f"Light them all in {steps} step" in status(page)
        expect(page.locator("#undo")).to_be_disabled()
        expect(page.locator("#harder")).to_be_hidden()
        follow_hints(page, most=steps)
        assert f"You won in {steps} step" in status(page)
        assert f"Par is {steps}." in status(page)
        expect(press(page, "#harder").locator("#back")).to_be_hidden()
    assert (page.input_value("#level"), save(page)["moves"]) == ("Whole game", [])
    assert page.text_content("#best") == "0"


def test_a_wrong_step_in_a_puzzle_is_said_and_reviewed(page, api):
    puzzle = api.call("excelsior", "puzzle", steps=1, seed="demo", vocabulary="common")
    state = puzzle["position"]["state"]
    moves = api.call("excelsior", "legal-moves", state=state)["moves"]
    wrong = next(each for each in moves if not api.call("excelsior", "move", state=state, move=each)["over"])
    assert "Undo and try again" in status(
        play(choose(page, "1-step puzzle", "demo"), {"from": wrong["from"]})
    )
    play(page, {"from": wrong["to"]}, {"from": puzzle["solution"][0]["from"]})
    assert status(page).startswith("You won in 3 steps! Par is 1.")
    assert "Miss 1 of 1, on turn 1. Better play saves 2 steps." in status(press(page, "#review"))
    assert "That is the shorter way." in status(page)


def test_a_puzzle_travels_in_links_files_and_storage(page, api):
    start = letters(choose(page, "3-step puzzle", "demo"))
    now = letters(press(page, "#hint", "#hint", "#follow"))
    record, game, challenge = save(page), share(page), share(reload(page), "#challenge")
    assert api.call("excelsior", "replay", **record)["played"] == 1
    for opened, expected in (
        (lambda: reload(page), (now, 1)),
        (lambda: visit(page, game), (now, 1)),
        (lambda: visit(page, challenge), (start, 0)),
        (lambda: load(page, record), (now, 1)),
    ):
        assert (letters(opened()), turn(page)) == expected
        assert (page.input_value("#level"), page.text_content("#par")) == ("3-step puzzle", "3")
        page.evaluate("localStorage.clear()")


def test_a_typed_seed_gives_the_whole_deal(page):
    deal(choose(page, "1-step puzzle", "demo"), "excelsior", "demo")
    assert (page.input_value("#level"), save(page)["moves"]) == ("Whole game", [])
    kept(page)
    expect(page.locator("#deals b")).to_contain_text(["Excelsior: Whole game", "Excelsior: 1-step puzzle"])


def test_a_win_stands_beside_par_but_does_not_wait_for_it(page, proxy, api):
    state = api.call("excelsior", "new", seed="demo")["state"]
    par = len(api.call("excelsior", "hint", state=state, goal="finish", vocabulary="common")["line"])
    proxy.hold("hint")
    assert status(load(page, golden("excelsior"))) == "You won in 14 steps!"
    proxy.mend()
    expect(page.locator("#par")).to_have_text(str(par))


def test_a_short_game_warns_ends_and_has_its_own_best(page):
    assert "Submit now, or lose 2 points." in status(resume(page, short(3, played=2)))
    assert status(press(page, "#submit")).startswith("That was the last turn. Final score: 2.")
    expect(page.locator("#hint")).to_be_disabled()
    assert visit(page, share(reload(page))).text_content("#turn") == "3/3"
    assert page.text_content("#best") == "2"
    assert load(page, opening("wordmove", 3)).text_content("#best") == "0"
    assert "The 2 points on the board were not submitted." in status(load(page, short(2, played=2)))
    assert "only Submit can score" in status(press(load(page, short(3, played=2)), "#hint"))


@pytest.mark.parametrize("played", [0, 3], ids=["at the deal", "after a submit"])
def test_on_the_last_turn_with_no_word_hint_asks_for_no_submit(page, played):
    hint = status(press(load(page, short(played + 1, played)), "#hint"))
    assert "any move will do" in hint
    assert "Submit" not in hint


def test_the_review_of_a_short_game_names_a_forgotten_submit(page):
    word_then_idle = [{"from": [3, 3], "to": [2, 1]}, {"from": [12, 0], "to": [12, 1]}]
    load(page, {"game": "wordmove", "seed": "demo", "moves": word_then_idle, "max_turns": 2})
    assert "on turn 2. Better play gains 2 points. Hint: press Submit." in status(press(page, "#review"))


def test_a_record_is_held_to_terms_that_are_no_level_of_the_page(page):
    load(page, opening("excelsior", 3) | {"start": 2, "max_turns": 2})
    assert (page.input_value("#level"), page.text_content("#turn")) == ("Puzzle", "1/2")
    assert "some beads are still dark" in status(play(page, golden("excelsior")["moves"][3]))
    assert (save(page)["start"], save(page)["max_turns"]) == (2, 2)
    assert "cannot be opened" in load(page, short(2, played=3)).text_content("#problem")


@pytest.mark.parametrize(("game", "terms"), [("excelsior", {"start": 17}), ("wordmove", {"max_turns": 30})])
def test_levels_that_release_1_2_kept_open_with_their_terms(page, proxy, game, terms):
    folder = GOLDEN / "levels-3"
    was, record = (json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("kept", game))

    def from_storage():
        page.evaluate(
            "items => { localStorage.clear(); Object.assign(localStorage, items) }", was["localStorage"]
        )
        return switch(visit(page, proxy.url), game)

    for opened in (
        lambda: visit(page, proxy.url + was[game]["link"]),
        lambda: load(page, record),
        from_storage,
    ):
        shown = letters(opened()), turn(page), page.input_value("#level")
        assert shown == (was[game]["letters"], was[game]["turn"], was[game]["level"])
        assert save(page) == record | terms
        assert save(visit(page, share(page))).items() >= terms.items()


def test_wordmove_starts_short_and_can_be_played_whole(page):
    assert deal(page, "wordmove", "demo").text_content("#turn") == "0/30"
    assert choose(page, "Whole game", "demo").text_content("#turn") == "0"
    assert press(page, "#new").input_value("#level") == "Whole game"


@pytest.mark.parametrize(
    ("game", "level"),
    [
        ("excelsior", {"steps": 1, "start": 3}),
        ("excelsior", {"steps": "<b>"}),
        ("wordmove", {"turns": 1}),
        ("wordmove", None),
    ],
)
def test_a_level_that_does_not_fit_its_record_is_ignored(page, game, level):
    load(page, opening(game, 2) | {"meta": {"playground": level}})
    assert (turn(page), page.input_value("#level")) == (2, "Whole game")
