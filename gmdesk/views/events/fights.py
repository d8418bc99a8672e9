"""The queue, and actions. The players are shown the queue as it stands, and are not told of it."""

from collections.abc import Iterator
from typing import Any

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.base.text import clean_line, counted
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.mobs import possessive
from gmdesk.engine.state.game import Game, in_turns
from gmdesk.views.events.telling import (
    Fact,
    GmReader,
    Listed,
    PlayersReader,
    Telling,
    nothing,
    unsaid,
)
from gmdesk.views.words.arithmetic import thrown
from gmdesk.views.words.groups import in_runs, short_name
from gmdesk.views.words.statements import Statement

JOINING = "Joining the fight"


def _order(event: ev.Ordered, gm: GmReader) -> Span:
    rolls = {r.who: r.roll for r in gm.entry.results if r.purpose == "initiative"}
    parts = []
    for turn in in_turns(event.places):
        place = turn[0]
        name = Span(place.mob, "name") if place.mob else gm.name(place.who)
        roll = next((rolls[each.who] for each in turn if each.who in rolls), None)
        dice = span(" (", thrown(roll, labels=False), ")") if roll and roll.shown else ""
        ties = f" (tie: {', '.join(map(str, place.tie_breaks))})" if place.tie_breaks else ""
        parts.append(span(name, f" at {place.initiative}", dice, ties))
    return span("Initiative: ", joined(", ", parts), ".")


def _order_in_short(event: ev.Ordered, gm: GmReader, game: Game | None) -> list[Statement] | None:
    names = dict.fromkeys(each.mob or short_name(gm.entry, each.who) for each in event.places)
    turns = tuple(Span(name, "name") for name in names)
    return None if gm.happened(ev.TurnDelayed) else [Statement("Initiative", turns)]


def _mob(event: ev.MobChanged, gm: GmReader) -> list[AnyText]:
    if gm.happened(ev.FightBegan):
        return []
    names = in_a_list([gm.name(who) for who in event.members])
    title = "In" if event.joining else "Out of"
    return [span(f"{title} the mob of ", Span(event.mob, "name"), ": ", names, ".")]


def _mobs_in_short(event: ev.MobChanged, gm: GmReader, game: Game | None) -> list[Statement] | None:
    if gm.happened(ev.FightBegan):
        return None
    return [
        Statement(
            f"{'In' if each.joining else 'Out of'} the mob of {each.mob}",
            tuple(in_runs(short_name(gm.entry, who) for who in each.members)),
        )
        for each in gm.entry.events
        if isinstance(each, ev.MobChanged)
    ]


def _turn(event: ev.TurnBegan, gm: GmReader) -> Span:
    if event.mob:
        return span(f"Round {gm.entry.round}: ", Span(possessive(event.mob), "name"), " turn.")
    return span(f"Round {gm.entry.round}: ", gm.name(event.who), "’s turn.")


def _delay(event: ev.TurnDelayed, gm: GmReader) -> Span:
    waits = span(Span(event.mob, "name"), " wait") if event.mob else gm.says(event.who, " waits")
    until = span("the ", Span(event.after_mob, "name")) if event.after_mob else gm.name(event.after)
    return span(waits, " until after ", until, ".")


def _skip(event: ev.TurnSkipped, gm: GmReader) -> list[AnyText]:
    """A mob's fallen go unmentioned while the rest fight on."""
    if not event.mob:
        return [gm.says(event.who, f" is skipped: {gm.rules.say(event.why)}.")]
    turns = [
        each
        for each in gm.entry.events
        if isinstance(each, ev.TurnBegan | ev.TurnSkipped) and each.mob == event.mob
    ]
    if turns[0] is not event or isinstance(turns[-1], ev.TurnBegan):
        return []
    whys = dict.fromkeys(gm.rules.say(e.why) for e in turns if isinstance(e, ev.TurnSkipped))
    return [span(Span(event.mob, "name"), f" are skipped: {', '.join(whys)}.")]


def _action(event: ev.Acted, gm: GmReader) -> Span:
    rest = Span(event.unplayed, "warning")
    if event.unplayed and not event.told:
        return gm.says(event.who, f"’s {event.action}: ", rest)
    return gm.says(
        event.who, f" {event.told or 'uses'} {event.action}.", " " * bool(rest.text), rest
    )


def _action_for_players(event: ev.Acted, players: PlayersReader) -> Iterator[Fact]:
    if event.told:
        # Brackets in a name hold a stat block's figures, or a secret: Bite (Vampire Form Only).
        name = clean_line(event.action).partition(" (")[0]
        yield players.says("turn", event.who, f" {event.told} {name}.")


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(ev.FightBegan, "fight", gm=unsaid, players=nothing),
    Telling(
        ev.FightEnded,
        "fight",
        gm=lambda it, gm: f"The fight ends after {counted(it.rounds, 'round')}.",
        players=nothing,
    ),
    Telling(
        ev.Joined,
        "fight",
        gm=lambda it, gm: "" if gm.happened(ev.FightBegan) else Listed(JOINING, it.who),
        players=nothing,
    ),
    Telling(
        ev.Left,
        "fight",
        gm=lambda it, gm: "" if gm.happened(ev.Removed) else Listed("Leaving the fight", it.who),
        players=nothing,
    ),
    Telling(
        ev.Ordered,
        "fight",
        gm=lambda it, gm: "" if gm.happened(ev.TurnDelayed) else _order(it, gm),
        players=nothing,
        short=_order_in_short,
    ),
    Telling(ev.MobChanged, "fight", gm=_mob, players=nothing, short=_mobs_in_short),
    Telling(ev.RoundBegan, "", gm=unsaid, players=nothing),
    Telling(ev.RoundReopened, "", gm=unsaid, players=nothing),
    Telling(ev.TurnBegan, "turn", gm=_turn, players=nothing),
    Telling(ev.TurnDelayed, "turn", gm=_delay, players=nothing),
    Telling(ev.TurnSkipped, "turn", gm=_skip, players=nothing),
    Telling(
        ev.ActionSpent,
        "turn",
        gm=lambda it, gm: it.told and gm.says(it.who, f" {it.told}."),
        players=nothing,
    ),
    Telling(ev.Acted, "turn", gm=_action, players=_action_for_players),
)
