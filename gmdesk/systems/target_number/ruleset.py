"""The target-number game's answers to what the desk asks of a game."""

from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.engine.damage import Damage, Impact, Life
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Phrase, dice_terms, number_in, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rules import Actor, Attack, HouseRule, Options, Rules, Section, Swing
from gmdesk.sheets.sheet import Armor, DamageKind, Sheet, Weapon
from gmdesk.systems.target_number.modifiers import (
    CHECKS,
    DAMAGE,
    EVADE,
    EVERY_ROLL,
    evade,
    landing_on,
    modified,
)
from gmdesk.systems.target_number.pools import (
    INITIATIVE,
    TO_HIT,
    TO_HIT_DICE,
    PoolBuilder,
    rolls_of,
    to_hit,
    usual_spelling,
)

_USUAL_INITIATIVE = "1d10"


class TargetNumber(Rules):
    name = "target-number"
    title = "Target number"
    life_word = "Health"
    house_rules: ClassVar = {
        "roll-again": HouseRule(
            ("all", "each"),
            "Whether a Skill or Resistance Check rolls again whole, or each die on its own.",
        ),
    }
    fists = Weapon("Fists", "1d3")
    foreign_options = ("step", "pp", "dodge", "block", "surprised", "using", "stun", "for", "extra")
    sheetless = ("skill", "to-hit", "tohit", "resistance", "knockout")
    last_stand = "Knockout"
    modifier_example = "to-hit -1"

    def _builder(self, actor: Actor | None) -> PoolBuilder:
        weapon = self.weapon(actor) if actor else None
        return PoolBuilder(actor, weapon, self.sheets, self.setting("roll-again") == "each")

    def pool(self, actor: Actor | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        return self._builder(actor).read(phrase, options)

    def in_full(self, actor: Actor | None, phrase: Phrase) -> Phrase:
        return self._builder(actor).in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        return str(_target_number(target))

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            if all(side.terms[0].label == TO_HIT for side in (pool, target)):
                raise Refusal("To-Hit is rolled against Evade. Use: attack WHO TARGET")
            return Check(pool, target, Standard(roll_over=True))
        return Check(pool, _target_number(target), Standard("TN", roll_over=True))

    def attack(self, attacker: Actor, target: Actor, swing: Swing, options: Options) -> Attack:
        if swing.defence != "innate" or swing.using:
            raise Refusal(
                f"To-Hit is {TO_HIT_DICE} against Evade in these rules. Add a modifier: plus +2."
            )
        weapon = self.weapon(attacker, swing.weapon)
        modifiers = dice_terms(swing.plus) if swing.plus else ()
        pool = self._builder(attacker).build(to_hit(weapon), modifiers, options)
        first, *rest = dice_terms(Phrase(weapon.damage))
        extra = dice_terms(swing.damage) if swing.damage else ()
        damage = Pool((replace(first, label=weapon.name), *rest, *extra))
        if any(not each.public for each in landing_on(target, EVADE)):
            pool = replace(pool, private=True)
        return Attack(
            Check(pool, evade(target), Standard(EVADE, roll_over=True)),
            weapon.name,
            within_limits(modified(damage, landing_on(attacker, DAMAGE))),
            self.impact("B", target.sheet.armor),
        )

    def initiative(self, actor: Actor) -> Pool:
        pool = Pool(dice_terms(Phrase(actor.sheet.initiative or _USUAL_INITIATIVE)))
        return modified(pool, landing_on(actor, INITIATIVE))

    def tie_break(self, actor: Actor) -> Pool:
        return self.initiative(actor)

    def life(self, sheet: Sheet) -> Life:
        return Life(sheet.life_points or 0, mortal=False)

    def impact(self, kind: DamageKind, armor: Armor) -> Impact:
        if kind == "S":
            raise Refusal("These rules have no Stun: all damage counts against Health.")
        return Impact("W", armor)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        if not typed:
            return ""
        names = (TO_HIT, DAMAGE, EVADE, CHECKS, INITIATIVE, *rolls_of(sheet))
        return pick(usual_spelling(typed), {name: name for name in names}, "roll or score")

    def terms(self, sheet: Sheet | None) -> list[Section]:
        rolls = rolls_of(sheet).values() if sheet else ()
        skills = tuple((roll.name, roll.notation, "") for roll in rolls if roll.botches)
        checks = tuple((roll.name, roll.notation, "") for roll in rolls if not roll.botches)
        return [Section("Skills", skills), Section("Checks", (*checks, (TO_HIT, TO_HIT_DICE, "")))]

    def fighting(self, actor: Actor) -> list[Section]:
        weapons = tuple(
            (
                weapon.name,
                to_hit(weapon).notation + _bonus(actor, TO_HIT, EVERY_ROLL),
                f"{weapon.damage}{_bonus(actor, DAMAGE)} damage"
                + (f", again {weapon.again}" if weapon.again else ""),
            )
            for weapon in self.weapons(actor.sheet).values()
        )
        defence = (EVADE, str(evade(actor)), "")
        return [Section("Weapons", weapons), Section("Defences", (defence,))]

    @staticmethod
    def describe(damage: Damage) -> str:
        return f"{damage.total or 'no'} damage"

    @staticmethod
    def reference() -> list[tuple[str, list[tuple[str, ...]]]]:
        rolls: list[tuple[str, ...]] = [
            ("Roll", "Dice", "Rolls again on", "All ones"),
            ("Skill Check", "2 +1 is 2d6+1", "its highest natural", "fails"),
            (TO_HIT, f"{TO_HIT_DICE} vs Evade", "20, or the weapon’s number", "–"),
            ("Resistance Check", "from the sheet", "its highest natural", "–"),
            ("Knockout Check", "from the sheet", "–", "–"),
        ]
        return [("Named rolls", rolls)]


def _target_number(typed: Phrase) -> int:
    if (number := number_in(typed.text)) is None:
        raise Refusal(
            f"“{shortened(typed.text)}” is no Target Number. Give a number: vs 8.", typed.at
        )
    return number


def _bonus(actor: Actor, *terms: str) -> str:
    return "".join(f"{each.modifier.amount:+}" for each in landing_on(actor, *terms))
