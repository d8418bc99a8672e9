"""Changing the GM's own library, which several desks may share. See docs/library.md."""

import itertools
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.library.shelf import encoded, read_all
from gmdesk.storage.disk import lock, read_bytes, write_bytes
from gmdesk.storage.errors import trying_to

MAX_SHEETS = 20_000
_BLOCKS_A_FILE = 20
"""So few that `library add` can always read the file back."""
_PATIENCE_SECONDS = 20


class Revision(Value, frozen=True):
    added: list[str]
    displaced: list[str]
    """Those that were replaced or removed."""
    kept_in: Path | None
    """The folder or the file that has them."""
    damage: str
    """What was wrong with the file beforehand, if anything, and where it now is."""


def revise(
    path: Path,
    sheet_type: type[Sheet],
    changes: Mapping[str, Sheet | None],
    write: Callable[[Sheet], str] | None = None,
) -> Revision:
    """`changes` are by key, and None removes a sheet. What they displace is put aside first, as
    stat blocks if there is a way to `write` those."""
    with _locked(path.parent):
        before, damage = read_all(path, sheet_type)
        after = {key: sheet for key, sheet in {**before, **changes}.items() if sheet}
        if len(after) > max(MAX_SHEETS, len(before)):
            raise Refusal(f"That makes {len(after):,} sheets, past the limit of {MAX_SHEETS:,}.")
        if damage:
            write_bytes(aside := _unused(path.parent, "damaged-{}.jsonl"), read_bytes(path))
            damage += f" It is mended, and the damaged file is kept as {aside.name} beside it."
        displaced = [before[key] for key in changes if before.get(key) not in (None, changes[key])]
        kept_in = None
        if displaced and write:
            kept_in = _keep(path.parent, [*map(write, displaced)])
        elif displaced:
            kept_in = _unused(path.parent, f"old-{{}}-{path.name}")
            write_bytes(kept_in, encoded(displaced, sheet_type))
        if after:
            write_bytes(path, encoded(after.values(), sheet_type))
        else:
            with trying_to("remove", path):
                path.unlink(missing_ok=True)
    added = [sheet.name for key, sheet in changes.items() if sheet and key not in before]
    return Revision(added, [sheet.name for sheet in displaced], kept_in, damage)


def _keep(library: Path, blocks: list[str]) -> Path:
    folder = _unused(library, "old-{}")
    with trying_to("create", folder):
        folder.mkdir()
    for number, start in enumerate(range(0, len(blocks), _BLOCKS_A_FILE), 1):
        text = "\n\n".join(block.strip() for block in blocks[start : start + _BLOCKS_A_FILE])
        write_bytes(folder / f"{number}.md", f"{text}\n".encode())
    return folder


def _unused(folder: Path, pattern: str) -> Path:
    paths = (folder / pattern.format(number) for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _locked(folder: Path) -> AbstractContextManager[None]:
    """Takes the library's lock. It waits, since another desk holds it only while writing."""
    with trying_to("lock", folder):
        folder.mkdir(parents=True, exist_ok=True)
    in_use = "Another gmdesk is changing the library. Try again in a moment."
    return lock(folder, in_use, _PATIENCE_SECONDS)
