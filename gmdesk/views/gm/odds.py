"""The odds of what is about to be rolled, in words and as data."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import AnyText, Span
from gmdesk.base.text import counted, listed, with_figure
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.actions.combat import combat_of
from gmdesk.engine.actions.odds import DamageOdds, Outlook, check_of
from gmdesk.engine.moves.attacks import MakeAttack, MakeAttacks
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.state.character import family
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.views.json_data import Facts
from gmdesk.views.words.arithmetic import percent
from gmdesk.views.words.rolls import defence_text

_BARS = " ▁▂▃▄▅▆▇█"
_ROWS = 3
_COLUMNS = 24


class OddsReport(Value, frozen=True):
    subject: str
    """The dice that the words resolved to."""
    chances: str
    facts: Facts
    details: tuple[AnyText, ...] = ()
    brief: str = ""
    """The one figure to give where several characters' odds share a line."""


def chances_text(chances: Mapping[str, Fraction]) -> str:
    """The first always; the others only if they can happen."""
    shown = [pair for index, pair in enumerate(chances.items()) if pair[1] or not index]
    return " · ".join(f"{word} {percent(chance)}" for word, chance in shown)


def exact_facts(**fractions: Fraction) -> Facts:
    return {name: str(fraction) for name, fraction in fractions.items()}


def _check_facts(rules: Rules, found: odds.CheckOdds) -> Facts:
    great = {rules.say("great"): found.great}
    return exact_facts(success=found.success, **great, botch=found.botch, tie=found.tie)


def of_check(
    game: Game, attempt: Attempt, effort: Effort, detailed: bool, success: str = "success"
) -> OddsReport:
    """`success` is what to call one."""
    rules, check = game.rules, attempt.check
    if check.standard.bands:
        return _of_bands(check, effort, detailed)
    if check.target is None and not check.standard.automatic:
        return _of_bare_pool(check.pool, effort, detailed)
    found = odds.check_odds(check, effort)
    others = {rules.say("great"): found.great, "tie": found.tie, "botch": found.botch}
    details: list[AnyText] = []
    if detailed and check.target is not None:
        with suppress(TooCostly):
            details += _histogram(check.pool, effort)
            better = rules.better_pools(check.pool, game.characters.get(attempt.who))
            buys = {
                spend: odds.check_odds(replace(check, pool=pool), effort).success
                for spend, pool in better.items()
            }
            details += by_spend(rules, "succeed", buys)
    chances = chances_text({success: found.success} | others)
    facts = _check_facts(rules, found)
    return OddsReport(str(check), chances, facts, tuple(details), percent(found.success))


def of_attempts(game: Game, attempts: list[Attempt], effort: Effort, detailed: bool) -> OddsReport:
    """Someone who rolls several times has the odds of one roll."""
    rollers = list({each.who: each for each in attempts}.values())
    if len(rollers) == 1:
        one_roll = of_check(game, attempts[0], effort, detailed)
        if attempts[1:]:
            return replace(one_roll, subject=f"Each of {len(attempts)}, {one_roll.subject}")
        return one_roll
    each = {game.characters[one.who].name: of_check(game, one, effort, False) for one in rollers}
    return OddsReport(
        "Each",
        " · ".join(
            with_figure(name if family(name) != name else name.split()[0], found.brief)
            for name, found in each.items()
        ),
        {"rolls": [{"who": name} | found.facts for name, found in each.items()]},
        tuple(f"{name}: {found.subject}: {found.chances}" for name, found in each.items()),
    )


def _of_bands(check: Check, effort: Effort, detailed: bool) -> OddsReport:
    bands, bare = odds.band_odds(check, effort), _of_bare_pool(check.pool, effort, detailed)
    chances = " · ".join(f"{name} {percent(chance)}" for name, chance in bands.items())
    facts = {name: str(chance) for name, chance in bands.items()} | bare.facts
    brief = "/".join(map(percent, bands.values()))
    return OddsReport(bare.subject, chances, facts, (bare.chances, *bare.details), brief)


def _of_bare_pool(pool: Pool, effort: Effort, detailed: bool) -> OddsReport:
    found = odds.total_odds(pool, effort)
    if found.most is None:
        ends = "any total" if found.least is None else f"{found.least} or more"
    else:
        ends = f"{found.most} or less" if found.least is None else f"{found.least} to {found.most}"
    details: list[AnyText] = []
    if detailed:
        with suppress(TooCostly):
            details = _histogram(pool, effort)
    facts = {"min": found.least, "max": found.most, "mean": str(found.mean)}
    chances = f"{ends} · mean {float(found.mean):.1f}"
    return OddsReport(str(pool), chances, facts, tuple(details), ends)


def of_attack(game: Game, move: MakeAttack, effort: Effort, detailed: bool) -> OddsReport:
    rules, (roll,) = combat_of(game), move.plan(game).rolls(game)
    attack, target = roll.action.attack, game.characters[move.target]
    assert attack
    check, knock_out = check_of(game, roll), rules.say("knock out")

    def falls_with(check: Check) -> DamageOdds:
        return Outlook(rules, target, effort).suffer_attack(roll.doer, attack, check).odds()

    found, falls = odds.check_odds(check, effort), falls_with(check)
    chances = {"hit": found.success}
    if target.status == "ok":
        chances[knock_out] = falls.knockout
    if target.status != "dead":
        chances["kill"] = falls.death
    details: list[AnyText] = []
    if detailed:
        with suppress(TooCostly):
            details += _histogram(check.pool, effort)
            better = rules.better_pools(check.pool, game.characters[move.who])
            checks = {n: replace(check, pool=pool) for n, pool in better.items()}
            hits = {n: odds.check_odds(each, effort).success for n, each in checks.items()}
            downs = {
                n: falls_with(it).knockout for n, it in checks.items() if target.status == "ok"
            }
            details += by_spend(rules, "hit", hits) + by_spend(rules, knock_out, downs)
    if isinstance(check.target, Pool):
        names = filter(None, (check.standard.name, *(term.label for term in check.target.terms)))
        against = f"{next(names, '')} {check.target.notation}".strip()
    else:
        against = defence_text(check.standard, check.target)
    facts = _check_facts(rules, found) | exact_facts(knockout=falls.knockout, death=falls.death)
    subject = f"{attack.name} {check.pool.notation} vs {against}"
    return OddsReport(subject, chances_text(chances), facts, tuple(details))


def of_attacks(game: Game, move: MakeAttacks, effort: Effort, detailed: bool) -> OddsReport:
    """Each attack's exact odds as things stand, and their sums, which hold if nobody falls."""
    combat, known = combat_of(game), dict[Hashable, tuple[Fraction, Fraction]]()
    if not (attacks := list(move.plan(game).rolls(game))):
        raise Refusal("None of them can attack.")
    figures, rolls, details = [], [], []
    for each in attacks:
        attack, target = each.action.attack, game.characters[each.targets[0]]
        assert attack
        check = check_of(game, each)
        # Copies of a sheet share their odds.
        key = (
            check,
            combat.pool_for_hit(each.doer, target, attack, great=False),
            attack.damage,
            target.id,
        )
        if key not in known:
            found = Outlook(combat, target, effort).suffer_attack(each.doer, attack, check).odds()
            known[key] = found.hit, found.mean
        hit, mean = known[key]
        figures.append((hit, mean))
        name = each.doer.name
        rolls.append({"who": name, "against": target.name} | exact_facts(success=hit, damage=mean))
        details.append(f"{name} on {target.name}: hit {percent(hit)}")
    chances = [hit for hit, _ in figures]
    hits, damage = sum(chances, Fraction()), sum((mean for _, mean in figures), Fraction())
    span = "–".join(dict.fromkeys(map(percent, (min(chances), max(chances)))))
    names = list(dict.fromkeys(game.characters[each.targets[0]].name for each in attacks))
    whom = listed(names) if len(names) < 3 else counted(len(names), "target")
    return OddsReport(
        f"{counted(len(attacks), 'attack')} on {whom}",
        f"hit {span} · mean {float(hits):.1f} hits, {float(damage):.0f} damage",
        {"rolls": rolls} | exact_facts(hits=hits, damage=damage),
        (*details, "The means are for all the attacks, as if nobody fell.") if detailed else (),
    )


def by_spend(rules: Rules, word: str, chances: Mapping[int, Fraction]) -> list[str]:
    """A line with the chance for each spend of the game's first counter, if any would help."""
    if not any(chances.values()):
        return []
    parts: list[str] = []
    for points, chance in chances.items():
        unit = "" if parts else f" {rules.counters[0].short}"
        parts.append(f"{percent(chance)} for {points}{unit}")
        if chance == 1:
            break
    return [f"To {word}: {', '.join(parts)}"]


def _histogram(pool: Pool, effort: Effort) -> list[AnyText]:
    """A few rows of bars, one column for each total or band of totals."""
    found = odds.total_odds(pool, effort)
    if found.least is None or found.least == found.most:
        return []
    top = found.most if found.most is not None else found.least + 4 * ceil(found.mean - found.least)
    band = ceil((top - found.least + 1) / _COLUMNS)
    starts = range(found.least, top + 1, band)
    weights = [0] * len(starts)
    for total, weight in odds.totals(pool, effort, top).weights.items():
        weights[(min(total, top) - found.least) // band] += weight
    labels = [str(start) for start in starts]
    if found.most is None:
        labels[-1] += "+"
    heights = [-(-weight * _ROWS * 8 // max(weights)) for weight in weights]
    rows = [
        "".join(_BARS[min(max(height - row * 8, 0), 8)] * 2 + " " for height in heights).rstrip()
        for row in reversed(range(_ROWS))
    ]
    every = ceil((max(map(len, labels[:-1])) + 1) / 3)
    axis = "".join(label.ljust(3 * every) for label in labels[::every]).rstrip()
    return [*(Span(row, "dice") for row in rows), axis]
