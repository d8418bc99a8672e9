"""A creature as Improved Initiative exports it."""

import re

from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_bonus,
    add_entry,
    add_stat,
    items,
    record,
    words,
)
from gmdesk.systems.fifth.statblock.page.line_kinds import kind_in
from gmdesk.systems.fifth.words import ABILITIES, ADVANTAGE_ON_INITIATIVE

_LISTS = {
    "Speed": "Speed",
    "Senses": "Senses",
    "Languages": "Languages",
    "Challenge": "Challenge",
    "DamageVulnerabilities": "Damage Vulnerabilities",
    "DamageResistances": "Damage Resistances",
    "DamageImmunities": "Damage Immunities",
    "ConditionImmunities": "Condition Immunities",
}
_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary action",
    "MythicActions": "legendary action",
}


def from_improved_initiative(saved: Record, line: int) -> Block:
    creature = record(saved.get("StatBlock")) or saved
    name = words(saved.get("Name") or creature.get("Name"))
    block = Block(name, line, notes=[words(creature.get("Description"))])
    kind = words(creature.get("Type"))
    for label, value in (kind_in(kind) or {"Type": kind}).items():
        add_stat(block, label, value)
    add_stat(block, "Armor Class", _with_notes(creature.get("AC")))
    add_stat(block, "Hit Points", _with_notes(creature.get("HP")))
    scores = record(creature.get("Abilities"))
    for ability in ABILITIES:
        add_stat(block, ability, words(scores.get(ability[:3])))
    add_stat(
        block, "Initiative", _initiative(creature.get("InitiativeModifier"), scores.get("Dex"))
    )
    for key, label in _LISTS.items():
        add_stat(block, label, words(creature.get(key)))
    for each in map(record, items(creature.get("Saves")) + items(creature.get("Skills"))):
        add_bonus(block, words(each.get("Name")), each.get("Modifier"))
    for key, section in _SECTIONS.items():
        for each in map(record, items(creature.get(key))):
            heading = spaced(words(each.get("Name")), _bracketed(each.get("Usage")))
            heading = as_mythic(heading) if key == "MythicActions" else heading
            add_entry(block, section, heading, words(each.get("Content")))
    if creature.get("InitiativeAdvantage") is True:
        add_entry(block, "trait", ADVANTAGE_ON_INITIATIVE, "")
    return block


def _bracketed(value: object) -> str:
    text = words(value)
    return text if not text or text.startswith("(") else f"({text})"


def _with_notes(value: object) -> str:
    if not isinstance(value, dict):
        return words(value)
    return spaced(words(value.get("Value")), _bracketed(value.get("Notes")))


def _initiative(extra: object, dexterity: object) -> str:
    bonus, score = words(extra or ""), words(dexterity or 10)
    if bonus == "0":
        return ""
    if not all(re.fullmatch(r"[+-]?[0-9]{1,3}", each) for each in (bonus, score)):
        return bonus
    return f"{int(bonus) + (int(score) - 10) // 2:+}"
