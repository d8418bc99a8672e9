"""The target-number game as its entry point gives it: the rules, with their commands and help."""

from typing import cast

from gmdesk.commands.character_form import CharacterForm
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.prompts import victims
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import CommandTable
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.game import Game
from gmdesk.systems.target_number.form import FORM
from gmdesk.systems.target_number.modifiers import sheet_of
from gmdesk.systems.target_number.pools import TO_HIT, TO_HIT_DICE
from gmdesk.systems.target_number.rules import TargetNumberRules
from gmdesk.systems.target_number.sheet import TargetNumberSheet


class TargetNumber(TargetNumberRules, System):
    option_help = {
        "again 18": "The natural from which a to-Hit rolls again. After `rolled`, the faces of"
        " dice that roll again come last."
    }
    slot_hints = {
        Slot.POOL: "a Skill or Check, or dice: tracking +1, 2d6+1",
        Slot.STATS: "stats: health 8 evade 14 tracking 2 +1",
    }
    modifier_example = "to-hit -1"

    @classmethod
    def commands(cls) -> CommandTable:
        from gmdesk.systems.target_number.commands import TABLE  # The screen opens without them.

        return TABLE

    def character_form(self) -> CharacterForm:
        return FORM

    def spells(self, sheet: Sheet) -> tuple[Stat, ...]:
        return tuple(
            Stat(each.name, each.damage, each.steps)
            for each in cast(TargetNumberSheet, sheet).spells
        )

    def prompts(self, entry: Entry, game: Game) -> list[Hint]:
        # The GM chooses the target, so the line is left open for it.
        veil = "" if entry.visibility == "public" else f" {entry.visibility}"
        return [
            Hint(
                f"{each.name} may stay up with a Knockout Check.",
                f"roll {handle(game, each)} knockout{veil} vs ",
            )
            for each in victims(entry, game)
            if self.last_stand in sheet_of(each).checks and each.status == "knocked-out"
            if each.blow and each.blow.damage and each.blow.entry in (entry.number, entry.amends)
        ]

    def reference(self) -> list[ReferenceTable]:
        rolls: list[tuple[str, ...]] = [
            ("Roll", "Dice", "Rolls again on", "All ones"),
            ("Skill Check", "2 +1 is 2d6+1", "its highest natural", "fails"),
            (TO_HIT, f"{TO_HIT_DICE} vs Evade", "20, or the weapon’s number", "–"),
            ("Resistance Check", "from the sheet", "its highest natural", "–"),
            ("Knockout Check", "from the sheet", "–", "–"),
        ]
        return [("Named rolls", rolls)]
