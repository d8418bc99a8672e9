"""The app: its screens, its theme, its keys, and leaving it."""

from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.desk.screen import DeskScreen
from gmdesk.ui.desk.tour import Tour
from gmdesk.ui.messages import Say
from gmdesk.ui.settings import Settings
from gmdesk.ui.shortcuts import APP_KEYS
from gmdesk.ui.terminal.base_app import BaseApp
from gmdesk.ui.theme import THEMES
from gmdesk.ui.widgets.key_row import spelled


class GmDesk(BaseApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [*APP_KEYS]

    def __init__(self, saves: Saves, desk: Desk | None, settings: Settings | None = None) -> None:
        super().__init__(settings)
        self.saves, self._first_desk = saves, desk
        self._notices: tuple[str, ...] = ()
        self.desk_screen: DeskScreen | None = None

    def on_mount(self) -> None:
        try:
            if self.settings.file.exists():
                from gmdesk.ui.desk.remapping import read_keymap  # It loads every tab.

                self.remapped = read_keymap(self.settings)
                self.set_keymap(self.remapped)
        except Refusal as refusal:
            self._notices = (f"{refusal} The usual keys are in force.",)
        if self._first_desk:
            self._show_desk(self._first_desk)
        else:
            self._show_start()

    def _show_start(self) -> None:
        from gmdesk.ui.start_screen import StartScreen

        self.push_screen(StartScreen(self.saves, self._show_desk))

    def _show_desk(self, desk: Desk, guided: bool = False) -> None:
        self.desk_screen = DeskScreen(desk, Tour() if guided else None, self._notices)
        if len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(self.desk_screen)

    def is_busy(self) -> bool:
        return super().is_busy() or bool(self.desk_screen and self.desk_screen.tab.is_catching_up)

    async def action_start_screen(self) -> None:
        if (screen := self.desk_screen) and screen.may_leave():
            await self.pop_screen()
            screen.desk.close()
            self.desk_screen = None
            self._show_start()

    async def action_quit(self) -> None:
        from gmdesk.ui.dialogs.base import Dialog

        # No screen is skipped, so that the first try at quitting shows every warning.
        answers = [
            screen.may_leave()
            for screen in self.screen_stack
            if isinstance(screen, Dialog | DeskScreen)
        ]
        if all(answers):
            self.exit()

    def action_help_quit(self) -> None:
        """Textual binds this to Ctrl+C, when there is nothing to copy."""
        advice = f"To quit, press {spelled(self.remapped.get('quit', 'ctrl+q').split(',')[0])}"
        if isinstance(self.screen, DeskScreen):
            self.screen.post_message(Say(f"{advice}, or type quit. Everything is saved as you go."))
        elif self.desk_screen:
            self.notify(f"{advice}, or close this and type quit.", markup=False)
        else:
            self.notify(f"{advice}, or q on the start screen.", markup=False)

    def on_unmount(self) -> None:
        """A signal or a fault skips `action_quit`, so the notebook may still need saving."""
        if self.desk_screen:
            self.exit_messages += self.desk_screen.close()

    def action_swap_theme(self) -> None:
        chosen = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[chosen].name
        try:
            self.settings.remember_theme(chosen)
        except Refusal as refusal:
            self.screen.post_message(Say(str(refusal), ok=False))

    def action_palette(self) -> None:
        from gmdesk.ui.dialogs.palette import palette

        def chosen(action: str | None) -> None:
            if action:
                self.call_later(self.screen.run_action, action)

        self.push_screen(palette(self.desk_screen.desk if self.desk_screen else None), chosen)


def run(saves: Saves, desk: Desk | None) -> int:
    return GmDesk(saves, desk).run_to_the_end()
