"""Tables of characters, as lines that each have a label before its value."""

import csv
import re
from collections.abc import Iterator

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.statblock.lines import Line
from gmdesk.statblock.vocabulary import Vocabulary

_LONGEST_ROW = 5000
_MAX_ROWS = 30
_MAX_COLUMNS = 12
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"')


def untabled(lines: list[Line], vocab: Vocabulary) -> Iterator[Line]:
    """Each cell under a row of stat names becomes a line of its own, such as `Might: d6`."""
    index = 0
    while index < len(lines):
        header, start = lines[index], index + 1
        mark = next((mark for mark in "|\t;," if mark in header.text), " ")
        names = _cells(header, mark)
        index = start
        valued = any(token.is_value for token in header.tokens)
        if not valued and sum(fold(name) in vocab.stats for name in names) >= 2:
            while index < len(lines):
                record, length = _record(lines[index : index + _MAX_ROWS])
                if not (row := _row(record, mark, names, vocab)):
                    break
                plain = replace(lines[index], heading=0, bullet=False)
                yield from (
                    plain.with_text(f"{name or 'Name'}: {cell}") for name, cell in row if cell
                )
                index += length
        elif not valued and (
            columns := _columns(names, lines[start : start + _MAX_ROWS], mark, vocab)
        ):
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
            return lines[0].with_text(text), length
    return lines[0], 1


def _columns(names: list[str], below: list[Line], mark: str, vocab: Vocabulary) -> list[list[Line]]:
    """A table with a column for each of several characters, as a stat block each."""
    if mark not in "|\t" or not below or not vocab.stat_at(below[0].tokens, 0)[0]:
        return []
    first = _cells(below[0], mark)
    # The corner cell may be empty, or lost with the tab after it.
    names = names[1 - len(first) :]
    fits = 1 < len(names) <= _MAX_COLUMNS and len(names) == len(first) - 1
    if not (fits and all(names) and all(map(_is_rating, first[1:]))):
        return []
    columns = [[below[0].with_text(f"Name: {name}")] for name in names]
    for line in below:
        label, *cells = _cells(line, mark) or [""]
        if len(cells) != len(names) or not (
            fold(label) in vocab.stats or fold(label) in vocab.all_sections
        ):
            break
        for column, cell in zip(columns, cells, strict=True):
            column.append(line.with_text(f"{label}: {cell}" if cell else ""))
    stats = {vocab.stats.get(fold(_cells(line, mark)[0])) for line in below[: len(columns[0]) - 1]}
    return columns if len(vocab.vitals & stats) > 1 else []


def _is_rating(cell: str) -> bool:
    return cell.lstrip("dD")[:1].isdigit()


def _cells(line: Line, mark: str) -> list[str]:
    if line.is_note or len(line.text) > _LONGEST_ROW:
        return []
    if mark == " ":
        return [token.text for token in line.tokens]
    return [cell.strip() for cell in next(csv.reader([line.text], delimiter=mark))]


def _row(line: Line, mark: str, names: list[str], vocab: Vocabulary) -> list[tuple[str, str]]:
    """Each column's name and cell, the character's name first; nothing if the line does not fit."""
    cells = _cells(line, mark)
    row = list(zip(names, cells, strict=False))
    rated = sum(fold(name) in vocab.stats and _is_rating(cell) for name, cell in row)
    # Tabs at the end of a line are lost, but any other missing cell would shift the columns.
    fits = len(cells) == len(names) or (
        mark == "\t" and len(cells) < len(names) and not line.indent
    )
    if not fits or rated < 2:
        return []
    return sorted(row, key=lambda column: fold(column[0]) not in ("name", "character", ""))
