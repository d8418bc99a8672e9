"""What a player may do with their turn: their attacks, their spells and their features."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from gmdesk.base.text import fold
from gmdesk.commands.offers import Aim, Offer, OfferRow, target_rows
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.commands import uses
from gmdesk.systems.fifth.commands.paying import slots_left
from gmdesk.systems.fifth.guidance import offers
from gmdesk.systems.fifth.powers.books import spell_named
from gmdesk.systems.fifth.powers.building import action_of
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.power import Power, from_one_line
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import SheetAction, sheet_of
from gmdesk.systems.fifth.words import HIT_DICE, PACT_SLOTS, slots_of
from gmdesk.views.players.known import KnownSelf

_NEEDS_A_CREATURE = re.compile(r"(?:summons|becomes)[^;]* any")
_NUMBERS = (*range(1, 11), 15, 20, 25, 30, 40)


def spell_offer(known: KnownSelf, edition: str) -> Offer:
    one = known.character
    # One of the GM's own is known only by its name here.
    spells = (spell_named(it, edition) or Power(it) for it in offers.spells_known(one))
    able = [
        each
        for each in sorted(spells, key=lambda it: (it.level or 0, it.name))
        if _goes_on(one, each) or offers.can_pay(one, each) or _is_a_ritual(known, each)
    ]
    return _offer(known, "cast", "Cast a spell", "Spell", able, edition)


def feature_offer(known: KnownSelf, edition: str) -> Offer:
    one = known.character
    entries = (it for it in usable(one).values() if not _is_an_attack(it))
    powers = (offers.timed(each) for each in entries)
    able = [it for it in powers if _goes_on(one, it) or offers.can_pay(one, it)]
    return _offer(known, "use", "Use a feature", "Feature", able, edition)


def _is_an_attack(entry: object) -> bool:
    return isinstance(entry, SheetAction) and entry.to_hit is not None


def _goes_on(one: Character, power: Power) -> bool:
    return bool(power["again"]) and uses.level_held(one, power) is not None


def _is_a_ritual(known: KnownSelf, power: Power) -> bool:
    return "ritual" in power.flags and not known.round


def _offer(
    known: KnownSelf,
    verb: Literal["cast", "use"],
    title: str,
    what: str,
    powers: Sequence[Power],
    edition: str,
) -> Offer:
    one, aims, rows = known.character, dict[str, Aim](), list[OfferRow]()
    figures = tuple(figures_of(sheet_of(one)).items())
    for power in powers:
        played = (power["casts"] and spell_named(power["casts"], edition)) or power
        key = "again" if _goes_on(one, played) else "does"
        if not _is_for_a_turn(known, played, key):
            continue
        keys = [*[key] * bool(played[key]), *(played.variants[it] for it in _ways(one, played))]
        own = {_aim(played.name, played.in_one_line, each, figures) for each in keys or [key]}
        aims[power.name], only = "any" if len(own) > 1 else own.pop(), frozenset([power.name])
        if uses.takes_a_number(played, key):
            pool = one.own_counter((played.spends or ("",))[0])
            most = pool.held if pool and played.spends and played.spends[1] == "{n}" else 50
            numbers = tuple((str(n), f" {n}") for n in (*(n for n in _NUMBERS if n < most), most))
            rows.append(OfferRow("How much", numbers, required=True, only_with=only))
    chosen = [each for each in powers if each.name in aims]
    rows += target_rows(known, aims)
    rows += slot_rows(
        one, [it for it in chosen if not _goes_on(one, it)], is_ritual=not known.round
    )
    for power in (each for each in chosen if each.variants):
        ways = tuple((it.capitalize(), f" as {it}") for it in _ways(one, power))
        is_needed = not (power["does"] or power["self"])
        rows.append(
            OfferRow(
                "Way" if is_needed else "Or else, as",
                ways,
                is_needed and bool(ways),
                only_with=frozenset([power.name]),
            )
        )
    names = OfferRow(what, tuple((it, f' "{it}"') for it in aims), required=True)
    return Offer("action", title, f"{verb} {{}}", (names, *rows), True, button=verb.capitalize())


def _ways(one: Character, power: Power) -> Iterator[str]:
    """A later one comes only while the power lasts. What needs a number or a creature is the
    GM's."""
    for name, key in power.variants.items():
        is_due = key.startswith("as ") or uses.level_held(one, power) is not None
        needs_more = _NEEDS_A_CREATURE.search(power[key]) or (
            uses.takes_a_number(power, key) and not uses.takes_a_number(power)
        )
        if is_due and not needs_more:
            yield name


def _is_for_a_turn(known: KnownSelf, power: Power, key: str) -> bool:
    """What follows a roll comes to them then, and a creature is the GM's to choose."""
    is_later = offers.follows_a_roll(power) and not (power[key] and power["on hit"])
    is_slow = power.time == "long" and known.round
    return not (
        is_later or is_slow or "on death" in power.flags or _NEEDS_A_CREATURE.search(power[key])
    )


@lru_cache(maxsize=2048)
def _aim(name: str, text: str, key: str, own: tuple[tuple[str, int], ...]) -> Aim:
    """It is kept, since every seat's offers are made again whenever someone falls."""
    if not (power := from_one_line(name, text)).facts:
        return "any"
    figures = dict(own) | {"slot": power.level or 1}
    action = action_of(power, figures, key, is_first=not key.startswith(("again", "later ")))
    if not uses.deeds_of(action) or uses.is_for_its_user(power, action, key):
        return "nobody"
    if any(part.strikes for part in action.parts):
        return "foes" if action.routine else "foe"
    if uses.may_be_empty(power, key):
        return "any"
    return "several" if any(part.has_odds for part in action.parts) else "friends"


def slot_rows(
    one: Character, powers: Sequence[Power], *, each_alone: bool = True, is_ritual: bool = False
) -> Iterator[OfferRow]:
    """The ways to pay for each. With `each_alone` a row is asked only with its own powers."""
    alike: dict[tuple[int, bool], list[str]] = {}
    for power in powers:
        if least := power.level or int((power.spends or ("",))[0] == "slot"):
            alike.setdefault((least, is_ritual and "ritual" in power.flags), []).append(power.name)
    for (least, as_a_ritual), names in alike.items():
        levels = (each for each in slots_left(one) if each >= least)
        answers = [(f"Level {it}", f" level {it}" * (it != least)) for it in levels]
        answers += [("As a ritual", " ritual")] * as_a_ritual
        if answers:
            only = frozenset(names) if each_alone else None
            yield OfferRow("Slot", tuple(answers), True, usual=answers[0][0], only_with=only)


def plain_counters(one: Character) -> list[OwnCounter]:
    """A slot, or a use of a feature, is spent by what it pays for."""
    paid = {HIT_DICE, *usable(one)}
    paid |= {power.spends[0] for it in usable(one).values() if (power := power_of(it)).spends}
    if offers.spells_known(one):
        paid |= {PACT_SLOTS, *map(slots_of, range(1, 10))}
    return [each for each in one.own_counters if fold(each.name) not in map(fold, paid)]
