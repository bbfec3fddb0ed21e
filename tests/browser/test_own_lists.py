"""The playground on an operator's own word lists."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from ops.processes import free_port, serving
from tests.boards import GOLDEN, golden
from tests.browser.playing import (
    kept,
    letters,
    load,
    new_game,
    play,
    reload,
    save,
    settle,
    share,
    switch,
    turn,
    visit,
)

KEPT = golden("levels-4/kept")  # made by playing in the page of release 2.0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lists = tmp_path_factory.mktemp("lists")
    shutil.copy(GOLDEN / "lists-4/lists/plain.txt", lists)
    with serving("--workers", "1", "--dictionaries", lists) as server:
        yield server.url


def test_the_links_and_files_of_release_2_0_open(open_page, site, name):
    was, record = KEPT[name], golden(f"levels-4/{name}")
    for page in (settle(open_page(site + was["link"])), load(open_page(site), record)):
        assert (letters(page), turn(page), save(page)) == (was["letters"], was["turn"], record)
        assert save(visit(page, share(page))) == record


def test_the_stored_games_of_release_2_0_go_on(open_page, site):
    page = settle(open_page(site))
    page.evaluate(
        "items => { localStorage.clear(); Object.assign(localStorage, items) }", KEPT["localStorage"]
    )
    page.evaluate("tab => history.replaceState(tab, '')", KEPT["history"])
    reload(page)
    assert (letters(page), save(page)) == (KEPT["wordmove"]["letters"], golden("levels-4/wordmove"))
    assert (turn(switch(page, "excelsior")), page.is_visible("#result")) == (3, True)
    assert share(page, "#tell").splitlines()[:2] == KEPT["daily"]["result"].splitlines()[:2]


def test_a_daily_link_of_release_2_0_opens_its_own_day(open_page, site):
    page = settle(open_page(site + KEPT["daily"]["challenge"]))
    assert (turn(page), save(page)["meta"]["playground"]) == (0, {"steps": 3, "day": "2027-01-01"})


def test_a_game_outlasts_a_change_of_its_list(open_page, tmp_path):
    first, second, *_ = golden("excelsior")["moves"]
    page, port = open_page("about:blank", reduced_motion="reduce"), free_port()
    dealt = {"game": "excelsior", "dictionary": "mine", "seed": "demo", "moves": []}

    @contextmanager
    def restarted_with(id, blocked):
        (tmp_path / f"{id}.txt").write_text(f"@subtract-from excelsior\n{blocked}")
        with serving("--workers", "1", "--dictionaries", tmp_path, port=port) as server:
            visit(page, server.url)
            yield
            page.goto("about:blank")  # or its next call would find no server

    with restarted_with("mine", "sell"):
        record, link = save(play(load(page, dealt), first)), share(page)

    with restarted_with("mine", "rose"):
        expect(page.locator("#problem")).to_contain_text("Restore that version")
        changed = save(play(load(page, dealt), first, second))["dictionary_sha256"]
        assert changed != record["dictionary_sha256"]

    with restarted_with("earlier", "sell"):
        expect(kept(page)).to_contain_text(["2 turns", "1 turn,"])
        kept(page).last.click()
        assert save(settle(page)) == save(visit(page, link)) == record
        assert save(play(page, second))["dictionary_sha256"] == record["dictionary_sha256"]
        assert save(new_game(page)).items() >= {"dictionary": "mine", "dictionary_sha256": changed}.items()


def test_best_follows_a_lists_words_and_not_its_name(open_page, tmp_path):
    page, port = open_page("about:blank", reduced_motion="reduce"), free_port()

    def best_with(id, words, stored=None):
        (tmp_path / f"{id}.txt").write_text(words)
        with serving("--workers", "1", "--dictionaries", tmp_path, port=port) as server:
            visit(page, server.url).evaluate("items => { Object.assign(localStorage, items) }", stored or {})
            dealt = {"game": "wordmove", "dictionary": id, "seed": "demo", "moves": []}
            shown = load(page, dealt).text_content("#best")
            page.goto("about:blank")  # or its next call would find no server
        return shown

    stored_by_2_0 = {"wordboard:best:wordmove:mine": "70"}
    assert best_with("mine", "cat", stored_by_2_0) == "70"
    assert best_with("mine", "dog") == "0"
    assert best_with("earlier", "cat") == "70"
