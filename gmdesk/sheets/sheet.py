"""What a stat block says of a character. Ratings are dice notation, such as `d12+d2`."""

from typing import Literal

from gmdesk.base.values import Value

RulesName = str
DamageKind = Literal["B", "S", "W"]
"""Basic, Stun or Wounds."""

ATTRIBUTES = ("Agility", "Strength", "Vitality", "Alertness", "Intelligence", "Willpower")


class Skill(Value, frozen=True):
    name: str
    rating: str
    """On the ladder in Cortex. A target-number Skill of `2 +1` is `2d6+1`."""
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
    """Cortex: the names of the Attribute and Skill that it attacks with."""
    to_hit: int = 0
    again: int | None = None
    """Target-number: the natural from which its to-Hit rolls again."""


class Armor(Value, frozen=True):
    points: int = 0
    kind: DamageKind = "B"

    def __str__(self) -> str:
        return f"{self.points}{self.kind if self.points and self.kind != 'B' else ''}"


class Sheet(Value, frozen=True):
    name: str
    rules: RulesName
    attributes: dict[str, str] = {}
    """Cortex: all six `ATTRIBUTES`, in that order."""
    skills: tuple[Skill, ...] = ()
    assets: tuple[Trait, ...] = ()
    complications: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: Armor = Armor()
    life_points: int | None = None
    """As stated, which wins over the derived value. Target-number Health is always stated."""
    plot_points: int | None = None
    evade: int = 0
    initiative: str = ""
    """Target-number only; Cortex derives it."""
    checks: dict[str, str] = {}
    """Target-number: the dice of the `Resistance` and `Knockout` Checks."""
    notes: str = ""


class Difference(Value, frozen=True):
    """One part of a sheet that has changed. A part that is not there is empty."""

    part: str
    was: str
    now: str

    def __str__(self) -> str:
        if not self.now:
            return f"{self.part} is dropped"
        return f"{self.part} {self.was} → {self.now}" if self.was else f"new {self.part} {self.now}"
