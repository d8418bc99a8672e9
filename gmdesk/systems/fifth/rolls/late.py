"""What a reaction adds to a roll of which the desk was told only the total."""

from collections.abc import Callable, Sequence

from gmdesk.base.values import replace
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.state.effect_rolls import term_of


def with_late_effects(
    dice: DiceSource, lent: Sequence[Effect], key: str, pool: Pool, call: Callable[[Pool], Roll]
) -> Roll:
    """The total was called before these effects were `lent`, so it cannot have them in it."""
    spent = {name for _, name in pool.uses_up}
    if any(it.name in spent and (it.advantages or "perfect" in it.rules) for it in lent):
        # The called d20 has been judged already, so only the second one can change anything.
        call(pool)
        second = replace(pool, terms=(replace(pool.terms[0], notation="d20"), *pool.terms[1:]))
        return dice.roll_aside(f"{key} again", second)
    terms, late = list(pool.terms), list[Term]()
    for effect in lent:
        for own in dict.fromkeys(term_of(each, effect) for each in effect.modifiers):
            # A term of damage is labelled with its type, and not with its effect.
            alike = (
                it for it in terms[:0:-1] if (it.notation, it.sign) == (own.notation, own.sign)
            )
            if term := next(
                (it for it in alike if it.label == own.label or own.label in spent), None
            ):
                del terms[len(terms) - 1 - terms[::-1].index(term)]
                late.append(own)
    roll = call(replace(pool, terms=tuple(terms)))
    if not late:
        return roll
    bonus = dice.roll_aside(f"{key} late", Pool(tuple(late))).total
    return replace(roll, bonus=bonus, bonus_label=", ".join(dict.fromkeys(it.label for it in late)))
