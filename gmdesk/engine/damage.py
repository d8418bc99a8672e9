"""Stun and Wounds: how a blow divides into them, and what they do to a character."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.sheets.sheet import Armor, DamageKind

Status = Literal["ok", "knocked-out", "dead"]
STATUSES: tuple[Status, ...] = ("ok", "knocked-out", "dead")
"""From the best to the worst."""


def in_words(status: Status) -> str:
    """`knocked out`, where JSON and saves have `knocked-out`."""
    return status.replace("-", " ")


class Damage(Value, frozen=True):
    stun: int = 0
    wounds: int = 0

    def __add__(self, other: "Damage") -> "Damage":
        return Damage(self.stun + other.stun, self.wounds + other.wounds)

    def __sub__(self, other: "Damage") -> "Damage":
        return Damage(max(self.stun - other.stun, 0), max(self.wounds - other.wounds, 0))

    def __bool__(self) -> bool:
        return self.total > 0

    @property
    def total(self) -> int:
        return self.stun + self.wounds

    def within(self, most: "Damage") -> "Damage":
        return Damage(min(self.stun, most.stun), min(self.wounds, most.wounds))

    def less(self, points: int, kind: DamageKind = "B") -> "Damage":
        """Takes off only Stun, only Wounds, or Wounds first and then Stun."""
        wounds = 0 if kind == "S" else min(points, self.wounds)
        stun = 0 if kind == "W" else min(points - wounds, self.stun)
        return Damage(self.stun - stun, self.wounds - wounds)


class Impact(Value, frozen=True):
    """How a damage roll turns into damage."""

    kind: DamageKind = "B"
    armor: Armor = Armor()
    margin_hurts: bool = False
    """The margin of the hit is Basic damage too."""

    def dealt(self, rolled: int, margin: int = 0) -> Damage:
        rolled = max(rolled, 0)
        basic = margin * self.margin_hurts + rolled * (self.kind == "B")
        damage = Damage(
            stun=(basic + 1) // 2 + rolled * (self.kind == "S"),
            wounds=basic // 2 + rolled * (self.kind == "W"),
        )
        return damage.less(self.armor.points, self.armor.kind) if self.armor.points else damage


class Life(Value, frozen=True):
    points: int
    mortal: bool
    withstood: int = 0
    """Damage that a check has let them stand up to, though it reaches their points."""

    @property
    def falls_at(self) -> int:
        return max(self.points, self.withstood + 1) if self.withstood else self.points

    def status(self, damage: Damage) -> Status:
        if self.mortal and damage.wounds >= self.points:
            return "dead"
        return "knocked-out" if damage.total >= self.falls_at else "ok"
