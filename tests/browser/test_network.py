"""The playground does not trust the network."""

from playwright.sync_api import expect

from tests.boards import golden
from tests.browser.playing import (
    cell,
    choose_file,
    deal,
    game_of,
    letters,
    opening,
    play,
    press,
    reach,
    save,
    turn,
    visit,
)

STEPS = [{"from": step["from"]} for step in golden("excelsior")["moves"]]

FAULTS = {
    "cut": "damaged",
    "shortened": "damaged",
    "empty": "damaged",
    "login page": "damaged",
    "dropped": "cannot be reached",
    "bad gateway": "status 502",
    "rate limited": "busy",
}


def test_a_bad_answer_changes_nothing_and_the_move_can_be_sent_again(page, proxy):
    deal(page, "excelsior", "demo")
    for played, (fault, message) in enumerate(FAULTS.items()):
        before = letters(page)
        proxy.spoil("move", fault)
        assert message in play(page, STEPS[played]).text_content("#problem"), fault
        assert (letters(page), save(page)["moves"]) == (before, STEPS[:played])
        proxy.restore()
        assert turn(press(page, "#retry")) == played + 1
        assert letters(press(page, "#undo")) == before
        press(page, "#redo")


def test_a_passing_fault_is_not_seen(page, proxy):
    deal(page, "excelsior", "demo")
    for played, fault in enumerate(("cut", "rate limited", "dropped")):
        proxy.spoil("move", fault, times=2)
        assert (turn(play(page, STEPS[played])), page.text_content("#problem")) == (played + 1, "")


def test_a_request_that_hangs_can_be_cancelled_and_ends_by_itself(open_page, proxy):
    page = open_page(proxy.url)
    page.clock.install()
    play(deal(page, "excelsior", "demo"), *STEPS[:2])
    for give_up, message in (
        (lambda: page.click("#cancel"), "Cancelled"),
        (lambda: page.clock.fast_forward(16_000), "taking too long"),
    ):
        proxy.spoil("move", "held")
        with page.expect_request("**/move"):
            cell(page, STEPS[2]["from"]).click()
        assert save(page)["moves"] == STEPS[:2]
        give_up()
        expect(page.locator("#problem")).to_contain_text(message, timeout=10_000)
    proxy.restore()
    assert turn(press(page, "#retry")) == 3


def test_when_the_first_calls_fail_no_reload_is_needed(page, proxy):
    for call, button in (
        ("games", "#retry"),
        ("dictionaries", "#games [value=excelsior]"),
        ("puzzle", "#retry"),
    ):
        proxy.spoil(call, "bad gateway")
        page.evaluate("localStorage.clear()")
        visit(page, proxy.url)
        expect(page.locator("#problem")).to_contain_text("status 502")
        proxy.restore()
        assert len(letters(press(page, button))) == 18
        expect(page.locator("#dictionary")).to_have_value("excelsior")


def test_clicks_and_files_during_a_request_wait_their_turn(page, proxy):
    deal(page, "excelsior", "demo")
    proxy.hold("move")
    for step in STEPS[:3]:
        cell(page, step["from"]).click()
    choose_file(page, opening("wordmove", 2))
    expect(page.locator("#waiting")).to_contain_text("3 later actions will follow")
    proxy.restore()
    assert (turn(page), game_of(page)) == (2, "wordmove")
    assert save(press(page, "#back"))["moves"] == STEPS[:3]


def test_clicks_behind_a_failed_request_are_not_played_out_of_order(page, proxy):
    deal(page, "excelsior", "demo")
    proxy.hold("move")
    for step in STEPS[:2]:
        cell(page, step["from"]).click()
    expect(press(page, "#cancel").locator("#problem")).to_contain_text(
        "1 later action will follow if you try"
    )
    assert turn(page) == 0
    proxy.restore()
    assert save(press(page, "#retry"))["moves"] == STEPS[:2]


def test_a_click_on_the_old_board_is_not_played_on_a_new_deal(page, proxy):
    proxy.hold("new")
    reach(page, "#levels button:last-child").click()
    cell(page, (1, 1)).click()
    proxy.restore()
    assert turn(page) == 0
    expect(page.locator("#problem")).to_contain_text("it was not played")


def test_a_move_does_not_wait_for_the_dots(page, proxy):
    record = opening("wordmove", 1)
    deal(page, "wordmove", record["seed"])
    proxy.hold("legal-moves")
    assert turn(play(page, *record["moves"])) == 1
