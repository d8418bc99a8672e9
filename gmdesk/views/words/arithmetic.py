"""The arithmetic and outcome of a roll, as both the GM and the players read them."""

import re
from fractions import Fraction
from functools import lru_cache

from gmdesk.base.spans import AnyText, Role, Span, span
from gmdesk.engine.rolls.check import SUCCESSES, Outcome
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.sheets.damage import Status, in_words
from gmdesk.engine.state.rules import Rules

_DICE_AND_FACES = re.compile(r"(\b\d*d(?:\d+|%|F)[a-z!<>=\d]*+)?\[([-\d,+()→✓✗]+)\]")
OUTCOME_ROLES: dict[Outcome, Role] = {
    "success": "good",
    "great": "great",
    "failure": "bad",
    "botch": "dire",
}
BAND_ROLE: Role = "face"
"""Only the GM knows whether a band is good or bad."""
_CHECK_WORDS = {"great": "great success"}
_ATTACK_WORDS = {"success": "hit", "great": "great hit", "failure": "miss"}


@lru_cache(maxsize=4096)
def _thrown(shown: str) -> Span:
    """A save keeps a term's throw in dice notation, such as `2d6[3,5]+1`."""
    pieces = _DICE_AND_FACES.split(shown)
    parts: list[AnyText] = [pieces[0]]
    for dice, faces, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        parts += (Span(dice or "", "dice"), "[", Span(faces, "face"), "]", rest)
    return span(*parts)


def thrown(roll: Roll, *, labels: bool = True) -> Span:
    """`Might d10[5] + Swords d10[3]`: all that adds up to the total."""
    pool = roll.pool
    bonus = (
        f" {'+' if roll.bonus > 0 else '-'} {abs(roll.bonus)} {roll.bonus_label}"
        if roll.bonus
        else ""
    )
    if roll.shown or not pool.terms:
        return span(pool.spell([_thrown(each) for each in roll.shown], labels=labels), bonus)
    dice = pool.spell([term.notation for term in pool.terms], labels=labels)
    return span(dice, f", called {roll.rolled}{bonus}")


def with_total(parts: AnyText, total: int) -> Span:
    return span(parts, " = ", Span(str(total), "face"))


def arithmetic(roll: Roll, *, labels: bool = True) -> Span:
    """`Might d10[5] + Swords d10[3] = 8`. A total that was only called needs no sum."""
    parts = thrown(roll, labels=labels)
    called = not roll.shown and roll.pool.terms and not roll.bonus
    return parts if called else with_total(parts, roll.total)


def outcome_words(rules: type[Rules], outcome: Outcome, *, attack: bool) -> str:
    return rules.say((_ATTACK_WORDS if attack else _CHECK_WORDS).get(outcome, outcome))


def upshot(words: str, outcome: Outcome) -> Span:
    """` → hit by 4`."""
    return span(" ", Span(f"→ {words}", OUTCOME_ROLES.get(outcome, "")))


def band_upshot(band: str) -> Span:
    """` → weak hit`."""
    return span(" ", Span(f"→ {band}", BAND_ROLE))


def band_headline(band: str) -> Span:
    return Span(band[:1].upper() + band[1:], BAND_ROLE)


def fall(rules: type[Rules], status: Status) -> AnyText:
    """` → dead`, and nothing for someone who is still up."""
    return "" if status == "ok" else span(" ", Span(f"→ {rules.say(in_words(status))}", "dire"))


def percent(chance: Fraction | float, *, finely: bool = False) -> str:
    """Rounded, but never to a false certainty. `finely` adds a decimal place near either end."""
    least, most = ("0.1", "99.9") if finely else ("1", "99")
    if 0 < chance < float(least) / 100:
        return f"<{least}%"
    if float(most) / 100 < chance < 1:
        return f">{most}%"
    near_an_end = finely and (0 < chance < 0.095 or 0.99 < chance < 1)
    return f"{float(chance):.1%}" if near_an_end else f"{float(chance):.0%}"


def save_words(outcome: Outcome) -> str:
    return "Saved" if outcome in SUCCESSES else "Failed the save"
