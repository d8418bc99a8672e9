"""A judged roll in the GM's words, in as few columns as will show every die."""

import re

from gmdesk.base.spans import AnyText, Role, Span, joined, span
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.check import Band, Standard
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.sheets.damage import Impact
from gmdesk.engine.state.rules import Rules
from gmdesk.views.words.arithmetic import OUTCOME_ROLES, arithmetic, outcome_words, thrown

_TURNED: dict[Role, Role] = {"good": "bad", "great": "dire", "bad": "good", "dire": "great"}

_SPEAKS_FOR_ITSELF = re.compile(r"[0-9]+|1?d[0-9%]+\[[0-9]+\]")


def _short_sum(roll: Roll, *, labels: bool) -> Span:
    """A lone die needs no sum."""
    shown = [each for each in roll.shown if each != "d0"]
    lone = len(shown) == 1 and _SPEAKS_FOR_ITSELF.fullmatch(shown[0]) and not roll.bonus
    return thrown(roll, labels=labels) if lone else arithmetic(roll, labels=labels)


def defence_text(standard: Standard, number: int | None) -> str:
    """`Guard 14`, or `3 (asleep)`."""
    if standard.name_is_reason:
        return f"{number} ({standard.name})"
    return f"{standard.name} {number}".strip()


def contest_text(result: Result, rival: AnyText) -> Span:
    """The roll and what it was against. An attack's ratings go unnamed: they seldom vary."""
    return span(_contest(result, rival), asides(result))


def asides(result: Result) -> Span:
    """Why the dice of either side were as they were."""
    theirs = result.opposition.pool.remark if result.opposition else ""
    return Span(result.roll.pool.aside + (f" (against {theirs})" if theirs else ""), "dim")


def _contest(result: Result, rival: AnyText) -> Span:
    labels = not result.strike
    own, name = arithmetic(result.roll, labels=labels), result.standard.name
    if theirs := result.opposition:
        whose = name if result.strike else rival and span(rival, "’s")
        parts = (own, "vs", whose, _short_sum(theirs, labels=labels))
        botch = " (botch)" if theirs.botch else ""
        return span(joined(" ", filter(None, parts)), result.standard.direction, botch)
    if result.strike:
        return span(own, f" vs {defence_text(result.standard, result.target)}")
    if result.target is None:
        return own
    # A group's lines stand one under another, and read best when none has to fold.
    named = name and not result.group
    target = f"{name} {result.target}" if named else result.target
    return span(own, f" vs {target}{result.standard.direction}")


def verdict(rules: type[Rules], result: Result) -> str:
    """The outcome in words, with its margin."""
    outcome, standard, by = result.outcome, result.standard, abs(result.margin or 0)
    if outcome is None:
        return result.band
    if result.work:
        return "done" if result.succeeded else outcome
    word = outcome_words(rules, outcome, attack=result.strike is not None)
    if result.margin is None or outcome in ("botch", "tie") or standard.ruled:
        return word
    if standard.of_natural(result.roll.natural):
        return f"{word}, natural {result.roll.natural}"
    if standard.margin_word and result.succeeded:
        return f"{word}, {standard.margin_word} {by}"
    if by == 0 and standard.own_targets:
        return f"{word} on an equal margin"
    if by == 0 and standard.house_rule:
        return f"{word}, since a tie is {'enough' if result.succeeded else 'not enough'}"
    if outcome == "failure" and result.needed is not None:
        # The target must be beaten, so making up the margin would not have been enough.
        needed = f"needed {result.needed}"
        brief = result.group and not result.opposition
        return f"{word}, {needed}" if brief else f"{word} by {by}, {needed}"
    return f"{word} by {by}" if by else f"{word} on an equal total"


def bands_text(bands: tuple[Band, ...]) -> str:
    """`miss, mixed from 7, hit from 10`."""
    return ", ".join(
        each.name if each.least is None else f"{each.name} from {each.least}" for each in bands
    )


def armor_text(impact: Impact) -> str:
    """`2`, with the initial of its track if it stops only one kind of damage."""
    return f"{impact.armor}{impact.armor_kind[:1].upper()}"


def damage_text(rules: type[Rules], result: Result, strike: Strike, roll: Roll) -> Span:
    """`margin 6 + Longsword d8[6] - armor 2`."""
    impact = strike.impact
    added: list[AnyText] = [f"margin {result.margin}"] if impact.margin_hurts else []
    if strike.pool.bounds() != (0, 0):
        added.append(span(thrown(roll), f" {impact.kind[0].upper()}" if impact.kind else ""))
    return span(
        joined(" + ", added),
        f" → {strike.workings}" if strike.workings else "",
        f" - armor {armor_text(impact)}" if impact.armor else "",
        f" - {rules.say('absorbed')} {strike.absorbed}" if strike.absorbed else "",
        f" - healed {strike.healed.total}" if strike.healed else "",
    )


def for_the_party(entry: Entry, who: str, role: Role) -> Role:
    """Colour says whether it is good for the party, so a foe's critical hit is dire."""
    person = entry.people.get(who)
    is_a_foe = person and not person.pc and person.side == "foe"
    return _TURNED.get(role, role) if is_a_foe else role


def outcome_role(entry: Entry, result: Result) -> Role:
    role = OUTCOME_ROLES.get(result.outcome or "tie", "warning")
    return for_the_party(entry, result.who, role)
