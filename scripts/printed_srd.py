"""Comparing the bundled creatures with the SRD as printed, figure by figure."""

import re
from collections.abc import Iterable, Iterator

from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.format import FORMAT
from scripts.errata import NOT_COMPARED, PRINTED_AS

_FIELDS = (
    *("hit_points", "hit_dice", "armor_class", "size", "scores", "saves", "skills", "challenge"),
    *("passive_perception", "resiliences", "condition_immunities", "legendary_actions"),
    "spell_slots",
)


def differences(sheets: Iterable[FifthSheet], printed_text: str) -> Iterator[str]:
    printed = {_key(each.name): each for each in FORMAT.parse(printed_text).sheets}
    for sheet in sheets:
        theirs = printed.get(_key(PRINTED_AS.get(sheet.name, sheet.name)))
        if not isinstance(theirs, FifthSheet):
            if sheet.name not in NOT_COMPARED:
                yield f"{sheet.name} is not in the printed text"
            continue
        ours = _figures(sheet)
        for what, value in _figures(theirs).items():
            if ours.get(what) != value and f"{sheet.name}: {what}" not in NOT_COMPARED:
                yield f"{sheet.name}: {what} is {ours.get(what)}, and printed as {value}"


def _key(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


def _figures(sheet: FifthSheet) -> dict[str, object]:
    figures: dict[str, object] = {name: getattr(sheet, name) for name in _FIELDS}
    figures["speed"] = set(re.findall(r"[1-9][0-9]*", sheet.speed))
    figures["senses"] = re.findall(r"[0-9]+", sheet.senses)
    # The printed text runs on into sidebars, whose paragraphs read as actions that roll nothing.
    rolled = (it for it in sheet.actions if it.to_hit is not None or it.save or it.routines)
    return figures | {_key(it.name.partition(" (")[0]): _of_action(it) for it in rolled}


def _of_action(action: SheetAction) -> object:
    limits = action.recharge, action.uses, action.cost
    longest = max(map(len, action.routines), default=0)
    return action.to_hit, action.damage, action.save, limits, longest
