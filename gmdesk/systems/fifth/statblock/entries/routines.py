"""The attacks that a Multiattack or a legendary action is made of."""

import re
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, islice, product

from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import SheetAction
from gmdesk.systems.fifth.statblock.entries.routine_steps import (
    COUNT,
    VERB,
    Step,
    bound,
    meant_by,
    names_no_action,
    step_in,
)
from gmdesk.systems.fifth.statblock.wording import count_of, plain, sentences

Routine = tuple[str, ...]

MAX_ROUTINES = 12
MAX_ATTACKS = 20
_LONGEST_SENTENCE = 400

_OPENING = re.compile(
    r"(?:(?P<other>or|alternatively|otherwise),? "
    r"|(?P<form>(?:(?:while|when|if) )?in [\w' -]{1,40} form|as an? [\w ]{1,40}(?=,)),? )?"
    r"(?!if |when |while |as |until |once |on |for |after |each |instead |in place )"
    r"(?P<who>(?:(?!can't |cannot |not |never |if |that |who )[\w'.-]+,? ){0,7}?)"
    rf"(?:can attack like an? \w+ or )?(?P<does>(?={VERB} )"
    rf"|(?:(?<!.)|(?<=then ))(?=(?!an? ){COUNT} ))"
)
_GOES_ON = re.compile(r"\b(?:then|also|in addition|additionally)\b")
_TOTAL = re.compile(
    rf"(?:{VERB} )?(?:(?:either|up to) )?(?P<count>{COUNT}) ?(?:[\w-]+ ){{0,3}}?(?:attacks?|times|)"
    rf"(?: (?:per|each|a) (?:turn|round))? ?"
    rf"(?::|-+(?= ?{COUNT} )|(?:[,;] |(?<=attacks ))(?:either )?(?={COUNT} (?!of )))"
    r" ?"
)
_ITEMS_IN_BRACKETS = re.compile(
    rf"(?:(?<= attacks)|(?<= times)) \(({COUNT} (?!while |if |when |in )[^()]+)\)(?=$|,? or )"
)
_ITEMS_IN_A_SENTENCE = re.compile(rf"(?<= attacks)\. (?={COUNT} (?:with|is|using) )", re.IGNORECASE)
_TAIL = re.compile(
    r"[,;]? (?:(?:but |and )?(?P<most>only |no more than |up to |at most )?"
    r"(?P<how_many>one|two|neither|none|each|either|any|both|all)"
    r" of (?:which|them|these|those)\b(?P<rest>.*)"
    r"|(?P<different>each (?:one )?(?:with|using) a different .+)"
    r"|(?:but|replacing|substituting|which|though|although|except)\b.+)"
)
_MAY_BE = re.compile(r"(?: attacks)? (?P<must>must|can|may) be (?:made )?(?P<names>.+)")
_ONLY_ONCE = re.compile(
    r"\b(?:use|make) (?:only one |(?=.+ once\b))(?P<names>.+?)"
    r"(?: (?:only |no more than )?once\b.*)?$"
)
_OR = re.compile(
    rf"(?:[,;]? |-+)or,? (?:(?:it|he|she|they|the \w+(?= makes)) )?(?={VERB} |{COUNT} )"
)
_AND = re.compile(
    r"(?:[,;]? (?:and|plus|then|followed by|as well as|along with)(?:, if it can,)?|[,;])"
    rf" (?:(?:it|he|she|they|then|also) )*(?={VERB} |(?:up to |either )?{COUNT} )"
)
_ITS = r"(?:its|his|her|their|the|an?)"
_SWAPPING = re.compile(r"\b(?:in place|instead) of\b|\b(?:can|may) (?:replace|substitute|forgo)")
_SWAPS = tuple(
    re.compile(rf"(?:[\w'-]+ ){{1,4}}(?:can|may) {shape}")
    for shape in (
        rf"(?:use|make) (?:one )?(?P<new>.+?) (?:in place|instead) of (?:{_ITS} )?"
        rf"(?:(?P<count>{COUNT}|any) )?(?P<old>.+)",
        rf"replace (?P<count>{COUNT}|any) (?:of (?:those|these|its|the) )?(?P<old>.+?)"
        r" with (?:(?:a|one) use of |one )?(?P<new>.+)",
    )
)


def with_routines(action: SheetAction, others: Sequence[SheetAction]) -> SheetAction:
    """A sentence that says more than its routines hold is shown too."""
    routines: list[Routine] = []
    left = []
    for sentence in sentences(_ITEMS_IN_A_SENTENCE.sub(": ", action.text)):
        text = bound(plain(sentence).lower().rstrip(". "), others)
        held = False
        if len(text) <= _LONGEST_SENTENCE:
            routines, held = _after(text, routines, others)
        if not held:
            left.append(sentence)
    if not routines:
        return action
    distinct = tuple(dict.fromkeys(routines))
    unplayed = action.text if len(distinct) > MAX_ROUTINES else " ".join(left)
    return replace(action, routines=distinct[:MAX_ROUTINES], unplayed=unplayed)


def _after(
    text: str, routines: list[Routine], actions: Sequence[SheetAction]
) -> tuple[list[Routine], bool]:
    """The routines once one more sentence is read, and whether they hold all that it says."""
    if _SWAPPING.search(text) and (routines or not _TAIL.search(text)):
        return routines + _swapped(text, routines, actions), False
    if not (opening := _OPENING.match(text)):
        return routines, False
    found, held = _offered(text[opening.end() :], actions)
    if not routines or opening["other"] or opening["form"] or " instead" in text:
        return routines + found, held and not opening["form"]
    # `It can also…` may offer more attacks or other ones, so only `It also makes…` adds to them.
    adds = _GOES_ON.search(text[: opening.end() + 5]) and not re.search(r"\b(?:can|may|if)\b", text)
    if found and adds and len(routines[0]) + len(found[0]) <= MAX_ATTACKS:
        return [each + found[0] for each in routines], held and len(found) == 1
    return routines, False


def _offered(text: str, actions: Sequence[SheetAction]) -> tuple[list[Routine], bool]:
    """The routines in `makes…`, and whether they are all that it says."""
    itemised = _ITEMS_IN_BRACKETS.sub(r": \1", text)
    if itemised != text and (opening := _TOTAL.match(itemised)) and names_no_action(opening[0]):
        return _offered(itemised, actions)
    text, remarks = re.subn(r" \([^()]*\)", "", text)
    tail = _TAIL.search(text)
    before, total, text = _total_in(text[: tail.start()] if tail else text)
    choices = [_total_in(each)[2] if n else each for n, each in enumerate(_OR.split(text))]
    if len(choices) > 1 and not total and re.search(r", or ", text) and " and " not in choices[0]:
        choices[:1] = _AND.split(choices[0])  # In `this, that, or the other` each is a choice.
    routines: list[Routine] = []
    held, earlier = not (tail or remarks or before or "combination" in text), list[Step]()
    for choice in choices:
        if re.fullmatch(r"(?:makes )?one(?: attack)? (?:of|with) each", choice):
            routines.append(tuple(dict.fromkeys(name for each in routines for name in each)))
            continue
        said = _AND.split(choice)
        if sum(" while " in each for each in said) > 1:
            said, held = said[:1], False  # Each holds at a different time.
        read = [step_in(each, actions) for each in said]
        steps = [step for step in read if step]
        held = held and len(steps) == len(read) and all(step.is_whole for step in steps)
        if len(steps) < len(read) or (steps[1:] and any(step.is_guess for step in steps)):
            continue
        counted = sum(step.times for step in steps)
        if total and counted != total and not earlier and not _fills(steps, total):
            return [], False
        if total and earlier and total != counted == earlier[-1].times and "attack" not in choice:
            steps = [*earlier[:-1], *steps]  # The choice is of the last step alone.
        earlier = steps
        routines += _ways([step for step in steps if step.names], choice, tail, actions)
    routines = [each for each in routines if 0 < len(each) <= MAX_ATTACKS]
    return routines, held and bool(routines)


def _total_in(text: str) -> tuple[str, int, str]:
    """What stands before `makes three attacks:`, that count, and the list which follows it."""
    for start in (0, *(joint.end() for joint in _AND.finditer(text))):
        total = _TOTAL.match(text, start)
        if total and (":" in total[0] or names_no_action(total[0])):
            return text[:start], count_of(total["count"]), text[total.end() :]
    return "", 0, text


def _fills(steps: list[Step], total: int) -> bool:
    """`two attacks: bite and claw` lists them with no counts."""
    return sum(len(step.names) if step.one_of_each else step.times for step in steps) == total


def _ways(
    steps: list[Step], said: str, tail: re.Match[str] | None, actions: Sequence[SheetAction]
) -> list[Routine]:
    if len(steps) == 1 and tail and (limited := _limited(steps[0], tail, actions)):
        return limited
    ways = product(*map(_choices, steps))
    routines = [sum(way, ()) for way in islice(ways, MAX_ROUTINES + 1)]
    may_mix = " or " not in said or "combination" in said or "and/or" in said
    if len(steps) == 1 and may_mix and not steps[0].one_of_each:
        mixes = combinations_with_replacement(steps[0].names, steps[0].times)
        routines += islice(mixes, MAX_ROUTINES + 1)
    return routines


def _choices(step: Step) -> list[Routine]:
    if step.one_of_each:
        each = 1 if step.times == len(step.names) else step.times
        return [tuple(name for name in step.names for _ in range(each))]
    return [(name,) * step.times for name in step.names]


def _limited(step: Step, tail: re.Match[str], actions: Sequence[SheetAction]) -> list[Routine]:
    """Each attack is with a different weapon, or one weapon may be used once, or not at all."""
    if tail["different"]:
        return list(islice(combinations(step.names, step.times), MAX_ROUTINES))
    may_be, once = _MAY_BE.fullmatch(tail["rest"] or ""), _ONLY_ONCE.search(tail[0])
    if not (said := once or (tail["how_many"] in ("one", "neither", "none") and may_be)):
        return []
    meant = (meant_by(each, actions) for each in re.split(" or | and ", said["names"]))
    limited = [each.name for found in meant for each in found if each.to_hit is not None]
    free = [name for name in step.names if name not in limited]
    without = [(name,) * step.times for name in free]
    if tail["how_many"] in ("neither", "none"):
        return without
    if once or tail["most"]:
        limited = [name for name in limited if name in step.names]
    mixed = [(first, *(name,) * (step.times - 1)) for name in free for first in limited]
    if not free:
        return [tuple(limited[:1])]
    if may_be and may_be["must"] == "must":
        return mixed
    return mixed + without if tail["most"] or once else without + mixed


def _swapped(text: str, routines: list[Routine], actions: Sequence[SheetAction]) -> list[Routine]:
    """The routines that `It can use this in place of that` adds."""
    found = next(filter(None, (shape.fullmatch(text) for shape in _SWAPS)), None)
    if not found:
        return []
    new = [action.name for action in meant_by(found["new"], actions) if action.to_hit is not None]
    old = [action.name for action in meant_by(found["old"], actions)]
    count = 1 if found["count"] in (None, "any") else count_of(found["count"])
    if count > 1 and "replace" in text:
        return []  # It is unclear whether one attack stands in for them all, or one for each.
    swapped = []
    for routine in routines[:MAX_ROUTINES]:
        places = [index for index, name in enumerate(routine) if name in old][-count:]
        if new and len(places) == count:
            kept = (name for index, name in enumerate(routine) if index not in places)
            swapped.append((*kept, new[0]))
    return swapped
