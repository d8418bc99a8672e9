"""The sheets that a line names: in a file, in several, in a folder, or in pasted text."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause, user_path
from gmdesk.base.text import clean_line, listed
from gmdesk.commands.host import Host
from gmdesk.commands.words import Run, Words
from gmdesk.engine.sheets.sheet import Card, Reading, Sheet
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.library.library import consulting
from gmdesk.statblock.files import SUFFIXES, expected_in, sheet_text

_MAX_FILES = 100
_LONGEST_PATHS = 10_000


class Found:
    """What could be used for these rules, and a warning for all that could not."""

    def __init__(self, rules: str) -> None:
        self._rules = rules
        self.sheets: list[Sheet] = []
        self.readings: list[Reading] = []
        self.cards: list[Card] = []
        self.warnings: list[str] = []
        self._why_none = self._expected = ""

    def read(self, text: str, source: str, nameless: str = "", expected: str = "") -> None:
        parsed = parse_sheets(text, self._rules, nameless)
        self.warnings += [each.placed(source) for each in parsed.problems]
        self.sheets += [each for each in parsed.sheets if each.rules == self._rules]
        self.readings += [each for each in parsed.readings if each.sheet.rules == self._rules]
        self.cards += parsed.cards
        others = [each for each in parsed.sheets if each.rules != self._rules]
        self.warnings += [f"{each.name} is left out: a {each.rules} sheet." for each in others]
        if others:
            self._why_none = f"Its sheets are for the {others[0].rules} rules."
        elif not (parsed.sheets or parsed.problems or parsed.cards):
            self.warnings.append(f"No sheet is in {source}. {expected}".strip())
            self._expected = expected

    @property
    def unfinished(self) -> list[Reading]:
        return [each for each in self.readings if each.lacks]

    def require_some(self, source: str) -> None:
        if self.sheets or self.unfinished:
            return
        why = self._why_none or "".join(it for it in self.warnings[:1] if "No sheet is" not in it)
        if self.cards and not why:
            why = "It has spells or items, which go in the library: library add FILE"
        why = why or self._expected
        raise Refusal(f"There is no sheet for the {self._rules} rules in {source}. {why}".strip())

    def answer(self, words: Words, stats: str) -> None:
        """Typed stats give what a file lacks, or overrule it."""
        if len(self.unfinished or self.sheets) != 1:
            raise Refusal("“with” is for one character, and these are several. Take them singly.")
        asked = next(iter(self.unfinished), None)
        was = asked.sheet if asked else self.sheets.pop()
        sheet, parts = words.game.rules.sheet_format().amend(was, stats)
        if missing := [each for each in asked.lacks if each not in parts] if asked else []:
            raise Refusal(f"{was.name} still needs {listed(missing)}. Add that after “with”.")
        self.sheets.append(sheet)
        self.readings = [
            Reading(sheet, each.worked_out) if each.sheet is was else each for each in self.readings
        ]
        self.warnings = [each for each in self.warnings if not (asked and asked.question in each)]


def take_sheets(words: Words, host: Host, run: Run) -> tuple[Found, str]:
    """With the words that name the files. The `run` is those, and perhaps `with STATS`."""
    found, stats = Found(words.game.rules_name), ""
    named = words.line[run.tokens[0].at : run.tokens[-1].end] if run else ""
    withs = [each for each in run.tokens[1:-1] if each.word == "with"]
    if withs and not os.path.exists(user_path(named)):  # noqa: PTH110  (never raises)
        stats = words.line[withs[-1].end : run.tokens[-1].end].strip()
        named = words.line[run.tokens[0].at : withs[-1].at].strip()
    with consulting(host.library.sheet):
        if words.attachment is not None:
            found.read(words.attachment, source := "the text")
        elif not named:
            raise run.missing("a file")
        elif re.match("https?://", named):
            raise Refusal("gmdesk reads no web address. Export the sheet as a file, and give that.")
        else:
            paths = paths_in(named)
            source = "those files" if paths[1:] else paths[0].name
            for path in paths:
                try:
                    found.read(
                        sheet_text(path), path.name, clean_line(path.stem), expected_in(path)
                    )
                except Refusal as refusal:
                    if not paths[1:]:
                        raise
                    found.warnings.append(str(refusal))
    found.require_some(source)
    if stats:
        found.answer(words, stats)
    return found, named


def paths_in(typed: str) -> list[Path]:
    """One file, a folder's files, or several that were dragged into the terminal together."""
    path = user_path(typed)
    if os.path.isdir(path):  # noqa: PTH112  (never raises)
        try:
            inside = sorted(each for each in path.iterdir() if not each.name.startswith("."))
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {cause(error)}.") from error
        paths = [each for each in inside if each.suffix.lower() in SUFFIXES]
        if not 0 < len(paths) <= _MAX_FILES:
            raise Refusal(
                f"{path} has {len(paths):,} files of sheets, and needs 1 to {_MAX_FILES}."
            )
        return paths
    with suppress(ValueError):
        several = list(map(user_path, shlex.split(typed, posix=os.name != "nt")))
        if several[1:] and all(map(os.path.isfile, several)):
            return several
    return [path]


def dragged_in(pasted: str) -> str:
    """The words for `import`, if all that was pasted is the paths of files of sheets."""
    lines = pasted.strip().splitlines()
    if not 0 < len(lines) <= _MAX_FILES or len(pasted) > _LONGEST_PATHS:
        return ""
    typed = shlex.join(str(user_path(each)) for each in lines) if lines[1:] else lines[0].strip()
    paths = [] if os.path.isdir(user_path(typed)) else paths_in(typed)  # noqa: PTH112
    are_sheets = (os.path.isfile(it) and it.suffix.lower() in SUFFIXES for it in paths)  # noqa: PTH113
    return typed if paths and all(are_sheets) else ""
