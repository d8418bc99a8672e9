"""What foes are worth in XP, and how hard that makes them for a party, by SRD 5.2's budgets."""

from collections.abc import Iterable, Sequence
from typing import cast

from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.sheet import FifthSheet

_XP = dict(
    zip(
        ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31))),
        (
            *(10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
            *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
            *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
        ),
        strict=True,
    )
)
BUDGETS = {
    "low": (
        *(50, 100, 150, 250, 500, 600, 750, 1_000, 1_300, 1_600),
        *(1_900, 2_200, 2_600, 2_900, 3_300, 3_800, 4_500, 5_000, 5_500, 6_400),
    ),
    "moderate": (
        *(75, 150, 225, 375, 750, 1_000, 1_300, 1_700, 2_000, 2_300),
        *(2_900, 3_700, 4_200, 4_900, 5_400, 6_100, 7_200, 8_700, 10_700, 13_200),
    ),
    "high": (
        *(100, 200, 400, 500, 1_100, 1_400, 1_700, 2_100, 2_600, 3_100),
        *(4_100, 4_700, 5_400, 6_200, 7_800, 9_800, 11_700, 14_200, 17_200, 22_000),
    ),
}
"""For one hero, by their level."""


def _sheet(character: Character) -> FifthSheet:
    return cast(FifthSheet, character.sheet)


def xp_of(foes: Iterable[Character]) -> int:
    return sum(
        _XP.get(_sheet(each).challenge, 0) for each in foes if not each.effects_named("summoned")
    )


def difficulty(xp: int, heroes: Sequence[Character]) -> str | None:
    """None if a hero's sheet does not tell their level."""
    levels = [_sheet(each).level or len(_sheet(each).hit_die_sizes) for each in heroes]
    if not all(levels):
        return None
    holding = (
        name
        for name, row in BUDGETS.items()
        if xp <= sum(row[min(n, len(row)) - 1] for n in levels)
    )
    return next(holding, "deadly")


def facts(fighters: Sequence[Character]) -> tuple[str, dict[str, object]]:
    xp = xp_of(each for each in fighters if each.side == "foe")
    hard = difficulty(xp, [each for each in fighters if each.pc]) if xp else None
    said = f"The foes are worth {xp:,} XP{f': {hard} difficulty' if hard else ''}." if xp else ""
    return said, {"xp": xp, "difficulty": hard}
