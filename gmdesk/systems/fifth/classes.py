"""The twelve classes' figures: Hit Dice, saves and spell slots. Their features are in
`editions`."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple


class Class(NamedTuple):
    hit_die: int
    saves: tuple[str, str]
    casts_by: str = ""
    slots: Literal["", "full", "half", "pact"] = ""


CLASSES = {
    "barbarian": Class(12, ("Strength", "Constitution")),
    "bard": Class(8, ("Dexterity", "Charisma"), "Charisma", "full"),
    "cleric": Class(8, ("Wisdom", "Charisma"), "Wisdom", "full"),
    "druid": Class(8, ("Intelligence", "Wisdom"), "Wisdom", "full"),
    "fighter": Class(10, ("Strength", "Constitution")),
    "monk": Class(8, ("Strength", "Dexterity")),
    "paladin": Class(10, ("Wisdom", "Charisma"), "Charisma", "half"),
    "ranger": Class(10, ("Strength", "Dexterity"), "Wisdom", "half"),
    "rogue": Class(8, ("Dexterity", "Intelligence")),
    "sorcerer": Class(6, ("Constitution", "Charisma"), "Charisma", "full"),
    "warlock": Class(8, ("Wisdom", "Charisma"), "Charisma", "pact"),
    "wizard": Class(6, ("Intelligence", "Wisdom"), "Intelligence", "full"),
}
_ARCANE = ("Fire Bolt", "Magic Missile", "Shield", "Scorching Ray", "Fireball", "Counterspell")
USUAL_SPELLS = {
    "bard": ("Vicious Mockery", "Healing Word", "Thunderwave", "Shatter"),
    "cleric": ("Sacred Flame", "Guiding Bolt", "Healing Word", "Flame Strike"),
    "druid": ("Poison Spray", "Healing Word", "Thunderwave", "Call Lightning"),
    "paladin": ("Cure Wounds",),
    "ranger": ("Cure Wounds",),
    "sorcerer": _ARCANE,
    "warlock": ("Eldritch Blast", "Hellish Rebuke", "Shatter", "Counterspell"),
    "wizard": _ARCANE,
}
"""What a forecast plays, and the desk offers, for a hero whose sheet lists no spells."""
TOP_LEVEL = 20
_SLOTS_COME_AT = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
"""For each level of slot, the caster's levels that bring one more."""
_PACT_SLOTS_COME_AT = (1, 2, 11, 17)


def spell_slots(levels: Mapping[str, int], *, revised: bool) -> tuple[int, ...]:
    """By level, from the first. A warlock's are counted apart."""
    full, half = (
        [level for name, level in levels.items() if CLASSES[name].slots == kind]
        for kind in ("full", "half")
    )
    if not revised:
        half = [level for level in half if level > 1]
    rounds_up = revised or (len(half) == 1 and not full)
    return _slots_at(sum(full) + (sum(half) + rounds_up) // 2)


class CastingLevels(NamedTuple):
    """Levels in a class that may be none of the twelve."""

    level: int
    share: int
    """How many of them count as one of a wizard's."""
    rounds_up: bool


def slots_of_casters(casters: Sequence[CastingLevels]) -> tuple[int, ...]:
    def counted(each: CastingLevels) -> int:
        rounds_up = each.rounds_up or (len(casters) == 1 and each.level >= each.share)
        return (each.level + (each.share - 1) * rounds_up) // each.share

    return _slots_at(sum(map(counted, casters)))


def _slots_at(caster: int) -> tuple[int, ...]:
    counts = (sum(least <= caster for least in each) for each in _SLOTS_COME_AT)
    return tuple(filter(None, counts))


def pact_slots(levels: Mapping[str, int]) -> tuple[int, int]:
    """How many, and their level."""
    warlock = levels.get("warlock", 0)
    return sum(least <= warlock for least in _PACT_SLOTS_COME_AT), min((warlock + 1) // 2, 5)


def improvements(name: str) -> tuple[int, ...]:
    """The levels at which a class raises its scores or takes a feat."""
    return 4, 8, 12, 16, 19, *{"fighter": (6, 14), "rogue": (10,)}.get(name, ())


def usual_hit_points(levels: Mapping[str, int], constitution: int) -> int:
    """A whole die at the first level, and the fixed figure for each one after."""
    dice = [CLASSES[name].hit_die for name, level in levels.items() for _ in range(level)]
    points = [*dice[:1], *(each // 2 + 1 for each in dice[1:])]
    return sum(max(each + constitution, 1) for each in points)
