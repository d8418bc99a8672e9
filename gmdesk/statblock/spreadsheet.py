"""A spreadsheet's file, with a row for each character under a row of headings."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import dropwhile, islice
from typing import NamedTuple

from gmdesk.base.text import fold, shortened

_SEPARATORS = ",;\t"
_NAME = re.compile(r"(?:(?:character|char|pc|npc|hero|creature|monster|party member) ?)?(?:name)?")
_OF_ANY_GAME = ("hp", "max hp", "hit points", "health", "ac", "class", "level", "strength")
_RATING = re.compile(r"(?i)(?:[+-]?[0-9]*d?[0-9]+ ?)++")
_COINS = ("gold", "silver", "copper", "coins", "credits")
ONLY_NOTES = (
    *("player", "player name", "notes", "note", "background", "subclass", "description"),
    *("level", "lvl", "age", "height", "weight", "xp", "experience", "id"),
)
"""Headings that no one means as a stat to roll."""
_MAX_ROWS_ABOVE = 6
_SIDE_LINES = 100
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


def rows_in(text: str, is_label: Callable[[str], bool]) -> list[Row] | None:
    """None for any other text. `is_label` knows the game's stats, in lower case."""
    for separator in _SEPARATORS:
        try:
            if _is_sideways(text, separator, is_label):
                return _columns(list(_below_titles(text, separator)))
            if found := _headings(text[:_OPENING], separator):
                return _rows(text, separator, is_label, *found)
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


def _below_titles(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    return dropwhile(lambda each: not any(each[1][1:]), _records(text, separator))


def _is_sideways(text: str, separator: str, is_label: Callable[[str], bool]) -> bool:
    """More stats run down the side than along the top. One alone may be a name, such as Dex."""
    first = next(_below_titles(text[:_OPENING], separator), None)
    if not first or not _NAME.fullmatch(fold(first[1][0])):
        return False
    top = [fold(each) for each in first[1][1:]]
    side = [fold(it[0]) for _, it in islice(_below_titles(text, separator), 1, _SIDE_LINES)]
    along, down = (sum(is_label(it) or it in _OF_ANY_GAME for it in edge) for edge in (top, side))
    return down > along and (down > 1 or any(it in _OF_ANY_GAME for it in side))


def _columns(lines: list[tuple[int, list[str]]]) -> list[Row] | None:
    """One character alone is a stat block, and so is a table with other lines below it."""
    (line, names), *below = lines
    if not any(names[2:]) or any(len(cells) < 2 for _, cells in below):
        return None
    columns: list[list[tuple[str, str]]] = [[] for _ in range(max(len(it) for _, it in lines) - 1)]
    for _, (heading, *cells) in below:
        for column, cell in zip(columns, cells, strict=False):
            if cell:
                column.append((heading, cell))
    named = zip([*names[1:], *[""] * len(columns)], columns, strict=False)
    return [Row(line, name, tuple(column)) for name, column in named if name or column]


def _headings(opening: str, separator: str) -> tuple[int, list[str], int] | None:
    """Their line, their words, and the column of names. Only titles may stand above them."""
    for line, cells in islice(_records(opening, separator), _MAX_ROWS_ABOVE):
        if found := _as_headings(cells):
            return line, *found
        if _has_stats(cells) and (_name_columns(cells) or sum(map(bool, cells)) > 2):
            return None
    return None


def _as_headings(cells: list[str]) -> tuple[list[str], int] | None:
    headings = [each.replace("_", " ").strip(" :") for each in cells]
    names = _name_columns(headings)
    are_headings = names and sum(map(bool, cells)) > 1 and not _has_stats(cells)
    return (headings, names[0]) if are_headings else None


def _name_columns(cells: list[str]) -> list[int]:
    return [at for at, each in enumerate(cells) if each and _NAME.fullmatch(fold(each))]


def _has_stats(cells: list[str]) -> bool:
    said = " ".join(each.strip(" :") for each in cells)
    return bool(re.search("[0-9]d|[dD][0-9]|:", said)) and not cells[0].endswith(":")


def _rows(
    text: str,
    separator: str,
    is_label: Callable[[str], bool],
    start: int,
    headings: list[str],
    named: int,
) -> list[Row] | None:
    rows = []
    for line, cells in _records(text, separator):
        if line <= start:
            continue
        # A cell such as “NPC” makes no row of headings.
        if (anew := _as_headings(cells)) and (
            anew[0] == headings or any(is_label(fold(each)) for each in anew[0])
        ):
            headings, named = anew
            continue
        if _is_of_a_stat_block(cells[0], is_label):
            return None  # A stat block goes on under its table.
        padded = zip([*headings, *[""] * len(cells)], cells, strict=False)
        others = tuple(each for at, each in enumerate(padded) if each[1] and at != named)
        rows.append(Row(line, "".join(cells[named : named + 1]), others))
    return rows if any(row.cells for row in rows) else None


def _is_of_a_stat_block(cell: str, is_label: Callable[[str], bool]) -> bool:
    """A heading, a label and colon, a rating in dice, or a known stat before a number."""
    if re.match(r"#+ |[^:]{1,30}: |.* [0-9]*d[0-9]", cell):
        return True
    label = re.match(r"([^\W\d][^\d]{0,30}?) [+-]?[0-9]", fold(cell))
    return bool(label and is_label(label[1]))
