"""What the `library` command does, at the desk and on the command line."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous
from gmdesk.base.progress import long_job
from gmdesk.base.text import clean_line, counted, listed, shortened
from gmdesk.commands.host import NO_LIBRARY
from gmdesk.commands.plan import Hint, Opening, Reply
from gmdesk.engine.sheets.sheet import Card, Sheet
from gmdesk.engine.state.installed import rules_named
from gmdesk.library.files import Gathered
from gmdesk.library.library import Library
from gmdesk.library.search import Listing, search
from gmdesk.library.shelf import key_of
from gmdesk.library.writing import Revision, revise
from gmdesk.statblock.files import expected_in

_MAX_NAMED = 8
_MAX_CARDS = 30


class Librarian:
    def __init__(self, library: Library) -> None:
        self._library = library

    def holdings(self) -> Reply:
        library, everything = self._library, search(self._library, "")
        own = [each.name for each in everything if each.own]
        facts = {"creatures": len(everything), "own": own}
        warnings = tuple(filter(None, [library.problem]))
        if not everything:
            return Reply(NO_LIBRARY, facts, warnings)
        yours = f"Yours: {_some(own)}." if own else "Add your own: library add FILE|FOLDER"
        shelves = ((kind, library.cards(kind)) for kind in self._card_kinds)
        cards = (counted(len(shelf.names), kind) for kind, shelf in shelves if shelf)
        held = listed([counted(len(everything), "creature"), *cards])
        text = f"The library has {held}. {yours}\n{library.credit}"
        return Reply(text.strip(), facts, warnings, opens=Opening("library"))

    def search(self, typed: str) -> Reply:
        library = self._library
        if not library.exists:
            raise Refusal(NO_LIBRARY)
        found, fields = search(library, typed), [each.field for each in library.sheet_type.facets]
        rows = [
            {"name": each.name, **dict(zip(fields, each.facets, strict=True)), "own": each.own}
            for each in found
        ]
        cards = [
            f"{shelf.names[row]} · {kind} · show {shelf.names[row].lower()}"
            for kind in self._card_kinds
            if (shelf := library.cards(kind))
            for row in islice(shelf.containing(f" {key_of(typed)}"), _MAX_CARDS)
        ]
        text = (
            "\n".join([*map(self._line, found), *cards]) or f"Nothing matches “{shortened(typed)}”."
        )
        warnings = tuple(filter(None, [library.problem]))
        # The library's page lists only creatures.
        opens = None if cards and not found else Opening("library", typed)
        return Reply(text, {"found": rows}, warnings, opens=opens)

    def _line(self, listing: Listing) -> str:
        facets = zip(self._library.sheet_type.facets, listing.facets, strict=True)
        about = [f"{each.heading} {v}" if each.keywords else v for each, v in facets if v]
        return " · ".join([listing.name, *about, *(["yours"] if listing.own else [])])

    def add(self, path: Path) -> Reply:
        with long_job("Reading stat blocks") as progress:
            found = Gathered(path, self._library, progress)
        if not (found.sheets or found.cards):
            why = "\n".join(found.warnings[:_MAX_NAMED]) or expected_in(path)
            rules = self._library.rules
            raise Refusal(f"There is no sheet for the {rules} rules in {path}. {why}".strip())
        done = self._revise(found.sheets) if found.sheets else Revision([], [], None, "")
        same = len(found.sheets) - len(done.added) - len(done.displaced)
        lines = [f"Added {_some(done.added)} to the library."] if done.added else []
        bundled = self._library.shelves()[1:] if done.added else []
        if hiding := [it for it in done.added if any(key_of(it) in each.rows for each in bundled)]:
            lines.append(f"Until you remove yours, the game’s own is not used for {_some(hiding)}.")
        if done.displaced:
            lines.append(f"Replaced {_some(done.displaced)}. To go back: {_restoring(done)}")
        if same:
            lines.append(f"{counted(same, 'sheet was', 'sheets were')} in the library already.")
        facts: dict[str, Any] = {"added": done.added, "replaced": done.displaced, "unchanged": same}
        damage = [done.damage]
        for kind, cards in found.cards.items():
            done = self._revise_cards(kind, cards)
            lines.append(_of_cards(kind, cards, done))
            facts[f"{kind}s"] = [each.name for each in cards.values()]
            damage.append(done.damage)
        warnings = tuple(filter(None, [*damage, *found.warnings]))
        return Reply(clean_line(" ".join(lines)), facts, warnings)

    def remove(self, typed: str) -> Reply:
        library, own = self._library, self._library.own_shelf()
        is_a_creature = own and key_of(typed) in own.rows
        for kind in () if is_a_creature else self._card_kinds:
            if card := library.card(kind, typed):
                back = _restoring(self._revise_cards(kind, {key_of(typed): None}))
                text = f"Removed the {kind} {card.name} from the library. To go back: {back}"
                return Reply(text, {"removed": card.name})
        names = library.matching(typed, _MAX_NAMED)
        if not names:
            raise Refusal(f"The library has no “{shortened(typed)}”.{library.suggestion(typed)}")
        yours = [name for name in names if own and key_of(name) in own.rows]
        if not yours:
            raise Refusal(f"{names[0]} comes with the game. Only your own can be removed.")
        if len(yours) > 1:
            raise ambiguous(typed, yours)
        done = self._revise({key_of(yours[0]): None})
        text = f"Removed {yours[0]} from the library."
        if library.whole_name(yours[0]):
            text += " The game’s own takes its place."
        hints: tuple[Hint, ...] = ()
        if done.kept_in:
            text += f" To go back: {_restoring(done)}"
            hints = (Hint("Put it back", _restoring(done)),)
        return Reply(text, {"removed": yours[0]}, tuple(filter(None, [done.damage])), hints)

    @property
    def _card_kinds(self) -> tuple[str, ...]:
        return rules_named(self._library.rules).sheet_format().card_kinds

    def _revise(self, changes: Mapping[str, Sheet | None]) -> Revision:
        library = self._library
        write = rules_named(library.rules).sheet_format().write
        return revise(_required(library.own_file), library.sheet_type, changes, write)

    def _revise_cards(self, kind: str, changes: Mapping[str, Sheet | None]) -> Revision:
        return revise(_required(self._library.card_file(kind)), Card, changes)


def _required(path: Path | None) -> Path:
    if path is None:
        raise Refusal("The library is kept with the saves, and this desk has none.")
    return path


def _of_cards(kind: str, cards: Mapping[str, Sheet], done: Revision) -> str:
    added = f"Added {counted(len(done.added), kind)}: {_some(done.added)}." * bool(done.added)
    if done.displaced:
        return f"{added} Replaced {_some(done.displaced)}. To go back: {_restoring(done)}".strip()
    return added or f"{counted(len(cards), f'{kind} was', f'{kind}s were')} in the library already."


def _restoring(done: Revision) -> str:
    return f"library add {done.kept_in}"


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MAX_NAMED:,} more"] if len(names) > _MAX_NAMED else []
    return listed([*names[:_MAX_NAMED], *more])
