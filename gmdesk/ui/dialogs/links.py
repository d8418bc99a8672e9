"""The seats' QR codes, one at a time, so that a player scans only their own."""

from typing import ClassVar

import segno
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from gmdesk.desk.players.sharing import Sharing
from gmdesk.ui.dialogs.base import Dialog
from gmdesk.ui.drawing import clickable, fitted, wrapped
from gmdesk.ui.widgets.text import Clicked, TextPane

_INK = "#000000 on #ffffff"
"""In either theme, since not every camera reads a pale code on a dark ground."""
_HALVES = " ▄▀█"
_MARGINS = (4, 3, 2)
"""The standard asks for 4 squares of white around a code, and cameras do with 2."""
_LEAST_BESIDE = 12
_MAX_BESIDE = 40


def qr_rows(url: str, width: int, height: int) -> list[str]:
    """Two squares to a character. There are none if it cannot fit."""
    code = segno.make_qr(url, error="L")
    for margin in _MARGINS:
        squares = [list(row) for row in code.matrix_iter(border=margin)]
        if len(squares) <= min(width, 2 * height):
            squares.append([0] * len(squares))  # A code has an odd number of rows.
            return [
                "".join(_HALVES[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
                for pair in zip(squares[::2], squares[1::2], strict=True)
            ]
    return []


class LinksDialog(Dialog[None]):
    BINDINGS: ClassVar = [
        Binding("down", "step(1)", "Next seat"),
        Binding("up", "step(-1)", "Previous"),
        Binding("right,tab,space,enter", "step(1)", show=False),
        Binding("left,shift+tab", "step(-1)", show=False),
        Binding("c", "copy", "Copy the link"),
    ]
    # The players will look at this screen, so the desk does not show through it.
    DEFAULT_CSS = """
    LinksDialog { background: $background; }
    LinksDialog > #frame { max-width: 84; max-height: 26; }
    LinksDialog TextPane { scrollbar-gutter: auto; }
    """

    def __init__(self, sharing: Sharing, seat: str, warnings: tuple[str, ...]) -> None:
        super().__init__("Show each player only their own code")
        self._sharing, self._warnings = sharing, warnings
        self._index = [link.seat for link in sharing.links].index(seat)
        self.pane: TextPane = TextPane(self._draw)

    def body(self) -> ComposeResult:
        yield self.pane

    @property
    def _url(self) -> str:
        links = self._sharing.links
        return self._sharing.url(links[self._index % len(links)])

    def _draw(self, width: int) -> list[Text]:
        if not self._sharing.links:
            return []
        link = wrapped(Text(self._url, "accent"), width)
        height = self.pane.size.height - len(link)
        code = qr_rows(self._url, width - _LEAST_BESIDE, height)
        if not code:
            advice = wrapped(Text("Make the window larger to see a QR code.", "warning"), width)
            return [*link, *advice, *self._beside(width, height - len(advice))]
        beside = self._beside(min(width - len(code[0]) - 2, _MAX_BESIDE), len(code))
        beside += [Text()] * (len(code) - len(beside))
        rows = zip(code, beside, strict=False)
        return [*(Text.assemble((row, _INK), "  ", text) for row, text in rows), *link]

    def _beside(self, width: int, height: int) -> list[Text]:
        connected, rows = self._sharing.connected, []
        for index, link in enumerate(self._sharing.links):
            mark = Text(" ● connected", "good") if link in connected else Text()
            ink = "picked" if index == self._index else ""
            name = fitted(f" {link.name} ", max(width - mark.cell_len, 6), ink)
            rows.append(clickable(Text.assemble(name, mark), index))
        rows = rows[max(self._index + 1 - height, 0) :]
        for warning in self._warnings:
            rows += [Text(), *wrapped(Text(warning, "warning"), width)]
        return rows

    def action_step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._sharing.links)
        self.pane.redraw()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._url)

    def on_clicked(self, event: Clicked) -> None:
        event.stop()
        if isinstance(event.value, int):
            self.action_step(event.value - self._index)
