"""A spreadsheet's file, with a row for each character under a row of headings."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import dropwhile, islice, zip_longest
from typing import NamedTuple

from gmdesk.base.text import fold, shortened

_SEPARATORS = ",;\t"
_NAME = re.compile(r"(?:(?:character|char|pc|npc|hero|creature|monster|party member) ?)?(?:name)?")
_A_HEADING = re.compile(r"(?i)(?:max )?hp|hit points|ac|armou?r class|class|level")
_RATING = re.compile(r"(?i)(?:[+-]?[0-9]*d?[0-9]+ ?)++")
_COINS = ("gold", "silver", "copper", "coins", "credits")
ONLY_NOTES = (
    *("player", "player name", "notes", "note", "background", "subclass", "description"),
    *("level", "lvl", "age", "height", "weight", "xp", "experience", "id"),
)
"""Headings that no one means as a stat to roll."""
_MAX_ROWS_ABOVE = 6
_OPENING = 5_000


class Row(NamedTuple):
    line: int
    name: str
    cells: tuple[tuple[str, str], ...]
    """Those that are not empty, each after its heading. That is empty beyond the last heading."""

    def labelled(self) -> list[str]:
        """As the lines of a stat block. Bare ratings come first, or a list would take them in."""
        cells = sorted(self.cells, key=lambda each: not _RATING.fullmatch(each[1]))
        return [
            f"Gear: {cell} {fold(heading)}" if fold(heading) in _COINS else f"{heading}: {cell}"
            for heading, cell in (("Name", self.name), *cells)
        ]

    def ratings(self) -> list[tuple[str, str]]:
        """The cells that are numbers or dice, and may be meant for rolling."""
        return [
            (heading, cell)
            for heading, cell in self.cells
            if _RATING.fullmatch(cell) and fold(heading) not in ONLY_NOTES
        ]


def no_stat(heading: str) -> str:
    return f"“{shortened(heading)}” is no stat, and is kept in the notes."


def rows_in(text: str) -> list[Row] | None:
    """None for any other text."""
    for separator in _SEPARATORS:
        try:
            if rows := _columns(text, separator):
                return rows
            if found := _headings(text[:_OPENING], separator):
                return _rows(text, separator, *found)
        except csv.Error:
            continue
    return None


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        if any(tidied := [_tidied(each) for each in cells]):
            yield line, tidied
        line = reader.line_num + 1


def _tidied(cell: str) -> str:
    """A column's format may give a whole number decimals. Three noughts may be a thousand."""
    return re.sub(r"^([+-]?[0-9]+)[.,]00?$", r"\1", " ".join(cell.split()))


def _columns(text: str, separator: str) -> list[Row]:
    """A column for each character, with the headings down the side."""
    lines = list(_records(text, separator)) if len(text) <= _OPENING else []
    lines = list(dropwhile(lambda each: sum(map(bool, each[1][1:])) < 1, lines))
    if not lines or not _NAME.fullmatch(fold(lines[0][1][0])):
        return []
    (line, _), *below = lines
    if sum(bool(_A_HEADING.fullmatch(cells[0])) for _, cells in below) < 2:
        return []
    columns = zip_longest(*(cells[1:] for _, cells in lines), fillvalue="")
    headings = [cells[0] for _, cells in below]
    return [
        Row(line, name, tuple(each for each in zip(headings, cells, strict=True) if each[1]))
        for name, *cells in columns
        if name or any(cells)
    ]


def _headings(opening: str, separator: str) -> tuple[int, list[str], int] | None:
    """Their line, their words, and the column of names. Only titles may stand above them."""
    for line, cells in islice(_records(opening, separator), _MAX_ROWS_ABOVE):
        headings = [each.replace("_", " ").strip(" :") for each in cells]
        names = [at for at, each in enumerate(headings) if each and _NAME.fullmatch(fold(each))]
        if re.search("[0-9]d|[dD][0-9]|:", " ".join(headings)) and not cells[0].endswith(":"):
            if names or sum(map(bool, cells)) > 2:
                return None
        elif names and sum(map(bool, cells)) > 1:
            return line, headings, names[0]
    return None


def _rows(
    text: str, separator: str, start: int, headings: list[str], named: int
) -> list[Row] | None:
    rows = []
    for line, cells in _records(text, separator):
        if line <= start or [it.replace("_", " ").strip(" :") for it in cells] == headings:
            continue
        if re.match(r"#+ |[^:]{1,30}: ", cells[0]):
            return None  # A stat block goes on under its table.
        padded = zip([*headings, *[""] * len(cells)], cells, strict=False)
        others = tuple(each for at, each in enumerate(padded) if each[1] and at != named)
        rows.append(Row(line, "".join(cells[named : named + 1]), others))
    return rows if any(row.cells for row in rows) else None
