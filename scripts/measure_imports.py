"""Whether other tools' files are read as they stand: python -m scripts.measure_imports FOLDER…

Each sheet's AC, Hit Points, scores and saves are compared with those that its file states, taken
by a second route which shares no code with the readers. Each difference is listed.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

from gmdesk.base.errors import Refusal
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.library.library import Library, consulting
from gmdesk.statblock.files import EXPORTS, FORM_FIELDS, sheet_text
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import ABILITIES

KEYS = {each[:3].lower(): each for each in ABILITIES}
Stated = dict[str, Any]


def of_xml(text: str) -> Iterator[tuple[str, Stated]]:
    for each in fromstring(text.encode()).findall("monster"):
        saves = re.findall(r"(\w{3})\w* ([+-][0-9]+)", each.findtext("save") or "")
        stated = {key: each.findtext(key) for key in ("ac", "hp", *KEYS)}
        yield each.findtext("name") or "", stated | {f"{k.lower()} save": v for k, v in saves}


def of_fivetools(own: Any) -> Stated:
    armor = next(iter(own.get("ac") or [None]))
    stated = {"ac": armor.get("ac") if isinstance(armor, dict) else armor}
    stated |= {"hp": own.get("hp", {}).get("average"), **{key: own.get(key) for key in KEYS}}
    return stated | {f"{key[:3]} save": bonus for key, bonus in (own.get("save") or {}).items()}


def of_open5e(own: Any) -> Stated:
    stated = {key: own.get(name.lower()) for key, name in KEYS.items()}
    stated |= {f"{key} save": own.get(f"{name.lower()}_save") for key, name in KEYS.items()}
    return stated | {"ac": own.get("armor_class"), "hp": own.get("hit_points")}


def of_form(fields: Any) -> Stated:
    tidy = {re.sub(r"\W|Front_", "", key).lower(): value for key, value in fields.items()}
    stated = {"ac": tidy.get("ac"), "hp": tidy.get("hpmax") or tidy.get("maxhp")}
    for key, name in KEYS.items():
        boxes = (tidy.get(key + each, "") for each in ("", "mod", "score"))
        stated[key] = max(
            (int(each) for each in boxes if each.isdigit() and int(each) > 5), default=None
        )
        saves = (tidy.get(each) for each in (f"st{name.lower()}", f"{key}save", f"{key}savethrow"))
        stated[f"{key} save"] = next(filter(None, saves), None)
    return stated


def stated_in(text: str) -> Iterator[tuple[str, Stated]]:
    """By name. That of a form's one character is empty."""
    if text.lstrip().startswith("<"):
        yield from of_xml(text)
        return
    found = json.loads(text)
    if FORM_FIELDS in found:
        yield "", of_form(found[FORM_FIELDS])
    elif "monster" in found:
        yield from ((each["name"], of_fivetools(each)) for each in found["monster"])
    elif isinstance(found, list) or "results" in found:
        records = found if isinstance(found, list) else found["results"]
        records = [each.get("fields", each) for each in records]
        yield from ((each["name"], of_open5e(each)) for each in records if "hit_points" in each)


def read_as(sheet: FifthSheet) -> dict[str, int | None]:
    aura = max(sheet.modifier("Charisma"), 1) * (sheet.classes.get("paladin", 0) >= 6)
    read = {key: sheet.scores.get(name) for key, name in KEYS.items()}
    read |= {f"{key} save": sheet.save(name) + aura for key, name in KEYS.items()}
    return read | {"ac": sheet.armor_class, "hp": sheet.hit_points}


def measure(file: Path, counts: Counter[str]) -> None:
    text = sheet_text(file)
    parsed, named = parse_sheets(text, "5e", file.stem), list(stated_in(text))
    stated = {re.sub(r"\W", "", name.lower()): each for name, each in reversed(named)}
    for sheet in (each for each in parsed.sheets if isinstance(each, FifthSheet)):
        own = stated.pop(re.sub(r"\W", "", sheet.name.lower()), None) or stated.get("", {})
        numbers = {key: re.match(r" *([+-]? ?[0-9]+)", str(each)) for key, each in own.items()}
        wanted = {key: int(each[1].replace(" ", "")) for key, each in numbers.items() if each}
        read = read_as(sheet)
        wrong = {
            key: (read.get(key), each) for key, each in wanted.items() if read.get(key) != each
        }
        counts["differ" if wrong else "agree" if wanted else "not compared"] += 1
        if wrong:
            print(f"  {file.name}: {sheet.name}: read and stated: {wrong}")
    counts["asked for"] += sum(bool(each.lacks) for each in parsed.readings)


def main() -> None:
    for folder in sys.argv[1:]:
        counts: Counter[str] = Counter()
        for file in sorted(it for it in Path(folder).rglob("*") if it.suffix in EXPORTS):
            try:
                with consulting(Library("5e", None).sheet):
                    measure(file, counts)
            except Refusal:
                counts["files refused"] += 1
        print(folder, dict(counts))


if __name__ == "__main__":
    main()
