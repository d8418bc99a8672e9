"""A spell's prose as the lines of a power. What is not surely understood is quoted, not played."""

import re
from collections.abc import Iterator, Sequence

from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.sheet import ForcedSave, SheetAction
from gmdesk.systems.fifth.statblock.entries.prose import read_prose
from gmdesk.systems.fifth.statblock.wording import (
    CONDITION,
    DAMAGE_TYPE,
    HALF_DAMAGE,
    plain,
    sentences,
)

_LONGEST_READ = 5_000
_MODIFIER = "997"
"""Stands for the caster's while the prose is read, since a stat block's has only figures."""
_AS_A_CREATURES = tuple(
    (re.compile(pattern, re.IGNORECASE), said)
    for pattern, said in (
        (r" ?(?:\+|plus) your spellcasting (?:ability )?modifier", f" + {_MODIFIER}"),
        (rf"({DAMAGE_TYPE} damage) equal to ([0-9]+d[0-9]+(?: \+ [0-9]+)?)", r"\2 \1"),
        (
            r"\bmake an? (melee|ranged) spell attack[^.]*\.([^.]*\.)?? (?:on a hit|if it hits),"
            r" (?:the|a|that) (?:target|creature) takes ",
            r"\1 Spell Attack: +0 to hit. Hit: ",
        ),
        (r"\b(?:must )?(makes?|succeeds? on) an? (?=\w+ saving throw)", r"must \1 a DC 10 "),
        (r"(?<=saving throw),? or (?:it|they) takes? ", " or take "),
        (r"\bmust (make|succeed)s\b", r"must \1"),
    )
)
_HEALS = re.compile(
    r"(?i)\bregains? (?:a number of )?(?:hit points equal to (?P<dice>[0-9]+d[0-9]+(?: \+ [0-9]+)?)"
    r"|(?P<first>[0-9]+(?:d[0-9]+)?(?: \+ [0-9]+)?) hit points)(?=\.)"
)
_GROWS = re.compile(
    r"(?i)(?:(?:damage|healing)[^.]{0,40}? increases? by|\btakes(?: an extra)?)"
    r" (?:(?P<count>[0-9])d(?P<sides>[0-9]{1,2})|one die)[^.]{0,60}?"
    r" (?:for (?P<every>each|every(?: two)?) (?:spell )?(?:slot )?levels?|when you reach)"
)
_HIGHER = re.compile(
    r"(?i)at higher levels|higher-level spell slot|cantrip upgrade"
    r"|th\w+ (?:spell's )?damage increases by [^.]{0,20} when you reach"
)
_SEVERAL = re.compile(r"(?i)spell attack for each|(?:separate|an) attack roll for each")
_LATER = re.compile(
    r"(?i)(?!on a (?:hit|fail|success)|.*\b(?:appears|when you cast)\b).*"
    r"\b(?:you can (?:use|take) (?:an?|your|the)|as an?) (?:bonus |magic )?action\b(?! to move)"
    r"|(?!on a |.*\bappears\b).*\b(?:whenever|each time|triggers|(?:starts|ends|start of) its turn"
    r"|at the (?:start|end) of each of your turns|(?:next|first) time you hit)\b"
)
"""In a spell that lasts, the first sentence about what happens after the casting."""
_HURT = rf"(?P<dice>[0-9]+d[0-9]+) (?P<type>{DAMAGE_TYPE}) damage"
_SMITE = re.compile(
    rf"(?i)(?:next|first) time you hit [^.]{{0,30}}(?P<melee>melee )?weapon attack[^.]*"
    rf" deals an extra {_HURT}[^.]*\. ?(?:additionally, )?(?:if the target is a creature, )?"
)
_ON_A_SUCCESS = re.compile(rf"(?i)on a successful save, (?:it|\w+ \w+) takes {_HURT}")
_IF_HURT = re.compile(rf"(?i)missing any of its hit points, it instead takes {_HURT}")
_AT_EACH_END = r"at the end of each of (?:its|their) turns"
_DICE = re.compile(r"\b[0-9]+d[0-9]+")
_COUNTED_SAVES = re.compile(r"(?i)\b(?:two|three) (?:success|fail)|\bsucceeds [\w ]{0,30}times")
_INFLICTED = re.compile(
    rf"(?i)\b(?:is|are|be|becomes?|falls?|has the)(?: knocked)? ({CONDITION})\b"
)
_MOST_QUOTED = 3


def spell_lines(name: str, text: str, *, lasts: bool) -> dict[str, str]:
    """By their keys. Empty if nothing can be rolled."""
    whole = " ".join(plain(text[:_LONGEST_READ]).split())
    prose = _HIGHER.split(whole)[0]
    if _SEVERAL.search(whole):
        return {}
    said, higher = sentences(prose.strip()), whole[len(prose) :]
    later = next((at for at, each in enumerate(said) if lasts and _LATER.match(each)), len(said))
    if smite := _SMITE.search(prose):
        hit = f"{'melee' if 'melee' in smite[0] else 'weapon'} damage +{_hurt(smite)} once"
        then = _steps(prose[smite.end() :])
        steps = {"does": spaced(f'effect "{name.lower()}" {hit}', then and f"when hitting: {then}")}
    else:
        steps = {"does": _steps(" ".join(said[:later])), "again": _steps(" ".join(said[later:]))}
    lines = {key: _grown(each, higher) for key, each in steps.items() if each}
    played = " ".join(steps.values())
    left = [each for each in said if _is_left_out(each, played, said)][:_MOST_QUOTED]
    if re.search(r"[0-9]d[0-9]|\bdie\b", higher) and not all("*" in it for it in lines.values()):
        left.append("Add any dice for a higher level yourself.")
    return lines and lines | {"unplayed": " ".join(left).replace("//", "/")}


def _steps(prose: str) -> str:
    """Its attack, its save or its healing."""
    as_a_creatures = prose
    for pattern, said in _AS_A_CREATURES:
        as_a_creatures = pattern.sub(said, as_a_creatures)
    action = read_prose(SheetAction(name="", text=as_a_creatures))[0]
    steps = []
    if action.to_hit is not None and action.damage:
        steps.append(f"attack {action.reach.split()[0]}: {_damage(action.damage)}")
    if (save := action.save) and (results := "; ".join(_results(save, prose))):
        steps.append(f"save {save.ability[:3].lower()}: {results}")
    if not steps and (heals := _HEALS.search(as_a_creatures)):
        steps.append(f"heals {(heals['dice'] or heals['first']).replace(' ', '')}")
    return "; ".join(steps).replace(f"+{_MODIFIER}", "+{mod}")


def _results(save: ForcedSave, prose: str) -> Iterator[str]:
    if save.damage and not (save.half or save.conditions) and (hurt := _IF_HURT.search(prose)):
        yield f"if hurt: {_hurt(hurt)}; else: {_damage(save.damage)}"
        return
    if save.damage:
        yield _damage(save.damage) + " half" * save.half
    lasts = f"until {save.until}" if save.until else f"for {save.rounds}" * bool(save.rounds)
    anew = rf"(?:(?:makes?|repeats?) (?:an?|another) {save.ability}|repeats? the) sav"
    repeats = save.repeats or re.search(
        rf"(?i){anew}[^.]*{_AT_EACH_END}|{_AT_EACH_END}[^.]*{anew}", prose
    )
    for each in save.conditions:
        # Nobody stands up because a spell ends.
        until = "permanent" if each == "prone" else spaced(lasts, "repeats" * bool(repeats))
        yield spaced("effect", each, until)
    if save.damage and not save.half and (success := _ON_A_SUCCESS.search(prose)):
        yield f"else: {_hurt(success)}"


def _damage(parts: Sequence[DamagePart]) -> str:
    return " + ".join(spaced(each.dice, each.type) for each in parts)


def _hurt(found: re.Match[str]) -> str:
    return f"{found['dice']} {found['type'].lower()}"


def _is_left_out(sentence: str, played: str, all_said: list[str]) -> bool:
    """Whether it has dice, a condition or an outcome that the steps have not."""
    so_far = _DICE.findall(" ".join(all_said[: all_said.index(sentence) + 1]))
    rolled = _DICE.findall(played)
    return bool(
        any(so_far.count(each) > rolled.count(each) for each in _DICE.findall(sentence))
        or any(each.lower() not in played for each in _INFLICTED.findall(sentence))
        or (HALF_DAMAGE.search(sentence) and "half" not in played)
        or _COUNTED_SAVES.search(sentence)
    )


def _grown(steps: str, higher: str) -> str:
    """With what a higher slot or level adds. Where that could be to several dice, with nothing."""
    grows = _GROWS.search(higher)
    if not grows:
        return steps
    dice = re.compile(rf"\b([0-9]+)(?=d{grows['sides'] or '[0-9]+'}\b)")
    if len(dice.findall(steps)) != 1 + steps.count("else:"):
        return steps
    times = "(tier-1)" if not grows["every"] else "(up/2)" if "two" in grows["every"] else "up"
    return dice.sub(lambda it: f"{{{it[1]}+{grows['count'] or 1}*{times}}}", steps)
