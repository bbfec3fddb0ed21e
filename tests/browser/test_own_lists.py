"""The playground on an operator's own word lists."""

import shutil

import pytest

from ops.processes import serving
from tests.boards import GOLDEN, golden
from tests.browser.playing import letters, load, reload, save, settle, share, switch, turn, visit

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


def test_a_daily_link_of_release_2_0_opens_its_own_day(open_page, site):
    page = settle(open_page(site + KEPT["daily"]["challenge"]))
    assert (turn(page), save(page)["meta"]["playground"]) == (0, {"steps": 3, "day": "2027-01-01"})
