"""The folder of saves: finding, naming, listing and looking after them."""

import itertools
import os
import re
import unicodedata
from datetime import datetime
from pathlib import Path

from gmdesk import storage
from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.names import unknown
from gmdesk.base.progress import Progress, long_job, unwatched
from gmdesk.base.text import clean_line, shortened
from gmdesk.base.values import Value
from gmdesk.storage import Save

MAX_LETTERS = 60
"""At four bytes a letter, a name still fits the 255 bytes that file systems allow."""
_BIN = ".removed"
_RESERVED = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


class Summary(Value, frozen=True, kw_only=True):
    name: str
    title: str = ""
    scene: str = ""
    session: int = 0
    rules: str = ""
    entries: int = 0
    last_played: datetime
    problem: str = ""
    """Why it cannot be opened; empty if it can."""
    damaged: bool = False
    """Whether the problem is damage. A save that needs another game or a newer gmdesk is sound."""


class Saves:
    def __init__(self, option: Path | None = None) -> None:
        folder, self.origin = _locate(option)
        self.folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111  (never raises)

    def path(self, name: str) -> Path:
        """Where the save of this name is, or would be."""
        name = _checked(name)
        return _find(self.folder, name) or self.folder / name

    def exists(self, name: str) -> bool:
        return storage.is_save(self.path(name))

    def read(self, name: str, *, beside_a_writer: bool = False) -> Save:
        with long_job("Opening the save") as progress:
            return Save(self.existing(name), progress, beside_a_writer=beside_a_writer)

    def free_name(self, stem: str) -> str:
        """A safe name like `stem` that nothing has yet."""
        stem = _RESERVED.sub("-", clean_line(stem))[: MAX_LETTERS - 6].strip(" .-") or "game"
        if _DEVICE.fullmatch(stem):
            stem = f"_{stem}"
        return _unused(self.folder, stem)

    def listing(self) -> list[Summary]:
        """Latest first."""
        summaries = [_summary(folder) for folder in _saves_in(self.folder)]
        return sorted(summaries, key=lambda summary: summary.last_played, reverse=True)

    def copy(
        self, name: str, new: str, as_of: int | None = None, progress: Progress = unwatched
    ) -> None:
        storage.copy(self.read(name), self.path(new), as_of, progress)

    def rename(self, name: str, new: str) -> None:
        source, target = self.existing(name), self.path(new)
        if target == source and source.name != _checked(new):
            # Only the spelling changes, and some file systems take both for one folder.
            between = self.folder / self.free_name(source.name)
            storage.move(source, between)
            source, target = between, self.path(new)
        storage.move(source, target)

    def remove(self, name: str) -> str:
        """Moves a save to the bin, and returns the name that `restore` knows it by."""
        source = self.existing(name)
        bin_ = self.folder / _BIN
        kept_as = source.name
        if _find(bin_, kept_as):
            kept_as = _unused(bin_, kept_as[: MAX_LETTERS - 6])
        storage.move(source, bin_ / kept_as)
        return kept_as

    def removed(self) -> list[str]:
        return [folder.name for folder in _saves_in(self.folder / _BIN)]

    def restore(self, name: str) -> str:
        """Returns its name, which is a new one if another save has taken the old."""
        source = _find(self.folder / _BIN, _checked(name))
        if source is None:
            raise unknown(name, self.removed(), "removed save")
        name = self.free_name(source.name) if _find(self.folder, source.name) else source.name
        storage.move(source, self.folder / name)
        return name

    def verify(self, name: str, progress: Progress = unwatched) -> list[str]:
        """A sentence for each fault; none for a sound save."""
        from gmdesk.storage.repair.verify import verify  # Loading it would slow every start.

        return verify(self.existing(name), progress)

    def repair(
        self, name: str, new: str | None = None, progress: Progress = unwatched
    ) -> tuple[str, list[str]]:
        """The name of a repaired copy, with what was wrong and what could not be kept."""
        from gmdesk.storage.repair.rebuild import repair  # Loading it would slow every start.

        source = self.existing(name)
        target = self.path(new or self.free_name(f"{source.name[: MAX_LETTERS - 15]}-repaired"))
        return target.name, repair(source, target, progress)

    def existing(self, name: str) -> Path:
        if self.exists(name):
            return self.path(name)
        raise unknown(name, [folder.name for folder in _saves_in(self.folder)], "save")


def _locate(option: Path | None) -> tuple[Path, str]:
    if option:
        return option, "given by --saves"
    if named := os.environ.get("GMDESK_SAVES"):
        return Path(named), "given by $GMDESK_SAVES"
    if Path("saves").is_dir():
        return Path("saves"), "./saves"
    import platformdirs

    return platformdirs.user_data_path("gmdesk", appauthor=False) / "saves", "your data folder"


def _checked(typed: str) -> str:
    """A name that is safe on every system, since a save may be moved to any of them."""
    name = unicodedata.normalize("NFC", typed).strip(" ")
    if not name:
        raise Refusal("A save needs a name.")
    if len(name) > MAX_LETTERS:
        fault = f"be longer than {MAX_LETTERS} characters"
    elif clean_line(name) != name:
        fault = "hold control characters"
    elif _RESERVED.search(name):
        fault = 'hold any of < > : " / \\ | ? *'
    elif name.startswith(".") or name.endswith("."):
        fault = "begin or end with a dot"
    elif _DEVICE.fullmatch(name):
        fault = "be one that Windows keeps for a device"
    else:
        return name
    raise Refusal(f"“{shortened(clean_line(name))}” will not do: a save's name cannot {fault}.")


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refusal(f"Cannot read the saves in {folder}: {cause(error)}.") from error


def _find(folder: Path, name: str) -> Path | None:
    """As macOS and Windows would: letter case and the way an accent is encoded do not matter."""
    alike = [each for each in _children(folder) if _key(each.name) == _key(name)]
    return min(alike, key=lambda each: each.name != name, default=None)


def _key(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def _unused(folder: Path, stem: str) -> str:
    taken = {_key(each.name) for each in _children(folder)}
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(name for name in names if _key(name) not in taken)


def _saves_in(folder: Path) -> list[Path]:
    # One folder that we may not look into, such as lost+found, must not hide the rest.
    readable = (each for each in _children(folder) if os.access(each, os.R_OK | os.X_OK))
    return [each for each in readable if storage.is_save(each)]


def _summary(folder: Path) -> Summary:
    name = clean_line(folder.name)
    try:
        save = Save(folder)
        game = save.game()
        return Summary(
            name=name,
            title=clean_line(game.title),
            scene=clean_line(game.scene),
            session=game.session,
            rules=game.rules_name,
            entries=save.last,
            last_played=save.last_played,
        )
    except Refusal as refusal:
        when, damaged = storage.modified(folder), isinstance(refusal, storage.Damaged)
        return Summary(name=name, last_played=when, problem=str(refusal), damaged=damaged)
