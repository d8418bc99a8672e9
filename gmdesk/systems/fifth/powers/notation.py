"""Reading a power's steps, once its braces are filled: `save dex: 8d6 fire half`."""

import re
from functools import lru_cache

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.parse import dice_terms, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import DamagePart, DamageStep, HealStep
from gmdesk.engine.sheets.steps import (
    AttackStep,
    ChanceStep,
    ChangeStep,
    EffectStep,
    EndStep,
    FacesStep,
    IfStep,
    Options,
    PoolStep,
    RemindStep,
    SaveStep,
    SelfStep,
    Step,
    Steps,
    Trigger,
    every_step,
    rewritten,
)
from gmdesk.systems.fifth.powers.criteria import TEST
from gmdesk.systems.fifth.powers.effect_words import ROLL_NAMES, TRIGGERS, effect_step
from gmdesk.systems.fifth.words import DAMAGE_TYPES, SPELL, slots_of

ANY = "any"
"""Stands for the creature that the GM is to name."""
_TYPE = "|".join(DAMAGE_TYPES)
_DICE = r"-?[0-9]{0,3}d?[0-9]{1,4}(?:[+-][0-9]{0,3}d?[0-9]{1,4}){0,4}"
_PART = re.compile(rf"({_DICE})(?: ({_TYPE}))?")
_ROLL = "|".join(ROLL_NAMES)
_SAVE = re.compile(rf"(save|check) ({_ROLL})(?: or ({_ROLL}))?(?: ([0-9]{{1,2}}))?(?: (adv|dis))?")
_ATTACK = re.compile(r"attack (melee|ranged)(?: ([+-][0-9]{1,2}))?(?: (adv|dis))?")
_FACES = re.compile(r"on ([0-9]{1,3})(?:[-–]([0-9]{1,3}))?")
_MISSED = re.compile(r"missed by ([1-9][0-9]?)")
_CHANGES = tuple(
    map(
        re.compile,
        (
            r"(?P<change>kills|drops|stabilizes|revives|exhausts|unexhausts|loses temp)",
            rf"(?P<change>drains(?: to 1)?|feeds(?: half)?)(?: (?P<type>{_TYPE}))?",
            rf"(?P<change>temp|drains|grows|swells|dispels) (?P<dice>{_DICE})",
            r"(?P<change>regains) (?P<name>.+) (?P<dice>[0-9]{1,3})",
            rf"(?P<change>summons) (?:(?P<dice>{_DICE}) )?(?P<name>[a-z][a-z' /-]{{1,40}})",
            r"(?P<change>becomes(?: wild)?) (?P<name>[a-z][a-z' /-]{1,40}?)"
            rf"(?: temp (?P<dice>{_DICE}))?",
        ),
    )
)
_MAX_COLONS = 40


class Setting(Value, frozen=True):
    """What the steps take from their power and its user, unless they say otherwise."""

    name: str = ""
    attack: int = 0
    dc: int = 10
    lasts: str = ""
    parent: str = ""
    """The user's effect with which the power's own end."""
    level: int | None = None
    """That at which a spell is cast."""

    def effect(self, text: str) -> EffectStep:
        return effect_step(text, self.lasts, self.parent, self.level)

    def options(self, edge: str | None) -> Options:
        numbers = {} if self.level is None else {SPELL: min(self.level, 1)}
        return Options(numbers=numbers | ({edge: 1} if edge else {}))


def repeated(text: str) -> tuple[int, str]:
    """How many times the steps are done, and the text without its `x3:`."""
    found = re.match(r"x([1-9][0-9]?): *", text)
    return (int(found[1]), text[found.end() :]) if found else (1, text)


@lru_cache(maxsize=512)
def steps_of(text: str, setting: Setting) -> Steps:
    if text.count(":") > _MAX_COLONS:
        raise Refusal("These steps have too many parts.")
    pieces = [" ".join(each.split()) for each in re.findall(r"[^;:]+:?", text) if each.strip()]
    steps: Steps = ()
    while pieces:
        steps += _take_steps(pieces, setting)
        if pieces and (stray := fold(pieces.pop(0))) != "then:":
            raise Refusal(f"This “{stray}” follows no attack, save, if or roll.")
    tests = (test for it in every_step(steps) if isinstance(it, IfStep) for test in it.tests)
    if any(map(_MISSED.fullmatch, tests)):
        raise Refusal("“missed by” belongs among a failed save’s steps.")
    return steps


def _take_steps(pieces: list[str], setting: Setting) -> Steps:
    steps: list[Step] = []
    while pieces and not _closes(fold(pieces[0])):
        piece = pieces.pop(0)
        if piece.endswith(":"):
            steps.append(_governing(fold(piece[:-1].strip()), pieces, setting))
        else:
            steps += _plain(piece, setting)
    return tuple(steps)


def _closes(piece: str) -> bool:
    return piece in ("else:", "then:") or (piece[-1] == ":" and bool(_FACES.fullmatch(piece[:-1])))


def _governing(head: str, pieces: list[str], setting: Setting) -> Step:
    """A step that others follow from, with those others."""
    word, _, rest = head.partition(" ")
    if word == "effect":
        return _with_trigger(head, pieces, setting)
    if found := re.fullmatch("roll 1?d([0-9]{1,3})", head):
        return _chance(int(found[1]), pieces, setting)
    inner = _take_steps(pieces, setting)
    if head == "self":
        return SelfStep(inner)
    if word == "pool":
        return PoolStep(_part(rest).dice, inner)
    other: Steps = ()
    if pieces and fold(pieces[0]) == "else:":
        pieces.pop(0)
        other = _take_steps(pieces, setting)
    if word in ("if", "unless"):
        tests = tuple(each.strip(' "') for each in re.split(",| or ", rest))
        for each in tests:
            if not (TEST.fullmatch(each) or _MISSED.fullmatch(each)):
                raise Refusal(f"“{shortened(each)}” is no test, such as undead or hp 100.")
        return IfStep(tests, inner, other) if word == "if" else IfStep(tests, other, inner)
    if found := _ATTACK.fullmatch(head):
        if not (inner and isinstance(inner[0], DamageStep)):
            inner = DamageStep((), qualities=_qualities(setting)), *inner
        bonus, options = int(found[2] or setting.attack), setting.options(found[3])
        return AttackStep(setting.name, bonus, found[1], "", inner, other, options=options)
    if found := _SAVE.fullmatch(head):
        return _save(found, inner, other, setting)
    raise Refusal(f"“{shortened(head)}:” is no step, such as save dex: or attack ranged:")


def _with_trigger(head: str, pieces: list[str], setting: Setting) -> EffectStep:
    words = next((each for each in TRIGGERS if head.endswith(f" {each}")), "")
    if not words:
        raise Refusal(f"Before its colon, an effect ends in one of: {', '.join(TRIGGERS)}.")
    # What comes as it ends must outlast it.
    later = replace(setting, lasts="", parent="") if words == "when ended" else setting
    step = setting.effect(head.removesuffix(f" {words}"))
    triggers = *step.effect.triggers, Trigger(TRIGGERS[words], _take_steps(pieces, later))
    return replace(step, effect=replace(step.effect, triggers=triggers))


def _chance(sides: int, pieces: list[str], setting: Setting) -> ChanceStep:
    rows: list[Step] = []
    while pieces and (found := _FACES.fullmatch(fold(pieces[0]).removesuffix(":"))):
        pieces.pop(0)
        least, most = int(found[1]), int(found[2] or found[1])
        if not 1 <= least <= most <= sides:
            raise Refusal(f"A d{sides} cannot land {found[0]}.")
        rows.append(FacesStep(least, most, _take_steps(pieces, setting)))
    if not rows:
        raise Refusal(
            "A roll goes on with its faces: roll d6: on 1-2: 1d6 fire; on 6: effect prone"
        )
    return ChanceStep(sides, tuple(rows))


def _save(found: re.Match[str], failure: Steps, success: Steps, setting: Setting) -> SaveStep:
    rolls = tuple(ROLL_NAMES[each] for each in found.group(2, 3) if each)
    if found[1] == "save" and any(len(each or "") > 3 for each in found.group(2, 3)):
        raise Refusal("A save is of an ability. For a Skill: check athletics:")
    halves = tuple(each for each in failure if isinstance(each, DamageStep) and each.halved)
    whole = tuple(replace(it, halved=False) if isinstance(it, DamageStep) else it for it in failure)
    margins: list[int] = []

    def decided(step: Step, *, is_bad: bool) -> Steps:
        if isinstance(step, IfStep) and (missed := _MISSED.fullmatch(step.tests[0])):
            margins.append(int(missed[1]))
            return step.then if is_bad else step.otherwise
        return (step,)

    near = rewritten(whole, lambda step: decided(step, is_bad=False))
    bad = rewritten(whole, lambda step: decided(step, is_bad=True)) if margins else ()
    return SaveStep(
        rolls,
        found[4] or str(setting.dc),
        near,
        halves + success,
        options=setting.options(found[5]),
        is_check=found[1] == "check",
        badly=max(margins, default=0),
        on_bad_failure=bad,
    )


def _plain(piece: str, setting: Setting) -> Steps:
    text = fold(piece)
    word, _, rest = text.partition(" ")
    if word == "effect":
        return (setting.effect(text),)
    if word == "says" and rest:
        return (RemindStep(piece.partition(" ")[2].rstrip(".") + "."),)
    if word == "ends" and rest:
        return tuple(EndStep(each.strip(' "')) for each in rest.split(","))
    if word == "heals":
        return (HealStep(_part(rest)),)
    if found := next(filter(None, (each.fullmatch(text) for each in _CHANGES)), None):
        return (_change(found.groupdict(""), setting),)
    parts = tuple(map(_part, text.removesuffix(" half").split(" + ")))
    return (DamageStep(parts, text.endswith(" half"), _qualities(setting)),)


def _qualities(setting: Setting) -> tuple[str, ...]:
    return () if setting.level is None else ("magical",)


def _change(found: dict[str, str], setting: Setting) -> ChangeStep:
    change, name, dice = found["change"], found.get("name", ""), found.get("dice", "")
    if dice and not re.fullmatch("-[0-9]+", dice):
        _part(dice)
    if (change, name) == ("regains", "slot"):
        name, dice = slots_of(int(dice)), "1"
    lasting = None
    if change.startswith(("summons", "becomes")):
        lasting = setting.effect("effect summoned" if change == "summons" else "effect transformed")
    elif change == "swells":
        lasting = setting.effect("effect enlivened")
    amount = DamagePart(dice, found.get("type", ""))
    return ChangeStep(change, amount, name, fells=change in ("kills", "drops"), lasting=lasting)


def _part(text: str) -> DamagePart:
    if not (found := _PART.fullmatch(text)):
        raise Refusal(
            f"“{shortened(text)}” is no step, such as 2d6 fire, heals 1d8 or effect prone."
        )
    # Braces may come to nothing, or to less, for a user with a low score or a low slot.
    dice = re.sub(r"^(?:-[0-9]+|0d[0-9]+)$", "0", re.sub(r"^0d[0-9]+\+|\+0d[0-9]+", "", found[1]))
    within_limits(Pool(dice_terms(Phrase(dice))))
    return DamagePart(dice, found[2] or "")
