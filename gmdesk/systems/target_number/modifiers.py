"""What an effect adds to a character's rolls and scores, for as long as it lasts."""

from typing import cast

from gmdesk.base.values import replace
from gmdesk.engine.character import Character, Effect, Modifier
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.systems.target_number.sheet import TargetNumberSheet

DAMAGE = "damage"
EVADE = "Evade"
CHECKS = "Checks"
"""Every Skill, Resistance and Knockout Check."""
EVERY_ROLL = ""
"""What a modifier that names nothing lands on: to-Hit and all the Checks."""


def sheet_of(one: Character) -> TargetNumberSheet:
    return cast(TargetNumberSheet, one.sheet)


def landing_on(one: Character | None, *terms: str) -> list[tuple[Modifier, Effect]]:
    return [(each, effect) for each, effect in one.modifiers if each.term in terms] if one else []


def modified(pool: Pool, lasting: list[tuple[Modifier, Effect]]) -> Pool:
    """Each modifier is a term under its effect's name, so that the arithmetic shows it."""
    terms = (
        Term(
            str(abs(each.amount)),
            effect.name,
            sign=1 if each.amount > 0 else -1,
            public_label=effect.name if effect.public else "",
        )
        for each, effect in lasting
    )
    private = pool.private or any(not effect.public for _, effect in lasting)
    return replace(pool, terms=(*pool.terms, *terms), private=private)


def evade(one: Character) -> int:
    return sheet_of(one).evade + sum(each.amount for each, _ in landing_on(one, EVADE))
