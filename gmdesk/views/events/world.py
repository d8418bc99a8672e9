"""Subjects, going from place to place, and clues."""

from collections.abc import Iterator
from typing import Any

from gmdesk.base.spans import Span, in_a_list, span
from gmdesk.base.text import clean_line, listed
from gmdesk.engine.history import events as ev
from gmdesk.views.events.telling import (
    Afterword,
    Fact,
    ForTheGm,
    GmReader,
    Lead,
    Line,
    PlayersReader,
    Telling,
    nothing,
)
from gmdesk.views.happening import Discovery
from gmdesk.views.words.status import duration_text


def _subject(event: ev.SubjectChanged, gm: GmReader) -> ForTheGm:
    subject = event.subject
    where = f" at {subject.place}" if subject.place else ""
    match event.how:
        case "made":
            cover = f", which the players will know as {subject.known_as}" * bool(subject.known_as)
            return f"New {subject.kind}{where}: {subject.name}{cover}"
        case "described":
            return f"{subject.name}: {subject.text or 'no text'}"
        case "moved":
            return f"{subject.name} is{where or ' nowhere in particular'}."
        case "forgotten":
            return f"Forgotten: {subject.name}"
    if subject.kind == "item" and subject.text and not subject.figures:
        return Afterword(
            Span(f"On its page, for you alone: {subject.text.splitlines()[-1]}", "dim")
        )
    return ""


def _prepared(event: ev.Prepared, gm: GmReader) -> Span:
    name, place = Span(event.record.character.name, "name"), event.record.place
    where = f"at {place}" if place else "off stage"
    return (
        span("Prepared ", where, ": ", name, ".") if event.is_new else span(name, f" is {where}.")
    )


def _going(name: str, seconds: int) -> str:
    if not seconds:
        return f"The party is at {name}."
    return f"The party travels {f'to {name}, in' if name else 'for'} {duration_text(seconds)}."


def _arrived(event: ev.Arrived, gm: GmReader) -> str:
    called = f" They know it as {event.known_as}." * (event.known_as != event.place)
    return _going(event.place, event.seconds) + called


def _arrived_for_players(event: ev.Arrived, players: PlayersReader) -> Iterator[Fact]:
    name = clean_line(event.known_as)
    yield from (
        Line("place", _going(name, event.seconds)),
        Discovery("place", name, seconds=event.seconds),
    )


def _clue(event: ev.ClueFound, gm: GmReader) -> Span:
    by = span(" by ", in_a_list([gm.name(who) for who in event.finders])) if event.finders else ""
    return span("Clue found", by, f": {event.clue.known_as or event.clue.name}")


def _clue_for_players(event: ev.ClueFound, players: PlayersReader) -> Iterator[Fact]:
    if not event.finders or players.seat in event.finders:
        words = clean_line(event.clue.known_as or event.clue.name)
        only = "some of you" if event.finders[1:] else "you" * len(event.finders)
        whose = Span(f"For {only} alone: ", "secret") if only else "A clue: "
        yield from (
            Line("clue", span(whose, words)),
            Discovery("clue", words, only),
        )


def _clue_for_recap(event: ev.ClueFound, gm: GmReader) -> Iterator[Fact]:
    finders = listed(gm.person(who).name for who in event.finders)
    yield Discovery("clue", clean_line(event.clue.name), finders)


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(ev.SubjectChanged, "world", gm=_subject, players=nothing),
    Telling(ev.Prepared, "world", gm=_prepared, players=nothing),
    Telling(
        ev.Arrived,
        "place",
        gm=_arrived,
        players=_arrived_for_players,
        recap=lambda it, gm: [Discovery("place", clean_line(it.place), seconds=it.seconds)],
    ),
    Telling(
        ev.DayTravelled, "time", gm=lambda it, gm: Lead(Span(f"{it.date}:", "dim")), players=nothing
    ),
    Telling(ev.ClueFound, "clue", gm=_clue, players=_clue_for_players, recap=_clue_for_recap),
)
