import pytest

from gmdesk.systems.fifth.statblock.entries.figures import figures_of
from gmdesk.systems.fifth.statblock.format import FORMAT

AIM = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
CUT = "6 (1d6 + 3) slashing damage"
HIT = "melee +5 to hit, 1d6+3 slashing"
ARMS = f"""
Hook. {AIM}{CUT}.
Tusks. {AIM}{CUT}.
Sling. Ranged Weapon Attack: +3 to hit, range 30/120 ft., one target. Hit: 3 (1d4 + 1) cold damage.
Wail. Everyone near must succeed on a DC 11 Wisdom saving throw or be frightened.
"""


def parsed_with(entries):
    return FORMAT.parse(f"## Mudlark\nAC 12, HP 20\n### Actions\n{entries}")


def sheet_with(entries):
    parsed = parsed_with(entries)
    assert not any(each.error for each in parsed.problems)
    (sheet,) = parsed.sheets
    assert FORMAT.parse(FORMAT.write(sheet)).sheets == (sheet,)
    return sheet


def read(text):
    action = sheet_with(f"**Trick.** {text}").actions[0]
    return figures_of(action), action.unplayed


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (f"{AIM}{CUT} plus 2 (1d4) acid damage.", f"{HIT} plus 1d4 acid"),
        (f"{AIM}{CUT} and 2 (1d4) acid damage.", f"{HIT} plus 1d4 acid"),
        (f"{AIM}1 piercing damage.", "melee +5 to hit, 1 piercing"),
        (f"{AIM}1d8 − 1 Cold damage", "melee +5 to hit, 1d8-1 cold"),
        (
            "Ranged Spell Attack: –1 to hit, range 60 ft., one creature. Hit: 7 (2d6) fire damage.",
            "ranged spell -1 to hit, 2d6 fire",
        ),
        (
            f"Melee or Ranged Attack Roll: +5, reach 5 ft. or range 20/60 ft. Hit: {CUT}.",
            "melee or ranged +5 to hit, 1d6+3 slashing",
        ),
        (
            f"{AIM}{CUT}, and the target must make a DC 11 Con save, taking 7 (2d6) acid damage on"
            " a failure, or half as much on a success.",
            f"{HIT}, DC 11 Constitution save, 2d6 acid, half",
        ),
        (
            f"{AIM}{CUT}. The target must succeed on a DC 9 Wisdom save or be blinded and deafened"
            " for 3 rounds. It can repeat the save at the end of each of its turns, ending the"
            " daze on a success.",
            f"{HIT}, DC 9 Wisdom save, blinded, deafened for 3 rounds, repeats",
        ),
        (
            "Dexterity Saving Throw: DC 14. Failure: 9 (2d8) Thunder damage, and the target has the"
            " Prone condition. Success: Half damage only.",
            "DC 14 Dexterity save, 2d8 thunder, half, prone",
        ),
        (
            "Each creature there makes a DC 13 Strength saving throw. On a failure, it takes 3d6"
            " force damage. If the save succeeds, it takes half the force damage.",
            "DC 13 Strength save, 3d6 force, half",
        ),
    ],
)
def test_what_is_wholly_understood_leaves_nothing_to_show(text, figures):
    assert read(text) == (figures, "")


@pytest.mark.parametrize(
    "more",
    [
        " plus 7 (2d6) fire damage if the target is wet.",
        ", plus 7 (2d6) fire damage, if the target is wet.",
        " plus 7 (2d6) Fire damage if the attack roll had Advantage.",
        " plus 7 (2d6) fire damage against trolls.",
        " plus 7 (2d6) fire damage to anything made of wood.",
        " plus 7 (2d6) fire damage (only by day).",
        " plus 7 (2d6) fire damage on a critical hit.",
        " plus 7 (2d6) fire damage at the start of each of its turns.",
        " plus 7 (2d6) fire damage and 2 (1d4) cold damage while it is angry.",
        ", and 7 (2d6) fire damage each round thereafter.",
        ", plus 7 (2d6) fire damage, which a wet target ignores.",
        " plus 7 (2d6) fire damage (once a turn).",
        " plus 7 (2d6) fire damage (undead only).",
        ", or 7 (2d6) slashing damage if the flock is thinned.",
        ". If the target is asleep, it takes an extra 7 (2d6) fire damage.",
        ". If the target is a dwarf, it must succeed on a DC 9 Wisdom save or take 7 (2d6) damage.",
        ". The target must succeed on a DC 9 Wisdom save at the end of its turn or take 7 (2d6).",
        ". The target must succeed on a DC 9 Wisdom save or take 7 (2d6) damage if it is a dwarf.",
        ". The mudlark must succeed on a DC 9 Wisdom save or take 7 (2d6) fire damage.",
        ". A nail may break. It must succeed on a DC 9 Wisdom save or take 7 (2d6) fire damage.",
    ],
)
def test_conditional_damage_is_shown_and_never_dealt(more):
    figures, unplayed = read(AIM + CUT + more)
    assert figures.startswith(HIT) and "2d6" not in figures and "1d4" not in figures
    assert "7 (2d6)" in unplayed


def test_damage_after_an_alternative_is_still_dealt():
    figures, unplayed = read(f"{AIM}{CUT}—or 2 (1d4) damage if it is tired—plus 3 acid damage.")
    assert (figures, unplayed) == (f"{HIT} plus 3 acid", "or 2 (1d4) damage if it is tired.")


def test_a_versatile_weapon_has_a_second_grip():
    text = f"Oar. {AIM}{CUT}, or 7 (1d8 + 3) slashing damage when used in two hands, plus 1 acid."
    one, two = sheet_with(text).actions
    assert figures_of(one) == f"{HIT} plus 1 acid"
    assert two.name == "Two-handed Oar"
    assert figures_of(two) == "melee +5 to hit, 1d8+3 slashing plus 1 acid"


def test_a_save_is_rolled_though_its_outcome_is_left_to_the_gm():
    text = "The target must succeed on a DC 12 Charisma saving throw or forget its own name."
    assert read(text) == ("DC 12 Charisma save", text)


def test_a_duration_that_rounds_cannot_hold_is_shown():
    text = "The target must succeed on a DC 12 Wisdom save or be charmed until the tide turns."
    assert read(text) == ("DC 12 Wisdom save, charmed", text)


def test_only_the_first_of_two_failures_is_played():
    figures, unplayed = read(
        "Constitution Saving Throw: DC 12, one wader. First Failure: The target has the Restrained"
        " condition. Second Failure: The target has the Petrified condition."
    )
    assert figures == "DC 12 Constitution save, restrained"
    assert unplayed == "one wader. Second Failure: The target has the Petrified condition."


@pytest.mark.parametrize(
    ("said", "routines", "shown"),
    [
        ("makes two hook attacks.", "Hook + Hook", False),
        ("attacks twice with her hook.", "Hook + Hook", False),
        ("makes one Hook attack and two Tusk attacks.", "Hook + Tusks + Tusks", False),
        (
            "makes two attacks: one with its hook and one with its tusks or two with its sling.",
            "Hook + Tusks or Sling + Sling",
            False,
        ),
        ("makes two melee attacks.", "Hook + Hook or Tusks + Tusks or Hook + Tusks", False),
        (
            "makes two attacks, using Hook or Sling in any combination.",
            "Hook + Hook or Sling + Sling or Hook + Sling",
            True,
        ),
        ("makes two Hook attacks and uses Wail.", "Hook + Hook", True),
        ("can use its Wail. It then makes two hook attacks.", "Hook + Hook", True),
        (
            "makes two hook attacks. It can replace one attack with a use of Sling.",
            "Hook + Hook or Hook + Sling",
            True,
        ),
        ("makes one hook attack. If that lands, it makes one tusk attack.", "Hook", True),
        ("makes one hook attack for each of its arms.", "", True),
        ("makes two harpoon attacks.", "", True),
        ("makes two hook attacks, one of which it can replace with Wail.", "Hook + Hook", True),
        ("makes one hook attack. It also makes two tusk attacks.", "Hook + Tusks + Tusks", True),
        ("makes one hook attack. It can also make one tusk attack.", "Hook", True),
        ("makes two attacks: one with its hook and one to tusk.", "Hook + Tusks", False),
        ("makes three hook attacks and Wails once.", "Hook + Hook + Hook", True),
        ("makes up to two hook attacks.", "Hook + Hook", True),
        ("attacks with its hook and its tusks.", "Hook + Tusks", False),
        ("uses Wail twice.", "Wail + Wail", False),
        (
            "makes two hook attacks, two tusk attacks, or one of each.",
            "Hook + Hook or Tusks + Tusks or Hook + Tusks",
            False,
        ),
        (
            "makes three melee attacks, but can use its hook only once.",
            "Hook + Tusks + Tusks or Tusks + Tusks + Tusks",
            True,
        ),
        ("makes two melee attacks, neither of which can be a hook.", "Tusks + Tusks", True),
        (
            "makes either three melee attacks—one with its hook and two with its tusks—or two"
            " ranged attacks with its sling.",
            "Hook + Tusks + Tusks or Sling + Sling",
            False,
        ),
        (
            "makes two hook attacks. If both hit, the target must make a DC 9 Wisdom save, taking"
            " 3 (1d6) cold damage on a failure, or half as much on a success.",
            "Hook + Hook",
            True,
        ),
        ("makes three attacks: one with its hook and one with its tusks.", "", True),
    ],
)
def test_multiattack(said, routines, shown):
    entries = f"Multiattack. The mudlark {said}{ARMS}"
    action = sheet_with(entries).actions[0]
    assert (figures_of(action).removeprefix("= "), bool(action.unplayed)) == (routines, shown)
    assert bool(parsed_with(entries).problems) == ("+" not in routines)


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        ("Recharge 4–6", ("Hook", 4, 0, "")),
        ("3/Day", ("Hook", 0, 3, "day")),
        ("Recharges after a Short or Long Rest", ("Hook", 0, 1, "rest")),
        ("1/Long Rest", ("Hook", 0, 1, "long rest")),
        ("Low Tide Only; Recharge 6", ("Hook (Low Tide Only)", 6, 0, "")),
    ],
)
def test_limits(brackets, expected):
    (action,) = sheet_with(f"Hook ({brackets}). {AIM}{CUT}.").actions
    assert (action.name, action.recharge, action.uses, action.per) == expected


def test_breaths_share_their_recharge():
    sheet = sheet_with(
        "Breath Weapons (Recharge 5-6). The mudlark uses one of the following gusts.\n"
        "Salt Breath. It must succeed on a DC 10 Dexterity save or take 4 (1d8) acid damage.\n"
        f"Fog Breath. It must succeed on a DC 11 Wisdom save or be blinded.\nHook. {AIM}{CUT}."
    )
    assert [(each.name, each.pool, each.recharge) for each in sheet.actions] == [
        ("Salt Breath", "Breath Weapons", 5),
        ("Fog Breath", "Breath Weapons", 5),
        ("Hook", "", 0),
    ]


def test_legendary_actions_and_spell_slots():
    sheet = sheet_with(
        f"{ARMS}Traits\nSpellcasting. It mutters.\n1st level (3 slots): drip\n2nd level (1 slot):"
        " gush\nSlippery. It is.\nLegendary Actions\nEach round it can take 2 legendary actions.\n"
        "Snag (Costs 2 Actions). The mudlark makes one hook attack."
    )
    snag = sheet.actions[-1]
    assert (snag.timing, snag.cost, snag.routines) == ("legendary action", 2, (("Hook",),))
    assert (sheet.legendary_actions, sheet.spell_slots) == (2, (3, 1))
    assert [trait.name for trait in sheet.traits] == ["Spellcasting", "Slippery"]


def test_a_second_count_is_shown_and_stays_out_of_the_counters_name():
    (trait,) = sheet_with("Traits\nGrit (2/Day, or 3/Day in Mud). It holds on.").traits
    assert (trait.name, trait.uses, trait.text) == ("Grit", 2, "(Or 3/Day in Mud) It holds on.")


@pytest.mark.parametrize(
    ("said", "routines"),
    [
        ("makes three attacks, one with its tusks and two with its hook.", "Tusks + Hook + Hook"),
        ("makes three attacks; one with its tusks, two with its hook.", "Tusks + Hook + Hook"),
        ("makes three attacks. One with its tusks and two with its hook.", "Tusks + Hook + Hook"),
        ("makes three attacks (one tusk and two hooks).", "Tusks + Hook + Hook"),
        ("attacks once with its tusks and twice with its hook.", "Tusks + Hook + Hook"),
        ("makes two hook attacks (three while it is angry).", "Hook + Hook"),
        ("can't make two hook attacks.", ""),
    ],
)
def test_a_count_of_attacks_is_not_added_to_the_list_of_them(said, routines):
    action = sheet_with(f"Multiattack. The mudlark {said}{ARMS}").actions[0]
    assert figures_of(action).removeprefix("= ") == routines


DUCK = "Each creature there must make a DC 13 Dexterity saving throw"
BURN = "7 (2d6) fire damage"


@pytest.mark.parametrize(
    "rest",
    [
        f", taking {BURN} on a failed save, half as much on a successful one.",
        f" or take {BURN} (half on a success).",
        f" or take {BURN}. Those who succeed take half damage.",
        f". A creature takes {BURN} on a failed save, or half as much on a success.",
        f". A creature that fails takes {BURN}. A creature that succeeds takes half damage.",
    ],
)
def test_half_damage_however_it_is_worded(rest):
    assert read(DUCK + rest) == ("DC 13 Dexterity save, 2d6 fire, half", "")


@pytest.mark.parametrize(
    "rest",
    [
        f" or take {BURN}. Success means that the flames are halved.",
        f" or take {BURN} on a failure by 5 or more.",
        " or be stunned on a failure by 5 or more.",
        " or become poisoned after 1 hour.",
        " or be blinded or deafened, as the mudlark likes.",
    ],
)
def test_an_outcome_that_is_not_sure_is_shown_whole(rest):
    assert read(DUCK + rest) == ("DC 13 Dexterity save", DUCK + rest)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (f"{AIM}The target takes {CUT}.", HIT),
        (f"{AIM}6 (1d6 + 3) points of slashing damage.", HIT),
        (f"Melee Weapon Attack: +5 to hit, reach 5 ft. On a hit: {CUT}.", HIT),
        ("Melee Weapon Attack: +5 to hit, reach 5 ft., 1d6+3 slashing damage.", HIT),
        (
            f"{AIM}{CUT}. The target must make a Wisdom save (DC 12) or be charmed.",
            f"{HIT}, DC 12 Wisdom save, charmed",
        ),
    ],
)
def test_homely_wording(text, figures):
    assert read(text) == (figures, "")


def test_half_of_a_bonus_to_hit_is_not_played():
    text = f"Melee Weapon Attack: +3 + PB to hit, reach 5 ft. Hit: {CUT}."
    assert read(text) == ("", text)


def test_half_damage_after_an_aside_about_another_save():
    figures, _ = read(
        f"{DUCK}. On a failure, it takes {BURN}. If it bumps a friend, that friend must make a DC 9"
        " Wisdom save or sulk. If the save succeeds, it takes half the fire damage."
    )
    assert figures == "DC 13 Dexterity save, 2d6 fire, half"


@pytest.mark.parametrize(
    "text",
    [
        f"{DUCK} taking {BURN} on a failure or half damage on a success.",
        f"Each one there takes {BURN}, or half damage with a successful DC 13 Dexterity save.",
        f"Each one there takes {BURN}. A successful DC 13 Dex save halves the damage.",
        f"Each one there takes {BURN} (DC 13 Dex save for half).",
        "Each one there: 7 (2d6) fire (DC 13 Dex half damage).",
        f"When it bursts, each one there makes a DC 13 Dex save, taking {BURN} or half if made.",
        f"{DUCK} or be soaked and take {BURN}. Those who make the save take half damage.",
        f"{DUCK.replace('13', 'l3')}, taking {BURN} on failed save, or half as much on a success.",
        f"{DUCK}. On a failure, it takes {BURN} and must succeed on a DC 9 Wisdom save or sulk."
        " On a success, it takes half the damage.",
    ],
)
def test_half_damage_in_other_authors_wording(text):
    assert read(text)[0] == "DC 13 Dexterity save, 2d6 fire, half"


@pytest.mark.parametrize("joint", [" plus", ", and the target takes"])
def test_a_save_halves_only_its_own_part_of_a_hit(joint):
    figures, _ = read(f"{AIM}{CUT}{joint} {BURN}, or half as much with a successful DC 9 Con save.")
    assert figures == f"{HIT}, DC 9 Constitution save, 2d6 fire, half"


def test_a_victim_may_have_a_choice_of_saves():
    said = f"It must make a DC 13 Strength or Dexterity save (its choice) or take {BURN}."
    assert read(said) == ("DC 13 Strength or Dexterity save, 2d6 fire", "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Melee Weapon Attack: its owner’s bonus to hit. Hit: 4 cold damage.", "no bonus to hit"),
        (f"{AIM}{CUT} for each of its arms.", "no damage"),
        (f"{DUCK} or be singed. Those who succeed take half damage.", "half damage"),
        (f"{AIM}{CUT}. By night: {AIM}{CUT}.", "more than one attack"),
    ],
)
def test_what_looks_playable_and_is_not_is_reported(text, cause):
    (problem,) = parsed_with(f"**Trick.** {text}").problems
    assert problem.line == 4 and cause in problem.message


@pytest.mark.parametrize(
    ("said", "first"),
    [
        ("makes two melee attacks, either two hook attacks or two tusk attacks.", "Hook + Hook"),
        ("makes three attacks once with its tusks and twice with its hook.", "Tusks + Hook + Hook"),
        ("attacks three times (once with its tusks, twice with its hook).", "Tusks + Hook + Hook"),
        (
            "makes three attacks (two hook attacks and uses Wail) or two sling shots.",
            "Hook + Hook",
        ),
        ("makes two hook attacks while it is dry, and one attack while it is wet.", "Hook + Hook"),
        ("makes two ranged attacks or two melee ones, but can use its hook once.", "Sling + Sling"),
    ],
)
def test_the_usual_routine_is_one_that_the_words_allow(said, first):
    action = sheet_with(f"Multiattack. The mudlark {said}{ARMS}").actions[0]
    assert " + ".join(action.routines[0]) == first


@pytest.mark.parametrize(
    ("text", "figures", "shown"),
    [
        (f"{AIM}6 (1d6 + 3) kinetic damage.", "melee +5 to hit, 1d6+3", "kinetic"),
        (f"{AIM}{CUT} plus 2 (1d4) marsh acid damage.", f"{HIT} plus 1d4 acid", "marsh"),
        (f"{AIM}6 (1d6 + 3) slashing (cold by night) damage.", HIT, "by night"),
        (f"Melee Weapon Attack: +5 to hit, one target Hit {CUT}.", HIT, ""),
        ("Melee weapon, +5, reach 5ft., (1d6 + 3) slashing damage.", HIT, ""),
        (f"{DUCK} (with ease if wet) or take {BURN}.", "DC 13 Dexterity save, 2d6 fire", "if wet"),
        (f"20ft cone, DC13 Dex save or take {BURN}.", "DC 13 Dexterity save, 2d6 fire", "cone"),
    ],
)
def test_damage_is_played_and_the_odd_words_are_shown(text, figures, shown):
    assert read(text)[0] == figures and shown in read(text)[1]


@pytest.mark.parametrize(
    ("whose", "until"), [("its", " until victim end"), ("the mudlark’s", " until end")]
)
def test_whose_turn_a_condition_ends_on(whose, until):
    figures, _ = read(f"{DUCK} or be blinded until the end of {whose} next turn.")
    assert figures == f"DC 13 Dexterity save, blinded for 1 round{until}"


@pytest.mark.parametrize(
    "between",
    [
        ", or 7 (1d8 + 3) slashing damage if used with two hands. If the target is a creature, it",
        ", and the target is grappled (escape DC 9). The target",
    ],
)
def test_a_save_follows_every_hit_past_words_that_set_no_condition(between):
    figures, _ = read(f"{AIM}{CUT}{between} must succeed on a DC 9 Con save or take {BURN}.")
    assert figures == f"{HIT}, DC 9 Constitution save, 2d6 fire"
