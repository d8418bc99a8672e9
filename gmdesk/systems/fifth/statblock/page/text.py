"""Stat blocks in text, Markdown or HTML: as printed, as copied from a PDF, or from Homebrewery."""

import re
from collections.abc import Iterator

from gmdesk.base.progress import counted_off
from gmdesk.base.text import shortened
from gmdesk.statblock.findings import Problem, Unclaimed, needs_message
from gmdesk.statblock.lines import NOTE
from gmdesk.systems.fifth.statblock.block import (
    SECTIONS,
    Block,
    BlockEntry,
    BlockStat,
    Section,
    as_mythic,
)
from gmdesk.systems.fifth.statblock.entries.actions import OFFERS_OPTIONS
from gmdesk.systems.fifth.statblock.labels import first_label, split_stats
from gmdesk.systems.fifth.statblock.page.extents import (
    Extent,
    challenge_in,
    extents,
    name_in,
    only_says_stats,
)
from gmdesk.systems.fifth.statblock.page.line_kinds import (
    MYTHIC,
    entry_in,
    is_action,
    is_stat,
    kind_in,
    section_of,
    vitals_in,
)
from gmdesk.systems.fifth.statblock.page.lines import Line
from gmdesk.systems.fifth.statblock.page.paragraphs import (
    KIT_LABEL,
    OPENS_LEGENDARY,
    is_labelled,
    paragraphs_of,
)
from gmdesk.systems.fifth.statblock.page.scores import is_score_row, read_scores
from gmdesk.systems.fifth.statblock.wording import ABILITY
from gmdesk.systems.fifth.words import ABILITIES

NEEDS = "an Armor Class and Hit Points"
_TO_HIT = r"[0-9] to hit\b(?! with spell)|Attack Roll: ?[+-]"
_TO_PLAY = re.compile(
    rf"{_TO_HIT}|\b{ABILITY} Saving Throw: DC|\bDC ?[0-9]+ {ABILITY} sav|^Multiattack"
    rf"|^{ABILITY}\b\W+(?:{ABILITY}\b|[0-9])|^.{{0,30}}\b(?:immun|resistan|vulnerab).{{0,60}}$",
    re.IGNORECASE,
)
"""Words that a GM would expect the desk to have taken in."""
_STAT_ANYWHERE = re.compile(rf"{KIT_LABEL.pattern}|Legendary Action Uses:? [0-9]+$")


def read_block(extent: Extent, name: str) -> Block:
    reader = _Reader(Block(name, (extent.title or extent.lines[0]).number))
    for paragraph in paragraphs_of(extent.lines):
        reader.take(paragraph)
    block = reader.block
    challenge = extent.title and challenge_in(extent.title)
    if challenge and all(stat.label != "Challenge" for stat in block.stats):
        block.stats.append(BlockStat("Challenge", challenge, block.line))
    for line in extent.beyond:
        if entry_in(line) and re.search(_TO_HIT, line.text):
            why = f"stands apart from {name}’s stat block, and is left out"
            block.problems.append(Problem(line.number, f"“{shortened(line.text)}” {why}."))
            break
    return block


def is_part_of_block(line: Line) -> bool:
    """Whether it starts a stat, an entry or a note, and so is no mere prose."""
    is_note = line.text.startswith(NOTE)
    return bool(is_note or is_stat(line) or is_score_row(line.text) or entry_in(line))


def blocks_in(text: str, nameless: str) -> Iterator[Block | Problem]:
    found = extents(text)
    for extent in counted_off(found, 0, 2):
        name = name_in(extent.title) if extent.title else nameless if len(found) == 1 else ""
        block = read_block(extent, name or "Unnamed")
        labels = {stat.label for stat in block.stats}
        if "Armor Class" in labels or ("Hit Points" in labels and not labels.isdisjoint(ABILITIES)):
            yield block
            if not name:
                yield Problem(block.line, "This stat block has no name above it.")
        elif block.stats:
            unclaimed = Unclaimed(block.name, block.line, NEEDS)
            yield Problem(block.stats[0].line, needs_message(NEEDS), True, unclaimed)


class _Reader:
    """Sorts the lines under a name into stats, entries and notes."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self._heading = ""
        """The section that is open, or any other heading. It is empty among the first stats."""

    def take(self, line: Line) -> None:
        block, text = self.block, line.text
        in_stats = self._heading in ("", "other")
        if text.startswith(NOTE):
            block.notes.append(text.removeprefix(NOTE))
        elif only_says_stats(line) and in_stats:
            self._heading = ""
        elif section_of(line) or (line.heading and not entry_in(line)):
            self._open(line)
        elif in_stats and (kind := kind_in(text)) and not self._has("Size", "Armor Class"):
            block.stats += [BlockStat(label, value, line.number) for label, value in kind.items()]
        elif is_score_row(text) and (in_stats or len(text) > 20):
            self._take_scores(line)
        elif self._is_stat_here(line):
            block.stats += [BlockStat(*stat, line.number) for stat in split_stats(text)]
        elif in_stats and (vitals := vitals_in(line)):
            value = text.split(" ", 2)[2:]
            block.stats.append(BlockStat(vitals.pop(), "".join(value), line.number))
        else:
            self._take_entry_or_note(line)

    def _has(self, *labels: str) -> bool:
        return any(stat.label in labels for stat in self.block.stats)

    def _open(self, line: Line) -> None:
        self._heading = section_of(line) or "other"
        if self._heading == "actions":
            self.block.actions_line = line.number
        if self._heading not in (*SECTIONS, MYTHIC) or "(" in line.text:
            self._take_note(line)

    def _is_stat_here(self, line: Line) -> bool:
        if not is_stat(line):
            return False
        if first_label(line.text) == "Legendary Action Uses" and len(line.text) > 30:
            return False
        return not self._heading or is_labelled(line) or bool(_STAT_ANYWHERE.match(line.text))

    def _take_scores(self, line: Line) -> None:
        stats = read_scores(line.text)
        if stats is None:
            why = "ability scores do not match their headings, one for one, and are in the notes"
            self.block.problems.append(Problem(line.number, f"{self.block.name}’s {why}.", True))
        if not stats:
            self.block.notes.append(line.text)
        self.block.stats += [BlockStat(*stat, line.number) for stat in stats or ()]

    def _take_entry_or_note(self, line: Line) -> None:
        if not (entry := entry_in(line)):
            self._take_note(line)
            return
        (heading, text), entries, under = entry, self.block.entries, self._heading
        section: Section | None = SECTIONS.get(under or "traits")
        if under == MYTHIC:
            section, heading = "legendary action", as_mythic(heading)
        elif under in ("", "other") and is_action(heading.partition(" (")[0], text):
            section = "action"  # With no heading over them, attacks are still actions.
        if not section:
            self._take_note(line)
        elif entries and entries[-1].section == section and _is_option_of(entries[-1], heading):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text} {heading}. {text}")
        else:
            entries.append(BlockEntry(section, heading, text, line.number))

    def _take_note(self, line: Line) -> None:
        block, text = self.block, line.text
        block.notes.append(text)
        if self._heading in ("actions", "reactions") and OPENS_LEGENDARY.match(text):
            self._heading = "legendary actions"
        if block.count_legendary_actions(text, line.number):
            return
        if self._heading in ("", "other", MYTHIC, *SECTIONS) and not line.heading:
            is_headed_prose = self._heading == "other" and len(text) > 100
            if re.search(_TO_HIT, text) if is_headed_prose else _TO_PLAY.search(text):
                why = "was not understood; it is kept in the notes"
                block.problems.append(Problem(line.number, f"“{shortened(text)}” {why}."))


def _is_option_of(entry: BlockEntry, heading: str) -> bool:
    """`Fire Breath` under `Breath Weapons`, which offers the following."""
    if entry.section == "trait" or "(" in heading or not OFFERS_OPTIONS.search(entry.text[:300]):
        return False
    words = {word.removesuffix("s") for word in entry.heading.lower().split()}
    return not words.isdisjoint(heading.lower().split()[-1:]) and "(shares " not in entry.heading
