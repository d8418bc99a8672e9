"""Any other game as its entry point gives it: the rules, with their commands and dialogs."""

from gmdesk.commands.character_form import GEAR, CharacterForm, TextLine
from gmdesk.commands.menu import NONE, Answer, FormRow
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import CommandTable
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.any_game.bands import BANDS, bands_of
from gmdesk.systems.any_game.rules import AnyRules
from gmdesk.systems.any_game.sheet import as_any

_PLAIN_DICE = ("d20", "2d6", "3d6", "d100", "4dF")


class AnyGame(AnyRules, System):
    slot_hints = {
        Slot.POOL: "a named roll, or dice: sword +1, 2d6+1",
        Slot.STATS: "stats: hp 10 init d20+2 roll Sword d8+2",
    }

    @classmethod
    def commands(cls) -> CommandTable:
        from gmdesk.systems.any_game.commands import TABLE  # The screen opens without them.

        return TABLE

    def character_form(self) -> CharacterForm:
        return CharacterForm(
            lines=(
                TextLine("Hit Points", "10, or leave it empty", "hp"),
                TextLine("Initiative", "d20+2, or leave it empty", "init"),
                TextLine("Rolls", "Sword d8+2, Spot d100 under 45", "roll"),
                GEAR,
                TextLine("Uses", "Luck 3 per session, Stress 0", "uses"),
            )
        )

    def roll_form(self, game: Game, character: Character) -> list[FormRow]:
        own = as_any(character.sheet).rolls
        named = [(f"{r.name} {r.rating}", self.commands().quoted(r.name)) for r in own]
        modifiers = [(f"{n:+}", f" {n:+}") if n else NONE for n in range(-5, 6)]
        targets: list[Answer] = [("usual", "")]
        if any(each.under for each in own):
            changes = ("+20", "+10", "-10", "-20", "/2", "/5")
            targets += [(f"under {change}", f" under {change}") for change in changes]
        targets += [(f"vs {number}", f" vs {number}") for number in range(2, 21)]
        return [
            FormRow("Roll", [*named, *((dice, dice) for dice in _PLAIN_DICE)]),
            FormRow("Modifier", modifiers, usual=5),
            FormRow("Target", targets),
        ]

    def reference(self) -> list[ReferenceTable]:
        judging: list[tuple[str, ...]] = [
            ("Typed", "Succeeds on"),
            ("vs 6", "6 or more"),
            ("under 45", "45 or less"),
            ("vs WHO POOL", "their total or more; if both go under, their margin or more"),
            ("under WHO POOL", "their total or less"),
            ("no target", "the roll’s own target, or else it is judged in the bands"),
        ]
        bands: list[tuple[str, ...]] = [
            (each.name, "–" if each.least is None else str(each.least))
            for each in reversed(bands_of(self.setting(BANDS)))
        ]
        tables = [("Judging a roll", judging)]
        return [*tables, ("The bands", [("Band", "From"), *bands])] if bands else tables
