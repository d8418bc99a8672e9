"""The list of entries. Only those in view are ever drawn, counting up from the lowest."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from gmdesk.desk.reviewing.log_search import Found
from gmdesk.engine.history.entry import Mark
from gmdesk.ui.drawing import clickable, fitted, heading, inked, wrapped
from gmdesk.ui.widgets.text import TextPane
from gmdesk.views.exports.log import headings, place_of

_QUIET_KINDS = ("turn", "history", "roster", "session", "rule", "time")
_KIND_INKS = {"note": "secret", "aloud": "aloud", "scene": "accent"}


class EntryList(TextPane, can_focus=True, inherit_bindings=False):
    """`found` runs from the newest, so a higher index is further up the screen."""

    BINDINGS: ClassVar = [
        Binding("up", "screen.step(-1)", show=False),
        Binding("down", "screen.step(1)", show=False),
        Binding("home", "choose(1_000_000_000)", show=False),
        Binding("end", "choose(0)", show=False),
    ]
    DEFAULT_CSS = "EntryList { overflow: hidden hidden; scrollbar-gutter: auto; }"

    class Moved(Message):
        """The choice has changed, or wants entries that have not been found yet."""

    def __init__(self) -> None:
        super().__init__(self._draw_entries)
        self.found: list[Found] = []
        self.marks: Mapping[int, Mark] = {}
        self.notice = Text()
        """Shown above the oldest entry that has been found."""
        self.aim = 0
        """The index to choose. It may be past those found so far."""
        self._lowest = 0
        self._in_view = 1

    @property
    def at(self) -> int:
        return min(self.aim, len(self.found) - 1)

    @property
    def chosen(self) -> Found | None:
        return self.found[self.at] if self.found else None

    def take(self, found: list[Found], at: int) -> None:
        """Another search's entries, with the choice kept at its height on the screen."""
        self._lowest = max(at - (self.at - self._lowest), 0)
        self.found, self.aim = found, at

    def action_choose(self, index: int) -> None:
        self.aim = max(index, 0)
        self.post_message(self.Moved())

    def turn_page(self, by: int) -> None:
        entries = -by * max(self._in_view - 1, 1)
        self._lowest = max(self._lowest + entries, 0)
        self.action_choose(self.at + entries)

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.action_choose(self.at + 1)

    def on_mouse_scroll_down(self) -> None:
        self.action_choose(self.at - 1)

    def _draw_entries(self, width: int) -> list[Text]:
        height, at, count = self.size.height, self.at, len(self.found)
        blocks: dict[int, list[Text]] = {}

        def block(index: int) -> list[Text]:
            if index not in blocks:
                blocks[index] = self._block(index, width, height)
            return blocks[index]

        lowest = max(min(self._lowest, at), at - height, 0)
        while lowest < at and sum(len(block(i)) for i in range(lowest, at + 1)) >= height:
            lowest += 1
        lines: list[Text] = []
        top = lowest
        while top < count and len(lines) < height:
            lines, top = block(top) + lines, top + 1
        if top >= count and self.notice:
            lines = wrapped(self.notice, width, "  ") + lines
        # At the very start of the log there is room to spare, and newer entries fill it.
        while lowest and len(lines) + len(block(lowest - 1)) <= height:
            lowest -= 1
            lines += block(lowest)
        if lowest and len(lines) < height:
            lines += block(lowest - 1)[: height - len(lines)]
        self._lowest, self._in_view = lowest, top - lowest
        if count and height > 1 and (top < count or len(lines) > height):
            place = Text(place_of(self.found[top - 1].item), "dim")
            lines = [heading(place, width), *lines[1 - height :]]
        return lines

    def _block(self, index: int, width: int, height: int) -> list[Text]:
        """An entry, under the headings that begin at it."""
        item = self.found[index].item
        older = self.found[index + 1].item if index + 1 < len(self.found) else None
        above = headings(item, older)
        place = " · ".join(text for level, text in above if level < 3)
        lines = [heading(place, width)] if place else []
        lines += [Text(f"   {text}", "accent") for level, text in above if level == 3]
        rows = self._rows(index, width - 1)
        if len(rows) > (most := max(height - 3, 2)):
            rows[most - 1 :] = [Text(f"{'':14}… Enter shows the rest", "dim")]
        chosen = index == self.at
        for row in rows:
            edge = ("▌" if self.has_focus else "▏", "accent") if chosen else " "
            line = Text.assemble(edge, fitted(row, width - 1))
            line.stylize_before("chosen" if chosen else "")
            lines.append(clickable(line, index))
        return lines

    def _rows(self, index: int, width: int) -> list[Text]:
        item = self.found[index].item
        mark = self.marks.get(item.number, Mark())
        digits = max(len(str(self.found[0].item.number)), 4)
        start = Text.assemble(
            (f"{item.number:>{digits}} {item.time.astimezone():%H:%M} ", "dim"),
            ("★ " if mark.starred else "  ", "title"),
        )
        kind = item.kinds[0]
        if item.standing == "undone":
            texts = [Text(line.text, "dim") for line in item.lines]
            for text in texts:
                text.stylize("strike")
        elif item.standing == "amendment" or kind in _QUIET_KINDS:
            texts = [Text(line.text, "dim") for line in item.lines]
        elif kind in _KIND_INKS:
            texts = [Text(line.text, _KIND_INKS[kind]) for line in item.lines]
        else:
            texts = [inked(line) for line in item.lines]
        if item.standing:
            texts[0] = Text.assemble((f"[{item.standing}] ", "warning"), texts[0])
        if mark.note:
            texts.append(Text(f"✎ {mark.note}", "accent"))
        indent = " " * start.cell_len
        return [
            row
            for place, text in enumerate(texts)
            for row in wrapped(text, width, indent if place else start)
        ]
