"""The form that makes a character from nothing. Whatever is filled in becomes typed stats."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.statblock.spelling import tidy_text

NAME = "Name"
NOTES = "Notes"
"""The titles of the two lines of text that every form has."""
_COMMA = re.compile(r",(?![0-9]{3}\b)(?![^()]*\))(?![^{}]*\})")
"""One that parts two entries, and so is in neither a number nor a bracket."""


class RatingGroup(Value, frozen=True):
    """Stats that are each stepped through the same values."""

    title: str
    names: tuple[str, ...]
    values: tuple[str, ...]
    """From the lowest. An empty one leaves the stat off the sheet."""
    usual: str = ""


class TextLine(Value, frozen=True):
    """A list that is typed, with commas between its entries."""

    title: str
    example: str
    keyword: str = ""
    """What goes before each entry to make typed stats of it."""


GEAR = TextLine("Gear", "40 gold, 20 arrows, rope", "gear")


class CharacterForm(Value, frozen=True):
    groups: tuple[RatingGroup, ...] = ()
    lines: tuple[TextLine, ...] = ()
    budget: Callable[[Any], list[str]] = lambda sheet: []
    """What a sheet has cost so far, in a line or two. It only guides."""

    def filled_in(
        self, sheets: SheetFormat[Any], ratings: Mapping[str, str], texts: Mapping[str, str]
    ) -> tuple[Sheet, dict[str, str]]:
        """The sheet, and by its title why any line could not be read. The rest still counts."""
        stats = ", ".join(f"{name} {value}" for name, value in ratings.items() if value)
        sheet = sheets.improvise(tidy_text(texts[NAME]) or "Unnamed", stats)
        problems: dict[str, str] = {}
        for line in self.lines:
            for entry in filter(str.strip, _COMMA.split(texts[line.title])):
                try:
                    sheet, _ = sheets.amend(sheet, f"{line.keyword} {entry}")
                except Refusal as refusal:
                    problems.setdefault(line.title, str(refusal))
        return replace(sheet, notes=tidy_text(texts[NOTES])), problems
