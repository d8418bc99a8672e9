"""One file of a save as a TinyDB database, which is replaced whole when it changes."""

import codecs
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from gmdesk.storage.disk import read_bytes, write_bytes
from gmdesk.storage.documents import FORMAT, convert, decode, decoding, format_of
from gmdesk.storage.errors import Damaged, trying_to

T = TypeVar("T")


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


# A regular expression is several times slower, and would be most of the cost of a command.
codecs.register_error("gmdesk.json", _escape)


def _encoded(value: object) -> msgspec.Raw:
    """Stock TinyDB reads in the locale's encoding, and only ASCII is the same in all of them."""
    data = msgspec.json.encode(value)
    return msgspec.Raw(data if data.isascii() else data.decode().encode("ascii", "gmdesk.json"))


class AtomicStorage(Storage):
    """TinyDB's own storage writes in place, so a kill could leave half a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._written: dict[str, tuple[dict[str, Any], msgspec.Raw]] = {}
        """An entry is never changed in place, so each is encoded once and not at every command."""

    def read(self) -> dict[str, dict[str, Any]]:
        data = read_bytes(self._path)
        format_of(self._path, data)
        with decoding(self._path, data):
            return decode(data, dict[str, dict[str, dict[str, Any]]])

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        with trying_to("write", self._path):
            tables = {
                name: self._entries(table) if name == "entries" else _encoded(table)
                for name, table in data.items()
            }
        write_bytes(self._path, msgspec.json.encode(tables))

    def _entries(self, table: dict[str, dict[str, Any]]) -> dict[str, msgspec.Raw]:
        for key, document in table.items():
            if key not in self._written or self._written[key][0] is not document:
                self._written[key] = document, _encoded(document)
        return {key: self._written[key][1] for key in table}


class Database(TinyDB):
    """A file whose changes reach the disk together, at `commit`. Discard it if that fails."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._pending = CachingMiddleware(AtomicStorage)  # type: ignore[no-untyped-call]
        super().__init__(path, storage=self._pending)

    @classmethod
    def blank(cls, path: Path, table: str, **about: object) -> "Database":
        database = cls(path)
        database.storage.write({"about": {}, table: {}})
        database.table("about").insert({"format": FORMAT, **about})
        return database

    def format(self) -> int:
        return int((self.storage.read() or {})["about"]["1"]["format"])

    def decoded(self, table: str, shape: type[T]) -> dict[int, T]:
        """A table's documents as today's values, by their ids and in order."""
        tables, version = self.storage.read() or {}, self.format()
        if table not in tables:
            raise Damaged(self._path, f"has lost its table, {table}")
        with decoding(self._path):
            documents = convert(tables[table], dict[int, Any])
            return {key: convert(documents[key], shape, version) for key in sorted(documents)}

    def commit(self) -> None:
        self._pending.flush()  # type: ignore[no-untyped-call]

    def commit_values(self, table: str, values: Iterable[object]) -> None:
        """Puts them in place of the table's documents, in today's format."""
        self.table("about").update({"format": FORMAT}, doc_ids=[1])
        self.table(table).truncate()
        self.table(table).insert_multiple(map(msgspec.to_builtins, values))
        self.commit()
