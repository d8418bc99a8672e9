"""Finding where each stat block in a text starts and ends, and which line names it."""

import re
from typing import NamedTuple

from gmdesk.statblock.lines import NOTE
from gmdesk.statblock.spelling import LONGEST_NAME, tidy_name, titled
from gmdesk.systems.fifth.statblock.block import SECTIONS
from gmdesk.systems.fifth.statblock.labels import first_label, label_named
from gmdesk.systems.fifth.statblock.page.line_kinds import (
    entry_in,
    is_heading,
    is_stat,
    is_title,
    kind_in,
    section_of,
    tells_kind,
    vitals_in,
)
from gmdesk.systems.fifth.statblock.page.lines import Line, lines_of
from gmdesk.systems.fifth.statblock.page.scores import is_score_row
from gmdesk.systems.fifth.words import ABILITIES

_LONGEST_NAME_WORDS = 8
_LINES_OF_STATS = 40
_MAX_LINES_ABOVE = 6
_STATS = (
    r"(?:(?:5e|game|monster|npc|creature|combat|core|main|quick|basic|base) )?"
    r"(?:stat ?block|stats|statistics|sheet|info)"
)
_ONLY_SAYS_STATS = re.compile(
    rf"(?i)\W*(?:{_STATS}|combat|mechanics|defenses?|attributes|numbers|vitals|overview|"
    r"\w+ (?:&|and) stats|\w+ value)"
    r"(?: \(.*\))?\W*"
)
_AROUND_A_NAME = re.compile(
    rf"(?i)^(?:name ?: ?|title ?: ?|{_STATS}(?::| [-–—]) |[0-9]{{1,3}}\. )"
    r"|(?:'s|’s| [-–—])? stat ?block$|:$"
)
_CHALLENGE = re.compile(r"(?i) \(CR:? ?([0-9]{1,2}(?:/[248])?)\)$")


class Extent(NamedTuple):
    """The lines of one stat block."""

    title: Line | None
    lines: list[Line]
    beyond: list[Line]
    """The page's own, from there to the next block."""


def extents(text: str) -> list[Extent]:
    lines = _unwrapped(lines_of(text))
    starts = _starts(lines)
    edges = [top for top, _ in starts] + [len(lines)]
    found = []
    for (top, named), end in zip(starts, edges[1:], strict=True):
        title, below = lines[top] if named else None, lines[top + 1 if named else top : end]
        own = _own_count(below, title)
        found.append(Extent(title, below[:own], below[own:]))
    return found


def name_in(title: Line) -> str:
    name = title.text
    if len(name) > 2 and name[0] == name[-1] == '"':
        return tidy_name(name[1:-1])
    name = _CHALLENGE.sub("", _AROUND_A_NAME.sub("", name))
    if len(name) > LONGEST_NAME:
        name = re.split(r" \(| [-–—] ", name)[0]
    return tidy_name(titled(name) if name.isupper() else name)


def challenge_in(title: Line) -> str:
    """That of `Marsh Reeve (CR 3)`."""
    found = _CHALLENGE.search(title.text)
    return found[1] if found else ""


def reads_as_name(name: str) -> bool:
    """Whether a heading would give the name back as it is."""
    lines = lines_of(f"## {name}")
    if not lines or name_in(lines[0]) != name:
        return False
    return not (section_of(lines[0]) or first_label(name) or only_says_stats(lines[0]))


def only_says_stats(line: Line) -> bool:
    """`Stat Block` over a block is not its name."""
    return bool(_ONLY_SAYS_STATS.fullmatch(line.text)) and not line.text.startswith('"')


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Mends those breaks that would hide where a block or an entry starts."""
    joined: list[Line] = []
    for line in lines:
        if joined and _runs_on(joined[-1], line):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a line break falls in or after a label, in brackets, or in the line of size and
    type."""
    last, text = above.text, line.text
    if len(last) > 100 or is_heading(above) or is_heading(line):
        return False
    if label_named(last) not in ("", *ABILITIES):
        return not (first_label(text) or (line.bold and entry_in(line)))
    if line.after_gap or line.bullet or last.startswith(NOTE):
        return False
    if last in ("Armor", "Hit", "Saving", "Damage", "Condition"):
        return bool(first_label(f"{last} {text}"))
    if last.count("(") > last.count(")") and ")" in text:
        return not line.bold
    goes_on = last.endswith(",") or not text[0].isupper()
    return goes_on and bool(kind_in(last.rstrip(","))) and first_label(text) in ("", "Alignment")


def _starts(lines: list[Line]) -> list[tuple[int, bool]]:
    """The index of each block's first line, and whether that is its name."""
    starts: list[tuple[int, bool]] = []
    seen: set[str] = set()
    floor = 0
    for index, line in enumerate(lines):
        if not (vitals := vitals_in(line)):
            continue
        top, named = _top(lines, floor, index)
        marked = named and (lines[top].heading or lines[top].after_gap or lines[top].after_frame)
        repeats = bool(vitals & seen)
        # A wrapped sentence may put `AC 10` at the start of a line, with no name above it.
        whole = any(vitals_in(each) - vitals for each in lines[index + 1 : index + 4])
        apart = line.after_gap and (whole or len(vitals) == 2)
        if not starts or (repeats and (named or apart)) or marked:
            starts.append((top, named))
            seen = set()
        seen |= vitals
        floor = index + 1
    return starts


def _top(lines: list[Line], floor: int, index: int) -> tuple[int, bool]:
    """Looks up from a line of stats for its block's name, past any other stats and its kind."""
    top = index
    while top > floor and index - top < _LINES_OF_STATS and not lines[top].after_frame:
        above = lines[top - 1]
        if above.heading or not (kind_in(above.text) or is_score_row(above.text) or is_stat(above)):
            break
        top -= 1
    nearest = range(top - 1, max(floor, top - _MAX_LINES_ABOVE) - 1, -1)
    for at in nearest:
        line = lines[at]
        if only_says_stats(line) or (line.heading > 2 and tells_kind(line.text)):
            return _name_over(lines, floor, at)
        if section_of(line) or (lines[at + 1].after_frame and not line.heading):
            break
        if line.heading or (at == top - 1 and _is_name(line) and not _under_heading(lines, at)):
            return at, True
        if entry_in(line) and lines[at - 1].heading == 0 and ":" not in line.text[:30]:
            break
    # A line that was taken for the creature's kind may be its name: `Giant Rat`, `Huge Spider`.
    if top < index and kind_in(lines[top].text) and kind_in(lines[top + 1].text):
        return top, True
    if floor < top < index and tells_kind(lines[top].text) and _is_short(lines[top - 1]):
        return top - 1, True
    if top - 2 >= floor and _is_name(lines[top - 2]) and _is_subtitle(lines[top - 1]):
        return top - 2, True
    return top, False


def _name_over(lines: list[Line], floor: int, caption: int) -> tuple[int, bool]:
    """The heading that a caption such as `Stat Block` falls under."""
    level = lines[caption].heading or 7
    for at in range(caption - 1, floor - 1, -1):
        line = lines[at]
        if 0 < line.heading < level and not (only_says_stats(line) or section_of(line)):
            return at, True
    return caption, False


def _under_heading(lines: list[Line], at: int) -> bool:
    """In `## Wick` over `Halfling Rogue 3`, the heading is the name."""
    line, above = lines[at], lines[at - 1]
    close = at > 0 and above.heading > 1 and not (line.after_gap or line.bold)
    return close and not (section_of(above) or only_says_stats(above))


def _is_short(line: Line) -> bool:
    is_short = len(line.text.split()) < 4 and line.text[0].isupper() and line.text[-1].isalpha()
    return is_short and not (section_of(line) or ":" in line.text)


def _is_subtitle(line: Line) -> bool:
    return len(line.text) < 80 and not line.text.endswith(".") and not section_of(line)


def _is_name(line: Line) -> bool:
    text = line.text
    if len(text.split()) > _LONGEST_NAME_WORDS or text[-1] in ".,;" or text.startswith(NOTE):
        return False
    if tells_kind(text) or re.search(r": [+-]?[0-9]", text):
        return False
    if line.bold and re.match(rf"{re.escape(line.bold.rstrip(':'))}: ", text):
        return line.bold.lower().startswith("name")  # `Role: scout` is a fact about it.
    name = name_in(line).partition(" (")[0]
    return bool(line.bold) or is_title(name) or (len(text.split()) < 4 and line.number == 1)


def _own_count(lines: list[Line], title: Line | None) -> int:
    """How many lines belong to the block, before the page goes on to something else."""
    level = title.heading if title else 0
    has_stats = has_sections = False
    for count, line in enumerate(lines):
        if has_sections and tells_kind(line.text) and kind_in(line.text):
            return count - 1  # Another creature starts here, whose first stats cannot be read.
        has_sections = has_sections or (has_stats and bool(section_of(line)))
        # A block may go on in a new frame or column, from one of its own sections.
        if has_stats and not (section_of(line) or (line.heading > 1 and only_says_stats(line))):
            outside = 0 < line.heading <= (level or 2)
            goes_on = any(section_of(each) in SECTIONS for each in lines[count + 1 : count + 2])
            if (line.after_frame and not goes_on) or outside or _starts_other_matter(line):
                return count
        has_stats = has_stats or bool(vitals_in(line))
    return len(lines)


def _starts_other_matter(line: Line) -> bool:
    """An adventure goes on under a title in capitals, or with what follows the fight."""
    if line.text.isupper() and re.fullmatch(r"(?:[0-9]+\. )?[A-Z][A-Z ’'-]{5,}", line.text):
        is_part = is_score_row(line.text) or label_named(line.text) or first_label(line.text)
        return not (is_part or kind_in(line.text))
    return not line.quoted and bool(re.match(r"(?:Treasure|Developments?)[.:] ", line.text))
