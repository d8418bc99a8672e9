"""Compares the powers with the SRD's prose: python -m scripts.check_powers FOLDER

FOLDER has `5.1`, with 5e-bits/5e-database's two JSON files, and `5.2`, with the Markdown of
downfallx/dnd-5e-srd-markdown. The powers were written by reading; this finds figures by pattern. It
prints each die, DC, save, range, level or flag that is in one and not in the other.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from gmdesk.systems.fifth.powers.books import book
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.effect_words import ROLL_NAMES
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.entries.figures import figures_of as figures_text
from scripts.bestiary import as_printed
from scripts.powers import creatures

_ROLL = "|".join(ROLL_NAMES)
_NOBODY = figures_of(FifthSheet(name="", hit_points=1))
_SOURCES = {
    "2014": ("5.1/5e-SRD-Monsters.json",),
    "2024": ("5.2/monsters-A-Z.md", "5.2/animals.md"),
}


def _dice(text: str) -> set[str]:
    found = re.findall(r"\b([0-9]*)d([0-9]+)\b", text)
    return {f"{count or 1}d{sides}" for count, sides in found if sides != "20" and count != "0"}


def _dcs(text: str) -> set[str]:
    ours = rf"(?:(?:save|check|until) (?:{_ROLL})(?: or (?:{_ROLL}))?|escape) ([0-9]+)"
    return {
        f"DC {each}" for pattern in (r"DC ([0-9]+)", ours) for each in re.findall(pattern, text)
    }


def _saves(text: str) -> set[str]:
    """Of prose, any that it speaks of, so one that is only given advantage shows as lacking."""
    theirs = re.findall(
        r"(?i)(str|dex|con|int|wis|cha)\w+ saving throw()",
        text,
    )
    ours = re.findall(r"(?:save|until) (str|dex|con|int|wis|cha)\b|DC \d+ (\w{3})\w+ save", text)
    return {f"{(one or other).lower()} save" for one, other in (*theirs, *ours)}


def _differences(theirs: set[str], ours: set[str], allowed: set[str] = frozenset()) -> str:
    said = (("lacks", theirs - ours), ("adds", ours - theirs - allowed))
    return "; ".join(f"{verb} {', '.join(sorted(own))}" for verb, own in said if own)


def _spells(folder: Path, edition: str) -> Iterator[tuple[str, str, str, str]]:
    """Each one's name, its heading, its text, and what it says of higher levels."""
    if edition == "2014":
        for it in json.loads((folder / "5.1/5e-SRD-Spells.json").read_text()):
            flags = " ".join(each for each in ("concentration", "ritual") if it[each])
            heading = f"level {it['level']} {flags} range {it['range']} time {it['casting_time']}"
            yield it["name"], heading, " ".join(it["desc"]), " ".join(it.get("higher_level", ()))
        return
    for entry in (folder / "5.2/spells.md").read_text().split("\n#### ")[1:]:
        name, _, rest = entry.replace("*", "").replace("_", "").partition("\n")
        if found := re.match(
            r"(?s)\s*(.*?)\n.*?Time: (.*?)\n.*?Range: (.*?)\n.*?Duration: (.*?)\n(.*)", rest
        ):
            kind, time, reach, lasts, text = found.groups()
            level = "level 0" if "Cantrip" in kind else kind[:7]
            flags = "concentration " * ("Concentration" in lasts) + "ritual" * ("Ritual" in time)
            main, *higher = re.split("Using a Higher-Level Spell Slot|Cantrip Upgrade", text)
            yield name, f"{level} {flags} range {reach} time {time}", main, " ".join(higher)


def _facts(heading: str) -> set[str]:
    text = heading.lower().replace("cantrip", "level 0").replace(",", " ,")
    reach = re.search(r"range (self|touch|[0-9]+)", text)
    time = re.search(r"bonus action|reaction|action", re.sub(r"time.*?\b(minute|hour).*", "", text))
    flags = re.findall(r"level [0-9]|concentration|ritual", re.sub("time .*", "", text))
    return {*flags, *(each[0] for each in (reach, time) if each)}


def _at(power: Power, up: int, tier: int = 1) -> str:
    figures = _NOBODY | {"slot": (power.level or 0) + up, "up": up, "tier": tier}
    return filled(" ".join((power.facts, *power.lines.values())), figures)


def of_spells(folder: Path, edition: str) -> Iterator[str]:
    for name, heading, text, higher in _spells(folder, edition):
        if not (power := book(edition, "spells")[name]):
            yield f"{name}: is missing"
            continue
        grown = _dice(f"{_at(power, 0, 2)} {_at(power, 0, 3)} {_at(power, 0, 4)}")
        theirs = _dice(text) - (grown - _dice(_at(power, 0))) | _saves(text) | _facts(heading)
        ours = _dice(_at(power, 0)) | _saves(_at(power, 0)) | _facts(power.facts)
        if found := _differences(theirs, ours, _dice(higher)):
            yield f"{name}: {found}"
        if _dice(higher) and _at(power, 0) == _at(power, 2, 2):
            yield f"{name}: does not grow"


def _figures(text: str) -> set[str]:
    return _dice(text) | _dcs(text) | _saves(text)


def of_creatures(folder: Path, edition: str) -> Iterator[str]:
    texts = [(folder / each).read_text(encoding="utf-8-sig") for each in _SOURCES[edition]]
    ours = {each.name: each for each in creatures(edition)}
    for source in as_printed(edition, texts):
        kept = {
            (type(it), it.name, getattr(it, "timing", "")): it for it in ours[source.name].entries
        }
        for entry in source.entries:
            own = kept.get((type(entry), entry.name, getattr(entry, "timing", "")))
            if not own or "Spellcasting" in entry.name or entry.name.startswith("Two-handed"):
                continue
            said = f"{own.text} {own.plays}"
            if isinstance(own, SheetAction):
                grips = (it for it in kept.values() if it.name == f"Two-handed {own.name}")
                said += " ".join(("", own.unplayed, *map(figures_text, (own, *grips))))
            # What only casts a spell has that spell's figures, which its own words leave out.
            allowed = (
                _figures(said) if re.search(r"\bcasts\b|\buses\b|\bmakes\b", entry.text) else set()
            )
            if found := _differences(_figures(entry.text), _figures(said), allowed):
                yield f"{source.name}: {entry.name}: {found}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for each in _SOURCES:
        for line in (*of_spells(Path(sys.argv[1]), each), *of_creatures(Path(sys.argv[1]), each)):
            print(each, line)
