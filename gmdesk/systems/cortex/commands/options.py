"""What a character's own roll may take: steps, and a Plot Point die."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.commands.phrases.effects import LARGEST_MODIFIER, MAX_MODIFIERS
from gmdesk.commands.phrases.options import spend
from gmdesk.commands.slots import Clauses, Slot
from gmdesk.commands.talk import Part
from gmdesk.commands.words import Words
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.sheets.steps import Modifier, Options
from gmdesk.systems.cortex.plot_points import COUNTER

OWN_ROLL: Clauses = {"step": (Slot.MODIFIER,), "pp": (Slot.NUMBER,)}
NO_AGAIN = {"again": "Roll Again belongs to the target-number rules, not to Cortex"}
_STEP = re.compile(r"(.*?)\s*([-+−–]?\s*[0-9]{1,9})")


def take_steps(words: Words) -> tuple[Modifier, ...]:
    found = []
    for run in words.clauses("step"):
        phrase = run.name("steps, such as -1 or agi -2")
        step = _STEP.fullmatch(phrase.text)
        count = number_in(step[2]) if step else None
        if not step or not count or abs(count) > LARGEST_MODIFIER:
            raise Refusal(
                f"Steps are a number from 1 to {LARGEST_MODIFIER}, after any name:"
                " step -1, step agi +2.",
                phrase.at,
            )
        found.append(Modifier(count, step[1]))
    if len(found) > MAX_MODIFIERS:
        raise Refusal(f"A roll takes at most {MAX_MODIFIERS} step modifiers. Add some of them up.")
    return tuple(found)


def take_options(words: Words) -> Options:
    points = words.clause("pp")
    numbers = {} if points is None else {"pp": spend(points, COUNTER)}
    return Options(take_steps(words), numbers, words.has("force"))


PLOT_POINTS = "pp, plot point, plotpoint"
OWN_ROLL_TALK = (
    Part(
        "pp",
        Slot.NUMBER,
        "pp {}",
        "spend, spending, with",
        PLOT_POINTS,
        trailed=True,
        optional=True,
        signs=("", "a"),
    ),
    Part(
        "step",
        Slot.NUMBER,
        "step +{}",
        "step, step up",
        "step",
        marked=True,
        optional=True,
        signs=("+",),
    ),
    Part(
        "step",
        Slot.NUMBER,
        "step -{}",
        "step, step down",
        "step",
        marked=True,
        optional=True,
        signs=("-",),
    ),
)
