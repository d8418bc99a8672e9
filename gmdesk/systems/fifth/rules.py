"""What the engine asks of a game, as fifth edition answers it."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import Combat, Tactic
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import Damage, DamageStep, Health, Impact
from gmdesk.engine.sheets.declarations import HouseRule, RollKind, Section, Stat, Track
from gmdesk.engine.sheets.money import USUAL_COINS, Coin
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Action, AttackStep, Effect, Options, SaveStep
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import actions, conditions, hit_points, sheet_view, weapons
from gmdesk.systems.fifth.fights import combat, tactics, worth
from gmdesk.systems.fifth.fights.steps import as_action
from gmdesk.systems.fifth.life import wounds
from gmdesk.systems.fifth.powers import criteria, standing
from gmdesk.systems.fifth.powers.features import with_features
from gmdesk.systems.fifth.rolls import d20
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, sheet_of
from gmdesk.systems.fifth.words import DAMAGE_TYPES, EDITIONS, LEGENDARY_ACTIONS

_OWN_ROLLS = (
    Stat("Death save", typed="death"),
    Stat("Concentration"),
    Stat("Hit Dice", typed="hd"),
)


class FifthRules(Combat):
    name = "5e"
    title = "Fifth edition"
    sheet_type = FifthSheet
    life_word = "Hit Points"
    tracks = (Track("damage", "damage", "damage", "Dmg"),)
    counts_down = True
    queue_counters = {LEGENDARY_ACTIONS: "legendary"}
    guard_heading = "AC Per Ins Inv"
    has_rest = True
    one_turn_effects = ("surprised",)
    after_rising = "prone"
    coins = (*USUAL_COINS, Coin("platinum", 1000, "pp", False), Coin("electrum", 50, "ep", False))
    house_rules = {
        "hit-points": HouseRule(("average", "rolled"), "The Hit Points of numbered copies"),
        "edition": HouseRule(EDITIONS, "Whose creatures, spells, features and conditions to play"),
    }
    levels = tuple(d20.LEVELS)
    names_weapons = True
    has_advantage = True
    damage_types = DAMAGE_TYPES
    dice_come_in_pairs = True
    forecast_tactics = (
        "Everyone gets a fallen ally up if they can, or else uses their most harmful spell or"
        " limited action, or else the attack in hand, on a random enemy. An area catches half of"
        " the enemies. Reactions, death saves and conditions that cost no turn are left out."
    )
    # An attack or a forced save has consequences, which only `fix` can take back.
    roll_kinds = {
        **dict.fromkeys(("attack", "save", "contest"), RollKind(is_attempt=True)),
        "death save": RollKind(is_attempt=True, against_death=True),
        "concentration": RollKind("saves to keep concentrating", is_attempt=True),
        "repeated save": RollKind("saves again", is_attempt=True),
        "escape": RollKind("tries to break free", is_attempt=True),
        "on the way": RollKind(aside=True),
        "hit dice": RollKind("spends Hit Dice"),
        "recharge": RollKind(aside=True, outcomes=("recharges", "does not recharge")),
        "waking": RollKind("lies stable"),
    }
    wording = {
        "great": "critical",
        "Great": "Critical",
        "great hit": "critical hit",
        "great success": "critical",
        "botch": "natural 1",
        "back on": "recharge",
        "come back": "recharge",
        **{f"exhaustion {level}": f"at exhaustion level {level}" for level in range(1, 7)},
    }

    # Sheets

    @classmethod
    def sheet_format(cls) -> SheetFormat[Any]:
        from gmdesk.systems.fifth.statblock.format import FORMAT

        return FORMAT

    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        return sheet_view.sections(character, fighting=fighting)

    def sections_for_player(self, character: Character, *, fighting: bool) -> list[Section]:
        return sheet_view.sections(character, fighting=fighting, for_gm=False)

    def headline(self, sheet: Sheet) -> list[str]:
        return sheet_view.headline(cast(FifthSheet, sheet))

    def character_facts(self, character: Character) -> dict[str, Any]:
        return sheet_view.facts(character)

    def prepared(self, sheet: Sheet) -> Sheet:
        return with_features(cast(FifthSheet, sheet), self.setting("edition"))

    @property
    def bestiaries(self) -> tuple[str, ...]:
        return (*["2024.jsonl"] * conditions.is_revised(self), *super().bestiaries)

    def copied(self, sheet: Sheet, roll: Callable[[Pool], int]) -> Sheet:
        if self.setting("hit-points") == "average":
            return sheet
        return hit_points.with_rolled_hit_points(cast(FifthSheet, sheet), roll)

    def present_sheet(self, character: Character) -> Sheet:
        if not character.effects:
            return character.sheet
        one = standing.facing(character)
        wards = sum(each.amount for each, _ in one.modifiers(d20.ARMOR_CLASS) if not each.dice)
        return replace(character.sheet, armor_class=combat.armor_class(one) + wards)

    def guard(self, sheet: Sheet) -> str:
        return sheet_view.guard(cast(FifthSheet, sheet))

    # Hit Points and conditions

    def wounded(self, character: Character, damage: Damage, *, critical: bool) -> Health:
        return wounds.wounded(character, damage, critical=critical)

    @staticmethod
    def lost_maximum(character: Character) -> int:
        return character.sheet.full_life - hit_points.maximum(character)

    def killed(self, character: Character) -> Health:
        return hit_points.killed(character)

    def resized(self, character: Character, was: Sheet) -> Health:
        return hit_points.resized(character, was.full_life)

    def lapsed(self, character: Character) -> Sequence[Effect]:
        unheld = (each for each in character.effects if not standing.holds(character, each))
        return [*conditions.lapsed(character), *unheld]

    def effects_in_force(self, character: Character) -> Sequence[Effect]:
        return standing.in_force(character)

    def effects_called(self, character: Character, name: str) -> list[Effect]:
        return conditions.effects_called(character, name)

    def healed(self, character: Character, points: int) -> Health:
        if character.status == "dead" or standing.has_rule(
            standing.facing(character), "no healing"
        ):
            return character.health
        return hit_points.healed(character, points)

    def healing_for(self, target: Character, pool: Pool, points: int) -> int:
        return int(pool.bounds()[1]) if standing.has_rule(target, "maximum healing") else points

    def is_immune(self, character: Character, effect: str) -> bool:
        return conditions.is_immune(standing.facing(character), effect)

    def parent_effect(self, source: Character, effect: Effect) -> str:
        return conditions.parent_effect(source, effect)

    def sustains(self, source: Character, effect: Effect) -> bool:
        return super().sustains(source, effect) and conditions.keeps_a_grip(source, effect)

    # Checks

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        if not (isinstance(sheet, FifthSheet) and first):
            return []
        rolls = dict.fromkeys((*sheet.skills, *d20.SAVES, *d20.ROLLS))
        return [*(Stat(name, f"{d20.bonus(sheet, name):+}") for name in rolls), *_OWN_ROLLS]

    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        return d20.pool(character, phrase, options)

    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
        return d20.in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        return d20.dc_in_full(target)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        return d20.against(pool, target)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        return d20.modified_term(typed)

    def advantaged_term(self, typed: str) -> str:
        return d20.advantaged_term(typed)

    def initiative(self, character: Character) -> Pool:
        if conditions.is_revised(self):
            character = conditions.ready_or_not(character)
        return d20.named_pool(character, d20.INITIATIVE)

    def precedence(self, character: Character) -> int:
        return d20.dexterity(sheet_of(character))

    def tie_break(self, character: Character) -> Pool:
        return Pool((Term("d20"),))

    # Attacks

    def weapons(self, sheet: Sheet) -> list[str]:
        return actions.names(cast(FifthSheet, sheet))

    def carried_weapons(self, sheet: Sheet) -> dict[str, str]:
        return weapons.carried(cast(FifthSheet, sheet))

    def usual_weapon(self, name: str) -> str:
        return weapons.usual_figures(name)

    def weapon_stats(self, sheet: Sheet, name: str, figures: str) -> str:
        return weapons.stats_for(cast(FifthSheet, sheet), name, figures)

    def action(self, character: Character, name: str) -> Action:
        sheet = sheet_of(character)
        written = actions.by_name(sheet).get(name)
        return as_action(sheet, written or SheetAction(name=name, to_hit=0), written=bool(written))

    def attack_check(self, attacker: Character, target: Character, attack: AttackStep) -> Check:
        if conditions.is_revised(self):
            attacker = conditions.held_off(attacker, target)
        return combat.attack_check(attacker, target, attack)

    def passes(self, doer: Character | None, target: Character, test: str) -> bool:
        return criteria.passes(doer, standing.facing(target), test)

    def armed(self, attacker: Character, target: Character, attack: AttackStep) -> AttackStep:
        return combat.armed(attacker, target, attack)

    def save_for(self, doer: Character | None, target: Character, save: SaveStep) -> SaveStep:
        return combat.save_for(doer, target, save)

    def is_close(self, attack: AttackStep) -> bool:
        return attack.reach != "ranged" and combat.is_close(attack)

    def hit_damage(
        self, attacker: Character, target: Character, attack: AttackStep, *, great: bool
    ) -> Pool:
        return combat.hit_damage(attacker, target, attack, critical=great)

    def damage_pool(self, doer: Character | None, name: str, step: DamageStep) -> Pool:
        return combat.damage_pool(step.parts)

    def save_check(self, target: Character, save: SaveStep, roll: str) -> Check:
        return combat.save_check(target, save, roll)

    def best_save(self, target: Character, save: SaveStep) -> str:
        return combat.best_save(target, save)

    def impact(self, target: Character, step: DamageStep) -> Impact:
        return combat.impact(target, step)

    def unplayed_defences(self, character: Character) -> str:
        return sheet_of(character).unplayed_resiliences

    def tactics(self, character: Character) -> Sequence[Tactic]:
        return tactics.tactics(character, self.weapon(character), self.setting("edition"))

    def main_threat_left_out(self, side: Sequence[Character]) -> Sequence[Character]:
        return tactics.main_threat_left_out(
            [(one, self.weapon(one)) for one in side], self.setting("edition")
        )

    def left_out_of_forecast(self, character: Character) -> Sequence[str]:
        return tactics.left_out(character, self.weapon(character), self.setting("edition"))

    def entering_a_forecast(self, character: Character) -> Character:
        return tactics.entering(character)

    def forecast_facts(self, fighters: Sequence[Character]) -> tuple[str, dict[str, object]]:
        return worth.facts(fighters)
