"""The playground's controls do what they seem to."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from ops.processes import serving
from tests import second_rules
from tests.boards import golden
from tests.browser.playing import (
    cell,
    cells,
    deal,
    game_of,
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
    status,
    switch,
    turn,
    visit,
)


def boxes(page):
    return [game_of(page), *(page.input_value(box) for box in ("#dictionary", "#seed"))]


def point_at(page, at):
    box = cell(page, at).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def click(page, count):
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def test_the_boxes_show_the_game_on_the_board(page):
    assert boxes(page) == ["excelsior", "excelsior", save(page)["seed"]]
    load(page, {"game": "excelsior", "dictionary": "enable1", "seed": 7, "moves": []})
    assert boxes(page) == ["excelsior", "enable1", "7"]
    assert boxes(switch(page, "wordmove")) == ["wordmove", "enable1", save(page)["seed"]]
    assert boxes(switch(page, "excelsior")) == ["excelsior", "enable1", "7"]
    assert boxes(new_game(page))[:2] == ["excelsior", "enable1"]


def test_looking_through_the_choices_deals_nothing(page):
    before = letters(page), page.evaluate("Object.keys(localStorage)")
    for control in ("#level", "#dictionary", "#levels button:first-child", "#games button:first-child"):
        for key in ("ArrowUp", "ArrowUp", "ArrowRight", "ArrowDown"):
            reach(page, control).press(key)
    assert (letters(settle(page)), page.evaluate("Object.keys(localStorage)")) == before


def test_the_first_screen_has_only_the_game(blank, proxy):
    page = visit(blank, proxy.url)
    shown = page.locator("main :is(button, input, select, pre):not(#board *, #words *):visible")
    assert shown.evaluate_all("all => all.map(({ id }) => id)") == ["undo", "redo", "hint"]
    assert page.locator("#scores dt:visible").all_text_contents() == ["Steps", "Par", "Lit"]
    expect(page.locator("#goal")).to_have_text("Light all 18 beads in 1 step.")


def test_a_press_beside_the_menu_closes_it_and_plays_nothing(page):
    point_at(page, (1, 1))
    page.press("#more", "Enter")
    click(page, 1)
    expect(page.locator("#menu")).to_be_hidden()
    assert turn(page) == 0


def test_rules_are_a_choice_only_where_the_server_has_several(page):
    expect(reach(page, "#edition")).to_be_hidden()
    record = golden("excelsior")
    with serving("--workers", "1", env=second_rules.ENV) as server:
        assert save(deal(visit(page, server.url), "excelsior", record["seed"]))["rules"] == 1
        reach(page, "#edition").select_option("2")
        press(page, "#deal button")
        play(reload(settle(page)), *record["moves"])
        assert page.text_content("#score") == page.text_content("#best") == f"{2 * record['score']:,}"
        assert visit(page, share(page)).input_value("#edition") == "2"
        assert save(new_game(page))["rules"] == 2
        reach(page, "#edition").select_option("1")
        press(page, "#deal button")
        assert (save(settle(page))["rules"], page.text_content("#best")) == (1, "0")


def test_a_seed_is_text_and_a_new_game_has_another(page):
    assert save(deal(page, "excelsior", "<b>żółw"))["seed"] == "<b>żółw"
    assert save(new_game(press(page, "#hint", "#hint", "#hint")))["seed"] != "<b>żółw"
    kept(page)
    expect(page.locator("#deals")).to_contain_text("<b>żółw")


def test_a_double_click_on_a_bead_is_one_turn(page):
    hold_animations(deal(page, "excelsior", "demo"))
    point_at(page, (1, 1))
    for count in (1, 2):
        click(page, count)
        assert (turn(page), page.text_content("#problem")) == (1, "")


def hold_animations(page):
    """So that a letter is still on its way at the second click."""
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate("""() => {
        const start = Element.prototype.animate;
        Element.prototype.animate = function (...given) { start.apply(this, given).pause() };
    }""")


@pytest.mark.parametrize(("pause", "turn_between"), [(50, 1), (450, 1), (700, 2)])
def test_a_double_click_marks_though_another_letter_is_selected(open_page, server, pause, turn_between):
    record = opening("wordmove", 2)
    page = load(open_page(server.url), opening("wordmove", 1))
    hold_animations(page)
    page.locator(".letter").first.click()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    point_at(page, record["moves"][1]["at"])
    with page.expect_response("**/move"):
        click(page, 1)
    page.clock.run_for(pause)
    expect(page.locator("#turn")).to_have_text(str(turn_between))
    click(page, 2)
    assert save(settle(page))["moves"] == record["moves"]
    expect(kept(page)).to_have_count(turn_between)


def test_a_swap_into_no_word_waits_for_no_second_click(open_page, server):
    page = deal(open_page(server.url), "wordmove", "demo")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    source, target, *_ = cells(page, ".letter")
    assert turn(play(page, {"type": "move", "from": source, "to": target})) == 1


def test_a_quick_second_click_puts_a_letter_down(page):
    cell(page, cells(deal(page, "wordmove", "demo"), ".letter")[0]).dblclick()
    assert (turn(page), page.text_content("#problem"), cells(page, ".selected")) == (0, "", [])


def test_a_double_click_on_an_empty_cell_only_moves(page):
    record = opening("wordmove", 1)
    (move,) = record["moves"]
    cell(deal(page, "wordmove", record["seed"]), move["from"]).click()
    cell(page, move["to"]).dblclick()
    assert (save(settle(page))["moves"], page.text_content("#problem")) == ([move], "")


@pytest.mark.parametrize(("button", "before", "after"), [("#submit", 2, 3), ("#scramble", 3, 4)])
def test_a_double_click_on_a_button_acts_once(page, button, before, after):
    load(page, opening("wordmove", before)).dblclick(button)
    assert (turn(page), page.text_content("#problem")) == (after, "")


def test_each_quick_press_of_undo_redo_and_play_it_counts(page):
    load(page, opening("excelsior", 5)).click("#undo", click_count=3)
    assert turn(page) == 2
    page.dblclick("#redo")
    assert turn(page) == 4
    press(page, "#hint").dblclick("#hint")
    assert (turn(page), page.text_content("#hint")) == (4, "Play it")
    page.dblclick("#hint")
    assert turn(page) == 6


def test_the_board_follows_the_slider_while_it_is_held(page):
    deal_letters = letters(load(page, opening("excelsior", 0)))
    box = load(page, golden("excelsior")).locator("#timeline").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] - 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"], middle, steps=5)
    expect(page.locator("#board")).to_have_text(deal_letters)
    expect(page.locator("#progress")).to_have_text("Step 0 of 14")
    assert page.locator("#timeline").bounding_box() == box
    page.mouse.up()
    assert (turn(reload(settle(page))), letters(page)) == (0, deal_letters)


def test_a_button_that_is_spent_does_nothing(page, proxy):
    load(page, opening("wordmove", 2))
    proxy.hold("move")
    for _ in range(2):
        page.press("#submit", "Enter")
    proxy.restore()
    settle(page).press("#submit", "Enter")
    assert (turn(page), page.text_content("#problem")) == (3, "")
    expect(page.locator("#status")).to_contain_text("You scored 2 points.")


def test_scramble_warns_of_the_points_that_it_would_wipe(page):
    press(load(page, opening("wordmove", 9)), "#scramble")
    expect(page.locator("#status")).to_contain_text(f"you lose their {page.text_content('#points')} points")
    assert turn(page) == 9
    assert (turn(press(page, "#wipe")), page.text_content("#points")) == (10, "0")


@pytest.mark.parametrize("button", ["#scramble", "#stop"])
def test_a_question_can_be_cancelled(page, button):
    before = letters(load(page, opening("wordmove", 9))), status(page)
    assert status(press(page, button)) != before[1]
    page.locator("#offers").get_by_role("button", name="Cancel").click()
    assert (letters(settle(page)), status(page)) == before
    assert page.locator("#offers button:visible").all_text_contents() == ["Scramble"]


def test_the_copied_curl_command_gives_the_board_on_show(page):
    for step in (lambda: None, lambda: play(deal(page, "excelsior", "it's $HOME"), {"from": [1, 1]})):
        step()
        press(page, "#copy")
        expect(page.locator("#copied")).to_have_text("It is copied.")
        command = page.evaluate("navigator.clipboard.readText()")
        state = json.loads(subprocess.check_output(command, shell=True, stderr=subprocess.DEVNULL))["state"]
        assert "".join(filter(str.isalpha, "".join(state["board"]))) == letters(page)
        assert state["seed"] == page.input_value("#seed")


def test_without_a_clipboard_the_text_is_selected(page):
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "#copy")
    expect(page.locator("#copied")).to_contain_text("selected")
    assert page.evaluate("getSelection().toString()") == page.text_content("#curl")


def test_a_link_has_the_moves_or_the_deal_alone(page):
    record = golden("excelsior")
    whole = share(load(page, record))
    page.evaluate("localStorage.clear()")
    assert save(visit(page, whole))["moves"] == record["moves"]
    bare = save(visit(page, share(page, "#challenge")))
    assert (bare["seed"], bare["moves"], bare["score"], bare["meta"]) == (record["seed"], [], 0, {})
