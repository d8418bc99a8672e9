"""Things, counters and XP."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmdesk.base.spans import AnyText, Span, span
from gmdesk.base.text import clean_line, listed
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.sheets.things import STASH
from gmdesk.engine.state.game import Game
from gmdesk.views.events.telling import (
    Actor,
    Afterword,
    Fact,
    ForTheGm,
    GmReader,
    Line,
    PlayersReader,
    Points,
    Share,
    Telling,
    name_span,
    nothing,
    unsaid,
)
from gmdesk.views.happening import THE_STASH, Aside, Dealing
from gmdesk.views.words.status import own_counter_text

THINGS = "Things"
_UNTOLD = ("sheet", "traded")


def _things_for_gm(event: ev.ThingsChanged, gm: GmReader) -> list[AnyText]:
    pile, other = event.pile, event.other
    if event.reason in _UNTOLD or (other and event.change < 0):
        return []
    verb = "gets" if event.change > 0 else "loses" if event.reason == "taken" else "uses"
    moved = f" {verb} {replace(pile, count=abs(event.change))}"
    if event.reason == "shot":
        moved = f" has {pile.numbered if pile.count else f'no {pile.name}'} left"
    held = (
        ""
        if pile.count == event.change
        else f", and has {f'{pile.count:,}' if pile.count else 'none'}"
    )
    who = "The stash" if event.holder == STASH else gm.name(event.holder)
    source = span(" from ", "the stash" if other == STASH else gm.name(other)) if other else ""
    return [span(who, moved, source, "" if event.reason == "shot" else held, ".")]


def _things_for_players(event: ev.ThingsChanged, players: PlayersReader) -> Iterator[Fact]:
    if not (dealing := _dealing(event, players.seen)):
        return
    yield dealing
    holder, things, other = dealing.holder, dealing.pile, dealing.other
    if dealing.reason == "shot":
        return
    partner = THE_STASH.name if other == THE_STASH else name_span(other) if other else ""
    if dealing.gained:
        said = span(f" gets {things}", span(" from ", partner) if partner else "")
    elif partner:
        said = span(f" gives {things} to ", partner)
    else:
        said = Span(f" {'loses' if dealing.reason == 'taken' else 'uses'} {things}")
    yield Line("things", span("The stash" if holder == THE_STASH else name_span(holder), said, "."))
    if holder != THE_STASH:
        yield Actor(holder)


def _things_for_recap(event: ev.ThingsChanged, gm: GmReader) -> Iterator[Fact]:
    if dealing := _dealing(event, {who: gm.person(who) for who in gm.entry.people}):
        yield dealing


def _dealing(event: ev.ThingsChanged, people: Mapping[str, Identity]) -> Dealing | None:
    """Of the stash, or of a PC among `people`. What passes between two of them comes once."""
    known = {**people, STASH: THE_STASH}
    holder, other, gained = known.get(event.holder), known.get(event.other), event.change > 0
    if event.reason in _UNTOLD or not (holder and holder.pc) or (other and other.pc and not gained):
        return None
    pile = replace(event.pile, name=clean_line(event.pile.name), count=abs(event.change), since=0)
    return Dealing(holder, pile, gained, event.reason, other)


def _share_of_things(event: ev.ThingsChanged, gm: GmReader, game: Game | None) -> Share | None:
    if event.holder == STASH or event.reason in _UNTOLD or event.other:
        return None
    moved = replace(event.pile, count=abs(event.change)).numbered
    return Share(
        event.holder, THINGS, f"{'+' if event.change > 0 else '-'}{moved}", f"{event.pile.count:,}"
    )


def _trade_text(event: ev.Traded, who: AnyText, other: AnyText) -> Span:
    what = f"{clean_line(str(event.pile))} " if event.pile else ""
    price = f"{'for ' * bool(what)}{event.price}"
    partner = span(" from " if event.verb == "buys" else " to ", other) if other else ""
    return span(who, f" {event.verb} {what}{price}", partner)


def _trade_for_gm(event: ev.Traded, gm: GmReader) -> Span:
    who, other = (
        "the stash" if it == STASH else it and gm.name(it) for it in (event.holder, event.other)
    )
    said = _trade_text(event, "The stash" if event.holder == STASH else who, other)
    if not (event.left or event.holder == STASH or gm.person(event.holder).pc):
        return span(said, ".")
    return span(said, f", and has {event.left or 'no money'}.")


def _trade(event: ev.Traded, people: Mapping[str, Identity]) -> Dealing | None:
    """As the party's side of it."""
    known = {**people, STASH: THE_STASH}
    holder, other, buys = known.get(event.holder), known.get(event.other), event.verb == "buys"
    pile = event.pile and replace(event.pile, name=clean_line(event.pile.name))
    if holder and holder.pc:
        return Dealing(holder, pile, buys, "traded", other, event.price)
    return (
        Dealing(other, pile, not buys, "traded", holder, event.price)
        if other and other.pc
        else None
    )


def _trade_for_players(event: ev.Traded, players: PlayersReader) -> Iterator[Fact]:
    if dealing := _trade(event, players.seen):
        known = {**players.seen, STASH: THE_STASH}
        who, other = (
            name_span(known[it]) if it in known else "" for it in (event.holder, event.other)
        )
        who = "The stash" if event.holder == STASH else who or "Someone"
        yield from (dealing, Line("things", span(_trade_text(event, who, other), ".")))


def _trade_for_recap(event: ev.Traded, gm: GmReader) -> Iterator[Fact]:
    if dealing := _trade(event, {who: gm.person(who) for who in gm.entry.people}):
        yield dealing


def _counter_for_gm(event: ev.CounterChanged, gm: GmReader) -> ForTheGm:
    counter, change, held = gm.rules.counter(event.counter), event.change, event.held
    if event.reason in ("award", "regained"):
        verb = "gains" if event.reason == "award" else "regains"
        return gm.says(event.who, f" {verb} {counter.counted(change)}, and has {held}.")
    if event.reason == "story":
        return gm.says(event.who, f" spends {counter.counted(-change)} on the story, {held} left.")
    if change and event.reason in counter.spendings:
        return Afterword(gm.says(event.who, f" spends {-change} {counter.short}, {held} left."))
    return ""


def _counter_for_players(event: ev.CounterChanged, players: PlayersReader) -> Iterator[Fact]:
    person, change, reason = players.seen[event.who], (event.seen or event).change, event.reason
    if person.pc and change and (reason in ("award", "story") or event.who in players.paid_openly):
        counter = players.rules.counter(event.counter)
        why = "on the story" if reason == "story" else counter.spendings.get(reason)
        said = f" {'gains' if change > 0 else 'spends'} {counter.counted(abs(change))}"
        yield players.says("points", event.who, f"{said} {why}." if why else f"{said}.")
        if counter == players.rules.counters[0]:
            yield Points(person, change)


def _counter_figures(event: ev.CounterChanged, gm: GmReader) -> Iterator[Fact]:
    if event.reason != "sheet" and event.counter == gm.rules.counters[0].key:
        yield Points(gm.person(event.who), event.change)


def _share_of_counter(event: ev.CounterChanged, gm: GmReader, game: Game | None) -> Share | None:
    if event.reason not in ("award", "regained", "story"):
        return None
    counter = gm.rules.counter(event.counter)
    return Share(event.who, counter.plural, f"{event.change:+} {counter.short}", str(event.held))


def _own_counter(event: ev.OwnCounterChanged, gm: GmReader) -> AnyText:
    holder, counter = event.holder, event.counter
    if counter.returns_on and event.change > 0 and gm.happened(ev.Rolled):
        return ""  # Its roll has told of it.
    state = f"{counter.name} is dropped" if event.dropped else own_counter_text(counter, gm.rules)
    if event.shown:
        state += ", and their player sees it"
    elif counter.private and not event.dropped and holder and gm.entry.people[holder].pc:
        state += ", private"
    return span(gm.name(holder) if holder else "The table", f": {state}.")


def _xp(event: ev.XpChanged, gm: GmReader) -> Span:
    verb = "gains" if event.change > 0 else "spends"
    return gm.says(event.who, f" {verb} {abs(event.change):,} XP, and has {event.held:,}.")


def _xp_for_recap(event: ev.XpChanged, gm: GmReader) -> Iterator[Fact]:
    """One award is one aside, however many share in it."""
    awards = [it for it in gm.entry.events if isinstance(it, ev.XpChanged) and it.change > 0]
    if awards and event is awards[0]:
        yield Aside(
            "XP", f"{event.change:,} for {listed(gm.person(it.who).name for it in awards)}."
        )


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(
        ev.ThingsChanged,
        "things",
        gm=_things_for_gm,
        players=_things_for_players,
        recap=_things_for_recap,
        share=_share_of_things,
    ),
    Telling(
        ev.Traded, "things", gm=_trade_for_gm, players=_trade_for_players, recap=_trade_for_recap
    ),
    Telling(ev.WeaponsLoosened, "", gm=unsaid, players=nothing),
    Telling(
        ev.CounterChanged,
        "points",
        gm=_counter_for_gm,
        players=_counter_for_players,
        figures=_counter_figures,
        share=_share_of_counter,
    ),
    Telling(ev.OwnCounterChanged, "points", gm=_own_counter, players=nothing),
    Telling(
        ev.Refreshed,
        "",
        gm=lambda it, gm: gm.says(it.who, " has back what a rest restores."),
        players=nothing,
    ),
    Telling(
        ev.XpChanged,
        "points",
        gm=_xp,
        players=nothing,
        recap=_xp_for_recap,
        share=lambda it, gm, game: Share(it.who, "XP", f"{it.change:+,} XP", f"{it.held:,}"),
    ),
)
