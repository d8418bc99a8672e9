import json
import random
import textwrap

import pytest

from gmdesk.adventure.check import findings
from gmdesk.adventure.content.blocks import StatBlock
from gmdesk.adventure.load import load
from gmdesk.adventure.parse import parse_scene, passages
from gmdesk.base.errors import Refusal
from gmdesk.desk.opening import scratch_desk
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.library.library import Library
from gmdesk.systems.fifth.sheet import Resilience
from gmdesk.systems.fifth.statblock.format import FORMAT

HOOK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage."
SCORES = {"Str": 16, "Dex": 14, "Con": 12, "Int": 7, "Wis": 10, "Cha": 5}
PRINTED = f"""Mudlark
Medium fey, neutral
Armor Class 13 (caked mud)
Hit Points 22 (4d8 + 4)
Speed 30 ft., swim 20 ft.
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 12 (+1) 7 (−2) 10 (+0) 5 (−3)
Saving Throws Con +3
Skills Stealth +4
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Senses darkvision 60 ft., passive Perception 10
Challenge 1 (200 XP)
Slippery. No rope holds the mudlark for long, however well it has been knotted.
Actions
Hook. {HOOK}
"""
ROWS = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 12 (+1) 7 (−2) 10 (+0) 5 (−3)"
MARKDOWN = f"""## Mudlark
*Medium fey, neutral*
___
- **Armor Class** 13 (caked mud)
- **Hit Points** 22 (4d8 + 4)
- **Speed** 30 ft., swim 20 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|16 (+3)|14 (+2)|12 (+1)|7 (-2)|10 (+0)|5 (-3)|
___
- **Saving Throws** Con +3
- **Skills** Stealth +4
- **Damage Resistances** cold; bludgeoning, piercing, and slashing from nonmagical attacks
- **Senses** darkvision 60 ft., passive Perception 10
- **Challenge** 1 (200 XP)
___
***Slippery.*** No rope holds the mudlark for long, however well it has been knotted.

### Actions
***Hook.*** {HOOK}
"""
SLIPPERY = "No rope holds the mudlark for long, however well it has been knotted."
RESISTS = ["cold", "bludgeoning, piercing, and slashing from nonmagical attacks"]
YAML = f"""name: Mudlark
size: Medium
type: fey
alignment: neutral
ac: 13 (caked mud)
hp: 22
hit_dice: 4d8 + 4
speed: 30 ft., swim 20 ft.
stats: [16, 14, 12, 7, 10, 5]
saves:
  - constitution: 3
skillsaves:
  - stealth: 4
damage_resistances: {"; ".join(RESISTS)}
senses: darkvision 60 ft., passive Perception 10
cr: 1
traits:
  - [Slippery, "{SLIPPERY}"]
actions:
  - name: Hook
    desc: "{HOOK}"
"""
EXPORTED = {
    "Name": "Mudlark",
    "Type": "Medium fey, neutral",
    "HP": {"Value": 22, "Notes": "(4d8+4)"},
    "AC": {"Value": 13, "Notes": "(caked mud)"},
    "InitiativeModifier": 0,
    "Speed": ["30 ft.", "swim 20 ft."],
    "Abilities": SCORES,
    "Saves": [{"Name": "Con", "Modifier": 3}],
    "Skills": [{"Name": "Stealth", "Modifier": 4}],
    "DamageResistances": RESISTS,
    "Senses": ["darkvision 60 ft.", "passive Perception 10"],
    "Challenge": "1",
    "Traits": [{"Name": "Slippery", "Content": SLIPPERY, "Usage": ""}],
    "Actions": [{"Name": "Hook", "Content": HOOK, "Usage": ""}],
}
BITS = {
    "name": "Mudlark",
    **{"size": "Medium", "type": "fey", "alignment": "neutral"},
    "armor_class": [{"type": "armor", "value": 13, "desc": "caked mud"}],
    **{"hit_points": 22, "hit_points_roll": "4d8+4", "challenge_rating": 1},
    "speed": {"walk": "30 ft.", "swim": "20 ft."},
    **{"strength": 16, "dexterity": 14, "constitution": 12},
    **{"intelligence": 7, "wisdom": 10, "charisma": 5},
    "proficiencies": [
        {"value": 3, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 4, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "damage_resistances": RESISTS,
    "senses": {"darkvision": "60 ft.", "passive_perception": 10},
    "special_abilities": [{"name": "Slippery", "desc": SLIPPERY}],
    "actions": [{"name": "Hook", "desc": HOOK}],
}


OPEN5E = {key: value for key, value in BITS.items() if key != "proficiencies"} | {
    **{"armor_class": 13, "armor_desc": "caked mud", "skills": {"stealth": 4}},
    **{"constitution_save": 3, "wisdom_save": None, "perception": None},
}


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


IN_PAGES = {
    "printed": PRINTED,
    "markdown": MARKDOWN,
    "quoted": "___\n" + textwrap.indent(MARKDOWN, "> ", lambda line: True),
    "homebrewery": "{{monster,frame\n"
    + MARKDOWN.replace("- **", "**").replace("s** ", "s** :: ")
    + "}}\n",
    "fence": f"```statblock\n{YAML}```\n",
    "fenced text": f"```statblock\n{PRINTED}```\n",
    "fenced json": f"```statblock\n{json.dumps(BITS)}\n```\n",
}
FORMATS = {
    **IN_PAGES,
    **{f"wrapped at {width}": wrapped(PRINTED, width) for width in range(28, 64, 5)},
    "windows": "\ufeff" + PRINTED.replace("\n", "\r\n"),
    "double-spaced": PRINTED.replace("\n", "\n\n"),
    "capitals": PRINTED.replace("Mudlark", "MUDLARK").replace("Actions", "ACTIONS"),
    "scores one a line": PRINTED.replace(
        ROWS, "\n".join(f"{k.upper()}\n{v} ({(v - 10) // 2:+})" for k, v in SCORES.items())
    ),
    "headings, then scores": PRINTED.replace(
        ROWS, "\n".join([*SCORES, *map(str, SCORES.values())])
    ),
    "2024": PRINTED.replace("Saving Throws Con +3\n", "")
    .replace(ROWS, "MOD SAVE\nStr 16 +3 +3 Dex 14 +2 +2 Con 12 +1 +3\nInt 7 −2 −2 Wis 10 +0 +0")
    .replace("\nSkills", " Cha 5 −3 −3\nSkills")
    .replace("Challenge 1 (200 XP)", "CR 1 (XP 200; PB +2)\nTraits")
    .replace("Damage Res", "Res"),
    "bare yaml": YAML,
    "front matter": f"---\nstatblock: true\ntags: [fen]\n{YAML}---\nIt lives in mud.\n",
    "front matter shown": f"---\nstatblock: true\n{YAML}---\n```statblock\nmonster: Mudlark\n```",
    "improved initiative": json.dumps({"Creatures.a1": EXPORTED, "Spells.b": {}}, indent=1),
    "the same in strings": json.dumps({"Creatures": "[]", "Creatures.a": json.dumps(EXPORTED)}),
    "5e-bits": json.dumps([BITS]),
    "json from a web page": f"```json\n{json.dumps(BITS | {'hit_points': 22.0})}\n```",
    "yaml after a marker": f"---\n{YAML}",
    "yaml fence": f"Some words.\n```yaml\n{YAML}```\n",
    "yaml with links": YAML.replace("fey", "[[Types#fey]]").replace("stealth", "[[Hide|stealth]]"),
    "published note": f"---\ndg-publish: true\nstatblock: true\n{YAML}---\nIt lives in mud.\n",
    "under a site’s header": f"name: Mudlark\ncr: 1\n\n{MARKDOWN}",
    "under a caption": MARKDOWN.replace("## Mudlark", "# Mudlark\n## Stat Block"),
    "under its attributes": MARKDOWN.replace("## Mudlark", "# Mudlark\n#### Attributes"),
    "scores with no headings": PRINTED.replace("STR DEX CON INT WIS CHA\n", "\n"),
    "with a comment": MARKDOWN.replace("Mudlark", "Mudlark <!-- https://example.org/?1;2 -->"),
    "hard spaces": MARKDOWN.replace(" ", "\xa0"),
    "yaml in a bare fence": f"```\n---\n{YAML}```\n",
    "lost spaces": PRINTED.replace("Skills ", "Skills").replace("Hook. ", "Hook."),
    "stats across a table": PRINTED.replace(
        "Armor Class 13 (caked mud)\nHit Points 22 (4d8 + 4)\nSpeed 30 ft., swim 20 ft.",
        "| AC | HP | Speed |\n|-|-|-|\n| 13 (caked mud) | 22 (4d8 + 4) | 30 ft., swim 20 ft. |",
    ),
    "entries as headings": MARKDOWN.replace("***Hook.*** ", "#### Hook\n"),
    "html on one line": "<div><h2>Mudlark</h2><p>"
    + "<br>".join(PRINTED.split("\n")[1:]).replace("Actions", "<h3>Actions</h3>")
    + "</div>",
    "open5e": json.dumps({"count": 1, "results": [OPEN5E]}),
    "5e-bits alone": json.dumps(BITS, indent=2),
}


def only(text):
    parsed = parse_sheets(text, "5e")
    assert not parsed.problems
    (sheet,) = parsed.sheets
    return sheet


def errors(text):
    parsed = parse_sheets(text, "5e")
    found = [(each.line, each.message) for each in parsed.problems if each.error]
    return [sheet.name for sheet in parsed.sheets], found


def test_a_printed_block():
    sheet = only(PRINTED)
    assert (sheet.armor_class, sheet.armor_note, sheet.hit_dice) == (13, "caked mud", "4d8+4")
    assert (sheet.modifier("Intelligence"), sheet.save("Constitution")) == (-2, 3)
    assert Resilience("cold", "resistant") in sheet.resiliences
    assert Resilience("piercing", "resistant", ("magical",)) in sheet.resiliences
    assert (sheet.passive_perception, sheet.actions[0].to_hit, sheet.notes) == (10, 5, "")


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sheet(name):
    assert only(FORMATS[name]) == only(PRINTED)


@pytest.mark.parametrize("name", [*IN_PAGES, "wrapped at 33", "2024", "double-spaced"])
def test_two_blocks_are_told_apart(name):
    both = FORMATS[name] + "\n" + FORMATS[name].replace("Mudlark", "Giant Eel")
    assert errors(both) == (["Mudlark", "Giant Eel"], [])


def test_every_creature_of_the_bestiary_is_written_and_read_back():
    (shelf,) = Library("5e").shelves()
    for sheet in map(shelf.sheet, shelf.keys):
        assert FORMAT.parse(FORMAT.write(sheet)).sheets == (sheet,)


@pytest.mark.parametrize(
    "name",
    ["Stats", "1. Eel (CR 2)", "Actions", "Speed 2", "HOB", "Large Beast", "a *b* [c]", "Dex"],
)
def test_an_odd_name_is_read_back(name):
    sheet = FORMAT.improvise(name, "ac 12 hp 9 gear 3 rope uses Luck 1 per day")
    assert only(FORMAT.write(sheet)) == sheet


def test_a_line_may_break_anywhere():
    sheet = only(
        "Eel\nSmall beast (fish), any\nalignment\nAC 9\nHP 9\nDex 8, Cha 3\nSaving Throws Dex +1,\n"
        f"Cha +8\nActions\nNip. {HOOK}".replace("1d6 +", "1d6\n+").replace("slash", "slash-\n")
    )
    assert (sheet.alignment, sheet.modifier("Charisma")) == ("any alignment", -4)
    assert (sheet.save("Charisma"), sheet.actions[0].text) == (8, HOOK)


def test_a_resistance_that_hangs_on_something_else_is_shown_and_not_played():
    sheet = only("Eel\nAC 9, HP 9\nDamage Immunities fire, cold while wet; poison; Prone")
    assert sheet.resiliences == (Resilience("poison", "immune"),)
    assert sheet.unplayed_resiliences == "immune to fire, cold while wet"
    assert sheet.condition_immunities == ("prone",)


def test_a_block_may_start_from_a_known_creature():
    sheet = only(
        "```statblock\nextends: goblin\nname: Snag\nhp: 12\nactions-: [Shortbow]\n"
        f'actions+:\n  - name: Hook\n    desc: "{HOOK}"\n```'
    )
    assert (sheet.name, sheet.hit_points, sheet.armor_class) == ("Snag", 12, 15)
    assert [action.name for action in sheet.actions] == ["Scimitar", "Hook"]
    assert "No creature called “Gobbo”" in errors("monster: Gobbo")[1][0][1]


def test_a_block_may_start_from_several_or_from_a_note():
    mixed = only("name: Snag\nmonster: goblin\nextends: [wolf, bat]\nactions~:\n  - [Bite, +9 1]")
    assert (mixed.hit_points, mixed.size) == (7, "Small")
    assert {"Nimble Escape", "Pack Tactics", "Echolocation"} <= {it.name for it in mixed.traits}
    assert [it.to_hit for it in mixed.actions if it.name == "Bite"] == [9]
    assert only("```statblock\nnote: [[Beasts/Wolf]]\n```").name == "Wolf"


@pytest.mark.parametrize(
    ("said", "played", "shown"),
    [
        ("Resistances damage from nonmagical weapons", "bludgeoning* piercing* slashing*", ""),
        ("Resistances cold, piercing from nonmagical/nonsilver weapons", "cold piercing**", ""),
        ("Resistances nonmagical slashing damage", "slashing*", ""),
        ("Resistances acid, electricity, fire", "acid fire", "electricity"),
        ("Resistances cold, piercing from all but cold iron", "cold", "piercing from all but"),
        ("Immunities fire (by day), acid", "acid", "fire (by day)"),
        ("Immunities acid, fire (by day)", "", "acid, fire (by day)"),
    ],
)
def test_defences(said, played, shown):
    sheet = only(f"Eel\nAC 9, HP 9\nDamage {said}")
    assert " ".join(it.type + "*" * len(it.unless) for it in sheet.resiliences) == played
    assert shown in sheet.unplayed_resiliences and bool(shown) == bool(sheet.unplayed_resiliences)


def test_an_entry_is_no_option_of_one_in_another_section():
    sheet = only(
        "## Eel\nAC 9, HP 9\n### Actions\n**Eye Rays.** It uses one of the following.\n"
        "### Legendary Actions\n**Eye Ray.** It uses one.\n\n_Source: the weir._"
    )
    assert [each.timing for each in sheet.actions] == ["action", "legendary action"]


def test_words_that_are_near_a_stat_are_not_taken_for_it():
    sheet = only("Eel\nAC 9, HP 9\nSenses Passive Insight 14\nCondition Immunities poison")
    assert not (sheet.skills or sheet.resiliences) and sheet.condition_immunities == ("poisoned",)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("HP 3\n", "a second time"),
        ("### Actions\nIt flails about.\n", "a heading of actions, and none was read"),
        (f"```\nNip. {HOOK}\n", "stands apart"),
        ("\nits nip is +5 to hit\n", "not understood"),
    ],
)
def test_what_does_not_land_is_reported(more, cause):
    parsed = parse_sheets(f"## Eel\nAC 9\nHP 9\n{more}", "5e")
    assert parsed.sheets[0].hit_points == 9 and cause in parsed.problems[0].message


def test_improved_initiative_adds_its_modifier_to_dexterity():
    assert only(json.dumps(EXPORTED | {"InitiativeModifier": 3})).initiative == 5


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        ("## Eel\nArmor Class 12\nHit Points many\n", 3, "Hit Points must be a number"),
        ("## Eel\nArmor Class 12\nSpeed 5 ft.\n", 1, "needs Hit Points"),
        ("```statblock\nname: Eel\nhp: 5\ndesc: a: b\n```\n", 4, "cannot be read"),
    ],
)
def test_a_bad_block_names_its_line_and_the_rest_load(bad, line, cause):
    names, [(at, message)] = errors(bad + "\n" + MARKDOWN)
    assert (names, at) == (["Mudlark"], line) and cause in message


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("## Eel\nAC 12, HP 5\nSTR DEX CON INT WIS CHA\n1 2 3\n", 3, "ability scores"),
        (f"## Eel\nAC 12, HP 5\n\nNip. {HOOK.replace('1d6', '9999d6')}\n", 4, "dice"),
        ("## Eel\nAC 12, HP 5\nDex 300\n", 3, "Dexterity must be"),
        ("## Eel\nAC 12, HP 5\nMultiattack. = Nip + Nip\n", 3, "needs an action"),
        ("name: Eel\nac: 9\nhp: 5\nstats: [1, 2]\n", 4, "six scores"),
    ],
)
def test_a_bad_part_is_an_error_and_never_costs_the_rest(text, line, cause):
    names, [(at, message)] = errors(text)
    assert (names, at) == (["Eel"], line) and cause in message


def test_a_bad_creature_in_json_names_its_line_and_the_rest_load():
    text = f'[\n{json.dumps(BITS | {"hit_points": [{}]})},\n7,\n{json.dumps(BITS)},\n{{"name'
    names, found = errors(text)
    assert (names, [line for line, _ in found]) == (["Mudlark"], [2, 3, 5])


ALIASES = "name: Eel\na0: &a0 [x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 6)}]\n" for n in range(15)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "limit of 40"),
        ("name: " + "x" * 2_000_000, "past the limit"),
        ('{"name": "Eel", "hit_points": ' + "9" * 5000 + "}", "too long"),
        ("name: Eel\nhp: " + "[" * 500, "limit of 20"),
        ("name: Eel\nhp: " + "x" * 20_000, "20,000"),
        (ALIASES, "aliases"),
        ("name: Eel\nhp: &a [*a]", "loop"),
    ],
    ids=range(7),
)
def test_yaml_and_json_past_their_limits_are_refused(text, cause):
    names, [(_, message)] = errors(text)
    assert not names and cause in message


def test_a_bestiary_may_be_longer_than_another_games_file():
    many = json.dumps([BITS | {"name": f"Eel {n}", "url": "x" * 9000} for n in range(60)])
    assert len(many) > 500_000 and len(errors(many)[0]) == 60


def test_damaged_text_never_raises_and_what_is_read_can_be_written():
    dice = random.Random(5)
    for _ in range(600):
        text = dice.choice(list(FORMATS.values()))
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(text))
            noise = dice.choice(["", "\n", "*", "(", ")", ".", ":", "9", "-", '"', " ", "#", "ſ"])
            text = text[:at] + noise + text[at + dice.choice([0, 1, 9]) :]
        for sheet in FORMAT.parse(text).sheets:
            assert len(FORMAT.parse(FORMAT.write(sheet)).sheets) == 1, text


def test_a_block_for_another_game_says_so(tmp_path):
    ratings = "Agility d6, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6"
    for rules, text, other in (
        ("5e", f"## Hob\n{ratings}\n", "cortex"),
        *(("cortex", FORMATS[name], "5e") for name in ("printed", "quoted", "fence", "5e-bits")),
        ("cortex", "## Wick\nAC 12, HP 14, Dex +2\n", "5e"),
        ("5e", "## Darius\nHP 20, Evade 12, Armor 2\n", "target-number"),
    ):
        (tmp_path / "sheet.dat").write_text(text, encoding="utf-8")
        reply = scratch_desk(rules=rules).run(f"import npc {tmp_path / 'sheet.dat'}")
        assert not reply.ok and f"Its sheets are for the {other} rules" in str(reply.text)


def adventure_of(tmp_path, **pages):
    for name, text in pages.items():
        (tmp_path / f"{name}.md").write_text(text, encoding="utf-8")
    return load(str(tmp_path))


def links(scene, adventure):
    return [each.names for each in parse_scene(scene, adventure) if isinstance(each, StatBlock)]


@pytest.mark.parametrize("name", IN_PAGES)
def test_a_block_in_a_page_is_cast_and_a_link_and_is_not_read_aloud(tmp_path, name):
    page = (
        f"---\nrules: 5e\n---\n# The Weir\n\n> Water roars.\n\n{IN_PAGES[name]}\n"
        "> Something stirs.\n\nIt flees at dawn.\n\n# The Mill\n"
    )
    adventure = adventure_of(tmp_path, weir=page)
    weir, mill = adventure.scenes
    assert adventure.cast == (only(PRINTED),) and not findings(adventure)
    assert links(weir, adventure) == [("Mudlark",)] and mill.title == "The Mill"
    assert passages(weir, adventure) == ["Water roars.", "Something stirs."]
    shown = str([each for each in parse_scene(weir, adventure) if not isinstance(each, StatBlock)])
    assert "flees at dawn" in shown and "Hook" not in shown and "{{" not in shown


def test_the_party_tells_the_game_and_a_note_may_be_one_creature(tmp_path):
    adventure = adventure_of(
        tmp_path,
        party="## Wick\nAC 12, HP 14, Dex +2\n",
        a=f"---\nstatblock: true\n{YAML}---\n# Habits\nIt digs.\n",
        b="# Weir\n```statblock\nextends: Mudlark\nname: Old Lark\nhp: 40\n```\n",
    )
    assert [sheet.name for sheet in adventure.cast] == ["Mudlark", "Old Lark"]
    assert [links(scene, adventure) for scene in adventure.scenes] == [
        [("Mudlark",)],
        [("Old Lark",)],
    ]


def test_a_door_is_no_creature(tmp_path):
    page = "---\nrules: 5e\n---\n## The Sluice\n\n> A door.\n\nAC 15, HP 18\n"
    adventure = adventure_of(tmp_path, weir=page)
    assert not adventure.cast and passages(adventure.scenes[0], adventure) == ["A door."]


def test_typed_stats():
    desk = scratch_desk(rules="5e", seed=1)
    for line in (
        "new pc Wick ac 12 hp 14 dex +2 stealth +4: owes the miller",
        "set wick ac 3 con save +3 resist fire, cold immune poisoned gear 40 gold, rope",
        "set wick attack Dagger +4 1d4+2 piercing attack Spiritual Weapon spell +5 1d8+3 force",
        "set wick action cinders dc 12 dex 3d6 fire half recharge 5; lights lamps",
        "set wick attack dagger +5 1d4+3 piercing plus 1d6 poison multiattack dagger x2",
        "set wick drop cold, rope, stealth",
    ):
        reply = desk.run(line)
        assert reply.ok, reply.text
    (wick,) = desk.game.characters.values()
    parts = FORMAT.parts(wick.sheet)
    assert parts == {
        **{"Name": "Wick", "Armor Class": "3", "Hit Points": "14", "Dexterity": "+2"},
        **{"Damage Resistances": "fire", "Condition Immunities": "poisoned"},
        **{"Constitution save": "+3", "gear gold": "×40", "Notes": "owes the miller"},
        "action Multiattack": "= Dagger + Dagger",
        "action Dagger": "melee +5 to hit, 1d4+3 piercing plus 1d6 poison",
        "action Spiritual Weapon": "melee spell +5 to hit, 1d8+3 force",
        "action Cinders": "(Recharge 5–6) DC 12 Dexterity save, 3d6 fire, half; lights lamps",
    }
    assert only(FORMAT.write(wick.sheet)) == wick.sheet


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("stelth +4", "Did you mean stealth"),
        ("ac 12 stelth +4", "Did you mean stealth"),
        ("hp 14 quickly", "quickly"),
        ("speed 30 stelth +4", "Did you mean stealth"),
        ("hp 0", "from 1"),
        ("ac", "needs a number"),
        ("resist fier", "fier"),
        ("size hueg", "hueg"),
        ("attack Dagger 1d4+2", "An attack goes like this"),
        ("attack Dagger +4 1d4+2 peircing", "peircing"),
        ("multiattack bite x2", "action called bite"),
        ("drop sword", "nothing called “sword”"),
    ],
)
def test_a_typed_slip_is_refused(stats, cause):
    with pytest.raises(Refusal, match=cause):
        FORMAT.improvise("Wick", stats)


def test_a_hero_may_have_notes_in_bold_and_uses_by_either_rest(tmp_path):
    (tmp_path / "README.md").write_text("---\nrules: 5e\n---\n# Start\n")
    (tmp_path / "party.md").write_text(
        "## Wick\nAC 12, HP 14\n**Uses** Rage 3 per long rest, Ki 2/short rest\n"
        "**Notes** Monk 3. Owes money.\n"
    )
    (wick,) = load(str(tmp_path)).party
    assert [(each.name, each.per) for each in wick.uses] == [("Rage", "long rest"), ("Ki", "rest")]
    assert not wick.traits and "Monk 3. Owes money." in wick.notes
