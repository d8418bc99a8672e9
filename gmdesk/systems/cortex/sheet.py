"""A Cortex character. Ratings are dice from the ladder, such as `d12+d2`."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.sheet import Sheet
from gmdesk.systems.cortex.ladder import highest

ATTRIBUTES = ("Agility", "Strength", "Vitality", "Alertness", "Intelligence", "Willpower")
PLOT_POINTS = "plot_points"
"""Their key among the counters."""
MOST_PLOT_POINTS = 12

DamageKind = Literal["B", "S", "W"]
"""Basic, Stun or Wounds."""


class Skill(Value, frozen=True):
    name: str
    rating: str
    general: str = ""
    """For a Specialty, the General Skill that it falls under."""

    @property
    def full_name(self) -> str:
        return f"{self.general}/{self.name}" if self.general else self.name


class Trait(Value, frozen=True):
    name: str
    rating: str = ""
    """Empty for a Trait that is only a reminder."""
    note: str = ""


class Weapon(Value, frozen=True):
    name: str
    damage: str
    kind: DamageKind = "B"
    pool: tuple[str, ...] = ()
    """The names of the Attribute and Skill that it attacks with."""


class Armor(Value, frozen=True):
    points: int = 0
    kind: DamageKind = "B"

    def __str__(self) -> str:
        return f"{self.points}{self.kind if self.points and self.kind != 'B' else ''}"


class CortexSheet(Sheet, frozen=True, tag="cortex"):
    lethal_track = "wounds"

    attributes: dict[str, str] = {}
    """All six `ATTRIBUTES`, in that order."""
    skills: tuple[Skill, ...] = ()
    assets: tuple[Trait, ...] = ()
    complications: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: Armor = Armor()
    life_points: int | None = None
    """As stated, which wins over the derived value."""

    @property
    def full_life(self) -> int:
        if self.life_points is not None:
            return self.life_points
        return highest(self.attributes["Vitality"]) + highest(self.attributes["Willpower"])
