"""Where adventures are, and which files belong to one.

A *source* is what a save keeps: a bundled adventure's folder name, or an absolute path.
"""

import os
import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path

import gmdesk
from gmdesk.adventure.adventure import Finding
from gmdesk.base.errors import Refusal
from gmdesk.base.files import MAX_BYTES, cause, read_text, user_path
from gmdesk.base.names import ambiguous, matching, suggestion
from gmdesk.base.text import clean_line, fold, shortened
from gmdesk.base.values import Value
from gmdesk.engine.state import installed
from gmdesk.statblock.files import EXPORTS

SUFFIXES = (".md", ".markdown", ".txt")
FRONT_PAGES = ("readme", "index")
SHEET_PAGES = ("party", "cast")
MAX_FILES = 2_000
MAX_TOTAL_BYTES = 20_000_000
MAX_ENTRIES = 20_000
"""Files and folders of any kind count, so a home folder given by mistake is refused at once."""


class Bundled(Value, frozen=True):
    """An adventure that comes with gmdesk, or with an installed game. Its name is its source."""

    name: str
    rules: str
    folder: Path

    @property
    def title(self) -> str:
        return _stated(self.folder, "title") or self.name


def _stated(folder: Path, key: str) -> str:
    """A value of the front matter, found without the YAML parser, which would slow the start."""
    with suppress(Refusal):
        if found := re.search(rf"(?m)^{key}:(.+)", read_text(folder / "README.md")):
            return found[1].strip(" \"'")
    return ""


class TextFile(Value, frozen=True):
    path: Path
    size: int
    changed: int


def bundled() -> list[Bundled]:
    """The default game's come first. Listing them loads no game."""
    return list(_each_bundled())


def _each_bundled() -> Iterator[Bundled]:
    """gmdesk's own, and only then other packages'."""
    own = [Bundled(each.name, _stated(each, "rules"), each) for each in _folders_in(_own_folder())]
    yield from sorted(own, key=lambda each: installed.names().index(each.rules))
    for rules in installed.names():
        # A game that is half uninstalled must not hide the others' adventures.
        with suppress(installed.Unavailable):
            folders = _folders_in(installed.folder_of(rules) / "adventures")
            yield from (Bundled(each.name, rules, each) for each in folders)


def _own_folder() -> Path:
    """The project's `adventures`. A wheel has it inside the package, and a checkout beside it."""
    package = Path(gmdesk.__file__).parent
    return (package if (package / "adventures").is_dir() else package.parent) / "adventures"


def _folders_in(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.resolve().iterdir() if each.is_dir())
    except OSError:
        return []


def locate(name_or_path: str) -> str:
    """The source for a path, or for a bundled adventure's name or part of it."""
    typed = name_or_path.strip()
    path = user_path(typed)
    if typed and os.path.exists(path):  # noqa: PTH110 - pathlib raises for too long a name.
        return str(path.resolve())
    names = [each.name for each in bundled()]
    found = matching("-".join(typed.split()), names)
    if len(found) > 1:
        raise ambiguous(typed, found)
    if not found:
        shown = shortened(clean_line(typed), 200)
        raise Refusal(f"There is no adventure, folder or file “{shown}”.{suggestion(typed, names)}")
    return found[0]


def path_of(source: str) -> Path:
    """The file or folder that a source stands for."""
    path = Path(source)
    if not path.is_absolute():
        path = next((each.folder for each in _each_bundled() if each.name == source), path)
    if not (path.is_absolute() and os.path.exists(path)):  # noqa: PTH110
        raise Refusal(
            f"The adventure {clean_line(source)} is not there. "
            "If it has moved, give its new place: adventure PATH."
        )
    return path.resolve()


def fingerprint(source: str) -> Hashable:
    """Differs after any change to the adventure's files, their going missing included. It is taken
    every two seconds, so it sorts nothing."""
    try:
        path = path_of(source)
        return frozenset(_stamps(path)) if path.is_dir() else _text_file(path)
    except (Refusal, OSError) as error:
        return str(error)


def _stamps(root: Path) -> Iterator[tuple[str, int, int]]:
    waiting, entries = [str(root)], 0
    while waiting and entries <= MAX_ENTRIES:
        with suppress(OSError), os.scandir(waiting.pop()) as inside:
            for entry in (each for each in inside if _is_wanted(each.name)):
                entries += 1
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                elif _is_read(entry.path) and entry.is_file():
                    status = entry.stat()
                    yield entry.path, status.st_size, status.st_mtime_ns


def text_files(path: Path) -> list[TextFile | Finding]:
    """An adventure's text files in reading order, and a finding for each that is left out."""
    found = list(_walk(path)) if path.is_dir() else [_text_file(path)]
    sizes = [file.size for file in found if isinstance(file, TextFile)]
    if len(sizes) > MAX_FILES:
        raise _too_large(path, f"{MAX_FILES:,} text files")
    # A file that is too large in itself is never read, and should not shut out the others.
    if sum(size for size in sizes if size <= MAX_BYTES) > MAX_TOTAL_BYTES:
        raise _too_large(path, f"{MAX_TOTAL_BYTES // 1_000_000} MB of text")
    return found


def _walk(root: Path) -> Iterator[TextFile | Finding]:
    waiting = [root]
    entries = 0
    while waiting:
        path = waiting.pop()
        try:
            if path.is_dir() and not path.is_symlink():
                inside = list(path.iterdir())
                entries += len(inside)
                if entries > MAX_ENTRIES:
                    raise _too_large(root, f"{MAX_ENTRIES:,} files and folders")
                waiting += sorted(
                    (it for it in inside if _is_wanted(it.name)), key=_reading_order, reverse=True
                )
            elif path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
                if path.is_dir() or _is_read(str(path)):
                    why = "links to a place outside the adventure, and is left out"
                    yield Finding(path, 1, f"{clean_line(path.name)} {why}.", "warning")
            elif _is_read(str(path)) and not path.is_dir():
                yield _text_file(path)
        except OSError as error:
            yield _unreadable(path, cause(error))


def _text_file(path: Path) -> TextFile | Finding:
    # Reading a pipe or a device could wait for ever.
    if not path.is_file():
        return _unreadable(path, "it is not an ordinary file")
    status = path.stat()
    return TextFile(path, status.st_size, status.st_mtime_ns)


def _is_read(path: str) -> bool:
    lowered = path.lower()
    return lowered.endswith(SUFFIXES) or (lowered.endswith(EXPORTS) and bool(side_of(Path(path))))


def side_of(file: Path) -> str:
    """`party` or `cast` for a file of that name, or for another tool's in a folder of that name."""
    names = file.stem.lower(), file.parent.name.lower() * (file.suffix.lower() in EXPORTS)
    return next((each for each in names if each in SHEET_PAGES), "")


def _is_wanted(name: str) -> bool:
    name = name.lower()
    return not (name.startswith(".") or name == "attachments" or name.endswith(".excalidraw.md"))


def _reading_order(path: Path) -> tuple[bool, list[str | int], str]:
    stem = fold(path.stem if path.suffix.lower() in SUFFIXES else path.name)
    parts = re.split(r"([0-9]+)", stem)
    natural = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return stem not in FRONT_PAGES, natural, path.name


def _unreadable(path: Path, why: str) -> Finding:
    return Finding(path, 1, f"Cannot read {clean_line(str(path))}: {why}.")


def _too_large(path: Path, limit: str) -> Refusal:
    return Refusal(
        f"{clean_line(str(path))} holds more than the limit of {limit}. "
        "Open the folder of one adventure."
    )
