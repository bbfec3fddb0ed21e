"""The end's card, and the text that it shares."""

import pytest
from playwright.sync_api import expect

from tests.boards import WITH_A_DETOUR, golden
from tests.browser.playing import (
    deal,
    ending,
    go_to,
    letters,
    load,
    new_game,
    opening,
    play,
    press,
    reach,
    reload,
    save,
    share,
    turn,
    visit,
)


def test_a_whole_deal_ends_beside_par_and_best_with_its_rating(page):
    play(deal(page, "excelsior", "demo"), *golden("excelsior")["moves"])
    play(deal(page, "excelsior", "demo"), *WITH_A_DETOUR["moves"])
    expect(page.locator("#verdict")).to_have_text("2 under par · 419 short of your Best")
    assert "STEPS 16 PAR 18 SCORE 2,938 BEST 3,357" in ending(page)
    assert page.locator("#offers button:visible").all_text_contents() == ["New deal", "Review", "Share"]
    assert (turn(press(page, "#harder")), page.text_content("#title")) == (0, "Whole game")


def test_a_slow_finish_lights_only_part_of_the_rating(page, api):
    record = WITH_A_DETOUR | {"moves": WITH_A_DETOUR["moves"][:2] * 40 + golden("excelsior")["moves"]}
    rating = api.call("excelsior", "replay", **record)["rating"]
    assert "".join(load(page, record).locator("#rating b").all_text_contents()) == rating == "EXCEL"


def test_the_shared_text_gives_the_result_and_the_deal_but_no_move(page):
    start = letters(deal(page, "excelsior", "demo"))
    play(page, *WITH_A_DETOUR["moves"])
    expect(page.locator("#verdict")).to_contain_text("par")
    *lines, link = share(press(page, "#review", "#onward"), "#tell").splitlines()
    assert lines == ["Wordboard Excelsior: Whole game", "🟡" * 9 + " 16 steps, par 18, score 2,938"]
    assert page.evaluate("navigator.clipboard.readText()").endswith(link)
    assert (letters(visit(page, link)), save(page)["moves"]) == (start, [])


def test_a_short_games_text_and_link_keep_its_limit(page):
    record = opening("wordmove", 3)
    play(load(page, opening("wordmove", 0) | {"max_turns": 3}), *record["moves"])
    *lines, link = share(page, "#tell").splitlines()
    assert lines == ["Wordboard WordMove: 3 turns", "🟩 2 points in 3 turns"]
    assert visit(page, link).text_content("#turn") == "0/3"


def test_wordmoves_card_has_the_words_that_scored_and_offers_as_long_a_game(page, api):
    record = opening("wordmove", 29) | {"max_turns": 29}
    words = api.call("wordmove", "replay", **record)["submitted"]
    best = max(words, key=lambda each: each["points"])
    play(load(page, record | {"moves": record["moves"][:-1]}), record["moves"][-1])
    for _ in ("as it ends", "after a reload"):
        expect(page.locator("#tally")).to_have_text(
            f"{len(words)} words scored. The best was {best['word']}, worth {best['points']}."
        )
        assert set(page.locator("#made bdi").all_text_contents()) == {each["word"] for each in words}
        reload(page)
    expect(page.locator("#harder")).to_have_text("Another 29 turns")
    assert (press(page, "#harder").text_content("#turn"), page.is_visible("#scored")) == ("0/29", False)
    assert save(page)["seed"] != record["seed"]


def result(page):
    return share(page, "#tell").splitlines()[1:-1]


@pytest.fixture
def puzzle(page, api):
    """Deals a puzzle of two steps. Gives its solution, and a wrong step with the step back."""
    found = api.call("excelsior", "puzzle", steps=2, seed="demo", vocabulary="common")
    solution = [{"from": move["from"]} for move in found["solution"]]
    moves = api.call("excelsior", "legal-moves", state=found["position"]["state"])["moves"]
    wrong = next(move for move in moves if move["from"] != solution[0]["from"])
    deal(page, "excelsior", "demo", "2-step puzzle")
    return solution, [{"from": wrong["from"]}, {"from": wrong["to"]}]


def test_the_shared_result_is_the_first_try_and_a_later_one_owns_up_to_its_hint(page, puzzle):
    solution, detour = puzzle
    assert result(play(page, *detour, *solution)) == ["🟡🟡⚫⚫ 4 steps, par 2"]
    play(press(go_to(page, save(page)["start"]), "#hint"), *solution)
    assert result(reload(page)) == [
        "First try: 🟡🟡⚫⚫ 4 steps, par 2",
        "Try 2: 🟡🟡 2 steps, par 2, with Hint",
    ]


def test_the_shared_result_counts_the_steps_that_were_undone(page, puzzle):
    solution, detour = puzzle
    play(press(play(page, detour[0]), "#undo", "#hint"), *solution)
    assert result(press(page, "#undo", "#redo")) == ["🟡🟡 2 steps, par 2, 1 undone, with Hint"]


def test_the_shared_result_owns_up_to_a_friends_solution(page, puzzle):
    solution, _ = puzzle
    record = save(page)
    load(
        page,
        {key: record[key] for key in ("game", "seed", "start", "meta")}
        | {"moves": record["moves"] + solution},
    )
    play(deal(page, "excelsior", "demo", "2-step puzzle"), *solution)
    assert result(page) == ["🟡🟡 2 steps, par 2, after seeing a shared game"]


def test_a_game_that_was_stopped_and_went_on_is_one_try(page):
    record = opening("wordmove", 3)
    first, *rest = record["moves"]
    press(play(deal(page, "wordmove", record["seed"]), first), "#stop", "#undo")
    assert result(press(play(page, *rest), "#stop")) == ["🟩 2 points in 3 turns"]


def test_removing_a_hinted_deal_does_not_make_it_new(page, proxy):
    moves = golden("excelsior")["moves"]
    new_game(press(play(deal(page, "excelsior", "demo"), moves[0]), "#hint", "#hint"))
    reach(page, "#deals").get_by_text("Remove").click()
    play(deal(visit(page, proxy.url), "excelsior", "demo"), *moves)
    assert "With help, so no Best" in ending(page)
    assert result(page)[0].endswith(", 1 undone, with moves from Hint")
