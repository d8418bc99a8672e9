"""How Cortex turns its sheets to and from text."""

from collections.abc import Collection, Sequence

from gmdesk.base.names import matching
from gmdesk.commands.phrases.spell_steps import steps_of
from gmdesk.engine.sheets.sheet import ParsedSheets, SheetFormat
from gmdesk.statblock.parse import parse_text
from gmdesk.statblock.stat_words import scan_typed, starts_stats, stat_within
from gmdesk.statblock.tokens import at
from gmdesk.statblock.typed import character_name
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet
from gmdesk.systems.cortex.skills import GENERAL_SKILLS
from gmdesk.systems.cortex.statblock.block_parser import CortexParser
from gmdesk.systems.cortex.statblock.draft import CortexDraft, ordinary
from gmdesk.systems.cortex.statblock.typed import CortexStats
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB, is_general
from gmdesk.systems.cortex.statblock.warnings import oddities
from gmdesk.systems.cortex.statblock.write import sheet_parts, write_sheet


class CortexFormat(SheetFormat[CortexSheet]):
    example = CortexStats.example
    write = staticmethod(write_sheet)
    parts = staticmethod(sheet_parts)

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        return ParsedSheets(*parse_text(text, nameless, CortexParser))

    def improvise(self, name: str, stats: str, die: str = "") -> CortexSheet:
        sheet = ordinary(character_name(name), die or "d6")
        return self.amend(sheet, stats)[0] if stats.strip() else sheet

    def amend(self, sheet: CortexSheet, stats: str) -> tuple[CortexSheet, tuple[str, ...]]:
        return CortexStats(CortexDraft(sheet), stats).apply()

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        def rates_skill(name: str, length: int, die: bool) -> bool:
            known = is_general(name) or bool(matching(name, GENERAL_SKILLS))
            return die and (known or (slips and length == 1))

        return starts_stats(scan_typed(words), VOCAB, rates_skill)

    def is_labelled_stat(self, words: str) -> bool:
        tokens = scan_typed(words)
        rated = at(tokens, 2).kind == "die" or self.starts_stats(words, slips=False)
        return at(tokens, 0).text.isalpha() and rated

    def stat_within(self, note: str) -> str:
        return stat_within(note, VOCAB)

    def stat_names(self, sheets: Sequence[CortexSheet]) -> Collection[str]:
        skills = [skill.name for sheet in sheets for skill in sheet.skills]
        weapons = [weapon.name for sheet in sheets for weapon in sheet.weapons]
        return [*ATTRIBUTES, *GENERAL_SKILLS, *skills, *weapons]

    def is_stat_label(self, word: str) -> bool:
        return word in VOCAB.stats

    def warnings(self, sheet: CortexSheet) -> list[str]:
        doubts = (
            each for spell in sheet.spells for each in steps_of(sheet.rules, spell.note).doubts
        )
        return [*(warning for _, warning in oddities(sheet)), *doubts]


FORMAT = CortexFormat()
