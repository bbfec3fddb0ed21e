"""Hint: one kind of help, in everyday words, that always ends."""

import re

import pytest
from playwright.sync_api import expect

from ops.processes import serving
from tests.boards import WITH_A_DETOUR, golden
from tests.browser.playing import (
    cell,
    cells,
    deal,
    ending,
    follow_hints,
    kept,
    load,
    opening,
    play,
    press,
    reach,
    reload,
    resume,
    save,
    settle,
    status,
    visit,
)
from wordboard.dictionaries.bundled import bundled

EVERYDAY = bundled("common").words


def named(hint):
    return re.findall(r"[A-Z]{3,}", hint)


def check_words(hints):
    """Each word named is an everyday one that the board lacks."""
    assert any(named(hint) for hint, _ in hints)
    for hint, on_board in hints:
        assert all(word in EVERYDAY and word not in on_board for word in named(hint)), hint


def test_a_hint_gives_a_word_and_then_its_move(page, name):
    (word,) = named(status(press(load(page, opening(name, 0)), "#hint")))
    place = cells(page, ".hinted")
    assert (len(place), cells(page, ".suggested")) == (len(word), [])
    expect(cell(page, place[0])).to_have_accessible_name(re.compile("in the hinted word"))
    wanted = [cell(page, at).get_attribute("data-wanted") or cell(page, at).text_content() for at in place]
    assert "".join(wanted) == word
    moves = int(re.search(r"rings in (\d+)", status(page))[1])

    assert cells(press(page, "#hint"), ".suggested")
    expect(page.locator("#arrows .better")).to_have_count(1)
    press(page, *["#hint"] * moves)
    assert "".join(cell(page, at).text_content() for at in place) == word


def test_a_word_that_lies_elsewhere_is_shown_but_not_named(page):
    deal(page, "excelsior", "f5vlhk", "1-step puzzle")  # its last step makes only words that the board has
    assert "make a word on the pink rings" in status(press(settle(page), "#hint"))
    assert cells(page, ".hinted")


def test_hints_alone_finish_a_deal_at_par_and_set_no_best(page):
    hints = follow_hints(deal(page, "excelsior", "s16"), most=40)
    check_words(hints)
    assert ending(page).startswith(f"You won in {len(hints)} steps! On par · With help, so no Best")
    assert page.text_content("#best") == "0"


def test_hint_names_plain_words_and_moves_on_from_each(page):
    hints = follow_hints(deal(page, "excelsior", "s1"), most=40)
    assert "SEXES" in page.locator("#words bdi").all_text_contents()
    words = {word for hint, _ in hints for word in named(hint)}
    assert len(words) > 1
    assert "SEXES" not in words


@pytest.mark.parametrize("seed", ["demo", "b6"])
def test_hints_alone_finish_a_short_wordmove_game(page, seed):
    check_words(follow_hints(deal(page, "wordmove", seed), most=30))
    assert "That was the last turn" in ending(page)
    assert page.text_content("#points") == page.text_content("#best") == "0" != page.text_content("#score")
    assert status(press(page, "#review")) == "The review finds nothing that you missed."


def test_hints_end_a_wordmove_game_on_a_full_board(page):
    follow_hints(load(page, opening("wordmove", -1)), most=5)
    assert "Game over" in ending(page)


@pytest.mark.parametrize(("presses", "best"), [(1, "3,357"), (2, "0")])
def test_a_deal_counts_for_best_until_a_move_is_shown(page, presses, best):
    record = golden("excelsior")
    press(play(deal(page, "excelsior", "demo"), *record["moves"][:12]), *["#hint"] * presses)
    assert play(load(reload(page), save(page)), *record["moves"][12:]).text_content("#best") == best


def test_the_loss_of_best_is_said_before_it_happens(page):
    caution = page.locator("#caution")
    expect(press(page, "#hint").locator("#caution")).to_have_text(
        "If you are shown the move, this deal sets no Best."
    )
    expect(press(page, "#hint").locator("#subtitle")).to_have_text("Practice, no Best")
    expect(caution).to_be_empty()
    play(deal(page, "excelsior", "demo"), *WITH_A_DETOUR["moves"])
    expect(caution).to_have_text("After a review, this deal sets no new Best.")
    assert "Your Best so far" in ending(press(page, "#review", "#onward"))
    assert "With help, so no Best" in ending(
        play(deal(page, "excelsior", "demo"), *golden("excelsior")["moves"])
    )


def test_a_first_press_of_hint_never_shows_a_move(page, proxy):
    resume(page, opening("wordmove", 2) | {"max_turns": 3})
    assert cells(press(page, "#hint"), ".suggested") == []
    expect(page.locator("#subtitle")).to_be_empty()
    deal(page, "wordmove", "demo")
    proxy.hold("suggest")
    for _ in range(3):
        page.press("#hint", "Enter")
    proxy.restore()
    assert (cells(settle(page), ".suggested"), page.text_content("#hint")) == ([], "Show me")


def test_moves_that_were_played_elsewhere_set_no_best(page):
    record = opening("wordmove", 4)
    press(reload(press(load(page, record), "#undo")), "#stop")
    assert (page.text_content("#score"), page.text_content("#best")) == ("2", "0")
    play(press(page, "#undo"), {"type": "scramble"})
    assert (press(page, "#stop").text_content("#score"), page.text_content("#best")) == ("2", "0")
    deal(page, "wordmove", record["seed"])
    assert press(play(page, *record["moves"][:3]), "#stop").text_content("#best") == "2"


def test_the_loss_of_best_is_said_on_a_friends_game_too(page):
    assert "Played elsewhere" in ending(load(page, WITH_A_DETOUR))
    expect(page.locator("#caution")).to_contain_text("sets no new Best")
    expect(press(page, "#undo", "#hint").locator("#caution")).to_contain_text("sets no Best")
    expect(kept(page)).to_contain_text("played elsewhere")


def test_a_run_of_clicks_on_hint_shows_no_move(page):
    deal(page, "wordmove", "demo").hover("#hint")
    for count in (1, 2, 3, 4):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        assert settle(page).text_content("#hint") == "Show me"


def test_a_friends_link_takes_nothing_from_the_players_own_game(page):
    record = golden("excelsior")
    load(play(deal(page, "excelsior", "demo"), *record["moves"][:2]), record)
    kept(page).filter(has_text="2 turns").click()
    assert play(settle(page), *record["moves"][2:]).text_content("#best") == "3,357"


def test_the_switch_lets_in_rare_words_and_is_remembered(page):
    reach(load(page, opening("excelsior", 13)), "#all").check()
    hint = status(press(reload(page), "#hint"))
    assert "in 1 step, and win." in hint
    assert "vocabulary" not in page.text_content("#curl")


def test_an_operators_own_list_called_common_is_not_taken_for_ours(page, tmp_path):
    (tmp_path / "common.txt").write_text("chien\nchat\n")
    with serving("--workers", "1", "--max-effort", "off", "--dictionaries", tmp_path) as server:
        assert "you can make" in status(press(deal(visit(page, server.url), "wordmove", "demo"), "#hint"))
        expect(reach(page, "#all")).to_be_hidden()


@pytest.mark.parametrize(("cap", "promise"), [("low", "and win in"), ("off", "you can make")])
def test_where_searches_are_capped_only_what_works_is_offered(page, cap, promise):
    with serving("--workers", "1", "--max-effort", cap) as server:
        assert visit(page, server.url).locator("#level option").all_text_contents() == ["Whole game"]
        expect(page.locator("#today")).to_be_hidden()
        assert promise in status(press(deal(page, "excelsior", "demo"), "#hint"))
        assert "Won in 16 steps" in ending(load(page, WITH_A_DETOUR))
        assert "Miss 1 of" in press(page, "#review").text_content("#title")
        assert '"code":"effort_not_allowed"' not in server.log.read_text()


def test_without_searches_hint_says_when_it_has_nothing(page):
    with serving("--workers", "1", "--max-effort", "off") as server:
        deal(visit(page, server.url), "excelsior", "s16")
        for _ in range(60):
            if "Hint sees no way to light more beads" in status(press(page, "#hint")):
                break
            press(page, "#hint", "#hint")
        assert "Try some steps of your own, or Undo." in status(page)
