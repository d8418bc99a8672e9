"""What can be wrong with a save, in words for its owner."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.text import clean_line


class Damaged(Refusal):
    """`fault` continues a sentence that begins with the file's name."""

    def __init__(self, path: Path, fault: str) -> None:
        name = path.parent.name
        typed = name if name.replace("-", "").isalnum() else f'"{name}"'
        super().__init__(
            clean_line(
                f"{path} {fault}. Run `gmdesk saves verify {typed}` to check the whole save, "
                f"or `gmdesk saves repair {typed}` for a mended copy."
            )
        )
        self.path = path
        self.finding = clean_line(f"{path.name} {fault}.")


class NewerFormat(Refusal):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is in save format {version}, from a newer gmdesk. Update gmdesk to open it."
        )


class InUse(Refusal):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"The save “{folder.name}” is in use by another gmdesk. Close that first.")


@contextmanager
def trying_to(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's errors into a refusal that names the cause."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {verb} {path}: {cause(error)}.") from error
    except UnicodeEncodeError as error:
        raise Refusal(f"Cannot {verb} {path}: some of the text is not valid Unicode.") from error
