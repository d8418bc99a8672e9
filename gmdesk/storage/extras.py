"""What a save keeps outside its history, each in a file of its own. Undo never touches these."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.marks import Mark
from gmdesk.sheets.sheet import Sheet
from gmdesk.storage.faults import Damaged
from gmdesk.storage.files import FORMAT, Database, misshapen

T = TypeVar("T")


class Line(Value, frozen=True):
    """The notebook is kept line by line, so that most of a damaged one can be saved."""

    text: str


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


class Marked(Value, frozen=True):
    entry: int
    mark: Mark

    @property
    def key(self) -> str:
        return f"entry {self.entry}"


class Position(Value, frozen=True):
    scene: str
    line: int

    @property
    def key(self) -> str:
        return "the Notes tab"


class Shelved(Value, frozen=True):
    key: str
    """The sheet's folded name."""
    sheet: Sheet

    @classmethod
    def of(cls, sheet: Sheet) -> "Shelved":
        return cls(fold(sheet.name), sheet)


@dataclass(frozen=True)
class Extra(Generic[T]):
    """A file with one table, of the same name."""

    table: str
    document: type[T]
    noun: str
    """What one document is to the GM."""
    optional: bool = False
    """For a file that earlier saves lack: it reads as empty until it is first written."""

    @property
    def name(self) -> str:
        return f"{self.table}.json"

    def is_in(self, folder: Path) -> bool:
        """Whether the save should have this file."""
        return not self.optional or (folder / self.name).exists()

    def read(self, folder: Path) -> list[T]:
        return self._documents(folder, self._database(folder))

    def open(self, folder: Path) -> Database:
        """For a change. It is checked first, so that a damaged file is never overwritten."""
        database = self._database(folder)
        self._documents(folder, database)
        database.table("about").update({"format": FORMAT}, doc_ids=[1])
        return database

    def write(self, folder: Path, documents: Iterable[T]) -> None:
        database = Database.blank(folder / self.name, self.table)
        database.table(self.table).insert_multiple(msgspec.to_builtins(list(documents)))
        database.commit()

    def _database(self, folder: Path) -> Database:
        path = folder / self.name
        return Database(path) if self.is_in(folder) else Database.blank(path, self.table)

    def _documents(self, folder: Path, database: Database) -> list[T]:
        if self.table not in database.tables():
            raise Damaged(folder / self.name, f"has lost its table, {self.table}")
        try:
            documents = sorted(database.table(self.table), key=lambda each: each.doc_id)
            return [msgspec.convert(document, self.document) for document in documents]
        except (msgspec.ValidationError, ValueError) as error:  # The latter for an id not a number.
            raise misshapen(folder / self.name, error) from error


NOTEBOOK = Extra("notebook", Line, "line")
MARKS = Extra("marks", Marked, "mark")
READING = Extra("reading", Position, "reading position")
CAST = Extra("cast", Shelved, "sheet")
EXTRAS: tuple[Extra[Any], ...] = (NOTEBOOK, MARKS, READING, CAST)
