"""The Initiative tab: the order, whose turn it is, and what they fight with."""

from rich.text import Text

from gmdesk.desk import handle
from gmdesk.ui.cards import Row, queue_rows
from gmdesk.ui.roster import RosterTab


class InitiativeTab(RosterTab):
    FIGHTING = True

    def rows(self, width: int) -> tuple[Text, list[Row]]:
        return queue_rows(self.desk.game, width)

    def when_empty(self) -> list[str]:
        game = self.desk.game
        hero = handle(game, game.party[0]) if game.party else "NAME"
        ways = {
            "fight": "everyone at the table who is not hidden",
            "fight NAME x3": "the party against three of the cast",
            f"fight {hero}=12 all": "with an Initiative rolled at the table",
        }
        return [
            "There is no fight. To start one:",
            "",
            *(f"`{line:<22}` {meaning}" for line, meaning in ways.items()),
            "",
            "No foes yet? `new npc Thug x4` improvises some.",
        ]
