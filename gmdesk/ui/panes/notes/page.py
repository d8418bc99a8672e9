"""One page on the screen. It is set only as far as it has been read."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message

from gmdesk.adventure.adventure import NOTEBOOK
from gmdesk.adventure.content import blocks as pages
from gmdesk.base.values import Value
from gmdesk.desk import Desk
from gmdesk.desk.notes.live_page import LivePage
from gmdesk.engine.state.game import Game
from gmdesk.ui.drawing import clickable, heading, wrapped
from gmdesk.ui.panes.notes.typesetting import Offering, Target, Typesetter
from gmdesk.ui.widgets.text import Clicked, HeadedPane
from gmdesk.world.names import KnownNames, known_names

_WIDEST = 96
"""Longer lines are hard to read."""


class Reading(Value, frozen=True):
    """What a page is drawn from."""

    title: str
    blocks: Callable[[], Iterable[pages.Block]]
    offers: Callable[[str], bool]
    name: str = ""
    """By which a command knows it."""
    playable: bool = False
    in_play: bool = False
    following: pages.NextScene | None = None
    aloud: int = 0
    """The number of the passage that is on the players' screen, if one is."""


def scene_reading(page: LivePage, game: Game) -> Reading:
    in_play = page.key == game.scene_key
    playable = not in_play and page.key != NOTEBOOK
    return Reading(
        page.title,
        page.blocks,
        page.offers,
        page.name,
        playable,
        in_play,
        page.following,
        page.aloud,
    )


class Followed(Message):
    def __init__(self, target: Target) -> None:
        super().__init__()
        self.target = target


def _links_in(line: Text) -> list[int]:
    styles = (span.style for span in line.spans if isinstance(span.style, Style))
    return [style.meta["value"] for style in styles if "value" in style.meta]


class PagePane(HeadedPane, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("tab,right", "link(1)", "Link"),
        Binding("shift+tab,left", "link(-1)", show=False),
        Binding("enter", "follow", "Use"),
    ]

    def __init__(self, desk: Desk, remark: Callable[[], str]) -> None:
        """`remark` gives a few words for the end of the heading."""
        super().__init__(self._set_afresh, self._draw_heading)
        self._desk, self._remark = desk, remark
        self._title = Text()
        self._names: KnownNames | None = None
        self._reading: Reading | None = None
        self._advice: list[Text] = []
        self._unset: Iterator[tuple[int, list[Text]]] = iter(())
        self._sources: list[int] = []
        """For each row, the line of the file that it came from."""
        self._targets: list[Target] = []
        self._link = -1
        self._wanted_line = 0

    def open(self, reading: Reading, line: int = 0) -> None:
        self._reading, self._link = reading, -1
        self.go_to_line(line)

    def go_to_line(self, line: int) -> None:
        self._wanted_line, self._sources = line, []
        self.redraw()

    def notice_names(self) -> None:
        """Someone who has been met since the page was set becomes a link."""
        if self._reading and self._names is not known_names(self._desk.atlas):
            self.redraw()

    def show_passage(self) -> None:
        """Brings into view the passage that the players can see, if it is here."""
        if not (self._reading and (number := self._reading.aloud)):
            return
        blocks = self._reading.blocks()
        found = (
            each for each in blocks if isinstance(each, pages.Passage) and each.number == number
        )
        self.go_to_line(next((each.line for each in found), self.source_line))

    def _draw_heading(self, width: int) -> Text:
        title = self._title
        if reading := self._reading:
            title = Text(f"▶ {reading.title}" if reading.in_play else reading.title, "title")
        return clickable(heading(title, width, self._remark()), "heading")

    def revise(self, reading: Reading) -> None:
        """The same page as it now stands, with the place and the link in hand kept."""
        self._reading = reading
        self.redraw()

    def advise(self, title: str, advice: list[Text]) -> None:
        """In place of a scene."""
        self._reading, self._title, self._advice = None, Text(title, "title"), advice
        self.redraw()

    @property
    def source_line(self) -> int:
        """The line of the file that is at the top of the view."""
        rows, top = self._sources, self.scroll_offset.y
        if not rows:
            return self._wanted_line
        return rows[min(top, len(rows) - 1)] if top else 0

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
        # The gap above a block is not worth the top row.
        if row and not self.lines[row].plain:
            row += 1
        self._set_down_to(row)
        self.scroll_to(y=row, animate=False, immediate=True, force=True)
        self.refresh()

    def _pieces(self, reading: Reading, width: int) -> Iterator[tuple[int, list[Text]]]:
        desk = self._desk
        self._names = known_names(desk.atlas)
        setter = Typesetter(
            reading.name, reading.aloud, reading.offers, self._names, width, self._creature
        )
        self._targets = setter.targets
        if reading.playable:
            begin = setter.link("‹Begin this scene›", Offering(f"scene {reading.name}"), "live")
            yield 0, [*wrapped(begin, width, " "), Text()]
        line = 1
        for block in reading.blocks():
            line = max(line, block.line)
            yield line, setter.set(block)
        if following := reading.following:
            link = setter.link(following.title, pages.ToScene(following.key), "link")
            yield line, [Text(), *wrapped(link, width, Text(" Next: ", "dim"))]

    def _creature(self, name: str) -> str:
        return self._desk.library.whole_name(name)

    def _set_more(self) -> bool:
        line, rows = next(self._unset, (0, []))
        self.lines += rows
        self._sources += [line] * len(rows)
        return bool(rows)

    def _set_down_to(self, row: int) -> None:
        """A screen further than is needed, so that there is always somewhere to scroll to."""
        while len(self.lines) < row + 2 * self.size.height and self._set_more():
            pass
        self.virtual_size = Size(self.room, len(self.lines) + self.HEADING_ROWS)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._set_down_to(round(new_value))

    def line(self, index: int) -> Text:
        if not (self.has_focus and self._link in _links_in(self.lines[index])):
            return self.lines[index]
        line = self.lines[index].copy()
        for span in self.lines[index].spans:
            if isinstance(span.style, Style) and span.style.meta.get("value") == self._link:
                line.stylize("picked", span.start, span.end)
        return line

    def _in_view(self) -> list[int]:
        top = self.scroll_offset.y
        return sorted(
            {n for line in self.lines[top : top + self.page_rows] for n in _links_in(line)}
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
            target = self._targets[self._link]
            if isinstance(target, Offering) and target.name:
                quoted = self._desk.system.commands().quoted(target.name)
                target = Offering(f"{target.line} {quoted}")
            self.post_message(Followed(target))

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.value, int):
            event.stop()
            self._link = event.value
            self.action_follow()
