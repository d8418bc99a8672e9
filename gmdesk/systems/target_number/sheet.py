"""A target-number character. Ratings are dice notation."""

from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import Sheet

CHECKS = ("Resistance", "Knockout")


class Skill(Value, frozen=True):
    name: str
    rating: str
    """A Skill of `2 +1` is `2d6+1`."""


class Weapon(Value, frozen=True):
    name: str
    damage: str
    to_hit: int = 0
    again: int | None = None
    """The natural from which its to-Hit rolls again."""
    ammo: str = ""
    """The thing of which each attack uses one."""


class Spell(Value, frozen=True):
    name: str
    damage: str
    """Empty for one that deals none."""
    steps: str = ""
    """What else it does, in words."""

    @property
    def rating(self) -> str:
        return f"{self.damage} ({self.steps})".strip() if self.steps else self.damage


class TargetNumberSheet(Sheet, frozen=True, tag="target-number", kw_only=True):
    health: int
    evade: int = 0
    initiative: str = ""
    skills: tuple[Skill, ...] = ()
    checks: dict[str, str] = {}
    """The dice of the `CHECKS` that the sheet has, in that order."""
    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()

    @property
    def full_life(self) -> int:
        return self.health
