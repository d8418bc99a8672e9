"""Cortex's answers to what the desk asks of a game."""

from functools import cached_property
from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted
from gmdesk.engine.damage import Damage, Impact, Life
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rules import Actor, Attack, Defence, HouseRule, Options, Rules, Section, Swing
from gmdesk.sheets.ladder import life_points, rating_at
from gmdesk.sheets.limits import MOST_PLOT_POINTS
from gmdesk.sheets.sheet import Armor, DamageKind, Sheet, Trait, Weapon
from gmdesk.sheets.skills import GENERAL_SKILLS
from gmdesk.systems.cortex.combat import HELPLESS_DEFENCE, Fighter
from gmdesk.systems.cortex.difficulty import EXTRAORDINARY_MARGIN, LEVELS, Level, level_named
from gmdesk.systems.cortex.pools import PoolBuilder, attribute
from gmdesk.systems.cortex.ratings import DERIVED, Known, known_skills, rating_named


class Cortex(Rules):
    name = "cortex"
    title = "Cortex"
    life_word = "Life Points"
    house_rules: ClassVar = {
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
    fists = Weapon("Fists", "d0", pool=("Strength", "Unarmed Combat"))
    foreign_options = ("again",)
    common_skills = GENERAL_SKILLS
    plot_points = True
    one_action = True
    levels = tuple(level.name for level in LEVELS)
    defences = ("dodge", "block", "surprised")
    modifier_example = "agi -1"

    def hampered(self, life: Life, damage: Damage) -> bool:
        return 2 * damage.wounds >= life.points and self.setting("wound-penalty") == "on"

    @cached_property
    def _known(self) -> Known:
        return known_skills(self.sheets)

    def _builder(self, actor: Actor | None) -> PoolBuilder:
        return self._builder_knowing(actor, self._known)

    def _builder_knowing(self, actor: Actor | None, known: Known) -> PoolBuilder:
        if actor is None:
            return PoolBuilder(None, known)
        life = self.life(actor.sheet)
        seen = actor.damage if actor.seen_damage is None else actor.seen_damage
        return PoolBuilder(
            actor, known, self.hampered(life, actor.damage), self.hampered(life, seen)
        )

    def _fighter(self, actor: Actor, weapon: str = "") -> Fighter:
        return Fighter(actor, self._builder(actor), self.weapon(actor, weapon))

    def pool(self, actor: Actor | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        builder = self._builder(actor)
        return builder.build(builder.read(phrase), options, botches=aimed or actor is not None)

    def in_full(self, actor: Actor | None, phrase: Phrase) -> Phrase:
        return self._builder(actor).in_full(phrase)

    def target_in_full(self, target: Phrase) -> str:
        level = level_named(target)
        return level.name or str(level.difficulty)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            return Check(pool, target, Standard(equal="tie", extraordinary=EXTRAORDINARY_MARGIN))
        return self.at_level(pool, level_named(target))

    def at_level(self, pool: Pool, level: Level) -> Check:
        if level.difficulty is None:
            return Check(Pool(), None, Standard(level.name, automatic=True))
        rule = self.setting("difficulty")
        standard = Standard(
            level.name,
            equal="success" if rule == "meet" else "failure",
            house_rule=f"difficulty {rule}",
            extraordinary=EXTRAORDINARY_MARGIN,
        )
        return Check(pool, level.difficulty, standard)

    def attack(self, attacker: Actor, target: Actor, swing: Swing, options: Options) -> Attack:
        return self._fighter(attacker, swing.weapon).attack(self._fighter(target), swing, options)

    def initiative(self, actor: Actor) -> Pool:
        return self._unskilled(actor, *DERIVED["Initiative"])

    def tie_break(self, actor: Actor) -> Pool:
        return self._unskilled(actor, "Agility")

    def _unskilled(self, actor: Actor, *attributes: str) -> Pool:
        slots = [slot for name in attributes for slot in attribute(name, actor.sheet)]
        return self._builder_knowing(actor, ()).build(slots, botches=False)

    def life(self, sheet: Sheet) -> Life:
        return Life(life_points(sheet), mortal=True)

    def impact(self, kind: DamageKind, armor: Armor) -> Impact:
        return Impact(kind, armor)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        if not typed:
            return ""
        rating = rating_named(typed, sheet, self._known, None)
        if rating.kind == "derived":
            raise Refusal(f"Steps land on an Attribute, Skill or Trait, not on {rating.name}.")
        return rating.name

    def terms(self, sheet: Sheet | None) -> list[Section]:
        if sheet is None:
            return []
        attributes = sheet.attributes
        derived = {name: "+".join(attributes[a] for a in pair) for name, pair in DERIVED.items()}
        return [
            Section("Attributes", tuple((name, dice, "") for name, dice in attributes.items())),
            Section("Skills", tuple((s.name, s.rating, s.general) for s in sheet.skills)),
            Section("Assets", _trait_rows(sheet.assets)),
            Section("Complications", _trait_rows(sheet.complications)),
            Section("Derived", tuple((name, dice, "") for name, dice in derived.items())),
        ]

    def fighting(self, actor: Actor) -> list[Section]:
        weapons = []
        for weapon in self.weapons(actor.sheet).values():
            fighter = self._fighter(actor, weapon.name)
            try:
                pool = fighter.builder.build(fighter.weapon_slots(), Options(force=True)).notation
            except Refusal:
                pool = "no pool"
            kind = "" if weapon.kind == "B" else f" {weapon.kind}"
            weapons.append((weapon.name, pool, f"{weapon.damage}{kind} damage"))
        defences = []
        open_to: tuple[Defence, ...] = ("innate", "dodge", "block")
        for defence in open_to[:1] if actor.helpless else open_to:
            name, against = self._fighter(actor).defence(
                Swing(defence=defence), ranged=False, force=True
            )
            dice = against.notation if isinstance(against, Pool) else str(against)
            defences.append(((name or defence).capitalize(), dice, ""))
        return [Section("Weapons", tuple(weapons)), Section("Defences", tuple(defences))]

    @staticmethod
    def describe(damage: Damage) -> str:
        stun = [f"{damage.stun} Stun"] if damage.stun else []
        wounds = [counted(damage.wounds, "Wound")] if damage.wounds else []
        return " ".join(stun + wounds) or "no damage"

    @staticmethod
    def reference() -> list[tuple[str, list[tuple[str, ...]]]]:
        levels = [
            (
                level.name,
                str(level.difficulty or "automatic"),
                str(level.difficulty + EXTRAORDINARY_MARGIN if level.difficulty else "–"),
                str(level.threshold),
            )
            for level in LEVELS
        ]
        defences = [
            ("Helpless", str(HELPLESS_DEFENCE), "none"),
            ("Innate", "Agility", "none"),
            ("Dodge", "Agility + Athletics", "the action"),
            ("Block (not ranged)", "Agi or Str + Melee or Unarmed", "the action"),
        ]
        costs = [
            (str(points), f"{rating_at(points)}, at least {points}", f"+{points}")
            for points in range(1, MOST_PLOT_POINTS + 1)
        ]
        return [
            ("Difficulty", [("Level", "Difficulty", "Extraordinary", "Threshold"), *levels]),
            ("Defences", [("Defence", "Number to reach", "Cost"), *defences]),
            ("Plot Points", [("Points", "Before a roll, or to soak", "After a roll"), *costs]),
        ]


def _trait_rows(traits: tuple[Trait, ...]) -> tuple[tuple[str, str, str], ...]:
    return tuple((trait.name, trait.rating, trait.note) for trait in traits)
