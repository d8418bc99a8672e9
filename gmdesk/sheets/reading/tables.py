"""Tables of characters, as lines that each have a label before its value."""

import csv
import re
from collections.abc import Iterator

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.sheets.labels import SECTIONS, STATS, VITALS, stat_at
from gmdesk.sheets.reading.lines import Line

_LONGEST_ROW = 5000
_MOST_ROWS = 30
_MOST_COLUMNS = 12
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"')


def untabled(lines: list[Line]) -> Iterator[Line]:
    """Each cell under a row of stat names becomes a line of its own, such as `Agi: d6`."""
    index = 0
    while index < len(lines):
        header, start = lines[index], index + 1
        mark = next((mark for mark in "|\t;," if mark in header.text), " ")
        names = _cells(header, mark)
        index = start
        valued = any(token.is_value for token in header.tokens)
        if not valued and sum(fold(name) in STATS for name in names) >= 2:
            while index < len(lines):
                record, length = _record(lines[index : index + _MOST_ROWS])
                if not (row := _row(record, mark, names)):
                    break
                plain = replace(lines[index], heading=0, bullet=False)
                yield from (plain.saying(f"{name or 'Name'}: {cell}") for name, cell in row if cell)
                index += length
        elif not valued and (columns := _columns(names, lines[start : start + _MOST_ROWS], mark)):
            yield from (line for column in columns for line in column if line.text)
            index += len(columns[0]) - 1
        if index == start:
            yield header


def _record(lines: list[Line]) -> tuple[Line, int]:
    """A row, and how many lines it takes: a spreadsheet quotes a cell that has a line break."""
    text = lines[0].text
    if not _OPEN_CELL.search(text) or text.count('"') % 2 == 0:
        return lines[0], 1
    for length, line in enumerate(lines[1:], 2):
        text = f"{text} {line.text}"
        if text.count('"') % 2 == 0:
            return lines[0].saying(text), length
    return lines[0], 1


def _columns(names: list[str], below: list[Line], mark: str) -> list[list[Line]]:
    """A table with a column for each of several characters, as a stat block each."""
    if mark not in "|\t" or not below or not stat_at(below[0].tokens, 0)[0]:
        return []
    first = _cells(below[0], mark)
    # The corner cell may be empty, or lost with the tab after it.
    names = names[1 - len(first) :]
    rated = all(cell.lstrip("dD")[:1].isdigit() for cell in first[1:])
    if (
        not 1 < len(names) <= _MOST_COLUMNS
        or len(names) != len(first) - 1
        or not (rated and all(names))
    ):
        return []
    columns = [[below[0].saying(f"Name: {name}")] for name in names]
    for line in below:
        label, *cells = _cells(line, mark) or [""]
        if len(cells) != len(names) or not (fold(label) in STATS or fold(label) in SECTIONS):
            break
        for column, cell in zip(columns, cells, strict=True):
            column.append(line.saying(f"{label}: {cell}" if cell else ""))
    stats = {STATS.get(fold(_cells(line, mark)[0])) for line in below[: len(columns[0]) - 1]}
    return columns if len(VITALS & stats) > 1 else []


def _cells(line: Line, mark: str) -> list[str]:
    if line.is_note or len(line.text) > _LONGEST_ROW:
        return []
    if mark == " ":
        return [token.text for token in line.tokens]
    return [cell.strip() for cell in next(csv.reader([line.text], delimiter=mark))]


def _row(line: Line, mark: str, names: list[str]) -> list[tuple[str, str]]:
    """Each column's name and cell, the character's name first; nothing if the line does not fit."""
    cells = _cells(line, mark)
    row = list(zip(names, cells, strict=False))
    rated = sum(fold(name) in STATS and cell.lstrip("dD")[:1].isdigit() for name, cell in row)
    # Tabs at the end of a line are lost, but any other missing cell would shift the columns.
    fits = len(cells) == len(names) or (
        mark == "\t" and len(cells) < len(names) and not line.indent
    )
    if not fits or rated < 2:
        return []
    return sorted(row, key=lambda column: fold(column[0]) not in ("name", "character", ""))
