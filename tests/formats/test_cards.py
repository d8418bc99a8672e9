"""Spells and items from other tools' files, in the library and at the table."""

import pytest

from gmdesk.systems.fifth.statblock.files.cards import spell_steps
from tests.engine.table import play, refusal
from tests.formats.files import CINDERS, HIGHER, compendium, fivetools_spell, item, saved

FIGHT_CLUB = f"""<spell><name>Cinder Bloom</name><level>2</level><time>1 action</time>
<text>{CINDERS}</text><text>The embers smell of cloves.</text>
<text>At Higher Levels: {HIGHER}</text></spell>"""
TEXT = f"<p>{CINDERS}</p><p>The embers smell of cloves.</p><p>At Higher Levels. {HIGHER}</p>"
FIFTH_BITS = {
    "name": "Cinder Bloom",
    "level": 2,
    "casting_time": "1 action",
    "higher_level": [HIGHER],
}


@pytest.fixture
def table(desk):
    play(desk, "new pc Ilya wizard 7 ac 12 hp 44 int 18 dex 16", "add ogre")
    return desk


@pytest.mark.parametrize(
    "file",
    [
        {"spell": [fivetools_spell()]},
        compendium(FIGHT_CLUB),
        item("Cinder Bloom", "spell", TEXT, level=2, activation={"type": "action"}),
        [FIFTH_BITS | {"desc": [CINDERS, "The embers smell of cloves."]}],
    ],
)
def test_a_spell_is_kept_whole_and_played(table, tmp_path, file):
    saved(tmp_path / "book", file)
    assert "library add" in refusal(table, "import npc book")
    assert "Added 1 spell: Cinder Bloom" in play(table, "library add book").text
    assert "smell of cloves" in play(table, "show cinder bloom").text
    reply = play(table, "cast ilya cinder bloom ogre level 3 ogre=1 rolled 2 2 2 2")
    assert table.game.npcs[0].damage.total == 8 and "show cinder bloom" in str(reply)
    assert [it.name for it in table.game.party[0].own_counters if it.held < it.full] == [
        "3rd-level Slots"
    ]
    play(table, "library remove cinder bloom", "undo", "redo")
    assert "Cinder" not in refusal(table, "cast ilya cinder bloom ogre").replace("cinder", "")


def test_the_srds_wording_goes_on_its_card_and_changes_no_play(table, tmp_path):
    saved(tmp_path / "srd.json", {"spell": [fivetools_spell(name="Fireball", level=3)]})
    card = play(table, "library add srd.json", "show fireball").text
    assert "8d6 fire" in card and "smell of cloves" in card
    play(table, "cast ilya fireball ogre ogre=1 rolled 1 1 1 1 1 1 1 1")


def test_a_spell_that_cannot_be_read_still_takes_its_slot_and_concentration(table, tmp_path):
    lasts = [{"type": "timed", "duration": {"type": "minute", "amount": 10}, "concentration": True}]
    spell = fivetools_spell(name="Moth Choir", entries=["Moths sing."], duration=lasts)
    saved(tmp_path / "book.json", {"spell": [spell]})
    reply = play(table, "library add book.json", "cast ilya moth choir")
    assert "show moth choir" in str(reply) and "oncentrat" in reply.text


def test_a_weapon_from_the_library_can_be_wielded(table, tmp_path):
    fang = {"name": "Dawn Fang", "type": "M", "dmg1": "1d8", "dmgType": "R", "property": ["F"]}
    saved(
        tmp_path / "hoard.json", {"item": [fang | {"bonusWeapon": "+2", "entries": ["It hums."]}]}
    )
    assert "It hums." in play(table, "library add hoard.json", "show dawn fang").text
    play(table, "give ilya Dawn Fang", "wield ilya dawn")
    facts = play(table, "attack ilya ogre rolled 10 / 3").facts
    assert (facts["total"], facts["damage"]) == (18, 8)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "Make a ranged spell attack against it. On a hit, the target takes 1d8 cold damage."
            " The damage increases by 1d8 when you reach 5th level (2d8).",
            "attack ranged: {1+1*(tier-1)}d8 cold",
        ),
        (
            "A creature regains a number of hit points equal to 2d4"
            " + your spellcasting ability modifier.",
            "heals 2d4+{mod}",
        ),
        (
            "The target must succeed on a Wisdom saving throw or be frightened for 1 minute.",
            "save wis: effect frightened for 10",
        ),
        (
            "Make a ranged spell attack for each bolt. On a hit, the target takes 2d6 fire damage.",
            "",
        ),
        ("If it moves, it must succeed on a Dexterity saving throw or take 1d6 acid damage.", ""),
    ],
)
def test_a_spells_prose(text, steps):
    assert spell_steps(text) == steps
