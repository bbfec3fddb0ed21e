"""A whole game of each kind, the API's docs and a report, in Firefox and in WebKit."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from tests.boards import GOLDEN, WITH_A_DETOUR, golden
from tests.browser.engines import firefox, webkit
from tests.tournament.helpers import host


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("engine")) as tab:
        yield tab


@pytest.fixture
def tab(engine, proxy):
    """On a first visit."""
    engine.visit(proxy.url)
    engine.settle()
    yield engine
    engine.browser.execute_script("localStorage.clear()")


def cell(at):
    return f'[data-row="{at[0]}"][data-col="{at[1]}"]'


def shown(tab):
    return [tab.text(part) for part in ("#board", "#turn", "#score")]


def deal(tab, game, seed):
    tab.press(f"#games [value={game}]", "#developer summary")
    Select(tab.find("#level")).select_by_value("Whole game" if game == "excelsior" else "30 turns")
    tab.find("#seed").clear()
    tab.find("#seed").send_keys(seed, Keys.ENTER)
    tab.settle()


def reload_and_share(tab):
    """The link is opened with nothing stored, as by a friend."""
    before = shown(tab)
    tab.browser.refresh()
    tab.settle()
    assert shown(tab) == before
    tab.press("#more", "#share")
    link = tab.until(lambda: tab.find("#link").get_property("value"))
    tab.browser.execute_script("localStorage.clear()")
    tab.visit(link)
    tab.settle()
    assert shown(tab) == before


def test_a_puzzle_by_keyboard_and_hints(tab):
    for _ in range(3):
        tab.find("#hint").send_keys(Keys.ENTER)
        tab.settle()
    assert tab.text("#headline") == "You won in 1 step!"
    assert tab.browser.switch_to.active_element == tab.find("#messages")
    tab.press("#harder")
    assert "in 2 steps" in tab.text("#goal")


def test_excelsior_from_its_deal_to_its_review(tab):
    record = WITH_A_DETOUR
    deal(tab, "excelsior", record["seed"])
    steps = [cell(move["from"]) for move in record["moves"]]
    tab.press(*steps[:7])
    reload_and_share(tab)
    tab.press(*steps[7:])
    tab.until(lambda: "under par" in tab.text("#verdict"))
    assert "16 steps" in tab.text("#headline")
    assert "2,938" in tab.text("#outcome")
    tab.press("#review")
    assert "Miss 1 of" in tab.text("#title")


def test_wordmove_from_its_deal_to_its_last_turn(tab):
    record = golden("wordmove")
    deal(tab, "wordmove", record["seed"])
    for turn, move in enumerate(record["moves"][:30], 1):
        match move["type"]:
            case "move":
                tab.press(cell(move["from"]), cell(move["to"]))
            case "mark":
                ActionChains(tab.browser, duration=0).double_click(tab.find(cell(move["at"]))).perform()
            case button:
                ActionChains(tab.browser, duration=0).double_click(tab.find(f"#{button}")).perform()
        tab.settle()
        assert (tab.text("#turn"), tab.text("#problem")) == (f"{turn}/30", "")
        if turn == 15:
            reload_and_share(tab)
    assert tab.text("#headline") == "That was the last turn"


def test_a_link_and_a_file_from_chromium_open(tab, proxy):
    folder = GOLDEN / "playground-2"
    was = json.loads((folder / "kept.json").read_text("utf-8"))
    tab.visit(proxy.url + was["wordmove"]["link"])
    tab.settle()
    assert tab.text("#board") == was["wordmove"]["letters"]
    tab.find("#file").send_keys(str(folder / "excelsior.json"))
    tab.until(lambda: tab.text("#board") == was["excelsior"]["letters"])


def test_the_docs_try_a_call(engine, server):
    engine.visit(f"{server.url}/docs")
    operation = "#operations-excelsior-excelsiorNew"
    engine.find(f"{operation} .opblock-summary-control").click()
    engine.until(lambda: engine.find(f"{operation} textarea").get_property("value"))
    engine.find(f"{operation} .execute").click()
    assert '"board"' in engine.text(f"{operation} .live-responses-table")


def test_a_reports_viewer_steps_through_a_game(engine, tmp_path):
    host(tmp_path, {"greedy": "builtin:greedy"}, games=1)
    engine.visit((tmp_path / "report.html").as_uri())
    before = engine.text("#board")
    engine.find("#next").click()
    assert "Turn 1 of" in engine.text("#status")
    assert engine.text("#board") != before
    size = engine.browser.execute_script("return arguments[0].getBoundingClientRect()", engine.find("#board"))
    assert size["width"] == pytest.approx(size["height"], abs=1)
