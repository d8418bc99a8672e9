"""A newer file's sheet, with whatever was changed at the desk since the last one."""

from typing import Any

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import S

_ABSENT = object()


def merged(as_read: S, at_desk: S, newer: S) -> S:
    """Where the desk and the file have both changed one thing, the file holds."""
    fields = {
        name: _merged(*(getattr(each, name) for each in (as_read, at_desk, newer)))
        for name in newer.__struct_fields__
    }
    notes = _merged(*(tuple(each.notes.split("\n")) for each in (as_read, at_desk, newer)))
    return replace(newer, **fields | {"notes": "\n".join(filter(None, notes))})


def _merged(old: Any, ours: Any, theirs: Any) -> Any:
    if ours == old or theirs == old:
        return theirs if ours == old else ours
    if isinstance(theirs, dict) and isinstance(old, dict) and isinstance(ours, dict):
        values = (
            (key, _entry(*(each.get(key, _ABSENT) for each in (old, ours, theirs))))
            for key in theirs | ours
        )
        return {key: value for key, value in values if value is not _ABSENT}
    is_a_list = all(isinstance(each, tuple) for each in (old, ours, theirs))
    if is_a_list and not any(isinstance(each, int) for each in (*old, *ours, *theirs)):
        return tuple(_merged(*map(_by_name, (old, ours, theirs))).values())
    return theirs


def _entry(old: object, ours: object, theirs: object) -> object:
    return ours if theirs == old else theirs


def _by_name(entries: tuple[Any, ...]) -> dict[object, object]:
    """Entries may share a name, as an attack and the legendary action that makes it do."""
    found: dict[object, object] = {}
    for each in entries:
        key: object = fold(each.name) if hasattr(each, "name") else each
        while key in found:
            key = (key,)
        found[key] = each
    return found
