"""A fifth-edition creature or hero. Names are spelled as in `words`, and dice are notation."""

import re
from typing import Literal, cast

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.sheets.damage import DamagePart, Status
from gmdesk.engine.sheets.sheet import Facet, OwnCounter, Period, Sheet
from gmdesk.engine.sheets.steps import Until
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.classes import CLASSES, USUAL_SPELLS, pact_slots, spell_slots
from gmdesk.systems.fifth.words import (
    HIT_DICE,
    INCAPACITATING,
    LEGENDARY_ACTIONS,
    PACT_SLOTS,
    SKILLS,
    slots_of,
)

Timing = Literal["action", "bonus action", "reaction", "legendary action", "lair action"]
Reach = Literal["melee", "ranged", "melee or ranged"]

_HIT_DICE = re.compile(r"([0-9]{1,3})d([0-9]{1,3})")


class ForcedSave(Value, frozen=True):
    """What an action does to whoever fails a saving throw."""

    ability: str
    dc: int
    damage: tuple[DamagePart, ...] = ()
    half: bool = False
    """A success takes half the damage, and not none."""
    conditions: tuple[str, ...] = ()
    rounds: int = 0
    """How long the conditions last. 0 is until the GM clears them."""
    repeats: bool = False
    """The save is offered again on each of the victim's turns, and a success ends them."""
    until: Until = ""
    """Where in the next turn they end, if they last one round and not as `rounds` would have it."""
    or_ability: str = ""
    """Another that the victim may save with."""

    @property
    def abilities(self) -> str:
        return " or ".join(filter(None, (self.ability, self.or_ability)))


class SheetAction(Value, frozen=True, kw_only=True):
    """An attack if it has `to_hit`. Its `save` then follows a hit, and otherwise stands alone."""

    name: str
    """Without its recharge, its uses or its cost."""
    timing: Timing = "action"
    to_hit: int | None = None
    reach: Reach = "melee"
    is_spell: bool = False
    damage: tuple[DamagePart, ...] = ()
    """Of a hit, in the order written."""
    save: ForcedSave | None = None
    routines: tuple[tuple[str, ...], ...] = ()
    """For Multiattack, or a legendary action that makes an attack: the names of the actions that it
    is made of, in order. Where the creature has a choice there are several, the usual one first."""
    recharge: int = 0
    """The least face of a d6 that brings it back."""
    uses: int = 0
    per: Period = ""
    cost: int = 1
    """In legendary actions."""
    pool: str = ""
    """The name of the counter that it spends, if it shares one with other actions."""
    ammo: str = ""
    text: str = ""
    """All of it, in the sheet's own words."""
    unplayed: str = ""
    """The part of that which the fields above do not hold. It is shown with every result."""
    plays: str = ""
    """A power, in one line. Its `does` takes the place of the figures above."""

    @property
    def counter(self) -> str:
        """The name of the counter of which it spends one, if its uses are limited."""
        return self.pool or (self.name if self.recharge or self.uses else "")


class Trait(Value, frozen=True):
    name: str
    text: str = ""
    uses: int = 0
    per: Period = ""
    plays: str = ""
    """A power, in one line."""
    granted_by: str = ""
    """For a feature that gmdesk has filled in: its class, or `NAMED` if the sheet names it."""


NAMED = "name"


class Resilience(Value, frozen=True):
    """How one type of damage affects a creature."""

    type: str
    level: Literal["immune", "resistant", "vulnerable"]
    unless: tuple[str, ...] = ()
    """Any of these qualities gets past it."""


class FifthSheet(Sheet, frozen=True, tag="5e", kw_only=True):
    helpless_effects = ("surprised", *INCAPACITATING)
    facets = (Facet("challenge", "CR", ("cr", "challenge")), Facet("type", "Type"))

    hit_points: int
    armor_class: int = 10
    armor_note: str = ""
    hit_dice: str = ""
    """`4d8+8`."""
    size: str = ""
    type: str = ""
    """`humanoid (goblinoid)`."""
    alignment: str = ""
    speed: str = ""
    scores: dict[str, int] = {}
    """By ability, for those whose score the sheet gives."""
    modifiers: dict[str, int] = {}
    """By ability, for those that the sheet gives only as a modifier."""
    saves: dict[str, int] = {}
    skills: dict[str, int] = {}
    initiative: int | None = None
    """The whole bonus, if it is not just Dexterity's."""
    passive_perception: int | None = None
    resiliences: tuple[Resilience, ...] = ()
    unplayed_resiliences: str = ""
    """Those that hang on something which the desk cannot know, in the sheet's own words."""
    condition_immunities: tuple[str, ...] = ()
    senses: str = ""
    languages: str = ""
    challenge: str = ""
    """`1/2`, `17`."""
    traits: tuple[Trait, ...] = ()
    actions: tuple[SheetAction, ...] = ()
    legendary_actions: int = 0
    """How many it has each round."""
    spell_slots: tuple[int, ...] = ()
    """By level, from the first, if the sheet gives them."""
    classes: dict[str, int] = {}
    """The level in each. The first gives the saves."""
    spells: tuple[str, ...] = ()
    """Those that a hero has ready, for completion and the forecast."""
    spell_dc: int = 0
    spell_attack: int | None = None
    edition: str = ""
    """That of its features, once it has any."""

    @property
    def full_life(self) -> int:
        return self.hit_points

    def falls_to(self, *, pc: bool) -> Status:
        return "dying" if pc else "dead"

    @property
    def hit_die_sizes(self) -> tuple[int, ...]:
        """One for each Hit Die, the largest first."""
        groups = _HIT_DICE.findall(self.hit_dice) or [
            (level, CLASSES[name].hit_die) for name, level in self.classes.items()
        ]
        sizes = (int(sides) for count, sides in groups for _ in range(int(count)))
        return tuple(sorted(sizes, reverse=True))

    @property
    def entries(self) -> tuple[Trait | SheetAction, ...]:
        return (*self.traits, *self.actions)

    @property
    def level(self) -> int:
        return sum(self.classes.values())

    @property
    def total_level(self) -> int:
        """A hero's Hit Dice also count the levels of classes that gmdesk does not know."""
        is_counted = self.hit_dice and not self.challenge
        return max(self.level, len(self.hit_die_sizes) if is_counted else 0)

    @property
    def proficiency(self) -> int:
        rank = self.total_level or int(self.challenge if self.challenge.isdigit() else 0)
        return 2 + max(rank - 1, 0) // 4

    @property
    def likely_spells(self) -> tuple[str, ...]:
        usual = (name for each in self.classes for name in USUAL_SPELLS.get(each, ()))
        smites = ("Divine Smite",) * ("paladin" in self.classes and self.edition == "2024")
        return tuple(dict.fromkeys((*(self.spells or usual), *smites)))

    def edition_of_spells(self, of_the_table: str) -> str:
        """A hero of 2024 has its spells at any table."""
        return max(self.edition, of_the_table)

    @property
    def slots(self) -> tuple[int, ...]:
        return self.spell_slots or spell_slots(self.classes, revised=self.edition == "2024")

    def own_counters(self) -> tuple[OwnCounter, ...]:
        """One that `Uses:` names takes the place of one that the stat block implies."""
        implied = [
            *(
                _full(each.counter, each.uses or 1, _period(each), each.recharge)
                for each in self.actions
                if each.recharge or each.uses
            ),
            _full(LEGENDARY_ACTIONS, self.legendary_actions, "turn"),
            *(_full(each.name, each.uses, each.per or "long rest") for each in self.traits),
            *(
                _full(slots_of(level), slots, "long rest")
                for level, slots in enumerate(self.slots, 1)
            ),
            _full(PACT_SLOTS, pact_slots(self.classes)[0], "rest"),
            # Only a hero spends them, and a hero has no Challenge.
            _full(HIT_DICE, 0 if self.challenge else len(self.hit_die_sizes), "long rest"),
        ]
        counters = (*(each for each in implied if each.full), *self.uses)
        return tuple({fold(each.name): each for each in counters}.values())

    def modifier(self, ability: str) -> int:
        return self.modifiers.get(ability, (self.scores.get(ability, 10) - 10) // 2)

    def save(self, ability: str) -> int:
        is_trained = self.classes and ability in CLASSES[next(iter(self.classes))].saves
        return self.saves.get(
            ability, self.modifier(ability) + (self.proficiency if is_trained else 0)
        )

    def skill(self, name: str) -> int:
        return self.skills.get(name, self.modifier(SKILLS[name]))


def sheet_of(character: Character) -> FifthSheet:
    """The one that they fight by. Their Hit Points are always those of `character.sheet`."""
    return cast(FifthSheet, character.body)


def _full(name: str, uses: int, per: Period, recharge: int = 0) -> OwnCounter:
    return OwnCounter(name, uses, uses, per, returns_on=recharge)


def _period(action: SheetAction) -> Period:
    """What recharges in a few rounds is surely back by the next fight."""
    return "fight" if action.recharge else action.per or "long rest"


def usual_reach(name: str) -> Reach:
    """For an attack that does not say."""
    shoots = re.search(
        r"(?i)(?:\b|long|short|cross)bow\b|\b(?:sling|dart|blowgun|pistol|musket)\b", name
    )
    return "ranged" if shoots else "melee"
