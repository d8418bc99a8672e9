"""The active effects that last: what worn things and features do to an actor's figures."""

from collections.abc import Iterator
from typing import NamedTuple

from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    at,
    items,
    number,
    record,
    records,
    words,
)

_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
"""In the order in which Foundry numbers them, and applies them."""


class Change(NamedTuple):
    path: str
    mode: str
    value: str
    source: str


def system_of(document: Record) -> Record:
    return record(document.get("system") or document.get("data"))


def is_attuned(item: Record) -> bool:
    """Also if it needs no attunement."""
    system = system_of(item)
    return system.get("attunement") not in ("required", 1) or system.get("attuned") is True


def lasting_changes(actor: Record) -> list[Change]:
    effects, passed_on = [], []
    for item in records(actor.get("items")):
        waiting = items(at(item, "flags.dnd5e.riders.effect"))
        own = [
            it
            for it in records(item.get("effects"))
            if it.get("transfer") and it.get("_id") not in waiting
        ]
        passed_on += [_changes(each) for each in own]
        if system_of(item).get("equipped") is not False and is_attuned(item):
            effects += [each for each in own if each.get("type") != "enchantment"]
    # Older versions copy an item's effects to its holder.
    effects += [it for it in records(actor.get("effects")) if _changes(it) not in passed_on]
    if actor.get("type") == "character":
        # An aura often lies on its own paladin twice. It follows from the class and the level.
        effects = [each for each in effects if not _name(each).startswith("Aura of Protection")]
    # A creature's Mage Armor is part of its stat block.
    return _in_order([it for it in effects if _lasts(it) or _is_creatures_armor(actor, it)])


def _is_creatures_armor(actor: Record, effect: Record) -> bool:
    paths = [each.path for each in _changes(effect)]
    return actor.get("type") == "npc" and paths == ["attributes.ac.calc"]


def enchantments(item: Record) -> list[Change]:
    """An item also holds those that it could lay on others, whose origin is itself."""
    found = (
        each
        for each in records(item.get("effects"))
        if each.get("type") == "enchantment" and _lasts(each)
    )
    return _in_order(
        [
            it
            for it in found
            if not str(it.get("origin") or item.get("_id")).endswith(str(item.get("_id")))
        ]
    )


def passing_effects(actor: Record) -> Iterator[str]:
    for each in records(actor.get("effects")):
        is_counted = _lasts(each) or _is_creatures_armor(actor, each)
        if _changes(each) and not (is_counted or each.get("disabled")):
            yield _name(each)


def _in_order(effects: list[Record]) -> list[Change]:
    found = (it for each in effects if not each.get("disabled") for it in _changes(each))
    return sorted(found, key=lambda each: _MODES.index(each.mode))


def _lasts(effect: Record) -> bool:
    spans = (at(effect, f"duration.{each}") for each in ("seconds", "rounds", "turns", "value"))
    return not (any(spans) or effect.get("statuses"))


def _name(effect: Record) -> str:
    return words(effect.get("name") or effect.get("label"))


def _changes(effect: Record) -> list[Change]:
    found = []
    for each in records(effect.get("changes") or at(effect, "system.changes")):
        path = str(each.get("key")).removeprefix("system.").removeprefix("data.")
        mode = each.get("type") or dict(enumerate(_MODES)).get(number(each.get("mode")))
        found.append(
            Change(
                path, mode if mode in _MODES else "custom", str(each.get("value")), _name(effect)
            )
        )
    return found
