"""One step of a Multiattack's prose: `two with its claws` as a count and the actions meant."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmdesk.systems.fifth.sheet import SheetAction
from gmdesk.systems.fifth.statblock.wording import COUNTS, count_of, plain

COUNT = rf"(?:{'|'.join(COUNTS)}|[1-9][0-9]?)\b(?![-+])"
VERB = (
    r"(?:(?:can|may|also|then|either) )*"
    r"(?:makes?|uses?|casts?|takes|throws?|hurls?|fires|shoots|performs?|swings|strikes"
    r"|attacks?(?= (?:with|up to|once|twice|thrice|\w+ times)))\b"
)
_TIMES = re.compile(rf"\b(once|twice|thrice)\b|\b({COUNT}) times\b")
_FIRST_COUNT = re.compile(
    rf"^(?:{VERB} )?(?:(?:either|any|up to|a total of|(?:any|a) combination of) )*({COUNT})"
)
_NO_FIXED_COUNT = re.compile(
    r"\b(?:per(?! turn| round)|(?:for|against) (?:each|every)|as many|[0-9]d[0-9]+)\b"
)
_AIM = re.compile(
    r" (?:against|on|at|targeting|as (?:a|an|part)"
    r"|(?<!up )(?<!one )(?<!attack )to(?! its)|in(?! any))\b.*"
)
_CONDITION = re.compile(r",? ?\b(?:if|when|while|unless|provided)\b.*")
_NO_HINDRANCE = re.compile(r",? ?\bif (?:it can|able|possible|(?:it's |it is )?available)\b,?")
_BETWEEN_NAMES = re.compile(r",? (?:and/or|or|and) |, |/")
_SAYS_NOTHING = re.compile(
    rf"\b(?:{VERB}|{COUNT}|times|attacks?|actions?|abilit(?:y|ies)|with|using|to|of|up|its|his|her"
    r"|their|the|either|each|any|in|combination|other|additional|more|total|choice|choosing|another|from|per|turn|round)\b"
)
_KINDS = {"melee", "ranged", "weapon", "spell"}
_SINGULAR = {"hooves": "hoof", "knives": "knife", "staves": "staff", "leaves": "leaf"}
_SHORTEST_STEM = 4


class Step(NamedTuple):
    times: int
    names: list[str]
    """The actions to choose from. There are none if it is something else that the creature does."""
    is_whole: bool = True
    """It says no more than this."""
    one_of_each: bool = False
    is_guess: bool = False
    """It names no attack on the sheet, but the sheet has only one."""


def bound(text: str, actions: Sequence[SheetAction]) -> str:
    """With the words of each action's name joined, so that `Fire and Brimstone` is one thing."""
    for action in sorted(actions, key=lambda each: -len(each.name)):
        name = plain(action.name).lower().partition(" (")[0]
        if " " in name and re.search(r"\b(?:and|or|of|to|in|on|at|with|one|two|use|cast)\b", name):
            text = text.replace(name, re.sub("[ -]", "_", name))
    return text


def step_in(text: str, actions: Sequence[SheetAction]) -> Step | None:
    """None if it speaks of attacks that cannot be told."""
    said = _NO_HINDRANCE.sub("", text).strip()
    if _CONDITION.match(said):
        return Step(1, [], is_whole=False)
    words = _AIM.sub("", _CONDITION.sub("", said))
    count = _FIRST_COUNT.search(words) or _TIMES.search(words)
    times = count_of(count[count.lastindex or 0]) if count else 1
    is_attack = bool(re.search(r"\battacks?\b|\bwith\b", words) or _FIRST_COUNT.match(words))
    if is_attack and _NO_FIXED_COUNT.search(said):
        return Step(1, [], is_whole=False)
    phrases = [each for each in _BETWEEN_NAMES.split(words) if _words_of(each)] or [""]
    choices = [meant_by(each, actions) if is_attack or count or each else [] for each in phrases]
    if not any(choices):
        if times > 1 and len(only := _of_kind([], actions)) == 1 and "attacks" in words:
            return Step(times, [only[0].name], is_whole=False, is_guess=True)
        is_use = re.match(r"(?:\w+ )?(?:uses?|casts?) ", words) and "attack" not in words
        return None if is_attack and not is_use else Step(1, [], is_whole=False)
    meant = list(dict.fromkeys(action for choice in choices for action in choice))
    played = [each for each in meant if each.to_hit is not None]
    # A save is a part of the routine only where it is counted, as an attack is.
    if not played and (times > 1 or re.search(r"\battacks?\b|\bwith\b", words)):
        played = [each for each in meant if each.save and not (each.recharge or each.uses)]
    is_whole = words == text and all(choices) and played == meant and "up to" not in words
    listed = " and " in words and "combination" not in words and len(played) > 1
    one_of_each = listed and (times in (1, len(played)) or " each" in words)
    return Step(times, [each.name for each in played], is_whole, one_of_each)


def names_no_action(phrase: str) -> bool:
    """As in `three melee attacks`."""
    return set(_words_of(phrase)) <= _KINDS


def meant_by(phrase: str, actions: Sequence[SheetAction]) -> list[SheetAction]:
    """The action that `its claws` names, or all those that `melee attacks` may be."""
    whole, words = _stems(phrase), _words_of(phrase)
    named = {action: _words_of(action.name.partition(" (")[0]) for action in actions}
    if names_no_action(phrase):
        own = [each for each, name in named.items() if name == words and _is_in(each, whole)]
        return own[:1] or _of_kind(words, actions)
    words = [word for word in words if word not in _KINDS] if words not in named.values() else words

    def fit(action: SheetAction) -> tuple[float, ...]:
        name = named[action]
        shared = sum(any(_alike(each, word) for word in words) for each in name)
        is_whole = shared in (len(name), len(words)) or _alike(name[-1], words[-1])
        return (shared * is_whole, -len(name), action.to_hit is not None)

    best = max((each for each in actions if named[each]), key=fit, default=None)
    if best and fit(best)[0]:
        return [best]
    # `Thornwake (Longsword +2)` is a longsword.
    return [each for each in actions if set(words) <= set(_stems(each.name))][:1]


def _is_in(action: SheetAction, words: list[str]) -> bool:
    return set(_stems(action.name)) <= set(words)


def _of_kind(kinds: list[str], actions: Sequence[SheetAction]) -> list[SheetAction]:
    """The other grip of a weapon has that weapon's text, and is no further weapon."""
    reaches = [each for each in kinds if each in ("melee", "ranged")]
    return [
        each
        for each in actions
        if each.to_hit is not None
        and not (each.recharge or each.uses or each.name.startswith("Two-handed "))
        and all(reach in each.reach for reach in reaches)
        and (each.is_spell or "spell" not in kinds)
    ]


def _alike(one: str, other: str) -> bool:
    """`sting` and `stinger`, or `sword` and `longsword`."""
    short, long = sorted((one, other), key=len)
    return short == long or (
        len(short) >= _SHORTEST_STEM and short in (long[: len(short)], long[-len(short) :])
    )


def _words_of(phrase: str) -> list[str]:
    return _stems(_SAYS_NOTHING.sub(" ", plain(phrase).lower().replace("_", " ")))


def _stems(phrase: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", plain(phrase).lower().replace("'s", ""))
    plural = r"(?<=ch|sh)es$|(?<!s)s$"
    return [re.sub(plural, "", _SINGULAR.get(word, word)) for word in words]
