"""Spells, features and traits, by what a GM and the players see of them."""

import subprocess
import sys

import pytest

from gmdesk.desk.opening import scratch_desk
from gmdesk.systems.fifth.classes import pact_slots, spell_slots
from tests.engine.table import play, refusal, shown
from tests.systems.fifth.life_table import offered

PARTY = (
    "new pc Ilya wizard 7 ac 12 hp 44 int 18 dex 14 con 14",
    "new pc Korg barbarian 7 ac 15 hp 75 str 18 attack Greataxe +7 1d12+4 slashing",
    "new pc Vex rogue 7 ac 16 hp 52 dex 18 attack Rapier +7 1d8+4 piercing",
    "new pc Bran cleric 7 ac 18 hp 66 wis 18",
    "new pc Sera paladin 7 ac 18 hp 60 cha 16 attack Longsword +7 1d8+4 slashing",
    "new npc Dummy ac 10 hp 200",
)


@pytest.fixture
def desk(tmp_path):
    desk = scratch_desk(rules="5e", seed=1, saves=tmp_path)
    play(desk, *PARTY)
    return desk


def effects(desk, who):
    return ", ".join(shown(desk, who, "effects"))


def players_read(desk):
    items = desk.review.reader(for_players=True).items("")
    return "\n".join(str(line) for item in items for line in item.lines)


def counter(desk, who, name):
    return shown(desk, who, "counters")[name]


@pytest.mark.parametrize(
    ("levels", "revised", "slots"),
    [
        ({"wizard": 7}, False, (4, 3, 3, 1)),
        ({"cleric": 20}, False, (4, 3, 3, 3, 3, 2, 2, 1, 1)),
        ({"paladin": 1}, False, ()),
        ({"paladin": 1}, True, (2,)),
        ({"paladin": 5}, False, (4, 2)),
        ({"paladin": 5, "sorcerer": 3}, False, (4, 3, 2)),
        ({"paladin": 5, "sorcerer": 3}, True, (4, 3, 3)),
        ({"warlock": 9, "rogue": 2}, False, ()),
    ],
)
def test_slots(levels, revised, slots):
    assert spell_slots(levels, revised=revised) == slots


def test_a_warlock_casts_at_the_level_of_the_pact_and_has_it_back_after_a_short_rest(desk):
    assert pact_slots({"warlock": 11}) == (3, 5)
    play(desk, "new pc Mor warlock 7 cha 18", "cast mor shatter dummy dummy=1 rolled 1 1 1 1 1")
    assert (shown(desk, "dummy", "hp"), counter(desk, "mor", "Pact Slots")) == (195, 1)
    play(desk, "rest short")
    assert counter(desk, "mor", "Pact Slots") == 2


def test_a_level_says_what_changed_and_keeps_the_damage(desk):
    said = play(desk, "hurt ilya 4", "level ilya 9").text
    assert "4, 3, 3, 1 → 4, 3, 3, 3, 1" in said and "Proficiency +3 → +4" in said
    assert shown(desk, "ilya", "hp", "max_hp") == (52, 56)


def test_a_hero_with_features_reads_back_the_same(desk):
    play(desk, "set vex fighter 3 features improved critical spells shield, magic weapon")
    sheet, sheets = desk.game.party[2].sheet, desk.game.rules.sheet_format()
    assert sheet.spells == ("Shield", "Magic Weapon")
    assert (
        desk.game.rules.prepared(sheets.parse(sheets.write(sheet)).sheets[0]).own_counters()
        == sheet.own_counters()
    )
    assert play(desk, "attack vex dummy rolled 19 / 1 1").facts["outcome"] == "critical"


def test_a_missing_slot_is_refused_with_one_that_would_work(desk):
    play(desk, *["cast ilya fireball dummy"] * 3)
    reply = desk.run("cast ilya fireball dummy")
    assert not reply.ok and reply.suggestions[0].line == "cast ilya fireball dummy level 4"
    play(desk, "cast ilya fireball dummy force")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("cast ilya firebal1 dummy", "Fireball"),
        ("cast ilya fireball", "target"),
        ("cast ilya fireball dummy level 2", "of level 3"),
        ("cast ilya fire bolt dummy level 2", "cantrip"),
        ("cast ilya fireball dummy ritual", "no ritual"),
        ("cast dummy fireball ilya", "no spells"),
        ("cast ilya wall of force", "no slot of level 5"),
        ("cast ilya conjure animals", "Name the creature"),
        ("use vex sneak attack", "has not just hit"),
        ("use sera lay on hands 99 vex", "35 left"),
    ],
)
def test_refusals(desk, line, why):
    assert why in refusal(desk, line)


def test_a_reaction_is_offered_only_if_it_would_change_the_attack_and_comes_once_a_round(desk):
    play(desk, "fight ogre=20 ilya=10")
    assert "cast ilya shield" not in offered(play(desk, "attack ogre ilya rolled 11 / 1 1"))
    play(desk, "undo")
    assert "cast ilya shield" in offered(play(desk, "attack ogre ilya rolled 10 / 1 1"))
    play(desk, "cast ilya shield")
    assert "reaction spent" in refusal(desk, "cast ilya shield now")
    play(desk, "next")
    assert not effects(desk, "ilya")


def test_a_reaction_takes_back_a_fall_and_one_undo_restores_it(desk):
    play(desk, "add ogre", "hurt ilya 40", "attack ogre ilya rolled 8 / 8 8", "cast ilya shield")
    assert shown(desk, "ilya", "hp", "status") == (4, "ok")
    play(desk, "undo")
    assert shown(desk, "ilya", "status") == "dying"


def test_a_counterspell_takes_the_spell_back_and_spends_both_slots(desk):
    play(desk, "add mage", "cast mage fireball party", "cast ilya counterspell")
    assert shown(desk, "korg", "hp") == 75
    assert [counter(desk, each, "3rd-level Slots") for each in ("mage", "ilya")] == [2, 2]


@pytest.mark.parametrize("attack", ["total 17 / 9", "total 17 damage 9", "rolled 10 / 5"])
def test_a_sneak_attack_adds_to_a_called_total_too(desk, attack):
    play(desk, f"attack vex dummy {attack}", "use vex sneak attack total 14")
    assert shown(desk, "dummy", "hp") == 177


def test_what_is_added_beforehand_goes_on_the_first_hit_and_costs_nothing_on_a_miss(desk):
    play(desk, "attack sera dummy using smite rolled 1")
    assert counter(desk, "sera", "1st-level Slots") == 4
    play(desk, "attack sera dummy x2 using smite rolled 10 / 1 1 1 / 10 / 1")
    assert (shown(desk, "dummy", "hp"), counter(desk, "sera", "1st-level Slots")) == (188, 3)


def test_a_sneak_attack_comes_once_a_turn(desk):
    play(desk, "fight vex=20 dummy=1", "attack vex dummy using sneak attack rolled 10")
    assert "use vex sneak attack" not in offered(play(desk, "attack vex dummy rolled 10"))
    assert "this turn" in refusal(desk, "use vex sneak attack")


def test_an_aura_is_offered_for_an_ally_whose_save_it_would_turn(desk):
    (line,) = offered(play(desk, "roll korg wis save vs 13 damage 10 psychic korg=10"))
    assert "aura of protection korg" in line
    play(desk, "undo", "roll korg wis save vs 13 damage 10 psychic rolled 10")
    play(desk, offered(desk.run("fix -1 roll korg wis save vs 13 damage 10 psychic"))[0])
    assert shown(desk, "korg", "hp") == 75


def test_a_bards_die_is_added_after_the_roll(desk):
    play(desk, "new pc Lew bard 5 cha 16", "use lew bardic inspiration vex")
    assert offered(play(desk, "roll vex stealth vs 15 rolled 10")) == ["use vex inspiration die"]
    assert "success" in play(desk, "use vex inspiration").text
    assert not effects(desk, "vex")


def test_a_second_concentration_spell_ends_the_first_and_leaves_others(desk):
    play(desk, "cast bran bless korg", "cast bran aid korg", "cast bran shield of faith vex")
    assert "blessed" not in effects(desk, "korg") and shown(desk, "korg", "max_hp") == 80
    play(desk, "wait 9h")
    assert shown(desk, "korg", "max_hp") == 75


def test_a_spell_that_lasts_is_free_the_second_time(desk):
    play(desk, "cast bran spiritual weapon dummy level 4")
    assert "2d8" in play(desk, "cast bran spiritual weapon dummy rolled 15").text
    assert counter(desk, "bran", "2nd-level Slots") == 3


def test_sleep_takes_the_weakest_first(desk):
    play(desk, "add goblin x2", "add skeleton", "hurt goblin2 3")
    play(desk, "cast ilya sleep foes rolled 2 2 2 2 2")
    assert ["unconscious" in effects(desk, it) for it in ("goblin1", "goblin2", "skeleton")] == [
        False,
        True,
        False,
    ]


def test_the_summoned_fight_for_the_party_and_go_with_the_spell(desk):
    play(desk, "fight", "cast bran conjure animals as wolf x2")
    assert [each.side for each in desk.game.npcs[1:]] == ["ally", "ally"]
    play(desk, "clear bran concentrating")
    assert [each.status for each in desk.game.npcs[1:]] == ["dead", "dead"]


def test_a_troll_gets_up_unless_it_was_burnt():
    desk = scratch_desk(rules="5e", seed=1)
    play(desk, PARTY[1], "fight korg=20 troll=10", "hurt troll 200", "next")
    assert shown(desk, "troll", "hp", "status") == (10, "ok")
    play(desk, "next", "hurt troll 20 fire", "next")
    assert shown(desk, "troll", "status") == "dead"


@pytest.mark.parametrize(
    ("damage", "can_rise"), [("1", True), ("1 radiant", False), ("1 critical", False)]
)
def test_undead_fortitude(desk, damage, can_rise):
    play(desk, "add zombie", "set zombie hp 1 con 40")
    play(desk, f"hurt zombie {damage}")
    assert (shown(desk, "zombie", "status") == "ok") == can_rise


def test_a_vampire_feeds_on_what_it_drains_and_a_hot_body_burns_back(desk):
    play(
        desk,
        "add vampire",
        "hurt vampire 20 radiant",
        "attack vampire korg with bite rolled 15 / 1 2 2 2",
    )
    assert (shown(desk, "korg", "max_hp"), shown(desk, "vampire", "hp")) == (69, 130)
    play(desk, "add azer", "attack vex azer rolled 15 / 1")
    assert shown(desk, "vex", "hp") < 52


OWN_BLOCK = """## Bog Leech
AC 12
HP 40
Str 16
### Traits
***Regeneration.*** The leech regains 7 hit points at the start of its turn. \
If the leech takes fire damage, this trait doesn't function at the start of its next turn.

***Spellcasting.*** It is a 5th-level spellcaster. \
Its spellcasting ability is Wisdom (spell save DC 13, +5 to hit with spell attacks).

Cantrips (at will): *poison spray*

1st level (2 slots): *inflict wounds*
### Actions
***Latch.*** *Melee Attack Roll:* +5, reach 5 ft. *Hit:* 5 (1d4 + 3) Piercing damage. \
If the target is a Medium or smaller creature, it has the Grappled condition (escape DC 13).

***Sip.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. \
*Hit:* 3 (1d6) necrotic damage. \
The target's hit point maximum is reduced by an amount equal to the necrotic damage taken.

***Slap.*** +5 1d4 bludgeoning Plays: rider: save str 30: effect prone
### Lair Actions
- Mud rises. Each creature on the ground \
must succeed on a DC 30 Strength saving throw or be restrained.
"""


def test_a_gms_own_block_has_its_riders_traits_spells_and_lair_played(desk, tmp_path):
    (file := tmp_path / "leech.md").write_text(OWN_BLOCK, encoding="utf-8")
    play(desk, f"import npc {file}", "fight vex=25 leech=15", "hurt leech 10")
    (lair,) = offered(play(desk, "next"))
    play(desk, lair.replace("party", "bran"))
    assert shown(desk, "leech", "hp") == 37 and "restrained" in effects(desk, "bran")
    play(desk, "attack leech vex with latch, sip, slap rolled 15 / 1 / 15 / 4 / 15 / 1")
    assert "grappled" in effects(desk, "vex") and "prone" in effects(desk, "vex")
    assert shown(desk, "vex", "max_hp") == 48
    assert "2d12" in play(desk, "cast leech poison spray korg").text
    play(desk, "escape vex total 13")
    assert "grappled" not in effects(desk, "vex")


OWN_SPELL = (
    "My spells\n\n## Cinder Storm\nLevel 1, Action\n"
    "Gist: Embers.\nDoes: Save DEX: {2+up}d6 Fire half\n"
)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_gms_own_spell(desk, tmp_path, newline):
    (file := tmp_path / "mine.txt").write_text(OWN_SPELL, encoding="utf-8", newline=newline)
    play(desk, f"library add {file}", "cast ilya cinder dummy level 2 dummy=1 rolled 1 2 3")
    assert shown(desk, "dummy", "hp") == 194
    assert "{2+up}d6" in play(desk, "library remove cinder storm").text
    refusal(desk, "cast ilya cinder dummy")


@pytest.mark.parametrize(
    ("wrong", "line"),
    [
        ("Level 1, Action", "Level 1, Acton"),
        ("Save DEX:", "Sav DEX:"),
        ("{2+up}", "{2+upp}"),
        ("Gist:", "Gits:"),
    ],
)
def test_a_spell_that_cannot_be_read_names_its_file_and_line(desk, tmp_path, wrong, line):
    text = OWN_SPELL.replace(wrong, line)
    (file := tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    number = 1 + text[: text.index(line)].count("\n")
    assert f"mine.txt, line {number}:" in refusal(desk, f"library add {file}")


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("ilya casts fireball on the dummy", "cast ilya fireball dummy"),
        ("bran casts bless on korg and vex", "cast bran bless korg,vex"),
        ("ilya casts fireball at dummy at 4th level", "cast ilya fireball dummy level 4"),
        ("korg rages", "use korg rage"),
        ("korg grapples the dummy", "grapple korg dummy"),
        ("vex heals 5", "heal vex 5"),
    ],
)
def test_table_talk(desk, said, meant):
    assert play(desk, said).read_as == meant


def test_a_round_of_six_heroes_against_ghouls_and_a_wight_takes_few_keys(desk):
    play(desk, "new pc Fern druid 7 wis 18", "remove dummy")
    play(
        desk,
        "fight ilya=20 korg=19 vex=18 bran=17 sera=16 fern=15 wight=14 ghoul x4 mob",
        "init ghouls 1",
    )
    turns = (
        ["cast fireball ghouls"],
        ["use rage", "a wight x2"],
        ["a wight using sneak"],
        ["cast spirit g wight"],
        ["a wight x2 using smite"],
        ["cast call l wight"],
        ["a korg"],
        ["a party"],
    )
    lines = [line for turn in turns for line in turn]
    # Each line has its Enter, and one key passes each turn.
    assert len(lines) <= 12 and sum(len(each) + 1 for each in lines) + len(turns) <= 200
    play(desk, "set wight hp 400", "set ghouls hp 90")
    for turn in turns:
        play(desk, *turn, "next")


def test_the_rules_of_2024(desk):
    play(desk, "rule edition 2024", "new pc Ro barbarian 7 str 18", "use ro rage", "use ro rage")
    play(desk, "rest short", "effect ro surprised")
    assert counter(desk, "ro", "Rage") == 3
    assert (
        "2d20kl1"
        in play(desk, "effect korg surprised", "set korg barbarian 6", "roll korg initiative").text
    )
    play(desk, "grapple ro dummy dummy=14")
    assert "disadvantage" in play(desk, "odds attack dummy vex plus 1 damage 1d4").text
    assert "disadvantage" not in play(desk, "odds attack dummy ro plus 1 damage 1d4").text


def test_the_players_hear_who_cast_what_and_no_figure_of_an_npc(desk):
    play(
        desk,
        "add mage",
        "add priest hidden",
        "cast mage fireball korg",
        "cast priest guiding bolt korg",
    )
    told = players_read(desk)
    assert "Mage casts Fireball" in told
    assert not any(each in told for each in ("Priest", "Guiding", "Slots", "vs 14", "DC"))


def test_the_xp_of_the_fallen_is_offered_as_a_fight_ends(desk):
    play(desk, "fight party ogre x2", "kill ogres")
    assert offered(play(desk, "fight end")) == ["xp party +180", "loot ogre1,ogre2"]


def test_a_forecast_plays_spells_and_riders(desk):
    def wins(line):
        return play(desk, line).facts["forecast"]["party_wins"]

    play(desk, "remove korg vex bran sera dummy")
    with_slots = wins("forecast goblin x8")
    play(desk, *(f'counter ilya "{each}-level Slots" 0' for each in ("1st", "2nd", "3rd", "4th")))
    assert with_slots > wins("forecast goblin x8") + 0.1


@pytest.mark.parametrize("rules", ["5e", "cortex"])
def test_resuming_reads_no_spell_and_no_feature(tmp_path, rules):
    start = [sys.executable, "-m", "gmdesk", "--saves", str(tmp_path), "exec", "s"]
    hero = PARTY[0] if rules == "5e" else "new pc Ilya"
    subprocess.run(
        [*start, "--rules", rules], input=hero, text=True, check=True, capture_output=True
    )
    watch = (
        "import sys, runpy\n"
        "sys.addaudithook(lambda event, args:"
        " event == 'open' and 'editions' in str(args[0]) and print('READ'))\n"
        "runpy.run_module('gmdesk', run_name='__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", watch, *start[3:]],
        input="show ilya\nroll d20",
        text=True,
        capture_output=True,
        check=True,
    )
    assert "Ilya" in done.stdout and "READ" not in done.stdout


def test_agonizing_blast_is_on_every_beam_and_nothing_else(desk):
    play(desk, "new pc Wren warlock 7 cha 18 features agonizing blast")
    play(desk, "cast wren eldritch blast dummy rolled 15 / 1 / 15 / 1")
    assert shown(desk, "dummy", "hp") == 190
    play(desk, "cast wren fire bolt dummy rolled 15 / 1 1")
    assert shown(desk, "dummy", "hp") == 188


@pytest.mark.parametrize(("edition", "faces", "hp"), [("2014", "1 5 6", 185), ("2024", "1 6", 187)])
def test_great_weapon_fighting(desk, edition, faces, hp):
    play(desk, f"set korg edition {edition} features great weapon fighting")
    play(desk, "set korg attack Maul +7 2d6+4 bludgeoning")
    play(desk, f"attack korg dummy with maul rolled 15 / {faces}")
    assert shown(desk, "dummy", "hp") == hp


def test_a_bow_is_ranged_unless_its_sheet_says_not(desk):
    play(desk, "set vex attack Longbow +7 1d8+4 piercing", "effect dummy prone")
    assert "disadvantage" in play(desk, "attack vex dummy with longbow").text


def test_a_healers_features_add_to_their_spells(desk):
    play(desk, "hurt korg 50", "set bran features disciple of life, supreme healing")
    play(desk, "cast bran cure wounds korg level 2")
    assert shown(desk, "korg", "hp") == 25 + 16 + 4 + 4


@pytest.mark.parametrize(
    "line",
    ["cast ilya magic missile dummy for 11", "ilya casts fireball on the dummy for 11 damage"],
)
def test_for_gives_what_a_spell_came_to(desk, line):
    play(desk, "effect dummy paralyzed", line)
    assert shown(desk, "dummy", "hp") == 189


def test_recovering_features_give_back_what_they_say(desk):
    play(desk, "cast ilya fireball dummy", "cast ilya mage armor", "use ilya arcane recovery 3")
    play(
        desk, "use ilya arcane recovery 1", "new pc Sol sorcerer 7", "use sol convert slot level 2"
    )
    play(desk, "use sol flexible casting 2")
    assert [counter(desk, "ilya", f"{n}-level Slots") for n in ("1st", "3rd")] == [4, 3]
    assert (counter(desk, "sol", "2nd-level Slots"), counter(desk, "sol", "Sorcery Points")) == (
        3,
        4,
    )


def test_action_surge_brings_its_attacks(desk):
    play(desk, "new pc Brak fighter 7 attack Axe +7 1d8", "fight brak=20 dummy=1")
    play(desk, "attack brak dummy x2", "use brak action surge")
    assert "1 more attack" in play(desk, "attack brak dummy").hints[-1].text


def test_concentration_ends_with_the_last_of_its_spells_effects(desk):
    play(desk, "cast ilya invisibility vex", "attack vex dummy")
    assert "concentrating" not in effects(desk, "ilya")
    play(
        desk, "cast bran hold person korg,vex level 3 korg=1 vex=1", "roll korg paralyzed total 20"
    )
    assert "concentrating" in effects(desk, "bran")
    play(desk, "roll vex paralyzed total 20")
    assert "concentrating" not in effects(desk, "bran")


def test_one_who_is_healed_in_a_fight_lies_prone_until_their_turn(desk):
    play(desk, "fight bran=20 vex=10 dummy=1", "hurt vex 52", "cast bran healing word vex")
    assert "prone" in effects(desk, "vex")
    play(desk, "next")
    assert "prone" not in effects(desk, "vex")


def test_a_drain_still_takes_its_save_from_one_whom_it_drops(desk):
    play(
        desk, "add wight", "hurt bran 64", "attack wight bran with life drain rolled 19 / 6 bran=3"
    )
    assert shown(desk, "bran", "max_hp") == 58


def test_a_vampire_bites_only_when_told_to(desk):
    play(desk, "add vampire")
    assert "with Bite" not in play(desk, "attack vampire korg").text


def test_a_legendary_action_of_2024_makes_its_attack_once_a_round(desk):
    play(desk, "rule edition 2024", "add vampire", "fight korg=20 vampire=1")
    assert "Grave Strike" in play(desk, "attack vampire korg with deathless strike").text
    play(desk, "attack vampire korg with beguile")
    assert "beguile spent" in refusal(desk, "attack vampire korg with beguile")


def test_neither_an_actions_name_nor_a_hidden_casters_spell_gives_them_away(desk):
    play(desk, "rule edition 2024", "add vampire", 'rename vampire "Lady Ash"', "add mage hidden")
    play(desk, "attack ash bran with bite", "cast mage suggestion sera sera=1 force")
    told = players_read(desk).partition("Lady Ash uses")[2]
    assert "Bite" in told and "Vampire" not in told and "charmed" not in told


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (("use korg rage", "cast korg light"), "cannot cast"),
        (("cast ilya misty step", "cast ilya fireball dummy"), "only a cantrip"),
        (
            ("add vampire", "attack vampire korg with charm korg=1", "attack korg vampire"),
            "charmed by Vampire",
        ),
    ],
)
def test_what_the_rules_forbid_draws_a_warning(desk, lines, warning):
    play(desk, "fight ilya=20 korg=10 dummy=1")
    assert warning in " ".join(play(desk, *lines).warnings)


def test_an_initiative_after_a_newcomers_name_is_theirs(desk):
    play(desk, "fight ghoul x2 wight wight=15 ghouls=3")
    assert [each.name for each in desk.game.npcs] == ["Dummy", "Ghoul 1", "Ghoul 2", "Wight"]


def test_the_party_levels_in_one_line_and_an_elf_is_not_paralyzed(desk):
    play(desk, "level party 8", "set vex race elf", "add ghoul")
    assert (shown(desk, "korg", "max_hp"), shown(desk, "ilya", "max_hp")) == (82, 50)
    assert "save" not in play(desk, "attack ghoul vex with claws rolled 19").text


def test_odds_know_of_a_floor_under_damage_dice(desk):
    play(desk, "set korg edition 2024 features great weapon fighting", "set dummy hp 7")
    assert play(desk, "odds attack korg dummy").facts["odds"]["knockout"] == "9/10"
