"""Spells and items from other tools' files, in the library and at the table."""

import pytest

from gmdesk.systems.fifth.statblock.files.spell_prose import spell_lines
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
    assert spell_lines("Test", text, lasts=False).get("does", "") == steps


SAVE = "The target must make a Wisdom saving throw. "
FAILS = "On a failed save, the target takes 4d8 cold damage"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (
            f"A blade glows. As a bonus action, you can shatter it. {SAVE}{FAILS}.",
            {"again": "save wis: 4d8 cold"},
        ),
        (
            f"{SAVE}{FAILS}. On a successful save, it takes 2d8 cold damage.",
            {"does": "save wis: 4d8 cold; else: 2d8 cold"},
        ),
        (
            f"{SAVE}{FAILS} and is stunned. It can make a Wisdom saving throw at the end of each"
            " of its turns.",
            {"does": "save wis: 4d8 cold; effect stunned repeats"},
        ),
        (
            f"{SAVE}{FAILS}. If the target is missing any of its hit points, it instead takes 4d10"
            " cold damage. The spell's damage increases by one die when you reach 5th level.",
            {"does": "save wis: if hurt: {4+1*(tier-1)}d10 cold; else: {4+1*(tier-1)}d8 cold"},
        ),
        (
            f"{SAVE}{FAILS}. Next dawn it loses 2d6 teeth. At Higher Levels. It loses 1d6 more.",
            {
                "does": "save wis: 4d8 cold",
                "unplayed": "Next dawn it loses 2d6 teeth."
                " Add any dice for a higher level yourself.",
            },
        ),
        (
            "The next time you hit with a melee weapon attack, it deals an extra 2d6 cold damage."
            " Additionally, the target must succeed on a Strength saving throw or be restrained.",
            {
                "does": 'effect "test" melee damage +2d6 cold once when hitting: save str:'
                " effect restrained"
            },
        ),
    ],
)
def test_what_comes_later_or_besides_is_played_in_its_place_or_quoted(text, lines):
    assert spell_lines("Test", text, lasts=True) == {"unplayed": ""} | lines


def test_a_spell_that_acts_later_harms_nobody_as_it_is_cast(table, tmp_path):
    lasts = [{"type": "timed", "duration": {"type": "minute", "amount": 1}}]
    text = f"A blade glows. As a bonus action, you can shatter it. {SAVE}{FAILS}."
    spell = fivetools_spell(name="Glass Edge", entries=[text], duration=lasts)
    saved(tmp_path / "book.json", {"spell": [spell]})
    play(table, "library add book.json", "cast ilya glass edge")
    assert not any(each.damage.total for each in table.game.characters.values())
    play(table, "cast ilya glass edge ogre ogre=1 rolled 1 2 3 4")
    assert table.game.npcs[0].damage.total == 10


SWORD = "<item><name>Rime</name><type>M</type><dmg1>1d8</dmg1><dmgType>S</dmgType>{}</item>"
PARTS = {"parts": [["1d8 + @mod", "slashing"], ["1d6", "cold"]]}


@pytest.mark.parametrize(
    ("file", "faces", "damage"),
    [
        (compendium(SWORD.format("")), "3", 0),
        (compendium(SWORD.format("<detail>rare</detail>")), "3", 3),
        (
            compendium(SWORD.format("<text>It has a +2 bonus to attack and damage rolls.</text>")),
            "3",
            5,
        ),
        (item("Rime", "weapon", "", rarity="Rare", actionType="mwak", damage=PARTS), "3 4", 7),
    ],
)
def test_a_magic_weapon_has_its_bonus_and_dice_and_hurts_a_werewolf(
    table, tmp_path, file, faces, damage
):
    saved(tmp_path / "hoard", file)
    play(table, "library add hoard", "add werewolf", "give ilya Rime", "wield ilya rime")
    play(table, f"attack ilya werewolf rolled 18 / {faces}")
    assert table.game.npcs[1].damage.total == damage
    play(table, "take ilya Rime")
    assert "no longer has" in refusal(table, "attack ilya werewolf")
