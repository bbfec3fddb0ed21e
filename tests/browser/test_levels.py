"""The way up: puzzles, par, and WordMove's short game."""

import json
import re
from itertools import product

import pytest
from playwright.sync_api import expect

import wordboard
from tests.boards import GOLDEN, golden
from tests.browser.playing import (
    deal,
    ending,
    follow_hints,
    game_of,
    kept,
    letters,
    load,
    new_game,
    opening,
    play,
    press,
    reload,
    resume,
    save,
    share,
    status,
    switch,
    turn,
    visit,
)
from wordboard.dictionaries.bundled import bundled


def choose(page, level, seed):
    return deal(page, game_of(page), seed, level)


def short(turns, played):
    return opening("wordmove", played) | {"max_turns": turns}


def test_a_first_visit_leads_from_one_step_to_a_whole_deal(blank, proxy):
    page = visit(blank, proxy.url)
    for steps in range(1, 7):
        assert f"Light all 18 beads in {steps} step" in page.text_content("#goal")
        expect(page.locator("#undo")).to_be_disabled()
        expect(page.locator("#harder")).to_be_hidden()
        follow_hints(page, most=steps)
        assert re.fullmatch(f"You won in {steps} steps?! On par STEPS {steps} PAR {steps}", ending(page))
        expect(press(page, "#harder").locator("#back")).to_be_hidden()
    assert (page.text_content("#title"), save(page)["moves"]) == ("Whole game", [])
    assert page.text_content("#best") == "0"


def calm_seeds(page):
    return page.evaluate("import('./web/playground/calm.js').then((module) => module.CALM_SEEDS)")


def test_the_first_puzzles_are_calm(page):
    game, everyday = wordboard.load_game("excelsior"), set(bundled("common").words)
    seeds = calm_seeds(page)
    assert len(seeds) > 30
    for seed, steps in product(seeds, range(1, 7)):
        puzzle = wordboard.puzzle(game, steps, seed=seed, vocabulary="common")
        position = puzzle.position
        words = [each.word for each in position.words]
        assert len(words) <= 6, (seed, steps)
        assert steps > 1 or everyday.issuperset(words), seed
        for move in puzzle.solution:
            position, _ = game.play(position, move)
            words += [each.word for each in position.words]
        assert "SEX" not in " ".join(words), (seed, steps)


def test_a_player_meets_each_calm_seed_once_and_then_any(blank, proxy):
    page = visit(blank, proxy.url)
    seeds = calm_seeds(page)
    first, last = page.input_value("#seed"), next(seed for seed in seeds if seed != page.input_value("#seed"))
    assert first in seeds
    met = {
        f'wordboard:help:["excelsior",1,"excelsior","{seed}"]': '["hint"]' for seed in seeds if seed != last
    }
    page.evaluate("items => Object.assign(localStorage, items)", met)
    assert new_game(page, "2-step puzzle").input_value("#seed") == last
    assert new_game(page, "2-step puzzle").input_value("#seed") not in seeds


def test_a_wrong_step_in_a_puzzle_is_said_and_reviewed(page, api):
    puzzle = api.call("excelsior", "puzzle", steps=1, seed="demo", vocabulary="common")
    state = puzzle["position"]["state"]
    moves = api.call("excelsior", "legal-moves", state=state)["moves"]
    wrong = next(each for each in moves if not api.call("excelsior", "move", state=state, move=each)["over"])
    assert "Undo and try again" in status(
        play(choose(page, "1-step puzzle", "demo"), {"from": wrong["from"]})
    )
    play(page, {"from": wrong["to"]}, {"from": puzzle["solution"][0]["from"]})
    assert ending(page) == "You won in 3 steps! 2 over par STEPS 3 PAR 1"
    assert press(page, "#review").inner_text("#heading").startswith("Miss 1 of 1\nOn step 1")
    expect(page.locator("#better")).to_contain_text("That is the shorter way.")
    expect(page.locator("#cost")).to_contain_text("2 steps")


def test_a_puzzle_travels_in_links_files_and_storage(page, api):
    start = letters(choose(page, "3-step puzzle", "demo"))
    now = letters(press(page, "#hint", "#hint", "#hint"))
    record, game, challenge = save(page), share(page), share(reload(page), "#challenge")
    assert api.call("excelsior", "replay", **record)["played"] == 1
    for opened, expected in (
        (lambda: reload(page), (now, 1)),
        (lambda: visit(page, game), (now, 1)),
        (lambda: visit(page, challenge), (start, 0)),
        (lambda: load(page, record), (now, 1)),
    ):
        assert (letters(opened()), turn(page)) == expected
        assert (page.text_content("#title"), page.text_content("#par")) == ("3-step puzzle", "3")
        page.evaluate("localStorage.clear()")


def test_a_seeds_puzzle_and_its_whole_deal_are_kept_apart(page):
    follow_hints(choose(page, "1-step puzzle", "demo"), most=1)
    assert (deal(page, "excelsior", "demo").text_content("#title"), save(page)["moves"]) == ("Whole game", [])
    kept(play(page, {"from": [1, 1]}))
    expect(page.locator("#deals b")).to_contain_text(["Excelsior: Whole game", "Excelsior: 1-step puzzle"])


def test_par_is_shown_during_play_but_nothing_waits_for_it(page, proxy, api):
    state = api.call("excelsior", "new", seed="demo")["state"]
    par = len(api.call("excelsior", "hint", state=state, goal="finish", vocabulary="common")["line"])
    expect(page.locator("#par")).to_have_text(re.compile(r"\d"))
    proxy.hold("hint")
    assert turn(play(deal(page, "excelsior", "demo"), {"from": [1, 1]})) == 1
    expect(page.locator("#par")).to_have_text("…")
    proxy.restore()
    expect(page.locator("#par")).to_have_text(str(par))


def test_a_short_game_warns_ends_and_has_its_own_best(page):
    assert "Submit now, or lose 2 points." in status(resume(page, short(3, played=2)))
    assert ending(press(page, "#submit")) == "That was the last turn Your Best so far SCORE 2 BEST 2 TURNS 3"
    expect(page.locator("#hint")).to_be_hidden()
    assert visit(page, share(reload(page))).text_content("#turn") == "3/3"
    assert page.text_content("#best") == "2"
    assert load(page, opening("wordmove", 3)).text_content("#best") == "0"
    assert "2 points not submitted" in ending(load(page, short(2, played=2)))
    assert "only Submit can score" in status(press(load(page, short(3, played=2)), "#hint"))


@pytest.mark.parametrize("played", [0, 3], ids=["at the deal", "after a submit"])
def test_on_the_last_turn_with_no_word_hint_asks_for_no_submit(page, played):
    hint = status(press(load(page, short(played + 1, played)), "#hint"))
    assert "any move will do" in hint
    assert "Submit" not in hint


def test_the_review_of_a_short_game_names_a_forgotten_submit(page):
    word_then_idle = [{"from": [3, 3], "to": [2, 1]}, {"from": [12, 0], "to": [12, 1]}]
    load(page, {"game": "wordmove", "seed": "demo", "moves": word_then_idle, "max_turns": 2})
    assert press(page, "#review").locator("#miss dd").all_text_contents() == [
        "Move E along the red arrow.",
        "Press Submit. Only submitted words score.",
        "About 2 points, with average luck in the letters.",
    ]
    assert "ends with a score of 2. The game ended with a score of 0, and 2" in status(press(page, "#bank"))


def test_a_record_is_held_to_terms_that_are_no_level_of_the_page(page):
    load(page, opening("excelsior", 3) | {"start": 2, "max_turns": 2})
    assert (page.text_content("#title"), page.text_content("#turn")) == ("Puzzle", "1/2")
    assert "Some beads are still dark" in ending(play(page, golden("excelsior")["moves"][3]))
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
        shown = letters(opened()), turn(page), page.text_content("#title")
        assert shown == (was[game]["letters"], was[game]["turn"], was[game]["level"])
        assert save(page) == record | terms
        assert save(visit(page, share(page))).items() >= terms.items()


def test_wordmove_starts_short_and_can_be_played_whole(page):
    assert deal(page, "wordmove", "demo").text_content("#turn") == "0/30"
    assert choose(page, "Whole game", "demo").text_content("#turn") == "0"
    assert new_game(page, "30 turns").text_content("#turn") == "0/30"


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
    assert (turn(page), page.text_content("#title")) == (2, "Whole game")
