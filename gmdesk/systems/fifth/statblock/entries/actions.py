"""A stat block's named entries as actions."""

import re
from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import SheetAction, Timing
from gmdesk.systems.fifth.statblock.entries.figures import read_figures
from gmdesk.systems.fifth.statblock.entries.headings import is_multiattack, read_heading
from gmdesk.systems.fifth.statblock.entries.prose import ATTACK, read_prose
from gmdesk.systems.fifth.statblock.entries.routines import with_routines
from gmdesk.systems.fifth.statblock.wording import plain

OFFERS_OPTIONS = re.compile(r"\bthe following\b|\b(?:detailed|described|listed) below\b")
_OPTION = re.compile(
    r"(?<=[.:] )(?:- )?(?:[0-9]{1,2}[.:]? )?((?:[A-Z][\w’'-]{1,20} ?){1,4})\. (?=[A-Z])"
)
_RUN_ON = re.compile(
    r"(?<=\.) ((?:[A-Z][\w’'-]{1,20} ?){1,4}(?:\([^()]{1,60}\))?)\. "
    r"(?=(?:Melee|Ranged) [\w ]{0,20}Attack)"
)
_ONLY_OFFERS = re.compile(r"[\w ’'-]{1,60} uses one of the following [\w ]{1,40}[.:]")


def parted(heading: str, text: str) -> list[tuple[str, str]]:
    """The entry, and any attack that has run on into its paragraph under a name of its own."""
    first, *others = [text] if OFFERS_OPTIONS.search(text) else _RUN_ON.split(text)
    return [(heading, first), *zip(others[::2], others[1::2], strict=True)]


def read_action(heading: str, text: str, timing: Timing = "action") -> list[SheetAction]:
    """One action, or several where the entry offers a choice, as of breath weapons."""
    action = replace(read_heading(heading), timing=timing)
    if in_figures := read_figures(action, text):
        return [in_figures]
    opening, *options = _OPTION.split(text)
    offers = len(options) >= 4 and OFFERS_OPTIONS.search(opening)
    if not offers or action.pool or ATTACK.search(plain(opening)):
        return read_prose(replace(action, text=text))
    shared = "" if _ONLY_OFFERS.fullmatch(opening.strip()) else opening
    pool = action.name if action.recharge or action.uses else ""
    return [
        each
        for name, said in zip(options[::2], options[1::2], strict=True)
        for each in read_prose(replace(action, name=name, pool=pool, text=(shared + said).strip()))
    ]


def linked(actions: Sequence[SheetAction]) -> tuple[SheetAction, ...]:
    """With the routines of those that are made of others, which need the whole list."""
    plain_actions = [each for each in actions if each.timing == "action" and not _may_link(each)]
    linked_actions = []
    for action in actions:
        if action.text and _may_link(action):
            unlinked = replace(action, routines=(), unplayed=action.text)
            linked_actions.append(with_routines(unlinked, plain_actions))
        else:
            routines = tuple(_spelled(each, action, actions) for each in action.routines)
            linked_actions.append(replace(action, routines=routines))
    return tuple(linked_actions)


def lacks_a_part(action: SheetAction, actions: Sequence[SheetAction]) -> bool:
    names = _parts(actions)
    return any(fold(name) not in names for routine in action.routines for name in routine)


def _parts(actions: Sequence[SheetAction]) -> dict[str, str]:
    """The names of those that a routine may be made of, by their folded names."""
    return {fold(each.name): each.name for each in actions if not each.routines}


def _may_link(action: SheetAction) -> bool:
    made_of_others = action.timing != "action" or is_multiattack(action)
    return made_of_others and action.to_hit is None and not action.save


def _spelled(
    routine: Sequence[str], of: SheetAction, actions: Sequence[SheetAction]
) -> tuple[str, ...]:
    names = _parts(actions)
    for name in routine:
        if fold(name) not in names:
            raise Refusal(f"{of.name} needs an action called {name}, and there is none.")
    return tuple(names[fold(name)] for name in routine)
