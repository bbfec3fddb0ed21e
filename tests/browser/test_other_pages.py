import os
import re
from urllib.parse import urljoin

import pytest
import requests
from playwright.sync_api import expect

from ops.processes import ROOT, free_port, running, serving, wait_for
from tests.boards import golden
from tests.browser.playing import deal, press
from tests.client import CONTRACT
from tests.ops.stack import program
from tests.test_docs import blocks


@pytest.fixture(scope="module")
def prefixed(server, tmp_path_factory):
    """The service's root behind real nginx, set up as docs/reference/server.md says. Every other path is a 404."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    (location,) = re.findall(
        r"```nginx\n(.*?)```", (ROOT / "docs/reference/server.md").read_text("utf-8"), re.DOTALL
    )
    location = location.replace("http://127.0.0.1:8000", server.url)
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid pid; {'user root;' * (os.geteuid() == 0)} events {{}} "
        f"http {{ {spools} access_log off; server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with running([program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"], folder / "log"):
        url = f"http://127.0.0.1:{port}/games/api"
        wait_for(lambda: requests.get(f"{url}/readyz", timeout=5).ok, "nginx")
        yield url


@pytest.fixture(params=["at the root", "under a prefix"])
def root(request, server):
    return server.url if request.param == "at the root" else request.getfixturevalue("prefixed")


def execute(page, operation, **parameters):
    """The answer to an operation of Swagger UI, tried with its example."""
    operation.locator(".opblock-summary-control").click()
    # Swagger UI fills the example in a moment after it shows the button.
    operation.locator(".execute").wait_for()
    for field in operation.locator("textarea, .parameters input").all():
        expect(field).not_to_be_empty()
    for name, value in parameters.items():
        operation.get_by_placeholder(name).fill(value)
        page.wait_for_timeout(1000)  # it takes typing in only after a pause, and shows no sign of that
    with page.expect_response(lambda response: response.request.resource_type == "fetch") as answer:
        operation.locator(".execute").click()
    return answer.value


def test_every_example_in_the_docs_works_under_a_prefix(open_page, prefixed):
    page = open_page(f"{prefixed}/docs")
    operations = page.locator(".opblock:not(.webhooks *)")
    expect(operations).to_have_count(len(CONTRACT["paths"]), timeout=20_000)
    for operation in operations.all():
        answer = execute(page, operation)
        assert answer.status == 200, answer.url
        operation.locator(".opblock-summary-control").click()


def test_on_a_phone_the_docs_do_not_scroll_sideways(open_page, server):
    page = open_page(f"{server.url}/docs", viewport={"width": 375, "height": 667})
    operation = page.locator("#operations-wordmove-wordmoveMove")
    execute(page, operation)
    expect(page.locator(".live-responses-table")).to_be_visible()
    operation.locator("textarea").fill("{}")
    expect(operation.get_by_role("button", name="Reset")).to_be_visible()
    page.click(".models-control")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_on_a_phone_the_docs_rules_fill_the_width_and_error_codes_are_whole(open_page, server):
    page = open_page(f"{server.url}/docs", viewport={"width": 375, "height": 667})
    assert page.locator("#operations-tag-excelsior small").bounding_box()["width"] > 300
    page.click(".models-control")
    problem = page.locator("article", has=page.get_by_role("button", name="Problem", exact=True)).first
    problem.get_by_role("button", name="Expand all").first.click()
    expect(problem.locator("td code").first).to_be_visible()
    lines = problem.locator("td code").evaluate_all("all => all.map(code => code.getClientRects().length)")
    assert set(lines) == {1}


@pytest.mark.parametrize("width", [320, 375])
def test_on_a_phone_an_errors_detail_and_the_table_of_codes_are_read_whole(open_page, server, width):
    page = open_page(f"{server.url}/docs", viewport={"width": width, "height": 667})
    operation = page.locator("#operations-wordmove-wordmoveMove")
    execute(page, operation)
    answer = operation.locator(".live-responses-table .highlight-code")
    answer.locator("pre").evaluate("box => box.scrollTo(0, box.scrollHeight)")
    text, copy = (answer.locator(part).bounding_box() for part in ("code", ".copy-to-clipboard"))
    assert text["y"] + text["height"] <= copy["y"]

    refusal = operation.locator('.response[data-code="409"]')
    refusal.get_by_role("tab", name="Schema").click()
    refusal.get_by_role("button", name=re.compile("^code")).click()
    expect(refusal.locator("table code").first).to_be_visible()
    edge = refusal.bounding_box()["x"] + refusal.bounding_box()["width"]
    ends = refusal.locator("table td, table code").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert max(ends) <= edge < width


def test_the_docs_open_with_a_slash_too(open_page, root):
    page = open_page(f"{root}/docs/")
    assert execute(page, page.locator("#operations-excelsior-excelsiorNew")).url == f"{root}/v1/excelsior/new"


def test_a_long_answer_is_shown_in_part_and_downloaded_whole(open_page, server):
    page = open_page(f"{server.url}/docs")
    operation = page.locator("#operations-catalogue-listWords")
    execute(page, operation, id="enable1")
    shown = operation.locator(".live-responses-table")
    expect(shown).to_contain_text("Only the start is shown", timeout=20_000)
    assert len(shown.text_content()) < 25_000
    assert shown.bounding_box()["height"] < 1500  # it scrolls in its box
    with page.expect_download() as download:
        shown.get_by_role("button", name="Download").click()
    whole = requests.get(f"{server.url}/v1/dictionaries/enable1/words", timeout=30).content
    assert download.value.path().read_bytes() == whole


def test_the_playground_works_under_a_prefix(open_page, prefixed, name):
    """A file or a call outside the prefix would be a 404, which fails any test of a page."""
    page = deal(open_page(prefixed), name, "demo")
    expect(press(page, "#hint").locator("#status")).to_contain_text("on the pink rings")
    expect(page.locator("#curl")).to_contain_text(f"{prefixed}/v1/{name}/")


def test_the_guides_page_plays_a_game(open_page, server, tmp_path):
    (source,) = blocks(ROOT / "docs/front-ends.md", "html")
    (tmp_path / "excelsior.html").write_text(source.replace("http://localhost:8000", server.url))
    page = open_page((tmp_path / "excelsior.html").as_uri())
    page.locator("button").first.click()
    expect(page.locator("#message")).to_contain_text("is not next to the vacancy")
    for move in golden("excelsior")["moves"]:
        bead = page.locator("button").nth(5 * move["from"][0] + move["from"][1])
        bead.click()
        expect(bead).to_be_hidden()
    expect(page.locator("#message")).to_have_text("You won, with 3357!")


def test_a_problems_type_leads_to_its_meaning_under_a_prefix(prefixed):
    answer = requests.post(f"{prefixed}/v1/excelsior/new", "{", timeout=30)
    assert "not JSON" in requests.get(urljoin(answer.url, answer.json()["type"]), timeout=30).text


def test_another_origin_may_call_with_a_preflight(open_page, server):
    with serving("--workers", "1") as other:
        seen = open_page(other.url, bypass_csp=True).evaluate(
            """async (url) => {
                const headers = { "Content-Type": "application/json", "X-Request-Id": "from-afar" };
                const answer = await fetch(url, { method: "POST", headers, body: '{"dictionary": "none"}' });
                return [answer.headers.get("X-Request-Id"), (await answer.json()).code];
            }""",
            f"{server.url}/v1/excelsior/new",
        )
    assert seen == ["from-afar", "unknown_dictionary"]
