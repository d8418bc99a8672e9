"""The attacks that a Multiattack or a legendary action is made of."""

import re
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, islice, product

from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import Action
from gmdesk.systems.fifth.statblock.wording import plain, sentences

Routine = tuple[str, ...]

MOST_ROUTINES = 12
MOST_ATTACKS = 20
_MOST_WORDS_IN_A_NAME = 3
_LONGEST_SENTENCE = 400
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)}
_COUNTS |= {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
_COUNT = rf"(?:{'|'.join(_NUMBERS)}|an?|[1-9])"
_TIMES = rf"(?P<times>once|twice|thrice|{_COUNT} times)"
_ITS = r"(?:its|his|her|their|the|an?)"
_VERB = r"(?:can )?(?:makes?|uses?|casts?|attacks)"

_OPENING = re.compile(
    r"(?:(?P<other>or|alternatively),? |(?P<form>in [\w ]{1,40} form), )?"
    r"(?!if |when |while |as |until |once |on |for |after )"
    r"(?:(?!can't |cannot |not |never )[\w'-]+ ){1,6}?"
    rf"(?:can attack like an? \w+ or )?(?:either )?(?={_VERB} )"
)
_TOTAL = re.compile(
    rf"{_VERB} (?:either )?(?P<count>{_COUNT}) (?:melee |ranged |weapon )*attacks"
    rf" ?(?::|-+|[,;](?= {_COUNT} )) ?"
)
_ITEMS_IN_BRACKETS = re.compile(rf"(?<= attacks) \(({_COUNT} [^()]+)\)$")
_ITEMS_IN_A_SENTENCE = re.compile(rf"(?<= attacks)\. (?={_COUNT} with )", re.IGNORECASE)
_TAIL = re.compile(
    r", (?:only one of which can be (?P<once>.+)|(?P<different>each (?:one )?with a different .+)"
    r"|each of which .+)| in any combination| against .+"
)
_OR = re.compile(rf"(?:,? |-+)or (?:it )?(?={_VERB} |{_COUNT} )")
_AND = re.compile(
    rf"(?:,? and(?:, if it can,)?|,) (?:it |then )*(?={_VERB} |{_COUNT} |once |twice )"
)
_STEPS = tuple(
    re.compile(shape)
    for shape in (
        rf"(?:{_VERB} )?(?:either )?(?P<count>{_COUNT})(?: (?:melee |ranged |weapon )*attacks?)?"
        r",? (?:either )?(?:with|using|to) (?P<names>.+)",
        rf"(?:{_VERB} )?(?:either )?(?P<count>{_COUNT}) (?P<names>.+)",
        rf"(?:attacks )?{_TIMES}(?: with (?P<names>.+))?",
        rf"{_VERB} (?P<names>.+?)(?: {_TIMES})?",
    )
)
_SWAPS = tuple(
    re.compile(shape)
    for shape in (
        rf"it can (?:use|make) (?:one )?(?P<new>.+?) (?:in place|instead) of (?:{_ITS} )?"
        rf"(?:(?P<count>{_COUNT}|any) )?(?P<old>.+)",
        rf"it can replace (?P<count>{_COUNT}|any) (?:of (?:those|these|its|the) )?(?P<old>.+?)"
        r" with (?:(?:a|one) use of |one )?(?P<new>.+)",
    )
)


def with_routines(action: Action, others: Sequence[Action]) -> Action:
    """A routine holds only attacks. A sentence that says more than that is shown too."""
    routines: list[Routine] = []
    left = []
    for sentence in sentences(_ITEMS_IN_A_SENTENCE.sub(": ", action.text)):
        text = plain(sentence).lower().rstrip(". ")
        found: list[Routine] = []
        held = False
        if len(text) <= _LONGEST_SENTENCE:
            opening = _OPENING.match(text)
            if opening and (not routines or opening["other"] or opening["form"]):
                found, held = _offered(text[opening.end() :], others)
                held = held and not opening["form"]
            elif routines:
                found = _swapped(text, routines, others)
        routines += found
        if not held:
            left.append(sentence)
    if not routines:
        return action
    distinct = tuple(dict.fromkeys(routines))
    unplayed = action.text if len(distinct) > MOST_ROUTINES else " ".join(left)
    return replace(action, routines=distinct[:MOST_ROUTINES], unplayed=unplayed)


def _offered(text: str, actions: Sequence[Action]) -> tuple[list[Routine], bool]:
    """The routines in `makes…`, and whether they are all that it says."""
    itemised = _ITEMS_IN_BRACKETS.sub(r": \1", text)
    if itemised != text and _TOTAL.match(itemised) and (found := _offered(itemised, actions))[0]:
        return found
    text, remarks = re.subn(r" \([^()]*\)", "", text)
    tail = _TAIL.search(text)
    text = text[: tail.start()] if tail else text
    total = _TOTAL.match(text)
    routines: list[Routine] = []
    held = not (tail or remarks)
    for choice in _OR.split(text[total.end() :] if total else text):
        steps = [_step(each, actions) for each in _AND.split(choice)]
        made = [step for step in steps if step and step[1]]
        held = held and len(made) == len(steps) and all(step[2] for step in made)
        if not made or None in steps:
            continue
        counted = sum(step[0] for step in steps if step)
        if counted > MOST_ATTACKS or (total and not routines and counted != _count(total["count"])):
            return [], False
        if tail and (tail["once"] or tail["different"]):
            routines += _mixed(*made[0][:2], tail["once"], actions) if len(made) == 1 else []
            continue
        ways = product(*([(name,) * count for name in names] for count, names, _ in made))
        routines += [sum(way, ()) for way in islice(ways, MOST_ROUTINES + 1)]
        if len(made) == 1 and (" or " not in choice or (tail and "combination" in tail[0])):
            mixes = combinations_with_replacement(made[0][1], made[0][0])
            routines += islice(mixes, MOST_ROUTINES + 1)
    return routines, held and bool(routines)


def _step(text: str, actions: Sequence[Action]) -> tuple[int, list[str], bool] | None:
    """How many, the attacks to choose from, and whether there is no other choice."""
    for shape in _STEPS:
        if not (found := shape.fullmatch(text)):
            continue
        said = found.groupdict("")
        count = _count(said.get("count") or said.get("times") or "one")
        choices = [_meant(each, actions) for each in re.split(r",? or |, ", said["names"])]
        if all(choices):
            meant = [action for choice in choices for action in choice]
            names = [action.name for action in meant if action.to_hit is not None]
            return count, names, len(names) == len(meant)
    # Something else that it uses or casts takes nothing from its attacks.
    return (1, [], False) if re.match(r"(?:can )?(?:uses?|casts?) ", text) else None


def _mixed(count: int, names: list[str], once: str, actions: Sequence[Action]) -> list[Routine]:
    """Each attack is with a different weapon, or one of them may be made only `once`."""
    if not once:
        return list(islice(combinations(names, count), MOST_ROUTINES))
    limited = [action.name for action in _meant(once.removeprefix("with "), actions)]
    if not limited and len(once.split()) > _MOST_WORDS_IN_A_NAME:
        return []
    free = [name for name in names if name not in limited]
    mixed = [(first, *(name,) * (count - 1)) for name in free for first in limited[:1]]
    return mixed + [(name,) * count for name in free]


def _swapped(text: str, routines: list[Routine], actions: Sequence[Action]) -> list[Routine]:
    """The routines that `It can use this in place of that` adds."""
    found = next(filter(None, (shape.fullmatch(text) for shape in _SWAPS)), None)
    if not found:
        return []
    new = [action.name for action in _meant(found["new"], actions) if action.to_hit is not None]
    old = [action.name for action in _meant(found["old"], actions)]
    count = _count(found["count"] or "one")
    if count > 1 and "replace" in text:
        return []  # It is unclear whether one attack stands in for them all, or one for each.
    swapped = []
    for routine in routines[:MOST_ROUTINES]:
        places = [index for index, name in enumerate(routine) if name in old][-count:]
        if new and len(places) == count:
            kept = (name for index, name in enumerate(routine) if index not in places)
            swapped.append((*kept, new[0]))
    return swapped


def _meant(phrase: str, actions: Sequence[Action]) -> list[Action]:
    """The action that `its claws` names, or all those that `melee attacks` may be."""
    phrase = re.sub(rf"^(?:with )?{_ITS} ", "", phrase)
    words = _stems(phrase)
    exact = [action for action in actions if _stems(action.name) == words]
    words = [word for word in words if word not in ("attack", "weapon")]
    if words in ([], ["melee"], ["ranged"]) and not exact:
        free = [each for each in actions if each.to_hit is not None]
        free = [each for each in free if not (each.recharge or each.uses)]
        fitting = [each for each in free if all(word in each.reach for word in words)]
        # The other grip of a weapon has that weapon's text, and is no further weapon.
        return [each for each in fitting if not each.name.startswith("Two-handed ")]
    exact = exact or [action for action in actions if _stems(action.name) == words]
    partly = [action for action in actions if set(words) <= set(_stems(action.name))]
    return (exact or partly)[:1]


def _stems(name: str) -> list[str]:
    words = re.findall(r"[\w']+", plain(name).lower().partition(" (")[0])
    return [re.sub(r"(?<=ch|sh)es$|(?<!s)s$", "", word.replace("hooves", "hoof")) for word in words]


def _count(said: str) -> int:
    word = said.split()[0]
    return int(word) if word.isdigit() else _COUNTS.get(word, 1)
