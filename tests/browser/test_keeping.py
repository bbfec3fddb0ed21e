"""The playground never loses a game."""

import json

import pytest
from playwright.sync_api import expect

from tests.boards import GOLDEN, golden
from tests.browser.playing import (
    deal,
    go_to,
    kept,
    letters,
    load,
    opening,
    play,
    press,
    reload,
    save,
    settle,
    share,
    switch,
    turn,
    visit,
)
from tests.command import wordboard

STEPS = golden("excelsior")["moves"]  # from the seed "demo"
ASIDE = {"from": [2, 2]}  # legal after one step, and not the golden game's second

RELEASE_1 = GOLDEN / "playground-1"  # made by playing in that release's page
KEPT_BY_RELEASE_1 = json.loads((RELEASE_1 / "kept.json").read_text())

BLOCK = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
)
FILL = """for (let size = 2 ** 22; size >= 1; size /= 2) {
    try { localStorage[size] ??= "x".repeat(size) } catch {}
}"""


def store(page, items):
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", items)
    return page


def test_each_game_outlasts_reloads_and_switches(page, proxy):
    excelsior = letters(play(deal(page, "excelsior", "demo"), *STEPS[:3]))
    wordmove = letters(press(load(page, opening("wordmove", 5)), "#undo"))
    assert (letters(reload(page)), turn(page)) == (wordmove, 4)
    assert (letters(switch(page, "excelsior")), turn(page)) == (excelsior, 3)
    assert turn(press(switch(reload(page), "wordmove"), "#redo")) == 5
    assert turn(visit(page, proxy.url)) == 5


def test_a_reload_does_not_go_back_to_the_link(page):
    visit(page, share(load(page, opening("excelsior", 2))))
    assert turn(reload(play(page, STEPS[2]))) == 3


def test_the_browsers_back_button_returns_from_a_pasted_link(page, proxy):
    load(page, opening("excelsior", 2)).goto(proxy.url + KEPT_BY_RELEASE_1["wordmove"]["link"])
    expect(page.locator("#turn")).to_have_text("3")
    page.go_back()
    expect(page.locator("#turn")).to_have_text("2")


def test_whatever_replaces_a_game_offers_the_way_back(page, proxy):
    before = letters(load(page, opening("excelsior", 3)))

    def follow_link():
        page.goto(proxy.url + KEPT_BY_RELEASE_1["wordmove"]["link"])
        expect(page.locator("#game")).to_have_value("wordmove")

    for replace in (
        lambda: page.dblclick("#new"),
        lambda: page.press("#seed", "Enter"),
        lambda: page.select_option("#dictionary", "enable1"),
        lambda: load(page, opening("wordmove", 1)),
        follow_link,
    ):
        replace()
        assert letters(settle(page)) != before
        assert (letters(press(page, "#back")), turn(page)) == (before, 3)


def test_a_rate_limit_while_a_link_opens_loses_neither_game(page, proxy):
    link = KEPT_BY_RELEASE_1["wordmove"]
    load(page, opening("excelsior", 3))
    proxy.spoil("replay", "rate limited")
    visit(page, proxy.url + link["link"])
    expect(page.locator("#problem")).to_contain_text("busy")
    assert page.url.endswith(link["link"])
    proxy.mend()
    assert letters(press(page, "#retry")) == link["letters"]
    assert turn(switch(page, "excelsior")) == 3


def test_rewinding_drops_no_moves_and_a_new_line_keeps_the_old(page, tmp_path):
    record = golden("excelsior")
    saved = save(go_to(load(page, record), 1))
    assert (saved["moves"], saved["score"], saved["meta"]) == (STEPS, record["score"], record["meta"])
    assert save(play(page, STEPS[1]))["moves"] == STEPS

    (tmp_path / "new.json").write_text(json.dumps(save(play(go_to(page, 1), ASIDE))))
    assert "ok: excelsior, 2 moves" in wordboard("verify", tmp_path / "new.json").stdout
    expect(page.locator("#back")).to_be_visible()
    expect(kept(reload(page))).to_have_text(["2 turns, score 0", "14 turns, score 3,357"])
    kept(page).last.click()
    assert save(settle(page))["moves"] == STEPS


def test_two_tabs_keep_their_own_lines_of_one_deal(page, proxy):
    other = visit(load(page, opening("excelsior", 1)).context.new_page(), proxy.url)
    play(page, *STEPS[1:3])
    expect(kept(other)).to_contain_text(["3 turns"])
    play(other, ASIDE)
    expect(kept(page)).to_contain_text(["2 turns", "3 turns"])
    assert (turn(reload(page)), turn(reload(other))) == (3, 2)


def test_a_removed_game_can_be_put_back(page):
    press(load(page, opening("excelsior", 3)), "#new")
    row = page.locator("#deals li", has_text="seed demo")
    expect(kept(page)).to_have_count(1)
    row.get_by_text("Remove").click()
    expect(kept(page)).to_have_count(0)
    row.get_by_text("Put back").click()
    expect(kept(reload(page))).to_have_count(1)
    row.get_by_text("Remove").click()
    expect(kept(reload(page))).to_have_count(0)


@pytest.mark.parametrize("script", [BLOCK, FILL], ids=["blocked", "full"])
def test_without_storage_it_warns_and_the_tab_keeps_everything(open_page, server, script):
    page = play(load(open_page(server.url, script=script), opening("excelsior", 13)), STEPS[13])
    expect(page.locator("#unstored")).to_be_visible()
    load(press(page, "#new"), opening("wordmove", 2))
    assert turn(reload(page)) == 2
    kept(page).filter(has_text="14 turns").click()
    assert (turn(page), page.text_content("#best")) == (14, "3,357")


def test_damaged_storage_and_a_vanished_dictionary_leave_a_page_that_plays(page, proxy):
    gone = {"record": opening("excelsior", 2) | {"dictionary": "gone"}, "turn": 2, "time": 1}
    stored = {
        "wordboard:deal:a": "{",
        "wordboard:deal:b": "[null, 7]",
        "wordboard:deal:c": json.dumps([gone]),
    }
    visit(store(page, stored), proxy.url)
    expect(page.locator("#problem")).to_contain_text(
        "Your last game cannot be opened. There is no dictionary"
    )
    assert turn(play(page, {"from": [1, 1]})) == 1
    expect(kept(page)).to_contain_text(["1 turn,", "2 turns"])


def test_what_release_1_kept_still_opens(page, proxy, name):
    was = KEPT_BY_RELEASE_1[name]
    visit(store(page, KEPT_BY_RELEASE_1["localStorage"]), proxy.url + was["link"])
    expected = (was["letters"], int(was["turn"]), was["score"], was["score"])

    def shown():
        return letters(page), turn(page), page.text_content("#score"), page.text_content("#best")

    assert shown() == expected
    text = (RELEASE_1 / f"{name}.json").read_text()
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        load(press(page, "#new"), text.encode(encoding))
        assert shown() == expected
    assert save(page) == json.loads(text)


def test_stepping_through_a_tournaments_record(page):
    record = json.loads((GOLDEN / "tournament-1/games/greedy/0.json").read_text())
    assert turn(go_to(load(page, record), 0)) == 0
    assert press(page, *["#redo"] * 5).text_content("#score") == str(record["score"])
    assert save(page) == record
