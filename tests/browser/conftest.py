"""A shared desk on loopback, with pages open on it in a real Chromium."""

import struct
import zlib

import pytest
import pytest_asyncio

from scripts import chromium

OVERFLOWING = """() => [...document.querySelectorAll("html, header, .panel, #ask, nav")]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, 360))
    .map((box) => box.dataset.tab ?? box.tagName)"""
NEEDS_A_NAME = {"button", "link", "textbox", "spinbutton", "radio", "checkbox", "image", "heading"}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not chromium.PATH:
        pytest.skip("Chromium is not on PATH")
    from playwright.async_api import expect

    expect.set_options(timeout=20_000)
    async with chromium.chromium() as browser:
        yield browser


class Table:
    def __init__(self, browser):
        self.browser, self.contexts, self.problems = browser, [], []
        self.expects_failures = False

    def share(self, desk):
        self.desk, self.links = desk, chromium.share(desk)
        self.origin = self.links["TV"].rsplit("/", 2)[0]
        self.port = int(self.origin.rpartition(":")[2])

    def run(self, *lines):
        for line in lines:
            reply = self.desk.run(line)
            assert reply.ok, (line, reply.text)
        return reply

    async def open(self, who, script="", **options):
        device = chromium.TV if who == "TV" else chromium.PHONE
        context = await self.browser.new_context(**device | options)
        self.contexts.append(context)
        # The page's own clock, so that a test can let a double tap or an hour go by.
        await context.clock.install()
        await context.add_init_script(
            "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);" + script
        )
        page = await context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._logged)
        page.on("request", self._requested)
        async with page.expect_response("**/events"):
            await page.goto(self.links[who])
        return page

    def _logged(self, message):
        failed_to_load = message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not (self.expects_failures and failed_to_load):
            self.problems.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(f"{self.origin}/"):
            self.problems.append(f"A request went to {request.url}")

    async def check_phone(self, page):
        """It has no sideways scroll, and every control has a name and room for a thumb."""
        assert await page.evaluate(OVERFLOWING) == []
        session = await page.context.new_cdp_session(page)
        for node in (await session.send("Accessibility.getFullAXTree"))["nodes"]:
            if not node["ignored"] and node["role"]["value"] in NEEDS_A_NAME:
                assert node["name"]["value"].strip(), node
        small = await page.evaluate(
            """() => [...document.querySelectorAll("a:not(:has(img)), button, input, summary")]
                .filter((each) => each.checkVisibility() && each.offsetHeight < 44)
                .map((each) => each.outerHTML)"""
        )
        assert small == []


@pytest_asyncio.fixture(loop_scope="module")
async def unshared(browser):
    """Any error in a page, and any request to another address, fails the test."""
    table = Table(browser)
    yield table
    for context in table.contexts:
        await context.close()
    assert table.problems == []


@pytest_asyncio.fixture(loop_scope="module")
async def table(desk, unshared):
    unshared.share(desk)
    yield unshared
    for context in unshared.contexts:
        await context.close()


@pytest.fixture
def picture(tmp_path):
    """A PNG that is larger than any of the screens."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", 2000, 1500, 8, 0, 0, 0, 0)
    rows = zlib.compress((b"\0" + b"\x99" * 2000) * 1500)
    content = chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    (path := tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n" + content)
    return path
