"""How the fifth-edition rules turn their sheets to and from text."""

import re
from collections.abc import Collection, Iterable, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import Card, ParsedSheets, SheetFormat
from gmdesk.library.library import known_sheet
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.spreadsheet import Row
from gmdesk.statblock.stat_words import LONGEST_STATS
from gmdesk.statblock.typed import character_name
from gmdesk.systems.fifth.classes import usual_hit_points
from gmdesk.systems.fifth.powers.cards import with_powers_in_words
from gmdesk.systems.fifth.powers.checking import doubts_about
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.statblock import typed
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.building import sheets_of
from gmdesk.systems.fifth.statblock.files import obsidian
from gmdesk.systems.fifth.statblock.files.records import is_json, is_xml
from gmdesk.systems.fifth.statblock.labels import NUMBERS, first_label, label_named, split_stats
from gmdesk.systems.fifth.statblock.page.text import blocks_in
from gmdesk.systems.fifth.statblock.standing import standing_in
from gmdesk.systems.fifth.statblock.write import parts_of, write_sheet
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

_ORDINARY_HIT_POINTS = 4


class FifthFormat(SheetFormat[FifthSheet]):
    example = typed.EXAMPLE
    most_characters, most_lines = 2_000_000, 100_000  # Its bestiaries come as one file.
    card_kinds = ("spell", "item")

    def fits(self, text: str) -> bool:
        return super().fits(text) or is_json(text) or is_xml(text)

    def parse_row(self, row: Row) -> ParsedSheets:
        from gmdesk.systems.fifth.statblock.files.rows import from_row

        return sheets_of([from_row(row)], _known)

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        return sheets_of(_blocks(text.removeprefix("\ufeff"), nameless), _known)

    def standing_in(self, page: str) -> Iterable[range]:
        return standing_in(page.replace("\xa0", " "))

    def write(self, sheet: FifthSheet) -> str:
        return write_sheet(sheet)

    def shown(self, sheet: FifthSheet) -> str:
        # A written action with no figures opens with the semicolon that would follow them.
        return re.sub(r"(?<=[.*]) ; ", " ", write_sheet(with_powers_in_words(sheet)))

    def improvise(self, name: str, stats: str, die: str = "") -> FifthSheet:
        sheet = FifthSheet(name=character_name(name), hit_points=_ORDINARY_HIT_POINTS)
        if die:
            raise Refusal(f"Say what the {die} is for. Stats go like this: {self.example}.")
        sheet, parts = self.amend(sheet, stats)
        if sheet.classes and "Hit Points" not in parts:
            points = usual_hit_points(sheet.classes, sheet.modifier("Constitution"))
            return replace(sheet, hit_points=points)
        return sheet

    def amend(self, sheet: FifthSheet, stats: str) -> tuple[FifthSheet, tuple[str, ...]]:
        return typed.FifthStats(sheet, stats).apply()

    def parts(self, sheet: FifthSheet) -> dict[str, str]:
        return parts_of(sheet)

    def warnings(self, sheet: FifthSheet) -> list[str]:
        return list(doubts_about(sheet))

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        label = first_label(words[:LONGEST_STATS], typed=True)
        if label and label not in NUMBERS.values():
            # With a capital and no colon, it is part of a name: `Old Gear Grinder`.
            first = words.split()[0]
            return " " in words and (first.islower() or first.endswith(":"))
        return bool(label or (slips and re.match(r"[^\W\d]+:? [+−-][0-9]", words)))

    def is_labelled_stat(self, words: str) -> bool:
        return bool(first_label(words[:LONGEST_STATS], typed=True))

    def takes_a_last_count(self, stats: str) -> bool:
        labels = [label for label, _ in split_stats(stats[:LONGEST_STATS], typed=True)]
        return labels[-1:] == ["Multiattack"]

    def stat_within(self, note: str) -> str:
        labels = (label for label, _ in split_stats(note[:LONGEST_STATS], typed=True))
        return next((each for each in labels if each in NUMBERS.values()), "")

    def stat_names(self, sheets: Sequence[FifthSheet]) -> Collection[str]:
        return [*ABILITIES, *SKILLS]

    def is_stat_label(self, word: str) -> bool:
        return label_named(word) in NUMBERS.values()


def _blocks(text: str, nameless: str) -> Iterable[Block | Card | Problem]:
    """The readers of other tools' files are loaded only when one is met."""
    if is_xml(text):
        from gmdesk.systems.fifth.statblock.files.fight_club import blocks_in_xml

        return blocks_in_xml(text)
    if is_json(text):
        return _in_json(text, 1, nameless)
    lines = clean(text).replace("\xa0", " ").split("\n")
    in_yaml = obsidian.yaml_in(lines)
    for taken in (obsidian.front_matter(lines), *(each.lines for each in in_yaml)):
        lines[taken.start : taken.stop] = ["```"] * len(taken)
    blocks: list[Block | Card | Problem] = list(blocks_in("\n".join(lines), nameless))
    for each in in_yaml:
        if is_json(each.text):
            blocks += _in_json(each.text, each.start + 1, nameless)
        else:
            blocks.append(obsidian.block_of(each, nameless))
    return sorted(blocks, key=lambda each: 0 if isinstance(each, Card) else each.line)


def _in_json(text: str, first_line: int, nameless: str) -> list[Block | Card | Problem]:
    from gmdesk.systems.fifth.statblock.files.exports import blocks_in_json

    return blocks_in_json(text, first_line, nameless)


def _known(name: str) -> FifthSheet | None:
    sheet = known_sheet(str(FifthSheet.__struct_config__.tag), name)
    return sheet if isinstance(sheet, FifthSheet) else None


FORMAT = FifthFormat()
