from playwright.sync_api import expect

from ops.processes import serving
from tests.client import CONTRACT
from tests.tournament.helpers import play, read, unruly


def test_every_example_in_the_docs_works(open_page, server):
    page = open_page(f"{server.url}/docs")
    expect(page.locator(".opblock")).to_have_count(len(CONTRACT["paths"]), timeout=20_000)
    for operation in page.locator(".opblock").all():
        operation.locator(".opblock-summary-control").click()
        # Swagger UI fills the example in a moment after it shows the button.
        operation.locator(".execute").wait_for()
        for field in operation.locator("textarea, .parameters input").all():
            expect(field).not_to_be_empty()
        with page.expect_response(lambda response: response.request.resource_type == "fetch") as answer:
            operation.locator(".execute").click()
        assert answer.value.status == 200, answer.value.url
        operation.locator(".opblock-summary-control").click()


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


def test_the_report_works_offline_and_keeps_text_as_text(open_page, tmp_path, name):
    hostile = "</script><img src onerror>"
    play(tmp_path, {hostile: "builtin:greedy", "noise": unruly("garbage")}, game=name, games=3, max_turns=12)
    page = open_page((tmp_path / "out/report.html").as_uri(), offline=True)
    expect(page.locator("#standings")).to_contain_text(hostile)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("circle")).to_have_count(6)
    expect(page.locator("#choice option")).to_have_count(6)
    page.click("#next")
    expect(page.locator("#status")).to_contain_text("Turn 1 of 12")
    page.locator("#turn").fill("12")
    scores = [read(path)["score"] for path in tmp_path.glob("out/games/%3C*/*.json")]
    assert int(page.text_content("#status").rsplit(" ", 1)[1].replace(",", "")) in scores
