"""A Cortex sheet as the screen, completion and JSON have it."""

import re
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.declarations import Section, Stat
from gmdesk.engine.sheets.steps import AttackWords, Options
from gmdesk.systems.cortex.combat import Combatant
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.ratings import DERIVED
from gmdesk.systems.cortex.sheet import CortexSheet, Trait
from gmdesk.systems.cortex.skills import GENERAL_SKILLS


def attributes(sheet: CortexSheet) -> tuple[Stat, ...]:
    return tuple(Stat(name, dice, short=name[:3]) for name, dice in sheet.attributes.items())


def skills(sheet: CortexSheet) -> tuple[Stat, ...]:
    # A name that stands twice needs its General Skill in a pool.
    names = [skill.name for skill in sheet.skills]
    return tuple(
        Stat(
            each.name,
            each.rating,
            under=each.general,
            typed=each.full_name if names.count(each.name) > 1 else "",
        )
        for each in sheet.skills
    )


def traits(held: tuple[Trait, ...]) -> tuple[Stat, ...]:
    return tuple(Stat(trait.name, trait.rating, trait.note) for trait in held)


def traits_for(sheet: CortexSheet, pool: Pool) -> tuple[Stat, ...]:
    """Those that have a die to add or to take away."""
    # A term that has been stepped is labelled as in `Brave(+1)`.
    used = {re.sub(r"\([+-]\d+\)$", "", term.label) for term in pool.terms}
    return tuple(
        Stat(each.name, f"{sign}{each.rating}", each.note, in_use=each.name in used)
        for sign, held in (("+", sheet.assets), ("-", sheet.complications))
        for each in held
        if each.rating
    )


def spells(sheet: CortexSheet) -> tuple[Stat, ...]:
    return tuple(
        Stat(each.name, "+".join(each.pool), ", ".join(filter(None, (each.level, each.note))))
        for each in sheet.spells
    )


def _derived(sheet: CortexSheet) -> tuple[Stat, ...]:
    dice = sheet.attributes
    return tuple(Stat(name, f"{dice[one]}+{dice[other]}") for name, (one, other) in DERIVED.items())


def terms(sheet: CortexSheet, *, first: bool) -> list[Stat]:
    """An Attribute comes first in a pool, and after it a Skill is likelier."""
    learned = [*skills(sheet), *traits(sheet.assets), *traits(sheet.complications)]
    own = [*attributes(sheet), *learned] if first else [*learned, *attributes(sheet)]
    own += _derived(sheet)
    held = {each.name for each in own}
    return own + [Stat(name, "d0") for name in GENERAL_SKILLS if name not in held]


def sections(ready: Combatant, armed: list[Combatant], *, fighting: bool) -> list[Section]:
    """`ready` is the character with the weapon in hand, and `armed` with each that they own."""
    sheet = sheet_of(ready.one)
    weapons = tuple(_weapon(each, in_use=each.weapon == ready.weapon) for each in armed)
    combat = [
        Section("Weapons", weapons, one_a_line=True),
        Section("Spells", spells(sheet), one_a_line=True),
        Section("Defences", _defences(ready)),
    ]
    ratings = [
        Section("Attributes", attributes(sheet)),
        Section("Skills", skills(sheet)),
        Section("Assets", traits(sheet.assets), one_a_line=True),
        Section("Complications", traits(sheet.complications), one_a_line=True, role="bad"),
    ]
    first = combat + ratings if fighting else ratings + combat
    return [*first, Section("Derived", _derived(sheet))]


def _weapon(armed: Combatant, *, in_use: bool) -> Stat:
    weapon = armed.weapon
    try:
        pool = armed.builder.build(armed.weapon_parts(), Options(force=True)).notation
    except Refusal:
        pool = "no pool"
    kind = "" if weapon.kind == "B" else f" {weapon.kind}"
    ammo = f", uses {weapon.ammo}" if weapon.ammo else ""
    return Stat(weapon.name, pool, f"{weapon.damage}{kind} damage{ammo}", in_use=in_use)


def _defences(ready: Combatant) -> tuple[Stat, ...]:
    stats = []
    for defence in ("",) if ready.one.helpless else ("", "dodge", "block"):
        name, against = ready.defence(AttackWords(defence=defence), ranged=False, force=True)
        dice = against.notation if isinstance(against, Pool) else str(against)
        stats.append(Stat(name.capitalize() or "Innate", dice))
    return tuple(stats)


def facts(sheet: CortexSheet) -> dict[str, Any]:
    return {
        "life_points": sheet.full_life,
        "armor": str(sheet.armor),
        "evade": None,
        "attributes": sheet.attributes,
        "skills": {skill.full_name: skill.rating for skill in sheet.skills},
        "checks": {},
        "assets": {trait.name: trait.rating or None for trait in sheet.assets},
        "complications": {trait.name: trait.rating or None for trait in sheet.complications},
        "weapons": {weapon.name: weapon.damage for weapon in sheet.weapons},
        "spells": {
            spell.name: f"{' + '.join(spell.pool)}, {spell.level}" for spell in sheet.spells
        },
    }
