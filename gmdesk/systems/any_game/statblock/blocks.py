"""Stat blocks in a text. A name alone is one, and what is not understood is kept in its notes."""

import re
from collections.abc import Iterator

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import ParsedSheets
from gmdesk.statblock.blocks import name_in
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.lines import Line, lines_of
from gmdesk.statblock.spelling import is_titled, tidy_text
from gmdesk.statblock.vocabulary import Vocabulary, spellings
from gmdesk.systems.any_game.sheet import HIT_POINTS, INITIATIVE, AnySheet
from gmdesk.systems.any_game.statblock.typed import (
    LABELS,
    ROLLS,
    AnyStats,
    is_rating,
    label_at,
    words_of,
)

VOCAB = Vocabulary(LABELS)
_SECTIONS = {
    **{word: label for word, label in LABELS.items() if label in ("Gear", "Uses", "Notes")},
    **spellings({ROLLS: "skills, attributes, abilities, traits, attacks, weapons, stats, actions"}),
}
_NAME_LABEL = re.compile(r"(?i)name\s*:")
_RATED = re.compile(r"(?i)(?<![a-z])d[0-9%f](?![a-ce-jl-oqs-w])|[0-9]%")
_TIMES = re.compile(r'(?m)(^Notes: .*|"[^"\n]*")|(?<=[0-9)]) ?\* ?(?=[0-9(])')
"""A star between numbers multiplies, and is not Markdown's. Notes and quoted names keep theirs."""
_TABLE_HEADER = re.compile(r"(?i)(roll|skill|name|attribute|trait)s? *\|[^0-9]*")
_FIRST_WORDS = re.compile(r"[^0-9:|{(]*?(?=\s*(?:[0-9:|{(]|\b[dD][0-9%F]|$))")
_MAX_NAME_WORDS = 6


def parse(text: str, nameless: str) -> ParsedSheets:
    sheets, problems, starts = [], [], []
    text = _TIMES.sub(lambda found: found[1] or "×", text)
    for title, lines in _blocks(lines_of(text, VOCAB)):
        name, epithet = name_in(title) if title else (nameless, "")
        if not name:
            if stated := next(filter(_is_stats, lines), None):
                message = "These stats have no name. Put one above them: ## Zed"
                problems.append(Problem(stated.number, message, error=True))
            continue
        reader = _Reader(AnySheet(name, notes=epithet))
        for line in lines:
            reader.read(line)
        sheets.append(reader.sheet)
        problems += reader.problems
        starts.append((title or lines[0]).number)
    return ParsedSheets(tuple(sheets), tuple(problems), tuple(starts))


def _section(line: Line) -> tuple[str, str]:
    """The list that a line opens, if any, and the entries on that line."""
    label, _, entries = line.text.partition(":")
    return _SECTIONS.get(fold(label.strip()), ""), entries.strip()


def _opens_with_a_figure(line: Line) -> bool:
    label, count = label_at(words := words_of(line.text))
    value = [word for word in words[count : count + 2] if word not in (":", "|")]
    return label in (HIT_POINTS, INITIATIVE) and bool(value) and is_rating(value[0])


def _opens_with_a_name(line: Line) -> bool:
    """`Spot Hidden 45%` does, and `He carries 2d6` does not."""
    first = _FIRST_WORDS.match(line.text)
    return bool(first and (is_titled(first[0]) or len(first[0].split()) == 1))


def _is_stats(line: Line) -> bool:
    stated = _section(line)[0] or _opens_with_a_figure(line) or _RATED.search(line.text)
    return bool(stated) and not line.is_note


def _blocks(lines: list[Line]) -> Iterator[tuple[Line | None, list[Line]]]:
    """Each name's line, with the lines under it. What stands above the first has no name."""
    starts = _starts(lines)
    if above := lines[: starts[0] if starts else None]:
        yield None, above
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield lines[start], lines[start + 1 : end]


def _starts(lines: list[Line]) -> list[int]:
    labelled = [i for i, line in enumerate(lines) if _NAME_LABEL.match(line.text) and line.tokens]
    headed = [i for i, line in enumerate(lines) if line.heading and not _section(line)[0]]
    if labelled:
        return labelled
    if not headed:
        return _unmarked_names(lines)
    if len(headed) == 1 and len(under := _unmarked_names(lines)) > 1 and headed[0] not in under:
        return under
    # Headings above the first that has stats under it are the file's own, and deeper ones are
    # parts of a sheet.
    stats = next((i for i, line in enumerate(lines) if i > headed[0] and _is_stats(line)), None)
    level = lines[max(i for i in headed if stats is None or i < stats)].heading
    return [i for i in headed if lines[i].heading == level]


def _unmarked_names(lines: list[Line]) -> list[int]:
    """With no headings, a name is a short line just above stats, or one of a list of names."""
    if all(_could_be_a_name(line) and is_titled(line.text) for line in lines):
        return list(range(len(lines)))
    starts: list[int] = []
    for index, line in enumerate(lines):
        before, after = lines[index - 1], lines[index + 1 : index + 2]
        apart = not index or line.bold or line.number > before.number + 1
        opens = any(map(_opens_with_a_figure, after)) or (apart and any(map(_is_stats, after)))
        is_entry = index and (line.bullet or (_section(before)[0] and not _section(before)[1]))
        follows_its_name = starts[-1:] == [index - 1] and not line.bold
        if _could_be_a_name(line) and not is_entry and not follows_its_name:
            starts += [index] if opens or (not index and not line.heading) else []
    return starts if any(map(_is_stats, lines)) else []


def _could_be_a_name(line: Line) -> bool:
    short = len(line.text.split()) <= _MAX_NAME_WORDS and line.text[-1] not in ".!?,"
    return short and not line.is_note and not _is_stats(line)


class _Reader:
    def __init__(self, sheet: AnySheet) -> None:
        self.sheet = sheet
        self.problems: list[Problem] = []
        self._list = ""
        """The one that the lines above have left open."""

    def read(self, line: Line) -> None:
        section, entries = ("", "") if line.is_note else _section(line)
        if section:
            self._list = section if not entries or entries.endswith(",") else ""
            if section == "Notes":
                self._keep(entries)
            elif entries:
                self._add(line, section, entries)
        elif line.is_note or line.heading:
            self._list = ""
            self._keep(line.text)
        elif _opens_with_a_figure(line):
            self._list = ""
            self._add(line, "", line.text)
        elif _TABLE_HEADER.fullmatch(line.text):
            pass
        elif self._list not in ("", "Notes"):
            self._add(line, self._list, line.text)
        elif self._list or not _RATED.search(line.text):
            self._keep(line.text)
        elif _opens_with_a_name(line):
            self._add(line, ROLLS, line.text)
        else:
            self._keep(line.text)
            message = f"“{shortened(line.text)}” is kept in the notes. A roll goes after “Rolls:”."
            self.problems.append(Problem(line.number, message))

    def _add(self, line: Line, label: str, text: str) -> None:
        """One entry that cannot be read does not cost the others on its line."""
        text = text.rstrip(".")
        if not self._amend(label, text):
            return
        for entry in _entries(text):
            if refusal := self._amend(label, entry):
                self._keep(entry)
                message = f"“{shortened(entry)}” is kept in the notes. {refusal}"
                self.problems.append(Problem(line.number, message))

    def _amend(self, label: str, text: str) -> str:
        """Why it could not be done, if it could not."""
        try:
            self.sheet, _ = AnyStats(self.sheet, f"{label} {text}", written=True).read_all()
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _keep(self, text: str) -> None:
        notes = "\n".join(filter(None, (self.sheet.notes, tidy_text(text))))
        self.sheet = replace(self.sheet, notes=notes)


def _entries(text: str) -> list[str]:
    entries = re.findall(r'(?:"[^"]*"|\{[^{}]*\}|\([^()]*\)|,(?=[0-9]{3}\b)|[^,;])+', text)
    return [entry.strip() for entry in entries if entry.strip()]
