"""5etools' entries, with their tags such as `{@hit 5}`, as prose."""

import re
from collections.abc import Iterator

from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.files.records import items, number, words
from gmdesk.systems.fifth.words import ABILITIES

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_MAX_NESTING = 4
_SAID = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
_SHOWN_PART = {
    "dice": 1,
    "damage": 1,
    "dc": 1,
    "hit": 1,
    "chance": 1,
    "d20": 1,
    "quickref": 4,
    "deity": 3,
}
_SHOWN_PART |= dict.fromkeys(
    ("filter", "book", "adventure", "link", "5etools", "footnote", "color"), 0
)
"""Where a tag has the words to show, if that is not in its third part."""
_SAVES = {each[:3].lower(): each for each in ABILITIES}


def prose(entries: object, between: str = " ") -> str:
    return between.join(filter(None, lines(entries)))


def lines(entries: object) -> Iterator[str]:
    for entry in items(entries):
        if not isinstance(entry, dict):
            yield untagged(entry)
            continue
        name = untagged(entry.get("name") or entry.get("caption") or "")
        inner = [it for key in ("entry", "entries", "items") for it in lines(entry.get(key))]
        rows = (entry.get("colLabels"), *items(entry.get("rows")))
        inner += [prose(row.get("row") if isinstance(row, dict) else row, " | ") for row in rows]
        if roll := entry.get("roll"):
            inner = [words(list(roll.values()), "–") if isinstance(roll, dict) else words(roll)]
        yield spaced(name and name.rstrip(".:") + ".", *inner[:1])
        yield from inner[1:]


def untagged(text: object) -> str:
    for _ in range(_MAX_NESTING):
        if not isinstance(text, str) or "{@" not in text:
            break
        text = _TAG.sub(_said, text)
    return words(text)


def _said(tag: re.Match[str]) -> str:
    name, parts = tag[1], tag[2].split("|")
    first, shown = parts[0].strip(), "".join(parts[_SHOWN_PART.get(name, 2) :][:1])
    if name in ("atk", "atkr"):
        reach = " or ".join(word for key, word in (("m", "Melee"), ("r", "Ranged")) if key in first)
        kind = "Weapon" if "w" in first else "Spell" if "s" in first else ""
        return spaced(reach, kind, "Attack:" if name == "atk" else "Attack Roll:")
    if name in _SAID:
        return first if len(first) > 2 else _SAID[name]
    worded = {
        "hit": first if first.startswith(("+", "-")) else f"+{first}",
        "dc": f"DC {shown or first}",
        "recharge": f"(Recharge {number(first, 6)})",
        "actSave": f"{_SAVES.get(first.lower(), first)} Saving Throw:",
        "actSaveFailBy": f"Failure by {first} or More:",
        "chance": shown or f"{first} percent",
        "skillCheck": f"{number(first.rpartition(' ')[2]):+}",
    }
    return worded.get(name) or shown or first
