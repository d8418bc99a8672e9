"""The area that holds the four tabs, and shows one at a time."""

from collections.abc import Callable

from textual.containers import Container

from gmdesk.desk import Desk
from gmdesk.ui.tabs.base import Tab
from gmdesk.ui.tabs.party_and_initiative import ChosenCharacter, InitiativeTab, PartyTab


class TabSwitcher(Container):
    """A tab is imported and made when it is first shown, which keeps the launch quick."""

    def __init__(self, desk: Desk, gm_is_busy: Callable[[], bool]) -> None:
        self._desk, self._gm_is_busy = desk, gm_is_busy
        self.chosen = ChosenCharacter(desk)
        self.current = "initiative" if desk.game.fight else "party"
        self.made = {self.current: self._make(self.current)}
        super().__init__(*self.made.values())

    def _make(self, name: str) -> Tab:
        if name == "log":
            from gmdesk.ui.tabs.log.tab import LogTab

            return LogTab(self._desk, self._gm_is_busy)
        if name == "notes":
            from gmdesk.ui.tabs.notes.tab import NotesTab

            return NotesTab(self._desk)
        return (PartyTab if name == "party" else InitiativeTab)(self._desk, self.chosen)

    async def switch_to(self, name: str) -> None:
        self.made[self.current].put_away()
        self.made[self.current].display = False
        self.current = name
        if name not in self.made:
            self.made[name] = self._make(name)
            await self.mount(self.made[name])
        self.made[name].display = True
