"""How the fifth-edition rules turn their sheets to and from text."""

import re
from collections.abc import Collection, Iterator, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean
from gmdesk.engine.sheet import ParsedSheets, SheetFormat
from gmdesk.statblock.problem import Problem
from gmdesk.statblock.stat_words import LONGEST_STATS
from gmdesk.statblock.typed import character_name
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.statblock import exports, typed
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.building import Lookup, sheets_of
from gmdesk.systems.fifth.statblock.labels import NUMBERS, first_label, label_named, split_stats
from gmdesk.systems.fifth.statblock.text import blocks_in
from gmdesk.systems.fifth.statblock.write import parts_of, write_sheet
from gmdesk.systems.fifth.words import ABILITIES, SKILLS

_ORDINARY_HIT_POINTS = 4


class FifthFormat(SheetFormat[FifthSheet]):
    example = typed.EXAMPLE

    def __init__(self, known: Lookup = lambda name: None) -> None:
        """`known` finds the creature that a stat block says it starts from."""
        self._known = known

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        return sheets_of(_blocks(text.removeprefix("\ufeff"), nameless), self._known)

    def write(self, sheet: FifthSheet) -> str:
        return write_sheet(sheet)

    def improvise(self, name: str, stats: str, die: str = "") -> FifthSheet:
        sheet = FifthSheet(name=character_name(name), hit_points=_ORDINARY_HIT_POINTS)
        if die:
            raise Refusal(f"Say what the {die} is for. Stats go like this: {self.example}.")
        return self.amend(sheet, stats)[0]

    def amend(self, sheet: FifthSheet, stats: str) -> tuple[FifthSheet, tuple[str, ...]]:
        return typed.amended(sheet, stats)

    def parts(self, sheet: FifthSheet) -> dict[str, str]:
        return parts_of(sheet)

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        label = first_label(words[:LONGEST_STATS], typed=True)
        if label and label not in NUMBERS.values():
            # With a capital and no colon, it is part of a name: `Old Gear Grinder`.
            first = words.split()[0]
            return " " in words and (first.islower() or first.endswith(":"))
        return bool(label or (slips and re.match(r"[^\W\d]+:? [+−-][0-9]", words)))

    def is_labelled_stat(self, words: str) -> bool:
        return bool(first_label(words[:LONGEST_STATS], typed=True))

    def stat_within(self, note: str) -> str:
        labels = (label for label, _ in split_stats(note[:LONGEST_STATS], typed=True))
        return next((each for each in labels if each in NUMBERS.values()), "")

    def stat_names(self, sheets: Sequence[FifthSheet]) -> Collection[str]:
        return [*ABILITIES, *SKILLS]

    def is_stat_label(self, word: str) -> bool:
        return label_named(word) in NUMBERS.values()


def _blocks(text: str, nameless: str) -> Iterator[Block | Problem]:
    if exports.is_json(text):
        return exports.blocks_in_json(text)
    return blocks_in(clean(text), nameless)


FORMAT = FifthFormat()
