"""The YAML of Obsidian's Fantasy Statblocks, in a `statblock` fence or in a note's front matter."""

import re
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from gmdesk.adventure.markup.markdown import fence_at
from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.markup import without_links
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic
from gmdesk.systems.fifth.statblock.files.records import (
    add_bonus,
    add_entry,
    add_stat,
    is_json,
    items,
    record,
    words,
)
from gmdesk.systems.fifth.statblock.labels import label_named
from gmdesk.systems.fifth.words import ABILITIES

_STATS = {
    "size": "Size",
    "alignment": "Alignment",
    "hp": "Hit Points",
    "hit_dice": "Hit Dice",
    "speed": "Speed",
    "modifier": "Initiative",
    "initiative": "Initiative",
    "damage_vulnerabilities": "Damage Vulnerabilities",
    "damage_resistances": "Damage Resistances",
    "damage_immunities": "Damage Immunities",
    "condition_immunities": "Condition Immunities",
    "senses": "Senses",
    "languages": "Languages",
    "cr": "Challenge",
    "gear": "Gear",
    "uses": "Uses",
}
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus action",
    "reactions": "reaction",
    "legendary_actions": "legendary action",
    "mythic_actions": "legendary action",
}
_STARTS_FROM = ("monster", "creature", "extends")
_OF_A_CREATURE = ("name", "stats", "hp", *_STARTS_FROM)
_READ_TOGETHER = ("name", "type", "subtype", "ac_class", *_STARTS_FROM)
_READ = (*_STATS, *_SECTIONS, "stats", "saves", "skillsaves", "spells")
_FOR_OBSIDIAN = re.compile(
    r"statblock.*|layout|image|columns?.*|forcecolumns|dice|render|source|bestiary|export|tags?"
    r"|alias(?:es)?|cssclass(?:es)?|obsidian.*|fage_stats|dg-.*"
)
_KEY = re.compile(r"""["']?([A-Za-z_][\w-]{0,40}?)[+~-]?["']?:(?: |$)""")
_IS_STAT_BLOCK = re.compile(r"""(?i)["']?statblock["']?: *["']?true""")


class Yaml(NamedTuple):
    lines: range
    """The indexes of its lines, with the fence or the dashes around it."""
    start: int
    """The index of the first line of `text`."""
    text: str


def yaml_in(lines: list[str]) -> list[Yaml]:
    """A fence may hold a stat block as text instead. Pasted YAML may have lost its fence."""
    if documents := _documents(lines):
        return documents
    found = []
    front = front_matter(lines)
    if any(map(_IS_STAT_BLOCK.match, lines[: front.stop])):
        inside = lines[front.start + 1 : front.stop - 1]
        found.append(Yaml(front, front.start + 1, "\n".join(inside)))
    index = front.stop
    while index < len(lines):
        fence = fence_at(lines, index)
        if fence and _is_data(list(fence.body), fence.language):
            found.append(Yaml(range(index, index + fence.length), index + 1, "\n".join(fence.body)))
        index += fence.length if fence else 1
    return found


def _documents(lines: list[str]) -> list[Yaml]:
    """Those of a text that is nothing but YAML, with or without `---` before each."""
    marks = [index for index, line in enumerate(lines) if line.rstrip() in ("---", "...")]
    found = []
    for start, end in pairwise([-1, *marks, len(lines)]):
        inside = lines[start + 1 : end]
        keys = _keys(inside)
        # A page for a web site may open with `name:` too.
        is_all_yaml = not marks and all(_KEY.match(it) or it[:1] in " -" for it in inside)
        if keys & {"hp", "stats", *_STARTS_FROM} or ("name" in keys and is_all_yaml):
            taken = range(max(start, 0), min(end + 1, len(lines)))
            found.append(Yaml(taken, start + 1, "\n".join(inside)))
        elif any(line.strip() and not line.startswith("# ") for line in inside):
            return []
    return found


def front_matter(lines: list[str]) -> range:
    filled = ((index, line.rstrip()) for index, line in enumerate(lines) if line.strip())
    (start, dashes), (_, first) = next(filled, (0, "")), next(filled, (0, ""))
    if dashes != "---" or not _KEY.match(first) or not first.strip("\"'")[0].islower():
        return range(0)
    return next((range(start, end + 1) for end, line in filled if line == "---"), range(0))


def _is_data(lines: list[str], language: str) -> bool:
    """JSON is taken along with YAML, and is told from it when it is read."""
    if language in ("yaml", "yml", ""):
        return _keys(lines) >= ({"hp"} if language else {"hp", "name"})
    is_data = is_json("\n".join(lines)) or not _keys(lines).isdisjoint({*_OF_A_CREATURE, "note"})
    return language in ("statblock", "json") and is_data


def _keys(lines: list[str]) -> set[str]:
    """The outermost ones, if the lines open as YAML does."""
    filled = [line for line in lines if line.strip(" -") and not line.startswith("# ")]
    indent = len(filled[0]) - len(filled[0].lstrip()) if filled else 0
    if not (filled and _KEY.match(filled[0], indent)):
        return set()
    return {key[1] for line in filled if (key := _KEY.match(line, indent))}


def block_of(yaml: Yaml, nameless: str) -> Block | Problem:
    from gmdesk.adventure.yaml_properties import parse_values  # PyYAML is slow to load.

    first = yaml.start + 1
    try:
        # Editors leave tabs where YAML needs spaces.
        # A link needs no quotes in Obsidian, where YAML would take it for a list.
        values = parse_values(without_links(yaml.text).expandtabs(2))
    except Refusal as refusal:
        why = f"This stat block cannot be read: {refusal}."
        return Problem(first + (refusal.at or 0), why, error=True)
    said = {key.lower(): value for key, _, value in values}
    starts_from = [words(each) for key in _STARTS_FROM for each in items(said.get(key))]
    read = set(_READ_TOGETHER)
    if "note" in said and not (starts_from or "hp" in said):
        # It names the note whose front matter has the creature.
        starts_from = [words(said["note"]).rpartition("/")[2].removesuffix(".md")]
        read.add("note")
    name = words(said.get("name")) or ("" if starts_from else nameless or "Unnamed")
    block = Block(name, first, starts_from=starts_from)
    subtype = words(said.get("subtype"))
    add_stat(block, "Type", spaced(words(said.get("type")), subtype and f"({subtype})"))
    for key, line, value in values:
        if key.lower() == "ac":
            armor = spaced(words(value), words(said.get("ac_class")))
            add_stat(block, "Armor Class", armor, first + line)
        elif key.lower() == "stats" and len(items(value)) != len(ABILITIES):
            why = "stats must be a list of six scores, and are kept in the notes"
            block.problems.append(Problem(first + line, f"{name or starts_from[0]}’s {why}.", True))
            block.notes.append(f"Stats: {words(value)}")
        elif key.lower() not in read and not _FOR_OBSIDIAN.fullmatch(key.lower()):
            _take(block, key.lower(), value, first + line)
    return block


def _take(block: Block, written_key: str, value: object, line: int) -> None:
    """A key that ends in `+` adds to the known creature, one in `-` takes away, and one in
    `~` changes an entry."""
    key = written_key.rstrip("+-~")
    if written_key.endswith("-") and key in _SECTIONS:
        block.drops += [_entry(each)[0] or words(each) for each in items(value)]
    elif written_key.endswith("-"):
        add_stat(block, written_key, _prose(value), line)
    elif key in _STATS:
        add_stat(block, _STATS[key], words(value, "; " if "damage" in key else ", "), line)
        if key == written_key:
            block.replaces.add(_STATS[key])
    elif key == "stats":
        for ability, score in zip(ABILITIES, items(value), strict=False):
            add_stat(block, ability, words(score), line)
    elif key in ("saves", "skillsaves", "skills"):
        for each in items(value):
            _take_bonuses(block, each, line)
    elif key in _SECTIONS:
        for each in items(value):
            heading, text = _entry(each)
            heading = as_mythic(heading) if heading and key == "mythic_actions" else heading
            add_entry(block, _SECTIONS[key], heading, text, line)
        if key == "actions" and items(value):
            block.actions_line = line
    elif key == "spells":
        add_entry(block, "trait", "Spellcasting", _prose(value), line)
    elif text := _prose(value):
        if key == "legendary_description":
            block.count_legendary_actions(text, line)
        elif key != "lair_actions" and _looks_read(key):
            why = f"“{shortened(key)}” is not a key that is read; it is kept in the notes."
            block.problems.append(Problem(line, why))
        block.notes.append(f"{words(key.replace('_', ' ')).capitalize()}: {text}")


def _looks_read(key: str) -> bool:
    """Whether its writer likely meant it for a stat or a section."""
    return bool(label_named(key.replace("_", " ")) or get_close_matches(key, _READ, cutoff=0.8))


def _take_bonuses(block: Block, value: object, line: int) -> None:
    given = record(value)
    if "name" in given:
        given = {words(given["name"]): given.get("desc")}
    elif not given:
        pieces = (piece.strip().rpartition(" ") for piece in words(value).split(","))
        given = {name: bonus for name, _, bonus in pieces}
    for name, bonus in given.items():
        add_bonus(block, words(name), bonus, line)


def _entry(value: object) -> tuple[str, str]:
    """Its name and its text."""
    if isinstance(value, list) and value:
        return words(value[0]), words(value[1:], " ")
    if "name" in (given := record(value)):
        said = [each for key, each in given.items() if key in ("desc", "description", "text")]
        return words(given["name"]), " ".join(words(each, " ") for each in said)
    return "", _prose(value)


def _prose(value: object) -> str:
    said = []
    for each in items(value):
        if "name" in record(each):
            said.append(f"{words(each['name'])}. {words(each.get('desc'), ' ')}")
        elif isinstance(each, dict):
            said += [f"{words(key)}: {words(inner)}" for key, inner in each.items()]
        else:
            said.append(words(each))
    return " ".join(filter(None, said))
