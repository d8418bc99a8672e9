"""What the desk and the players' view share: gmdesk's colours, and how an app ends."""

import asyncio
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from rich.console import RenderableType
from textual.app import App, SuspendNotSupported
from textual.driver import Driver
from textual.worker import WorkerFailed

from gmdesk.base.errors import stopped_on
from gmdesk.base.progress import Meter, metered_by
from gmdesk.base.text import clean
from gmdesk.ui.messages import Progressed
from gmdesk.ui.settings import Settings
from gmdesk.ui.terminal.input_order import OrderedInputApp
from gmdesk.ui.theme import THEMES


class BaseApp(OrderedInputApp):
    """When it crashes it prints nothing of the game, and leaves the terminal as it found it."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__()
        self.exit_messages: list[str] = []
        """What went wrong, to be printed once the screen has gone."""
        # Textual would print a traceback with local variables, the GM's secrets among them.
        self.error_console.quiet = True
        self._until_exit = ExitStack()
        self.settings = settings or Settings()
        for theme in THEMES.values():
            self.register_theme(theme)
        # Textual starts dark too. Changing its theme the usual way would parse the CSS twice more.
        self.set_reactive(BaseApp.theme, THEMES["dark"].name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.theme = THEMES[self.settings.theme].name
        self.animation_level = "none"

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            from gmdesk.ui.terminal.posix_driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    def on_load(self) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self._on_signal)

    def _on_signal(self) -> None:
        # Drawing must stop: if the terminal closed under $EDITOR, no thread is left to write.
        self._until_exit.enter_context(self.batch_update())
        self.call_later(self.after_input, self.exit)

    def _handle_exception(self, error: Exception) -> None:
        """Logs a crash. Textual has no public hook for this; if it goes, only the log is lost."""
        fault = error.error if isinstance(error, WorkerFailed) else error
        self.exit_messages = self.exit_messages or [stopped_on(fault)]
        super()._handle_exception(error)

    def panic(self, *renderables: RenderableType) -> None:
        """Textual comes here with no exception when its thread for input has failed."""
        self.exit_messages = self.exit_messages or [
            "gmdesk had to stop: it cannot read the terminal, which must send UTF-8."
            " Your save is safe."
        ]
        super().panic(*renderables)

    def run_to_the_end(self) -> int:
        """Gives the exit code."""
        with metered_by(partial(ScreenMeter, self)):
            self.run()
        if self.exit_messages:
            print(*map(clean, self.exit_messages), sep="\n", file=sys.stderr)
            return 1
        return self.return_code or 0


class ScreenMeter(Meter):
    """A job in a worker shows under the bar. One on the app's own thread, as an upgrade must be,
    leaves no chance to draw, so the app steps aside and the terminal shows it.
    """

    def __init__(self, app: App[Any], doing: str) -> None:
        super().__init__(doing)
        self._app, self._stepped_aside = app, ExitStack()

    def _show(self, text: str) -> None:
        if threading.current_thread() is not threading.main_thread():
            for screen in self._app.screen_stack:
                screen.post_message(Progressed(text))
            return
        if text and not self._shown:
            with suppress(SuspendNotSupported):
                self._stepped_aside.enter_context(self._app.suspend())
        super()._show(text)
        if not text:
            self._stepped_aside.close()
