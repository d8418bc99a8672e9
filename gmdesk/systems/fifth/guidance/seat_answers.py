"""What comes to a player's phone: the saves that they owe, and what may follow a roll."""

import re
from collections.abc import Iterator

from gmdesk.base.text import clean_line, fold, listed
from gmdesk.base.values import replace
from gmdesk.commands.offers import Offer, OfferRow, people_row, someone
from gmdesk.commands.system import System
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.result import SAVE, Result
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import concentration_of
from gmdesk.systems.fifth.guidance import offers
from gmdesk.systems.fifth.guidance.prompts import healing_of
from gmdesk.systems.fifth.guidance.seat_actions import slot_rows
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.standing import facing, is_among, ruled
from gmdesk.systems.fifth.rolls import d20
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.views.players.known import KnownSelf, Seen

_ANSWERABLE = ("check", "attack", SAVE)


def answers(system: System, known: KnownSelf) -> Iterator[Offer]:
    one = known.character
    if one.status == "dead":
        return
    if one.status == "dying" and (
        not known.round or (known.has_turn and not known.rolled_this_round("death save"))
    ):
        yield _save("Death save", "roll {} death")
    rolls = [it for it in known.events(ev.Rolled) if it[0].result.purpose in _ANSWERABLE]
    # Their own latest roll, and the latest hit on them.
    own = [it for it in rolls if it[0].result.who == one.id]
    hits = [it for it in rolls if it not in own and it[0].result.strike and it[0].result.succeeded]
    # Once they have rolled to keep their concentration, the damage has been taken.
    saves = (it for it in known.events(ev.Rolled) if it[0].result.who == one.id)
    settled = max((seen.entry for it, seen in saves if _keeps_concentration(it.result)), default=0)
    reactions: list[Offer] = []
    for alike in (own, [it for it in hits if it[1].entry > settled]):
        if alike and (seen := alike[-1][1]).is_fresh:
            results = [it.result for it, each in alike if each.entry == seen.entry]
            reactions += _to_a_roll(system, known, seen, results)
    yield from reactions
    yield from (replace(each, is_open=not reactions) for each in _concentration(known))
    yield from _escapes(system, known)
    for thing, seen in known.events(ev.ThingsChanged)[-1:]:
        is_drunk = seen is known.lately[-1] and seen.is_own and thing.reason == "used"
        if is_drunk and seen.entry > known.latest_healing and (dice := healing_of(thing.pile.name)):
            party = [each for each in known.on_view if each.side == "party" and not each.is_dead]
            who = replace(people_row("Who drinks it", party), usual=clean_line(one.known_as))
            offer = _save(f"Roll the potion’s healing: {dice}", "heal")
            yield replace(offer, rows=(who,), end=f" {dice}")


def _save(title: str, line: str) -> Offer:
    return Offer("answer", title, line, has_dice=True, is_open=True, holds_the_turn=True)


def _concentration(known: KnownSelf) -> Iterator[Offer]:
    """For the oldest blow that has had no save."""
    one = known.character
    if one.status != "ok" or not (held := concentration_of(one)):
        return
    owed: list[tuple[int, int]] = []
    for seen in known.lately:
        match seen.event:
            case ev.EffectBegan(_, effect) if effect.name == held.name:
                owed.clear()
            case ev.Hurt(damage=damage) | ev.Struck(damage=damage) if damage:
                owed.append((hit_points.concentration_dc(damage), seen.entry))
            case ev.Rolled(result) if result.who == one.id and _keeps_concentration(result):
                del owed[:1]
    if owed and not any(is_among(held.name, it) for _, it in ruled(facing(one), "keeps")):
        dc, entry = owed[0]
        more = f", and {len(owed) - 1} more" * bool(owed[1:])
        title = f"Keep {held.name}: Constitution save, DC {dc}{more}"
        yield replace(_save(title, f"roll {{}} concentration vs {dc}"), blow=entry)


def _keeps_concentration(result: Result) -> bool:
    """The GM may have rolled it as a plain save."""
    names = [each.public_label for each in result.roll.pool.terms[:1]]
    is_plain = result.purpose == "check" and names == ["Constitution save"]
    return is_plain or result.purpose == "concentration"


def _escapes(system: System, known: KnownSelf) -> Iterator[Offer]:
    """The DC is from the sheet of whoever caused it, so it is not told."""
    one, quoted = known.character, system.commands().quoted
    saves: dict[object, list[str]] = {}
    for effect in one.effects if known.has_turn else ():
        if effect.holds_a_turn:
            saves.setdefault(effect.escape, []).append(effect.name)
    rolled = (it.result for it, seen in known.events(ev.Rolled) if not seen.turns_ago)
    failed = sum(it.purpose == "repeated save" and not it.succeeded for it in rolled)
    for names in list(saves.values())[failed : failed + 1]:
        title = f"As your turn ends: a save against being {listed(names)}"
        yield replace(_save(title, f"roll {{}} {quoted(names[0])}"), is_open=bool(one.helpless))
    is_held = any(it.name == "grappled" or (it.escape and it.escape.is_check) for it in one.effects)
    if is_held and known.has_turn and not (one.helpless or known.actions_spent):
        yield Offer("answer", "Try to break free, for your action", "escape {}", has_dice=True)


def _to_a_roll(
    system: System, known: KnownSelf, seen: Seen, results: list[Result]
) -> Iterator[Offer]:
    """Each is a `fix` of the line, as when the GM types it."""
    one = known.character
    changes = (it for it, own in known.events(ev.HealthChanged) if own.entry == seen.entry)
    if one.status != "ok" and not any(it.was.survival.fall == "ok" for it in changes):
        return
    weapons = [each.strike.weapon for each in results if each.strike and each.who == one.id]
    for power, verb in offers.answers_of(one, system.setting("edition"), weapons):
        if results[0].who == one.id and power.name.lower() in fold(seen.line).partition(" #")[0]:
            continue
        for result in results:
            if found := _answer(system, known, power, result):
                title, target = found
                rows: tuple[OfferRow, ...] = tuple(slot_rows(one, [power], each_alone=False))
                if not re.search(r"\{[^{}]*\b(?:up|slot)\b", " ".join(power.lines.values())):
                    rows = tuple(replace(it, answers=it.answers[:1]) for it in rows)
                if power["on hit"] and power.variants:
                    ways = tuple((it.capitalize(), f" as {it}") for it in power.variants)
                    rows += (OfferRow("Way", ways),)
                # One that only strikes back changes no roll.
                is_a_fix = power["on hit"] or not target
                yield Offer(
                    "answer",
                    title,
                    f'{verb} {{}} "{power.name}"{target}',
                    rows,
                    answers=seen.entry if is_a_fix else 0,
                    button=verb.capitalize(),
                )
                break


def _answer(
    system: System, known: KnownSelf, power: Power, result: Result
) -> tuple[str, str] | None:
    """Its title, and any target. Nothing here may depend on a critical hit of an NPC's, an AC of
    theirs or a DC, which the players are not told."""
    one, name = known.character, power.name
    effects = list(offers.lent(one, power)) if power.is_an_answer else []
    other = result.rival if result.who == one.id else result.who
    target = f" {someone(other)}" if any(each.id == other for each in known.on_view) else ""
    if result.who != one.id:
        sheet, total = system.present_sheet(one), result.roll.total
        assert isinstance(sheet, FifthSheet)
        guard = max((offers.most_added(each, d20.ARMOR_CLASS) for each in effects), default=0)
        if guard and total < sheet.armor_class + guard:
            return f"{name}: AC {sheet.armor_class + guard:.0f} against that {total}", ""
        if any(map(offers.softens, effects)):
            return f"{name}: take less from that hit", ""
        is_a_riposte = target and not effects and offers.strikes_back(power)
        return (f"{name}: strike back", target) if is_a_riposte else None
    if result.strike and result.succeeded:
        is_added = power["on hit"] and name not in system.weapons(one.body)
        return (f"Add {name} to your hit", "") if is_added else None
    if result.outcome != "failure":
        return None
    if result.strike and "after a miss" in power.flags:
        return (f"Add {name} to your miss", target) if target else None
    could = power.is_for_self and any(offers.could_lift(each, result, 1) for each in effects)
    return (f"{name}, for your {result.roll.total}", "") if could else None
