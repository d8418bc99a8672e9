"""Filling in a sheet's features: those of its classes, and those that it only names."""

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import Period
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.powers.books import book
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import ruled
from gmdesk.systems.fifth.sheet import NAMED, FifthSheet, SheetAction, Trait, sheet_of

_PERIODS: dict[str, Period] = {"short rest": "rest", "long rest": "long rest", "day": "day"}


def with_features(sheet: FifthSheet, edition: str) -> FifthSheet:
    """A trait that has words of its own is left as it is, and keeps out a feature of its name."""
    own = [
        Trait(each.name) if each.granted_by else each
        for each in sheet.traits
        if each.granted_by in ("", NAMED)
    ]
    bare = [each for each in own if each == Trait(each.name) and not sheet.challenge]
    if not (sheet.classes or bare):
        return sheet if len(own) == len(sheet.traits) else replace(sheet, traits=tuple(own))
    features = book(sheet.edition or edition, "features")
    sheet = replace(sheet, edition=sheet.edition or edition)
    granted: dict[str, Trait] = {}
    for power in features.powers() if sheet.classes else ():
        if power.taught and sheet.classes.get(power.taught[0], 0) >= power.taught[1]:
            trait, key = _as_trait(sheet, power, power.taught[0]), fold(power.name)
            earlier = granted.get(key)
            # What two classes both give does not add up, so the better one counts.
            is_rival = earlier and earlier.granted_by != trait.granted_by
            if not (earlier and is_rival and _worth(earlier) >= _worth(trait)):
                granted[key] = trait
    for trait in own:
        named = features[trait.name] if trait in bare else None
        if not (named and fold(trait.name) in granted):
            granted[fold(trait.name)] = _as_trait(sheet, named, NAMED) if named else trait
    return replace(sheet, traits=tuple(granted.values()))


def _worth(trait: Trait) -> tuple[int, str]:
    return trait.uses, trait.plays.partition("always: attacks ")[2]


def _as_trait(sheet: FifthSheet, power: Power, source: str) -> Trait:
    figures = figures_of(sheet, source)
    if power["always"]:
        power = replace(power, lines=power.lines | {"always": filled(power["always"], figures)})
    count, period = power.uses or ("0", "")
    uses = max(int(filled(count, figures)), 0) if period in _PERIODS else 0
    return Trait(
        power.name, power["gist"], uses, _PERIODS.get(period, ""), power.in_one_line, source
    )


def usable(character: Character) -> dict[str, Trait | SheetAction]:
    """Their features, and the traits and actions that have a power."""
    sheet = sheet_of(character)
    entries: list[Trait | SheetAction] = [*reversed(sheet.actions), *sheet.traits]
    found = {each.name: each for each in entries if power_of(each).can_be_used}
    return found | {
        it.name: it for it in (_bonus_die(*each) for each in ruled(character, "bonus die"))
    }


def _bonus_die(effect: Effect, die: str) -> Trait:
    steps = f'ends "{effect.name}"; effect heartened +1{die} once'
    return Trait("Inspiration Die", plays=f"after a roll, range self // does: {steps}")
