"""Fitting Rich text to the screen."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from rich.cells import cell_len
from rich.console import OverflowMethod
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from gmdesk.base.spans import Span
from gmdesk.base.text import clean_line
from gmdesk.ui.theme import console

_LONGEST_LINE = 1_200


def strip(text: Text, widget: Widget, width: int) -> Strip:
    """One line in the widget's colours, exactly `width` cells wide."""
    base = widget.visual_style.rich_style  # Unlike `rich_style`, this is kept from line to line.
    whole = Text.assemble(text, end="")
    # Even a hand-edited save cannot speak to the terminal.
    if not whole.plain.isprintable():
        whole = Text(clean_line(whole.plain), text.style, end="")
    segments = Segment.apply_style(whole.render(console(widget.app.current_theme.dark)), base)
    return Strip(Segment.adjust_line_length(list(segments), width, base), width)


def inked(line: Span) -> Text:
    """Each piece in the ink of its role. A line that would fill the screen loses its middle."""
    if len(line.text) > _LONGEST_LINE:
        return Text(f"{line.text[:600]} … {line.text[-200:]}")
    return Text.assemble(*(_inked_piece(text, role) for text, role in line.pieces()))


def _inked_piece(text: str, role: str) -> tuple[str, str | Style]:
    """A click on a name leads to that person's page."""
    return text, _carrying(("person", text)) if role == "name" else role


def fitted(
    text: Text | str, width: int, style: str = "", overflow: OverflowMethod = "ellipsis"
) -> Text:
    """Padded or cut to `width` cells."""
    result = Text(text, style) if isinstance(text, str) else text.copy()
    result.truncate(max(width, 0), overflow=overflow, pad=True)
    return result


def fitted_name(name: str, width: int, style: str = "") -> Text:
    """A copy's number is kept, since nothing else tells it from the others."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) <= width or not number.isdigit():
        return fitted(name, width, style)
    return fitted(fitted(stem, width - len(number) - 1, style).append(f" {number}"), width)


def spread(left: Text, right: Text, width: int, filler: str = " ") -> Text:
    """One at each edge. The left gives way when there is no room."""
    room = width - right.cell_len
    left = fitted(left, room - 1) if left.cell_len > room else left
    return Text.assemble(left, (filler * (room - left.cell_len), "faint"), right)


def wrapped(
    text: Text, width: int, first: Text | str = "", rest: Text | str | None = None
) -> list[Text]:
    """Folded to `width`, behind `first` on the first line and `rest`, or spaces, on the others."""
    indent = Text.assemble(first).cell_len
    if text.cell_len + indent <= width and "\n" not in text.plain:
        return [Text.assemble(first, text)]
    lines = text.wrap(console(True), max(width - indent, 8), overflow="fold")
    rest = " " * indent if rest is None else rest
    return [Text.assemble(rest if index else first, line) for index, line in enumerate(lines)]


def flowed(
    items: Iterable[Text], width: int, first: Text | str = "", gap: Text | str = "  "
) -> list[Text]:
    """Items side by side, each kept whole on a line where it fits."""
    indent = Text.assemble(first).cell_len
    rows: list[Text] = []
    for item in items:
        longer = Text.assemble(rows[-1], gap, item) if rows else item
        if rows and indent + longer.cell_len <= width:
            rows[-1] = longer
        else:
            rows.append(item)
    return [
        line
        for index, row in enumerate(rows)
        for line in wrapped(row, width, " " * indent if index else first)
    ]


def heading(title: Text | str, width: int, remark: str = "") -> Text:
    label = Text.assemble(
        ("── ", "faint"), Text(title, "title") if isinstance(title, str) else title, " "
    )
    right = Text.assemble((f" {remark} ", "dim"), ("─", "faint")) if remark else Text()
    return spread(label, right, width, "─")


def table(rows: Iterable[Iterable[Text]], width: int, indent: str = "") -> list[Text]:
    """Columns as wide as they need; the widest are folded until all fit."""
    cells = [list(row) for row in rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    room = width - len(indent) - 2 * (len(widths) - 1)
    limit = max(widths, default=0)
    while limit > 4 and sum(min(each, limit) for each in widths) > room:
        limit = min(limit - 1, room)
    widths = [min(each, limit) for each in widths]
    lines = []
    for row in cells:
        folded = [
            cell.wrap(console(True), max(each, 1)) for cell, each in zip(row, widths, strict=True)
        ]
        for level in range(max(map(len, folded), default=0)):
            parts = (
                fitted(cell[level] if level < len(cell) else "", each)
                for cell, each in zip(folded, widths, strict=True)
            )
            lines.append(Text.assemble(indent, Text("  ").join(parts)))
    return lines


def clickable(text: Text, value: Hashable) -> Text:
    """A click on it gives `value` as `event.style.meta["value"]`."""
    text.stylize(_carrying(value))
    return text


@lru_cache(maxsize=1024)
def _carrying(value: Hashable) -> Style:
    return Style(meta={"value": value})


def with_code(text: str, style: str = "") -> Text:
    """gmdesk's own prose, in which backticks mark what can be typed."""
    parts = text.split("`")
    return Text.assemble(*((part, "accent" if i % 2 else style) for i, part in enumerate(parts)))
