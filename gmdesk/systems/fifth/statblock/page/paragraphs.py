"""Joining the lines of a stat block into paragraphs, each one stat, entry, heading or note."""

import re
from collections.abc import Iterator

from gmdesk.statblock.lines import NOTE
from gmdesk.systems.fifth.statblock.block import (
    SECTIONS,
)
from gmdesk.systems.fifth.statblock.labels import first_label, label_named
from gmdesk.systems.fifth.statblock.page.line_kinds import (
    entry_in,
    is_action,
    is_heading,
    is_stat,
    is_title,
    kind_in,
    section_of,
)
from gmdesk.systems.fifth.statblock.page.lines import Line
from gmdesk.systems.fifth.statblock.page.scores import is_score_row

_SPELL_LIST = re.compile(r"(?i)(?:slots?\)|/day(?: each)?|at will\)?):[^.]*$")

_TITLED = re.compile(r"([A-Z][^.:()]{1,40})(?: \([^()]{1,60}\))?:(?= \S+ \S+ \S)")

OPENS_LEGENDARY = re.compile(r"[A-Z][\w’' -]{1,40} can take \w+ legendary actions, choosing")

_DETAIL = re.compile(r"(?:Attack|Reach|Range|Targets?|Damage|Effect|Save):")
"""Some give each part of an action a line of its own."""

KIT_LABEL = re.compile(r"(?:Gear|Uses|Equipment):")


def paragraphs_of(lines: list[Line]) -> Iterator[Line]:
    """Each as one line, with the number and the markup of its first."""
    paragraphs: list[list[Line]] = []
    in_stats = True
    for line in _with_entries_in_bold(lines):
        if paragraphs and _continues(paragraphs[-1], line, in_stats):
            paragraphs[-1].append(line)
            continue
        paragraphs.append([line])
        if is_heading(line):
            in_stats = not section_of(line)
        elif is_labelled(line):
            in_stats = True
        elif entry_in(line) and not is_stat(line):
            in_stats = False
    return (each[0]._replace(text=_joined(each)) for each in paragraphs)


def is_labelled(line: Line) -> bool:
    """Whether it is so plainly a stat that it is one wherever it stands."""
    label = first_label(line.text)
    if not label or label == "Legendary Action Uses" or not is_stat(line):
        return False
    return bool(label_named(line.bold) or (line.bullet and len(line.text) < 25))


def _with_entries_in_bold(lines: list[Line]) -> Iterator[Line]:
    """Within a section, a lesser heading or a title with a colon names an entry, as bold does."""
    level, in_section = 0, False
    for line in lines:
        titled = _TITLED.match(line.text) if in_section and not line.bold else None
        if section := section_of(line):
            in_section = section in SECTIONS
            level = line.heading if in_section else 0
        elif line.heading > level > 0 and not entry_in(line):
            name = f"{line.text.rstrip('.:')}."
            line = line._replace(text=name, bold=name, heading=0)
        elif line.heading:
            if not line.heading > level > 0:
                level, in_section = 0, False
        elif (
            titled
            and is_title(titled[1])
            and not (first_label(line.text) or line.text.startswith(NOTE))
        ):
            line = line._replace(bold=titled[0])
        yield line


def _continues(paragraph: list[Line], line: Line, in_stats: bool) -> bool:
    first, last = paragraph[0], paragraph[-1].text
    if is_heading(line) or is_heading(first) or line.text.startswith(NOTE):
        return False
    if first.text.startswith(NOTE) or KIT_LABEL.match(line.text):
        return False
    if is_score_row(first.text) and not first.text.isdigit():
        return is_score_row(line.text)
    if _DETAIL.match(line.text) and first.bold and not (in_stats or is_stat(first)):
        return bool(paragraph[1:]) or first.text == first.bold or not entry_in(line)
    if in_stats and is_stat(first):
        return _stat_runs_on(first, last, line)
    if in_stats and (is_stat(line) or is_score_row(line.text)):
        return False
    if is_labelled(line) or (in_stats and (kind_in(line.text) or kind_in(first.text))):
        return False
    if entry := entry_in(line):
        ended = last[-1] in '.!?:)”"' or _SPELL_LIST.search(_joined(paragraph[-4:])[-500:])
        marked = line.bold or line.bullet or line.after_gap or is_action(*entry)
        # One wrapped word, such as `Poisoned.`, is no entry.
        return not (marked or (ended and (entry[1] or last[-1] == ".")))
    if (line.after_gap and is_score_row(line.text)) or OPENS_LEGENDARY.match(line.text):
        return False
    if line.text.startswith("Source:"):
        return False
    return bool(entry_in(first)) or not (line.after_gap or line.bullet)


def _stat_runs_on(first: Line, last: str, line: Line) -> bool:
    label = first_label(first.text)
    more_saves = label == "Saving Throws" and not last[-1].isdigit()
    if last.lower().endswith("passive") or (more_saves and is_score_row(line.text)):
        return True
    if line.after_gap or line.bullet or (line.bold and entry_in(line)):
        return False
    if is_stat(line) and (line.text[0].isupper() or first.text[0].islower()):
        return False
    if label == "Languages" and last.split()[-1].islower():
        return not entry_in(line)
    return last[-1] in ",;" or last.endswith(" and") or not line.text[0].isupper()


def _joined(lines: list[Line]) -> str:
    """A word that was broken at the end of a line is made whole."""
    text = "\n".join(line.text for line in lines)
    text = re.sub(r"(?<=[a-z]{2})[-‐]\n(?=[a-z]{2})", "", text)
    return re.sub(r"(?<=\w[-–])\n", "", text).replace("\n", " ")
