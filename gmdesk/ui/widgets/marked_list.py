"""Textual's OptionList, with a mark beside the chosen row so that it reads without colour."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widgets import OptionList


class MarkedList(OptionList, can_focus=False):
    """Each option is one row, and none is read as markup."""

    DEFAULT_CSS = """
    MarkedList {
        height: 1fr; border: none; padding: 0; text-wrap: nowrap; text-overflow: ellipsis;
        scrollbar-size-vertical: 1; scrollbar-gutter: stable;
    }
    MarkedList > .option-list--option-highlighted { background: $panel; }
    MarkedList > .option-list--option-hover { background: $panel 50%; }
    MarkedList > .option-list--option-disabled { color: $dim; }
    MarkedList > .marked-list--mark { color: $primary; background: $panel; }
    """
    COMPONENT_CLASSES = {"marked-list--mark"}

    def __init__(self, mark: str) -> None:
        """The mark covers the first cell of its row, so every option starts with a space."""
        super().__init__(markup=False)
        self._mark = mark

    def on_resize(self) -> None:
        self.call_later(self.scroll_to_highlight)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if y + self.scroll_offset.y != self.highlighted:
            return line
        mark = Segment(self._mark, self.get_component_rich_style("marked-list--mark"))
        return Strip([mark, *line.crop(1)])
