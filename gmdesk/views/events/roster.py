"""Who is at the table, and their sheets. The players are shown these as they stand."""

from typing import Any

from gmdesk.base.spans import AnyText, Span, span
from gmdesk.base.text import listed
from gmdesk.engine.history import events as ev
from gmdesk.views.events.telling import ForTheGm, GmReader, Listed, Telling, nothing

ARRIVING = "Now at the table"
_SIDES = {
    "party": "joins the party",
    "ally": "is an ally",
    "neutral": "is neutral",
    "foe": "is a foe",
}


def _appeared(event: ev.Appeared, gm: GmReader) -> AnyText:
    name = gm.name(event.who)
    if event.known_as != name.text:
        return span("The players see ", name, f" as {event.known_as}.")
    return "" if gm.happened(ev.Seated) or gm.happened(ev.Returned) else span(name, " is revealed.")


def _returned(event: ev.Returned, gm: GmReader) -> ForTheGm:
    if not event.character.first_met and not event.character.known_as:
        return Listed(ARRIVING, event.who)
    return gm.says(
        event.who, " is back." if gm.entry.people[event.who].known_as else " is back, hidden."
    )


def _renumbered(event: ev.Renumbered, gm: GmReader) -> str:
    arrivals = gm.those(ev.Seated)
    moved = [f"{each.was} is now {each.now}" for each in event.names if each.who not in arrivals]
    return f"To match what the players see, {listed(moved)}." if moved else ""


def _concealed(event: ev.Concealed, gm: GmReader) -> AnyText:
    """It is told only where the GM has lifted a secret. An older format may lift it in halves."""
    entry = gm.entry
    lifted = [each for each in entry.events if isinstance(each, ev.Concealed)]
    reveals = entry.move.get("type") == "Reveal" or len(lifted) == len(entry.events)
    if event.known or not reveals or event is not [it for it in lifted if it.who == event.who][-1]:
        return ""
    return span("The players now see ", gm.name(event.who), " as they are.")


def _sheet(event: ev.SheetChanged, gm: GmReader) -> Span:
    if (differences := event.differences) is None:
        return gm.says(event.who, "’s sheet is changed.")
    for other in gm.entry.events:
        if isinstance(other, ev.CounterChanged) and other.who == event.who:
            # The points that they hold matter more than those that the sheet starts with.
            part = gm.rules.counter(other.counter).plural
            held = ev.Difference(part, str(other.held - other.change), str(other.held))
            others = (each for each in differences if each.part != part)
            differences = (*others, held) if other.change else tuple(others)
    if not differences:
        return gm.says(event.who, "’s sheet is as it was.")
    return gm.says(event.who, f": {', '.join(map(_difference_text, differences))}.")


def _difference_text(difference: ev.Difference) -> str:
    part, was, now = difference.part, difference.was, difference.now
    if not now:
        return f"{part} is dropped"
    return f"{part} {was} → {now}" if was else f"new {part} {now}".removesuffix(" yes")


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(ev.Seated, "roster", gm=lambda it, gm: Listed(ARRIVING, it.who), players=nothing),
    Telling(
        ev.Removed,
        "roster",
        gm=lambda it, gm: Listed("Left behind" if gm.happened(ev.Arrived) else "Removed", it.who),
        players=nothing,
    ),
    Telling(
        ev.Returned,
        "roster",
        gm=_returned,
        players=nothing,
    ),
    Telling(
        ev.Hid,
        "roster",
        gm=lambda it, gm: "" if gm.happened(ev.Returned) else gm.says(it.who, " is hidden."),
        players=nothing,
    ),
    Telling(ev.Appeared, "roster", gm=_appeared, players=nothing),
    Telling(ev.Renumbered, "", gm=_renumbered, players=nothing),
    Telling(ev.Concealed, "", gm=_concealed, players=nothing),
    Telling(ev.SheetChanged, "roster", gm=_sheet, players=nothing),
    Telling(
        ev.Wielded,
        "roster",
        gm=lambda it, gm: gm.says(it.who, f" wields {it.weapon}."),
        players=nothing,
    ),
    Telling(
        ev.SideChosen,
        "roster",
        gm=lambda it, gm: gm.says(it.who, f" {_SIDES[it.side]}."),
        players=nothing,
    ),
    Telling(
        ev.PresenceChanged,
        "roster",
        gm=lambda it, gm: gm.says(it.who, " is away." if it.away else " is back."),
        players=nothing,
    ),
)
