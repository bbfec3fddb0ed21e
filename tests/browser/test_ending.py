"""The end's card, the text that it shares, and today's puzzle."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.boards import WITH_A_DETOUR, golden
from tests.browser.playing import (
    deal,
    ending,
    follow_hints,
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


def on(open_page, url, moment, zone="UTC"):
    page = open_page("about:blank", timezone_id=zone, reduced_motion="reduce")
    page.clock.set_fixed_time(moment)
    return visit(page, url)


def test_todays_puzzle_is_the_same_for_everyone_on_a_date(open_page, server):
    noon = datetime(2027, 3, 1, 12, tzinfo=UTC)
    first = on(open_page, f"{server.url}/#today", noon)
    assert (first.text_content("#title"), first.text_content("#par")) == ("Today's puzzle", "3")

    # There it is 1 March already. This player has other settings too.
    other = on(open_page, server.url, datetime(2027, 2, 28, 20, tzinfo=UTC), "Asia/Tokyo")
    reach(other, "#all").check()
    load(other, {"game": "excelsior", "dictionary": "enable1", "seed": "a", "moves": []})
    assert save(press(other, "#today")) == save(first)

    link, board = share(first, "#challenge"), letters(first)
    first.clock.set_fixed_time(noon.replace(day=2))
    assert letters(press(first, "#today")) != board
    assert (letters(visit(first, link)), first.text_content("#title")) == (board, "Puzzle of 2027-03-01")


def test_todays_puzzle_goes_on_where_it_was_left_and_owns_up_to_help(open_page, server):
    page = on(open_page, server.url, datetime(2027, 3, 1, tzinfo=UTC))
    press(page, "#today", "#hint", "#hint", "#hint")
    assert turn(press(reload(new_game(page)), "#today")) == 1
    expect(press(page, "#today").locator("#back")).to_be_hidden()
    follow_hints(page, most=2)
    assert share(page, "#tell").splitlines() == [
        "Wordboard Excelsior: Puzzle of 2027-03-01",
        "🟡🟡🟡 3 steps, par 3, with help",
        f"{server.url}/#today",
    ]
    assert ending(press(page, "#today")).startswith("You won in 3 steps!")
    expect(page.locator("#harder")).to_have_text("Next: 4-step puzzle")
