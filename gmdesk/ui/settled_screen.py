"""A screen that is first drawn when its widgets have found their places.

Textual draws after each step of a first layout: empty panes, then their rows, then their scroll
bars. A wide terminal takes longer over those frames than over all else that the launch does.
"""

from collections.abc import Callable

from textual.screen import Screen
from textual.widget import Widget

_MOST_LOOKS = 50
"""A widget that never comes to rest must not keep the screen blank."""
_SECONDS_BETWEEN_STEPS = 0.05


class SettledScreen(Screen[None]):
    _has_settled = False

    def on_screen_resume(self) -> None:
        if not self._has_settled:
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
