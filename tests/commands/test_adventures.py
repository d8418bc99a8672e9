"""The bundled adventures, played from cover to cover through the commands on their pages."""

import re
import shutil

import pytest

from gmdesk.adventure.check import inline_code
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import bundled, locate
from gmdesk.desk.check_files import check
from gmdesk.desk.notes.live_page import is_live
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from tests.engine.table import CASES, attempt, play


def choose(desk, code):
    """As a GM would: when the dice have put someone down or spent their action, make way first."""
    for _ in range(len(desk.game.characters) + 1):
        if (reply := attempt(desk, code)).ok:
            return
        if any(state in reply.text for state in ("knocked out", "dying", "dead")):
            play(desk, "heal all 99")
        else:
            assert "action" in reply.text or "surprised" in reply.text, f"{code}: {reply.text}"
            play(desk, "next")
    pytest.fail(f"{code}: {reply.text}")


def play_through(desk):
    adventure, commands = desk.adventure(), desk.system.commands()
    offers = [
        (scene, code)
        for scene, _, code in inline_code(adventure)
        if is_live(commands, code) and (code == "fight" or not commands.named(code))
    ]
    for scene in adventure.story[1:]:
        play(desk, "scene next", "aloud")
        assert desk.game.scene_key == scene.key
        for code in (code for page, code in offers if page.key == scene.key):
            choose(desk, code)


@pytest.mark.parametrize("name", [each.name for each in bundled()])
def test_it_plays_from_the_first_scene_to_the_last(name, tmp_path):
    with open_desk(Saves(tmp_path), "game", adventure=name, seed=1) as desk:
        play_through(desk)
        assert desk.save.last > len(desk.adventure().scenes) + 25
        assert desk.campaign.threads(done=True)
        assert not desk.game.fight
        assert not desk.game.in_session


@pytest.fixture(scope="module")
def blackoon():
    desk = scratch_desk(load(locate("blackoon")), seed=2)
    play_through(desk)
    return desk


def test_blackoon_leaves_a_campaign_to_go_on_with(blackoon):
    game, campaign = blackoon.game, blackoon.campaign
    assert all(len(campaign.told(one.id)) >= 2 for one in game.party)
    assert all(one.xp for one in game.party if one.status != "dead")
    assert all(scene.summary for scene in campaign.scenes(1))
    assert [(one.name, one.side) for one in game.npcs] == [
        ("Pim", "ally"),
        ("Sergeant Crake", "ally"),
    ]
    assert len(campaign.threads()) == 3
    assert not game.reminders


def test_blackoon_pays_each_hero_for_each_complication(blackoon):
    adventure = blackoon.adventure()
    files = {scene.file for scene in adventure.scenes}
    pages = "\n".join(file.read_text(encoding="utf-8") for file in files)
    for sheet in adventure.party:
        hero = sheet.name.split()[0].lower()
        for trait in sheet.complications:
            assert re.search(rf"(?m)^\*\*{trait.name}\.\*\*.*`pp {hero} \+", pages), trait.name


def test_blackoon_has_its_own_names_for_a_new_npc():
    desk = scratch_desk(load(locate("blackoon")), seed=1)
    name = play(desk, "new npc").facts["name"]
    assert any(f"| {name} |" in scene.file.read_text("utf-8") for scene in desk.adventure().scenes)


def refused_in(folder, *pages):
    """The commands that `check` objects to, when each page is a list of them."""
    for sheets in ("party.md", "cast.md"):
        shutil.copy(CASES / sheets, folder)
    for number, codes in enumerate(pages):
        lines = "".join(f"- `{code}`\n" for code in codes)
        (folder / f"{number}.md").write_text(f"# Page {number}\n{lines}", encoding="utf-8")
    return [finding.message for finding in check(str(folder))]


@pytest.mark.parametrize(
    ("setting_up", "spending"),
    [
        ("give mira 2 torches", "use mira torch 2"),
        ("give stash rope", "take stash rope"),
        ("give stash rope", "give warden rope from stash"),
        ("counter table Doom 1", "use table doom"),
        ("thread Who rang the bell?", "thread done bell"),
        ("clock Alarm 4", "clock alarm show"),
        ("clock Alarm 4", "clock alarm drop"),
        ("remind 2d The ship sails", "remind drop ship"),
        ("new npc Hob", "remove hob"),
    ],
)
def test_check_lets_two_endings_spend_what_another_page_set_up(tmp_path, setting_up, spending):
    seated = ["add warden"]
    assert refused_in(tmp_path, seated, [setting_up], [spending], [spending]) == []
    assert refused_in(tmp_path, seated, [spending], [setting_up], []) == []
    assert len(refused_in(tmp_path, seated, [spending], [], [])) == 1


def test_check_follows_people_off_stage_and_things_from_hand_to_hand(tmp_path):
    meeting = ["new npc Hob", "give hob 3 eggs", "remove hob", "give warden key"]
    later = ["add hob", "give mira egg from hob", "give mira key from warden", "use mira key"]
    assert refused_in(tmp_path, meeting, later) == []


def test_check_blames_the_mistake_and_not_someones_absence(tmp_path):
    (message,) = refused_in(tmp_path, ["give mira crown from warden"])
    assert "Warden has no “crown”" in message


def test_check_refuses_more_than_any_page_gives(tmp_path):
    (message,) = refused_in(tmp_path, ["give mira 4 gold"], ["take mira 5 gold"])
    assert "has 4 gold" in message
