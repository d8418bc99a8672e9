"""Fifth edition as its entry point gives it: the rules, with their commands and help."""

from collections.abc import Sequence
from typing import cast

from gmdesk.commands.character_form import CharacterForm
from gmdesk.commands.menu import FormRow
from gmdesk.commands.offers import Offer, OfferRow
from gmdesk.commands.plan import Hint
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import CommandTable
from gmdesk.commands.usual_offers import attack_offer
from gmdesk.commands.words import Words
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.playing.transaction import LandedBlow, Transaction
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.sheets.sheet import OwnCounter, Sheet
from gmdesk.engine.sheets.steps import ChangeStep, Effect, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.actions import by_name
from gmdesk.systems.fifth.commands.roll_words import take_options
from gmdesk.systems.fifth.fights import changes
from gmdesk.systems.fifth.fights.attacking import attacks_allowed
from gmdesk.systems.fifth.fights.combat import roll_to_recharge
from gmdesk.systems.fifth.guidance import roll_help
from gmdesk.systems.fifth.guidance.form import FORM
from gmdesk.systems.fifth.guidance.prompts import prompts
from gmdesk.systems.fifth.life import rests, wounds
from gmdesk.systems.fifth.powers.books import spells_for
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.standing import ruled
from gmdesk.systems.fifth.reference import LIFE_TABLES
from gmdesk.systems.fifth.rules import FifthRules
from gmdesk.systems.fifth.sheet import FifthSheet, sheet_of
from gmdesk.systems.fifth.words import EFFECTS, SKILLS
from gmdesk.views.players.known import KnownSelf


class Fifth(FifthRules, System):
    option_help = {
        "adv": "Advantage, and `dis` is disadvantage. Conditions bring their own, and any one of"
        " each cancels all of the other. After `rolled`, give both d20s.",
        "inspired": "Adds a bard’s Inspiration Die to a check or a save, and uses it up.",
        "cover half": "+2 on AC or a Dexterity save, and `three-quarters` is +5.",
        "near": "The attack is from within 5 feet, and with `far` it is not. Otherwise a melee"
        " attack is near and a ranged one is far.",
        "magical": "The damage gets past what only such damage does. So may `silvered`.",
    }
    slot_hints = {
        Slot.POOL: "a Skill, an ability or a save, or dice: stealth, dex save +1d4, d20+3",
        Slot.TARGET: "a DC, or a rival and their roll",
        Slot.WEAPON: "an action, or several: bite, claw x2",
    }
    answer_keywords = ("adv", "dis", "advantage", "disadvantage", "cover", "inspired")
    other_names = {
        Slot.POOL: {"soh": '"sleight of hand"'}
        | {
            f"{ability} ({skill}".lower(): f'"{skill.lower()}"' for skill, ability in SKILLS.items()
        },
        Slot.EFFECT: {"paralysed": "paralyzed", "scared": "frightened", "afraid": "frightened"},
    }

    @classmethod
    def commands(cls) -> CommandTable:
        from gmdesk.systems.fifth.commands.table import TABLE  # The screen opens without them.

        return TABLE

    def prompts(self, entry: Entry, game: Game) -> list[Hint]:
        return [*roll_help.prompts(entry, game), *prompts(entry, game)]

    def time_passed(self, tx: Transaction, seconds: int) -> None:
        for who in tx.game.characters:
            rests.wake_in_time(tx, who, seconds)

    def comes_back(self, tx: Transaction, who: str, counter: OwnCounter) -> bool:
        return bool(counter.returns_on) and roll_to_recharge(tx, who, counter)

    def rest_off_stage(self, tx: Transaction, who: str, seconds: int) -> None:
        rests.rest_off_stage(tx, who, seconds)

    def blow_landed(self, tx: Transaction, blow: LandedBlow) -> None:
        wounds.blow_landed(tx, blow)

    def acted(self, tx: Transaction, who: str, had: Sequence[Effect]) -> None:
        wounds.end_those_broken(tx, who, "attack", had)

    def change(
        self, tx: Transaction, doer: str, target: str, step: ChangeStep, points: int
    ) -> None:
        changes.play(tx, doer, target, step, points)

    def spells(self, sheet: Sheet) -> tuple[Stat, ...]:
        own = cast(FifthSheet, sheet)
        return spells_for(own, own.edition_of_spells(self.setting("edition")))

    def features(self, character: Character) -> tuple[str, ...]:
        return tuple(usable(character))

    def effects(self) -> tuple[str, ...]:
        return EFFECTS

    def character_form(self) -> CharacterForm:
        return FORM

    def reference(self) -> list[ReferenceTable]:
        return [*roll_help.REFERENCE, *LIFE_TABLES]

    def traits(self, sheet: Sheet, pool: Pool) -> tuple[Stat, ...]:
        return tuple(roll_help.bearing_on(cast(FifthSheet, sheet), pool))

    def roll_form(self, game: Game, character: Character) -> list[FormRow]:
        return roll_help.form(character)

    def answer_options(self, words: Words) -> Options:
        return take_options(words)

    def before_an_action(self, character: Character) -> tuple[OfferRow, ...]:
        return (OfferRow("Dice", (("Advantage", " adv"), ("Disadvantage", " dis"))),)

    def before_a_roll(self, character: Character) -> tuple[OfferRow, ...]:
        dice = [
            (f"Inspiration Die: {die}", " inspired") for _, die in ruled(character, "bonus die")
        ]
        return *self.before_an_action(character), OfferRow("Add", tuple(dice[:1]))

    def actions(self, known: KnownSelf) -> list[Offer]:
        from gmdesk.systems.fifth.guidance import seat_actions  # It needs the commands.

        sheet = sheet_of(known.character)
        edition, weapons = sheet.edition_of_spells(self.setting("edition")), list(by_name(sheet))
        return [
            *([attack_offer(self, self.commands(), known, weapons)] if known.round else []),
            seat_actions.spell_offer(known, edition),
            seat_actions.feature_offer(known, edition),
        ]

    def actions_a_turn(self, character: Character) -> int:
        return attacks_allowed(character) or 1

    def plain_counters(self, character: Character) -> list[OwnCounter]:
        from gmdesk.systems.fifth.guidance import seat_actions

        return seat_actions.plain_counters(character)

    def offers(self, known: KnownSelf) -> list[Offer]:
        from gmdesk.systems.fifth.guidance import seat_answers

        return list(seat_answers.answers(self, known))
