"""The Initiative tab: the order, whose turn it is, and what they fight with."""

from rich.text import Text

from gmdesk.ui.cards import Row, queue_rows
from gmdesk.ui.roster import RosterTab


class InitiativeTab(RosterTab):
    FIGHTING = True

    def rows(self, width: int) -> tuple[Text, list[Row]]:
        return queue_rows(self.desk.game, width)

    def when_empty(self) -> list[str]:
        return [
            "There is no fight. To start one:",
            "",
            "`fight`                  everyone at the table who is not hidden",
            "`fight guard x3`         the party against three of the cast",
            "`fight mira=12 foes`     with an Initiative rolled at the table",
            "",
            "No foes yet? `new npc Thug x4` improvises some.",
        ]
