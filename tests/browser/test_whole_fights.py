"""Fights in which the GM types nothing for the PCs, and the TV beside them, in two browsers."""

from contextlib import ExitStack

import pytest
from PIL import Image

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from tests.browser.drivers import ENGINES, PHONE, TV, Page
from tests.browser.poor_wifi import MISHAPS, poor_wifi
from tests.engine.table import play
from tests.web.phones import share

ATTACK = "#acts > [open]"
CUT_SHORT = """const screen = document.documentElement.getBoundingClientRect();
return [...document.querySelectorAll("h1, .coming, .who, .state > *, .figure, .facts > .tag")]
    .filter((each) => each.getClientRects().length)
    .filter((each) => {
        const own = each.getBoundingClientRect();
        const room = (each.closest(".row, .hero") ?? each).getBoundingClientRect();
        const box = (each.closest("[data-fit]") ?? each).getBoundingClientRect();
        return each.scrollWidth > each.clientWidth + 1 && each.clientWidth
            || [room, box, screen].some((it) => own.right > it.right + 1 || own.left < it.left - 1
                || own.bottom > it.bottom + 1);
    })
    .map((each) => each.textContent)"""


@pytest.fixture(scope="module", params=ENGINES)
def drivers(request):
    """Two phones and a TV."""
    with ExitStack() as stack:
        yield [stack.enter_context(ENGINES[request.param](size)) for size in (PHONE, PHONE, TV)]


@pytest.fixture
def open_pages(drivers, tmp_path):
    """Gives a shared desk, and a page for each of the first two PCs and for the TV."""
    pages = []

    def opened(*lines, link=lambda url: url, **game):
        desk = stack.enter_context(open_desk(Saves(tmp_path), "game", seed=5, **game))
        play(desk, *lines)
        *seats, tv = (each.url for each in share(desk).values())
        urls = (link(seats[0]), seats[1], tv)
        pages.extend(Page(driver, desk, url) for driver, url in zip(drivers, urls, strict=True))
        assert pages[0].run("return innerWidth") == PHONE[0]
        return desk, *pages

    with ExitStack() as stack:
        yield opened
        for page in pages:
            assert page.run("return window.errors ?? []") == []
            assert page.run("return document.documentElement.scrollWidth <= innerWidth")
            page.driver.get("about:blank")


def typed_by_the_gm(desk, since):
    entries = map(desk.save.entry, range(since + 1, desk.save.last + 1))
    return [each.line for each in entries if not each.author]


def test_a_fight_in_fifth_edition(open_pages):
    desk, sera, ilya, tv = open_pages(
        "new pc Sera paladin 7 ac 18 hp 60 str 18 attack Longsword +7 1d8+4 slashing",
        "new pc Ilya wizard 7 ac 12 hp 30 int 18",
        "set ilya spells Haste, Shield, Fireball",
        "add ogre x2",
        rules="5e",
    )
    start = play(desk, "ask initiative").entry.number
    sera.throw(".ask", 20)
    ilya.throw(".ask", 19)
    foes = ["init ogre1 2", "init ogre2 1"]
    play(desk, *foes)

    sera.tap(f"{ATTACK} .chip", "Ogre 1")
    sera.tap(f"{ATTACK} summary", "Add to it")
    sera.tap(f"{ATTACK} .chip", "Advantage")
    sera.throw(ATTACK, 2, 20)
    sera.tap("#answers summary", "Add Divine Smite")
    sera.send("#answers [open] .big", "Use")
    sera.sees("#answers summary", "Roll the damage: 2d8+4+4d8")
    sera.throw("#answers > [open]", *[8] * 6)
    sera.sees(f"{ATTACK} summary", "Attack again")
    sera.tap(f"{ATTACK} .chip", "Ogre 1")
    sera.throw(ATTACK, 15)
    sera.throw("#answers > [open]", 8)
    tv.sees(".fallen", "dead: Ogre 1")
    sera.send("button", "End my turn")

    ilya.tap("#acts summary", "Cast a spell")
    for choice in ("Haste", "Sera"):
        ilya.tap(f"{ATTACK} .chip", choice)
    ilya.until(lambda: not ilya.find(f"{ATTACK} .real"), "a spell with no dice")
    ilya.send(f"{ATTACK} .big", "Cast")
    ilya.send("button", "End my turn")

    foes += ["attack ogre2 ilya rolled 8 / 1 1"]
    play(desk, foes[-1])
    ilya.sees("#answers b", "Shield: AC 17")
    ilya.send("#answers button", "Cast")
    ilya.tap("nav a", "Sheet")
    ilya.sees("#headline .tag", "AC 17")
    foes += ["attack ogre2 ilya rolled 19 / 8 8", "next"]
    play(desk, *foes[-2:])
    ilya.sees("#answers summary", "Keep concentrating on haste")
    ilya.throw("#answers > [open]", 18)
    sera.until(lambda: "10" in sera.sees(".friends li", "Ilya").text)

    sera.send("button", "End my turn")
    ilya.tap("#acts summary", "Cast a spell")
    for choice in ("Fireball", "Ogre 2", "Level 4"):
        ilya.tap(f"{ATTACK} .chip", choice)
    ilya.throw(ATTACK, *[6] * 9)
    ilya.send("button", "End my turn")
    foes += ["attack ogre2 ilya rolled 19 / 8 8", "next"]
    play(desk, *foes[-2:])
    sera.tap(f"{ATTACK} .chip", "Ogre 2")
    sera.throw(ATTACK, 20)
    sera.throw("#answers > [open]", 8, 8)
    sera.send("button", "End my turn")
    ilya.throw("#answers > [open]", 20)

    assert [each.status for each in desk.game.characters.values()] == ["ok", "ok", "dead", "dead"]
    assert typed_by_the_gm(desk, start) == foes


def test_a_fight_in_cortex_over_a_poor_connection(open_pages):
    with ExitStack() as stack:
        proxies = []

        def by_proxy(url):
            proxies.append(stack.enter_context(poor_wifi(url)))
            return proxies[0][0]

        desk, mira, bram, tv = open_pages(
            "new pc Mira agi d10 str d8 melee d6 athletics d6 weapon Sword d6 W (agi+melee)",
            "new pc Bram str d10 melee d6 weapon Axe d8 W (str+melee)",
            "new npc Thug agi d4 lp 30 str d8 melee d6 weapon Club d6 B (str+melee)",
            "fight mira=9 bram=6 thug=3",
            link=by_proxy,
        )
        start, foes, sent = desk.save.last, [], 0
        while desk.game.npcs[0].status == "ok":
            if desk.game.active.pc:
                page = mira if desk.game.active.name == "Mira" else bram
                page.sees(f"{ATTACK} summary, #acts summary", "Attack")
                if page.find(ATTACK):
                    page.taps = 0
                    page.send(f"{ATTACK} .big", "Roll")
                    assert page.taps == 1
                    sent += 1
                page.send("button", "End my turn")
                sent += 1
            else:
                foes += ["attack thug mira rolled 4 3 / 1 / 4", "next"]
                play(desk, foes[-2])
                mira.tap("#answers summary", "Soak")
                mira.tap("#answers [open] .chip", "1 PP")
                mira.send("#answers [open] .big", "Spend")
                sent += 1
                play(desk, foes[-1])
        tv.sees(".fallen")
        assert foes and typed_by_the_gm(desk, start) == foes
        assert desk.save.last - start == len(foes) + sent
        assert all(proxies[0][1][each] for each in (*MISHAPS, "stream cut"))


def test_the_tv_cuts_nothing_short_and_gives_a_picture_the_stage(open_pages, tmp_path):
    desk, *_, tv = open_pages("scene sea gate", adventure="blackoon")
    play(desk, "fight turnkey x12 crake", "join arbalist x6 mob", "attack dunna turnkey2 force")
    play(desk, *(f"effect all {each} public" for each in ("frightened", "poisoned", "bewildered")))
    tv.until(lambda: tv.run("return document.querySelectorAll('.row .tag').length") >= 3 * 19)
    assert tv.run(CUT_SHORT) == []
    assert (
        tv.run("return parseFloat(getComputedStyle(document.querySelector('.row .tag')).fontSize)")
        > 14
    )

    Image.new("RGB", (1600, 900)).save(tmp_path / "map.png")
    play(desk, f"handout {tmp_path}/map.png titled The harbour", "next", "aloud")
    tv.sees("#shown .aloud")
    drawn = "const it = document.querySelector('img'); return it?.naturalWidth && it"
    picture = tv.until(lambda: tv.run(drawn))
    width, height = tv.run("return [arguments[0].offsetWidth, arguments[0].offsetHeight]", picture)
    assert min(height, width * 9 / 16) >= 0.75 * tv.run("return innerHeight")
    assert tv.run(CUT_SHORT) == [] and tv.find("h1").text.endswith("turn")
    play(desk, "handout off harbour from nim")
    tv.until(lambda: not tv.find("img"))


def test_a_new_passage_opens_at_its_top(open_pages):
    desk, *_, tv = open_pages("scene next", adventure="blackoon")
    scrolled = "return document.getElementById('shown').scrollTop"
    for word in ("First", "Second"):
        play(desk, f"say {word}{' and on' * 250}", "roll party agi vs hard")
        play(desk, "fight turnkey x20" if word == "First" else "next", f"say {word}{' on' * 600}")
        tv.sees(".aloud", f"{word} on on")
        assert tv.run(scrolled) == 0
        tv.run("document.getElementById('shown').scrollTop = 99")
        assert tv.run(scrolled) > 0


def test_a_dead_link_and_a_browser_that_is_too_old_are_told_so(open_pages):
    desk, page, *_ = open_pages("new pc Ann", "new pc Ben")
    assert not page.find("#too-old") and "Chrome 87" in share(desk, "share")["Ann"].get().text
    page.driver.get(page.driver.current_url.rsplit("/", 2)[0] + "/replaced/")
    assert (
        page.sees("h1", "This link opens nothing").value_of_css_property("text-align") == "center"
    )
