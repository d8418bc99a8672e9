"""A scene, played at the desk and on two phones and a TV."""

import asyncio
import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")

HOSTILE = "<img src=x onerror=alert(1)>"


async def tap(page, name):
    """A moment after any earlier tap, so that it is not taken for the second of a double one."""
    await page.clock.fast_forward(1000)
    await page.get_by_role("button", name=name, exact=True).tap()


async def go_to(page, tab):
    await page.get_by_role("navigation").get_by_role("link", name=tab).tap()


async def choose_agility(page):
    await go_to(page, "Sheet")
    await page.get_by_text("Roll from your sheet").tap()
    await page.get_by_role("group", name="Attribute", exact=True).get_by_label("Agility").check()


def rolls(table):
    return table.run("log kind:roll").text.count("Agility")


async def test_a_scene_with_two_seats_and_a_tv(table, picture):
    mira, bram, tv = pages = [await table.open(who) for who in ("Mira Vale", "Bram Oake", "TV")]

    await go_to(mira, "Sheet")
    table.run("tell mira The key is a fake", "say The gate groans open.")
    for page in pages:
        await expect(page.locator(".aloud")).to_have_text("The gate groans open.")
    await mira.get_by_role("link", name="For you alone: The key is a fake").tap()
    await expect(mira.locator(".confidence")).to_be_visible()
    await expect(mira.locator("#unread")).to_be_hidden()
    assert "fake" not in await bram.content() + await tv.content()

    table.run("ask party ale+perception vs hard")
    await expect(mira.get_by_role("form", name="Alertness + Perception")).to_contain_text("Hard")
    await expect(mira).to_have_title("Roll! · Mira Vale")
    await table.check_phone(mira)
    await tap(mira, "Roll")
    await expect(mira.locator(".ask")).to_have_count(0)
    await expect(mira.get_by_role("status")).to_contain_text("vs 11")
    await bram.locator(".ask").get_by_text("I rolled real dice").tap()
    await bram.keyboard.type("7")
    await tap(bram, "Send my dice")
    await expect(bram.get_by_role("status")).to_contain_text("Die 1 is a d6, which cannot show 7")
    await bram.get_by_label("Die 1, d6").fill("5")
    await tap(bram, "Send my dice")
    await expect(tv.locator("#results")).to_contain_text("(5 vs 11, needed 12): Bram Oake")

    table.run("undo")
    await expect(tv.locator("#results")).not_to_contain_text("(5 vs 11, needed 12): Bram Oake")
    await expect(bram.locator(".ask")).to_be_visible()
    table.run("ask cancel", "fight mira=1 bram=2 guard=12 warden=1", "ask initiative")
    await expect(mira.locator(".ask")).to_contain_text("Initiative")
    await mira.locator(".ask").get_by_text("I rolled real dice").tap()
    await mira.keyboard.type("88")
    await tap(mira, "Send my dice")
    await expect(bram.locator(".ask")).to_contain_text("Initiative")
    await bram.locator(".ask").get_by_label("or total").fill("3")
    await tap(bram, "Send my dice")
    await expect(bram.locator(".ask")).to_have_count(0)
    await expect(tv.locator(".row .who")).to_have_text(
        ["Mira Vale", "Guard", "Bram Oake", "Warden"]
    )

    await expect(mira).to_have_title("Your turn · Mira Vale")
    await expect(tv.get_by_role("heading", level=1)).to_have_text("Mira Vale’s turn")
    await bram.evaluate("buzzes = []")
    table.run("next")
    await expect(bram).to_have_title("You’re next · Bram Oake")
    await expect(mira).to_have_title("Mira Vale")
    table.run("next")
    await expect(bram.get_by_role("banner")).to_contain_text("Your turn")
    assert await bram.evaluate("buzzes") == [80, [200, 100, 200]]

    table.run(f"handout {picture} titled The sewers")
    await mira.get_by_role("heading", name="The sewers").wait_for()
    await bram.get_by_role("link", name="Handout: The sewers").first.tap()
    for page in pages:
        await expect(page.get_by_alt_text("The sewers")).to_have_js_property("naturalWidth", 2000)
    await table.check_phone(bram)

    table.run("fight end", "session end", "say A new day.")
    await expect(tv.get_by_alt_text("The sewers")).to_have_count(0)
    await mira.get_by_role("link", name="Session 1").tap()
    await expect(mira.get_by_role("main")).to_contain_text("The gate groans open.")
    await mira.wait_for_load_state()
    await table.check_phone(mira)
    await mira.get_by_role("link", name="Back to the table").tap()
    await expect(mira.locator(".confidence")).to_be_visible()
    await go_to(mira, "Table")
    await expect(mira.locator("#unread")).to_be_hidden()


async def test_a_double_tap_counts_once_and_a_later_tap_counts_again(table):
    mira = await table.open("Mira Vale")
    await choose_agility(mira)
    await mira.clock.pause_at(await mira.evaluate("Date.now() / 1000 + 20"))
    await mira.evaluate("const big = document.querySelector('.big'); big.click(); big.click()")
    await expect(mira.get_by_role("status")).to_contain_text("Mira Vale rolls")
    await mira.get_by_role("group", name="Attribute", exact=True).get_by_label("Agility").check()
    await mira.locator(".big").first.dispatch_event("click")  # The reply came between two taps.
    assert await mira.locator("body.sending").count() == 0
    assert rolls(table) == 1
    await tap(mira, "Roll")
    await expect(mira.locator(".report")).to_have_count(2)
    assert rolls(table) == 2


async def test_a_request_whose_reply_is_lost_is_sent_again_and_counts_once(table):
    table.expects_failures = True
    mira = await table.open("Mira Vale")
    sent = []

    async def lose_the_first_reply(route):
        if "which_dice" not in (request := route.request.post_data_json):
            sent.append(request)
        if len(sent) != 1 or request != sent[0]:
            await route.continue_()
        else:
            await route.fetch(headers=route.request.headers | {"origin": table.origin})
            await route.abort()

    await mira.route("**/request", lose_the_first_reply)
    await choose_agility(mira)
    await tap(mira, "Roll")
    await expect(mira.get_by_role("status")).to_contain_text("The desk has it")
    assert len(sent) == 2 and sent[0] == sent[1]
    assert rolls(table) == 1


async def test_a_player_spends_their_own_points(table):
    table.run("roll mira agi vs hard rolled 2")
    mira = await table.open("Mira Vale")
    await go_to(mira, "Sheet")
    await mira.get_by_text("Boost your 2").tap()
    await tap(mira, "Spend")
    await expect(mira.get_by_role("status")).to_have_text(
        "Choose first: Plot Points (you need 12)."
    )
    await mira.get_by_label("2 PP: 4").check()
    await tap(mira, "Spend")
    await expect(mira.get_by_role("banner")).to_contain_text("4 Plot Points")


async def test_an_update_keeps_typing_choices_focus_and_scroll(table):
    mira = await table.open("Mira Vale")
    await choose_agility(mira)
    await mira.get_by_text("I rolled real dice").tap()
    await mira.keyboard.type("1")
    field = mira.get_by_label("Die 1, d10")
    place = await field.bounding_box()
    table.run("pp mira -1", "roll mira str vs easy", "give mira rope", "say Hurry.")
    await expect(mira.locator("#latest")).to_contain_text("Hurry.")
    await expect(field).to_be_focused()
    assert (await field.bounding_box())["y"] == pytest.approx(place["y"], abs=2)
    await mira.keyboard.type("0")
    await tap(mira, "Send my dice")
    await expect(mira.get_by_role("status")).to_contain_text("Mira Vale rolls 10")


async def test_only_what_is_new_is_announced(table):
    table.run("say Old news.", "roll mira agi rolled 4")
    mira = await table.open("Mira Vale")
    table.run("roll mira agi rolled 4")
    await expect(mira.get_by_role("log").locator("p")).to_have_text([re.compile("rolls 4")])


async def test_a_phone_that_slept_catches_up_by_itself(table):
    table.expects_failures = True
    mira = await table.open("Mira Vale")
    table.run("share off")
    await expect(mira.get_by_role("alert")).to_contain_text("Cut off")
    await mira.context.set_offline(True)
    table.run("tell mira You were robbed", f"share 127.0.0.1:{table.port}")
    await mira.clock.fast_forward("01:00:00")
    await mira.context.set_offline(False)
    await expect(mira.locator("#unread")).to_contain_text("You were robbed")
    await expect(mira.locator("#connection")).to_be_empty()


async def test_a_stream_that_has_silently_died_is_replaced(table):
    first_stream_is_deaf = """
        const real = fetch;
        window.fetch = async (...request) => {
            const response = await real(...request);
            window.fetch = real;
            window.isDeaf = true;
            return new Response(response.body.pipeThrough(new TransformStream({ transform() {} })));
        };"""
    mira = await table.open("Mira Vale", first_stream_is_deaf)
    table.run("say Are you there?")
    await mira.clock.run_for(45_000)
    await expect(mira.locator("#latest")).to_contain_text("Are you there?")
    assert await mira.evaluate("isDeaf")


async def test_a_hidden_tab_gives_up_its_stream_and_catches_up(table):
    hiding = "Object.defineProperty(document, 'hidden', {get: () => window.isHidden ?? false});"
    mira = await table.open("Mira Vale", hiding)
    change = "isHidden = {}; document.dispatchEvent(new Event('visibilitychange'))"
    await mira.evaluate(change.format("true"))
    async with asyncio.timeout(20):
        while table.desk.sharing.connected:
            await asyncio.sleep(0.02)
    table.run("say While you were out")
    await mira.evaluate(change.format("false"))
    await expect(mira.locator("#latest")).to_contain_text("While you were out")


async def test_a_replaced_link_says_so_and_keeps_nothing(table):
    table.expects_failures = True
    table.run("tell mira Xyzzy")
    mira = await table.open("Mira Vale")
    assert "Xyzzy" in await mira.content()
    table.run("share new mira")
    await expect(mira.get_by_role("alert")).to_contain_text("no longer works")
    await mira.clock.run_for(5_000)
    assert not {"Xyzzy", "Mira", "Agility"} & set(re.findall(r"\w+", await mira.content()))


async def test_users_text_stays_text(table):
    mira, tv = await table.open("Mira Vale"), await table.open("TV")
    table.run(
        f'rename guard "{HOSTILE}"',
        f'give mira "{HOSTILE}"',
        f'effect mira "{HOSTILE}" public',
        f"tell mira \"'>{HOSTILE}",
        f'say "</blockquote>{HOSTILE} {{{{ 6 * 7 }}}}"',
    )
    for page in (mira, tv):
        for _ in ("as an update", "as a whole page"):
            await expect(page.locator(".aloud")).to_contain_text(HOSTILE + " {{ 6 * 7 }}")
            await expect(page.locator("#order")).to_contain_text(HOSTILE)
            await expect(page.locator("img")).to_have_count(0)
            await page.reload()


async def test_a_phone_that_cannot_vibrate_chimes_for_a_turn_and_an_ask(table):
    like_an_iphone = """navigator.vibrate = undefined; window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };"""
    mira = await table.open("Mira Vale", like_an_iphone)
    await go_to(mira, "Table")
    table.run("ask mira agi")
    await expect(mira.locator(".ask")).to_be_visible()
    assert await mira.evaluate("tones") == 2
    await mira.get_by_label("Chime").uncheck()
    table.run("ask cancel", "fight mira=9 guard=1")
    await expect(mira).to_have_title("Your turn · Mira Vale")
    assert await mira.evaluate("tones") == 2
