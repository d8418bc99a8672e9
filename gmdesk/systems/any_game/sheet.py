"""A character of any game. All but the name may be missing."""

from typing import cast

from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import Sheet

HIT_POINTS = "Hit Points"
INITIATIVE = "Initiative"


class NamedRoll(Value, frozen=True):
    name: str
    dice: str
    target: int | None = None
    """The usual one, for when the GM gives none."""
    under: bool = False

    @property
    def aim(self) -> str:
        """`under 45`, as it would be typed."""
        return "" if self.target is None else f"{'under' if self.under else 'vs'} {self.target}"

    @property
    def rating(self) -> str:
        return f"{self.dice} {self.aim}".strip()


class AnySheet(Sheet, frozen=True, tag="any"):
    helpless_effects = ()

    hit_points: int = 0
    """0 for someone who has none."""
    initiative: str = ""
    """Dice, or a number."""
    rolls: tuple[NamedRoll, ...] = ()

    @property
    def full_life(self) -> int:
        return self.hit_points

    @property
    def has_life(self) -> bool:
        return self.hit_points > 0


def as_any(sheet: Sheet) -> AnySheet:
    return cast(AnySheet, sheet)
