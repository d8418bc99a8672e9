"""The latest results, with the completions for what is being typed under them."""

from collections import deque
from collections.abc import Callable
from itertools import zip_longest

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip

from gmdesk.base.spans import AnyText, joined
from gmdesk.desk import Reply
from gmdesk.ui.drawing import clickable, strip, wrapped
from gmdesk.ui.panes.base import Pane
from gmdesk.ui.rows.reply import reply_lines
from gmdesk.ui.widgets.key_row import key_for
from gmdesk.ui.widgets.text import Clickable

_KEPT = 60
_TALL, _VERY_TALL = 30, 44


class _CachedLine:
    """A line keeps its rendering, since each new reply repaints all the lines above it."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.strips: dict[tuple[bool, bool], Strip] = {}


class ResultsPane(Clickable, Pane):
    """It grows for a long reply, and shrinks again with the next."""

    def __init__(self, divider: Callable[[int], Text], resized: Callable[[], None]) -> None:
        """`divider` draws its top row, and `resized` is told when it wants more rows or fewer."""
        super().__init__()
        self._divider, self._resized = divider, resized
        self.rows_wanted = 0
        self._replies: deque[tuple[Reply, str]] = deque(maxlen=_KEPT)
        self._drawn: deque[list[_CachedLine]] = deque(maxlen=_KEPT)
        self._lines: list[_CachedLine] = []
        self._width = self._most_rows = self._back = 0
        self._lent: list[Text] = []
        self._passage = self._caution = self._whole_key = ""
        self._newest = 0
        """How many of the last rows are drawn in full colour."""

    @property
    def most_rows(self) -> int:
        return max(self.app.size.height - 12, 3)

    @property
    def _rows_kept_for_the_bar(self) -> int:
        """Choices and Traits that have rows of their own move nothing as they come."""
        height = self.app.size.height
        return 2 if height >= _VERY_TALL else 1 if height >= _TALL else 0

    def fits(self, reply: Reply) -> bool:
        return len(reply_lines(reply, "", self.app.size.width)) <= self.most_rows

    def add(self, reply: Reply, line: str = "") -> None:
        if self._replies and not self._replies[-1][0].ok:
            # A refusal changed nothing, so it leaves no trace once it has been read.
            self._replies.pop()
            if self._drawn:
                self._drawn.pop()
        self._replies.append((reply, line))
        if self._width:
            self._drawn.append(self._rows(reply, line))
        self._arrange()

    def add_aside(self, reply: Reply) -> None:
        """It goes above a refusal, which the GM may be reading as they mend their line."""
        refusal = self._replies[-1] if self._replies and not self._replies[-1][0].ok else None
        self.add(reply)
        if refusal and reply.ok:
            self.add(*refusal)

    def _rows(self, reply: Reply, line: str) -> list[_CachedLine]:
        lines = reply_lines(reply, line, self._width, self._whole_key)
        if len(lines) > self._most_rows:
            # A reply that cannot be shown whole is cut well short, to leave room for the tab.
            head = max(self._most_rows // 2 - 2, 2)
            end = -1 if self._most_rows > head + 1 else len(lines)
            lines[head:end] = [self._more(len(lines[head:end]))]
        return [_CachedLine(text) for text in lines]

    @property
    def latest(self) -> AnyText:
        if self._passage:
            return self._passage
        reply, _ = self._replies[-1]
        return joined("\n", (reply.body, *reply.warnings))

    def show_ahead(self, passage: str, caution: str) -> None:
        """Shows, under the results, what the GM must see before they press Enter."""
        if (passage, caution) != (self._passage, self._caution):
            self._passage, self._caution = passage, caution
            self._arrange()

    def _ahead(self) -> list[_CachedLine]:
        width, edge = self._width, Text(" ┃ ", "accent")
        lines = []
        if self._passage and width:
            lines += wrapped(Text(self._passage, "aloud"), width, edge, edge)
        if self._caution and width:
            lines += wrapped(Text(self._caution, "warning"), width, Text(" ! ", "warning"))
        if len(lines) > (room := self._most_rows_ahead - 1):
            lines[room - 1 :] = [self._more(len(lines) - room + 1)]
        return [_CachedLine(text) for text in lines]

    @property
    def _most_rows_ahead(self) -> int:
        """A passage may take the whole tab's room, since all of it must be seen."""
        return max(self.app.size.height - 6, 3)

    def _more(self, lines: int) -> Text:
        more = Text.assemble(
            (f"   … {lines} more lines  ", "dim"),
            (self._whole_key, "key"),
            (" shows them", "dim"),
        )
        return clickable(more, "whole reply")

    @property
    def rows_to_lend(self) -> int:
        return max(self.size.height - 1 - len(self._ahead()), 1)

    def lend(self, rows: list[Text]) -> None:
        """The bar borrows the last rows, so that typing never changes the layout."""
        shown, before, self._lent = self._rows_shown, self._lent, rows
        if shown != self._rows_shown:
            self.refresh()
            return
        for up, (old, new) in enumerate(zip_longest(reversed(before), reversed(rows)), 1):
            if old != new:
                self.refresh(Region(0, self.size.height - up, self.size.width, 1))

    def on_resize(self) -> None:
        if (self._width, self._most_rows) != (self.app.size.width, self.most_rows):
            self._width, self._most_rows = self.app.size.width, self.most_rows
            self._whole_key = key_for(self.screen, "whole_reply")
            self._drawn.clear()
            self._drawn.extend(self._rows(*each) for each in self._replies)
        self._arrange()

    def _arrange(self) -> None:
        latest = self._drawn[-1] if self._drawn else []
        ahead = self._ahead()
        self._lines = [line for lines in (*self._drawn, ahead) for line in lines]
        self._newest, self._back = len(ahead or latest), 0
        wanted = 1 + max(len(latest) + self._rows_kept_for_the_bar, len(ahead) + 1)
        if wanted != self.rows_wanted:
            self.rows_wanted = wanted
            self._resized()
        self.refresh(Region(0, 1, self.size.width, self.size.height))

    def show_game(self) -> None:
        """Replies are added one by one."""

    def refresh_divider(self) -> None:
        self.refresh(Region(0, 0, self.size.width, 1))

    def turn_page(self, by: int) -> None:
        self.scroll_back(-by * max(self.size.height - 3, 1))

    def on_mouse_scroll_up(self) -> None:
        self.scroll_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_back(-1)

    def scroll_back(self, rows: int) -> None:
        self._back = max(min(self._back + rows, len(self._lines) - self._rows_shown), 0)
        self.refresh()

    @property
    def _rows_shown(self) -> int:
        return self.size.height - 1 - max(len(self._lent), self._rows_kept_for_the_bar)

    def render_line(self, y: int) -> Strip:
        width, rows = self.size.width, self._rows_shown
        if y == 0:
            return strip(self._divider(width), self, width)
        if y > rows:
            from_the_end = self.size.height - y
            lent = self._lent[-from_the_end] if from_the_end <= len(self._lent) else Text()
            return strip(lent, self, width)
        index = len(self._lines) - self._back - rows + y - 1
        if index < 0:
            return strip(Text(), self, width)
        row, earlier = self._lines[index], index < len(self._lines) - self._newest
        key = earlier, self.app.current_theme.dark
        if key not in row.strips:
            text = row.text.copy()
            text.stylize_before("dim" if earlier else "")
            row.strips[key] = strip(text, self, width)
        return row.strips[key]
