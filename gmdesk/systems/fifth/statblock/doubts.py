"""What a GM would expect the desk to play of an action, and must be told that it does not."""

import re

from gmdesk.systems.fifth.sheet import SheetAction
from gmdesk.systems.fifth.statblock.headings import is_multiattack
from gmdesk.systems.fifth.statblock.prose import ATTACK
from gmdesk.systems.fifth.statblock.wording import HALF_DAMAGE, plain

_ATTACKS = re.compile(
    r"(?i)(?:[0-9]|modifier|bonus) to hit\b(?! with spell)|\bAttack Roll ?:|\bWeapon Attack ?:"
)
_AMOUNT = r"[0-9]{1,4}(?: ?\([0-9]|d[0-9]| \w+ damage)"
_HURTS = re.compile(rf"(?i)\bHit ?: ?\(?[0-9]|{_AMOUNT}[^.]{{0,40}} damage")
_MORE_DAMAGE = re.compile(
    rf"(?:plus|and|\+),? {_AMOUNT}(?![^.]*\b(?:if|when|while|against|each|on)\b)"
)
_SAVES = re.compile(r"(?i)\bsav(?:e|ing throw)\b")


def doubt_about(action: SheetAction) -> str:
    """Words that follow its name, or none. One that was given in figures is as the GM meant."""
    text = action.text
    if text and is_multiattack(action) and action.to_hit is None:
        most = max(map(len, action.routines), default=0)
        return "" if most > 1 else "plays only one attack" if most else "plays no attack"
    if len(ATTACK.findall(plain(text))) > 1:
        return "has more than one attack, and only the first is played"
    if action.to_hit is None and not action.routines and _ATTACKS.search(text):
        return "has no bonus to hit that can be read"
    hurts = action.damage or (action.save and action.save.damage)
    if action.to_hit is not None and not hurts and _HURTS.search(text):
        return "has no damage that can be read"
    if text and action.damage and _MORE_DAMAGE.match(action.unplayed):
        return "has a part of its damage that cannot be read"
    if HALF_DAMAGE.search(text) and _SAVES.search(text) and not (action.save and action.save.half):
        return "has a save for half damage that is not played"
    return ""
