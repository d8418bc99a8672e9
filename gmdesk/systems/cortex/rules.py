"""What the engine asks of a game, as Cortex answers it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import Damage, DamageStep, Impact, Life
from gmdesk.engine.sheets.declarations import Defence, HouseRule, RollKind, Section, Stat
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Action, AttackStep, Options
from gmdesk.engine.state.character import Character
from gmdesk.systems.cortex import plot_points, sheet_view
from gmdesk.systems.cortex.combat import KINDS, STUN, WOUNDS, Combatant, action_of, weapons_of
from gmdesk.systems.cortex.difficulty import EXTRAORDINARY_MARGIN, LEVELS, Level, level_named
from gmdesk.systems.cortex.plot_points import with_plot_die
from gmdesk.systems.cortex.pools import PoolBuilder, attribute, sheet_of
from gmdesk.systems.cortex.ratings import DERIVED, Known, known_skills, rating_named
from gmdesk.systems.cortex.sheet import ATTRIBUTES, PLOT_POINTS, Armor, CortexSheet

_POINTS_FOR_BARE_DICE = 6


class CortexRules(Combat):
    name = "cortex"
    title = "Cortex"
    sheet_type = CortexSheet
    life_word = "Life Points"
    tracks = (STUN, WOUNDS)
    counters = (plot_points.COUNTER,)
    house_rules = {
        "difficulty": HouseRule(
            ("beat", "meet"), "Whether a total must beat the Difficulty, or only meet it."
        ),
        "initiative": HouseRule(
            ("once", "each-round"), "Whether Initiative is rolled once a fight, or every round."
        ),
        "wound-penalty": HouseRule(
            ("off", "on"), "Every Attribute loses 2 steps while Wounds are half of Life Points."
        ),
    }
    roll_kinds = {
        "soak": RollKind("soaks"),
        "second wind": RollKind("takes a second wind", is_attempt=True),
        "recovery": RollKind("recovers", is_attempt=True, amendable=True, heals=WOUNDS.key),
    }
    defences = {
        "dodge": Defence(active=True, by_one="dodger"),
        "block": Defence(active=True, by_one="blocker"),
        "surprised": Defence(),
    }
    damage_kinds = {
        "stun": STUN.key,
        "wound": WOUNDS.key,
        "wounds": WOUNDS.key,
        **{letter.lower(): track for letter, track in KINDS.items()},
    }
    levels = tuple(level.name for level in LEVELS)
    broad_ratings = ATTRIBUTES
    extra_action_cost = "a step’s cost"
    has_rest = True
    round_seconds = 3
    guard_heading = "Arm"
    wording = {
        "great": "extraordinary",
        "Great": "Extra",
        "great success": "extraordinary success",
        "great hit": "extraordinary hit",
        "absorb": "soak",
        "absorbed": "soak",
        "bonus": "boost",
        "Damage and healing": "Life and Plot Points",
    }

    @property
    def initiative_each_round(self) -> bool:
        return self.setting("initiative") == "each-round"

    def hampered(self, life: Life, damage: Damage) -> bool:
        return 2 * damage[WOUNDS.key] >= life.points and self.setting("wound-penalty") == "on"

    @cached_property
    def _known(self) -> Known:
        return known_skills(cast(Sequence[CortexSheet], self.sheets))

    def _builder(self, character: Character | None) -> PoolBuilder:
        return self._builder_knowing(character, self._known)

    def _builder_knowing(self, character: Character | None, known: Known) -> PoolBuilder:
        if character is None:
            return PoolBuilder(None, known)
        return PoolBuilder(character, known, self.hampered(character.life, character.damage))

    def _combatant(self, character: Character, weapon: str = "") -> Combatant:
        return Combatant(
            character,
            self._builder(character),
            weapons_of(sheet_of(character))[self.weapon(character, weapon)],
        )

    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        builder = self._builder(character)
        return builder.build(builder.parse(phrase), options, botches=aimed or character is not None)

    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
        return self._builder(character).in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        level = level_named(target)
        return level.name or str(level.difficulty)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            return Check(pool, target, Standard(equal="tie", great_from=EXTRAORDINARY_MARGIN))
        return self.at_level(pool, level_named(target))

    def at_level(self, pool: Pool, level: Level) -> Check:
        if level.difficulty is None:
            return Check(Pool(), None, Standard(level.name, automatic=True))
        rule = self.setting("difficulty")
        standard = Standard(
            level.name,
            equal="success" if rule == "meet" else "failure",
            house_rule=f"difficulty {rule}",
            great_from=EXTRAORDINARY_MARGIN,
        )
        return Check(pool, level.difficulty, standard)

    def action(self, character: Character, name: str) -> Action:
        return action_of(weapons_of(sheet_of(character))[name])

    def attack_check(self, attacker: Character, target: Character, attack: AttackStep) -> Check:
        armed = self._combatant(attacker, attack.name)
        return armed.attack_check(self._combatant(target), attack.words, attack.options)

    def hit_damage(
        self, attacker: Character, target: Character, attack: AttackStep, *, great: bool
    ) -> Pool:
        """A rating on the ladder is one term, and the GM may add ratings to it by name."""
        assert attack.damage
        extra = (part.term for part in self._builder(attacker).parse(attack.words.damage))
        return Pool((Term(attack.damage.parts[0].dice, attack.name), *extra))

    def initiative(self, character: Character) -> Pool:
        return self._unskilled(character, *DERIVED["Initiative"])

    def tie_break(self, character: Character) -> Pool:
        return self._unskilled(character, "Agility")

    def _unskilled(self, character: Character, *attributes: str) -> Pool:
        parts = [part for name in attributes for part in attribute(name, sheet_of(character))]
        return self._builder_knowing(character, ()).build(parts, botches=False)

    def weapons(self, sheet: Sheet) -> list[str]:
        return list(weapons_of(cast(CortexSheet, sheet)))

    def carried_weapons(self, sheet: Sheet) -> dict[str, str]:
        """A Specialty is named with its General Skill, which whoever lacks it falls back on."""
        own = cast(CortexSheet, sheet)
        full = {each.name: each.full_name for each in own.skills}
        weapons = (
            replace(it, pool=tuple(full.get(term, term) for term in it.pool)) for it in own.weapons
        )
        return super().carried_weapons(replace(own, weapons=tuple(weapons)))

    def impact(self, target: Character, step: DamageStep) -> Impact:
        armor = sheet_of(target).armor if step.armor else Armor()
        return replace(
            super().impact(target, step), armor=armor.points, armor_kind=KINDS[armor.kind]
        )

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        if not typed:
            return ""
        rating = rating_named(typed, cast(CortexSheet, sheet), self._known, None)
        if rating.kind == "derived":
            raise Refusal(f"Steps land on an Attribute, Skill or Trait, not on {rating.name}.")
        return rating.name

    def better_pools(self, pool: Pool, character: Character | None) -> dict[int, Pool]:
        spent = pool.cost.points if pool.cost else 0
        most = plot_points.held(character) if character else _POINTS_FOR_BARE_DICE
        return {points: with_plot_die(pool, points) for points in range(spent + 1, most + 1)}

    def regained(self, character: Character) -> dict[str, int]:
        listed = plot_points.COUNTER.starting(character.sheet, pc=False)
        points = min(listed // 2, listed - plot_points.held(character))
        return {PLOT_POINTS: points} if points > 0 else {}

    @classmethod
    def sheet_format(cls) -> SheetFormat[Any]:
        from gmdesk.systems.cortex.statblock.format import FORMAT

        return FORMAT

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        return sheet_view.terms(cast(CortexSheet, sheet), first=first) if sheet else []

    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        armed = [self._combatant(character, weapon) for weapon in self.weapons(character.sheet)]
        return sheet_view.sections(self._combatant(character), armed, fighting=fighting)

    def headline(self, sheet: Sheet) -> list[str]:
        return [f"Armor {armor}"] if (armor := self.guard(sheet)) else []

    def guard(self, sheet: Sheet) -> str:
        armor = cast(CortexSheet, sheet).armor
        return str(armor) if armor.points else ""

    def character_facts(self, character: Character) -> dict[str, Any]:
        return sheet_view.facts(sheet_of(character))
