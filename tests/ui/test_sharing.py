import asyncio

import pytest
import segno

from gmdesk.ui.dialogs.links import qr_rows
from tests.web.phones import is_closed, share

LONGEST_IPV6 = f"http://[{':'.join(['fd12'] * 8)}]:65535/{'x' * 22}/"


def squares(rows):
    halves = ("▀█", "▄█")
    return [[int(cell in half) for cell in row] for row in rows for half in halves]


@pytest.mark.parametrize("url", [f"http://192.168.100.100:65535/{'x' * 22}/", LONGEST_IPV6])
def test_the_code_is_the_link_and_fits_a_small_screen(url):
    drawn, code = squares(qr_rows(url, 64, 19)), segno.make_qr(url, error="L")
    margin = (len(drawn[0]) - len(code.matrix)) // 2
    assert margin >= 2 and len(drawn) <= 2 * 19
    assert drawn[:-1] == [list(row) for row in code.matrix_iter(border=margin)]


@pytest.mark.parametrize("theme", ["lamplight", "parchment"])
async def test_one_link_shows_at_a_time_and_none_stays_behind(launch, desk, theme):
    async with launch(desk) as gm:
        gm.app.theme = theme
        await gm.run("share 127.0.0.1:0")
        phones = share(desk, "share")
        for name in ("TV", "Mira", "Bram", "TV"):
            await gm.sees(phones[name].url)
            assert [each for each in phones if phones[each].secret in gm.screen] == [name]
            assert all(row in gm.screen for row in qr_rows(phones[name].url, 64, 20))
            await gm.press("down")
        ink = gm.app.screen.get_style_at(*gm.place_of("█▀▀▀▀▀█"))
        assert (ink.color.triplet.hex, ink.bgcolor.triplet.hex) == ("#000000", "#ffffff")
        await gm.press("escape")
        assert "⇄ sharing" in gm.screen and "http" not in gm.screen
        assert "http" not in str(gm.app.desk_screen.results.latest)
        await gm.run("share new bram")
        await gm.sees(share(desk, "share")["Bram"].url)
        await gm.resize(50, 14)
        await gm.sees("Make the window larger")
        await gm.press("escape")
        await gm.run("share off")
        assert "⇄" not in gm.screen


async def test_phones_come_and_roll_without_disturbing_the_gm(launch, desk):
    async with launch(desk) as gm:
        await gm.run("share 127.0.0.1:0")
        phones = share(desk, "share")
        with phones["Mira"].stream() as stream:
            await gm.sees("● connected")
            await gm.press("escape")
            await gm.sees("⇄ Mira")
            await gm.run("ask party ale vs 7")
            await gm.type("note half a th")
            chosen, last = gm.app.desk_screen.area.chosen.character, desk.save.last
            assert (await asyncio.to_thread(phones["Bram"].answer))["ok"]
            await gm.sees(f"{last + 1}")
            assert gm.bar.value == "note half a th" and gm.bar.has_focus
            assert gm.app.desk_screen.area.chosen.character.id == chosen.id
            await gm.run("ought", "help")
            dialog = gm.app.screen
            assert (await asyncio.to_thread(phones["Mira"].answer))["ok"]
            assert gm.app.screen is dialog and desk.save.last == last + 3
            assert desk.save.entry(last + 2).line == "note half a thought"
            stream.next()
        await gm.press("escape")
        await gm.sees("⇄ sharing")


@pytest.mark.parametrize("line", ["quit", "view start"])
async def test_leaving_the_desk_stops_the_server(launch, desk, line):
    async with launch(desk) as gm:
        mira = share(desk)["Mira"]
        connection = mira.connect(mira.head("GET", "events"))
        await gm.sees("⇄ Mira")
        await gm.run(line)
    with connection:
        assert is_closed(connection) and not desk.is_shared
