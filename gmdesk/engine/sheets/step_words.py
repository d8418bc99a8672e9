"""Steps in words, for a sheet or a card."""

from typing import assert_never

from gmdesk.base.values import replace
from gmdesk.engine.sheets.damage import DamageStep, HealStep, parts_text
from gmdesk.engine.sheets.steps import (
    AttackStep,
    ChanceStep,
    ChangeStep,
    EffectStep,
    EndStep,
    FacesStep,
    IfStep,
    PoolStep,
    RemindStep,
    SaveStep,
    SelfStep,
    SpendStep,
    Step,
    Steps,
)

_WHEN = {
    "start": "as each turn begins",
    "end": "as each turn ends",
    "source start": "as each of the user’s turns begins",
    "struck": "to whoever hits them from close by",
    "hitting": "to whoever they hit",
    "failed": "on failing again",
    "ended": "as it ends",
}
_UNTIL = {
    "start": "until the user’s next turn",
    "end": "through the user’s next turn",
    "victim start": "until their next turn",
    "victim end": "through their next turn",
    "this turn": "for this turn",
}


def described_steps(steps: Steps, between: str = "; ") -> str:
    """For a sheet: `1d6 piercing; DC 12 Dexterity save or prone`."""
    return between.join(filter(None, map(_described, steps)))


def _described(step: Step) -> str:
    match step:
        case AttackStep():
            hit, miss = described_steps(step.on_hit), described_steps(step.on_miss)
            return ", ".join(filter(None, (step.reach, hit, miss and f"on a miss {miss}")))
        case SaveStep():
            return _described_save(step)
        case DamageStep():
            return f"half of {parts_text(step.parts)}" if step.halved else parts_text(step.parts)
        case HealStep():
            return f"heals {parts_text([step.amount])}"
        case EffectStep():
            return _described_effect(step)
        case EndStep(name):
            return f"ends {name}"
        case IfStep(tests, then, otherwise):
            word, first, second = ("if", then, otherwise) if then else ("unless", otherwise, ())
            other = described_steps(second, ", ")
            said = f"{word} {' or '.join(tests)}: {described_steps(first, ', ')}"
            return said + (other and f"; otherwise {other}")
        case SelfStep(steps):
            return (own := described_steps(steps, ", ")) and f"for the user: {own}"
        case ChanceStep(sides, steps):
            return f"a d{sides}, {described_steps(steps)}"
        case FacesStep(least, most, steps):
            return f"on {least}{f'–{most}' * (most > least)}: {described_steps(steps, ', ')}"
        case PoolStep(dice, steps):
            return (
                f"the weakest, as far as {dice} covers their life: {described_steps(steps, ', ')}"
            )
        case ChangeStep(change, amount, name, lasting=lasting):
            own = _described_effect(lasting) if lasting and lasting.effect.rules else ""
            return " ".join(filter(None, (change, parts_text([amount]), name, own)))
        case RemindStep(text):
            return text.removesuffix(".")
        case SpendStep():
            return ""
        case _:
            assert_never(step)


def _described_effect(step: EffectStep) -> str:
    effect = step.effect
    later = (
        f"{_WHEN[each.when]}: {described_steps(each.steps, ', ')}"
        for each in effect.triggers
        if each.when != "start"
        or not all(isinstance(it, DamageStep | HealStep) for it in each.steps)
    )
    escape = f"escape DC {effect.escape.target}" if effect.escape else ""
    hurt = "saves again when hurt" * step.repeats_when_hurt
    said = "; ".join(filter(None, (effect.details, *later, escape, hurt, _UNTIL.get(step.until))))
    return f"{effect.name} ({said})" if said else effect.name


def _described_save(save: SaveStep) -> str:
    failure = described_steps(save.on_failure, ", ")
    target = f"DC {save.target}" if save.target.isdigit() else save.target
    kind = "check" if save.is_check else "save"
    said = [f"{target} {' or '.join(save.rolls)} {kind}{failure and f' or {failure}'}"]
    if save.badly:
        said.append(f"if failed by {save.badly}: {described_steps(save.on_bad_failure, ', ')}")
    if save.damage and save.on_success == (replace(save.damage, halved=True),):
        said.append("half on a success")
    elif save.on_success:
        said.append(f"on a success {described_steps(save.on_success, ', ')}")
    if any(isinstance(each, EffectStep) and each.repeats for each in save.on_failure):
        said.append("repeated each turn")
    return ", ".join(said)
