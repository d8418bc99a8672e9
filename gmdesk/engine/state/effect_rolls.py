"""What effects do to a roll: their terms, whether it is private, and what it uses up."""

from collections.abc import Callable
from contextlib import suppress
from typing import overload

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.steps import Effect, Modifier
from gmdesk.engine.state.character import Character


def with_effects(pool: Pool, character: Character | None, *terms: str, sign: int = 1) -> Pool:
    """Adds each modifier that lands on one of `terms`, under its effect's name."""
    found = character.modifiers(*terms) if character else []
    added = tuple(term_of(each, effect, sign) for each, effect in found)
    return replace(pool, terms=pool.terms + added) if added else pool


def term_of(modifier: Modifier, effect: Effect, sign: int = 1) -> Term:
    return Term(
        modifier.dice or str(abs(modifier.amount)),
        effect.name,
        sign if modifier.amount > 0 else -sign,
        public_label=effect.name if effect.public else "",
    )


def with_wards(check: Check, target: Character, term: str) -> Check:
    """For effects on a fixed target, such as armor. Their dice come off the attacker's roll."""
    assert isinstance(check.target, int)
    wards = target.modifiers(term)
    dice = tuple(term_of(each, effect, -1) for each, effect in wards if each.dice)
    number = check.target + sum(each.amount for each, _ in wards if not each.dice)
    return Check(replace(check.pool, terms=check.pool.terms + dice), number, check.standard)


@overload
def described(describe: Callable[..., Pool], *people: Character | None) -> Pool: ...
@overload
def described(describe: Callable[..., Check], *people: Character | None) -> Check: ...
def described(describe: Callable[..., Pool | Check], *people: Character | None) -> Pool | Check:
    """Asks the game for a roll, then marks whether a secret changed it and which effects it uses
    up.

    It is private if it would differ for the people as the players know them. It uses up each
    effect for one roll without which it would differ.
    """
    truth = describe(*people)
    if not any(each and (each.effects or each.has_unseen_changes) for each in people):
        return truth
    used = tuple(
        (character.id, effect.name)
        for character in filter(None, people)
        for effect in character.effects
        if effect.once
        if truth
        != describe(*(character.without(effect) if it is character else it for it in people))
    )
    known, seen = tuple(each and each.known for each in people), truth
    if known != people:
        with suppress(Refusal):  # The players may think that someone cannot do this at all.
            seen = describe(*known)
    if isinstance(truth, Pool):
        return _marked(truth, truth != seen, used)
    assert isinstance(seen, Check)
    target, private = truth.target, truth.pool != seen.pool
    if isinstance(target, Pool):
        target = _marked(target, target != seen.target, ())
    elif isinstance(seen.target, int):
        private |= target != seen.target
    return Check(_marked(truth.pool, private, used), target, truth.standard)


def _marked(pool: Pool, private: bool, used: tuple[tuple[str, str], ...]) -> Pool:
    return replace(pool, private=pool.private or private, uses_up=pool.uses_up + used)
