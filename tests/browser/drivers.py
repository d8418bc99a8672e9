"""Chromium and WebKit, each through its WebDriver, so that one test runs in both."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver
from selenium.common import WebDriverException

from scripts import chromium
from tests.web.phones import PATIENCE

PHONE, TV = (360, 720), (1920, 1080)
_NARROW_TOOLBAR = "* { min-width: 0; padding-left: 0; padding-right: 0; margin: 0; }"
"""Otherwise WebKit's window cannot be as narrow as a phone."""
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((each) =>
    each.innerText.trim().startsWith(text)
    && each.getClientRects().length && getComputedStyle(each).visibility === "visible"
    && !(each.closest("summary")?.parentElement ?? each).parentElement
        ?.closest("details:not([open])")
) ?? null"""


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


@contextmanager
def _chromium(size):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium.PATH or pytest.skip("Chromium is not on PATH")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for each in ("--headless", *chromium.OFFLINE, *["--no-sandbox"] * as_root):
        options.add_argument(each)
    metrics = {"width": size[0], "height": size[1], "touch": size == PHONE, "mobile": size == PHONE}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    with webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver"))) as driver:
        yield driver


@contextmanager
def _webkit(size):
    """It has no headless mode, and its driver sends a tap as a click."""
    path, (read, write) = _program("WebKitWebDriver"), os.pipe()
    screen = ["-screen", "0", "2000x1200x24", "-nolisten", "tcp", "-displayfd", str(write)]
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen([_program("Xvfb"), *screen], pass_fds=[write])
        )
        stack.callback(server.terminate)
        os.close(write)
        display = stack.enter_context(os.fdopen(read)).readline().strip()
        settings = Path(stack.enter_context(TemporaryDirectory()))
        (settings / "gtk-3.0").mkdir()
        (settings / "gtk-3.0" / "gtk.css").write_text(_NARROW_TOOLBAR, encoding="utf-8")
        env = os.environ | {"DISPLAY": f":{display}", "XDG_CONFIG_HOME": str(settings)}
        service = webdriver.WebKitGTKService(path, env=env)
        driver = stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))
        driver.set_window_size(size[0], size[1] + 40)
        yield driver


ENGINES = {"chromium": _chromium, "webkit": _webkit}


class Page:
    """While it waits, the desk attends to the phones."""

    def __init__(self, driver, desk, url):
        self.driver, self.desk = driver, desk
        driver.get(url)
        self.run("window.errors = []; addEventListener('error', (it) => errors.push(it.message))")
        self.taps = 0

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what=""):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.desk.sharing.attend()
            if found := condition():
                return found
            assert time.monotonic() < deadline, (what, self.run("return document.body.innerText"))
            time.sleep(0.02)

    def find(self, selector, text=""):
        return self.run(_FIND, selector, text)

    def sees(self, selector, text=""):
        return self.until(lambda: self.find(selector, text), f"{selector} {text}")

    def tap(self, selector, text=""):
        def tapped():
            try:
                if found := self.find(selector, text):
                    self.run("arguments[0].scrollIntoView({block: 'center'})", found)
                    found.click()
            except WebDriverException:  # An update has just moved it.
                return False
            return found

        self.taps += 1
        self.until(tapped, f"{selector} {text}")

    def send(self, selector, text=""):
        """Taps a button, and waits until the desk has answered and the page has caught up."""
        # The page takes a tap that comes at once for the second half of a double one.
        self.run(
            "const now = performance.now(); performance.now = ((real) => () => real() + 1000)"
            "(performance.now.bind(performance))"
        )
        last = self.desk.save.last
        self.tap(selector, text)
        self.until(lambda: self.desk.save.last > last, f"an entry for {text}")
        self.until(lambda: not self.find("body.sending"))

    def throw(self, form, *faces):
        """Gives real dice, once there is a field for each."""
        self.sees(f"{form} .real")
        if not self.find(f"{form} .real[open]"):
            self.tap(f"{form} .real summary")
        selector = f"{form} .real[open] [data-die^=d] input"
        fields = self.until(
            lambda: (
                len(found := self.driver.find_elements("css selector", selector)) == len(faces)
                and found
            ),
            f"{len(faces)} dice",
        )
        for field, face in zip(fields, faces, strict=True):
            field.send_keys(str(face))
        self.send(f"{form} .big", "Send my dice")
