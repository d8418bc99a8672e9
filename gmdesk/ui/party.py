"""The Party tab: everyone at a glance, and the chosen character's sheet."""

from rich.text import Text

from gmdesk.ui.cards import Row, party_rows
from gmdesk.ui.roster import RosterTab


class PartyTab(RosterTab):
    FIGHTING = False

    def rows(self, width: int) -> tuple[Text, list[Row]]:
        return party_rows(self.desk.game, width)

    def when_empty(self) -> list[str]:
        return [
            "Nobody is at the table yet. To seat someone:",
            "",
            "`import pc party.md`   reads a file of stat blocks",
            "`new pc Mira`          improvises a hero",
            "`new npc Thug x4`      improvises four foes",
            "",
            "Or paste a stat block here, as you would write it anywhere.",
        ]
