"""The creatures, spells and items of 5e-bits and of Open5e, which share most keys."""

from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic
from gmdesk.systems.fifth.statblock.files import cards
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_bonus,
    add_entry,
    add_stat,
    items,
    number,
    paragraphs,
    record,
    words,
)
from gmdesk.systems.fifth.statblock.labels import label_named
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

_STATS = {
    "size": "Size",
    "alignment": "Alignment",
    "hit_points": "Hit Points",
    **{name.lower(): name for name in ABILITIES},
    "damage_vulnerabilities": "Damage Vulnerabilities",
    "damage_resistances": "Damage Resistances",
    "damage_immunities": "Damage Immunities",
    "languages": "Languages",
    "challenge_rating": "Challenge",
}
_SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
    "mythic_actions": "legendary action",
}


def from_fifth_bits(creature: Record, line: int) -> Block:
    block = Block(words(creature.get("name")), line, notes=[words(creature.get("desc"), " ")])
    for key, label in _STATS.items():
        add_stat(block, label, words(creature.get(key), "; "))
    subtype = words(creature.get("subtype"))
    add_stat(block, "Type", spaced(words(creature.get("type")), subtype and f"({subtype})"))
    armor = ", ".join(map(_armor, items(creature.get("armor_class") or creature.get("ac"))))
    add_stat(block, "Armor Class", spaced(armor, words(creature.get("armor_desc"))))
    add_stat(block, "Hit Dice", words(creature.get("hit_points_roll") or creature.get("hit_dice")))
    add_stat(block, "Speed", _pairs(creature.get("speed")).removeprefix("walk "))
    add_stat(block, "Senses", _pairs(creature.get("senses")))
    add_stat(block, "Condition Immunities", _names(creature.get("condition_immunities")))
    for each in map(record, items(creature.get("proficiencies"))):
        add_bonus(block, _names(each.get("proficiency")).rpartition(": ")[2], each.get("value"))
    for key, value in (creature | record(creature.get("skills"))).items():
        name = key.removesuffix("_save")
        is_skill = label_named(key.replace("_", " ").strip()) in SKILLS
        if value is not None and (is_skill or name != key or key not in creature):
            add_bonus(block, name, value)
    block.count_legendary_actions(words(creature.get("legendary_desc"), " "), line)
    for key, section in _SECTIONS.items():
        for each in map(record, items(creature.get(key))):
            heading = spaced(words(each.get("name")), _usage(record(each.get("usage"))))
            heading = as_mythic(heading) if key == "mythic_actions" else heading
            add_entry(block, section, heading, words(each.get("desc"), " "))
    for each in map(record, items(creature.get("lair_actions"))):
        block.notes.append(f"Lair action: {words([each.get('name'), each.get('desc')], '. ')}")
    if items(creature.get("actions")):
        block.actions_line = line
    if all(stat.label not in ABILITIES for stat in block.stats):
        block.problems.append(Problem(line, f"{block.name} has no scores that can be read."))
    return block


def _names(value: object) -> str:
    return words([each.get("name") if isinstance(each, dict) else each for each in items(value)])


def _pairs(value: object) -> str:
    if not isinstance(value, dict):
        return words(value)
    pairs = sorted(value.items(), key=lambda pair: pair[0] != "walk")
    said = (key if each is True else f"{key} {words(each)}" for key, each in pairs if each)
    return words([each.replace("_", " ") for each in said])


def _armor(value: object) -> str:
    if not isinstance(value, dict):
        return words(value)
    worn = _names(value.get("armor")).lower() or words(value.get("desc"))
    spell, condition = _names(value.get("spell")).lower(), _names(value.get("condition")).lower()
    natural = "natural armor" if value.get("type") == "natural" else ""
    why = worn or (spell and f"with {spell}") or (condition and f"while {condition}") or natural
    return spaced(words(value.get("value")), why)


def _usage(usage: Record) -> str:
    match usage.get("type"):
        case "recharge on roll":
            return f"(Recharge {words(usage.get('min_value'))})"
        case "per day":
            return f"({words(usage.get('times'))}/Day)"
        case "recharge after rest":
            return f"(Recharges after a {words(usage.get('rest_types'), ' or ')} rest)"
    return f"({words(usage.get('type'))})" if usage else ""


def spell_of_fifth_bits(spell: Record) -> Card:
    higher = words(spell.get("higher_level"), " ")
    holds = spell.get("concentration") in (True, "yes") or spell.get("requires_concentration")
    needs = (
        it for it in ("verbal", "somatic", "material") if spell.get(f"requires_{it}_components")
    )
    parts = words(spell.get("components") or [each[0].upper() for each in needs]).split(", ")
    return cards.spell_card(
        words(spell.get("name")),
        number(spell.get("level_int", spell.get("spell_level", spell.get("level"))), -1),
        "\n".join([*_lines(spell), *[f"At Higher Levels. {higher}"] * bool(higher)]),
        school=_names(spell.get("school")),
        time=words(spell.get("casting_time")),
        range=words(spell.get("range_text") or spell.get("range")),
        components=cards.with_materials(parts, words(spell.get("material") or "")),
        duration=words(["Concentration" * bool(holds), spell.get("duration")]),
    )


def item_of_fifth_bits(item: Record) -> Card:
    facts = [words(item.get("type")), _names(item.get("rarity"))]
    facts.append(cards.ATTUNED * bool(item.get("requires_attunement")))
    return cards.item_card(words(item.get("name")), facts, "\n".join(_lines(item)))


def _lines(own: Record) -> list[str]:
    return [
        it for each in items(own.get("desc") or own.get("description")) if (it := paragraphs(each))
    ]
