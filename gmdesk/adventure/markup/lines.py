"""A scene's lines, each with the quotation, fence or box that it stands in."""

from collections.abc import Iterator

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.markup.boxes import Box, boxes_outside_code, covered
from gmdesk.adventure.markup.markdown import quote_marks, with_fences
from gmdesk.base.values import Value


class SceneLine(Value, frozen=True):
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


def scene_lines(scene: Scene) -> Iterator[SceneLine]:
    text = scene.text
    found = boxes_outside_code(text)
    for_gm = (box for box in found if not box.aloud)
    hidden = covered(box.lines for box in for_gm if len(box.lines) > 1 or not box.closed)
    index = at = 0
    for start, end, box in _parts(text, found):
        index, at = index + text.count("\n", at, start), start
        lines = text[start:end].split("\n")
        for offset, (line, fence) in enumerate(with_fences(lines)):
            # A `>` in a fence is only text, unless the fence itself is quoted.
            marks = quote_marks(fence or line)
            words = line[len(quote_marks(line)) :] if marks else line
            # The space beside a box's own tag must not count as a blank line.
            beside_mark = (start and not offset) or (end < len(text) and offset == len(lines) - 1)
            if beside_mark and not words.strip():
                continue
            yield SceneLine(
                number=scene.text_line + index + offset,
                text=words,
                depth=marks.count(">") + (1 if box else 0),
                listed=bool(marks.replace(">", "").strip()),
                fenced=bool(fence),
                box=box,
                hidden=index + offset in hidden,
            )


def _parts(text: str, found: list[Box]) -> Iterator[tuple[int, int, int]]:
    """The start and end of the text in each read-aloud box, with its number, and of the rest."""
    at = reached = 0
    for number, box in enumerate(found, 1):
        # A box in a quotation, or in another box, belongs to that and has no say of its own.
        if box.aloud and box.start >= reached and not _is_quoted(text, box.start):
            yield at, box.start, 0
            yield box.text_start, box.text_end, number
            at = box.end
        reached = max(reached, box.end)
    yield at, len(text), 0


def _is_quoted(text: str, at: int) -> bool:
    line_start = text.rfind("\n", 0, at) + 1
    return bool(quote_marks(text[line_start : line_start + 100]))
