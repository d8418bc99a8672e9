"""The save's copies of the pictures that were handed out, each named for its content."""

import re
from hashlib import sha256
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value
from gmdesk.storage.disk import Stamp, stamp, write_bytes
from gmdesk.storage.errors import trying_to
from gmdesk.storage.folder import HANDOUTS

MOST_BYTES = 10_000_000

# Only kinds that can hold no script, whatever their files are called.
_FIRST_BYTES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"(?s)RIFF.{4}WEBP",
}
_NAME = re.compile(rf"[0-9a-f]{{32}}\.(?:{'|'.join(_FIRST_BYTES)})")


class Picture(Value, frozen=True):
    content: bytes
    kind: str

    @property
    def media_type(self) -> str:
        return f"image/{self.kind}"


class Pictures:
    def __init__(self, save: Path | None) -> None:
        self._save = save
        self._latest: tuple[tuple[Path, Stamp | None], str, Picture] | None = None
        """The file that was last read, with its name here. A preview asks at every keystroke."""

    def name_for(self, path: Path) -> str:
        self._folder()
        source = path, stamp(path)
        if self._latest is None or self._latest[0] != source:
            picture = _read(path)
            name = f"{sha256(picture.content).hexdigest()[:32]}.{picture.kind}"
            self._latest = source, name, picture
        return self._latest[1]

    def keep(self, name: str) -> None:
        """Copies in the picture that was just given this name."""
        if self._latest and self._latest[1] == name:
            with trying_to("create", folder := self._folder()):
                folder.mkdir(exist_ok=True)
            write_bytes(folder / name, self._latest[2].content)

    def kept(self, name: str) -> Picture | None:
        """None if it has gone missing. A save may be someone else's, so no name leads out of it."""
        path = self._folder() / name
        if not _NAME.fullmatch(name) or path.is_symlink():
            return None
        try:
            return _read(path)
        except Refusal:
            return None

    def _folder(self) -> Path:
        if self._save is None:
            raise Refusal("Pictures are kept in a save, and this game has none: gmdesk play NAME")
        return self._save / HANDOUTS


def _read(path: Path) -> Picture:
    name = clean_line(str(path))
    try:
        # Reading a pipe or a device could wait for ever.
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file.")
        with path.open("rb") as file:
            start = file.read(16)
            kind = next((k for k, first in _FIRST_BYTES.items() if re.match(first, start)), "")
            if not kind:
                raise Refusal(f"{name} is not a PNG, JPEG, GIF or WebP picture.")
            content = start + file.read(MOST_BYTES)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {cause(error)}.") from error
    if len(content) > MOST_BYTES:
        raise Refusal(f"{name} is larger than the limit of {MOST_BYTES // 1_000_000} MB.")
    return Picture(content, kind)
