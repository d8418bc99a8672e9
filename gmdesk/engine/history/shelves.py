"""Keeping a campaign's records, each under a shelf and a key, and finding them without decoding."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, Self, TypeVar, cast

import msgspec

from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.installed import decode_hook
from gmdesk.engine.state.records import (
    Acquaintance,
    CampaignRecord,
    OffStage,
    RecordChange,
    Subject,
)

R = TypeVar("R", bound=CampaignRecord)


T = TypeVar("T")


Shelves = dict[str, dict[str, CampaignRecord | msgspec.Raw | None]]
"""A record stays as it was stored until it is asked for. None hides one of a draft's base."""


class Records:
    def __init__(self, shelves: Shelves | None = None, base: Self | None = None) -> None:
        self.shelves: Shelves = shelves or {}
        self._base = base
        self._remembered: dict[str, dict[Hashable, Any]] = {}

    def remembered(self, key: Hashable, make: Callable[[], T], shelf: str = "") -> T:
        """What `make` works out from the records, kept until one changes: any, or one of
        `shelf`."""
        if key not in self._remembered.get(shelf, ()):
            made = make()
            self._remembered.setdefault(shelf, {})[key] = made
        return cast(T, self._remembered[shelf][key])

    def draft(self) -> Self:
        """A campaign to change, which leaves this one as it is."""
        return type(self)(base=self)

    def changes(self) -> tuple[RecordChange, ...]:
        """How a draft differs from its base."""
        base = self._base or Records()
        every = (
            RecordChange(shelf, key, base.get(shelf, key), self.get(shelf, key))
            for shelf, records in self.shelves.items()
            for key in records
        )
        return tuple(each for each in every if each.was != each.now)

    def absorb(self, changes: Iterable[RecordChange]) -> None:
        for each in changes:
            self.put(each.shelf, each.key, each.now)

    def put(self, shelf: str, key: str, record: CampaignRecord | None) -> None:
        self._remembered.pop("", None)
        self._remembered.pop(shelf, None)
        records = self.shelves.setdefault(shelf, {})
        if record is None and self._base is None:
            records.pop(key, None)
            return
        latest = None if key in records else next(reversed(records), None)
        records[key] = record
        if latest and _since(record) < _since(self.get(shelf, latest)) and not self._base:
            # An undo has brought it back, and it takes its old place.
            in_order = sorted(records, key=lambda each: _since(self.get(shelf, each)))
            self.shelves[shelf] = {each: records[each] for each in in_order}

    def get(self, shelf: str, key: str) -> CampaignRecord | None:
        records = self.shelves.get(shelf, {})
        if key not in records:
            return self._base.get(shelf, key) if self._base else None
        if isinstance(record := records[key], msgspec.Raw):
            record = records[key] = _decoder().decode(record)
        return record

    def keys(self, shelf: str) -> list[str]:
        records = self.shelves.get(shelf, {})
        if self._base is None:
            return list(records)
        below = [key for key in self._base.keys(shelf) if key not in records]
        return below + [key for key, record in records.items() if record is not None]

    def one(self, shelf: str, key: str, kind: type[R]) -> R | None:
        return record if isinstance(record := self.get(shelf, key), kind) else None

    def all(self, shelf: str, kind: type[R]) -> list[R]:
        stored = self.shelves.get(shelf, {}).values()
        decoded: list[R] = [record for record in stored if isinstance(record, kind)]
        if self._base is None and len(decoded) == len(stored):
            return decoded
        return [record for key in self.keys(shelf) if (record := self.one(shelf, key, kind))]

    def keys_with(self, shelf: str, start: str, most: int = 0) -> list[str]:
        """Those that have a word which starts so. With `most`, only so many of the latest."""
        if not most:  # A page asks again as it is drawn.
            return self.remembered(("with", start), lambda: self._keys_with(shelf, start, 0), shelf)
        return self._keys_with(shelf, start, most)

    def _keys_with(self, shelf: str, start: str, most: int) -> list[str]:
        text = self.remembered("keys", lambda: "\n".join(["", *self.keys(shelf), ""]), shelf)
        found, end = list[str](), len(text)
        while start and (at := text.rfind(start, 0, end)) > 0 and len(found) != (most or -1):
            end = at + len(start) - 1
            if not text[at - 1].isalnum():
                end = text.rfind("\n", 0, at)
                found.append(text[end + 1 : text.find("\n", at)])
        return found


def _since(record: CampaignRecord | None) -> int:
    """The entry that added it, for the records that are listed in the order in which they came."""
    return record.since if isinstance(record, Pile | OffStage | Subject | Acquaintance) else 0


@cache
def _decoder() -> "msgspec.json.Decoder[CampaignRecord]":
    return msgspec.json.Decoder(CampaignRecord, dec_hook=decode_hook)
