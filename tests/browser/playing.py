"""What a player does in the playground. Each step waits until the page has nothing left to do."""

import base64
import json
import zlib

from playwright.sync_api import expect

from tests.boards import golden

expect.set_options(timeout=30_000)


def settle(page):
    page.wait_for_selector('#board[aria-busy="false"]', state="attached")
    return page


def visit(page, url):
    """As from another page, so that only localStorage carries over."""
    page.goto("about:blank")
    page.goto(url)
    return settle(page)


def cell(page, at):
    return page.locator(f'[data-row="{at[0]}"][data-col="{at[1]}"]')


def cells(page, selector):
    return page.eval_on_selector_all(
        selector, "all => all.map(({ dataset }) => [+dataset.row, +dataset.col])"
    )


def letters(page):
    return "".join(page.locator("#board button").all_text_contents())


def turn(page):
    return int(settle(page).text_content("#turn").partition("/")[0])


def reach(page, selector):
    """Open the menu or the panel that holds this control, or else leave the menu."""
    holder = page.eval_on_selector(selector, "control => control.closest('dialog, details')?.id")
    if page.locator(f"dialog[open]:not(#{holder})").count():
        page.keyboard.press("Escape")
    if holder and page.get_attribute(f"#{holder}", "open") is None:
        page.click({"menu": "#more", "chooser": "#new"}.get(holder, f"#{holder} > summary"))
    return page.locator(selector)


def press(page, *selectors):
    for selector in selectors:
        reach(page, selector).click()
        settle(page)
    return page


def switch(page, game):
    return press(settle(page), f"#games [value={game}]")


def game_of(page):
    return settle(page).get_attribute("#games [aria-pressed=true]", "value")


def new_game(page, level="Whole game"):
    return press(page, f'#levels [value="{level}"]')


def deal(page, game, seed, level=None):
    """From the panel for developers."""
    reach(switch(page, game), "#seed").fill(seed)
    page.select_option("#level", level or {"excelsior": "Whole game", "wordmove": "30 turns"}[game])
    page.press("#seed", "Enter")
    return settle(page)


def reload(page):
    page.reload()
    return settle(page)


def go_to(page, number):
    page.locator("#timeline").fill(str(number))
    return settle(page)


def play(page, *moves):
    """With the mouse. A move without a type is Excelsior's."""
    reach(page, "#board")
    for move in moves:
        match move.get("type"):
            case None:
                cell(page, move["from"]).click()
            case "move":
                cell(page, move["from"]).click()
                cell(page, move["to"]).click()
            case "mark":
                cell(page, move["at"]).dblclick()
            case button:
                page.click(f"#{button}")
        settle(page)
    return page


def choose_file(page, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.set_input_files("#file", {"name": "r.json", "mimeType": "application/json", "buffer": data})


def load(page, content):
    choose_file(settle(page), content)
    return settle(page)


def resume(page, record):
    """Go on with a game that was begun in this browser, which is quicker than playing it."""
    load(page, record).evaluate("""() => {
        history.replaceState(null, "");
        for (const key of Object.keys(localStorage)) {
            localStorage[key] = localStorage[key].replace('"borrowed":true,', "");
        }
    }""")
    return reload(page)


def save(page):
    with page.expect_download() as download:
        reach(page, "#save").click()
    reach(page, "#board")
    return json.loads(download.value.path().read_text("utf-8"))


def share(page, button="#share"):
    reach(page, button).click()
    expect(page.locator("#link")).to_be_visible()
    text = page.input_value("#link")
    reach(page, "#board")
    return text


def link_to(url, record):
    return f"{url}#{base64.b64encode(zlib.compress(json.dumps(record).encode())).decode()}"


def status(page):
    return settle(page).text_content("#status")


def ending(page):
    """What the end's card says, if there is one."""
    return " ".join(page.inner_text("#result").split()) if settle(page).is_visible("#result") else ""


def follow_hints(page, most):
    """Press Hint until the game ends. Gives each hint, with the words on the board at the time."""
    hints = []
    while page.is_visible("#hint"):
        assert len(hints) < most
        while page.text_content("#hint") != "Play it":
            assert "Hint:" in status(press(page, "#hint"))
        hints.append((status(page).partition("Hint:")[2], page.locator("#words bdi").all_text_contents()))
        press(page, "#hint")
    return hints


def opening(game, turns):
    """The start of a golden game, as a record."""
    record = golden(game)
    return {"game": game, "seed": record["seed"], "moves": record["moves"][:turns]}


def kept(page):
    """The lines of moves under "Your games"."""
    reach(page, "#deals")
    page.wait_for_selector("#deals li")
    return page.locator("#deals button", has_text="score")
