"""With a list that is written from right to left, the board is mirrored."""

import re

import pytest
from playwright.sync_api import expect

from ops.processes import serving
from tests.browser.playing import cell, cells, load, press, status, visit
from tests.tournament.helpers import host

LISTS = {
    "hebrew": "שלום ילד ספר בית מים אור",
    "arabic": "كتاب قلم بيت شمس قمر باب",
    "persian": "پدر چای گرگ ژرف کار سیب",
}


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    for language, words in LISTS.items():
        (folder / f"{language}.txt").write_text(words.replace(" ", "\n"), "utf-8")
    return folder


def is_mirrored(page):
    return cell(page, (0, 1)).bounding_box()["x"] < cell(page, (0, 0)).bounding_box()["x"]


def test_the_playground_and_its_arrow_keys(page, lists):
    with serving("--workers", "1", "--dictionaries", lists) as server:
        visit(page, server.url)
        for dictionary in (*LISTS, "enable1"):
            load(page, {"game": "wordmove", "dictionary": dictionary, "seed": "a", "moves": []})
            assert is_mirrored(page) == (dictionary in LISTS)
            expect(page.locator("#rule")).to_contain_text("left" if dictionary in LISTS else "right")
            cell(page, (5, 5)).press("ArrowLeft")
            expect(cell(page, (5, 6 if dictionary in LISTS else 4))).to_be_focused()


LATIN_PLACES = """(status) => {
    const text = status.firstChild, range = new Range();
    return [...text.data.matchAll(/[!-~]/g)].map(({ index }) => {
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        const { top, left } = range.getBoundingClientRect();
        return [top, left];
    });
}"""


def test_a_word_does_not_turn_the_sentence_around_it(page, lists):
    with serving("--workers", "1", "--dictionaries", lists) as server:
        load(visit(page, server.url), {"game": "wordmove", "dictionary": "hebrew", "seed": "a", "moves": []})
        while not cells(page, ".highlighted"):
            press(page, "#hint", "#hint", "#hint")
        cell(page, cells(page, ".highlighted")[0]).click()
        page.locator(".reachable:not(.letter)").last.click()
        assert re.match(r"You broke .+\. 3 new letters arrived", status(page))
        places = page.eval_on_selector("#status", LATIN_PLACES)
        assert places == sorted(places)


def test_the_reports_viewer(open_page, tmp_path, lists):
    host(tmp_path, {"a": "builtin:greedy"}, games=1, dictionaries=lists, dictionary="hebrew")
    assert is_mirrored(open_page((tmp_path / "report.html").as_uri()))
