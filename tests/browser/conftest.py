import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.fail("These tests need Chromium: apt-get install chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test if one logs an error or fetches from another host."""
    faults, contexts = [], []

    def note_console(message):
        # Chromium itself logs every 409, though a refusal is an ordinary answer.
        if message.type == "error" and "status of 409" not in message.text:
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    def opened(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", note_console)
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
