"""The odds of what is about to be rolled, in words and as data."""

from contextlib import suppress
from fractions import Fraction

from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.copies import family
from gmdesk.engine.damage import Damage
from gmdesk.engine.game import Character, Game
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rules import Attack
from gmdesk.systems.cortex.plot_points import soak_pool, with_plot_die
from gmdesk.views.facts import Facts
from gmdesk.views.gm.histogram import histogram
from gmdesk.views.gm.rolls import defence_text

_POINTS_FOR_BARE_DICE = 6


class OddsReport(Value, frozen=True):
    subject: str
    """The dice that the words resolved to."""
    chances: str
    facts: Facts
    details: tuple[str, ...] = ()


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a false certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"


def _spell(chances: dict[str, Fraction]) -> str:
    """The first always; the others only if they can happen."""
    shown = [pair for index, pair in enumerate(chances.items()) if pair[1] or not index]
    return " · ".join(f"{word} {percent(chance)}" for word, chance in shown)


def _facts(**fractions: Fraction) -> Facts:
    return {name: str(fraction) for name, fraction in fractions.items()}


def _check_facts(found: odds.CheckOdds) -> Facts:
    return _facts(
        success=found.success, extraordinary=found.extraordinary, botch=found.botch, tie=found.tie
    )


def of_check(check: Check, effort: Effort, points: int | None = None) -> OddsReport:
    """With `points`, the Plot Points there are to spend, it goes into detail."""
    if check.target is None and not check.standard.automatic:
        return _of_bare_pool(check.pool, effort, detailed=points is not None)
    found = odds.check_odds(check, effort)
    chances = _spell(
        {
            "success": found.success,
            "extraordinary": found.extraordinary,
            "tie": found.tie,
            "botch": found.botch,
        }
    )
    details: list[str] = []
    if points is not None and check.target is not None:
        with suppress(TooCostly):
            details += histogram(check.pool, effort)
            buys = {
                more: odds.check_odds(replace(check, pool=pool), effort).success
                for more, pool in _further_dice(check.pool, points)
            }
            details += _each_spend("success", buys)
    return OddsReport(str(check), chances, _check_facts(found), tuple(details))


def of_attempts(game: Game, attempts: list[Attempt], effort: Effort, detailed: bool) -> OddsReport:
    if len(attempts) == 1:
        roller = game.characters.get(attempts[0].who)
        points = (roller.plot_points if roller else _POINTS_FOR_BARE_DICE) * game.rules.plot_points
        return of_check(attempts[0].check, effort, points if detailed else None)
    each = {game.characters[one.who].name: of_check(one.check, effort) for one in attempts}
    return OddsReport(
        "Each",
        " · ".join(
            f"{name if family(name) != name else name.split()[0]} "
            + found.chances.partition(" · ")[0].removeprefix("success ")
            for name, found in each.items()
        ),
        {"rolls": [{"who": name} | found.facts for name, found in each.items()]},
        tuple(f"{name}: {found.subject}: {found.chances}" for name, found in each.items()),
    )


def _of_bare_pool(pool: Pool, effort: Effort, *, detailed: bool) -> OddsReport:
    found = odds.reach(pool, effort)
    if found.most is None:
        span = "any total" if found.least is None else f"{found.least} or more"
    else:
        span = f"{found.most} or less" if found.least is None else f"{found.least} to {found.most}"
    details: list[str] = []
    if detailed:
        with suppress(TooCostly):
            details = histogram(pool, effort)
    facts = {"min": found.least, "max": found.most, "mean": str(found.mean)}
    return OddsReport(str(pool), f"{span} · mean {float(found.mean):.1f}", facts, tuple(details))


def of_attack(
    plan: Attack, target: Character, effort: Effort, points: int | None = None
) -> OddsReport:
    found = odds.check_odds(plan.check, effort)
    peril = odds.attack_peril(plan, target.life, target.damage, effort)
    standing, alive = target.status == "ok", target.status != "dead"
    chances = _spell(
        {"hit": found.success, "knock out": peril.knockout * standing, "kill": peril.death * alive}
    )
    details: list[str] = []
    if points is not None:
        with suppress(TooCostly):
            details += histogram(plan.check.pool, effort)
            plans = {
                more: replace(plan, check=replace(plan.check, pool=pool))
                for more, pool in _further_dice(plan.check.pool, points)
            }
            hits = {n: odds.check_odds(each.check, effort).success for n, each in plans.items()}
            downs = {
                n: odds.attack_peril(each, target.life, target.damage, effort).knockout
                for n, each in plans.items()
                if standing
            }
            details += _each_spend("hit", hits) + _each_spend("knock out", downs)
    against = plan.check.target
    if isinstance(against, Pool):
        against_text = f"{plan.check.standard.name or against.terms[0].label} {against.notation}"
    else:
        against_text = defence_text(plan.check.standard, against)
    facts = _check_facts(found) | _facts(knockout=peril.knockout, death=peril.death)
    subject = f"{plan.weapon} {plan.check.pool.notation} vs {against_text}"
    return OddsReport(subject, chances, facts, tuple(details))


def of_soak(one: Character, blow: Damage, spent: int, effort: Effort) -> OddsReport:
    peril = odds.soak_peril(soak_pool(spent), blow, one.life, one.damage, effort)
    chances = _spell({"stays up": 1 - peril.knockout, "dies": peril.death})
    facts = _facts(success=1 - peril.knockout, knockout=peril.knockout, death=peril.death)
    return OddsReport(str(soak_pool(spent)), chances, facts, tuple(soak_choices(one, blow, effort)))


def soak_choices(one: Character, blow: Damage, effort: Effort) -> list[str]:
    """What each spend would do for someone who is down."""
    if one.status == "ok":
        return []
    perils = {
        spent: odds.soak_peril(soak_pool(spent), blow, one.life, one.damage, effort)
        for spent in range(1, one.plot_points + 1)
    }
    lines = []
    if one.status == "dead":
        lines += _each_spend("lives", {n: 1 - peril.death for n, peril in perils.items()})
    lines += _each_spend("stays up", {n: 1 - peril.knockout for n, peril in perils.items()})
    return lines or ["No spend would be enough: 0%"] * bool(perils)


def _further_dice(pool: Pool, points: int) -> list[tuple[int, Pool]]:
    spent = sum(term.floor for term in pool.terms)
    return [(more, with_plot_die(pool, more)) for more in range(spent + 1, points + 1)]


def _each_spend(word: str, chances: dict[int, Fraction]) -> list[str]:
    parts = []
    for points, chance in chances.items():
        parts.append(f"{points}:{percent(chance)}")
        if chance == 1:
            break
    return (
        [f"{word.capitalize()}, by PP spent  {'  '.join(parts)}"] if any(chances.values()) else []
    )
