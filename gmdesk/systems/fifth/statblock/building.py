"""From a block to its sheet. A block that cannot be read is an error on the line at fault."""

from collections.abc import Callable, Iterable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheet import ParsedSheets
from gmdesk.statblock.problem import Problem
from gmdesk.statblock.spelling import tidy_name
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.statblock.block import Block, Stat
from gmdesk.systems.fifth.statblock.defences import LEVELS
from gmdesk.systems.fifth.statblock.draft import Draft
from gmdesk.systems.fifth.statblock.headings import read_heading

Lookup = Callable[[str], FifthSheet | None]
"""Gives the known creature of a name."""


def sheets_of(found: Iterable[Block | Problem], known: Lookup) -> ParsedSheets:
    """A block may start from one that stands above it, as well as from a known creature."""
    sheets: list[FifthSheet] = []
    problems: list[Problem] = []
    lines: list[int] = []
    above: dict[str, FifthSheet] = {}
    for block in found:
        if isinstance(block, Problem):
            problems.append(block)
            continue
        builder = _Builder(block)
        try:
            sheet = builder.sheet(lambda name: above.get(fold(name)) or known(name))
        except Refusal as refusal:
            name = shortened(tidy_name(block.name or block.starts_from)) or "A stat block"
            problems.append(Problem(builder.line, f"{name} is left out. {refusal}", error=True))
            continue
        if block.starts_from and above.get(fold(sheet.name)) == sheet:
            continue  # A note may show in a fence the creature that its front matter defines.
        above[fold(sheet.name)] = sheet
        sheets.append(sheet)
        lines.append(block.line)
        problems += builder.warnings
    problems.sort(key=lambda problem: problem.line)
    return ParsedSheets(tuple(sheets), tuple(problems), tuple(lines))


class _Builder:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._notes: list[str] = []
        self.line = block.line
        """The line that is being read."""
        self.warnings: list[Problem] = []

    def sheet(self, known: Lookup) -> FifthSheet:
        block, draft = self._block, Draft(self._start(known))
        for stat in block.stats:
            self.line = stat.line
            self._set(draft, stat)
        for name in block.drops:
            draft.remove(name)
        for entry in block.entries if block.starts_from else ():
            self.line = entry.line
            draft.remove(read_heading(entry.heading).name, entry.section)
        for entry in block.entries:
            self.line = entry.line
            draft.add(entry.section, entry.heading, entry.text)
        self.line = block.line
        sheet = draft.finished()
        if not sheet.name:
            raise Refusal("It needs a name.")
        if not sheet.hit_points:
            raise Refusal("It needs Hit Points.")
        if not (block.starts_from or any(stat.label == "Armor Class" for stat in block.stats)):
            self._warn(f"{sheet.name} has no Armor Class, and is given {sheet.armor_class}.")
        notes = filter(None, [sheet.notes, *self._notes, *block.notes])
        return replace(sheet, notes="\n".join(notes))

    def _start(self, known: Lookup) -> FifthSheet:
        block, name = self._block, tidy_name(self._block.name)
        if not block.starts_from:
            return FifthSheet(name=name, hit_points=0)
        if not (sheet := known(block.starts_from)):
            raise Refusal(f"No creature called “{shortened(block.starts_from)}” is known.")
        anew = block.replaces
        levels = [level for label, level in LEVELS.items() if label in anew]
        immunities = () if "Condition Immunities" in anew else sheet.condition_immunities
        return replace(
            sheet,
            name=name or sheet.name,
            resiliences=tuple(each for each in sheet.resiliences if each.level not in levels),
            condition_immunities=immunities,
        )

    def _set(self, draft: Draft, stat: Stat) -> None:
        try:
            rest = draft.set(stat.label, stat.value)
        except Refusal:
            if stat.label not in ("Gear", "Uses", "Challenge", "Hit Dice"):
                raise
            rest = stat.value  # The creature can be played without these.
        if rest:
            self._notes.append(f"{stat.label}: {stat.value}")
            self._warn(f"“{shortened(rest)}” was not understood; it is kept in the notes.")

    def _warn(self, message: str) -> None:
        self.warnings.append(Problem(self.line, message))
