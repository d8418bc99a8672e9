"""The system's Chromium, for the tests of the players' pages and for the manual's picture."""

import asyncio
import shutil
from contextlib import asynccontextmanager

PATH = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1280, "height": 720}}


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=PATH, args=OFFLINE)
        try:
            yield browser
        finally:
            await browser.close()


def share(desk, port=0):
    """Gives the links. The running loop then attends to the phones, as the screen's does."""
    loop = asyncio.get_running_loop()
    desk.knock = lambda: loop.is_closed() or loop.call_soon_threadsafe(desk.sharing.attend)
    reply = desk.run(f"share 127.0.0.1:{port}")
    assert reply.ok, reply.text
    return {"TV": reply.facts["table"], **reply.facts["seats"]}
