"""A sheet's gear and uses, to and from the plain values that a stat block's parser works on."""

from typing import cast

from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import OwnCounter, Period, S, Sheet
from gmdesk.engine.sheets.things import Pile, pile_key
from gmdesk.statblock.kit import Kit, Thing, Use


def kit_of(sheet: Sheet) -> Kit:
    gear = (Thing(pile.name, pile.count) for pile in sheet.gear)
    return Kit(gear, (Use(each.name, each.held, each.per) for each in sheet.uses), pile_key)


def with_kit(sheet: S, kit: Kit) -> S:
    gear = tuple(Pile(thing.name, thing.count) for thing in kit.gear.values())
    uses = tuple(
        OwnCounter(use.name, use.count, use.count if use.per else 0, cast(Period, use.per))
        for use in kit.uses.values()
    )
    return replace(sheet, gear=gear, uses=uses)
