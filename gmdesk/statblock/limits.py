"""What any name, number or list on a sheet must keep within."""

import re
from typing import Protocol, TypeVar

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.statblock.spelling import LONGEST_NAME

MAX_ENTRIES = 200
MAX_POINTS = 9999


class ListEntry(Protocol):
    """A Skill, Trait, weapon, spell, thing or use."""

    @property
    def name(self) -> str: ...


E = TypeVar("E", bound=ListEntry)


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"An entry on a sheet needs a name of 1 to {LONGEST_NAME} characters.")


def put(entries: dict[str, E], key: str, entry: E) -> E:
    check_name(entry.name)
    if key not in entries and len(entries) >= MAX_ENTRIES:
        raise Refusal(f"A list on a sheet holds at most {MAX_ENTRIES} entries.")
    entries[key] = entry
    return entry


def compact(value: str) -> str:
    """A value in lower case, with no spaces and with plain minus signs."""
    return re.sub("[–—−]", "-", "".join(value.lower().split()))


def whole_number(text: str, what: str, least: int = 0, most: int = MAX_POINTS) -> int:
    digits = compact(text)
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Refusal(f"{what} must be a number from {least} to {most}, not “{shortened(text)}”.")
    return int(digits)
