"""Keys and clicks are acted on one at a time, however fast they arrive.

Textual hands each key to whatever has the focus at once, while earlier keys are still being acted
on. In a burst, a key then reaches a dialog that is closing, or misses one that is opening.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

_SECONDS_BETWEEN_LOOKS = 0.001
_SECONDS_TO_ANSWER = 0.012
_SECONDS_FOR_A_FRAME = 0.1
_LONGEST_WAIT = 10
"""In seconds. A screen that never comes to rest must not lock the keyboard."""
_INPUT = (events.InputEvent, events.Paste, events.AppBlur, events.AppFocus)
_POINTING = (events.MouseMove, events.MouseScrollUp, events.MouseScrollDown)
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}


def _as_pressed(event: events.Key) -> list[events.Key]:
    """Puts right the keys that reach Textual under another name."""
    # Terminals that tell the keypad apart give its keys other names, and often no character.
    if event.key in _KEYPAD:
        key, character = _KEYPAD[event.key]
        return [events.Key(key, event.character or character)]
    # Most terminals send Alt as Esc, so Esc and a quick letter are taken for Alt and that letter.
    if event.key.startswith("alt+") and event.character and event.character.isalpha():
        return [events.Key("escape", None), events.Key(event.character, event.character)]
    return [event]


def _raise(error: Exception) -> None:
    raise error


class OrderedInputApp(App[None]):
    """A burst of input does just what the same input would do slowly."""

    def __init__(self) -> None:
        super().__init__()
        self.remapped: dict[str, str] = {}
        """The keys that the GM has chosen, by shortcut. They are never taken for other keys."""
        self._waiting: deque[events.Event] = deque()
        self._feeder: asyncio.Task[None] | None = None
        self._letters_on_the_way = False
        self._last_press: tuple[Screen[object], Offset, float] | None = None

    @property
    def is_taking_input(self) -> bool:
        """Some input is waiting, or is still being acted on."""
        return self._feeder is not None and not self._feeder.done()

    @property
    def has_waiting_input(self) -> bool:
        """It counts letters that have been sent to a field, and may not have reached it."""
        return bool(self._waiting) or self._letters_on_the_way

    def after_input(self, action: Callable[[], object]) -> None:
        """Does something once the input that has already arrived has been acted on."""
        if self._feeder and self.is_taking_input:
            self._feeder.add_done_callback(lambda feeder: action())
        else:
            action()

    def on_unmount(self) -> None:
        if self._feeder:
            self._feeder.cancel()

    async def on_event(self, event: events.Event) -> None:
        # Input that has been forwarded is on its way back up from a widget.
        if not isinstance(event, _INPUT) or event.is_forwarded:
            await super().on_event(event)
            return
        remapped = ",".join(self.remapped.values()).split(",")
        if isinstance(event, events.Key) and event.key not in remapped:
            self._waiting.extend(_as_pressed(event))
        else:
            self._waiting.append(event)
        if self._feeder is None:
            # The very first input may have come before the first screen is ready.
            self._feeder = asyncio.create_task(self._feed(typing=False))
        elif self._feeder.done():
            first = self._waiting.popleft()
            self._feeder = asyncio.create_task(self._feed(typing=self._is_typing(first)))
            await self._deliver(first)

    async def _feed(self, *, typing: bool) -> None:
        try:
            if not self._waiting:
                # No input is waiting, and polling the widgets now would only delay the drawing.
                await asyncio.sleep(_SECONDS_TO_ANSWER)
            await self._wait_for_turn(typing=typing)
            while self._waiting and self.is_running and self.return_code is None:
                event = self._waiting.popleft()
                typing = self._is_typing(event)
                self._letters_on_the_way = typing and isinstance(event, events.Key)
                self.call_later(self._deliver, event)
                await self._wait_for_turn(typing=typing)
        except Exception as error:  # A task's fault would otherwise pass unseen.
            self.call_later(_raise, error)
        finally:
            self._letters_on_the_way = False

    async def _wait_for_turn(self, *, typing: bool) -> None:
        """Letters for one field stay in order by themselves, and need not wait for each other."""
        if not (typing and self._waiting and self._is_typing(self._waiting[0])):
            await self.settle()

    def _is_typing(self, event: events.Event) -> bool:
        """True of input that can move neither the focus nor a dialog."""
        if isinstance(event, events.Key) and (field := self.focused):
            return event.is_printable and field.check_consume_key(event.key, event.character)
        return isinstance(event, _POINTING)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown) and self._is_stray(event):
            return
        await super().on_event(event)

    def _is_stray(self, press: events.MouseDown) -> bool:
        """True of the rest of a double click, if its first click has brought another screen."""
        if self._last_press:
            screen, place, time = self._last_press
            again = press.time - time <= self.CLICK_CHAIN_TIME_THRESHOLD
            if again and place == press.screen_offset and screen is not self.screen:
                return True
        self._last_press = self.screen, press.screen_offset, press.time
        return False

    async def settle(self) -> None:
        """Waits until all that is under way has been done and drawn."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                while self.is_running:
                    await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                    if not self.is_busy() and await self._is_drawn() and not self.is_busy():
                        return

    async def _is_drawn(self) -> bool:
        """Waits for a frame, but not for long: a screen that closes never answers."""
        drawn = asyncio.Event()
        self.call_after_refresh(drawn.set)
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_A_FRAME):
                await drawn.wait()
        return drawn.is_set()

    def is_busy(self) -> bool:
        return self.message_queue_size > 0 or any(
            widget.message_queue_size or not widget.is_mounted
            for screen in self.screen_stack
            for widget in screen.walk_children(Widget, with_self=True)
        )
