"""Under ordinary changes to how a stat block is written, each line is read right or reported."""

import random

import pytest

from gmdesk.engine.state.installed import rules_named

NIP = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
GUSH = (
    "Each creature there must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a"
    " failed save, or half as much damage on a successful one."
)
STATS = {
    "cortex": {
        **{"Agility": "d8", "Strength": "d6", "Vitality": "d10", "Alertness": "d4"},
        **{"Intelligence": "d12", "Willpower": "d6", "Skills": "Guns d6, Athletics d4"},
        **{"Assets": "Steady d4", "Weapons": "Knife d4 W", "Gear": "3 rope, lamp"},
    },
    "target-number": {
        **{"Health": "24", "Evade": "12", "Initiative": "1d10+1"},
        **{"Weapons": "Sword 2d6+1", "Gear": "3 rope, lamp", "Uses": "Luck 1 per day"},
    },
    "any": {"HP": "9", "Grit": "2d6+1", "Sneak": "d8", "Gear": "3 rope, lamp"},
    "5e": {
        **{"Armor Class": "13", "Hit Points": "22 (4d8 + 4)", "Speed": "30 ft.", "Dex": "14"},
        **{"Saving Throws": "Con +3, Wis +2", "Skills": "Stealth +4", "Challenge": "2"},
        **{"Damage Resistances": "cold, fire", "Condition Immunities": "prone"},
        **{"Senses": "darkvision 60 ft.", "Languages": "Aquan", "Gear": "3 rope, lamp"},
    },
}
SECTIONS = {
    "Traits": {"Slippery": "No rope holds the eel for long."},
    "Actions": {
        "Multiattack": "The eel makes two Nip attacks.",
        "Nip": NIP,
        "Gush (Recharge 5-6)": GUSH,
    },
    "Reactions": {"Wriggle": "The eel gets away from a grip."},
    "Legendary Actions": {"Snap (Costs 2 Actions)": "The eel makes one Nip attack."},
}
NAMES = ("## {}", "# {}", "**{}**", "{}", "<h2>{}</h2>", "### **{}**")
LABELS = (
    *("{}: {}", "{} {}", "**{}** {}", "**{}:** {}", "**{}**: {}", "__{}__ {}", "<b>{}</b> {}"),
    *("<strong>{}:</strong> {}<br>", "| {} | {} |", "{}\t{}", "{} = {}"),
)
HEADINGS = ("### {}", "#### {}:", "**{}**", "**{}:**", "{}", "<h3>{}</h3>", "- **{}**:")
ENTRIES = (
    *("{}. {}", "***{}.*** {}", "**{}**. {}", "**{}:** {}", "**_{}._** {}", "**{}** — {}"),
    *("<p><strong><em>{}.</em></strong> {}</p>", "{}: {}", "*{}.* {}"),
)


def clean_text(rules):
    lines = ["## Old Eel", *(f"{label}: {value}" for label, value in STATS[rules].items())]
    for heading, entries in SECTIONS.items() if rules == "5e" else ():
        lines += [f"### {heading}", *(f"**{name}.** {text}" for name, text in entries.items())]
    return "\n".join(lines)


def changed_text(rules, dice):
    def shuffled(pairs):
        return dice.sample(list(pairs.items()), len(pairs))

    case, bullet = dice.choice([str, str, str.upper, str.lower]), dice.choice(["", "", "- ", "* "])
    label, heading, entry = map(dice.choice, (LABELS, HEADINGS, ENTRIES))
    lead = "" if label.startswith("|") else bullet
    lines = [dice.choice(NAMES).format("Old Eel")]
    lines += [lead + label.format(case(name), value) for name, value in shuffled(STATS[rules])]
    for title, entries in shuffled(SECTIONS) if rules == "5e" else ():
        lines.append(heading.format(dice.choice([str, str.upper])(title)))
        for name, text in shuffled(entries):
            text = text.replace(", ", dice.choice([", ", ", ", " "])).rstrip(dice.choice(" ."))
            lines.append(bullet + entry.format(name, text).replace("-6", dice.choice("-–") + "6"))
    quote = dice.choice(["", "", "> "])
    gap = dice.choice(["\n", "\r\n", "  \n", f"\n{quote}\n"])
    return gap.join(quote + line for line in lines)


def figures(rules, parsed):
    """By part, less the words that are only shown."""
    parts = rules_named(rules).sheet_format().parts
    return {
        name.lower(): "" if name.startswith("trait") else value.partition(";")[0].lower()
        for sheet in parsed.sheets
        for name, value in parts(sheet).items()
        if not name.startswith("reaction")
    } | {"reactions": sum(n.startswith("reaction") for s in parsed.sheets for n in parts(s))}


@pytest.mark.parametrize("rules", STATS)
def test_every_line_is_read_as_in_a_clean_block_or_is_reported(rules):
    parse, dice = rules_named(rules).sheet_format().parse, random.Random(19)
    clean = parse(clean_text(rules))
    assert len(clean.sheets) == 1 and not (clean.problems or clean.sheets[0].notes)
    reported = 0
    for _ in range(300):
        text = changed_text(rules, dice)
        parsed = parse(text)
        reported += bool(parsed.problems)
        assert parsed.problems or figures(rules, parsed) == figures(rules, clean), text
    assert reported < 30
