"""The playground's review: what was played, what was better, and trying it out."""

from playwright.sync_api import expect

from tests.boards import WITH_A_DETOUR, golden
from tests.browser.playing import (
    cells,
    ending,
    letters,
    load,
    new_game,
    opening,
    play,
    press,
    reload,
    save,
    settle,
    status,
    turn,
)

STORED_LINES = """() => Object.entries(localStorage)
    .filter(([key]) => key.includes(":deal:"))
    .flatMap(([, plays]) => JSON.parse(plays).map(({ record, turn }) => JSON.stringify([record, turn])))
    .sort()"""


def test_it_steps_through_each_miss_and_comes_back(page, api, name):
    record = WITH_A_DETOUR if name == "excelsior" else opening(name, 14)
    limit = None if name == "excelsior" else 14  # where it is stopped
    missed = api.call(name, "review", **record, max_turns=limit, vocabulary="common", limit=5)["missed"]
    assert missed
    load(page, record)
    if name == "wordmove":
        press(page, "#stop")
    end = letters(page), ending(page).split()[:3]
    press(page, "#review")
    for number, each in enumerate(missed, 1):
        assert (page.text_content("#title"), turn(page)) == (f"Miss {number} of {len(missed)}", each["index"])
        better, played = each["line"][0], record["moves"][each["index"]]
        assert better.get("from", better.get("at")) in cells(page, ".suggested")
        expect(page.locator("#arrows .played")).to_have_count(int("from" in played or "at" in played))
        assert page.text_content("#cost").removeprefix("About ").startswith(f"{each['cost']:,} ")
        after = api.call(name, "replay", seed=record["seed"], moves=record["moves"][: each["index"]])
        events = api.call(name, "move", state=after["state"], move=played)["events"]
        made = [f"made {it['word']} ({it['points']} points)" for it in events if it["type"] == "word_made"]
        assert any(word in page.text_content("#played") for word in made) == bool(made)
        press(page, "#onward")
    assert (letters(page), ending(page).split()[:3]) == end


def test_it_says_what_was_played_what_was_better_and_the_cost(page):
    assert press(load(page, WITH_A_DETOUR), "#review").locator("#miss dd").all_text_contents() == [
        "Step X along the red arrow.",
        "Step R along the green arrow. That is the shorter way.",
        "2 steps, against the better line.",
    ]


def test_the_better_line_plays_through_and_can_be_paused(open_page, server):
    page = load(open_page(server.url, reduced_motion="reduce"), WITH_A_DETOUR)
    press(page, "#review").clock.install(time=0)
    page.clock.pause_at(60)
    press(page, "#through").clock.run_for(1000)
    assert turn(page) == 1
    press(page, "#through").clock.run_for(5000)
    assert (turn(page), status(page)) == (1, "The better line has 13 more steps.")
    press(page, "#through")
    for _ in range(14):
        settle(page).clock.run_for(700)
    assert (
        status(page)
        == "The better line ends with a win after 14 steps. The game ended with a win after 16 steps."
    )
    assert turn(press(page, "#through")) == 0


def test_trying_it_keeps_the_review_and_stores_nothing(page):
    before = load(page, WITH_A_DETOUR).evaluate(STORED_LINES)
    first, second, *_ = golden("excelsior")["moves"]
    play(press(page, "#review"), first, second)
    assert "The better line has 12 more steps." in status(page)
    press(page, "#undo", "#undo", "#redo")
    assert "This try has" in status(play(page, {"from": [2, 2]}))
    expect(page.locator("#arrows > *")).to_have_count(0)
    expect(press(page, "#undo", "#undo").locator("#miss")).to_be_visible()
    expect(page.locator("#undo")).to_be_disabled()
    assert turn(play(page, *golden("excelsior")["moves"])) == 14
    assert (page.text_content("#title"), ending(page), page.text_content("#best")) == ("Miss 1 of 1", "", "0")
    assert page.evaluate(STORED_LINES) == before
    assert save(page)["moves"] == WITH_A_DETOUR["moves"]
    assert turn(reload(page)) == 16


def test_words_that_a_stop_left_on_the_board_are_a_miss(page):
    word_then_idle = [{"from": [3, 3], "to": [2, 1]}, {"from": [12, 0], "to": [12, 1]}]
    press(
        load(page, {"game": "wordmove", "seed": "demo", "moves": word_then_idle}), "#stop", "#quit", "#review"
    )
    expect(page.locator("#better")).to_contain_text("Only submitted words score.")


def test_a_better_line_that_submits_a_turn_later_says_so(page):
    press(load(page, opening("wordmove", 30) | {"max_turns": 30}), "#review")
    assert page.locator("#played, #better").all_text_contents() == [
        "Press Submit. That scored 8 points, with BOY (2 points) and 1 more word.",
        "Move N along the green arrow. Then submit before the end.",
    ]


def test_a_new_game_ends_it(page):
    expect(new_game(press(load(page, WITH_A_DETOUR), "#review")).locator("#onward")).to_be_hidden()
    expect(page.locator("#hint")).to_be_visible()


def test_a_game_with_no_miss_is_told_so_on_its_card(page):
    assert (
        status(press(load(page, golden("excelsior")), "#review"))
        == "The review finds nothing that you missed."
    )
    assert ending(page)
