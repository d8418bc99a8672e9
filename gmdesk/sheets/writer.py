"""A sheet as text that reads back the same."""

import re
from collections.abc import Mapping
from itertools import groupby

from gmdesk.sheets.labels import SECTIONS, STATS, starts_labelled
from gmdesk.sheets.reading.blocks import name_in
from gmdesk.sheets.reading.lines import NOTE, lines_of
from gmdesk.sheets.sheet import ATTRIBUTES, Sheet, Skill, Trait, Weapon
from gmdesk.sheets.spelling import is_general
from gmdesk.sheets.tokens import scan

_PLAIN_NAME = r"[^\W\d_]{2,}(?:(?:['’]? |['’-])[^\W\d_]+){0,4}"
_PLAIN_NOTE = r"[^\W\d_](?:[^\W\d_]|[ ,;:'’“”/!?.-])*[^\W\d_]"
_GENERAL_RATINGS = ("d0", "d2", "d4", "d6")
_KEYWORDS = frozenset(
    {*STATS, "none", "damage", "dmg", "basic", "stun", "wound", "wounds"}
    | {spelling for spelling, section in SECTIONS.items() if section != "Notes"}
    | {"hit", "to", "to-hit", "tohit", "again", "roll"}
)


def write_sheet(sheet: Sheet) -> str:
    if sheet.rules == "cortex":
        stats = [_pairs(sheet.attributes), _pairs(_points(sheet))]
        families = (_family(list(family)) for _, family in groupby(sheet.skills, _general))
        skills = ("; " if any(map(_like_a_specialty, sheet.skills)) else ", ").join(families)
    else:
        vitals = {"Health": sheet.life_points, "Evade": sheet.evade, "Initiative": sheet.initiative}
        stats = [_pairs(vitals)]
        skills = ", ".join(f"{_held(each.name)} {_counted(each.rating)}" for each in sheet.skills)
    lists = {
        "Skills": skills,
        "Checks": _pairs(sheet.checks),
        "Assets": ", ".join(map(_trait, sheet.assets)),
        "Complications": ", ".join(map(_trait, sheet.complications)),
        "Weapons": ", ".join(_weapon(weapon, sheet) for weapon in sheet.weapons),
    }
    lines = [
        _heading(sheet.name),
        *stats,
        *(f"{label}: {entries}" for label, entries in lists.items() if entries),
        *(NOTE + note for note in sheet.notes.split("\n") if note),
    ]
    return "".join(f"{line}\n" for line in lines if line)


def _heading(name: str) -> str:
    plain = f"## {name}"
    line = next(iter(lines_of(plain)), None)
    if line is None or line.is_note or starts_labelled(line.tokens) or name_in(line) != (name, ""):
        return f'## "{name}"'
    return f'## "{name}"' if any(token.key in STATS for token in line.tokens) else plain


def _held(name: str) -> str:
    """In double quotes if any of it could be taken for something else."""
    tokens = scan(name)
    keyword = any(token.key in _KEYWORDS for token in tokens)
    plain = re.fullmatch(_PLAIN_NAME, name) and not keyword
    return name if plain or (is_general(name) and name.isascii()) else f'"{name}"'


def _pairs(values: Mapping[str, object]) -> str:
    return ", ".join(f"{label} {value}" for label, value in values.items() if value is not None)


def _points(sheet: Sheet) -> dict[str, object]:
    return {
        "Life Points": sheet.life_points,
        "Plot Points": sheet.plot_points,
        "Armor": sheet.armor if sheet.armor.points else None,
    }


def _general(skill: Skill) -> str:
    return skill.general or skill.name


def _like_a_specialty(skill: Skill) -> bool:
    """A General Skill that would be read as a Specialty if a comma came before it."""
    return not (skill.general or is_general(skill.name) or skill.rating in _GENERAL_RATINGS)


def _family(skills: list[Skill]) -> str:
    """`Guns d6 (Pistols d8, Rifles d10)`."""
    first = skills[0]
    specialties = ", ".join(f"{_held(each.name)} {each.rating}" for each in skills if each.general)
    parts = (
        _held(_general(first)),
        "" if first.general else first.rating,
        specialties and f"({specialties})",
    )
    return " ".join(filter(None, parts))


def _counted(rating: str) -> str:
    """`2d6+1` as `2 +1`."""
    return rating.replace("d6", " ").strip()


def _trait(trait: Trait) -> str:
    note = trait.note if re.fullmatch(_PLAIN_NOTE, trait.note) else f'"{trait.note}"'
    return " ".join(filter(None, (_held(trait.name), trait.rating, trait.note and f"({note})")))


def _weapon(weapon: Weapon, sheet: Sheet) -> str:
    if sheet.rules == "cortex":
        details = " + ".join(map(_term, weapon.pool))
    else:
        details = f"to-Hit {weapon.to_hit:+}" + (f", again {weapon.again}" if weapon.again else "")
    kind = "" if weapon.kind == "B" else weapon.kind
    return " ".join(
        filter(None, (_held(weapon.name), weapon.damage, kind, details and f"({details})"))
    )


def _term(term: str) -> str:
    plain = term in ATTRIBUTES or all(_held(part) == part for part in term.split("/"))
    return term if plain else f'"{term}"'
