"""The power of a trait or an action: its own, or what a stat block's words surely mean."""

import re
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.systems.fifth.powers.power import Power, from_one_line
from gmdesk.systems.fifth.sheet import SheetAction, Trait
from gmdesk.systems.fifth.words import ABILITIES, CONDITIONS, DAMAGE_TYPES, SIZES

_BY_NAME = {
    "evasion": "evasion",
    "magic resistance": "effect warded magic saves adv",
    **dict.fromkeys(("magic weapons", "angelic weapons", "hellish weapons"), "magic weapons"),
    "undead fortitude": "fortitude",
    "swarm": "no healing",
    "brave": "effect brave frightened saves adv",
    "dark devotion": "effect devoted charmed saves adv frightened saves adv",
    "fey ancestry": "effect fey charmed saves adv",
    "blood frenzy": "effect frenzied melee attacks adv against hurt",
    "relentless endurance": "relentless 999",
    **{f"{each} absorption": f"absorbs {each}" for each in DAMAGE_TYPES},
}
_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
_ABILITY = f"(?:{'|'.join(map(str.lower, ABILITIES))})"
_DAMAGE = (
    rf"[0-9]+ \((?P<dice>[0-9]{{1,2}}d[0-9]{{1,2}}(?: ?[+-] ?[0-9]{{1,2}})?)\) (?P<type>{_TYPE})"
)
_REGENERATES = re.compile(r"regains ([0-9]{1,3}) hit points? at the start of (?:each of )?\w+ turn")
_STOPS = re.compile(r"takes ([\w ,]{1,80}?) damage[^.]{0,60}(?:doesn't|does not) (?:function|work)")
_RELENTLESS = re.compile(r"takes ([0-9]{1,3}) damage or less that would reduce it to 0")
_STRUCK = re.compile(rf"hits (?:it|the \w+) with a melee attack[^.]{{0,60}} takes {_DAMAGE}")
_STENCH = re.compile(
    rf"starts its turn .{{1,200}}?\b(?P<condition>{'|'.join(CONDITIONS)})(?: condition)?"
    r" until the start of"
)
_BURSTS = re.compile(r"when (?:it|the [\w ]{1,30}) dies")
_SAVE = re.compile(
    rf"dc (?P<dc>[0-9]{{1,2}}) (?P<ability>{_ABILITY})"
    rf"|(?P<first>{_ABILITY}) saving throw[:.] dc (?P<then>[0-9]{{1,2}})"
)
_SIZE = f"(?:{'|'.join(SIZES)})"
_IF = rf"(?:if the target is (?:an? )?(?:(?P<size>{_SIZE}) or smaller)? ?(?:creature)?, )?"
_TARGET = r"(?:and )?(?:the target|it)(?: also)? "
_RIDERS = tuple(
    (re.compile(rf"{_IF}{pattern}\.?"), steps)
    for pattern, steps in (
        (
            rf"{_TARGET}(?:is|has the) grappled(?: condition)? \(escape dc (?P<dc>[0-9]{{1,2}})\)",
            "effect grappled escape {dc}",
        ),
        (
            r"until (?:this|the) grapple ends, the (?:target|creature) (?:is|has the) restrained"
            r"(?: condition)?(?:, and the [\w ]{1,30} can't [\w ]{1,50})?",
            "if my grappled: effect restrained while grappled",
        ),
        (rf"{_TARGET}(?:is knocked|has the) prone(?: condition)?", "effect prone"),
        (
            rf"{_TARGET}(?:is|has the) (?P<condition>{'|'.join(CONDITIONS)})(?: condition)? until"
            r" the (?P<edge>start|end) of its next turn",
            "effect {condition} until victim {edge}",
        ),
        (
            rf"{_TARGET}(?:is|has the) (?P<condition>{'|'.join(CONDITIONS)})(?: condition)? until"
            r" the (?P<edge>start|end) of the (?!target)[\w ]{1,30}'s next turn",
            "effect {condition} until {edge}",
        ),
    )
)
_DRAINS = re.compile(
    r"hit point maximum (?:is reduced|decreases) by an amount equal to the"
    rf" (?:(?P<type>{_TYPE}) )?damage taken(?P<feeds>, and the [\w ]{{1,30}} regains hit points)?"
)
_THINNED = re.compile(
    rf"or {_DAMAGE} damage if the swarm (?:has half of its hit points or fewer|is bloodied)\.?"
)


@lru_cache(maxsize=1024)
def power_of(entry: Trait | SheetAction) -> Power:
    """For an action whose words are read, its `unplayed` is what is left of them."""
    if entry.plays:
        return from_one_line(entry.name, entry.plays)
    if isinstance(entry, Trait):
        return from_one_line(entry.name, _of_trait(entry))
    return _of_attack(entry) if entry.text and entry.to_hit is not None else Power(entry.name)


def _plain(text: str) -> str:
    return " ".join(fold(text).replace("’", "'").split())


def _damage(found: re.Match[str]) -> str:
    return f"{found['dice'].replace(' ', '')} {found['type']}"


def _save(found: re.Match[str]) -> str:
    return f"save {(found['ability'] or found['first'])[:3]} {found['dc'] or found['then']}"


def _of_trait(trait: Trait) -> str:
    name, text = fold(trait.name).partition("(")[0].strip(), _plain(trait.text)
    if name in _BY_NAME:
        return f"always: {_BY_NAME[name]}"
    if found := _REGENERATES.search(text):
        stops = re.findall(_TYPE, stopped[1]) if (stopped := _STOPS.search(text)) else []
        unless = f" unless {' or '.join(stops)}" if stops else ""
        return f"always: regenerates {found[1]}{unless}{' rises' * ('dies only if' in text)}"
    if found := _RELENTLESS.search(text):
        return f"always: relentless {found[1]}"
    if found := _STRUCK.search(text):
        return f"always: effect hurtful when struck: {_damage(found)}"
    if (save := _SAVE.search(text)) and (found := _STENCH.search(text)):
        steps = f"effect {found['condition']} until victim start"
        return f"free, area near it // does: {_save(save)}: {steps}"
    if _BURSTS.search(text) and (save := _SAVE.search(text)) and (hurt := re.search(_DAMAGE, text)):
        half = " half" * ("half" in text)
        return f"on death, area near it // does: {_save(save)}: {_damage(hurt)}{half}"
    return ""


def _of_attack(action: SheetAction) -> Power:
    riders, left, lines = list[str](), list[str](), dict[str, str]()
    for sentence in re.split(r"(?<=[.!]) (?=[A-Z])", action.unplayed):
        text = _plain(sentence)
        if rider := _rider(text):
            riders.append(rider)
        elif (found := _THINNED.fullmatch(text)) and not action.damage[1:] and action.damage:
            attack = f"attack {'ranged' if action.reach == 'ranged' else 'melee'} {action.to_hit:+}"
            whole = f"{action.damage[0].dice} {action.damage[0].type}"
            lines["does"] = (
                f"if own bloodied: {attack}: {_damage(found)}; else: else: {attack}: {whole}"
            )
        else:
            left.append(sentence)
    if drain := _drain(action):
        riders.append(drain)
        left = [each for each in left if not _DRAINS.search(_plain(each))]
    if not (riders or lines):
        return Power(action.name)
    lines |= {"rider": "; then: ".join(riders), "unplayed": " ".join(left)}
    return replace(Power(action.name), lines=lines)


def _rider(sentence: str) -> str:
    for pattern, steps in _RIDERS:
        if found := pattern.fullmatch(sentence):
            return (f"if size {found['size']}: " if found["size"] else "") + steps.format_map(
                found.groupdict()
            )
    return ""


def _drain(action: SheetAction) -> str:
    sentences = _plain(action.text).split(". ")
    for sentence in sentences:
        if found := _DRAINS.search(sentence):
            of = f" {found['type']}" if found["type"] else ""
            steps = f"drains{of}" + (f"; feeds{of}" if found["feeds"] else "")
            if not (save := _SAVE.search(sentence)):
                return "" if action.save else steps
            # A save that does nothing else is this one, and is not made twice.
            if not (action.save and (action.save.damage or action.save.conditions)):
                return f"{_save(save)}: {steps}"
    return ""
