"""The pages fit their screens and can be read, in every game and both themes."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

pytestmark = pytest.mark.asyncio(loop_scope="module")

ANY_PARTY = Path(__file__).parent.parent / "cases" / "any-party.md"
LONG = "Wolfeschlegelsteinhausenbergerdorffwelch"
FAINT_TEXT = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .map((part) => part / 255)
        .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
    const behind = (each) => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(each.parentElement) : colour;
    };
    return [...document.body.querySelectorAll("*")]
        .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
        .filter((each) => {
            const ratio = light(getComputedStyle(each).color) / light(behind(each));
            return Math.max(ratio, 1 / ratio) < 4.5;
        })
        .map((each) => each.outerHTML);
}"""
CUT_OFF = """() => [...document.querySelectorAll("html, [data-fit]")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1
        || box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.id || box.tagName)"""


@pytest.mark.parametrize(
    ("game", "theme"),
    [
        ({"adventure": "blackoon"}, "light"),
        ({"adventure": "notice-to-quit"}, "dark"),
        ({"adventure": "the-bees-of-harrow-tor"}, "light"),
        ({"rules": "any"}, "dark"),
    ],
    ids=["cortex", "5e", "target-number", "any"],
)
async def test_every_section_fits_a_phone_and_can_be_read(unshared, tmp_path, game, theme):
    table = unshared
    table.expects_failures = True  # The desk closes before the pages do.
    with open_desk(Saves(tmp_path), "game", seed=1, **game) as desk:
        if not desk.game.party:
            assert desk.run(f"import pc {ANY_PARTY}").ok
        assert desk.run(f'rename "{desk.game.party[0].name}" {LONG}').ok
        table.share(desk)
        table.run(f"hurt {LONG} 3", f"give {LONG} {LONG}", f"tell {LONG} {LONG * 3}")
        table.run(f"effect {LONG} {LONG} public", f"clock {LONG} 6", f"clock {LONG} show")
        table.run(f"say {LONG * 3}", "ask initiative", "ask rest")
        seat = await table.open(LONG, color_scheme=theme)
        await seat.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
        for tab in ("Sheet", "Things", "Journal", "Table"):
            await seat.get_by_role("navigation").get_by_role("link", name=tab).tap()
            await expect(seat.get_by_role("region", name=tab)).to_be_visible()
            await table.check_phone(seat)
        table.run(f"ask {LONG} 2d6 vs 8")
        await expect(seat.locator(".ask .big")).to_be_in_viewport(ratio=1)
        await table.check_phone(seat)
        assert await seat.evaluate(FAINT_TEXT) == []

        tv = await table.open("TV", color_scheme=theme, viewport={"width": 360, "height": 720})
        await table.check_phone(tv)
        assert await tv.evaluate(FAINT_TEXT) == []


async def test_fudge_dice_are_entered_by_their_faces(unshared, tmp_path):
    table = unshared
    table.expects_failures = True
    with open_desk(Saves(tmp_path), "game", rules="any") as desk:
        table.share(desk)
        table.run("new pc Zed", "ask zed 4dF+2")
        table.links = table.run("share").facts["seats"]
        zed = await table.open("Zed")
        await zed.locator(".ask").get_by_text("I rolled real dice").tap()
        for number, face in enumerate(("plus", "minus", "blank", "plus"), 1):
            await zed.get_by_role("group", name=f"Die {number}").get_by_label(face).check()
        await table.check_phone(zed)
        await zed.get_by_role("button", name="Send my dice").tap()
        await expect(zed.locator("#latest")).to_contain_text("Zed rolls 3")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
async def test_the_tv_holds_a_crowded_fight(unshared, tmp_path, picture, width, height):
    table = unshared
    table.expects_failures = True
    with open_desk(Saves(tmp_path), "game", adventure="blackoon", seed=1) as desk:
        table.share(desk)
        tv = await table.open("TV", viewport={"width": width, "height": height})
        table.run("scene sea gate", "clock Flood 6", "clock flood show", "fight turnkey x20")
        for line, sign in (
            ("roll party agi+athletics vs hard", "#results .report"),
            ("aloud", ".aloud"),
            (f"handout {picture}", "img"),
        ):
            table.run(line)
            await expect(tv.locator(sign).first).to_be_visible()
            assert await tv.evaluate(CUT_OFF) == []
        assert await tv.locator("ol .row").count() == 26
        for last in ("h1", ".hero", "img"):
            await expect(tv.locator(last).last).to_be_in_viewport(ratio=0.99)
