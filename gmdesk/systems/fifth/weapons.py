"""A weapon apart from its wielder: its dice go with it, and the bonuses are whoever's holds it."""

import re

from gmdesk.systems.fifth.sheet import FifthSheet

_MADE = re.compile(
    r"(?i)(?:sword|axe|bow|hammer|club|staff|blade)\b|\b(?:dagger|knife|mace|maul|spear|javelin|lance"
    r"|pike|glaive|halberd|trident|scimitar|rapier|sickle|flail|morningstar|pick|whip|sling|dart"
    r"|blowgun|pistol|musket|harpoon|fork)\b"
)
_FINESSE = re.compile(r"(?i)\b(?:dagger|knife|dart|rapier|scimitar|shortsword|whip)\b")
_PLUS = re.compile(r"\+([1-3])\b")
_FIGURES = re.compile(r"(\S+) (.*?) (melee or ranged|melee|ranged)(.*)")
"""`1d8+1 slashing plus 1d6 cold melee finesse magical`."""
SIGN_OF_MAGIC = r"(?<![\w-])magic(?:al)?\b|\+[1-3]\b"
"""In an attack's name, it says what gets past a resistance."""
_USUAL = {
    "1d4 bludgeoning melee": "club",
    "1d4 bludgeoning melee or ranged": "light hammer",
    "1d4 bludgeoning ranged": "sling",
    "1d4 piercing melee or ranged": "dagger",
    "1d4 piercing ranged": "dart",
    "1d4 slashing melee": "sickle, whip",
    "1d6 bludgeoning melee": "mace, quarterstaff",
    "1d6 piercing melee": "shortsword",
    "1d6 piercing melee or ranged": "javelin, spear",
    "1d6 piercing ranged": "shortbow, hand crossbow",
    "1d6 slashing melee": "scimitar",
    "1d6 slashing melee or ranged": "handaxe",
    "1d8 bludgeoning melee": "greatclub, flail, warhammer",
    "1d8 piercing melee": "morningstar, rapier, war pick",
    "1d8 piercing ranged": "light crossbow, longbow",
    "1d8 slashing melee": "battleaxe, longsword",
    "1d10 piercing melee": "pike",
    "1d10 piercing ranged": "heavy crossbow",
    "1d10 slashing melee": "glaive, halberd",
    "1d12 slashing melee": "greataxe",
    "2d6 bludgeoning melee": "maul",
    "2d6 slashing melee": "greatsword",
}
"""The SRD's weapons whose figures are the same in both editions."""


def usual_figures(name: str) -> str:
    """Also of a `silvered longsword +1`."""
    for figures, names in _USUAL.items():
        if re.search(rf"(?i)\b(?:{names.replace(', ', '|')})s?(?:$| [+(]| of )", name):
            return figures
    return ""


def carried(sheet: FifthSheet) -> dict[str, str]:
    """Other damage than the weapon's own, such as a poison, stays with whoever dealt it."""
    found = {}
    for action in sheet.actions:
        is_made = _MADE.search(action.name) and not action.name.startswith("Two-handed")
        dice = re.match("[0-9]*d[0-9]+", action.damage[0].dice) if action.damage else None
        if is_made and dice and action.to_hit is not None and not action.is_spell:
            magical = " magical" * bool(re.search(r"\(.*magical", action.name))
            found[action.name] = f"{dice[0]} {action.damage[0].type} {action.reach}{magical}"
    return found


def stats_for(sheet: FifthSheet, name: str, figures: str) -> str:
    """They are taken to be proficient."""
    rolled, types, reach, marks = _FIGURES.findall(figures)[0]
    dice, _, own = rolled.partition("+")
    has_finesse = "finesse" in marks or _FINESSE.search(name)
    magical = " magical" * ("magical" in marks and not re.search(SIGN_OF_MAGIC, name.lower()))
    abilities = (
        ["Dexterity"] if reach == "ranged" else ["Strength", *["Dexterity"] * bool(has_finesse)]
    )
    bonus = max(map(sheet.modifier, abilities)) + (
        int(plus[1]) if (plus := _PLUS.search(name)) else int(own or 0)
    )
    damage = f"{dice}{bonus:+}" if bonus else dice
    return f'attack "{name}" {reach} {bonus + sheet.proficiency:+} {damage} {types}{magical}'
