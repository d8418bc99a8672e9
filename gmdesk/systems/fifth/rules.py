"""What the engine asks of a game, as fifth edition answers it."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from gmdesk.base.errors import Refusal
from gmdesk.dice import Effort
from gmdesk.engine.character import Character, Effect
from gmdesk.engine.damage import Damage, Health
from gmdesk.engine.declarations import HouseRule, RollKind, Section, Stat, Tactic, Track
from gmdesk.engine.rolls.check import Attack, Check
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Options, Rules, Swing
from gmdesk.engine.sheet import Sheet, SheetFormat
from gmdesk.systems.fifth import actions, conditions, d20, hit_points, sheet_view
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import LEGENDARY_ACTIONS

_OWN_ROLLS = (
    Stat("Death save", typed="death"),
    Stat("Concentration"),
    Stat("Hit Dice", typed="hd"),
)


class FifthRules(Rules):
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
    house_rules = {
        "hit-points": HouseRule(("average", "rolled"), "The Hit Points of numbered copies")
    }
    levels = tuple(d20.LEVELS)
    names_weapons = True
    forecast_tactics = (
        "Everyone uses a recharging or limited action when they can, and otherwise Multiattack or"
        " the attack in hand, on a random enemy. An area catches half of the enemies. Conditions,"
        " healing and death saves are left out."
    )
    # An attack or a forced save has consequences, which only `fix` can take back.
    roll_kinds = {
        **dict.fromkeys(("attack", "save"), RollKind(is_attempt=True)),
        "death save": RollKind(is_attempt=True, against_death=True),
        "concentration": RollKind("saves to keep concentrating", is_attempt=True),
        "repeated save": RollKind("saves again", is_attempt=True),
        "hit dice": RollKind("spends Hit Dice"),
        "waking": RollKind("lies stable"),
    }
    wording = {
        "great": "critical",
        "Great": "Critical",
        "great hit": "critical hit",
        "great success": "critical",
        "botch": "natural 1",
        **{f"exhaustion {level}": f"at exhaustion level {level}" for level in range(1, 7)},
    }

    # Sheets

    @staticmethod
    def sheet_format() -> SheetFormat[Any]:
        from gmdesk.systems.fifth.statblock.format import FORMAT

        return FORMAT

    def sections(self, one: Character, *, fighting: bool) -> list[Section]:
        return sheet_view.sections(one, fighting=fighting)

    def headline(self, sheet: Sheet) -> list[str]:
        return sheet_view.headline(cast(FifthSheet, sheet))

    def character_facts(self, one: Character) -> dict[str, Any]:
        return sheet_view.facts(one)

    def copied(self, sheet: Sheet, roll: Callable[[Pool], int]) -> Sheet:
        if self.setting("hit-points") == "average":
            return sheet
        return hit_points.with_rolled_hit_points(cast(FifthSheet, sheet), roll)

    def guard(self, sheet: Sheet) -> str:
        return sheet_view.guard(cast(FifthSheet, sheet))

    # Hit Points and conditions

    def wounded(self, one: Character, damage: Damage, *, critical: bool) -> Health:
        return hit_points.wounded(one, damage, critical=critical)

    @staticmethod
    def lost_maximum(one: Character) -> int:
        return one.sheet.full_life - hit_points.maximum(one)

    def killed(self, one: Character) -> Health:
        return hit_points.killed(one)

    def resized(self, one: Character, was: Sheet) -> Health:
        return hit_points.resized(one, was.full_life)

    def lapsed(self, one: Character) -> Sequence[Effect]:
        return conditions.lapsed(one)

    # Checks

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        if not (isinstance(sheet, FifthSheet) and first):
            return []
        rolls = dict.fromkeys((*sheet.skills, *d20.SAVES, *d20.ROLLS))
        return [*(Stat(name, f"{d20.bonus(sheet, name):+}") for name in rolls), *_OWN_ROLLS]

    def pool(self, one: Character | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        return d20.pool(one, phrase, options)

    def in_full(self, one: Character | None, phrase: Phrase) -> Phrase:
        return d20.in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        return d20.dc_in_full(target)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        return d20.against(pool, target)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        return d20.modified_term(typed)

    def initiative(self, one: Character) -> Pool:
        return d20.named_pool(one, d20.INITIATIVE)

    def precedence(self, one: Character) -> int:
        return d20.dexterity(d20.sheet_of(one))

    def tie_break(self, one: Character) -> Pool:
        return Pool((Term("d20"),))

    # Attacks

    def weapons(self, sheet: Sheet) -> list[str]:
        return actions.names(cast(FifthSheet, sheet))

    def attack(
        self, attacker: Character, target: Character, swing: Swing, options: Options
    ) -> Attack:
        raise Refusal(
            "In these rules an attack is one of a sheet’s actions. Use: attack WHO TARGET"
        )

    def tactics(self, one: Character) -> Sequence[Tactic]:
        from gmdesk.systems.fifth import tactics  # Only a forecast needs them.

        return tactics.tactics(one, self.weapon(one))

    def blows(
        self, attacker: Character, target: Character, weapon: str, effort: Effort
    ) -> tuple[dict[Damage, int], int]:
        from gmdesk.systems.fifth import tactics

        return tactics.blows(attacker, target, weapon, effort)

    def main_threat_left_out(self, side: Sequence[Character]) -> Sequence[Character]:
        from gmdesk.systems.fifth import tactics

        return tactics.main_threat_left_out([(one, self.weapon(one)) for one in side])

    def left_out_of_forecast(self, one: Character) -> Sequence[str]:
        from gmdesk.systems.fifth import tactics

        return tactics.left_out(one, self.weapon(one))
