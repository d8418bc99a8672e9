"""What can be wrong with a save, in words for its owner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.text import clean_line, listed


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


class Overtaken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another program has changed {path}. Quit, and open the save again.")


@contextmanager
def trying_to(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's errors into a refusal that names the cause."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {verb} {path}: {cause(error)}.") from error
    except UnicodeEncodeError as error:
        raise Refusal(f"Cannot {verb} {path}: some of the text is not valid Unicode.") from error


def entries_named(numbers: Iterable[int]) -> str:
    """`Entry 4`, or `Entries 4–6 and 9`."""
    ordered = sorted(numbers)
    grouped = groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in grouped]
    spans = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'Entry' if len(ordered) == 1 else 'Entries'} {listed(spans)}"
