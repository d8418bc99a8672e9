"""A power's card, made from its facts and its steps."""

import re
from collections.abc import Iterator, Mapping

from gmdesk.base.values import replace
from gmdesk.engine.sheets.step_words import described_steps
from gmdesk.engine.sheets.steps import EffectStep
from gmdesk.systems.fifth.powers.building import steps_in
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.notation import repeated
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import standing_in
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait
from gmdesk.systems.fifth.words import DAMAGE_TYPES

_HEADINGS = {
    "does": "Does",
    "self": "For its user",
    "again": "Again, while it lasts",
    "on hit": "Added to a hit",
    "rider": "With each hit",
}


_CHANGES = {
    "drains": "their maximum drops by the{} damage",
    "feeds": "the user heals by the{} damage",
    "feeds half": "the user heals by half the{} damage",
}
_IN_PLAIN_WORDS = re.compile(
    rf"\b(drains|feeds half|feeds)( (?:{'|'.join(DAMAGE_TYPES)}))?(?! [0-9t])"
)


def card(power: Power, figures: Mapping[str, int]) -> list[str]:
    facts = filled(power.facts, figures)
    lines = [
        f"{power.name}: {facts}" if facts else power.name,
        power["gist"],
        *_steps(power, figures),
    ]
    if power.level and power.level < 9:
        higher = list(_steps(power, {**figures, "slot": power.level + 1, "up": 1}))
        lines += [f"At level {power.level + 1}. {each}" for each in higher[:1] if each not in lines]
    if "tier" in power["does"]:
        lines.append("It grows at levels 5, 11 and 17.")
    lines += [
        power["casts"] and f"Casts {power['casts']}.",
        power["ruling"],
        power["unplayed"] and f"Not played: {power['unplayed']}",
    ]
    return list(filter(None, lines))


def _steps(power: Power, figures: Mapping[str, int]) -> Iterator[str]:
    for key, heading in (
        _HEADINGS | {it: f"As {name}" for name, it in power.variants.items()}
    ).items():
        if said := described_steps(steps_in(power, key, figures)):
            times = repeated(filled(power[key], figures))[0]
            said = _IN_PLAIN_WORDS.sub(
                lambda found: _CHANGES[found[1]].format(found[2] or ""), said
            )
            yield f"{heading}{f' {times} times' * (times > 1)}: {said.rstrip('.')}."
    for effect in standing_in(power.name, filled(power["always"], figures)):
        rules = tuple(each for each in effect.rules if not each.startswith("while not "))
        shown = replace(
            effect,
            name="",
            rules=rules,
            triggers=tuple(it for it in effect.triggers if "regenerates" not in " ".join(rules)),
        )
        yield f"Always: {described_steps((EffectStep(shown),)).strip()[1:-1]}."


def with_powers_in_words(sheet: FifthSheet) -> FifthSheet:
    """With a card's sentences in place of each entry's notation."""

    def said(entry: Trait | SheetAction, gist: str) -> str:
        power = power_of(entry)
        lines = card(
            replace(power, facts="", lines=power.lines | {"gist": gist}), figures_of(sheet)
        )
        reach = re.findall(r"(?:range|area) (?!self)[^,]+", power.facts)
        return " ".join([*lines[1:], *(f"{each.capitalize()}." for each in reach)])

    traits = (
        replace(it, text=said(it, it.text), plays="") if it.plays and not it.granted_by else it
        for it in sheet.traits
    )
    actions = (
        replace(
            it,
            text="",
            unplayed=said(it, it.unplayed),
            plays="",
            save=None if power_of(it)["does"] else it.save,
        )
        if it.plays
        else it
        for it in sheet.actions
    )
    return replace(sheet, traits=tuple(traits), actions=tuple(actions))
