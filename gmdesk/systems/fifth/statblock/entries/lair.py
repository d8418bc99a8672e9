"""Lair actions. Every format keeps their words in a sheet's notes, and they are read from there."""

import re
from collections.abc import Iterator

from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.entries.prose import read_prose

_OPENS = re.compile(r"(?i)lair actions?\b[:.]? *")
_NAMED = re.compile(r"((?:[A-Z][\w’'-]{1,20} ?){1,4})[.:] (?=[A-Z])")
_MOST = 12


def with_lair_actions(sheet: FifthSheet) -> FifthSheet:
    others = tuple(each for each in sheet.actions if each.timing != "lair action")
    found = []
    for number, text in zip(range(1, _MOST + 1), _texts(sheet.notes), strict=False):
        named = _NAMED.match(text)
        name, said = (named[1], text[named.end() :]) if named else (f"Lair {number}", text)
        found.append(read_prose(SheetAction(name=name, timing="lair action", text=said))[0])
    return replace(sheet, actions=(*others, *found))


def _texts(notes: str) -> Iterator[str]:
    is_under_heading = False
    for line in notes.split("\n"):
        opening = _OPENS.match(line)
        text = line[opening.end() :] if opening else line
        if opening or len(line) < 30:  # So short a line is the next heading.
            is_under_heading = bool(opening and not text)
        is_introduction = re.search(r"(?i)initiative count 20.{0,200}following", text)
        if text and (opening or is_under_heading) and not is_introduction:
            yield text
