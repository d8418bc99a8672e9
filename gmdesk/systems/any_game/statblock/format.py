"""How any game's sheets are turned to and from text."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.engine.sheets.kit import kit_of
from gmdesk.engine.sheets.sheet import ParsedSheets, SheetFormat
from gmdesk.statblock.typed import character_name
from gmdesk.statblock.write import pairs, write_block
from gmdesk.systems.any_game.sheet import HIT_POINTS, INITIATIVE, AnySheet
from gmdesk.systems.any_game.statblock import blocks
from gmdesk.systems.any_game.statblock.typed import (
    EXAMPLE,
    LABELS,
    AnyStats,
    is_rating,
    label_at,
    words_of,
)

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,4}")


class AnyFormat(SheetFormat[AnySheet]):
    example = EXAMPLE
    takes_any_block = True

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        return blocks.parse(text, nameless)

    def write(self, sheet: AnySheet) -> str:
        rolls = ", ".join(f"{_quoted(each.name)} {each.rating}" for each in sheet.rolls)
        lists = {"Rolls": rolls, **kit_of(sheet).written(blocks.VOCAB)}
        return write_block(sheet.name, [pairs(_figures(sheet))], lists, sheet.notes, blocks.VOCAB)

    def improvise(self, name: str, stats: str, die: str = "") -> AnySheet:
        if die:
            raise Refusal(f"Say what the {die} is for. Stats go like this: {EXAMPLE}.")
        sheet, _ = self.amend(AnySheet(character_name(name)), stats)
        if sheet.notes:
            raise Refusal("Here a note follows a colon: new npc Hob: owes Zed money")
        return sheet

    def amend(self, sheet: AnySheet, stats: str) -> tuple[AnySheet, tuple[str, ...]]:
        return AnyStats(sheet, stats).apply()

    def parts(self, sheet: AnySheet) -> dict[str, str]:
        rolls = {f"roll {each.name}": each.rating for each in sheet.rolls}
        notes = sheet.notes.replace("\n", " ")
        return {"Name": sheet.name, **_figures(sheet), **rolls, "Notes": notes} | kit_of(
            sheet
        ).parts()

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        typed = [word for word in words_of(words) if word != ":"]
        label, count = label_at(typed)
        if label in (HIT_POINTS, INITIATIVE):
            return slips or any(map(is_rating, typed[count : count + 1]))
        # In `Jelly Roll Morton` the capital says that it is a name.
        return label not in ("", "Drop") and len(typed) > count and typed[0].islower()

    def stat_within(self, note: str) -> str:
        found = re.search(r"(?i)\b(?:hp|hit points|init|initiative):? d?[0-9]+", note)
        return found[0] if found else ""

    def is_stat_label(self, word: str) -> bool:
        return LABELS.get(word) in (HIT_POINTS, INITIATIVE)


def _figures(sheet: AnySheet) -> dict[str, str]:
    figures = {HIT_POINTS: str(sheet.hit_points or ""), INITIATIVE: sheet.initiative}
    return {label: value for label, value in figures.items() if value}


def _quoted(name: str) -> str:
    words = fold(name).split()
    misread = label_at(words)[0] or any(w in ("vs", "under") or is_rating(w) for w in words)
    return name if _PLAIN_NAME.fullmatch(name) and not misread else f'"{name}"'


FORMAT = AnyFormat()
