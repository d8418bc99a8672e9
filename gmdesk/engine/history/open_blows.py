"""Tracks how much of a recent attack's damage is still unhealed. An amendment takes back no more.

It is counted twice: as it is, and as the players know it.
"""

from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.result import Relief, Result
from gmdesk.engine.state.character import HEALTH_FIELDS, Character

Rolls = tuple[Result, ...]


def after(rolls: Rolls, event: ev.CharacterEvent, victim: Character) -> Rolls:
    """`victim` is as they were before the event."""
    match event:
        case ev.Absorbed() if victim.blow:
            absorbed = victim.blow.attack
            return tuple(_absorbed(each, event) if each.key == absorbed else each for each in rolls)
        case ev.Healed():
            return _healed(rolls, event, victim)
        case ev.Concealed(who, known, only) if "damage" in (only or HEALTH_FIELDS):
            if known and known.damage is not None:
                return rolls
            return tuple(_revealed(each) if each.rival == who else each for each in rolls)
    return rolls


def _absorbed(result: Result, event: ev.Absorbed) -> Result:
    if not (strike := result.strike):
        return result
    seen = strike.seen.absorbed + (event.points if event.visibility == "public" else 0)
    absorbed = replace(
        strike, absorbed=strike.absorbed + event.points, seen=Relief(seen, strike.seen.healed)
    )
    return replace(result, strike=absorbed)


def _healed(rolls: Rolls, event: ev.Healed, victim: Character) -> Rolls:
    """No more can remain of the blows than remains of all the damage. The newest are kept first."""
    left = event.left
    seen_left = victim.known.damage - (event.seen or event).damage
    healed = []
    for result in reversed(rolls):
        if (strike := result.strike) and result.rival == victim.id:
            strike = replace(strike, healed=strike.healed + (strike.remaining - left))
            left -= strike.remaining
            if result.visibility == "public":
                seen = strike.seen.healed + (strike.known_to_remain - seen_left)
                strike = replace(strike, seen=Relief(strike.seen.absorbed, seen))
                seen_left -= strike.known_to_remain
            result = replace(result, strike=strike)
        healed.append(result)
    return tuple(reversed(healed))


def _revealed(result: Result) -> Result:
    strike = result.strike
    return replace(result, strike=replace(strike, seen=strike.relief)) if strike else result
