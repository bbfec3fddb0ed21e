"""The playground never loses a game."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.boards import GOLDEN, golden
from tests.browser.playing import (
    deal,
    ending,
    go_to,
    kept,
    letters,
    load,
    new_game,
    opening,
    play,
    press,
    reach,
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

# Each folder was made by playing in that release's page.
KEPT = {
    each.parent.name: json.loads(each.read_text("utf-8")) for each in GOLDEN.glob("playground-*/kept.json")
}
WORDMOVE = KEPT["playground-1"]["wordmove"]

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


@pytest.mark.parametrize("undone", [0, 1])
def test_a_stopped_game_opens_as_stopped(page, undone):
    press(load(page, opening("wordmove", 3 + undone)), *["#undo"] * undone, "#stop")
    record, link = save(page), share(page)
    for opened in (lambda: visit(page, link), lambda: load(page, record)):
        page.evaluate("localStorage.clear()")
        assert ending(opened()).startswith("Stopped")
        assert (turn(page), page.text_content("#score")) == (3, "2")
    record, link = save(press(page, "#undo")), share(page)
    assert (ending(visit(page, link)), ending(load(page, record))) == ("", "")


def test_a_stop_belongs_to_the_end_of_its_line(page):
    press(go_to(load(page, opening("wordmove", 30) | {"max_turns": 30}), 3), "#stop")
    assert not ending(reload(go_to(page, 1)))
    expect(kept(page)).to_contain_text(["3 turns, score 2, finished", "30 turns, score 18, finished"])
    kept(page).first.click()
    assert ending(page).startswith("Stopped")
    assert ending(go_to(go_to(page, 0), 3)).startswith("Stopped")
    kept(page).last.click()
    assert ending(page).startswith("That was the last turn")


def test_the_browsers_back_button_returns_from_a_pasted_link(page, proxy):
    load(page, opening("excelsior", 2)).goto(proxy.url + WORDMOVE["link"])
    expect(page.locator("#turn")).to_have_text("3")
    page.go_back()
    expect(page.locator("#turn")).to_have_text("2")


def test_whatever_replaces_a_game_offers_the_way_back(page, proxy):
    before = letters(load(page, opening("excelsior", 3)))

    def follow_link():
        page.goto(proxy.url + WORDMOVE["link"])
        expect(page.locator("#submit")).to_be_visible()

    for replace in (
        lambda: reach(page, "#levels button:last-child").dblclick(),
        lambda: reach(page, "#seed").press("Enter"),
        lambda: page.click("#today"),
        lambda: load(page, opening("wordmove", 1)),
        follow_link,
    ):
        replace()
        assert letters(settle(page)) != before
        assert (letters(press(page, "#back")), turn(page)) == (before, 3)


def test_the_way_back_is_offered_once(page):
    for stale in (lambda: new_game(page), lambda: play(page, {"from": [1, 1]})):
        expect(new_game(load(page, opening("excelsior", 3))).locator("#back")).to_be_visible()
        expect(stale().locator("#back")).to_be_hidden()


def test_a_rate_limit_while_a_link_opens_loses_neither_game(page, proxy):
    load(page, opening("excelsior", 3))
    proxy.spoil("replay", "rate limited")
    visit(page, proxy.url + WORDMOVE["link"])
    expect(page.locator("#problem")).to_contain_text("busy")
    assert page.url.endswith(WORDMOVE["link"])
    proxy.restore()
    assert letters(press(page, "#retry")) == WORDMOVE["letters"]
    assert turn(switch(page, "excelsior")) == 3


def test_rewinding_drops_no_moves_and_a_new_line_keeps_the_old(page, tmp_path):
    record = golden("excelsior")
    saved = save(go_to(load(page, record), 1))
    assert (saved["moves"], saved["score"], saved["meta"]) == (STEPS, record["score"], record["meta"])
    assert save(play(page, STEPS[1]))["moves"] == STEPS

    (tmp_path / "new.json").write_text(json.dumps(save(play(go_to(page, 1), ASIDE))))
    assert "ok: excelsior, 2 moves" in wordboard("verify", tmp_path / "new.json").stdout
    expect(page.locator("#status")).to_contain_text("The moves that you undid are under Your games.")
    expect(page.locator("#offers button:visible")).to_have_count(0)
    expect(kept(reload(page))).to_contain_text(["2 turns, score 0", "14 turns, score 3,357, finished"])
    expect(kept(page).last).to_contain_text("ROSE XERIC SEEL")
    kept(page).last.click()
    assert (turn(page), save(page)["moves"]) == (14, STEPS)


def test_two_tabs_keep_their_own_lines_of_one_deal(page, proxy):
    other = visit(load(page, opening("excelsior", 1)).context.new_page(), proxy.url)
    play(page, *STEPS[1:3])
    expect(kept(other)).to_contain_text(["3 turns"])
    play(other, ASIDE)
    expect(kept(page)).to_contain_text(["2 turns", "3 turns"])
    assert (turn(reload(page)), turn(reload(other))) == (3, 2)


def test_a_removed_game_can_be_put_back(page, proxy):
    new_game(load(page, opening("excelsior", 3)))
    row = page.locator("#deals li", has_text="seed demo")
    expect(kept(page)).to_have_count(1)
    row.get_by_text("Remove").click()
    expect(row).to_contain_text("gone for good once you leave this page.")
    expect(kept(reload(page))).to_have_count(0)
    row.get_by_text("Put back").click()
    expect(kept(reload(page))).to_have_count(1)
    row.get_by_text("Remove").click()
    kept(visit(page, proxy.url))
    expect(row).to_have_count(0)


def test_one_line_of_the_deal_on_the_board_can_be_removed(page, proxy):
    play(go_to(load(page, opening("excelsior", 3)), 1), ASIDE)
    expect(kept(page)).to_contain_text(["2 turns", "3 turns"])
    page.locator("#deals").get_by_text("Remove").click()
    expect(kept(press(page, "#undo", "#redo"))).to_have_text([re.compile("2 turns")])
    page.locator("#deals").get_by_text("Put back").click()
    expect(kept(new_game(page))).to_have_count(2)
    page.locator("#deals").get_by_text("Remove all").click()
    expect(kept(visit(page, proxy.url))).to_have_count(0)


def test_a_deal_without_a_move_outlasts_a_reload_but_gets_no_row(page):
    before = letters(new_game(new_game(page), "2-step puzzle"))
    assert letters(reload(page)) == before
    kept(page)
    expect(page.locator("#deals")).to_have_text("A game is kept here from its first move.")
    assert page.evaluate("Object.keys(localStorage)") == []


def test_lines_are_told_apart_by_their_end_time_and_words(page):
    line = kept(load(page, golden("excelsior")))
    expect(line).to_contain_text("14 turns, score 3,357, finished")
    expect(line.locator("small")).to_have_text([re.compile(r"\d:\d\d:\d\d"), "ROSE XERIC SEEL"])


@pytest.mark.parametrize("script", [BLOCK, FILL], ids=["blocked", "full"])
def test_without_storage_it_warns_and_the_tab_keeps_everything(open_page, server, script):
    page = play(deal(open_page(server.url, script=script), "excelsior", "demo"), *STEPS)
    expect(page.locator("#unstored")).to_be_visible()
    load(new_game(page), opening("wordmove", 2))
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
    assert turn(play(deal(page, "excelsior", "demo"), {"from": [1, 1]})) == 1
    expect(kept(page)).to_contain_text(["1 turn,", "2 turns"])


@pytest.mark.parametrize("release", sorted(KEPT))
def test_each_releases_links_files_and_best_scores_open(page, proxy, name, release):
    was = KEPT[release][name]
    visit(store(page, KEPT[release]["localStorage"]), proxy.url + was["link"])
    expected = (was["letters"], int(was["turn"]), was["score"], was["score"])

    def shown():
        return letters(page), turn(page), page.text_content("#score"), page.text_content("#best")

    assert shown() == expected
    text = (GOLDEN / release / f"{name}.json").read_text()
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        load(new_game(page), text.encode(encoding))
        assert shown() == expected
    assert save(page) == json.loads(text)


def test_release_2s_link_to_a_deal_opens(page, proxy):
    was = KEPT["playground-2"]["deal"]
    assert (letters(visit(page, proxy.url + was["link"])), turn(page)) == (was["letters"], 0)


@pytest.mark.parametrize("place", ["localStorage", "history"])
def test_release_2s_games_go_on_where_they_were_left(page, proxy, place):
    was = KEPT["playground-2"]
    store(page, was["localStorage"] if place == "localStorage" else {})
    page.evaluate("tab => history.replaceState(tab, '')", was["history"] if place == "history" else None)
    assert letters(reload(page)) == was["wordmove"]["letters"]
    assert re.match("Stopped .* SCORE 8 ", ending(page))
    assert (turn(switch(page, "excelsior")), page.input_value("#seed")) == (2, "żółw <&>")
    assert turn(press(page, "#redo")) == 3


def test_every_line_that_release_2_stored_opens_whole(page, proxy):
    stored = KEPT["playground-2"]["localStorage"]
    plays = [play for key, text in stored.items() if ":deal:" in key for play in json.loads(text)]
    started = sorted((each for each in plays if each["record"]["moves"]), key=lambda each: -each["time"])
    assert len(started) == 4
    for index, was in enumerate(started):
        expect(kept(visit(store(page, stored), proxy.url))).to_have_count(len(started))
        kept(page).nth(index).click()
        noted = {"meta": {"playground": {"stopped": True}}} if was["stopped"] else {}
        assert (turn(page), save(page)) == (len(was["record"]["moves"]), was["record"] | noted)


def test_stepping_through_a_tournaments_record(page):
    record = json.loads((GOLDEN / "tournament-1/games/greedy/0.json").read_text())
    assert turn(go_to(load(page, record), 0)) == 0
    assert press(page, *["#redo"] * 5).text_content("#score") == str(record["score"])
    assert save(page) == record | {"max_turns": 5}


def test_an_older_episode_starts_where_its_player_took_over(page):
    record = golden("episode-3")
    assert (turn(load(page, record)), save(page)) == (4, record | {"start": 18})
