"""Compares what is read from the SRD's prose with the structured fields of the same file.

    python -m scripts.measure_prose 5e-SRD-Monsters.json [--unplayed]

It lists every disagreement. With `--unplayed` it also lists what each action leaves to the GM.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.entries.figures import figures_of
from gmdesk.systems.fifth.statblock.format import FORMAT

Record = dict[str, Any]
Comparison = tuple[str, str, object, object]
"""The kind, the action's name, what the fields say and what was read."""

SECTIONS = ("actions", "legendary_actions", "reactions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--unplayed", action="store_true")
    options = parser.parse_args()
    counted: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for creature in json.loads(options.file.read_text(encoding="utf-8-sig")):
        sheet = from_prose(creature)
        for kind, name, fields, read in comparisons(creature, sheet):
            counted[kind] += 1
            if fields == read:
                agreed[kind] += 1
            else:
                print(f"{kind}: {sheet.name}, {name}\n    fields: {fields}\n    read:   {read}")
        for action in sheet.actions if options.unplayed else ():
            print(f"{sheet.name}, {action.name}: {figures_of(action)} | {action.unplayed}")
    for kind, count in counted.items():
        print(f"{kind}: {agreed[kind]} of {count} agree ({agreed[kind] / count:.1%})")


def from_prose(creature: Record) -> FifthSheet:
    """The reader is given only each action's name, prose and usage, so it cannot see the answer."""
    kept = ("name", "desc", "usage")
    bare = {
        section: [{key: each[key] for key in kept if key in each} for each in creature[section]]
        for section in SECTIONS
        if section in creature
    }
    (sheet,) = FORMAT.parse(json.dumps(creature | bare)).sheets
    assert isinstance(sheet, FifthSheet)
    return sheet


def comparisons(creature: Record, sheet: FifthSheet) -> Iterator[Comparison]:
    for section in SECTIONS:
        timing = section.removesuffix("s").replace("_", " ")
        actions = [each for each in sheet.actions if each.timing == timing]
        for given in creature.get(section, ()):
            for fields in given.get("attacks") or choices(given.get("options")) or [given]:
                named = (each for each in actions if fields["name"].startswith(each.name))
                action = max(named, key=lambda each: len(each.name), default=SheetAction(name=""))
                for kind, stated, read in compared(fields, action, sheet):
                    yield kind, fields["name"], stated, read


def compared(
    fields: Record, read: SheetAction, sheet: FifthSheet
) -> Iterator[tuple[str, Any, Any]]:
    save, damage = read.save, fields.get("damage", [])
    # The file gives a bonus of 0 to some legendary actions that are no attack.
    if "attack_bonus" in fields and (fields["attack_bonus"] or read.timing == "action"):
        # The file lists some damage that hangs on a save with the hit's, and marks it with its DC.
        stated = parts([each for each in damage if "dc" not in each])
        yield "Attacks", (fields["attack_bonus"], stated), (read.to_hit, plainly(read.damage))
        for each in (each for each in damage if "dc" in each):
            yield "Saves", forced(each["dc"], [each]), read_save(read)
        if "dc" in fields:
            yield "Saves", forced(fields["dc"], [])[:2], save and read_save(read)[:2]
    elif "dc" in fields:
        yield "Saves", forced(fields["dc"], damage), read_save(read)
    if "multiattack_type" in fields:
        ways = choices(fields.get("action_options")) or [{"items": fields["actions"]}]
        stated_ways = {routine(way.get("items", [way]), sheet) for way in ways} - {()}
        read_ways = {tuple(sorted(each)) for each in read.routines}
        yield "Multiattacks", sorted(stated_ways), sorted(read_ways)


def choices(options: Record | None) -> list[Record]:
    return list(options["from"]["options"]) if options else []


def parts(damage: list[Record]) -> list[tuple[str, str]]:
    """Of a choice, such as one hand or two, the first."""
    first = [choices(each)[0] if "from" in each else each for each in damage]
    return [(each["damage_dice"].replace(" ", ""), each["damage_type"]["index"]) for each in first]


def plainly(damage: tuple[DamagePart, ...]) -> list[tuple[str, str]]:
    return [(part.dice, part.type) for part in damage]


def forced(dc: Record, damage: list[Record]) -> tuple[object, ...]:
    return dc["dc_type"]["index"], dc["dc_value"], parts(damage), dc["success_type"] == "half"


def read_save(action: SheetAction) -> tuple[object, ...]:
    save = action.save
    return (save.ability[:3].lower(), save.dc, plainly(save.damage), save.half) if save else ()


def routine(steps: list[Record], sheet: FifthSheet) -> tuple[str, ...]:
    """Its attacks alone, as the sheet names them. A count that is no number stands as it is."""
    attacks = [each.name for each in sheet.actions if each.to_hit is not None]
    names: list[str] = []
    for step in steps:
        stem, count = step["action_name"].removesuffix("s"), str(step["count"])
        for name in [each for each in attacks if each.startswith(stem)][:1]:
            names += [name] * int(count) if count.isdigit() else [f"{count} × {name}"]
    return tuple(sorted(names))


if __name__ == "__main__":
    main()
