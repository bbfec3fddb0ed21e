import json
import subprocess

from playwright.sync_api import expect

from tests.boards import GOLDEN, golden
from tests.command import wordboard

expect.set_options(timeout=20_000)


def cell(page, at):
    return page.locator(f'[data-row="{at[0]}"][data-col="{at[1]}"]')


def reach_turn(page, turn):
    expect(page.locator("#turn")).to_have_text(str(turn))
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def deal(page, game, seed):
    reach_turn(page, 0)
    page.select_option("#game", game)
    reach_turn(page, 0)
    page.fill("#seed", seed)
    page.click("#new")
    reach_turn(page, 0)
    return page


def load(page, record):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    page.set_input_files(
        "#file", {"name": "r.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    )
    return page


def opening(record, turns):
    return {"game": record["game"], "seed": record["seed"], "moves": record["moves"][:turns]}


def rows(page):
    return "".join(page.locator("#board button").all_text_contents())


def test_excelsior_to_the_end_by_touch_on_a_tiny_screen(open_page, server):
    record = golden("excelsior")
    page = deal(
        open_page(server.url, viewport={"width": 250, "height": 250}, has_touch=True),
        "excelsior",
        record["seed"],
    )
    box = page.locator("#board").bounding_box()
    assert (box["width"], box["height"], page.evaluate("document.documentElement.scrollWidth")) == (
        250,
        250,
        250,
    )
    for turn, move in enumerate(record["moves"], 1):
        cell(page, move["from"]).tap()
        reach_turn(page, turn)
    expect(page.locator(".highlighted")).to_have_count(18)
    expect(page.locator("#summary")).to_have_text("Rating: E X C E L S I O R")
    expect(page.locator("#score-label")).to_have_text("Final score")
    page.reload()
    expect(page.locator("#best")).to_have_text(f"{record['score']:,}")


def test_wordmove_to_the_end(open_page, server):
    record = golden("wordmove")
    page = deal(open_page(server.url, reduced_motion="reduce"), "wordmove", record["seed"])
    expect(page.locator("#submit")).to_be_disabled()
    expect(page.locator("#scramble")).to_be_disabled()
    boxes = page.eval_on_selector_all(
        "#board button", "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )

    def centre(at):
        box = boxes[13 * at[0] + at[1]]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    for turn, move in enumerate(record["moves"], 1):
        if move["type"] == "move":
            page.mouse.click(*centre(move["from"]))
            page.mouse.click(*centre(move["to"]))
        elif move["type"] == "mark":
            page.mouse.dblclick(*centre(move["at"]))
        else:
            page.click(f"#{move['type']}")
        page.wait_for_function("turn => document.getElementById('turn').textContent == turn", arg=turn)
    expect(page.locator("#status")).to_have_text(f"Game over. Final score: {record['score']}.")
    assert rows(page) == "".join(record["meta"]["board"])


def test_a_full_board_points_to_the_hint_and_stopping_is_final(open_page, server):
    page = load(open_page(server.url), opening(golden("wordmove"), -1))
    expect(page.locator("#status")).to_contain_text("The board is full")
    page.click("#hint")
    page.click("#follow")
    expect(page.locator("#summary")).to_contain_text("word points × (")
    expect(page.locator(".highlighted").first).to_have_css("background-color", "rgb(95, 211, 138)")
    page.click("#stop")
    expect(page.locator("#status")).to_contain_text("Stopped. Final score")
    expect(page.locator("#submit")).to_be_disabled()


def test_keyboard_cancel_and_undo(open_page, server):
    page = deal(open_page(server.url), "wordmove", "demo")
    before = rows(page)
    cell(page, (0, 0)).focus()
    for key in ("ArrowRight",) * page.eval_on_selector(".letter", "first => Number(first.dataset.col)") + (
        "Enter",
    ):
        page.keyboard.press(key)
    expect(page.locator(".selected")).to_have_count(1)
    cell(page, (6, 6)).click(button="right")
    expect(page.locator(".selected")).to_have_count(0)
    page.locator(".letter").first.focus()
    for key in ("Enter", "ArrowDown", "Space"):
        page.keyboard.press(key)
    reach_turn(page, 1)
    page.click("#undo")
    reach_turn(page, 0)
    assert rows(page) == before


def test_a_refusal_shows_its_detail_and_the_curl_line_runs(open_page, server):
    page = deal(open_page(server.url), "excelsior", "it's")
    cell(page, (0, 0)).click()
    expect(page.locator("#problem")).to_contain_text("not next to the vacancy")
    answer = subprocess.check_output(page.text_content("#curl"), shell=True, stderr=subprocess.DEVNULL)
    assert json.loads(answer)["detail"] == page.text_content("#problem")


def test_no_second_move_is_sent_while_one_is_out(open_page, server):
    page, held = deal(open_page(server.url), "excelsior", "demo"), []
    page.route("**/move", lambda route: held.append(route))
    cell(page, (1, 1)).click()
    expect(page.locator("#status")).to_have_text("Verifying…")
    cell(page, (1, 2)).click()
    held[0].continue_()
    reach_turn(page, 1)
    assert len(held) == 1


def test_share_save_and_load(open_page, server, tmp_path):
    page = deal(open_page(server.url), "excelsior", "żółw")
    page.click("#hint")
    for turn in (1, 2):
        page.click("#follow")
        reach_turn(page, turn)
    page.click("#share")
    expect(page.locator("#link")).to_be_visible()
    shared = open_page(page.input_value("#link"))
    reach_turn(shared, 2)
    assert rows(shared) == rows(page)

    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "saved.json")
    assert "ok: excelsior, 2 moves" in wordboard("verify", tmp_path / "saved.json").stdout
    expect(load(page, {"moves": []}).locator("#problem")).to_contain_text("not a record")
    reach_turn(page, 2)
    expect(open_page(f"{server.url}/#damaged").locator("#problem")).to_contain_text("damaged")


def test_stepping_through_a_tournaments_record(open_page, server):
    record = json.loads((GOLDEN / "tournament-1/games/greedy/0.json").read_text())
    page = load(open_page(server.url), record)
    reach_turn(page, 5)
    page.locator("#timeline").fill("0")
    for turn in range(5):
        reach_turn(page, turn)
        page.click("#redo")
    expect(page.locator("#score")).to_have_text(str(record["score"]))
