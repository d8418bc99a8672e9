"""Reading and writing the user's own text files."""

import os
from collections.abc import Iterable
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean, clean_line

MOST_BYTES = 2_000_000


def cause(error: OSError) -> str:
    """The system's reason, to end a sentence with."""
    return (error.strerror or str(error)).lower()


def user_path(typed: str) -> Path:
    """A path as it is typed or dropped into a terminal: perhaps quoted, perhaps from `~`."""
    quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'"
    return Path(os.path.expanduser(typed[1:-1] if quoted else typed))  # noqa: PTH111  (never raises)


def read_text(path: Path) -> str:
    """A UTF-8 file's text, cleaned of control characters."""
    name = clean_line(str(path))
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} is not a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"{name} is larger than the limit of {MOST_BYTES // 1_000_000} MB.")
        return clean(data.decode("utf-8-sig"))
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {cause(error)}.") from error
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
