"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of these, so Selenium does it."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from ops.processes import running, wait_for

# Selenium is told where each driver is. These keep it from fetching one, or reporting, should that ever change.
OFFLINE = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

# Without a graphics card, WebKit's compositor now and then crashes in Mesa's software renderer.
NO_COMPOSITOR = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}

# geckodriver turns off updates and telemetry itself.
QUIET_FIREFOX = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}


def program(name, source):
    return shutil.which(name) or pytest.fail(f"These tests need {name} on the PATH. It comes from {source}.")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", "Debian")
    options.add_argument("-headless")
    options.preferences.update(QUIET_FIREFOX)
    driver = program("geckodriver", "conda-forge")
    service = webdriver.FirefoxService(driver, log_output=str(folder / "geckodriver.log"))
    with patch.dict(os.environ, OFFLINE), webdriver.Firefox(options, service) as browser:
        yield Tab(browser)


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a virtual screen."""
    driver = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    with (folder / "display").open("w") as number:
        xvfb = [program("Xvfb", "Debian's xvfb"), "-displayfd", str(number.fileno()), "-nolisten", "tcp"]
        with running(xvfb, folder / "xvfb.log", pass_fds=[number.fileno()]):
            display = wait_for((folder / "display").read_text, "a virtual screen").strip()
            with patch.dict(os.environ, OFFLINE | NO_COMPOSITOR, DISPLAY=f":{display}"):
                service = webdriver.WebKitGTKService(driver, log_output=str(folder / "webkit.log"))
                with webdriver.WebKitGTK(service=service) as browser:
                    yield Tab(browser)


class Tab:
    """What a player does, as in playing.py."""

    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(1100, 850)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition):
        return WebDriverWait(self.browser, 60, poll_frequency=0.05).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def settle(self):
        self.find('#board[aria-busy="false"]')
        # A letter that is still on its way cannot be clicked.
        self.until(lambda: self.browser.execute_script("return document.getAnimations().length === 0"))

    def visit(self, url):
        self.browser.get("about:blank")
        self.browser.get(url)

    def press(self, *selectors):
        for selector in selectors:
            self.find(selector).click()
            self.settle()
