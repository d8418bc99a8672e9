"""The steps that a spell's words hold: `save resistance vs 8, deals 2d6, half, effect dazed`.

Commas part them. With a save, the others are for those who fail it. Any other words are a note.
"""

import re
from functools import lru_cache
from itertools import islice

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import Value, replace
from gmdesk.commands.phrases.effect_doings import take_amount
from gmdesk.commands.phrases.effects import take_effect_steps
from gmdesk.commands.system import commands_of, system_of
from gmdesk.commands.words import Run, Words, tokens_of
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.sheets.damage import DamageStep, HealStep
from gmdesk.engine.sheets.steps import (
    Action,
    EffectStep,
    EndStep,
    RemindStep,
    SaveStep,
    Step,
    Steps,
)
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

STEP_WORDS = ("heals", "deals", "effect", "ends", "save")
_LIKE_DAMAGE = re.compile(
    r"(?i)(?:(?:takes?|hurts?|damage|does) )?([0-9]{0,2}d[0-9]{1,3}[+0-9]{0,3}(?: \w{1,12})?)"
)


class SpellSteps(Value, frozen=True):
    steps: Steps
    notes: str
    doubts: tuple[str, ...]
    """Why some words that open like a step are only a note."""


@lru_cache(maxsize=256)
def steps_of(rules_name: str, text: str, first: Steps = ()) -> SpellSteps:
    """`first` are steps that come before those of the text, though after any save."""
    steps, save, notes, doubts = list(first), None, [], []
    halves = False
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        try:
            step = _step(rules_name, part)
        except Refusal as refusal:
            doubts.append(f"“{shortened(part)}” is only a note, and is not played. {refusal}")
            step = None
        if step is None and (meant := _LIKE_DAMAGE.fullmatch(part)):
            doubts.append(f"“{part}” is only a note. To have it played: deals {meant[1]}")
        if fold(part) == "half" and save:
            halves = True
        elif step is None:
            notes.append(part)
        elif isinstance(step, SaveStep):
            save = step
        else:
            steps.append(step)
    if save:
        damage = (each for each in steps if isinstance(each, DamageStep) and halves)
        on_success = tuple(replace(each, halved=True) for each in islice(damage, 1))
        steps = [replace(save, on_failure=tuple(steps), on_success=on_success)]
    return SpellSteps(tuple(steps), ", ".join(notes), tuple(doubts))


def _step(rules_name: str, text: str) -> Step | None:
    opener, _, rest = text.partition(" ")
    if (opener := fold(opener)) not in STEP_WORDS or not rest:
        return None
    game = Game(rules_name)
    if opener == "effect":
        words = Words(text, len(opener), commands_of(game)["effect"], game, Campaign())
        anyone = game.rules.sheet_format().improvise("Anyone", "")
        (effect,) = take_effect_steps(words, [anyone], system_of(game).more_modifiers(words))
        words.require_done()
        return effect
    if opener == "ends":
        return EndStep(rest.strip('"'))
    if opener == "save":
        roll, *target = re.split(r"(?i) vs\.? ", rest)
        if len(target) != 1:
            raise Refusal("A save has a roll and a target: save resistance vs 8")
        return SaveStep((roll,), game.rules.target_in_full(Phrase(target[0])))
    run = Run(tokens_of(rest)[0], len(rest), f"{opener} 3")
    armor = opener == "deals" and run.take_last("armor")
    amount = take_amount(run, game.rules)
    run.require_done()
    return HealStep(amount) if opener == "heals" else DamageStep((amount,), armor=armor)


def as_spell(name: str, found: SpellSteps, caster: Character) -> Action:
    """What a PC casts is no secret. An NPC's spell is named on their sheet, which is the GM's."""

    def shown(step: Step) -> Step:
        if isinstance(step, SaveStep):
            return replace(step, on_failure=tuple(map(shown, step.on_failure)))
        if isinstance(step, EffectStep) and caster.pc:
            return replace(step, effect=replace(step.effect, public=True))
        return step

    reminder = (RemindStep(found.notes),) if found.notes else ()
    return Action(name, (*map(shown, found.steps), *reminder), purpose="spell")
