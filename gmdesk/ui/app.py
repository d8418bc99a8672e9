"""The app: its screens, its theme, its keys, and leaving it."""

from typing import ClassVar

from textual.binding import Binding

from gmdesk.base.errors import Refusal
from gmdesk.desk import Desk
from gmdesk.desk.saves import Saves
from gmdesk.ui.desk_screen import DeskScreen
from gmdesk.ui.quiet_app import QuietApp
from gmdesk.ui.settings import Settings
from gmdesk.ui.tab import Say
from gmdesk.ui.theme import THEMES
from gmdesk.ui.tour import Tour
from gmdesk.ui.widgets.keys import spelled


class GmDesk(QuietApp):
    TITLE = "gmdesk"
    BINDINGS: ClassVar = [
        Binding("ctrl+p,colon", "palette", "Palette", id="palette"),
        Binding(
            "ctrl+q",
            "quit",
            "Quit",
            priority=True,
            id="quit",
            tooltip="Quit. So does ^D in an empty bar",
        ),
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
        from gmdesk.ui.keymap import clash, giving_way

        keys = self.settings.keys(key_ids())
        keys |= giving_way(keys, self.BINDINGS)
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

    def is_remapped_to(self, key: str) -> bool:
        return any(key in keys.split(",") for keys in self.remapped.values())

    def is_busy(self) -> bool:
        return super().is_busy() or bool(self.desk_screen and self.desk_screen.tab.is_catching_up)

    async def action_start_screen(self) -> None:
        if (screen := self.desk_screen) and screen.may_leave():
            await self.pop_screen()
            screen.desk.close()
            self.desk_screen = None
            self._show_start()

    async def action_quit(self) -> None:
        from gmdesk.ui.dialogs.dialog import Dialog

        # Each is asked, so that every warning is given at the first asking.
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
        """A signal or a fault asks nobody's leave, so the notebook may still need saving."""
        if self.desk_screen:
            self.last_words += self.desk_screen.close()

    def action_swap_theme(self) -> None:
        chosen = "light" if self.current_theme.dark else "dark"
        self.theme = THEMES[chosen].name
        try:
            self.settings.remember_theme(chosen)
        except Refusal as refusal:
            self.screen.post_message(Say(str(refusal), ok=False))

    def action_palette(self) -> None:
        from gmdesk.ui.dialogs.palette import open_palette

        open_palette(self)


def key_ids() -> list[str]:
    """The actions whose keys can be remapped."""
    from gmdesk.ui.keymap import remappable  # It imports every tab, which would slow the start.

    return [each.id for each in remappable(GmDesk.BINDINGS) if each.id]


def run(saves: Saves, desk: Desk | None) -> int:
    return GmDesk(saves, desk).run_to_the_end()
