"""The name of a trait or an action, with what its brackets say: `Cinders (Recharge 5–6)`."""

import re
from typing import Any

from gmdesk.base.values import replace
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.systems.fifth.sheet import SheetAction
from gmdesk.systems.fifth.statblock.wording import plain

_WORDS_KEPT = 4
LIMIT = re.compile(
    r"recharges?:? (?:on (?:a )?)?(?P<recharge>[1-6])(?:[^0-9]{1,4}6)?"
    r"|recharges? (?:after|on|with|following) (?:an? )?"
    r"(?P<rest>short(?: rest)?(?: or (?:a )?|/)long|long or short|short|long) rest"
    r"|(?P<uses>[0-9]{1,3})(?: ?/ ?| per )"
    r"(?P<per>day|(?:short or long |short |long )?rest|fight|scene|session)"
    r"|(?P<total>[0-9]{1,3}) uses?"
    r"|(?:costs )?(?P<cost>[1-9]) actions?"
    r"|shares (?P<pool>[^,;()]{1,60})|ammo (?P<ammo>[^,;()]{1,60})",
    re.IGNORECASE,
)


def read_heading(heading: str) -> SheetAction:
    """Brackets that say anything else stay in the name, where the GM sees them."""
    limits: dict[str, Any] = {}

    def take(brackets: re.Match[str]) -> str:
        kept = []
        for piece in re.split(r"[,;] ?", brackets[1]):
            if found := LIMIT.fullmatch(plain(piece.strip())):
                limits.update(_limits(found, piece.strip()))
            else:
                kept.append(piece)
        return f" ({', '.join(kept)})" if kept else ""

    name = re.sub(r" ?\(([^()]{1,200})\)", take, heading).strip(" .:")
    return replace(SheetAction(name=name), **limits)


def is_multiattack(action: SheetAction) -> bool:
    return bool(re.match(r"(?i)multi-? ?attack|extra attack", action.name))


def fitted(heading: str, text: str) -> tuple[str, str]:
    """An entry's heading and text. What a name has no room for opens the text."""
    named = read_heading(heading)
    if len(named.name) <= LONGEST_NAME:
        return heading, text
    name = named.name.partition(" (")[0]
    if len(name) > LONGEST_NAME:
        name = " ".join(name.split()[:_WORDS_KEPT])[:LONGEST_NAME].strip(" .,:")
    rest = named.name[len(name) :].strip(" ,:")
    return heading_of(replace(named, name=name)), f"{rest} {text}".strip()


def heading_of(action: SheetAction) -> str:
    recharge = "6" if action.recharge == 6 else f"{action.recharge}–6"
    uses = f"{action.uses}/{action.per.title()}" if action.per else f"{action.uses} uses"
    limits = [
        f"Recharge {recharge}" if action.recharge else "",
        uses if action.uses else "",
        f"Costs {action.cost} Actions" if action.cost != 1 else "",
        f"shares {action.pool}" if action.pool else "",
        f"ammo {action.ammo}" if action.ammo else "",
    ]
    return f"{action.name} ({', '.join(filter(None, limits))})" if any(limits) else action.name


def _limits(found: re.Match[str], written: str) -> dict[str, Any]:
    if period := (found["rest"] or found["per"] or "").lower():
        per = "rest" if "short" in period else "long rest" if "long" in period else period
        return {"uses": int(found["uses"] or 1), "per": per}
    if found["total"]:
        return {"uses": int(found["total"])}
    field = str(found.lastgroup)
    value = written[found.start(field) : found.end(field)]
    return {field: int(value) if field in ("recharge", "cost") else value}
