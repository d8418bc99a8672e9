"""Foundry's formulas, such as `1d8 + @mod` and `max(1, @abilities.cha.mod)`."""

import re
from collections.abc import Callable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.systems.fifth.powers.figures import filled

Lookup = Callable[[str], object]
"""Gives what a path after an `@` stands for, or None."""
_DICE = re.compile(r"(^|[+-])([0-9]{0,3}d[0-9]{1,3})(?=$|[+-])")
_LONGEST = 150


def dice_and_sum(formula: object, lookup: Lookup) -> tuple[str, int]:
    """Its dice, each after its sign, and the sum of the rest."""
    written = "" if formula is None else str(formula).strip()
    if re.fullmatch("[+-]?[0-9]{0,4}", written):
        return "", int(written) if written.strip("+-") else 0

    def value(path: re.Match[str]) -> str:
        found = str(lookup(path[1]))
        return f"(0{found})" if found.startswith("-") else found

    text = re.sub(
        r"\[\w*\]|\s|floor|(?<=[0-9])min[0-9]",
        "",
        re.sub(r"@([\w.-]*\w)", value, written[:_LONGEST]),
    )
    dice = "".join((sign or "+") + each for sign, each in _DICE.findall(text))
    rest = re.sub(r"(?:^|(?<=[(,]))(?=[+-]|$)", "0", re.sub(r"\++", "+", _DICE.sub("", text)))
    try:
        if len(written) <= _LONGEST:
            return dice, int(filled(f"{{{rest.rstrip('+')}}}", {}))
    except (Refusal, ValueError):
        pass
    raise Refusal(f"“{shortened(written)}” is a formula that only Foundry can work out.")


def sum_of(formula: object, lookup: Lookup) -> int:
    dice, amount = dice_and_sum(formula, lookup)
    if dice:
        raise Refusal(f"“{shortened(str(formula))}” has dice, which a figure cannot hold.")
    return amount
