"""The spells and the items of 5etools, as cards."""

from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.files import cards
from gmdesk.systems.fifth.statblock.files.fivetools.text import prose, untagged
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    at,
    items,
    number,
    record,
    records,
    words,
)


def spell_of_fivetools(spell: Record) -> Card:
    time, lasts = (next(iter(records(spell.get(key))), {}) for key in ("time", "duration"))
    parts, reach = record(spell.get("components")), record(at(spell, "range.distance"))
    materials = at(parts, "m.text") or parts.get("m")
    span = spaced(words(at(lasts, "duration.amount")), words(at(lasts, "duration.type")))
    return cards.spell_card(
        untagged(spell.get("name")),
        number(spell.get("level"), -1),
        prose([*items(spell.get("entries")), *items(spell.get("entriesHigherLevel"))], "\n"),
        school=cards.school_of(words(spell.get("school"))),
        time=spaced(
            words(time.get("number")),
            words(time.get("unit")).replace("bonus", "bonus action"),
            untagged(time.get("condition")),
        ),
        range=spaced(
            words(reach.get("amount")), words(reach.get("type") or at(spell, "range.type"))
        ),
        components=cards.with_materials(
            [it for it in "VSM" if parts.get(it.lower())],
            untagged(materials) * (materials is not True),
        ),
        duration=words(
            ["Concentration" * bool(lasts.get("concentration")), span or lasts.get("type") or ""]
        ),
    )


def item_of_fivetools(item: Record) -> Card:
    kind = words(item.get("type")).partition("|")[0]
    codes = [
        words(at(each, "uid") or each).partition("|")[0] for each in items(item.get("property"))
    ]
    figures = cards.coded_weapon(
        words(item.get("dmg1")),
        words(item.get("dmgType")),
        number(item.get("bonusWeapon")),
        kind,
        codes,
    )
    by = item.get("reqAttune")
    facts = [
        "wondrous item" * bool(item.get("wondrous")),
        words(item.get("rarity")).replace("none", ""),
        spaced(cards.ATTUNED, untagged(by) * (by is not True)) * bool(by),
    ]
    return cards.item_card(
        untagged(item.get("name")), facts, prose(item.get("entries"), "\n"), figures
    )
