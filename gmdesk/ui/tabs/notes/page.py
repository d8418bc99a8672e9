"""One page on the screen. It is set only as far as it has been read."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from gmdesk.adventure.adventure import Scene
from gmdesk.adventure.content import blocks as pages
from gmdesk.base.values import Value
from gmdesk.desk import Desk
from gmdesk.ui.drawing import strip, wrapped
from gmdesk.ui.tabs.notes.people import known_names
from gmdesk.ui.tabs.notes.typesetting import Offering, Target, Typesetter
from gmdesk.ui.widgets.text import Clicked, TextPane

_WIDEST = 96
"""Longer lines are hard to read."""


class Reading(Value, frozen=True):
    """What a page is drawn from."""

    title: str
    blocks: Callable[[], Iterable[pages.Block]]
    name: str = ""
    """By which a command knows it."""
    playable: bool = False
    following: Scene | None = None


class Followed(Message):
    def __init__(self, target: Target) -> None:
        super().__init__()
        self.target = target


def _links_in(line: Text) -> list[int]:
    styles = (span.style for span in line.spans if isinstance(span.style, Style))
    return [style.meta["value"] for style in styles if "value" in style.meta]


class PagePane(TextPane, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("tab,right", "link(1)", "Link"),
        Binding("shift+tab,left", "link(-1)", show=False),
        Binding("enter", "follow", "Use"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(self._set_afresh)
        self._desk = desk
        self._reading: Reading | None = None
        self._advice: list[Text] = []
        self._unset: Iterator[tuple[int, list[Text]]] = iter(())
        self._sources: list[int] = []
        """For each row, the line of the file that it came from."""
        self._targets: list[Target] = []
        self._link = -1
        self._wanted_line = 0

    def open(self, reading: Reading, line: int = 0) -> None:
        self._reading, self._wanted_line, self._link = reading, line, -1
        self._sources = []
        self.redraw()

    def revise(self, reading: Reading) -> None:
        """The same page as it now stands, with the place and the link in hand kept."""
        self._reading = reading
        self.redraw()

    def advise(self, advice: list[Text]) -> None:
        """In place of a scene."""
        self._reading, self._advice = None, advice
        self.redraw()

    @property
    def source_line(self) -> int:
        """The line of the file that is at the top of the view."""
        rows = self._sources
        return rows[min(self.scroll_offset.y, len(rows) - 1)] if rows else self._wanted_line

    def _set_afresh(self, width: int) -> list[Text]:
        self._wanted_line, self._sources = self.source_line, []
        if self._reading is None:
            self._unset, self._targets = iter(()), []
            return [line for each in self._advice for line in wrapped(each, width, " ")]
        self._unset = self._pieces(self._reading, min(width - 1, _WIDEST))
        return []

    def redraw(self) -> None:
        super().redraw()
        if self.room <= 0:
            return
        while (not self._sources or self._sources[-1] <= self._wanted_line) and self._set_more():
            pass
        # A line in the middle of a block brings up the start of that block.
        before = bisect_right(self._sources, self._wanted_line) - 1
        row = self._sources.index(self._sources[before]) if before > 0 else 0
        self._set_down_to(row)
        self.scroll_to(y=row, animate=False, immediate=True, force=True)
        self.refresh()

    def _pieces(self, reading: Reading, width: int) -> Iterator[tuple[int, list[Text]]]:
        desk = self._desk
        people = known_names(desk.game, desk.campaign)
        setter = Typesetter(reading.name, desk.system.commands(), people, width)
        self._targets = setter.targets
        heading = Text.assemble((reading.title, "title"))
        if reading.playable:
            begin = setter.link("‹Begin this scene›", Offering(f"scene {reading.name}"), "live")
            heading = Text.assemble(heading, "  ", begin)
        yield 0, wrapped(heading, width, " ")
        line = 1
        for block in reading.blocks():
            line = max(line, block.line)
            yield line, setter.set(block)
        if following := reading.following:
            link = setter.link(following.title, pages.ToScene(following.key), "link")
            yield line, [Text(), *wrapped(link, width, Text(" Next: ", "dim"))]

    def _set_more(self) -> bool:
        line, rows = next(self._unset, (0, []))
        self.lines += rows
        self._sources += [line] * len(rows)
        return bool(rows)

    def _set_down_to(self, row: int) -> None:
        """A screen further than is needed, so that there is always somewhere to scroll to."""
        while len(self.lines) < row + 2 * self.size.height and self._set_more():
            pass
        self.virtual_size = Size(self.room, len(self.lines))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._set_down_to(round(new_value))

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        if not (
            self.has_focus
            and index < len(self.lines)
            and self._link in _links_in(self.lines[index])
        ):
            return super().render_line(y)
        line = self.lines[index].copy()
        for span in self.lines[index].spans:
            if isinstance(span.style, Style) and span.style.meta.get("value") == self._link:
                line.stylize("picked", span.start, span.end)
        return strip(line, self, self.room)

    def _in_view(self) -> list[int]:
        top = self.scroll_offset.y
        return sorted(
            {n for line in self.lines[top : top + self.size.height] for n in _links_in(line)}
        )

    def action_link(self, by: int) -> None:
        """From the link in hand if it is in view, and otherwise from what is."""
        in_view = self._in_view()
        if self._link in in_view:
            wanted = self._link + by
        elif in_view:
            wanted = in_view[0 if by > 0 else -1]
        else:
            above = [n for line in self.lines[: self.scroll_offset.y] for n in _links_in(line)]
            wanted = max(above, default=-1) + (by > 0)
        while wanted >= len(self._targets) and self._set_more():
            pass
        if 0 <= wanted < len(self._targets):
            self._link = wanted
            rows = [row for row, line in enumerate(self.lines) if wanted in _links_in(line)] or [0]
            self._set_down_to(rows[-1])
            self.reveal(rows[-1])
            self.reveal(rows[0])
            self.refresh()

    def on_focus(self) -> None:
        if (in_view := self._in_view()) and self._link not in in_view:
            self._link = in_view[0]
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def action_follow(self) -> None:
        if self._link in self._in_view():
            self.post_message(Followed(self._targets[self._link]))

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        if isinstance(event.value, int):
            self._link = event.value
            self.action_follow()
