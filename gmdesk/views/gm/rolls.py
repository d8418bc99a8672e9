"""A roll's arithmetic, in as few columns as will show every die."""

import re

from gmdesk.engine.rolls.check import Standard
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result, Strike

_SPEAKS_FOR_ITSELF = re.compile(r"[0-9]+|1?d[0-9%]+\[[0-9]+\]")


def short_sum(roll: Roll, *, labels: bool = True) -> str:
    """`d10[2]+d6[3] = 5`, but a lone die needs no sum."""
    text = roll.arithmetic(labels=labels)
    shown = [each for each in roll.shown if each != "d0"]
    lone = len(shown) == 1 and _SPEAKS_FOR_ITSELF.fullmatch(shown[0]) and not roll.boost
    return text.rpartition(" = ")[0] if lone else text


def defence_text(standard: Standard, number: int | None) -> str:
    """`Evade 14`, or `3 (asleep)`."""
    return f"{standard.name} {number}" if standard.roll_over else f"{number} ({standard.name})"


def contest_text(result: Result, rival: str) -> str:
    """The roll and what it was against. An attack's ratings go unnamed: they seldom vary."""
    labels = not result.strike
    text, name = result.roll.arithmetic(labels=labels), result.standard.name
    if result.opposition:
        against = short_sum(result.opposition, labels=labels) + " (botch)" * result.opposition.botch
        return " ".join(filter(None, (text, "vs", name if result.strike else rival, against)))
    if result.strike:
        return f"{text} vs {defence_text(result.standard, result.target)}"
    # A group's lines stand one under another, and read best when none has to fold.
    name = "" if result.group else name
    return text if result.target is None else f"{text} vs {f'{name} {result.target}'.strip()}"


def damage_text(result: Result, strike: Strike, roll: Roll) -> str:
    """`margin 6 + Longsword d8[6] W - armor 2`."""
    impact = strike.impact
    parts = [f"margin {result.margin}"] * impact.margin_hurts
    if strike.pool.bounds() != (0, 0):
        dice = roll.arithmetic().rpartition(" = ")[0] or roll.arithmetic()  # Called, it has no sum.
        parts.append(dice + f" {impact.kind}" * (impact.margin_hurts and impact.kind != "B"))
    armor = f" - armor {impact.armor}" if impact.armor.points else ""
    soaked = f" - soak {strike.soaked}" if strike.soaked else ""
    healed = f" - healed {strike.healed.total}" if strike.healed else ""
    return f"{' + '.join(parts)}{armor}{soaked}{healed}"
