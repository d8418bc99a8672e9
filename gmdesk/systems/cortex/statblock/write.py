"""A Cortex sheet as a stat block, and as the parts that a change is told in."""

import re
from itertools import groupby

from gmdesk.engine.sheets.kit import kit_of
from gmdesk.statblock.write import pairs, quoted, spaced, write_block
from gmdesk.systems.cortex.ladder import highest
from gmdesk.systems.cortex.sheet import (
    ATTRIBUTES,
    PLOT_POINTS,
    CortexSheet,
    Skill,
    Spell,
    Trait,
    Weapon,
)
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB, is_general

_PLAIN_NOTE = r"[^\W\d_](?:[^\W\d_]|[ ,;:'’“”/!?.-])*[^\W\d_]"


def write_sheet(sheet: CortexSheet) -> str:
    points = {
        "Life Points": sheet.life_points,
        "Plot Points": sheet.counters.get(PLOT_POINTS),
        "Armor": sheet.armor if sheet.armor.points else None,
    }
    families = groupby(sheet.skills, lambda skill: skill.general or skill.name)
    separator = "; " if any(map(_like_a_specialty, sheet.skills)) else ", "
    lists = {
        "Skills": separator.join(_family(general, list(skills)) for general, skills in families),
        "Assets": ", ".join(map(_trait, sheet.assets)),
        "Complications": ", ".join(map(_trait, sheet.complications)),
        "Weapons": ", ".join(map(_weapon, sheet.weapons)),
        "Spells": ", ".join(map(_spell, sheet.spells)),
        **kit_of(sheet).written(VOCAB),
    }
    stats = [pairs(sheet.attributes), pairs(points)]
    return write_block(sheet.name, stats, lists, sheet.notes, VOCAB)


def sheet_parts(sheet: CortexSheet) -> dict[str, str]:
    parts = {
        "Name": sheet.name,
        **sheet.attributes,
        "Life Points": str(sheet.full_life),
        "Plot Points": str(sheet.counters.get(PLOT_POINTS, "")),
        "Armor": str(sheet.armor),
        "Notes": sheet.notes.replace("\n", " "),
    }
    for skill in sheet.skills:
        name = skill.full_name
        parts[f"Skill {name}" if name in parts else name] = skill.rating
    for kind, traits in (("Asset", sheet.assets), ("Complication", sheet.complications)):
        for trait in traits:
            note = trait.note and f"({trait.note})"
            parts[f"{kind} {trait.name}"] = spaced(trait.rating or "with no die", note)
    for weapon in sheet.weapons:
        parts[f"weapon {weapon.name}"] = _details(weapon, weapon.pool, weapon.ammo)
    for spell in sheet.spells:
        parts[f"spell {spell.name}"] = _bracket(" + ".join(spell.pool), spell.level, spell.note)
    return parts | kit_of(sheet).parts()


def _like_a_specialty(skill: Skill) -> bool:
    """Whether a General Skill would be read as a Specialty if a comma came before it."""
    return not (skill.general or is_general(skill.name)) and highest(skill.rating) > 6


def _family(general: str, skills: list[Skill]) -> str:
    """`Guns d6 (Pistols d8, Rifles d10)`."""
    rating = "" if skills[0].general else skills[0].rating
    under = ", ".join(
        f"{quoted(each.name, VOCAB)} {each.rating}" for each in skills if each.general
    )
    return spaced(quoted(general, VOCAB), rating, under and f"({under})")


def _trait(trait: Trait) -> str:
    return spaced(quoted(trait.name, VOCAB), trait.rating, _bracket(_note(trait.note)))


def _note(note: str) -> str:
    return note if not note or re.fullmatch(_PLAIN_NOTE, note) else f'"{note}"'


def _bracket(*details: str) -> str:
    inside = ", ".join(filter(None, details))
    return inside and f"({inside})"


def _spell(spell: Spell) -> str:
    pool = " + ".join(map(_term, spell.pool))
    return f"{quoted(spell.name, VOCAB)} {_bracket(pool, spell.level, _note(spell.note))}"


def _weapon(weapon: Weapon) -> str:
    pool, ammo = tuple(map(_term, weapon.pool)), weapon.ammo and quoted(weapon.ammo, VOCAB)
    return spaced(quoted(weapon.name, VOCAB), _details(weapon, pool, ammo))


def _details(weapon: Weapon, pool: tuple[str, ...], ammo: str) -> str:
    kind = "" if weapon.kind == "B" else weapon.kind
    return spaced(weapon.damage, kind, _bracket(" + ".join(pool), ammo and f"ammo {ammo}"))


def _term(term: str) -> str:
    plain = term in ATTRIBUTES or all(quoted(part, VOCAB) == part for part in term.split("/"))
    return term if plain else f'"{term}"'
