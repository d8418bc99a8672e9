"""The labels of a sheet's stats, and a line of stats parted at them."""

import re

from gmdesk.statblock.vocabulary import spellings
from gmdesk.systems.fifth.classes import CLASSES
from gmdesk.systems.fifth.statblock.wording import plain
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

NUMBERS = spellings(
    {
        "Armor Class": "ac, armour class",
        "Hit Points": "hp, max hp, hit point maximum",
        "Initiative": "init, initiative bonus",
        "Challenge": "cr, challenge rating",
        "Proficiency Bonus": "pb, proficiency",
        "Passive Perception": "passive, passive wisdom (perception)",
        "Speed": "",
        "Spell DC": "spell save dc",
        "Spell Attack Bonus": "spell attack",
        "Spell Slots": "slots",
        "Legendary Action Uses": "legendary, legendary actions",
        **{name: name[:3].lower() for name in ABILITIES},
        **{f"{name} save": f"{name[:3].lower()} save" for name in ABILITIES},
        **dict.fromkeys(SKILLS, ""),
    }
)
"""A number follows these. Before anything else they are only words."""
LISTS = spellings(
    {
        "Hit Dice": "hd",
        "Saving Throws": "saves, saving throw",
        "Skills": "",
        "Damage Vulnerabilities": "vulnerabilities, vulnerable, vulnerable to, "
        "damage vulnerability",
        "Damage Resistances": "resistances, resistance, resistant, resistant to, resist, resists, "
        "damage resistance",
        "Damage Immunities": "immunities, immune, immune to, damage immunity",
        "Condition Immunities": "condition immunity",
        "Other Defences": "",
        "Senses": "",
        "Languages": "",
        "Size": "",
        "Type": "",
        "Alignment": "",
        "Gear": "equipment, inventory",
        "Uses": "limited uses",
        "Class Levels": "classes, class & level, class and level",
        "Spells Known": "prepared spells, spells prepared",
        "Class Features": "feats",
        "Rules Edition": "",
    }
)
KEYWORDS = spellings(
    {
        "Action": "attack, weapon",
        "Bonus Action": "",
        "Reaction": "",
        "Legendary Action": "",
        "Multiattack": "",
        "Trait": "",
        "Drop": "",
    }
)
"""These are typed, and never stand in a stat block."""

_TYPED_LISTS = {
    "spells": "Spells Known",
    "features": "Class Features",
    "edition": "Rules Edition",
    "race": "Race",
    "species": "Race",
}
"""In a stat block these words are likelier a trait's name, or a heading."""
_ALL = NUMBERS | LISTS | KEYWORDS | _TYPED_LISTS
_OF_NAMES = ("Spells Known", "Class Features")
_A_CLASS = rf"(?:{'|'.join(CLASSES)}) [0-9]{{1,2}}\b"
_TAKES_WORDS = {"Speed", "Race", *LISTS.values(), *KEYWORDS.values()} - {"Skills", "Hit Dice"}


def _either(labels: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))


_LABEL = re.compile(
    r'"[^"]{0,200}"|\([^()]{0,200}\)|\bDC ?[0-9]{1,2} [a-z]{3,12}(?: or [a-z]{3,12})?(?: save)?'
    rf"|(?<![\w'-])(?<!passive )(?:(?P<number>{_either(NUMBERS)})(?: ?[:=.|]{{0,2}} ?)"
    r"(?=[+-]? ?[0-9]|[½¼⅛]|(?<=: )\?$|(?:walk|fly|swim|climb|burrow) [0-9])"
    rf"|(?P<levels>class:? (?={_A_CLASS})|(?=(?-i:{_A_CLASS})))"
    rf"|(?P<words>{_either(LISTS | KEYWORDS | _TYPED_LISTS)})(?![\w'-])(?: ?[:=|]{{0,2}} ?))",
    re.IGNORECASE | re.ASCII,
)


def label_named(words: str) -> str:
    """The label that a stat block may spell so, if any."""
    key = words.lower().strip(" :")
    return NUMBERS.get(key) or LISTS.get(key, "")


def _said(found: re.Match[str], typed: bool) -> str:
    """A bare `wizard 7` is a class only where it is typed, and in small letters."""
    if found["levels"] is not None:
        return "classes" if typed or found["levels"] else ""
    said = found["number"] or found["words"] or ""
    return said if typed or said.lower() not in _TYPED_LISTS else ""


def first_label(line: str, *, typed: bool = False) -> str:
    found = _LABEL.match(plain(line))
    said = _said(found, typed).lower() if found else ""
    return _ALL.get(said, "") if typed or said not in KEYWORDS else ""


def split_stats(line: str, *, typed: bool = False) -> list[tuple[str, str]]:
    """Each label with its value. Words before the first have an empty label."""
    stats, label, start = [], "", 0
    for found in _LABEL.finditer(plain(line)):
        said = _said(found, typed)
        if label in _OF_NAMES and not _ends_a_list(found):
            continue
        if said and _starts_anew(said, label, line[start : found.start()], typed):
            stats.append((label, line[start : found.start()]))
            label, start = _ALL[said.lower()], found.end()
    stats.append((label, line[start:]))
    values = [(label, value.strip(" ,;|·•")) for label, value in stats]
    return [(label, value) for label, value in values if label or value]


def _ends_a_list(found: re.Match[str]) -> bool:
    """The names of spells and features are full of labels: Magic Weapon, Extra Attack."""
    word = (found["words"] or "").lower()
    if word == "attack":
        return bool(re.match(r"(?!attack )[^,]{1,60} [+-][0-9]", found.string[found.end() :]))
    return not word or _ALL[word] in (*_OF_NAMES, "Gear", "Uses", "Saving Throws")


def _starts_anew(said: str, current: str, so_far: str, typed: bool) -> bool:
    label = _ALL[said.lower()]
    if current == "Saving Throws" and label in ABILITIES:
        return False
    if current == label == "Class Levels":
        return False
    if current == "Senses" and label in SKILLS and not typed:
        return False  # `Perception 14` there is a passive score that has lost its first word.
    if current in KEYWORDS.values() and (not so_far.strip() or "; " in so_far):
        return False  # This is the first word of a name, or one of the words to be shown.
    if typed:
        # In `attack Spiritual Weapon +5` the capital says that the name goes on.
        in_name = current in (*KEYWORDS.values(), "Gear", "Uses") and said.istitle()
        return not in_name or so_far.rstrip().endswith(",")
    if said.lower() in KEYWORDS or current in ("Gear", "Uses", "Other Defences"):
        return False
    in_prose = current in _TAKES_WORDS or (current and label in _TAKES_WORDS and "," not in so_far)
    return not in_prose or label == "Passive Perception" or (said[0].isupper() and label != current)
