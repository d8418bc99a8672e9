"""Whatever is typed gives a result or a refusal, and a refusal changes nothing."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.commands.slots import Slot
from gmdesk.engine.history.log import cursor_of, game_at, oldest_first
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.gm.entries import narrate
from tests.engine.table import FAULT, attempt, seated

NAMES = {
    "cortex": "mira bram guard warden g2",
    "target-number": "darius goblin g2",
    "5e": "tamsin wick hound hound t2",
    "any": "mira bram guard warden g2",
}
POOLS = {
    "cortex": "agi agi+swords str+melee/axes+reckless endurance int+medicine d0 brave-2 d6! 2d6kh",
    "target-number": "tracking lore+2[a] resistance knockout to-hit d% d6!-d4! 3d3/2",
    "5e": "stealth dex_save dex_save con_save+1d4 str-2[a] death concentration d20+1 d% 3d3/2",
    "any": "sword spot sneak sword+sneak-1 spot+2[a] {sword,sneak,d6}kh2 d% d6!-d4! 3d3/2",
}
ODD = [
    '"',
    "#",
    "[/]",
    "=",
    ",",
    "/",
    "-",
    "0",
    "x0",
    "é",
    "1e9",
    "999999999",
    "d",
    "()",
    '""',
    "²",
]
WORDS = {
    Slot.NUMBER: "1 1 2 3 -1 -2 +2 12",
    Slot.AMOUNT: "0 3 9 30 2d6 d4-9",
    Slot.LEVEL: "trivial easy hard 9",
    Slot.WEAPON: "fists short sap rapier",
    Slot.EFFECT: "asleep blinded surprised",
    Slot.MODIFIER: "-1 +3 agi-2 melee+9",
    Slot.TASK: "lock Hush",
    Slot.RULE: "difficulty initiative wound roll-again",
    Slot.SETTING: "meet each once on",
    Slot.FACES: "1 2 1,1 2,3/1/2 //1 6,6,1",
    Slot.TOTALS: "2 7 9/3/2 /4",
    Slot.DURATION: "20m 3h 5d",
    Slot.NAME: "Guard Zoë Party D6x O'Neil",
    Slot.STATS: "agi_d0 vit_d2 pp_12 armor_3W health_1 weapon_Axe_d8 drop_swords name_Guard x2",
}


def word_for(place, rules, random):
    if isinstance(place, tuple):
        return random.choice(place)
    names = NAMES[rules]
    groups = f"{names} {names} party foes all g1-3"
    choices = WORDS | {
        Slot.POOL: POOLS[rules],
        Slot.GROUP: groups,
        Slot.CAST: f"{groups} g_x2 party=7 foes=7 all=3",
        Slot.TARGET: f"{names} trivial easy 4 9 9",
    }
    if rules == "5e":
        choices |= {
            Slot.WEAPON: "bite paw_x2 cinders cinders multiattack maul longbow",
            Slot.EFFECT: "prone paralyzed poisoned concentrating exhaustion",
            Slot.MODIFIER: "-1 +3 ac+2 saves-1",
            Slot.STATS: "hp_3 ac_9 dex_+4 stealth_+1 x2",
        }
    if rules == "any":
        choices |= {
            Slot.RULE: "bands bands initiative",
            Slot.SETTING: "off each once miss_7_mixed_10_hit low_3_high",
            Slot.STATS: "hp_3 init_d6 roll_Axe_d8_vs_4 spot_under_9 drop_hp drop_sword uses_Luck_2",
        }
    return random.choice(choices.get(place, names).split()).replace("_", " ")


def shaped_line(rules, random):
    """Made from the table of commands, so that most of it means something."""
    common = ["roll", "attack", "attack", "next", "fight", "boost", "reroll", "fix", "effect"] * 3
    commands = rules_named(rules).commands()
    harmless = [each.name for each in commands if not each.files and each.name != "forecast"]
    command = commands[random.choice([name for name in common if name in harmless] + harmless)]
    if command.name in ("odds", "fix"):
        which = f" -{random.randint(1, 6)}" * (command.name == "fix")
        return f"{command.name}{which} {shaped_line(rules, random)}"
    words = [command.name, *(word_for(place, rules, random) for place in command.takes)]
    for keyword, places in command.keywords.items():
        if random.random() < (0.6 if keyword == "vs" else 0.08):
            taken = places[: random.randint(1, 2)]
            words += [keyword, *(word_for(place, rules, random) for place in taken)]
    if random.random() < 0.15:
        words[random.randrange(len(words))] += random.choice(["", " "]) + random.choice(ODD)
    return " ".join(words)


def type_in(desk, line, pause):
    before = desk.game
    for typed in (line[:pause], line):
        assert FAULT not in desk.preview(typed).problem, typed
        assert 0 <= desk.complete(typed).start <= len(typed), typed
    assert desk.game is before
    return attempt(desk, line)


@pytest.mark.parametrize("rules", NAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_of_random_commands(rules, seed):
    desk, random = seated(rules, seed), Random(seed)
    lines = [shaped_line(rules, random) for _ in range(200)]
    worked = sum(type_in(desk, line, random.randrange(len(line))).ok for line in lines)
    assert worked > 30
    assert game_at(desk.save, cursor_of(desk.save).tip) == desk.game
    assert all(narrate(record.entry) for record in oldest_first(desk.save))


@settings(max_examples=150)
@given(
    st.sampled_from(
        ["", *(f"{each.name} " for each in rules_named("cortex").commands() if not each.files)]
    ),
    st.text(max_size=20),
)
def test_any_text(verb, text):
    type_in(seated(), verb + text, len(verb))
