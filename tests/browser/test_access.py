"""The playground on small screens, and with a keyboard or a screen reader."""

import re

import pytest
from playwright.sync_api import expect

from tests.boards import golden
from tests.browser.playing import (
    cell,
    cells,
    deal,
    letters,
    load,
    new_game,
    opening,
    press,
    reload,
    settle,
    turn,
    visit,
)

PHONE = {"width": 375, "height": 667}
WATCH = {"width": 250, "height": 250}


def places(page, selector):
    return page.eval_on_selector_all(
        selector, "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth === innerWidth")


def test_on_a_phone_all_is_in_view_and_no_button_moves(page, proxy):
    page.set_viewport_size(PHONE)
    load(page, opening("wordmove", 2))
    first = places(page, "#controls button")

    def refuse():
        settle(page).locator(".letter").first.press("m")

    def fail():
        proxy.spoil("move", "cut")
        press(page, "#submit")

    for change in (
        refuse,
        fail,
        *(lambda each=each: press(page, each) for each in ("#stop", "#hint", "#hint")),
    ):
        change()
        for part in ("#scores", "#board", "#aim", "#controls", "#messages"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert places(page, "#controls button") == first
        assert fits_across(page)


@pytest.mark.parametrize(
    "screen",
    [PHONE, {"width": 667, "height": 375}, {"width": 768, "height": 1024}, {"width": 1280, "height": 800}],
    ids=["phone", "on its side", "tablet", "desktop"],
)
def test_undo_stays_under_the_pointer_at_the_end_of_a_game(page, screen, name):
    page.set_viewport_size(screen)
    load(page, golden(name) if name == "excelsior" else opening(name, 30) | {"max_turns": 30})
    end, (undo,) = turn(page), places(page, "#undo")
    for steps in (1, 2):
        page.mouse.click(undo["x"] + undo["width"] / 2, undo["y"] + undo["height"] / 2)
        assert (turn(page), places(page, "#undo")) == (end - steps, [undo])


def test_on_a_phone_a_daily_game_fits_above_the_controls(page, proxy, name):
    page.set_viewport_size(PHONE)
    press(visit(page, f"{proxy.url}#{name}-2026-12-28"), "#hint", "#hint")
    (title,), (messages,), (controls,) = (places(page, part) for part in ("#title", "#messages", "#controls"))
    assert (title["height"] < 30, messages["bottom"] <= controls["top"], fits_across(page)) == (
        True,
        True,
        True,
    )


def test_excelsior_to_the_end_by_touch_on_a_tiny_screen(open_page, server):
    record = golden("excelsior")
    page = settle(open_page(server.url, viewport=WATCH, has_touch=True, reduced_motion="reduce"))
    assert page.locator("#stage").bounding_box() == {"x": 0, "y": 0, **WATCH}
    cell(deal(page, "excelsior", record["seed"]), (0, 0)).tap()
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    for move in record["moves"]:
        cell(page, move["from"]).tap()
    expect(page.locator(".highlighted")).to_have_count(18)
    for part in ("#result", "#offers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert fits_across(page)
    expect(reload(page).locator("#best")).to_have_text(f"{record['score']:,}")


def test_on_a_tiny_screen_a_question_comes_into_view(page):
    page.set_viewport_size(WATCH)
    press(load(page, opening("wordmove", 2)), "#stop")
    for part in ("#status", "#offers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_repeated_words_share_a_chip(page):
    chips = load(page, golden("excelsior")).locator("#words li").all_text_contents()
    assert chips == ["ROSE ×3 12", "XERIC 5", "SEEL ×2 8", "EXILE ×2 10", "RICE 4", "RILE 4", "LOCI 4"]


def test_a_word_in_the_list_shows_each_of_its_places(page, api):
    record = golden("excelsior")
    words = api.call("excelsior", "replay", **record)["words"]
    chip = load(page, record).get_by_role("button", name="ROSE ×3")
    for place in [each["cells"] for each in words if each["word"] == "ROSE"] + [[]]:
        chip.click()
        assert cells(page, ".traced") == place


def test_on_a_phone_the_review_is_read_whole(page):
    page.set_viewport_size(PHONE)
    load(page, opening("wordmove", 30) | {"max_turns": 30})
    press(page, "#review")
    while page.is_visible("#onward"):
        for part in ("#heading", "#board", "#controls", "#miss"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        press(page, "#onward")
    expect(page.locator("#messages")).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_way_that_words_run_stays_in_view(page):
    page.set_viewport_size(PHONE)
    rule = press(load(page, opening("excelsior", 3)), "#hint").get_by_text("running right → and down ↓")
    expect(rule).to_be_in_viewport(ratio=1)


def test_a_game_by_keyboard_alone(page):
    record = opening("wordmove", 3)
    move, mark, _ = record["moves"]
    before = letters(deal(page, "wordmove", record["seed"]))

    def walk(start, end, key):
        for axis, (less, more) in enumerate((("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight"))):
            for _ in range(abs(end[axis] - start[axis])):
                page.keyboard.press(more if end[axis] > start[axis] else less)
        page.keyboard.press(key)
        settle(page)

    page.focus("#more")
    page.keyboard.press("Tab")
    walk((0, 0), move["from"], "Enter")
    page.keyboard.press("Escape")
    expect(page.locator(".selected")).to_have_count(0)
    page.keyboard.press("Enter")
    walk(move["from"], move["to"], "Space")
    walk(move["to"], mark["at"], "m")
    for _ in ("#undo", "#redo", "#hint", "#submit"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert turn(page) == 3
    expect(page.locator("#submit")).to_be_disabled()
    expect(page.locator("#submit")).to_be_focused()

    page.focus("#undo")
    for _ in range(3):
        page.keyboard.press("Enter")
    assert (turn(page), letters(page)) == (0, before)
    expect(page.locator("#undo")).to_be_focused()


def test_when_a_button_goes_away_another_enter_does_nothing(page):
    before = letters(load(page, opening("excelsior", 2)))
    new_game(page).press("#back", "Enter")
    expect(page.locator("#messages")).to_be_focused()
    page.keyboard.press("Enter")
    assert (turn(page), letters(page), page.text_content("#problem")) == (2, before, "")


def test_a_held_enter_acts_once(page):
    load(page, opening("excelsior", 3)).focus("#undo")
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert turn(page) == 2


def test_a_cells_states_are_all_seen_and_all_spoken(page):
    load(page, opening("wordmove", 2))
    letter = page.locator(".highlighted").first
    expect(letter).to_have_accessible_name(re.compile(r"^\w, row \d+, column \d+, in a word$"))
    letter.press("Enter")
    expect(letter).to_have_attribute("aria-pressed", "true")
    expect(letter).to_have_css("outline-color", "rgb(255, 255, 255)")
    expect(letter).to_have_css("border-top-color", "rgb(61, 134, 255)")
    expect(page.locator(".reachable").first).to_have_accessible_name(re.compile("within reach"))

    press(page, "#hint", "#hint")
    for ringed in page.locator(".suggested").all():
        label = ringed.get_attribute("aria-label")
        assert label.endswith("in the hinted move")
        assert re.search(r"row \d+, column \d+", label)[0] in page.text_content("#where")
    assert page.locator(".suggested").count() == 2
