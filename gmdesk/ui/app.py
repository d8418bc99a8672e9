"""The app: its theme, its keys, its palette, and how it ends."""

import sys
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from gmdesk.base.errors import Refusal, stopped_on
from gmdesk.desk import Desk, commands_of
from gmdesk.desk.saves import Saves
from gmdesk.ui.desk_screen import DeskScreen
from gmdesk.ui.settings import Settings
from gmdesk.ui.tab import Say
from gmdesk.ui.theme import THEMES
from gmdesk.ui.tour import Tour


class QuietApp(App[None]):
    """In gmdesk's colours, and silent about the game when it crashes."""

    fault = ""

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__()
        self.settings = settings or Settings()
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[self.settings.theme].name
        self.animation_level = "none"

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or stopped_on(error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with local variables, the GM's secrets among them."""

    def run_to_the_end(self) -> int:
        """Gives the exit code."""
        self.run()
        if self.fault:
            print(self.fault, file=sys.stderr)
        return self.return_code or 0


class GmDesk(QuietApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [
        Binding("ctrl+p", "command_palette", "Palette", id="palette"),
        Binding("ctrl+q", "quit", "Quit", priority=True, id="quit"),
        Binding("ctrl+t", "swap_theme", "Dark or light", show=False, id="theme"),
    ]

    def __init__(self, saves: Saves, desk: Desk | None, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self.saves, self._first_desk = saves, desk
        self._notices: tuple[str, ...] = ()
        self.desk_screen: DeskScreen | None = None
        self.remapped: dict[str, str] = {}

    def on_mount(self) -> None:
        try:
            if self.settings.file.exists():
                self._remap()
        except Refusal as refusal:
            self._notices = (f"{refusal} The usual keys are in force.",)
        if self._first_desk:
            self.sit_down(self._first_desk)
        else:
            self._show_start()

    def _remap(self) -> None:
        from gmdesk.ui.keymap import clash

        keys = self.settings.keys(key_ids())
        if problem := clash(keys, self.BINDINGS):
            raise Refusal(f"{self.settings.file}: {problem}")
        self.remapped = keys
        self.set_keymap(keys)

    def _show_start(self) -> None:
        from gmdesk.ui.start import StartScreen

        self.push_screen(StartScreen(self.saves, self.sit_down))

    def sit_down(self, desk: Desk, *, guided: bool = False) -> None:
        self.desk_screen = DeskScreen(desk, Tour() if guided else None, self._notices)
        if len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(self.desk_screen)

    async def action_start_screen(self) -> None:
        if (screen := self.desk_screen) and screen.may_leave():
            await self.pop_screen()
            screen.desk.close()
            self.desk_screen = None
            self._show_start()

    async def action_quit(self) -> None:
        if not self.desk_screen or self.desk_screen.may_leave():
            self.exit()

    def on_unmount(self) -> None:
        if self.desk_screen:
            self.desk_screen.desk.close()

    def action_swap_theme(self) -> None:
        chosen = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[chosen].name
        try:
            self.settings.remember_theme(chosen)
        except Refusal as refusal:
            self.screen.post_message(Say(str(refusal), ok=False))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """The palette. No text of the user's goes into it: it reads markup."""
        yield SystemCommand("Dark or light", "Swap the theme.", self.action_swap_theme)
        yield SystemCommand("Quit", "Everything is saved already.", self.action_quit)
        if not isinstance(screen, DeskScreen):
            return
        yield SystemCommand(
            "Start screen", "Close this game and choose another.", self.action_start_screen
        )
        yield SystemCommand(
            "Paste sheets", "Paste or type stat blocks.", screen.action_paste_sheets
        )
        for binding in DeskScreen.BINDINGS:
            if isinstance(binding, Binding) and binding.key.startswith("f"):
                run = partial(screen.run_action, binding.action)
                yield SystemCommand(binding.description, binding.tooltip, run)
        for command in commands_of(screen.desk.game.rules_name):
            line = command.name + " " * (command.usage != command.name)
            yield SystemCommand(command.name, command.summary, partial(screen.offer, line))


def key_ids() -> list[str]:
    """The actions whose keys can be remapped."""
    from gmdesk.ui.keymap import remappable  # It imports every tab, which would slow the start.

    return [each.id for each in remappable(GmDesk.BINDINGS) if each.id]


def run(saves: Saves, desk: Desk | None) -> int:
    return GmDesk(saves, desk).run_to_the_end()
