"""Telling whose JSON or XML a text is, by its content."""

import json
from collections.abc import Iterator
from contextlib import suppress

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import counted_off
from gmdesk.base.text import fold, listed, shortened
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.files import FORM_FIELDS
from gmdesk.statblock.findings import Problem
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.files.beyond.character import from_beyond
from gmdesk.systems.fifth.statblock.files.fifth_bits import (
    from_fifth_bits,
    item_of_fifth_bits,
    spell_of_fifth_bits,
)
from gmdesk.systems.fifth.statblock.files.fivetools.creatures import from_fivetools
from gmdesk.systems.fifth.statblock.files.fivetools.spells_and_items import (
    item_of_fivetools,
    spell_of_fivetools,
)
from gmdesk.systems.fifth.statblock.files.form import from_form
from gmdesk.systems.fifth.statblock.files.foundry.documents import from_foundry
from gmdesk.systems.fifth.statblock.files.improved_initiative import from_improved_initiative
from gmdesk.systems.fifth.statblock.files.json_records import Found, JsonRecords, decoded
from gmdesk.systems.fifth.statblock.files.limits import CUT_OFF, MAX_RECORDS, check_count
from gmdesk.systems.fifth.statblock.files.records import Record, at, record, records, words

_UNKNOWN = (
    "This is not a creature, a spell or an item as 5etools, Foundry, D&D Beyond, 5e-bits, Open5e or"
    " Improved Initiative writes one. Export it again, or paste its stat block."
)
_MAX_UNKNOWN = 20
_PAGING = ("count", "next", "previous", "legendaryGroup")


def blocks_in_json(
    text: str, first_line: int = 1, nameless: str = ""
) -> list[Block | Card | Problem]:
    """The records above a fault in the JSON are still read."""
    reader, found = JsonRecords(text, first_line), list[Found]()
    faults: list[Problem] = []
    try:
        for each in reader:
            found.append(each)
            check_count(len(found), MAX_RECORDS, "records")
    except json.JSONDecodeError as error:
        is_cut = "Unterminated" in error.msg or not text[error.pos + 5 :].strip()
        is_cut = (is_cut and not text.rstrip().endswith(("}", "]"))) or error.pos >= len(text)
        why = CUT_OFF if is_cut else f"The JSON cannot be read from here: {error.msg}."
        faults.append(Problem(first_line + error.lineno - 1, why, error=True))
    except ValueError:
        faults.append(Problem(reader.line, "The JSON has a number that is too long to read.", True))
    except Refusal as refusal:
        return [Problem(first_line, str(refusal), error=True)]
    if not (found or faults):
        faults.append(Problem(first_line, "The JSON holds no creature.", error=True))
    unread = [
        key
        for key, it in reader.others.items()
        if records(it)
        and isinstance(it, list)
        and key[:1] != "_"
        and key not in _PAGING
        and "Fluff" not in key
    ]
    if unread:
        kinds = listed([f"“{shortened(each)}”" for each in unread[:8]])
        faults.append(
            Problem(first_line, f"Only creatures, spells and items are read, and not {kinds}.")
        )
    lairs = {words(each.get("name")): each for each in records(reader.others.get("legendaryGroup"))}
    return [*_copies_last(list(_read_all(found, lairs, nameless))), *faults]


def _read_all(found: list[Found], lairs: Record, nameless: str) -> Iterator[Block | Card | Problem]:
    unknown = 0
    for line, key, value in counted_off(found, 0, 2):
        own = _unwrapped(value)
        if lair := lairs.get(words(at(own, "legendaryGroup.name"))):
            own = own | {"legendaryGroup": lair}
        try:
            read = _read(own, key, line, nameless)
        except Refusal as refusal:
            read = Problem(
                line,
                f"{shortened(words(own.get('name'))) or 'A record'} is left out. {refusal}",
                True,
            )
        if read:
            yield read
        elif (unknown := unknown + 1) <= _MAX_UNKNOWN:
            yield Problem(line, _UNKNOWN, error=True)
    if unknown > _MAX_UNKNOWN:
        yield Problem(
            found[-1].line, f"Nor are {unknown - _MAX_UNKNOWN:,} more records.", error=True
        )


def _unquoted(value: object) -> object:
    with suppress(ValueError, Refusal):
        return decoded(value) if isinstance(value, str) else value
    return value


def _unwrapped(value: object) -> Record:
    value = _unquoted(value)  # Improved Initiative may keep each creature as a string of JSON.
    own = record(value)
    if "model" in own and "fields" in own:
        # Open5e's own files keep each list as a string of JSON.
        own = record(own["fields"])
        return {
            key.removesuffix("_json"): _unquoted(each) if key.endswith("_json") else each
            for key, each in own.items()
        }
    inner = (record(own.get(key)) for key in ("data", "character", "actor"))
    return own if "name" in own else next((each for each in inner if "name" in each), own)


def _read(own: Record, key: str, line: int, nameless: str) -> Block | Card | Problem | None:
    def has(*keys: str) -> bool:
        return any(each in own for each in keys)

    if has(FORM_FIELDS):
        return from_form(record(own[FORM_FIELDS]), nameless)
    if has("HP", "StatBlock"):
        return from_improved_initiative(own, line)
    if own.get("success") is False:
        raise Refusal(
            "D&D Beyond gave an error in its place. Make the character public, and save it again."
        )
    if not has("name"):
        return None
    if has("baseHitPoints"):
        return from_beyond(own, line)
    if has("type") and record(own.get("system") or own.get("data")):
        return from_foundry(own, line)
    if key == "monster" or (not key and has("str", "_copy") and has("hp", "ac", "source")):
        return from_fivetools(own, line)
    if has("_copy"):
        raise Refusal("It is a copy of another spell or item, which is not followed.")
    if key == "spell" or (has("entries") and has("school")):
        return spell_of_fivetools(own)
    if key in ("item", "baseitem") or (has("entries") and has("rarity")):
        return item_of_fivetools(own)
    if has("casting_time"):
        return spell_of_fifth_bits(own)
    if has("rarity") and has("desc"):
        return item_of_fifth_bits(own)
    if has("hit_points", "armor_class", "ac", "strength", "challenge_rating", "actions", "size"):
        return from_fifth_bits(own, line)
    return None


def _copies_last(read: list[Block | Card | Problem]) -> list[Block | Card | Problem]:
    """A copy may stand above what it is a copy of."""
    bases = {
        fold(it.name): fold(it.starts_from[0])
        for it in read
        if isinstance(it, Block) and it.starts_from
    }

    def steps_from_the_original(each: Block | Card | Problem) -> int:
        name, count = fold(each.name) if isinstance(each, Block) and each.starts_from else None, 0
        while name in bases and count < _MAX_UNKNOWN:
            name, count = bases[name], count + 1
        return count

    return sorted(read, key=steps_from_the_original) if bases else read
