"""Draws the pictures in docs/images from the real app: python -m scripts.screenshots"""

import asyncio
import re
import tempfile
from pathlib import Path

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.app import GmDesk
from gmdesk.ui.settings import Settings

IMAGES = Path(__file__).parent.parent / "docs" / "images"
EVENING = (
    "scene boiling house",
    "roll isket agi+locks+steady vs hard",
    "fight isket=17 jory=15 yarrow=11 oswin=8 nim=6 dunna=5 turnkey x2 crake",
    "hurt nim 7",
    "effect crake dazzled for 2",
    "attack isket turnkey1 rolled 4 3 / 3 / 2",
    "next",
)
LAST_FIGHT = (
    "thread Crake may yet remember his daughter",
    "scene sea gate",
    "clock Flood 6",
    "clock flood +2",
    "fight isket=17 vetch=16 jory=15 yarrow=11 oswin=8 nim=6 dunna=5 turnkey=12 x6 mob",
    "attack isket turnkey2 rolled 9 7 / 3 / 4",
    "next",
    "attack vetch jory rolled 8 6 / 5 / 3",
    "next",
    "attack turnkey1 rolled 5 4 / 2 / 2",
    "next",
    "attack dunna,nim",
    "next",
)


async def draw(name, size, keys, folder, lines=EVENING):
    saves = Saves(folder / name)
    desk = open_desk(saves, "blackoon", adventure="blackoon", seed=11)
    app = GmDesk(saves, desk, Settings(folder / name))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        for line in lines:
            assert app.desk_screen.run(line).ok, line
        await pilot.pause()
        await pilot.press(*keys)
        await pilot.pause(0.5)
        # Without its web fonts, so that looking at the picture fetches nothing.
        svg = re.sub(r"@font-face \{.*?\}", "", app.export_screenshot(title="gmdesk"), flags=re.S)
        svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
        (IMAGES / f"{name}.svg").write_text(svg, encoding="utf-8")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        await draw("fight", (80, 24), "attack crake", Path(folder))
        await draw("wide", (140, 40), "attack vetch", Path(folder), LAST_FIGHT)
        await draw("notes", (132, 35), ["ctrl+t", "f5"], Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
