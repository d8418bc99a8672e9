"""Sessions, scenes, time, the GM's own words, and the history itself."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from textwrap import shorten
from typing import Any

from gmdesk.base.spans import AnyText, Span, in_a_list, span
from gmdesk.base.text import clean, clean_line, listed, shortened
from gmdesk.engine.history import events as ev
from gmdesk.engine.state.calendar import Calendar
from gmdesk.engine.state.game import Game
from gmdesk.views.events.telling import (
    Fact,
    GmReader,
    Line,
    PlayersReader,
    Prose,
    Telling,
    nothing,
    unsaid,
)
from gmdesk.views.happening import Aside
from gmdesk.views.words.statements import Statement
from gmdesk.views.words.status import duration_text, task_line, task_progress

_FIRST_WORDS = 34
"""How many letters of a passage leave its line whole in the narrowest pane."""


def _names(listeners: Iterable[str], gm: GmReader) -> str:
    return listed(gm.person(who).name for who in listeners)


def _scene_for_players(event: ev.SceneBegan, players: PlayersReader) -> Iterator[Fact]:
    yield Line("scene", f"Scene: {players.scene}" if event.public else f"{players.scene} begins.")


def _aloud_for_players(event: ev.ReadAloud, players: PlayersReader) -> Iterator[Fact]:
    if text := clean(event.text).expandtabs(1):
        yield from (Prose("aloud", text), Line("aloud", text))


def _aloud_in_short(event: ev.ReadAloud, gm: GmReader, game: Game | None) -> list[Statement] | None:
    start = shorten(event.text[:200], _FIRST_WORDS, placeholder="…")
    start = shortened(event.text, _FIRST_WORDS) if start == "…" else start
    return [Statement(f"Shown to the players: {start}")] if event.text else None


def _told_for_gm(event: ev.Told, gm: GmReader) -> Span:
    names = in_a_list([gm.name(who) for who in event.listeners])
    return span(Span("Told only to ", "secret"), names, f": {event.text}")


def _told_for_players(event: ev.Told, players: PlayersReader) -> Iterator[Fact]:
    if players.seat in event.listeners:
        text = clean(event.text).expandtabs(1)
        yield from (
            Prose("told", text),
            Line("told", span(Span("For you alone: ", "secret"), text)),
        )


def _handout_for_gm(event: ev.HandedOut, gm: GmReader, *, whole: bool = True) -> Span:
    handout = event.handout
    to = [gm.name(who) for who in handout.listeners] or [Span("everyone")]
    title = f", titled {handout.title}" if handout.title else ""
    text = f"\n{handout.text}" if whole and handout.text else ""
    return span("Handout for ", in_a_list(to), f": {handout.name}{title}{text}")


def _handout_for_players(event: ev.HandedOut, players: PlayersReader) -> Iterator[Fact]:
    """The line outlasts a handout that is taken back, so it says nothing of what that held."""
    if (handout := event.handout).is_for(players.seat):
        whose = Span("For you alone: ", "secret") if handout.listeners else ""
        what = "picture" if handout.picture else "passage"
        yield Line("handout", span(whose, f"A {what} is handed out."))


def _time_for_gm(event: ev.TimePassed, gm: GmReader) -> str:
    if gm.happened(ev.FightEnded) or gm.happened(ev.DayTravelled):
        return ""
    return (
        f"After {duration_text(event.seconds)} it is {event.shown or Calendar().time(event.clock)}."
    )


def _reminder_for_gm(event: ev.ReminderSet, gm: GmReader) -> str:
    if gm.happened(ev.ReminderEnded):  # It has only come round again.
        return ""
    again = f", and every {duration_text(event.reminder.every)}" if event.reminder.every else ""
    return f"Reminder for {event.shown}{again}: {event.reminder.text}"


def _task_for_gm(event: ev.TaskSet, gm: GmReader) -> str:
    task = event.task
    if task.clock:
        return f"Clock: {task_line(task)}."
    what = "Spell" if task.spell else "Task"
    return "" if gm.happened(ev.TaskAdvanced) else f"{what} {task.name}: {task_progress(task)}."


def _task_for_players(
    event: ev.TaskSet | ev.TaskAdvanced, players: PlayersReader
) -> Iterator[Fact]:
    if (task := event.task).public:
        yield task
        yield Line("task", f"{clean_line(task.name)}: {task.progress} of {task.threshold}.")


def _fix_for_gm(event: ev.Fixed, gm: GmReader) -> list[AnyText]:
    differences = (span(*starmap(Span, pieces)) for pieces in event.differences)
    return [f"Fixed #{event.entry}, which was: {event.was}", *differences]


def _summary(event: ev.Summarised, gm: GmReader) -> str:
    scene, place = event.scene, event.place
    of_place = "".join(each.text for each in scene.by_place if each.place == place)
    what = place or scene.title or f"session {event.session}"
    return f"Summary of {what}: {(of_place if place else scene.summary) or 'none'}"


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(
        ev.SessionBegan,
        "session",
        gm=lambda it, gm: f"Session {it.number} begins." if it.number > 1 else "",
        players=nothing,
    ),
    Telling(
        ev.SessionEnded, "session", gm=lambda it, gm: f"Session {it.number} ends.", players=nothing
    ),
    Telling(
        ev.SceneBegan, "scene", gm=lambda it, gm: f"Scene: {it.title}", players=_scene_for_players
    ),
    Telling(
        ev.AdventureChosen,
        "scene",
        gm=lambda it, gm: f"Adventure: {it.title or 'your own pages'}",
        players=nothing,
    ),
    Telling(
        ev.RuleSet,
        "rule",
        gm=lambda it, gm: f"House rule: {it.rule} is now {it.value}.",
        players=nothing,
    ),
    Telling(
        ev.Noted,
        "note",
        gm=lambda it, gm: f"Note: {it.text}",
        players=nothing,
        figures=lambda it, gm: [Prose("note", it.text)],
        recap=lambda it, gm: [Aside("Note", it.text)],
    ),
    Telling(
        ev.ReadAloud,
        "aloud",
        gm=lambda it, gm: (
            f"Shown to the players: {it.text}" if it.text else "The players’ text is cleared."
        ),
        players=_aloud_for_players,
        figures=lambda it, gm: [Prose("aloud", it.text)],
        recap=lambda it, gm: [Prose("aloud", it.text)],
        short=_aloud_in_short,
    ),
    Telling(
        ev.Told,
        "told",
        gm=_told_for_gm,
        players=_told_for_players,
        figures=lambda it, gm: [Prose("told", it.text)],
        recap=lambda it, gm: [Aside(f"Told to {_names(it.listeners, gm)}", it.text)],
    ),
    Telling(
        ev.HandedOut,
        "handout",
        gm=_handout_for_gm,
        players=_handout_for_players,
        recap=lambda it, gm: [
            Aside(
                f"Handout for {_names(it.handout.listeners, gm) or 'everyone'}",
                it.handout.name,
                it.handout.picture,
            )
        ],
        short=lambda it, gm, game: [Statement(_handout_for_gm(it, gm, whole=False))],
    ),
    Telling(
        ev.TakenBack,
        "handout",
        gm=lambda it, gm: f"Handout taken back{' from some' * bool(it.keepers)}: {it.name}",
        players=nothing,
        recap=lambda it, gm: [Aside("Handout taken back", it.name)],
    ),
    Telling(
        ev.ThreadChanged,
        "thread",
        gm=lambda it, gm: f"Thread{' done' if it.thread.closed else ''}: {it.thread.text}",
        players=nothing,
        recap=lambda it, gm: [
            Aside("Thread closed" if it.thread.closed else "Thread opened", it.thread.text)
        ],
    ),
    Telling(
        ev.Summarised,
        "summary",
        gm=_summary,
        players=nothing,
    ),
    Telling(
        ev.Titled,
        "summary",
        gm=lambda it, gm: f"The players’ recap calls it: {it.scene.public_title or 'nothing'}",
        players=nothing,
    ),
    Telling(ev.TableRead, "", gm=lambda it, gm: f"{it.table}: {it.row}", players=nothing),
    Telling(ev.TimePassed, "time", gm=_time_for_gm, players=nothing),
    Telling(
        ev.ReminderSet,
        "time",
        gm=_reminder_for_gm,
        players=nothing,
    ),
    Telling(
        ev.ReminderEnded,
        "time",
        gm=lambda it, gm: span(
            Span("Due: ", "warning") if it.due else "Dropped: ",
            it.reminder.text,
            f" ({it.times} times)" * (it.times > 1),
        ),
        players=nothing,
        recap=lambda it, gm: [Aside("Fell due", it.reminder.text)] if it.due else [],
    ),
    Telling(
        ev.TaskSet,
        "task",
        gm=_task_for_gm,
        players=_task_for_players,
        recap=lambda it, gm: [it.task],
    ),
    Telling(
        ev.TaskAdvanced,
        "task",
        gm=unsaid,
        players=_task_for_players,
        recap=lambda it, gm: [it.task],
    ),
    Telling(
        ev.TaskDropped,
        "task",
        gm=lambda it, gm: f"{'Clock' if it.clock else 'Task'} {it.name} is dropped.",
        players=nothing,
    ),
    Telling(
        ev.Undone,
        "history",
        gm=lambda it, gm: f"Undid #{it.entry}{it.author and f', sent by {it.author}'}: {it.line}",
        players=nothing,
    ),
    Telling(
        ev.Redone, "history", gm=lambda it, gm: f"Redid #{it.entry}: {it.line}", players=nothing
    ),
    Telling(ev.Fixed, "history", gm=_fix_for_gm, players=nothing),
)
