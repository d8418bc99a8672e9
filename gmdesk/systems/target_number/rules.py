"""What the engine asks of a game, as the target-number rules answer it."""

from collections.abc import Sequence
from typing import Any, cast

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, shortened
from gmdesk.engine.actions.combat import DAMAGE, Combat
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import dice_terms, number_in
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import Damage, DamagePart, DamageStep
from gmdesk.engine.sheets.declarations import HouseRule, RollKind, Section, Stat, Track
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Action, AttackStep, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_effects, with_wards
from gmdesk.systems.target_number.modifiers import CHECKS, EVADE, EVERY_ROLL, sheet_of
from gmdesk.systems.target_number.pools import (
    INITIATIVE,
    TO_HIT,
    TO_HIT_DICE,
    PoolBuilder,
    rolls_of,
    to_hit,
    usual_spelling,
)
from gmdesk.systems.target_number.sheet import TargetNumberSheet, Weapon

_USUAL_INITIATIVE = "1d10"
_FISTS = Weapon("Fists", "1d3")


class TargetNumberRules(Combat):
    name = "target-number"
    title = "Target number"
    sheet_type = TargetNumberSheet
    life_word = "Health"
    tracks = (Track("wounds", "damage", "damage", "Dmg"),)
    house_rules = {
        "roll-again": HouseRule(
            ("all", "each"),
            "Whether a Skill or Resistance Check rolls again whole, or each die on its own.",
        )
    }
    roll_kinds = {"spell": RollKind("casts", is_attempt=True)}
    damage_kinds = dict.fromkeys(("wound", "wounds", "w", "b"), "")
    sheetless = ("skill", "to-hit", "tohit", "to hit", "resistance", "knockout")
    last_stand = "Knockout"
    round_seconds = 3
    guard_heading = "Evade"
    # The JSON of this game has every key that Cortex's has, here and in the two methods below.
    wording = {"great": "extraordinary"}

    @classmethod
    def damage_facts(cls, damage: Damage) -> dict[str, int]:
        return {"stun": 0, "wounds": damage.total}

    def character_facts(self, character: Character) -> dict[str, Any]:
        sheet = sheet_of(character)
        return {
            "life_points": sheet.health,
            "evade": sheet.evade or None,
            "skills": {skill.name: skill.rating for skill in sheet.skills},
            "checks": sheet.checks,
            "weapons": {weapon.name: weapon.damage for weapon in sheet.weapons},
            "spells": {spell.name: spell.rating for spell in sheet.spells},
            **{"plot_points": 0, "armor": "0", "attributes": {}, "assets": {}, "complications": {}},
        }

    @classmethod
    def sheet_format(cls) -> SheetFormat[Any]:
        from gmdesk.systems.target_number.statblock.format import FORMAT

        return FORMAT

    def weapons(self, sheet: Sheet) -> list[str]:
        return list(_weapons_of(sheet))

    def _weapon(self, character: Character, typed: str = "") -> Weapon:
        return _weapons_of(character.sheet)[self.weapon(character, typed)]

    def _builder(self, character: Character | None) -> PoolBuilder:
        weapon, others = (
            self._weapon(character) if character else None,
            cast(Sequence[TargetNumberSheet], self.sheets),
        )
        return PoolBuilder(character, weapon, others, self.setting("roll-again") == "each")

    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        return self._builder(character).parse(phrase, options)

    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
        return self._builder(character).in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        return str(_target_number(target))

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            if all(side.terms[0].label == TO_HIT for side in (pool, target)):
                raise Refusal("To-Hit is rolled against Evade. Use: attack WHO TARGET")
            return Check(pool, target, Standard(margin_word="RO"))
        return Check(pool, _target_number(target), Standard("TN", margin_word="RO"))

    def action(self, character: Character, name: str) -> Action:
        weapon = _weapons_of(character.sheet)[name]
        damage = DamageStep((DamagePart(weapon.damage),))
        return Action(name, (AttackStep(name, weapon.to_hit, ammo=weapon.ammo, on_hit=(damage,)),))

    def attack_check(self, attacker: Character, target: Character, attack: AttackStep) -> Check:
        roll = to_hit(self._weapon(attacker, attack.name))
        plus = dice_terms(attack.words.plus) if attack.words.plus else ()
        pool = self._builder(attacker).build(roll, plus, attack.options)
        check = Check(pool, sheet_of(target).evade, Standard(EVADE, margin_word="RO"))
        return with_wards(check, target, EVADE)

    def initiative(self, character: Character) -> Pool:
        pool = Pool(dice_terms(Phrase(sheet_of(character).initiative or _USUAL_INITIATIVE)))
        return with_effects(pool, character, INITIATIVE)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        if not typed:
            return ""
        names = (
            TO_HIT,
            DAMAGE,
            EVADE,
            CHECKS,
            INITIATIVE,
            *rolls_of(cast(TargetNumberSheet, sheet)),
        )
        return pick(usual_spelling(typed), {name: name for name in names}, "roll or score")

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        return [stat for section in _rolls(sheet) for stat in section.stats]

    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        weapons = tuple(
            Stat(
                weapon.name,
                to_hit(weapon).notation + _bonus(character, TO_HIT, EVERY_ROLL),
                f"{weapon.damage}{_bonus(character, DAMAGE)} damage"
                + (f", again {weapon.again}" if weapon.again else "")
                + (f", uses {weapon.ammo}" if weapon.ammo else ""),
                in_use=weapon.name == self.weapon(character),
            )
            for weapon in _weapons_of(character.sheet).values()
        )
        wards = [each for each, _ in character.modifiers(EVADE)]
        evade = sheet_of(character).evade + sum(each.amount for each in wards if not each.dice)
        defences = (Stat(EVADE, f"{evade}{''.join(each.signed for each in wards if each.dice)}"),)
        spells = tuple(
            Stat(each.name, each.damage and each.damage + _bonus(character, DAMAGE), each.steps)
            for each in sheet_of(character).spells
        )
        combat = [
            Section("Weapons", weapons, one_a_line=True),
            Section("Spells", spells),
            Section("Defences", defences),
        ]
        return combat + _rolls(character.sheet) if fighting else _rolls(character.sheet) + combat

    def guard(self, sheet: Sheet) -> str:
        return str(cast(TargetNumberSheet, sheet).evade)


def _weapons_of(sheet: Sheet) -> dict[str, Weapon]:
    own = {weapon.name: weapon for weapon in cast(TargetNumberSheet, sheet).weapons}
    return own if "fists" in map(str.lower, own) else own | {_FISTS.name: _FISTS}


def _rolls(sheet: Sheet | None) -> list[Section]:
    rolls = rolls_of(cast(TargetNumberSheet, sheet)).values() if sheet else ()
    skills = tuple(Stat(roll.name, roll.notation) for roll in rolls if roll.botches)
    checks = tuple(Stat(roll.name, roll.notation) for roll in rolls if not roll.botches)
    return [Section("Skills", skills), Section("Checks", (*checks, Stat(TO_HIT, TO_HIT_DICE)))]


def _target_number(typed: Phrase) -> int:
    if (number := number_in(typed.text)) is None:
        raise Refusal(
            f"“{shortened(typed.text)}” is no Target Number. Give a number: vs 8.", typed.at
        )
    return number


def _bonus(character: Character, *terms: str) -> str:
    return "".join(each.signed for each, _ in character.modifiers(*terms))
