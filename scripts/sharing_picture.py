"""Draws docs/images/sharing.png, a phone beside the TV: python -m scripts.sharing_picture"""

import asyncio
import tempfile
from base64 import b64encode
from pathlib import Path

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from scripts import chromium

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "sharing.png"
EVENING = (
    "scene sea gate",
    "clock Flood 6",
    "clock flood +2",
    "clock flood show",
    "fight jory=18 vetch=17 isket=16 yarrow=11 oswin=8 nim=6 dunna=5 turnkey=12 x6 mob",
    "hurt nim 7",
    "next",
    "attack vetch isket rolled 8 6 / 5 / 3",
    "next",
    "ask party ale+perception vs hard",
)
FRAME = """<body style="margin: 0; height: 100vh; display: flex; gap: 24px; align-items: center;
justify-content: center; background: #e9e0ca">
<img src="{tv}" style="width: 704px; border: 8px solid #000; border-radius: 8px">
<img src="{phone}" style="width: 216px; border: 8px solid #000; border-radius: 24px">"""


async def shot(browser, link, device):
    page = await browser.new_page(**device, color_scheme="dark", reduced_motion="reduce")
    await page.goto(link)
    return f"data:image/png;base64,{b64encode(await page.screenshot()).decode()}"


async def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        open_desk(Saves(Path(folder)), "blackoon", adventure="blackoon", seed=11) as desk,
    ):
        for line in EVENING:
            assert desk.run(line).ok, line
        links = chromium.share(desk)
        async with chromium.chromium() as browser:
            tv = await shot(browser, links["TV"], chromium.TV)
            phone = await shot(browser, links["Isket Vane"], chromium.PHONE)
            frame = await browser.new_page(viewport={"width": 1024, "height": 496})
            await frame.set_content(FRAME.format(tv=tv, phone=phone))
            await frame.screenshot(path=PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
