import pytest
from textual import events

from gmdesk.desk.reviewing.review import Follower
from gmdesk.storage import Save
from gmdesk.ui.players.screen import PlayersApp
from gmdesk.ui.settings import Settings
from tests.ui.conftest import Gm, launch, saves  # noqa: F401  (fixtures)


@pytest.fixture
def at_the_log(launch, table):  # noqa: F811
    return lambda size=(80, 24): launch(table.desk, size)


def listed(gm):
    """The tab alone, without the results under it."""
    return "\n".join(line.plain for line in gm.app.desk_screen.tab.entries.lines)


async def settle(gm, *keys):
    await gm.press(*keys)
    await gm.app.workers.wait_for_complete()
    await gm.app.settle()


async def test_the_whole_log_scrolls_and_keeps_its_place(table, at_the_log):
    table.play(*(f"note number {n}." for n in range(150)))
    async with at_the_log() as gm:
        await settle(gm, "f4", "escape")
        assert "number 149." in listed(gm)
        await settle(gm, "home")
        assert "Now at the table: Mira Vale" in listed(gm)
        await settle(gm, "pagedown", "pagedown")
        chosen = gm.app.desk_screen.tab.entries.chosen
        await gm.run("roll 2d6")
        await settle(gm)
        assert gm.app.desk_screen.tab.entries.chosen == chosen
        await settle(gm, "f4", "end")
        assert "2d6[" in listed(gm)


async def test_it_filters_as_one_types_and_suggests(table, at_the_log):
    table.play("scene [/] Stair", "roll mira d8 vs 3 rolled 1", "roll bram d8", "undo")
    async with at_the_log() as gm:
        await settle(gm, "f4", "escape")
        assert "[/] Stair" in listed(gm)
        assert "[undone] Bram" in listed(gm)
        for key, letter in [("slash", "/"), *zip("is:bo", "is:bo", strict=True)]:
            gm.app.post_message(events.Key(key, letter))  # In one burst, as a quick typist's come.
        await gm.sees("1 found")
        await settle(gm)
        assert "botch" in listed(gm)
        assert "Bram" not in listed(gm)
        await settle(gm, *" who:wardne")
        assert "Did you mean Warden?" in listed(gm)


async def test_an_entry_opens_on_its_dice_and_its_moment(table, at_the_log):
    table.play("fight mira=9 guard=3", "attack mira guard rolled 2 3 / 4 / 1", "boost mira 2")
    table.play("fight end", "remove guard")
    game = table.desk.game
    async with at_the_log((100, 40)) as gm:
        await settle(gm, "f4", "escape", "up", "up", "up", "enter")
        for told in ("Agility d10[2] + Swords d10[3] + 2 PP = 7", "hit 96%", "-2 (boost)"):
            assert told in gm.screen
        assert "Guard" in gm.screen.partition("The queue then")[2]
        assert gm.game == game


async def test_stars_annotations_and_figures(table, at_the_log):
    table.play("roll mira d8 vs 3")
    async with at_the_log((160, 48)) as gm:
        await settle(gm, "f4", "escape", "asterisk", "ctrl+r")
        await gm.run("[b]Well")
        assert "★" in listed(gm)
        assert "✎ [b]Well" in listed(gm)
        await gm.click("Figures")
        await gm.sees("Spotlight")
    assert table.log("is:starred")[0]["annotation"] == "[b]Well"


async def test_an_export_asks_before_it_overwrites(table, at_the_log, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table.play("say A bell tolls.")
    page = tmp_path / "night-players-recap.html"
    page.write_text("mine")
    async with at_the_log() as gm:
        await settle(gm, "f4", "escape")
        for answer, kept in ((["enter"], True), (["down", "enter"], False)):
            for key, question in (("ctrl+o", "Players’"), ("enter", "Write"), ("enter", "exists")):
                await gm.press(key)
                await gm.sees(question)
            await settle(gm, *answer)
            await settle(gm)
            assert (page.read_text() == "mine") == kept
    assert "A bell tolls." in page.read_text()


async def test_the_menu_exports_one_players_recap(table, at_the_log, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table.play("tell mira Run", "tell bram Hide")
    async with at_the_log() as gm:
        await settle(gm, "f4", "escape")
        for keys, question in (
            (["ctrl+o"], "One player’s"),
            (["down", "down", "enter"], "Whose"),
            (["enter"], "Write"),
            (["enter"], "Wrote"),
        ):
            await gm.press(*keys)
            await gm.sees(question)
    page = (tmp_path / "night-mira-vale-recap.html").read_text("utf-8")
    assert "Run" in page
    assert "Hide" not in page


@pytest.mark.parametrize("size", [(80, 24), (160, 48), (40, 10), (30, 6)])
async def test_watch_follows_a_crowded_fight(table, tmp_path, size):
    app = PlayersApp(Follower(Save(table.folder)), Settings(tmp_path / "config"))
    async with app.run_test(size=size) as pilot:
        view = Gm(pilot)
        table.play("add guard x40", "hide warden", "fight", "join warden=99", "say [/] A bell")
        await view.sees("A bell")
        table.play("aloud off", *["next"] * 35, "roll mira d8 rolled 7")
        active = table.desk.game.active.known_as
        await view.sees(f"{active}’s turn")
        if size >= (80, 24):
            await view.sees("d8[7]")
            assert view.screen.count(f"▶ {active}") == 2
        assert "Warden" not in view.screen
