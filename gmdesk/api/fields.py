"""A sheet's text from a table of its fields: stat blocks, and stats typed on one line."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import shortened
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.declarations import Counter, Stat
from gmdesk.engine.sheets.sheet import ParsedSheets, Sheet, SheetFormat
from gmdesk.statblock.blocks import Block, blocks_of
from gmdesk.statblock.editor import Droppable, StatsEditor
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.lines import lines_of
from gmdesk.statblock.tokens import spelled
from gmdesk.statblock.typed import character_name
from gmdesk.statblock.vocabulary import Vocabulary, spellings

_STAT = re.compile(r"([^\W\d][^\d:,+-]*?)[:\s]*([-+]?\d{1,2})(?:[,;\s]+|$)")
_DROP = re.compile(r"drop ([^,;]+)[,;\s]*")
Field = tuple[int, str, str]
"""A line's number, its label and the text after the label."""


class Number(Value, frozen=True):
    """One whole number, as in `Stress 4`."""

    label: str
    field: str
    spellings: str = ""
    """Others, with commas between them."""
    key: str = ""
    """For JSON, if that is not its field's name."""


class Ratings(Value, frozen=True):
    """Names with signed numbers, as in `Skills: Fight +3, Notice +1`. Its field is a dict."""

    label: str
    field: str
    usual: tuple[str, ...]
    """The names that may be typed. A stat block may add its own."""
    key: str = ""

    def held(self, sheet: Sheet) -> dict[str, int]:
        return cast(dict[str, int], getattr(sheet, self.field))

    def stats(self, sheet: Sheet, *, every: bool = False) -> tuple[Stat, ...]:
        """The best first. With `every`, the usual ones that the sheet lacks come too, at +0."""
        ratings = dict.fromkeys(self.usual if every else (), 0) | self.held(sheet)
        return tuple(
            Stat(name, f"{ratings[name]:+}")
            for name in sorted(ratings, key=lambda it: -ratings[it])
        )


class FieldFormat(SheetFormat[Sheet]):
    def __init__(
        self, kind: type[Sheet], fields: Sequence[Number | Ratings], counters: Sequence[Counter]
    ) -> None:
        self._kind, self._counters = kind, {each.plural: each for each in counters}
        self._numbers = {each.label: each for each in fields if isinstance(each, Number)}
        self.lists = {each.label: each for each in fields if isinstance(each, Ratings)}
        self._labels = spellings(
            {each.label: each.spellings for each in self._numbers.values()}
            | {each.plural: each.short.lower() for each in counters}
        )
        sections = spellings(dict.fromkeys(self.lists, ""))
        self._vocabulary = Vocabulary(self._labels, sections, number_stats=tuple(self._numbers))
        ratings = (f"{each.usual[0].lower()} +2" for each in self.lists.values())
        self.example = " ".join([*ratings, *(f"{label.lower()} 4" for label in self._numbers)])

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        sheets, problems = [], []
        for block, lines in labelled_blocks(text, self._vocabulary, nameless):
            ratings = {
                each.field: _STAT.findall(" ".join(words for _, it, words in lines if it == label))
                for label, each in self.lists.items()
            }
            numbers = [number for found in ratings.values() for _, number in found]
            signed = numbers and all(number[0] in "+-" for number in numbers)
            if not signed and not any(label in self._numbers for _, label, _ in lines):
                continue  # It may be another game's.
            # A sheet may list ratings of its own, which a typed line could not tell from slips.
            own = {key: {name.title(): 0 for name, _ in found} for key, found in ratings.items()}
            sheet, notes = replace(self._kind(block.name), **own), []
            for line, label, words in lines:
                try:
                    if label != "Notes":
                        stats = words if label in self.lists else f"{label} {words}"
                        sheet, _ = self.amend(sheet, stats)
                        continue
                except Refusal as refusal:
                    problems.append(Problem(line, f"{refusal} The line is kept in the notes."))
                notes.append(words)
            sheets.append(replace(sheet, notes="\n".join(notes)))
        return ParsedSheets(tuple(sheets), tuple(problems))

    def write(self, sheet: Sheet) -> str:
        lines = [f"## {sheet.name}"]
        lines += (f"{label} {getattr(sheet, each.field)}" for label, each in self._numbers.items())
        for label, counter in self._counters.items():
            if counter.key in sheet.counters:
                lines.append(f"{label.capitalize()} {sheet.counters[counter.key]}")
        for label, each in self.lists.items():
            if held := each.held(sheet):
                lines.append(f"{label}: " + ", ".join(f"{name} {n:+}" for name, n in held.items()))
        return "\n".join([*lines, *(f"Notes: {note}" for note in sheet.notes.splitlines())])

    def improvise(self, name: str, stats: str, die: str = "") -> Sheet:
        sheet, stats = self._kind(character_name(name)), f"{die} {stats}".strip()
        return self.amend(sheet, stats)[0] if stats else sheet

    def amend(self, sheet: Sheet, stats: str) -> tuple[Sheet, tuple[str, ...]]:
        return _FieldStats(self, sheet, stats).apply()

    def with_stat(self, sheet: Sheet, typed: str, number: str) -> tuple[Sheet, str]:
        if not (label := self._labels.get(typed.lower())):
            every = {n: (n, it) for it in self.lists.values() for n in (*it.usual, *it.held(sheet))}
            name, ratings = pick(typed, every, "stat")
            return replace(
                sheet, **{ratings.field: ratings.held(sheet) | {name: int(number)}}
            ), name
        if not number.isdigit():
            raise Refusal(f"Give {label} one number, with no sign.")
        if counter := self._counters.get(label):
            return replace(sheet, counters=sheet.counters | {counter.key: int(number)}), label
        return replace(sheet, **{self._numbers[label].field: int(number)}), label

    def parts(self, sheet: Sheet) -> dict[str, str]:
        numbers = {label: str(getattr(sheet, it.field)) for label, it in self._numbers.items()}
        ratings = {it.name: it.dice for each in self.lists.values() for it in each.stats(sheet)}
        return {"Name": sheet.name, **numbers, **ratings, "Notes": sheet.notes}

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        usual = [name for each in self.lists.values() for name in each.usual]
        stat = _STAT.match(words)
        return bool(stat and (stat[1].lower() in self._labels or matching(stat[1], usual)))


class _FieldStats(StatsEditor[Sheet]):
    def __init__(self, fields: FieldFormat, sheet: Sheet, stats: str) -> None:
        super().__init__(stats)
        self.example = fields.example
        self._fields, self._sheet, self._left = fields, sheet, stats.strip()

    def sheet(self) -> Sheet:
        return self._sheet

    def has_more(self) -> bool:
        return bool(self._left)

    def read_stat(self) -> None:
        if found := _DROP.match(self._left):
            self.drop(found[1].strip())
        elif found := _STAT.match(self._left):
            self._sheet, part = self._fields.with_stat(self._sheet, found[1], found[2])
            self.mention(part)
        else:
            raise self.refusal(f"“{shortened(self._left)}” is not understood.")
        self._left = self._left[found.end() :]

    def droppable(self) -> Iterator[Droppable]:
        for ratings in self._fields.lists.values():
            for name in ratings.held(self._sheet):
                yield Droppable(name, "", partial(self._remove, ratings, name))

    def _remove(self, ratings: Ratings, name: str) -> None:
        kept = {each: n for each, n in ratings.held(self._sheet).items() if each != name}
        self._sheet = replace(self._sheet, **{ratings.field: kept})


def labelled_blocks(
    text: str, vocab: Vocabulary, nameless: str = ""
) -> list[tuple[Block, list[Field]]]:
    """Each block with its lines. One with no label takes that of a heading above it, or `Notes`."""
    _, blocks = blocks_of(lines_of(text, vocab), vocab, nameless)
    return [(block, list(_fields(block, vocab))) for block in blocks]


def _fields(block: Block, vocab: Vocabulary) -> Iterator[Field]:
    section = "Notes"
    for line in block.lines:
        label, start = vocab.stat_at(line.tokens, 0)
        if not label:
            label, start = vocab.section_at(line.tokens, 0)
        if heading := vocab.heading_of(line.tokens):
            section = heading
        elif line.is_note or label == "Notes" or (line.heading and not label):
            section = "Notes"
            yield line.number, section, line.text
        elif label:
            section = "Notes"
            colon = any(token.text == ":" for token in line.tokens[:start])
            rest = line.text.partition(":")[2] if colon else spelled(line.tokens[start:])
            yield line.number, label, rest.strip()
        else:
            yield line.number, section, line.text
