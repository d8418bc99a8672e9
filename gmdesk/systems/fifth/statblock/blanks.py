"""Asking the GM for the figures that a file does not settle."""

from gmdesk.base.text import listed, shortened
from gmdesk.engine.sheets.sheet import Reading
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.statblock.block import BLANK, Block, BlockStat
from gmdesk.systems.fifth.statblock.write import write_sheet
from gmdesk.systems.fifth.words import ABILITIES

ASKED_FOR = {
    "Armor Class": "ac",
    "Hit Points": "hp",
    "Class Levels": "",
    **{each: each[:3].lower() for each in ABILITIES},
}
"""Each with the word that is typed before its figure."""


def unfinished(sheet: FifthSheet, block: Block, blanks: list[BlockStat]) -> Reading:
    lacks = tuple(dict.fromkeys(each.label for each in blanks))
    question = " ".join([f"{shortened(sheet.name)} needs {listed(lacks)}.", *block.why_blank])
    typed = (f"{ASKED_FOR[it.label]} {it.value.lower().replace(BLANK, 'N')}" for it in blanks)
    answer = " ".join(map(str.strip, typed))
    written = _with_blanks(sheet, blanks)
    return Reading(
        sheet, tuple(block.worked_out), lacks, question, written, answer, " ".join(block.why_blank)
    )


def _with_blanks(sheet: FifthSheet, blanks: list[BlockStat]) -> str:
    lines, labels = write_sheet(sheet).split("\n"), {each.label for each in blanks}
    first = next(at for at, line in enumerate(lines) if line.startswith("Armor Class: "))
    vitals = [line for line in lines[first : first + 2] if line.partition(":")[0] not in labels]
    if "Hit Points" in labels and sheet.hit_dice:
        vitals.append(f"Hit Dice: {sheet.hit_dice}")
    lines[first : first + 2] = [*(f"{each.label}: {each.value}" for each in blanks), *vitals]
    return "\n".join(lines)
