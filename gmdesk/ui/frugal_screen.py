"""A screen that draws no more than it must.

Textual draws after each step of a first layout: empty panes, then their rows, then their scroll
bars. After that it asks every pane for all its rows, even when only the bar has changed. On a wide
terminal that would be most of the cost of a launch, and much of a key's.
"""

from collections.abc import Callable, Iterable

from textual import events
from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

_MOST_LOOKS = 50
"""A widget that never comes to rest must not keep the screen blank."""
_SECONDS_BETWEEN_STEPS = 0.05


class _FrugalCompositor(Compositor):
    _changed: tuple[Region, ...] = ()
    """The parts of the screen that are being drawn, or nothing if all of it is."""

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changed = tuple(self._dirty_regions)
        try:
            return super().render_partial_update()
        finally:
            self._changed = ()

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        if not self._changed:
            yield from super()._get_renders(crop)
            return
        for widget, (region, clip) in self.visible_widgets.items():
            seen = region.intersection(clip)
            if parts := [seen.intersection(each) for each in self._changed if seen.overlaps(each)]:
                around = Region.from_union(parts)
                rows = Region(seen.x, around.y, seen.width, around.height)
                yield region, rows, widget.render_lines(rows.translate(-region.offset))


class Backdrop(Screen[None]):
    """It lies under the other screens and is never seen, so it needs no toasts and no restyling."""

    def _extend_compose(self, widgets: list[Widget]) -> None:
        pass

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False


class FrugalScreen(Screen[None]):
    """It is first drawn when its widgets have found their places."""

    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self._compositor = _FrugalCompositor()
        self._has_settled = False

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self._has_settled:
            event.refresh_styles = False  # They have only just been applied.
            self.call_later(self._settle, _MOST_LOOKS)

    def _settle(self, looks_left: int) -> None:
        widgets = self.walk_children(Widget, with_self=True)
        if looks_left and any(each.message_queue_size or not each.is_mounted for each in widgets):
            self.app.call_later(self.call_later, self._settle, looks_left - 1)
        elif looks_left and self._layout_required:
            # Left to itself, Textual would wait for the time of the next frame.
            self._layout_required = False
            self._refresh_layout()
            self.app.call_later(self.call_later, self._settle, looks_left - 1)
        elif not self._has_settled:
            self._has_settled = True
            self._repaint_required = True
            self._on_timer_update()
            self.first_drawn()

    def _compositor_refresh(self) -> None:
        if self._has_settled:
            super()._compositor_refresh()

    def first_drawn(self) -> None:
        """Work that the first frame did not need can begin."""

    def bit_by_bit(self, step: Callable[[], object], *later: Callable[[], object]) -> None:
        """There is a pause before each step, in which a key can be answered."""

        def take() -> None:
            step()
            if later:
                self.bit_by_bit(*later)

        self.set_timer(_SECONDS_BETWEEN_STEPS, take)
