"""What an event does to one character. The same function changes them as the players know them."""

from typing import assert_never

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.sheets.damage import NO_DAMAGE, STATUSES, Damage, Status
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.state.character import Blow, Character, KnownState

Counters = tuple[OwnCounter, ...]


def after(character: Character, event: ev.CharacterEvent | ev.OwnCounterChanged) -> Character:
    """Applies an event to the true and the known character. `Concealed` then undoes a secret one's
    showing."""
    now = _changed(character, event)
    if isinstance(event, ev.Concealed) or not (
        character.known_state or getattr(event, "seen", None)
    ):
        return now
    was = character.known
    seen = _as_seen(event, character)
    known = _changed(was, seen) if seen else was
    return now.with_known(
        replace(known, shown_status=_seen_status(event, character, now, was, known))
    )


def with_refills(character: Character, *periods: str) -> Character:
    truth, known = (
        replace(each, own_counters=refilled(each.own_counters, *periods))
        for each in (character, character.known)
    )
    return truth.with_known(known)


def refilled(counters: Counters, *periods: str) -> Counters:
    return tuple(
        replace(each, held=each.full) if each.per in periods else each for each in counters
    )


def counters_after(counters: Counters, event: ev.OwnCounterChanged) -> Counters:
    by_name = {fold(each.name): each for each in (*counters, event.counter)}
    if event.dropped:
        del by_name[fold(event.counter.name)]
    return tuple(by_name.values())


def _changed(character: Character, event: ev.CharacterEvent | ev.OwnCounterChanged) -> Character:
    match event:
        case ev.CounterChanged(counter=counter, held=held):
            return replace(character, counters=character.counters | {counter: held})
        case ev.Struck():
            return _struck(character, event)
        case ev.Hurt(_, damage, _, entry, visibility):
            blow = Blow(damage, None, entry, visibility) if damage else character.blow
            return replace(_damaged(character, character.damage + damage), blow=blow)
        case ev.HealthChanged(now=now):
            return character.with_health(now)
        case ev.HeldOn(_, holds):
            return replace(character, holding_on=holds)
        case ev.Healed(left=left):
            return replace(character, damage=left, blow=None)
        case ev.Absorbed(damage=damage, visibility=visibility):
            # If this was secret, so is what is left of the blow, and whatever absorbs that.
            blow = character.blow and replace(
                character.blow, damage=character.blow.damage - damage, visibility=visibility
            )
            return replace(character, damage=character.damage - damage, blow=blow)
        case ev.EffectBegan(_, effect) | ev.EffectMoved(_, effect):
            effects = {fold(each.name): each for each in (*character.effects, effect)}
            return replace(character, effects=tuple(effects.values()))
        case ev.EffectEnded(_, name):
            return replace(
                character, effects=tuple(each for each in character.effects if each.name != name)
            )
        case ev.SheetChanged(_, name, known_as, sheet):
            recurring = character.recurring or name != character.name
            as_read = (character.as_read or character.sheet) if event.at_desk else event.as_read
            renewed = replace(character, name=name, known_as=known_as, recurring=recurring)
            return replace(renewed, sheet=sheet, as_read=as_read)
        case ev.SideChosen(_, side):
            return replace(
                character,
                pc=side == "party",
                stance=side,
                recurring=character.recurring or character.pc,
            )
        case ev.PresenceChanged(_, away):
            return replace(character, away=away)
        case ev.XpChanged(held=held):
            return replace(character, xp=held)
        case ev.Wielded(_, weapon):
            return replace(character, weapon=weapon)
        case ev.OwnCounterChanged():
            return replace(character, own_counters=counters_after(character.own_counters, event))
        case ev.Refreshed():
            return replace(character, own_counters=refilled(character.own_counters, "rest"))
        case ev.Hid():
            return replace(character, hidden=True)
        case ev.Appeared(_, known_as):
            met = event.met or character.first_met
            return replace(character, hidden=False, known_as=known_as, first_met=met)
        case ev.WeaponsLoosened(_, weapons):
            return replace(character, loose_weapons=(*character.loose_weapons, *weapons))
        case ev.Concealed():
            return replace(character, known_state=_concealed(character.known_state, event))
        case ev.Rested(_, rested):
            return replace(character, rested=rested)
        case ev.UsedToday(_, what, day, clock):
            used_at = character.used_at | {what: clock} if clock else character.used_at
            return replace(character, used_on=character.used_on | {what: day}, used_at=used_at)
        case _:
            assert_never(event)


def _struck(character: Character, event: ev.Struck) -> Character:
    after = _damaged(character, character.damage + event.damage - event.instead_of)
    if not (earlier := character.blow) or earlier.attack != event.attack:
        # An amended blow that has been overtaken by a later hurt or heal stays closed.
        if event.instead_of or not event.damage:
            return after
        earlier = Blow(
            NO_DAMAGE,
            event.attack,
            event.attack[0],
            "public",
            character.rested,
            character.holding_on,
        )
    after = replace(after, blow=replace(earlier, damage=event.damage, visibility=event.visibility))
    if event.damage or not event.instead_of:
        return after
    return replace(
        after, rested=earlier.rested, holding_on=earlier.holding_on or character.holding_on
    )


def _damaged(character: Character, damage: Damage) -> Character:
    """Only fresh damage starts the count of rest again, or drops someone who is holding on."""
    if damage - character.damage:
        return replace(character, damage=damage, rested=0, holding_on=False)
    return replace(character, damage=damage)


def _concealed(was: KnownState | None, event: ev.Concealed) -> KnownState | None:
    if not event.only:
        return event.known
    said = {name: getattr(event.known or KnownState(), name) for name in event.only}
    state = replace(was or KnownState(), **said)
    return None if state == KnownState() else state


def _as_seen(
    event: ev.CharacterEvent | ev.OwnCounterChanged, character: Character
) -> ev.CharacterEvent | ev.OwnCounterChanged | None:
    """The event as it happens to the character whom the players know. None if it does not."""
    match event:
        case ev.CounterChanged() | ev.Struck() | ev.Healed() | ev.HealthChanged():
            return event.seen or event
        case ev.XpChanged(_, change):
            return replace(event, held=max(character.known.xp + change, 0))
        case ev.OwnCounterChanged(_, counter, change) if not event.shown:
            true, seen = (each.own_counter(counter.name) for each in (character, character.known))
            if true and not seen:
                return None  # A counter that was made in secret stays so, whatever is done with it.
            if true and seen and (true.full, true.per) == (counter.full, counter.per):
                held = max(seen.held + change, 0) if change else counter.held
                held = seen.full if event.refilled else held
                return replace(event, counter=replace(seen, held=held, private=counter.private))
    return event


def _seen_status(
    event: ev.Event, character: Character, now: Character, was_known: Character, known: Character
) -> Status:
    """A fall in the open is seen, and stays seen for as long as it is true.

    `character` and `now` are the truth on either side of the event.
    """
    reckoned = now.with_health(known.health).status
    if isinstance(event, ev.HealthChanged | ev.HeldOn):
        return reckoned if isinstance(event, ev.HealthChanged) else now.status
    resized = isinstance(event, ev.SheetChanged) and character.life != now.life
    if not (resized or isinstance(event, ev.Hurt | ev.Struck | ev.Healed | ev.Absorbed)):
        return was_known.status
    fell = _better(character.status, now.status) != now.status
    witnessed = now.status if fell else _better(was_known.status, now.status)
    status = max(reckoned, witnessed, key=STATUSES.index)
    return (
        status if resized or known.damage - was_known.damage else _better(status, was_known.status)
    )


def _better(one: Status, other: Status) -> Status:
    return min(one, other, key=STATUSES.index)
