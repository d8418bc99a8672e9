"""Where the stat blocks stand in a page of prose."""

import re
from collections.abc import Iterator

from gmdesk.systems.fifth.statblock.files.obsidian import yaml_in
from gmdesk.systems.fifth.statblock.page.extents import Extent, extents
from gmdesk.systems.fifth.statblock.page.lines import Line
from gmdesk.systems.fifth.statblock.page.text import is_part_of_block, read_block
from gmdesk.systems.fifth.words import ABILITIES

_OPENING = re.compile(r"[ \t]*+(?:\{\{monster.*|_{3,}+[ \t]*+)")
_MAX_LINES_ABOVE_STATS = 2


def standing_in(text: str) -> Iterator[range]:
    """The indexes of the lines of each."""
    written = text.split("\n")
    yield from (yaml.lines for yaml in yaml_in(written))
    for extent in extents(text):
        if _is_creature(extent):
            yield _extent(extent, written)


def _is_creature(extent: Extent) -> bool:
    """A door has an Armor Class and Hit Points too, and must not take its scene for a name."""
    if not extent.title:
        return False
    block = read_block(extent, "")
    labels = {stat.label for stat in block.stats}
    first = min((stat.line for stat in block.stats), default=0)
    above = [line for line in extent.lines if line.number < first]
    is_close = len(above) <= _MAX_LINES_ABOVE_STATS and all(map(_is_caption, above))
    acts = any(entry.section == "action" for entry in block.entries)
    vital = labels >= {"Armor Class", "Hit Points"}
    return is_close and vital and (acts or not labels.isdisjoint(ABILITIES))


def _is_caption(line: Line) -> bool:
    return len(line.text) < 80 and not line.text.endswith((".", "!", "?", "”", '"'))


def _extent(extent: Extent, written: list[str]) -> range:
    """With the marks that frame it. Paragraphs after its last stat or entry are the page's."""
    title, lines = extent.title, extent.lines
    assert title
    start, end = title.number - 1, lines[-1].number
    while start and (_OPENING.fullmatch(written[start - 1]) or _is_empty_quote(written[start - 1])):
        start -= 1
    if "{{monster" in written[start]:
        closing = (at for at in range(end, len(written)) if written[at].strip())
        at = next(closing, end - 1)
        return range(start, at + 1 if written[at].strip() == "}}" else end)
    last = max((at for at, line in enumerate(lines) if is_part_of_block(line)), default=0)
    for line in lines[last + 1 :]:
        if not written[line.number - 2].strip():
            break
        last += 1
    return range(start, lines[last].number)


def _is_empty_quote(line: str) -> bool:
    return ">" in line and not line.strip("> \t_")
