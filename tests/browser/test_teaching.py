"""The playground teaches the games, in a player's words."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import wordboard
from tests.boards import golden
from tests.browser.playing import (
    cell,
    cells,
    deal,
    ending,
    load,
    opening,
    play,
    press,
    reach,
    reload,
    resume,
    settle,
    switch,
    turn,
)


def state_of(page, proxy, record):
    return page.request.post(f"{proxy.url}v1/{record['game']}/replay", data=record).json()["state"]


def test_it_shows_each_games_instructions(page, proxy):
    for game in page.request.get(f"{proxy.url}v1/games").json()["games"]:
        switch(page, game["id"])
        shown = page.locator("#instructions p").all_text_contents()
        if game["id"] == "wordmove":
            assert shown.pop(1).startswith("Limit: this game ends after 30 turns.")
        assert shown == game["instructions"].split("\n\n")


@pytest.mark.parametrize(("touch", "said", "unsaid"), [(True, "tap", "click"), (False, "click", "tap")])
def test_wordmoves_how_to_play_is_short_has_a_picture_and_suits_the_device(
    open_page, server, touch, said, unsaid
):
    page = switch(open_page(server.url, has_touch=touch, is_mobile=touch), "wordmove")
    expect(reach(page, "#primer").get_by_role("img")).to_be_visible()
    assert len(page.inner_text("#rules").split()) < 70
    page.click("#in-full summary")
    expect(page.locator("#instructions")).to_be_visible()
    text = page.inner_text("#rules").lower()
    assert (said in text, unsaid in text) == (True, False)
    expect(switch(page, "excelsior").locator("#instructions")).to_be_visible()


LINKS = """all => all.map(line => [line.getAttribute("stroke"), line.getAttribute("points")])"""


def test_each_words_path_is_drawn_in_the_colour_of_its_chip(page, api):
    record = golden("excelsior")
    chips = load(page, record).locator("#words button")
    colours = dict(
        chips.evaluate_all("all => all.map(chip => [chip.value, chip.style.getPropertyValue('--word')])")
    )
    assert len(set(colours.values())) == len(colours)
    links = {
        (colours[word["word"]], f"{one[1]},{one[0]} {other[1]},{other[0]}")
        for word in api.call("excelsior", "replay", **record)["words"]
        for one, other in pairwise(word["cells"])
    }
    assert sorted(map(tuple, page.locator("#paths polyline").evaluate_all(LINKS))) == sorted(links)


def test_a_selected_letter_shows_where_it_can_go(page, proxy):
    record, source = opening("wordmove", 19), [6, 0]
    load(page, record)
    body = {"state": state_of(page, proxy, record), "from": source}
    moves = page.request.post(f"{proxy.url}v1/wordmove/legal-moves", data=body).json()["moves"]
    cell(page, source).click()
    expect(page.locator(".reachable")).to_have_count(len(moves))
    assert cells(page, ".reachable") == sorted(move["to"] for move in moves)

    page.locator("#board button:not(.reachable, .selected)").first.click()
    expect(page.locator("#problem")).to_have_text("Other letters block every way there.")
    cell(page, source).click(button="right")
    expect(page.locator(".reachable, .selected")).to_have_count(0)


def test_a_word_that_a_move_broke_is_named(page):
    word = load(page, opening("wordmove", 2)).text_content("#words bdi")
    cell(page, cells(page, ".highlighted")[0]).click()
    page.locator(".reachable:not(.letter)").first.click()
    expect(page.locator("#status")).to_contain_text(f"You broke {word}.")


def test_an_automatic_submit_is_announced(page, proxy):
    record, game = opening("wordmove", 2), wordboard.load_game("wordmove")
    position = wordboard.read_position(game, state_of(page, proxy, record))
    while position.score == 0:  # leave the word alone until the board overflows
        move = next(
            each
            for each in game.legal_moves(position)
            if {each.source, each.target}.isdisjoint(position.highlighted)
        )
        position, _ = game.play(position, move)
        record["moves"].append(wordboard.write_move(game, move))
    last = record["moves"].pop()
    play(load(page, record), last)
    expect(page.locator("#status")).to_contain_text(f"submitted automatically, for {position.score} points.")


@pytest.mark.parametrize(("choice", "score"), [("#cash", 2), ("#quit", 0)])
def test_stop_warns_of_points_on_the_board(page, choice, score):
    press(resume(page, opening("wordmove", 2)), "#stop")
    expect(page.locator("#status")).to_contain_text("Stopping now leaves 2 points on the board")
    expect(page.locator("#summary")).to_contain_text("2 word points × (1 word + 0 crossings) = 2.")
    assert re.match(f"Stopped .*SCORE {score} ", ending(reload(press(page, choice))))
    expect(page.locator("#best")).to_have_text(str(score))
    expect(press(page, "#undo").locator("#stop")).to_be_enabled()


def test_refusals_are_in_words_without_coordinates(page):
    deal(page, "excelsior", "demo")
    assert play(page, {"from": [0, 0]}).text_content("#problem") == "That bead is not next to the gap."
    assert play(page, {"from": [2, 2]}).text_content("#problem") == "That cell is empty. Choose a letter."
    letter = cells(deal(page, "wordmove", "demo"), ".letter")[0]
    cell(page, letter).press("m")
    assert settle(page).text_content("#problem") == "That letter is in no new word to mark."


def test_a_bad_file_or_link_is_named_with_its_fault(page, proxy):
    good = opening("excelsior", 2)
    load(page, good)
    for content, message in (
        (b'{"game": "exc', "r.json is not a saved game, or is cut short: it is not JSON."),
        (None, "r.json is not a saved game of Excelsior or WordMove."),
        ({"game": "excelsior", "seed": "a"}, 'r.json cannot be opened. It has no "moves".'),
        (good | {"moves": [{"from": "b2"}]}, "r.json cannot be opened. Its move 1 is not written as a move."),
        (
            good | {"moves": [{"from": [0, 0]}]},
            "r.json cannot be opened. Its move 1 is not legal. That bead is not next to the gap.",
        ),
        (good | {"score": 7}, "r.json cannot be opened. The record claims 7; its moves score 0."),
    ):
        assert (load(page, content).text_content("#problem"), turn(page)) == (message, 2)
    page.goto(f"{proxy.url}#damaged")
    expect(page.locator("#problem")).to_have_text("This link is damaged or cut short.")
    assert turn(page) == 2


def test_wordmove_from_its_deal_and_to_its_end(page):
    record = golden("wordmove")
    play(deal(page, "wordmove", record["seed"]), *record["moves"][:21])
    assert (turn(page), page.text_content("#score")) == (21, "8")
    play(resume(page, opening("wordmove", -6)), *record["moves"][-6:-1])
    expect(page.locator("#status")).to_contain_text("The board is full. Try Scramble")
    play(page, record["moves"][-1])
    assert ending(page).startswith(f"Game over Your Best so far SCORE {record['score']} ")
    expect(page.locator("#best")).to_have_text(str(record["score"]))
