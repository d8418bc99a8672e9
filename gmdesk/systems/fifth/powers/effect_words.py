"""The words of `effect` in a power: those of the command, and more."""

import re
from typing import get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands.phrases.effects import take_effect_steps
from gmdesk.commands.system import commands_of
from gmdesk.commands.words import Words
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.sheets.steps import EffectStep, Escape, Until, When
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.powers.criteria import TEST
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import ABILITIES, BREAKING_FREE, CONDITIONS, DAMAGE_TYPES, SKILLS

TRIGGERS: dict[str, When] = {
    "each turn": "start",
    "each turn end": "end",
    "each of my turns": "source start",
    "when struck": "struck",
    "when hitting": "hitting",
    "when failed": "failed",
    "when ended": "ended",
}
ROLL_NAMES = {
    **{each[:3].lower(): each for each in ABILITIES},
    **{each.lower(): each for each in SKILLS},
}
_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
_ROLL = f"(?:{'|'.join(sorted(ROLL_NAMES, key=len, reverse=True))})"
_A_TEST = r"(?:(?:own|not) )?(?:(?:my|immune|size) [a-z]+|[a-z]{2,3} [0-9/]+|[a-z]+)"
RULE = re.compile(
    r"evasion|magic weapons|no healing|maximum healing|no reactions|always critical|halves hits"
    r"|weak hits|sees invisible|seen|elusive|potent cantrips|shares damage|fortitude|death ward"
    r"|unless magical|broken by (?:damage|attack)|rises|eases|no draining|bonus die d[0-9]{1,2}"
    r"|nimble grapples|greatest healing|healing spells|rerolls damage|least damage|perfect"
    r"|only with [a-z' -]{1,200}$|keeps [a-z' ]{1,40}$"
    r"|(?:unarmored|least ac|critical range|critical dice|reliable|relentless|attacks"
    r"|more attacks|spell dc) [0-9]{1,3}"
    rf"|absorbs {_TYPE}|regenerates [0-9]{{1,3}}(?: unless {_TYPE}(?: or {_TYPE})*)?"
    rf"|against {_A_TEST}(?: or {_A_TEST})*|while {_A_TEST}"
)
_ESCAPE = re.compile(rf"escape ([0-9]{{1,2}})(?: ({_ROLL}(?: or {_ROLL})?))?")
_TIMING = r"until (?:victim )?(?:start|end)|this turn|repeats when hurt|repeats|permanent|quietly"
_UNTIL_A_SAVE = re.compile(rf"until ({_ROLL}) ([0-9]{{1,2}})")
_OURS = re.compile(rf" ({RULE.pattern}|{_ESCAPE.pattern}|{_UNTIL_A_SAVE.pattern}|{_TIMING})(?= |$)")
_ROUNDS_IN_A_MINUTE = 10


def effect_step(text: str, lasts: str, parent: str, level: int | None) -> EffectStep:
    """It `lasts` so long, and ends with its user's `parent` effect, unless its words say not."""
    named = re.match(r'effect +("[^"]+"|\S+)', text)
    if not named:
        raise Refusal("An effect needs a name: effect dazed attacks dis")
    ours = [found[1] for found in _OURS.finditer(text, named.end())]
    rest = _OURS.sub("", text[named.end() :])
    # A modifier may come to nothing for this user, as an aura does with a Charisma of 10.
    rest = re.sub(r"(?: (?:weapon|melee|damage))? [a-z]+ [+-]0\b(?: " + _TYPE + ")?", "", rest)
    rest = re.sub(r"(damage taken) (-[0-9]*d[0-9]+)([+-][0-9]+)", r"\1 \2 \1 \3", rest)
    until = next(
        (
            it
            for it in get_args(Until)
            if it and it in (each.removeprefix("until ") for each in ours)
        ),
        "",
    )
    is_permanent = "permanent" in ours
    if lasts[:1].isdigit() and not (until or is_permanent or re.search(r" for [0-9]", rest)):
        rest += f" for {lasts}"
    once = bool(re.search(r" once\b", rest))
    step = _as_the_command_reads(f'effect "{named[1].strip(chr(34))}"{rest.replace(" once", "")}')
    if step.seconds == 60:
        step = replace(step, rounds=_ROUNDS_IN_A_MINUTE, seconds=0)
    if until:
        step = replace(step, rounds=1, seconds=0, until=until)
    effect = replace(
        step.effect,
        public=True,
        once=once,
        rules=tuple(map(_checked, filter(RULE.fullmatch, ours))),
        escape=next(filter(None, map(_escape, ours)), None),
        parent="" if is_permanent else parent,
        level=None if is_permanent else level,
    )
    if "quietly" in ours or (until == "this turn" and not effect.details):
        effect = replace(
            effect, quiet=effect.name not in CONDITIONS, public=effect.name in CONDITIONS
        )
    repeats, when_hurt = "repeats" in ours, "repeats when hurt" in ours
    return replace(step, effect=effect, repeats=repeats, repeats_when_hurt=when_hurt, sourced=True)


def _as_the_command_reads(text: str) -> EffectStep:
    game = Game(str(FifthSheet.__struct_config__.tag))
    words = Words(text, len("effect"), commands_of(game)["effect"], game, Campaign())
    (step,) = take_effect_steps(words, [FifthSheet(name="Anyone", hit_points=1)])
    words.require_done()
    return step


def _checked(rule: str) -> str:
    word, _, rest = rule.partition(" ")
    if word in ("against", "while") and not all(map(TEST.fullmatch, rest.split(" or "))):
        raise Refusal(f"“{shortened(rest)}” is no test, such as undead or hp 100.")
    return rule


def _escape(words: str) -> Escape | None:
    if found := _UNTIL_A_SAVE.fullmatch(words):
        return Escape(ROLL_NAMES[found[1]], int(found[2]))
    if not (found := _ESCAPE.fullmatch(words)):
        return None
    rolls = " or ".join(ROLL_NAMES[each] for each in found[2].split(" or ")) if found[2] else ""
    return Escape(rolls or BREAKING_FREE, int(found[1]), is_check=True)
