"""Finding a sheet by its name, among the GM's own and then among the game's."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from pathlib import Path

from gmdesk.base.files import copied_stem, read_text
from gmdesk.base.names import nearest
from gmdesk.engine.sheets.sheet import Card, Sheet
from gmdesk.engine.state.installed import folder_of, rules_named
from gmdesk.library.shelf import Shelf, key_of

BESTIARY = "bestiary"
"""In a game's folder, that of the sheets which come with it."""
_CREDIT = "bestiary/credit.txt"
_MAX_COMPARED = 6

Lookup = Callable[[str], Sheet | None]
_lookup: ContextVar[Lookup | None] = ContextVar("lookup", default=None)


@lru_cache(maxsize=8)
def _shelf(path: Path, sheet_type: type[Sheet], stamp: object) -> Shelf:
    """A cached shelf. `stamp` changes with the file, so another desk's additions are seen at
    once."""
    return Shelf(path, sheet_type)


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Library:
    """Nothing is read until a name is asked for."""

    def __init__(
        self, rules: str, saves: Path | None = None, house: Mapping[str, str] = {}
    ) -> None:
        """With no folder of `saves` it has only the game's own sheets. `house` rules may choose
        them."""
        self.rules, self.saves = rules, saves
        self.sheet_type = rules_named(rules).sheet_type
        # No save's name begins with a dot.
        self.own_file = saves / ".library" / rules / "creatures.jsonl" if saves else None
        self._files = [
            *filter(None, [self.own_file]),
            *(folder_of(rules) / BESTIARY / each for each in rules_named(rules)(house).bestiaries),
        ]

    @property
    def stamps(self) -> list[object]:
        """Values that change whenever a file of the library does."""
        return [_stamp(path) for path in self._files]

    @property
    def exists(self) -> bool:
        return any(self.stamps)

    def shelves(self) -> list[Shelf]:
        """Of two sheets with one name, that on the earlier shelf counts."""
        stamped = zip(self._files, self.stamps, strict=True)
        return [_shelf(path, self.sheet_type, stamp) for path, stamp in stamped if stamp]

    def own_shelf(self) -> Shelf | None:
        stamp = _stamp(self.own_file) if self.own_file else None
        return _shelf(self.own_file, self.sheet_type, stamp) if stamp else None

    def card_file(self, kind: str) -> Path | None:
        return self.own_file.with_name(f"{kind}s.jsonl") if self.own_file else None

    def cards(self, kind: str) -> Shelf | None:
        stamp = _stamp(path) if (path := self.card_file(kind)) else None
        return _shelf(path, Card, stamp) if path and stamp else None

    def card(self, kind: str, name: str) -> Card | None:
        """By its whole name."""
        shelf, key = self.cards(kind), key_of(name)
        found = shelf.sheet(key) if shelf and key in shelf.rows else None
        return found if isinstance(found, Card) else None

    @property
    def problem(self) -> str:
        damage = (shelf.problem for shelf in self.shelves() if shelf.problem)
        copies = (
            f"{copy} is a second version of your library, such as a sync tool leaves, and is not"
            " in use. Take its sheets with “library add”, and then delete it."
            for copy in self._copies()
        )
        return " ".join((*damage, *copies))

    def _copies(self) -> list[Path]:
        if not (own := self.own_file):
            return []
        with suppress(OSError):
            files = sorted(own.parent.iterdir())
            return [each for each in files if copied_stem(each.name, own.stem, own.suffix)]
        return []

    @property
    def credit(self) -> str:
        """The credit for the game's own sheets, if it gives one."""
        path = folder_of(self.rules) / _CREDIT
        return read_text(path).strip() if path.exists() else ""

    def whole_name(self, typed: str) -> str:
        """As the library spells it. It is empty if nothing has just that name."""
        key = key_of(typed)
        return next((each.names[each.rows[key]] for each in self.shelves() if key in each.rows), "")

    def sheet(self, name: str) -> Sheet | None:
        key = key_of(name)
        return next((each.sheet(key) for each in self.shelves() if key in each.rows), None)

    def _containing(self, part: str, most: int) -> list[str]:
        found: dict[str, str] = {}
        for shelf in self.shelves():
            for row in islice(shelf.containing(part), most):
                found.setdefault(shelf.keys[row], shelf.names[row])
        return sorted(found.values(), key=len)[:most]

    def starting(self, typed: str, most: int) -> list[str]:
        """The shortest names that start with `typed`, or have a word that does."""
        key = key_of(typed)
        return self._containing(f" {key}", most) if key else []

    def matching(self, typed: str, most: int) -> list[str]:
        """The names that `typed` may mean: an exact name, else whole words, else a start."""
        if name := self.whole_name(typed):
            return [name]
        return self._containing(f" {key_of(typed)} ", most) or self.starting(typed, most)

    def resembling(self, typed: str) -> list[str]:
        """A few names that begin or end as `typed` does, since a slip spares one end."""
        key = key_of(typed)[:60]
        half = max(len(key) // 2, 2)
        parts = dict.fromkeys((f" {key[:half]}", f" {key[:2]}", f"{key[-half:]} "))
        return [name for part in parts for name in self._containing(part, _MAX_COMPARED)]

    def suggestion(self, typed: str) -> str:
        """A sentence, after a space, that offers the nearest name or else a search."""
        close = nearest(typed, self.resembling(typed))
        return f" Did you mean {close}?" if close else " Search the library: library WORDS"


def known_sheet(rules: str, name: str) -> Sheet | None:
    """For a stat block that starts from another creature, which it names in full.

    That is one of the game's own, unless the block is being read within `consulting`. So an
    adventure's pages mean the same on anyone's machine.
    """
    return (_lookup.get() or Library(rules).sheet)(name)


@contextmanager
def consulting(lookup: Lookup) -> Iterator[None]:
    token = _lookup.set(lookup)
    try:
        yield
    finally:
        _lookup.reset(token)
