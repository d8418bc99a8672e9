"""What the engine asks of a game, as fifth edition answers it."""

from collections.abc import Sequence
from typing import Any, cast

from gmdesk.base.errors import Refusal
from gmdesk.engine.character import Character, Effect
from gmdesk.engine.damage import Damage, Health
from gmdesk.engine.declarations import Section, Stat, Track
from gmdesk.engine.rolls.check import Attack, Check, Standard
from gmdesk.engine.rolls.parse import Phrase, dice_terms, number_in
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rules import Options, Rules, Swing
from gmdesk.engine.sheet import Sheet, SheetFormat
from gmdesk.systems.fifth import conditions, d20, hit_points
from gmdesk.systems.fifth.sheet import FifthSheet


class FifthRules(Rules):
    name = "5e"
    title = "Fifth edition"
    sheet_type = FifthSheet
    life_word = "Hit Points"
    tracks = (Track("damage", "damage", "damage", "Dmg"),)
    guard_heading = "AC"
    wording = {"great": "critical"}

    # Sheets

    @staticmethod
    def sheet_format() -> SheetFormat[Any]:
        from gmdesk.systems.fifth.statblock.format import FORMAT

        return FORMAT

    def sections(self, one: Character, *, fighting: bool) -> list[Section]:
        return [Section("Rolls", tuple(self.terms(one.sheet)))]

    def guard(self, sheet: Sheet) -> str:
        return str(cast(FifthSheet, sheet).armor_class)

    # Hit Points and conditions

    def wounded(self, one: Character, damage: Damage, *, critical: bool) -> Health:
        return hit_points.wounded(one, damage, critical=critical)

    def lapsed(self, one: Character) -> Sequence[Effect]:
        return conditions.lapsed(one)

    # Checks

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        bonuses = d20.bonuses(cast(FifthSheet, sheet)) if sheet and first else {}
        return [Stat(name, f"{bonus:+}") for name, bonus in bonuses.items()]

    def pool(self, one: Character | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        return d20.pool(one, phrase, options)

    def in_full(self, one: Character | None, phrase: Phrase) -> Phrase:
        return d20.in_full(one, phrase)

    def target_in_full(self, target: Phrase) -> str:
        if (number := number_in(target.text)) is None:
            raise Refusal("Give the DC as a number: vs 15.", target.at)
        return str(number)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            return Check(pool, target, Standard(equal="tie"))
        return Check(pool, int(self.target_in_full(target)), Standard("DC"))

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        return typed

    # Attacks

    def weapons(self, sheet: Sheet) -> list[str]:
        actions = cast(FifthSheet, sheet).actions
        return [each.name for each in actions if each.to_hit is not None] or ["Attack"]

    def attack(
        self, attacker: Character, target: Character, swing: Swing, options: Options
    ) -> Attack:
        name = self.weapon(attacker, swing.weapon)
        action = next((each for each in d20.sheet_of(attacker).actions if each.name == name), None)
        if action is None:
            raise Refusal(f"{attacker.name}’s sheet has no attack.")
        armor_class = d20.sheet_of(target).armor_class
        check = Check(d20.d20_pool(name, action.to_hit or 0), armor_class, Standard("AC"))
        damage = Pool(tuple(t for part in action.damage for t in dice_terms(Phrase(part.dice))))
        return Attack(check, name, damage, self.impact(), action.ammo)

    def initiative(self, one: Character) -> Pool:
        return d20.initiative(one)
