"""Checking powers as they come in, so that none fails in the middle of a fight."""

from collections.abc import Iterator

from gmdesk.base.errors import Refusal
from gmdesk.base.names import nearest
from gmdesk.systems.fifth.powers.books import book, spell_named
from gmdesk.systems.fifth.powers.building import action_of, steps_in
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.figures import filled
from gmdesk.systems.fifth.powers.power import Power, from_one_line
from gmdesk.systems.fifth.powers.standing import standing_in
from gmdesk.systems.fifth.sheet import FifthSheet, Trait
from gmdesk.systems.fifth.words import EDITIONS

_ANYONE = FifthSheet(
    name="Anyone", hit_points=1, classes={"wizard": 9}, scores={"Intelligence": 16}
)
_WITH_STEPS = ("does", "self", "again", "on hit", "rider")


class Unplayable(Refusal):
    def __init__(self, reason: Refusal, key: str) -> None:
        super().__init__(str(reason))
        self.key = key


def check(power: Power) -> None:
    """Refuses one that could not be played."""
    figures, key = figures_of(_ANYONE) | {"slot": power.level or 1}, ""
    try:
        for count in (power.uses or ("",))[0], (power.spends or ("",))[-1], power.lasts:
            filled(count, figures)
        for key in (*_WITH_STEPS, *power.variants.values()):
            steps_in(power, key, figures)
        action_of(power, figures, key := "does")
        list(standing_in(power.name, filled(power[key := "always"], figures)))
    except Refusal as refusal:
        raise Unplayable(refusal, key) from refusal


def unreadable(sheet: FifthSheet) -> Iterator[tuple[str, str]]:
    """The name of each entry whose power cannot be played, and why."""
    for entry in (each for each in sheet.entries if each.plays):
        try:
            check(power := from_one_line(entry.name, entry.plays))
            list(standing_in(entry.name, power["always"]))
        except Refusal as refusal:
            yield entry.name, f"What {entry.name} plays cannot be read. {refusal}"


def doubts_about(sheet: FifthSheet) -> Iterator[str]:
    """A hero's spell or feature that gmdesk does not know may be a slip."""
    edition = sheet.edition or EDITIONS[0]
    for name in sheet.spells:
        if not spell_named(name, edition) and (
            close := nearest(name, book(edition, "spells").names)
        ):
            yield f"{name} is no spell of the SRD. Did you mean {close}?"
    for trait in sheet.traits if sheet.classes else ():
        if trait == Trait(trait.name) and not any(
            book(it, "features")[trait.name] for it in EDITIONS
        ):
            yield f"{trait.name} is no feature of the SRD, so it is only a name on the sheet."
