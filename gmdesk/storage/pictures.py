"""The save's copies of the pictures that were handed out, each named for its source's content."""

import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value
from gmdesk.storage.disk import Stamp, read_bytes, stamp, write_bytes
from gmdesk.storage.errors import trying_to
from gmdesk.storage.folder import HANDOUTS
from gmdesk.storage.fresh_pictures import afresh, kind_of

MAX_BYTES = 10_000_000

_NAME = re.compile(r"(?:[0-9a-f]{40}|(?P<as_given>[0-9a-f]{32}))\.(?P<kind>png|jpeg|gif|webp)")
"""A save of format 2 has its pictures as they were given, under shorter names."""


class Picture(Value, frozen=True):
    content: bytes
    kind: str

    @property
    def media_type(self) -> str:
        return f"image/{self.kind}"


class Pictures:
    def __init__(self, save: Path | None) -> None:
        self._save = save
        self._latest: tuple[tuple[Path, Stamp | None], str, bytes] | None = None
        """The file that was last read, with its name here. A preview asks at every keystroke."""

    def name_for(self, path: Path) -> str:
        self._folder()
        source = path, stamp(path)
        if self._latest is None or self._latest[0] != source:
            content = _read(path)
            kind = kind_of(content, clean_line(str(path)))
            self._latest = source, f"{sha256(content).hexdigest()[:40]}.{kind}", content
        return self._latest[1]

    def keep(self, name: str) -> None:
        """Writes afresh the picture that was just given this name."""
        if self._latest and self._latest[1] == name:
            (path, _), _, content = self._latest
            fresh = afresh(content, clean_line(str(path)))
            with trying_to("create", folder := self._folder()):
                folder.mkdir(exist_ok=True)
            write_bytes(folder / name, fresh)

    def kept(self, name: str) -> Picture | None:
        """None if it has gone missing. A save may be someone else's, so no name leads out of it."""
        path = self._folder() / name
        if not (found := _NAME.fullmatch(name)) or path.is_symlink() or not path.is_file():
            return None
        try:
            content = read_bytes(path)
            return Picture(_afresh_once(content) if found["as_given"] else content, found["kind"])
        except Refusal:
            return None

    def _folder(self) -> Path:
        if self._save is None:
            raise Refusal("Pictures are kept in a save, and this game has none: gmdesk play NAME")
        return self._save / HANDOUTS


@lru_cache(maxsize=8)
def _afresh_once(content: bytes) -> bytes:
    return afresh(content, "")


def _read(path: Path) -> bytes:
    name = clean_line(str(path))
    try:
        # Reading a pipe or a device could wait for ever.
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {cause(error)}.") from error
    if len(content) > MAX_BYTES:
        raise Refusal(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    return content
