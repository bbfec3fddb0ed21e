"""The daily games, and their links."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    ending,
    follow_hints,
    game_of,
    go_to,
    letters,
    link_to,
    load,
    new_game,
    play,
    press,
    reach,
    reload,
    save,
    share,
    switch,
    turn,
    visit,
)

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
KINDS = {"excelsior": "puzzle", "wordmove": "game"}


def on(open_page, url, moment=NOON, zone="UTC"):
    page = open_page("about:blank", timezone_id=zone, reduced_motion="reduce")
    page.clock.set_fixed_time(moment)
    return visit(page, url)


def test_todays_game_is_the_same_for_everyone_on_a_date(open_page, server, name):
    first = press(switch(on(open_page, server.url), name), "#today")
    assert (game_of(first), first.text_content("#title")) == (name, f"Today's {KINDS[name]}")

    # There it is 1 March already. This player has other settings too.
    other = on(open_page, server.url, datetime(2027, 2, 28, 20, tzinfo=UTC), "Asia/Tokyo")
    reach(other, "#all").check()
    load(other, {"game": name, "dictionary": "common", "seed": "a", "moves": []})
    assert save(press(other, "#today")) == save(first)


@pytest.mark.parametrize("day", [1, 9], ids=["where it is yesterday", "a week later"])
def test_a_days_link_opens_that_day_for_any_friend(open_page, server, name, day):
    page = press(switch(on(open_page, server.url), name), "#today")
    link = share(page, "#challenge")
    assert link == f"{server.url}/#{name}-2027-03-01"
    friend = on(open_page, link, NOON.replace(day=day, hour=5), "America/Los_Angeles")
    assert (save(friend), friend.text_content("#title")) == (
        save(page),
        f"{KINDS[name].title()} of 2027-03-01",
    )


def test_a_player_can_go_back_and_forth_by_days_as_far_as_today(open_page, server):
    page = on(open_page, f"{server.url}/#today")
    todays = letters(page)
    expect(page.locator("#later")).to_be_disabled()
    page.dblclick("#earlier")
    expect(page.locator("#title")).to_have_text("Puzzle of 2027-02-27")
    assert letters(page) != todays
    assert (letters(press(page, "#later", "#later")), page.text_content("#title")) == (
        todays,
        "Today's puzzle",
    )
    expect(new_game(page).locator("#earlier")).to_be_hidden()


@pytest.mark.parametrize("day", ["2027-02-30", "2027-13-01"])
def test_a_link_to_no_date_is_refused(page, proxy, day):
    problem = visit(page, f"{proxy.url}#wordmove-{day}").text_content("#problem")
    assert problem == f"This link is to {day}, which is not a date."


def test_a_day_goes_on_where_it_was_left_and_stays_solved(open_page, server):
    page = press(on(open_page, server.url), "#today")
    deal = save(page)
    press(page, "#hint", "#hint", "#hint")
    assert turn(press(reload(new_game(page)), "#today")) == 1
    expect(press(page, "#today").locator("#back")).to_be_hidden()
    follow_hints(page, most=2)
    *lines, link = share(page, "#tell").splitlines()
    assert lines == [
        "Wordboard Excelsior: Puzzle of 2027-03-01",
        "🟡🟡🟡 3 steps, par 3, with moves from Hint",
    ]
    for come_back in (
        lambda: visit(page, link),
        lambda: visit(page, link_to(f"{server.url}/", deal)),
        lambda: press(go_to(page, deal["start"]), "#today"),
    ):
        assert ending(come_back()).startswith("You won in 3 steps!")
    expect(page.locator("#harder")).to_have_text("Next: 4-step puzzle")


def test_wordmoves_day_has_30_turns_keeps_its_date_and_counts_for_best(open_page, server, api):
    page = on(open_page, f"{server.url}/#wordmove-today")
    assert page.text_content("#turn") == "0/30"
    state = api.call("wordmove", "new", seed="2027-03-01")["state"]
    best = api.call("wordmove", "suggest", state=state)["suggestions"][0]
    play(page, *best["line"], {"type": "submit"}, {"type": "scramble"})
    press(page, "#undo", "#stop")
    assert share(page, "#tell").splitlines() == [
        "Wordboard WordMove: Game of 2027-03-01",
        f"🟩 {best['points']} points in {len(best['line']) + 1} turns, 1 undone",
        f"{server.url}/#wordmove-2027-03-01",
    ]
    assert on(open_page, share(page)).text_content("#title") == "Today's game"
    assert new_game(page, "30 turns").text_content("#best") == str(best["points"])
