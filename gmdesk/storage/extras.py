"""What a save keeps outside its history, each in a file of its own. Undo never touches these."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.history.entry import Mark
from gmdesk.engine.sheets.sheet import SavedSheet, Sheet
from gmdesk.storage.database import Database

T = TypeVar("T")


class NotebookLine(Value, frozen=True):
    """The notebook is kept line by line, so that most of a damaged one can be saved."""

    text: str


class MarkedEntry(Value, frozen=True):
    entry: int
    mark: Mark


class ReadingPosition(Value, frozen=True):
    scene: str
    line: int


class CastSheet(Value, frozen=True):
    key: str
    sheet: SavedSheet


def cast_by_key(sheets: Iterable[Sheet]) -> dict[str, CastSheet]:
    return {fold(sheet.name): CastSheet(fold(sheet.name), sheet) for sheet in sheets}


@dataclass(frozen=True)
class Extra(Generic[T]):
    """A file with one table, of the same name."""

    table: str
    shape: type[T]
    noun: str
    """What the GM would call one of its values."""
    key: Callable[[T], str]
    """What a value is about. Repair merges two versions of the file by it."""

    @property
    def name(self) -> str:
        return f"{self.table}.json"

    def read(self, folder: Path) -> list[T]:
        return list(Database(folder / self.name).decoded(self.table, self.shape).values())

    def write(self, folder: Path, values: Iterable[T]) -> None:
        Database.blank(folder / self.name, self.table).commit_values(self.table, values)

    @contextmanager
    def editing(self, folder: Path) -> Iterator[list[T]]:
        """Reads the file afresh, so that another program's change is kept and damage is refused."""
        database = Database(folder / self.name)
        values = list(database.decoded(self.table, self.shape).values())
        yield values
        database.commit_values(self.table, values)


NOTEBOOK = Extra("notebook", NotebookLine, "line", lambda line: line.text)
MARKS = Extra("marks", MarkedEntry, "mark", lambda marked: f"entry {marked.entry}")
READING = Extra("reading", ReadingPosition, "reading position", lambda _: "the Notes tab")
CAST = Extra("cast", CastSheet, "sheet", lambda each: each.key)
EXTRAS: tuple[Extra[Any], ...] = (NOTEBOOK, MARKS, READING, CAST)


def text_of(lines: Iterable[NotebookLine]) -> str:
    return "\n".join(line.text for line in lines)
