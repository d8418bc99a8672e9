"""One file of sheets. Its first line is an index, and each later line is one whole sheet.

A name is found in the index alone, and a sheet is decoded only when it is wanted. The index can
always be made again from the other lines, so damage costs no more than the lines that it is on.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.text import counted, fold
from gmdesk.engine.sheets.sheet import Sheet

FORMAT = 2
"""It is raised whenever a sheet gains a field, so that an older gmdesk calls the file newer."""
_WORD = re.compile(r"[\w']+")
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def key_of(name: str) -> str:
    """The form in which names are compared: their words, without case or punctuation."""
    folded = fold(name)
    return " ".join(_WORD.findall(folded) or folded.split())


class _Format(msgspec.Struct):
    format: int


class _Index(msgspec.Struct):
    """Each list has a row for each sheet, the shortest name first."""

    format: int = FORMAT
    names: list[str] = []
    keys: list[str] = []
    sizes: list[int] = []
    facets: dict[str, list[str]] = {}


def _indexed(sheets: Iterable[Sheet], sheet_type: type[Sheet]) -> tuple[_Index, list[bytes]]:
    # A search for the start of a name stops early, and the shortest names are the likeliest meant.
    ordered = sorted(sheets, key=lambda sheet: (len(sheet.name), sheet.name))
    lines = [msgspec.json.encode(sheet) + b"\n" for sheet in ordered]
    names = [sheet.name for sheet in ordered]
    facets = {
        facet.field: [str(getattr(sheet, facet.field)) for sheet in ordered]
        for facet in sheet_type.facets
    }
    return _Index(FORMAT, names, [*map(key_of, names)], [*map(len, lines)], facets), lines


def encoded(sheets: Iterable[Sheet], sheet_type: type[Sheet]) -> bytes:
    index, lines = _indexed(sheets, sheet_type)
    return b"".join([msgspec.json.encode(index), b"\n", *lines])


def read_all(path: Path, sheet_type: type[Sheet]) -> tuple[dict[str, Sheet], str]:
    """Every sheet that can be read, by its key, and a sentence about any damage."""
    try:
        lines = path.read_bytes().splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return {}, ""
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {cause(error)}.") from error
    index = _index_in(lines[0], path) if lines else None
    sheets, bad = {}, []
    for number, line in enumerate(lines, 1):
        if sheet := _sheet_in(line, sheet_type):
            sheets[key_of(sheet.name)] = sheet
        elif line.strip() and not (number == 1 and index):
            bad.append(number)
    lost = [name for name in index.names if key_of(name) not in sheets] if index else []
    if lines and not (bad or lost):
        return sheets, ""
    where = f" at line {bad[0]}" if bad else ""
    loss = f" {counted(len(lost), 'sheet')} cannot be read, such as {lost[0]}." if lost else ""
    return sheets, f"{path} is damaged{where}.{loss} {counted(len(sheets), 'sheet')} can be used."


def _index_in(line: bytes, path: Path) -> _Index | None:
    try:
        if msgspec.json.decode(line, type=_Format).format > FORMAT:
            raise Refusal(f"{path} was written by a newer gmdesk. Upgrade to use it.")
        index = msgspec.json.decode(line, type=_Index)
    except _UNREADABLE:
        return None
    lengths = {len(column) for column in (index.names, index.keys, *index.facets.values())}
    return index if lengths == {len(index.sizes)} else None


def _sheet_in(line: bytes, sheet_type: type[Sheet]) -> Sheet | None:
    try:
        return msgspec.json.decode(line, type=sheet_type)
    except _UNREADABLE:
        return None


class Shelf:
    """The file as it was when this was made. One that is missing or unreadable is empty."""

    def __init__(self, path: Path, sheet_type: type[Sheet]) -> None:
        self._path, self._sheet_type = path, sheet_type
        self._decoded: dict[str, Sheet] = {}
        self.problem = ""
        index, start = self._read_index() or self._make_index()
        self.names, self.keys, self.facets = index.names, index.keys, index.facets
        self.rows = dict(zip(index.keys, range(len(index.keys)), strict=True))
        """By key."""
        self._offsets = list(accumulate(index.sizes, initial=start))
        # One search of one string is far quicker than a look at each name.
        self._text = f" {' | '.join(index.keys)} "
        self._starts = list(accumulate((len(key) + 3 for key in index.keys), initial=0))

    def _read_index(self) -> tuple[_Index, int] | None:
        """With the place of the first sheet. None if it does not describe the file."""
        try:
            with self._path.open("rb") as file:
                index, start = _index_in(file.readline(), self._path), file.tell()
                size = file.seek(0, 2)
        except (OSError, Refusal):
            return None
        facets = [facet.field for facet in self._sheet_type.facets]
        if index and start + sum(index.sizes) == size and list(index.facets) == facets:
            return index, start
        return None

    def _make_index(self) -> tuple[_Index, int]:
        try:
            self._decoded, self.problem = read_all(self._path, self._sheet_type)
        except Refusal as refusal:
            self.problem = str(refusal)
        return _indexed(self._decoded.values(), self._sheet_type)[0], 0

    def containing(self, part: str) -> Iterator[int]:
        """The rows whose key, with a space at each end, has this in it."""
        at = self._text.find(part)
        while at >= 0 and self.keys:
            row = bisect_right(self._starts, at) - 1
            yield row
            at = self._text.find(part, self._starts[row + 1])

    def sheet(self, key: str) -> Sheet:
        if key not in self._decoded:
            self._decoded[key] = self._read_sheet(key)
        return self._decoded[key]

    def _read_sheet(self, key: str) -> Sheet:
        row = self.rows[key]
        try:
            with self._path.open("rb") as file:
                file.seek(self._offsets[row])
                sheet = _sheet_in(file.readline(), self._sheet_type)
        except (OSError, ValueError, OverflowError):
            sheet = None
        if sheet and key_of(sheet.name) == key:
            return sheet
        # The line is damaged, or another desk has just moved it.
        sheets, self.problem = read_all(self._path, self._sheet_type)
        if key not in sheets:
            raise Refusal(f"{self.names[row]} cannot be read. {self.problem}".strip())
        return sheets[key]
