"""A tournament's two pages, opened from disk with no network."""

import re
from collections import Counter
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.playing import cells
from tests.command import wordboard
from tests.tournament.helpers import PAIR, PYTHON, host, read, script, unruly, wordy, write

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}


def opened(open_page, path, viewport=DESKTOP):
    return open_page(path.as_uri(), offline=True, viewport=viewport)


def test_text_stays_text_and_the_viewer_reaches_the_end(open_page, tmp_path, name):
    hostile = "</script><img src onerror>"
    host(tmp_path, {hostile: "builtin:greedy", "noise": unruly("garbage")}, game=name, games=3, max_turns=12)
    page = opened(open_page, tmp_path / "report.html")
    expect(page.locator("#standings")).to_contain_text(hostile)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("circle")).to_have_count(6)
    expect(page.locator("#choice option")).to_have_count(6)
    record = read(tmp_path / page.text_content("#path"))
    expect(page.locator("#title")).to_have_text(f"{hostile}, game {record['meta']['number']}")
    page.click("#next")
    expect(page.locator("#status")).to_contain_text("Turn 1 of 12")
    page.locator("#turn").fill("12")
    expect(page.locator("#status")).to_contain_text(f"score {record['score']:,}")


def test_the_viewer_names_each_action_and_shows_its_note(open_page, tmp_path):
    host(tmp_path, {"greedy": "builtin:greedy", "wordy": wordy({"note": "<b>Why</b>"}, *[{}] * 4)}, games=1)
    page = opened(open_page, tmp_path / "report.html")
    page.click("#next")
    expect(page.locator("#action")).to_have_text(re.compile(r"Slide [A-Z] from \[0, 5\] to \[7, 10\]"))
    page.locator("#turn").fill("5")
    expect(page.locator("#action")).to_have_text("Submit for 64 points")
    page.select_option("#choice", index=1)
    page.click("#next")
    expect(page.locator("#note")).to_have_text("<b>Why</b>")
    page.click("#next")
    expect(page.locator("#note")).to_be_hidden()


def test_a_long_note_is_shown_whole_and_in_its_own_direction(open_page, tmp_path):
    host(tmp_path, {"wordy": wordy({"note": "שלום, עולם!\n" * 40})}, games=1, max_turns=1)
    page = opened(open_page, tmp_path / "report.html")
    page.click("#next")
    note = page.locator("#note")
    expect(note).to_have_css("direction", "rtl")
    assert note.evaluate("note => note.scrollHeight - note.clientHeight") == 0
    assert note.bounding_box()["width"] == page.locator(".viewer").bounding_box()["width"]


def test_an_unfinished_game_is_explained_and_best_is_above_worst(open_page, tmp_path):
    host(tmp_path, {"a": "builtin:greedy"}, game="excelsior", games=4)
    page, scores = opened(open_page, tmp_path / "report.html"), []
    for index in range(3):
        page.select_option("#choice", index=index)
        scores.append(read(tmp_path / page.text_content("#path"))["score"])
        expect(page.locator("#ending")).to_contain_text(f"It counts 0. It reached {scores[-1]:,}, but only")
    assert scores[0] > scores[1] > scores[2]


def test_a_crash_shows_its_log_and_its_record(open_page, tmp_path):
    host(tmp_path, {"broken": script("-c", "{}['moves']")})
    forfeit = opened(open_page, tmp_path / "report.html").locator(".forfeit")
    expect(forfeit.locator("summary")).to_have_text("broken crashed in 2 games (0, 1)")
    expect(forfeit.locator("pre")).to_contain_text("KeyError: 'moves'")
    expect(forfeit.locator("a")).to_have_attribute("href", "games/broken/0.json")


CRASHES = {
    "py": (
        PYTHON,
        "import sys\nsys.stderr.write('thinking\\n' * 600)\nraise LookupError('no move' + '\\nmore' * 5000)",
    ),
    "js": (
        "node",
        "console.error('thinking\\n'.repeat(600)); Error.stackTraceLimit = 200;\n(function f() { f() })()",
    ),
}


def test_the_viewer_links_to_a_failure_which_opens_at_its_cause(open_page, tmp_path):
    bots = {"fine": "builtin:greedy", "quiet": "exec:false", "mute": "exec:true"}
    for suffix, (runner, code) in CRASHES.items():
        write(tmp_path, f"{suffix}/bot.{suffix}", text=code)
        bots[suffix] = script(tmp_path / suffix / f"bot.{suffix}", runner=runner)
    host(tmp_path / "out", bots, games=1)
    page = opened(open_page, tmp_path / "out/report.html", PHONE)
    expect(page.locator("#failure")).to_be_hidden()
    for suffix, cause in (
        ("py", "LookupError: no move"),
        ("js", "RangeError: Maximum call stack size exceeded"),
    ):
        page.select_option("#choice", page.get_attribute(f"optgroup[label={suffix}] option", "value"))
        page.click("#failure")
        expect(page.locator("mark", has_text=cause)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_dozen_long_names_fit(open_page, tmp_path, viewport):
    names = [f"{number}_{'unbroken' * 7}" for number in range(12)]
    host(tmp_path, dict.fromkeys(names[:10], "builtin:greedy") | dict.fromkeys(names[10:], "exec:false"))
    for name in ("live/index.html", "report.html"):
        page = opened(open_page, tmp_path / name, viewport)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        assert page.evaluate("document.documentElement.scrollHeight") < 7000
        last = page.locator("#standings tr").last.locator("td")
        expect(last.first).to_contain_text("=111–12")
        assert last.nth(1).bounding_box()["width"] > page.locator("#standings").bounding_box()["width"] * 0.45
    assert page.locator("#board").bounding_box()["y"] < 3 * viewport["height"]


def test_the_live_page_follows_the_tournament(open_page, tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    page = opened(open_page, tmp_path / "live/index.html")
    expect(page.locator("#state")).to_contain_text("Entries are still open")
    host(tmp_path, PAIR, "--close")
    expect(page.locator("#state")).to_contain_text("Finished", timeout=20_000)
    page.click("#report")
    expect(page.locator("#choice")).to_be_visible()


def published(browser, folder):
    """A tab whose site is that folder, with a clock that the test moves. `site.down` makes every request fail."""
    page, site = browser.new_page(), SimpleNamespace(down=False)

    def serve(route):
        path = folder / unquote(urlsplit(route.request.url).path).lstrip("/")
        if site.down:
            route.abort()
        else:
            route.fulfill(**{"path": path} if path.is_file() else {"status": 404})

    page.route("**/*", serve)
    page.clock.install()
    return page, site


def test_the_live_page_outlasts_a_failed_load_and_links_only_a_report_that_is_there(browser, tmp_path):
    host(tmp_path, PAIR, "--keep-open")
    page, site = published(browser, tmp_path)
    page.goto("http://127.0.0.1/live/index.html")
    site.down = True
    page.clock.fast_forward(5000)
    expect(page.locator("#stale")).to_contain_text("cannot be loaded")
    host(tmp_path, PAIR | {"tardy": "builtin:random"}, "--close")
    (tmp_path / "report.html").rename(tmp_path / "elsewhere")
    site.down = False
    page.clock.fast_forward(5000)
    expect(page.locator("#standings")).to_contain_text("tardy late entry")
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#report")).to_be_hidden()
    assert page.inner_text("#state").endswith("The organiser has a report with the games.")
    (tmp_path / "elsewhere").rename(tmp_path / "report.html")
    page.clock.fast_forward(5000)
    expect(page.locator("#report")).to_be_visible()
    expect(page.locator("#unlinked")).to_be_hidden()
    page.close()


def test_every_game_is_linked_to_its_record(browser, tmp_path):
    names = ["Ada L.", "50% #1?", "żółw"]
    host(tmp_path, dict.fromkeys(names, "exec:false"), game="excelsior")
    page, _ = published(browser, tmp_path)
    page.goto("http://127.0.0.1/report.html")
    fetch_all = (
        "links => Promise.all(links.map(async (link) => (await (await fetch(link.href)).json()).meta))"
    )
    for links, games in ((".records a", (0, 1)), (".forfeit a", (0,)), ("#link", (0,))):
        found = [(meta["bot"], meta["number"]) for meta in page.locator(links).evaluate_all(fetch_all)]
        bots = sorted(names)[: 1 if links == "#link" else None]
        assert found == [(name, number) for name in bots for number in games]
    page.close()


def test_after_a_records_link_and_back_the_viewer_is_where_it_was(browser, tmp_path):
    host(tmp_path, PAIR)
    page, _ = published(browser, tmp_path)
    page.goto("http://127.0.0.1/report.html")
    page.select_option("#choice", index=3)
    page.click("#next")

    def shown():
        return [
            page.input_value("#choice"),
            *(page.text_content(each) for each in ("#title", "#status", "#board")),
        ]

    before = shown()
    page.click("#link")
    page.wait_for_url("**/games/random/*.json")
    page.go_back()
    assert shown() == before
    page.click("#next")
    assert page.text_content("#title").startswith("random")
    expect(page.locator("#status")).to_contain_text("Turn 2 of 5")
    page.close()


def test_the_viewer_lights_the_words_of_each_turn(open_page, tmp_path, api, name):
    host(tmp_path, {"a": "builtin:greedy"}, game=name, games=1, max_turns=30)
    page, record = opened(open_page, tmp_path / "report.html"), read(tmp_path / "games/a/0.json")
    page.locator("#turn").fill("25")
    position = api.call(name, "replay", seed=record["seed"], moves=record["moves"][:25])
    assert cells(page, "#board .highlighted") == position["highlighted"] != []
    listed = [each.partition("\N{NO-BREAK SPACE}×") for each in page.text_content("#words").split(", ")]
    places = Counter(word["word"] for word in position["words"])
    assert [(word, int(times or 1)) for word, _, times in listed] == list(places.items())


def test_the_command_for_a_review_works_with_an_own_list(open_page, tmp_path):
    write(tmp_path, "own/mine.txt", text="cat\ndog\ntea\neat\n")
    host(tmp_path / "out", PAIR, dictionaries=tmp_path / "own", dictionary="mine")
    page = opened(open_page, tmp_path / "out/report.html")
    copy, *_, command = page.locator("#playground code").all_text_contents()
    write(tmp_path / "reader", copy, text=(tmp_path / "out/words.txt").read_text("utf-8"))
    arguments = command.replace("FILE", str(tmp_path / "out/games/random/0.json")).split()[1:]
    assert wordboard(*arguments, cwd=tmp_path / "reader").stdout.startswith("The game has 5 moves")


def test_each_label_of_the_plot_stands_at_its_own_number(open_page, tmp_path):
    host(tmp_path, {"a": "builtin:greedy"}, game="excelsior", measure="progress", games=1, max_turns=5)
    labels = opened(open_page, tmp_path / "report.html").locator(".axis text").all()
    _, (middle, x), (top, _) = ((int(each.text_content()), each.get_attribute("x")) for each in labels)
    assert (top % 2, float(x[:-1])) == (1, pytest.approx(100 * middle / top, abs=0.01))


@pytest.mark.parametrize(("state", "stale"), [("running", True), ("open", False)])
def test_a_run_that_has_gone_silent_is_called_stale(browser, tmp_path, state, stale):
    host(tmp_path, PAIR, "--keep-open")
    live = tmp_path / "live/index.html"
    live.write_text(live.read_text("utf-8").replace('data-state="open"', f'data-state="{state}"'), "utf-8")
    page, _ = published(browser, tmp_path)
    page.goto("http://127.0.0.1/live/index.html")
    expect(page.locator("#stale")).to_be_hidden()
    page.clock.fast_forward("10:00")
    page.reload()
    expect(page.locator("#stale")).to_be_visible(visible=stale)
    expect(page.locator("#activity")).to_be_visible(visible=not stale)
    page.close()
