"""Reading the stat blocks in a file, or in all the files of a folder, for the library."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause
from gmdesk.base.progress import Progress, passed_down, stage, unwatched
from gmdesk.base.text import clean_line, counted, listed
from gmdesk.engine.sheets.sheet import Card, ParsedSheets, Sheet
from gmdesk.engine.state.installed import parse_sheets, rules_named
from gmdesk.library.library import Library, consulting
from gmdesk.library.shelf import key_of, read_all
from gmdesk.statblock.files import SUFFIXES, sheet_text

MAX_FILES = 20_000
_MAX_READINGS = 5
"""One is needed for each link in a chain of blocks that start from one another."""


class Gathered:
    """The first sheet of each name, and a sentence for all that could not be used."""

    def __init__(self, path: Path, library: Library, progress: Progress = unwatched) -> None:
        self._path, self._library = path, library
        self._card_kinds = rules_named(library.rules).sheet_format().card_kinds
        self.sheets: dict[str, Sheet] = {}
        """By key."""
        self.cards: dict[str, dict[str, Sheet]] = {}
        """By kind, and then by key."""
        self.warnings: list[str] = []
        self._unreadable: list[str] = []
        self._asked_for: dict[Path, set[str]] = {}
        files = list(islice(self._files(), MAX_FILES + 1))
        if len(files) > MAX_FILES:
            raise Refusal(f"{path} has over {MAX_FILES:,} files. Add a folder within it.")
        self._parsed: dict[Path, ParsedSheets] = {}
        for _ in range(_MAX_READINGS):
            before = self.sheets
            for done, file in enumerate(files):
                progress(done, len(files))
                with passed_down(stage(progress, done, len(files))):
                    self._read(file)
            self._collect()
            # A block may start from a creature that is in a later file.
            new = {key for key, sheet in self.sheets.items() if before.get(key) != sheet}
            files = [file for file, keys in self._asked_for.items() if keys & new]

    def _files(self) -> Iterator[Path]:
        def note(error: OSError) -> None:
            self._unreadable.append(f"Cannot read {error.filename}: {cause(error)}.")

        if not os.path.isdir(self._path):  # noqa: PTH112  (never raises)
            yield self._path
            return
        for folder, folders, names in os.walk(self._path, onerror=note):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            wanted = (name for name in sorted(names) if name.lower().endswith(SUFFIXES))
            yield from (Path(folder, name) for name in wanted if not name.startswith("."))

    def _read(self, file: Path) -> None:
        own = {key_of(sheet.name) for sheet in self._parsed.get(file, ParsedSheets()).sheets}

        def known(name: str) -> Sheet | None:
            key = key_of(name)
            self._asked_for.setdefault(file, set()).add(key)
            # A Goblin who starts from Goblin means the one that was there before.
            found = None if key in own else self.sheets.get(key)
            return found or self._library.sheet(name)

        try:
            if any(file.name.endswith(f"{each}s.jsonl") for each in self._card_kinds):
                cards, damage = read_all(file, Card)
                self._unreadable += filter(None, [damage])
                kept = (each for each in cards.values() if isinstance(each, Card))
                self._parsed[file] = ParsedSheets(cards=tuple(kept))
                return
            if ".jsonl" in file.name:
                sheets, damage = read_all(file, self._library.sheet_type)
                self._unreadable += filter(None, [damage])
                self._parsed[file] = ParsedSheets(tuple(sheets.values()))
                return
            with consulting(known):
                nameless = clean_line(file.stem)
                self._parsed[file] = parse_sheets(sheet_text(file), self._library.rules, nameless)
        except Refusal as refusal:
            if file == self._path:
                raise
            self._unreadable.append(str(refusal))

    def _collect(self) -> None:
        self.sheets, self.cards, sources = {}, {}, {}
        repeats: list[str] = []
        errors, blank = list(self._unreadable), []
        # Every file of a collection may raise the same doubt.
        places: dict[str, list[str]] = {}
        namesakes: dict[tuple[str, str], list[str]] = {}
        for file, parsed in self._parsed.items():
            source = file.name if file == self._path else str(file.relative_to(self._path))
            for each in parsed.problems:
                said = errors if each.error else places.setdefault(each.message, [])
                said.append(each.placed(source))
            if parsed.cards and not self._card_kinds:
                errors.append(f"{source}: Its spells and items are for another game.")
            for card in parsed.cards if self._card_kinds else ():
                first = self.cards.setdefault(card.kind, {}).setdefault(key_of(card.name), card)
                repeats += [card.name] * (first != card)
            if not (parsed.sheets or parsed.problems or parsed.cards):
                blank.append(source)
            for sheet in parsed.sheets:
                key, left_out = key_of(sheet.name), f"{source}: {sheet.name} is left out"
                if sheet.rules != self._library.rules:
                    errors.append(f"{left_out}: a {sheet.rules} sheet.")
                elif key not in self.sheets:
                    self.sheets[key], sources[key] = sheet, source
                elif self.sheets[key] != sheet:
                    namesakes.setdefault((source, sources[key]), []).append(sheet.name)
        for (source, first_in), names in namesakes.items():
            verb, whose = ("are", "each name") if names[1:] else ("is", "that name")
            why = f"an earlier block in {first_in} has {whose}"
            errors.append(f"{source}: {listed(names)} {verb} left out: {why}.")
        doubts = [
            first + f" The same holds in {counted(len(others), 'more place')}." * bool(others)
            for first, *others in places.values()
        ]
        if repeats:
            later = counted(len(repeats), "spell or item has", "spells and items have")
            some = listed(list(dict.fromkeys(repeats))[:3])
            doubts.append(f"{later} the name of an earlier one, which is kept, such as {some}.")
        if blank and self.sheets:
            some = listed(blank) if len(blank) <= 3 else f"such as {blank[0]}"
            doubts.append(f"No stat block is in {counted(len(blank), 'file')}: {some}.")
        self.warnings = [clean_line(each) for each in (*errors, *doubts)]
