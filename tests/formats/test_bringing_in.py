"""Every way in: `import`, `update`, the library and an adventure's folder."""

import pytest

from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from tests.engine.table import play, refusal, shown
from tests.formats.files import (
    armor,
    attacks,
    beyond,
    class_,
    compendium,
    effect,
    fivetools,
    fivetools_spell,
    foundry,
    foundry_rogue,
    item,
    modifier,
    monster_xml,
    official,
    pdf,
    saved,
    weapon,
)


@pytest.fixture
def party(tmp_path):
    (folder := tmp_path / "party").mkdir()
    pdf(folder / "wren.pdf", official())
    saved(folder / "ottilie.json", beyond())
    saved(folder / "pike.json", foundry_rogue())
    return folder


def test_a_folder_is_shown_and_then_seated_in_one_step(desk, party):
    text = play(desk, "import party").text
    assert "Hit Points 28 = 22 from Hit Dice + 6 Con" in text and not desk.game.characters
    assert "Worked out for Wren" not in text
    assert "Worked out for Pike" in play(desk, "import pc party").text
    assert [each.name for each in desk.game.party] == ["Ottilie", "Pike", "Wren"]
    play(desk, "undo")
    assert not desk.game.characters


def test_one_bad_file_in_a_folder_costs_no_other(desk, party):
    pdf(party / "scan.pdf", {})
    saved(party / "package.json", {"name": "left-pad", "version": "1.0"})
    assert len(play(desk, "import pc party").warnings) == 2 and len(desk.game.party) == 3


def test_update_keeps_what_happened_and_what_was_added_at_the_desk(desk, party):
    play(desk, "import pc party", "hurt wren 5", "hurt ottilie 3", "cast wren cure wounds ottilie")
    play(desk, "set wren attack Sling +2 1d4 bludgeoning", "give wren idol", "take wren 200 gold")
    play(desk, "set ottilie ac 17", "counter wren Luck 2", "rename pike Shiv")
    pdf(party / "wren.pdf", official(ClassLevel="Cleric 4", HPMax="35", **{"SlotsTotal 20": "3"}))
    saved(party / "ottilie.json", beyond(baseHitPoints=28, classes=[class_("Fighter", 4)]))
    saved(party / "pike.json", foundry_rogue(4))
    before, text = desk.game, play(desk, "update party").text
    assert "27" in text and "35" in text and "Sling" not in text
    assert shown(desk, "wren", "hp", "max_hp") == (30, 35)
    assert (shown(desk, "ottilie", "ac", "max_hp"), shown(desk, "shiv", "max_hp")) == ((17, 36), 31)
    page = play(desk, "show wren").text
    assert all(each in page for each in ("Sling", "idol", "1,000 gold", "Luck"))
    slots = {it.name: (it.held, it.full) for it in desk.game.party[2].own_counters}
    assert (slots["1st-level Slots"], slots["2nd-level Slots"]) == ((3, 4), (3, 3))
    play(desk, "undo")
    assert desk.game == before


@pytest.mark.parametrize(("rules", "added"), [("cortex", "Guns d8"), ("5e", "attack Sling +2 1d4")])
def test_what_was_added_outlasts_several_updates_and_a_restart(tmp_path, rules, added):
    saves, file = Saves(tmp_path / "saves"), tmp_path / "party.md"
    with open_desk(saves, "game", rules=rules) as desk:
        play(
            desk,
            "new pc Zed",
            f"write zed {file}",
            "remove zed",
            f"import pc {file}",
            f"set zed {added}",
        )
    for note in ("Tall.", "Taller."):
        file.write_text(f"{file.read_text()}Notes: {note}\n")
        with open_desk(saves, "game") as desk:
            page = play(desk, f"update {file}", "show zed").text
            assert note in page and added.removeprefix("attack ").split()[0] in page


def test_where_the_desk_and_the_file_both_changed_a_figure_the_file_holds(desk, party):
    play(desk, "import pc party", "set wren ac 19")
    pdf(party / "wren.pdf", official(AC="20"))
    assert "19" in play(desk, "update party/wren.pdf").text and shown(desk, "wren", "ac") == 20


def test_a_folder_of_bestiaries_goes_in_the_library(desk, tmp_path):
    (folder := tmp_path / "books").mkdir()
    saved(
        folder / "a.json",
        {"monster": [{"name": "Old Crab", "_copy": {"name": "Gutter Crab"}}, fivetools()]},
    )
    saved(folder / "b.xml", compendium(monster_xml()))
    assert not play(desk, "library add books").warnings
    assert shown(play(desk, "add old crab") and desk, "old", "hp", "ac") == (13, 15)


def test_an_adventure_brings_its_party_and_cast_as_they_are(tmp_path, party):
    saved(tmp_path / "README.md", "---\nrules: 5e\n---\n# The Gutters\n\nIt rains.\n")
    saved(tmp_path / "cast.xml", compendium(monster_xml()))
    saved(tmp_path / "settings.json", {"theme": "dark"})
    desk = scratch_desk(rules="5e")
    assert not play(desk, f"adventure {tmp_path}").warnings
    play(desk, "add gutter crab")
    assert shown(desk, "gutter", "ac") == 15 and desk.game.party[-1].name == "Wren"


def test_another_games_save_says_whose_the_file_is(party):
    assert "5e rules" in refusal(scratch_desk(), f"import pc {party / 'wren.pdf'}")


def seated(desk, tmp_path, file):
    play(desk, f"import pc {saved(tmp_path / 'pc.json', file)}", "add ogre")
    return desk.game.party[0].sheet


@pytest.mark.parametrize("copies", [0, 1, 2])
def test_a_paladins_aura_counts_once(desk, tmp_path, copies):
    aura = effect("bonuses.abilities.save", 2, "1", name="Aura of Protection (In Aura)")
    ring = item("Ring", "equipment", effects=[effect("bonuses.abilities.save", 2, "2")])
    paladin = foundry([item("Paladin", "class", levels=6), ring], "character", name="Odo")
    seated(desk, tmp_path, paladin | {"effects": [aura] * copies})
    assert play(desk, "roll odo int save rolled 10").facts["total"] == 13


def test_a_feature_is_known_under_its_heading_and_with_its_choice(desk, tmp_path):
    feats = ("Eldritch Invocations: Agonizing Blast (Eldritch Blast)", "Squeeze")
    held = [item("Warlock", "class", levels=2), *(item(each, "feat") for each in feats)]
    names = [it.name for it in seated(desk, tmp_path, foundry(held, "character")).traits]
    assert "Agonizing Blast" in names and not set(feats) & set(names)


def test_an_enchantment_gives_a_weapon_its_dice(desk, tmp_path):
    lit = effect("damage.base.denomination", 5, "8", type="enchantment", origin="Actor.a")
    hilt = weapon("Hilt", 1, None, "radiant") | {"effects": [lit]}
    held = [hilt, weapon("Twig", None, None, "")]
    sheet = seated(desk, tmp_path, foundry(held, "character"))
    assert attacks(sheet)["Hilt"][1] == "1d8+2 radiant"
    assert "no damage" in sheet.actions[1].unplayed


@pytest.mark.parametrize(
    ("file", "dice"),
    [
        (beyond(modifiers={"race": [modifier("advantage", "stealth")]}), "2d20kh1"),
        (beyond(inventory=[armor("Plate", 3, 18, stealthCheck=2)]), "2d20kl1"),
        (foundry([], "character", skills={"ste": {"roll": {"mode": 1}}}), "2d20kh1"),
        (foundry([item("Mail", "equipment", equipped=True, stealth=True)], "character"), "2d20kl1"),
    ],
)
def test_what_is_worn_or_inborn_bears_on_a_skill(desk, tmp_path, file, dice):
    seated(desk, tmp_path, file)
    assert dice in play(desk, "roll party stealth").text


def test_a_hero_of_2024_has_its_spells_at_any_table(desk):
    play(desk, "new pc Noa cleric 3 wis 10 hp 30 edition 2024", "new pc Old cleric 3 wis 10")
    play(
        desk,
        "hurt noa 20",
        "cast noa cure wounds noa rolled 1 2",
        "cast old cure wounds noa rolled 4",
    )
    assert shown(desk, "noa", "hp") == 17


def test_a_spell_that_only_the_sheet_names_is_pointed_to_the_library_once(desk):
    assert play(desk, "new pc Noa cleric 3", "set noa spells Cure Wonds").warnings
    assert not play(desk, "set noa ac 15").warnings
    assert "library add" in refusal(desk, "cast noa cure wonds noa")


def test_update_names_the_new_spell_and_what_it_overrules(desk, tmp_path):
    spells = {f"Spells 101{n}": it for n, it in enumerate(("Spiritual Weapon", "Shield of Faith"))}
    play(desk, f"import pc {pdf(tmp_path / 'w.pdf', official(**spells))}", "set wren hp 32")
    pdf(tmp_path / "w.pdf", official(HPMax="35", **spells, **{"Spells 1099": "Aid"}))
    reply = play(desk, "update w.pdf")
    assert "… → …, Aid" in reply.text and "set here: Hit Points 32" in reply.warnings[0]


def test_a_web_address_is_told_to_be_exported(desk):
    assert "Export the sheet" in refusal(desk, "import https://example.com/characters/1")


def test_a_folders_packs_are_read_and_what_they_hide_is_said(desk, tmp_path):
    (tmp_path / "packs").mkdir()
    saved(tmp_path / "packs" / "all.db", foundry(name="Ogre") | {"items": []})
    reply = play(desk, "library add packs")
    assert "own is not used for Ogre" in reply.text and "no actions" in reply.warnings[0]


def test_another_games_library_takes_no_spells(tmp_path):
    file = saved(tmp_path / "book.json", {"spell": [fivetools_spell()]})
    desk = scratch_desk(rules="cortex", saves=tmp_path / "saves")
    assert "for another game" in refusal(desk, f"library add {file}")


def test_a_versatile_magic_weapon_is_named_without_its_remark(desk, tmp_path):
    blade = weapon("Rime Blade", 1, 8, "cold", properties=["ver", "mgc"])
    seated(desk, tmp_path, foundry([blade], "character"))
    reply = play(desk, "wield toll rime", "attack toll ogre with rime blade")
    assert "with Rime Blade (magical)" in reply.text
