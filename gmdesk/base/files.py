"""Reading and writing the user's own text files."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean, clean_line

MAX_BYTES = 2_000_000


def cause(error: OSError) -> str:
    """The system's reason, to end a sentence with."""
    return (error.strerror or str(error)).lower()


def user_path(typed: str) -> Path:
    """A path as it is typed or dragged into a terminal: quoted, escaped, or starting with `~`."""
    path = typed.strip()
    if len(path) > 1 and path[0] == path[-1] and path[0] in "\"'":
        # This is how a terminal writes an apostrophe between single quotes.
        path = path[1:-1].replace(r"'\''", "'")
    elif sys.platform != "win32":
        # macOS puts a backslash before each space and mark. On Windows a backslash parts folders.
        path = re.sub(r"\\(\W)", r"\1", path)
    if path.startswith("file:///"):
        path = unquote(path.removeprefix("file:///" if sys.platform == "win32" else "file://"))
    return Path(os.path.expanduser(path))  # noqa: PTH111  (never raises)


def copied_stem(name: str, stems: str, suffix: str) -> str:
    """The stem of the file that this is a second version of, if it is named as one.

    Sync tools and file managers add to either end of a name. `stems` is a pattern.
    """
    ending = re.escape(suffix)
    after = rf"({stems})(?:[ ._(-].*{ending}|{ending}.*[Cc]onflict.*)"
    before = rf"(?i:copy|copia|copie|kopie|kopia|cópia|conflict)\b.*[ _]({stems}){ending}"
    found = re.fullmatch(after, name) or re.fullmatch(before, name)
    return found[1] if found else ""


def refused_paste(text: str) -> str:
    """Why pasted text is not taken, if it is past the limit for a file."""
    limit = f"That paste is larger than the limit of {MAX_BYTES // 1_000_000} MB."
    return limit if len(text) > MAX_BYTES else ""


def read_text(path: Path) -> str:
    return as_text(read_bytes(path), path)


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    name = clean_line(str(path))
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file.")
        if path.stat().st_size > most:
            raise Refusal(f"{name} is larger than the limit of {most // 1_000_000} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {cause(error)}.") from error


def as_text(data: bytes, path: Path) -> str:
    """A UTF-8 file's text, cleaned of control characters."""
    name = clean_line(str(path))
    if data.startswith(rb"{\rtf"):
        raise Refusal(f"{name} is rich text (RTF). Save it as plain text and try again.")
    if data.startswith(b"PK\x03\x04"):
        raise Refusal(f"{name} is a workbook, a document or an archive. Save it as CSV or text.")
    try:
        return clean(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal(f"{name} is not UTF-8 text. Save it as UTF-8 and try again.") from error


class AlreadyThere(Refusal):
    """A file would be overwritten. The caller may ask the user, and try again."""


def write_text(path: Path, pieces: Iterable[str], *, overwrite: bool = False) -> None:
    """Writes a UTF-8 file whole or not at all, and never over another unless told to."""
    if path.exists() and not overwrite:
        raise AlreadyThere(f"{path} already exists. Choose another name, or add “overwrite”.")
    draft = path.parent / f".{path.name}.draft"
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            try:
                file.writelines(pieces)
                file.close()
                draft.replace(path)
            finally:
                file.close()
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {cause(error)}.") from error
