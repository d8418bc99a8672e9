"""A scene's lines, each with the quotation, fence or box that it stands in."""

import re
from collections.abc import Iterator

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.markup import fence_at, quote_marks
from gmdesk.adventure.tags import Box, boxes
from gmdesk.base.values import Value

_CODE = re.compile(r"`[^`\n]++`")


class Line(Value, frozen=True):
    number: int
    text: str
    """Without its `>` marks."""
    depth: int
    """How many `>` it has. A read-aloud box counts as one."""
    listed: bool
    """Its quotation opens on the line of a list item."""
    fenced: bool
    box: int
    """Which read-aloud box it is in, if any. A line is parted where such a box opens or closes."""
    hidden: bool
    """It is in a box of several lines that is the GM's."""

    @property
    def is_gap(self) -> bool:
        return not (self.depth or self.fenced or self.text.strip())


def boxes_outside_code(text: str) -> list[Box]:
    """A tag in a fence or between backticks is only being spoken of."""
    if not boxes(text):
        return []
    lines = text.split("\n")
    index = 0
    while index < len(lines):
        fence = fence_at(lines, index)
        end = index + (fence.length if fence else 1)
        for at in range(index, end):
            line = lines[at]
            lines[at] = " " * len(line) if fence else _CODE.sub(lambda c: " " * len(c[0]), line)
        index = end
    return boxes("\n".join(lines))


def line_ranges(text: str, found: list[Box]) -> Iterator[range]:
    """The indexes of the lines that each box touches."""
    places = sorted({place for box in found for place in (box.start, box.end)})
    index_at, index, at = {}, 0, 0
    for place in places:
        index, at = index + text.count("\n", at, place), place
        index_at[place] = index
    return (range(index_at[box.start], index_at[box.end] + 1) for box in found)


def covered(ranges: Iterator[range]) -> set[int]:
    """Every index in some ranges that come in order. Boxes may nest thousands deep."""
    indexes: set[int] = set()
    reached = 0
    for each in ranges:
        indexes.update(range(max(each.start, reached), each.stop))
        reached = max(reached, each.stop)
    return indexes


def lines_of(scene: Scene) -> Iterator[Line]:
    text = scene.text
    found = boxes_outside_code(text)
    for_gm = [box for box in found if not box.aloud]
    ranges = zip(for_gm, line_ranges(text, for_gm), strict=True)
    hidden = covered(lines for box, lines in ranges if len(lines) > 1 or not box.closed)
    index = at = 0
    for start, end, box in _parts(text, found):
        index, at = index + text.count("\n", at, start), start
        lines = text[start:end].split("\n")
        for offset, (marks, words, fenced) in enumerate(_unquoted(lines)):
            # What is left of a line beside a box's own mark is no blank line.
            beside_mark = (start and not offset) or (end < len(text) and offset == len(lines) - 1)
            if beside_mark and not words.strip():
                continue
            yield Line(
                number=scene.text_line + index + offset,
                text=words,
                depth=marks.count(">") + (1 if box else 0),
                listed=bool(marks.replace(">", "").strip()),
                fenced=fenced,
                box=box,
                hidden=index + offset in hidden,
            )


def _parts(text: str, found: list[Box]) -> Iterator[tuple[int, int, int]]:
    """The start and end of the text in each read-aloud box, with its number, and of the rest."""
    at = reached = 0
    for number, box in enumerate(found, 1):
        # A box in a quotation, or in another box, is whose that is.
        if box.aloud and box.start >= reached and not _is_quoted(text, box.start):
            yield at, box.start, 0
            yield box.text_start, box.text_end, number
            at = box.end
        reached = max(reached, box.end)
    yield at, len(text), 0


def _is_quoted(text: str, at: int) -> bool:
    line_start = text.rfind("\n", 0, at) + 1
    return bool(quote_marks(text[line_start : line_start + 100]))


def _unquoted(lines: list[str]) -> Iterator[tuple[str, str, bool]]:
    """Each line's `>` marks, the rest of it, and whether it is in a fence."""
    index = 0
    while index < len(lines):
        marks = quote_marks(lines[index])
        if fence := fence_at(lines, index):
            for line in lines[index : index + fence.length]:
                yield marks, line[len(quote_marks(line)) :] if marks else line, True
            index += fence.length
        else:
            yield marks, lines[index][len(marks) :], False
            index += 1
