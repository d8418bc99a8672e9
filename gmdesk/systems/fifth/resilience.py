"""What immunity, resistance and vulnerability make of typed damage."""

from collections.abc import Collection, Iterable

from gmdesk.base.values import Value
from gmdesk.systems.fifth.sheet import FifthSheet

_PETRIFIED_AGAINST = {"poison": {"immune"}}


class Factor(Value, frozen=True):
    """How one type of damage fares against one creature."""

    immune: bool = False
    resistant: bool = False
    vulnerable: bool = False

    def of(self, points: int) -> int:
        """Resistance rounds down before vulnerability doubles."""
        if self.immune:
            return 0
        halved = max(points, 0) // 2 if self.resistant else max(points, 0)
        return halved * 2 if self.vulnerable else halved

    def __str__(self) -> str:
        if self.immune:
            return "immune"
        levels = {"resistant": self.resistant, "vulnerable": self.vulnerable}
        return " and ".join(level for level, applies in levels.items() if applies)


class Taken(Value, frozen=True):
    points: int
    workings: str
    """`7 piercing, resistant: 3 + 2 fire`. Empty for one untyped amount that is taken whole."""


def factor(
    sheet: FifthSheet, type_: str, qualities: Collection[str] = (), *, petrified: bool = False
) -> Factor:
    """`qualities` are the blow's, such as `magical`."""
    levels = {
        str(each.level)
        for each in sheet.resiliences
        if each.type == type_ and not any(quality in qualities for quality in each.unless)
    }
    if petrified:
        levels |= _PETRIFIED_AGAINST.get(type_, {"resistant"})
    return Factor("immune" in levels, "resistant" in levels, "vulnerable" in levels)


def taken(
    sheet: FifthSheet,
    parts: Iterable[tuple[int, str]],
    qualities: Collection[str] = (),
    *,
    petrified: bool = False,
) -> Taken:
    """`parts` are points with their type. Those of one type are added up before any halving."""
    by_type: dict[str, int] = {}
    for points, type_ in parts:
        by_type[type_] = by_type.get(type_, 0) + max(points, 0)
    total, steps = 0, []
    for type_, points in by_type.items():
        met = factor(sheet, type_, qualities, petrified=petrified)
        total += met.of(points)
        step = f"{points} {type_}".strip()
        steps.append(step if met == Factor() else f"{step}, {met}: {met.of(points)}")
    workings = " + ".join(steps)
    return Taken(total, "" if workings == str(total) else workings)
