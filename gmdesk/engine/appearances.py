"""What the players know of a character: their state as it would be, had there been no secrets."""

from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.damage import STATUSES, Damage, Status
from gmdesk.engine.game import Appearance, Character
from gmdesk.engine.rolls.result import Visibility


def after(
    seen: Appearance, event: ev.Event, visibility: Visibility, was: Character, now: Character
) -> Appearance:
    """`was` and `now` are the truth on either side of the event."""
    if isinstance(event, ev.Concealed):
        return now.appearance
    if isinstance(event, ev.PointsChanged) and visibility != "secret":
        change = event.change if event.seen is None else event.seen
        return replace(seen, plot_points=max(seen.plot_points + change, 0))
    if visibility != "public":
        return seen
    match event:
        case ev.Hurt(damage=damage):
            return _with_damage(seen, seen.damage + damage, was, now)
        case ev.Struck():
            damage, instead_of = event.seen or (event.damage, event.instead_of)
            return _with_damage(seen, seen.damage + damage - instead_of, was, now)
        case ev.Healed(seen=Damage() as damage) | ev.Soaked(damage=damage):
            return _with_damage(seen, seen.damage - damage, was, now)
        case ev.HeldOn():
            return replace(seen, status=now.status)
        case ev.SheetChanged() if was.life != now.life:
            return replace(seen, status=_status(seen, seen.damage, was, now))
    return seen


def _with_damage(seen: Appearance, damage: Damage, was: Character, now: Character) -> Appearance:
    status = _status(seen, damage, was, now)
    if not damage - seen.damage:
        status = _better(status, seen.status)
    return replace(seen, damage=damage, status=status)


def _status(seen: Appearance, damage: Damage, was: Character, now: Character) -> Status:
    """A fall in the open is seen, and stays seen for as long as it is true."""
    fell = _better(was.status, now.status) != now.status
    witnessed = now.status if fell else _better(seen.status, now.status)
    return max(now.life.status(damage), witnessed, key=STATUSES.index)


def _better(one: Status, other: Status) -> Status:
    return min(one, other, key=STATUSES.index)
