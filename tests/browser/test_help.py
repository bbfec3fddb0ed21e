"""Hint and the review: one kind of help, in everyday words, that always ends."""

import re

import pytest
from playwright.sync_api import expect

from ops.processes import serving
from tests.boards import WITH_A_DETOUR, golden
from tests.browser.playing import (
    cell,
    cells,
    deal,
    follow_hints,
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
    status,
    turn,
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
    expect(page.locator("#follow")).to_be_disabled()

    assert cells(press(page, "#hint"), ".suggested")
    while page.is_enabled("#follow"):
        press(page, "#follow")
    assert "".join(cell(page, at).text_content() for at in place) == word
    expect(page.locator(".hinted, .suggested")).to_have_count(0)


def test_a_word_that_lies_elsewhere_is_shown_but_not_named(page):
    page.fill("#seed", "f5vlhk")  # its last step makes only words that the board has already
    page.select_option("#level", "1-step puzzle")
    assert "with a word on the pink cells" in status(press(settle(page), "#hint"))
    assert cells(page, ".hinted")


def test_hints_alone_finish_a_deal_at_par_and_set_no_best(page):
    hints = follow_hints(deal(page, "excelsior", "s16"), most=40)
    check_words(hints)
    expect(page.locator("#status")).to_contain_text(
        f"You won in {len(hints)} steps! Par is {len(hints)} with"
    )
    assert page.text_content("#best") == "0"


def test_hints_alone_finish_a_short_wordmove_game(page):
    check_words(follow_hints(deal(page, "wordmove", "demo"), most=30))
    assert "That was the last turn." in status(page)
    assert page.text_content("#points") == page.text_content("#best") == "0" != page.text_content("#score")


def test_hints_end_a_wordmove_game_on_a_full_board(page):
    follow_hints(load(page, opening("wordmove", -1)), most=5)
    assert "Game over." in status(page)


@pytest.mark.parametrize(("presses", "best"), [(1, "3,357"), (2, "0")])
def test_a_deal_counts_for_best_until_a_move_is_shown(page, presses, best):
    record = golden("excelsior")
    press(play(deal(page, "excelsior", "demo"), *record["moves"][:12]), *["#hint"] * presses)
    assert play(load(reload(page), save(page)), *record["moves"][12:]).text_content("#best") == best


def test_moves_that_were_played_elsewhere_set_no_best(page):
    record = opening("wordmove", 4)
    press(reload(press(load(page, record), "#undo")), "#stop")
    assert (page.text_content("#score"), page.text_content("#best")) == ("2", "0")
    play(press(page, "#undo"), {"type": "scramble"})
    assert (press(page, "#stop").text_content("#score"), page.text_content("#best")) == ("2", "0")
    deal(page, "wordmove", record["seed"])
    assert press(play(page, *record["moves"][:3]), "#stop").text_content("#best") == "2"


def test_a_friends_link_takes_nothing_from_the_players_own_game(page):
    record = golden("excelsior")
    load(play(deal(page, "excelsior", "demo"), *record["moves"][:2]), record)
    kept(page).filter(has_text="2 turns").click()
    assert play(settle(page), *record["moves"][2:]).text_content("#best") == "3,357"


def test_the_switch_lets_in_rare_words_and_is_remembered(page):
    load(page, opening("excelsior", 13)).check("#all")
    hint = status(press(reload(page), "#hint"))
    assert "win in 1 step" in hint
    assert "vocabulary" not in page.text_content("#curl")


def test_an_operators_own_list_called_common_is_not_taken_for_ours(page, tmp_path):
    (tmp_path / "common.txt").write_text("chien\nchat\n")
    with serving("--workers", "1", "--max-effort", "off", "--dictionaries", tmp_path) as server:
        assert "you can make" in status(press(deal(visit(page, server.url), "wordmove", "demo"), "#hint"))
        expect(page.locator("#all")).to_be_hidden()


@pytest.mark.parametrize(("cap", "promise"), [("low", "you can win"), ("off", "you can make")])
def test_where_searches_are_capped_only_what_works_is_offered(page, cap, promise):
    with serving("--workers", "1", "--max-effort", cap) as server:
        assert visit(page, server.url).locator("#level option").all_text_contents() == ["Whole game"]
        assert promise in status(press(deal(page, "excelsior", "demo"), "#hint"))
        assert "You won in 16 steps!" in status(load(page, WITH_A_DETOUR))
        assert "Miss 1 of" in status(press(page, "#review"))
        assert '"code":"effort_not_allowed"' not in server.log.read_text()


def test_without_searches_hint_says_when_it_has_nothing(page):
    with serving("--workers", "1", "--max-effort", "off") as server:
        deal(visit(page, server.url), "excelsior", "s16")
        for _ in range(60):
            if "Hint sees no way to light more beads" in status(press(page, "#hint")):
                break
            press(page, "#hint", "#follow")
        assert "Try some steps of your own, or Undo." in status(page)


def test_the_review_steps_through_what_was_missed_and_comes_back(page, api, name):
    record = WITH_A_DETOUR if name == "excelsior" else opening(name, 14)
    missed = api.call(name, "review", **record, vocabulary="common", limit=5)["missed"]
    assert missed
    load(page, record)
    if name == "wordmove":
        press(page, "#stop")
    end = letters(page)
    expect(page.locator("#review")).to_have_text("What did I miss?")
    for number, each in enumerate(missed, 1):
        assert f"Miss {number} of {len(missed)}, on turn {each['index'] + 1}." in status(
            press(page, "#review")
        )
        move = each["suggestion"]["line"][0]
        assert (turn(page), move.get("from", move.get("at")) in cells(page, ".suggested")) == (
            each["index"],
            True,
        )
    assert "That was the review." in status(press(page, "#review"))
    assert letters(page) == end


def test_a_missed_move_can_be_played_and_any_other_action_ends_the_review(page):
    missed_at = turn(press(load(page, WITH_A_DETOUR), "#review"))
    assert turn(press(page, "#follow")) == missed_at + 1
    expect(page.locator("#review")).to_have_text("End review")
    expect(go_to(page, 0).locator("#review")).to_be_hidden()
