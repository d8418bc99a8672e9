"""What an effect adds to a character's rolls and scores, for as long as it lasts."""

from gmdesk.base.values import replace
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Actor, Lasting

DAMAGE = "damage"
EVADE = "Evade"
CHECKS = "Checks"
"""Every Skill, Resistance and Knockout Check."""
EVERY_ROLL = ""
"""What a modifier that names nothing lands on: to-Hit and all the Checks."""


def landing_on(actor: Actor | None, *terms: str) -> list[Lasting]:
    return [each for each in actor.lasting if each.modifier.term in terms] if actor else []


def modified(pool: Pool, lasting: list[Lasting]) -> Pool:
    """Each modifier is a term under its effect's name, so that the arithmetic shows it."""
    terms = (
        Term(
            str(abs(each.modifier.amount)),
            each.effect,
            sign=1 if each.modifier.amount > 0 else -1,
            public_label=each.effect if each.public else "",
        )
        for each in lasting
    )
    private = pool.private or any(not each.public for each in lasting)
    return replace(pool, terms=(*pool.terms, *terms), private=private)


def evade(actor: Actor) -> int:
    return actor.sheet.evade + sum(each.modifier.amount for each in landing_on(actor, EVADE))
