"""The "Previously" card: what a GM needs to pick a game up again after some weeks."""

from collections.abc import Sequence
from itertools import islice

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.base.text import date_text, shortened
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.log import Log, commands_back
from gmdesk.engine.moves.actions import whose_turn
from gmdesk.engine.state.game import Game
from gmdesk.views.words.effects import bearing
from gmdesk.views.words.status import task_line, time_left

_NOTES_SHOWN = 2
_THREADS_SHOWN = 5
_DUE_SHOWN = 3
_ENTRIES_SEARCHED = 150
_SESSIONS_SEARCHED = 3
"""These two are bounds, so that a long campaign resumes as quickly as a short one."""


def previously(log: Log, game: Game, campaign: Campaign) -> Span:
    if not log.last:
        return Span("Nothing has happened yet.")
    played = f"session {game.session}, {date_text(log.entry(log.last).time)}"
    place = " · ".join(filter(None, (played, game.scene, game.calendar.time(game.clock))))
    lines = [
        f"Previously: {place}",
        _last_summary(game, campaign),
        *_threads(campaign),
        _listing("Open", _still_open(game)),
        _listing("Due", _due(game)),
        _hurt(game),
        _listing("Away", [each.name for each in game.party if each.away]),
        *_notes(log),
    ]
    return joined("\n", filter(None, lines))


def _listing(label: str, items: Sequence[AnyText]) -> AnyText:
    return span(Span(f"{label}: ", "dim"), joined("; ", items)) if items else ""


def _last_summary(game: Game, campaign: Campaign) -> str:
    for session in range(game.session, game.session - _SESSIONS_SEARCHED, -1):
        if summaries := [each.summary for each in campaign.scenes(session) if each.summary]:
            return shortened(summaries[-1], 400)
    return ""


def _threads(campaign: Campaign) -> list[AnyText]:
    threads = campaign.threads()
    lines = [_listing("Thread", [shortened(each.text, 140)]) for each in threads[-_THREADS_SHOWN:]]
    older = len(threads) - _THREADS_SHOWN
    return [*lines, Span(f"And {older:,} older: show threads", "dim")] if older > 0 else lines


def _still_open(game: Game) -> list[str]:
    """A task that was left behind with its scene is no longer news."""
    turn = f", {whose_turn(game)}" if game.active else ""
    fight = [f"a fight in round {game.fight.round}{turn}"] if game.fight else []
    return fight + [task_line(task) for task in game.tasks_in_play if not task.done]


def _due(game: Game) -> list[str]:
    due = [(each.due, shortened(each.text, 80)) for each in game.reminders]
    due += [
        (effect.until, f"{character.name} {bearing(effect.name, ended=True)}")
        for character in game.characters.values()
        for effect in character.effects
        if effect.until
    ]
    return [f"{text}, in {time_left(when - game.clock)}" for when, text in sorted(due)[:_DUE_SHOWN]]


def _hurt(game: Game) -> AnyText:
    rules = game.rules
    hurt = [
        span(
            f"{each.name} (",
            rules.describe(each.damage) if each.status == "ok" else rules.say(each.helpless),
            ")",
        )
        for each in game.party
        if each.damage
    ]
    if hurt:
        return _listing("Hurt", [in_a_list(hurt)])
    return "Nobody in the party is hurt." if game.party else ""


def _notes(log: Log) -> list[AnyText]:
    recent = (entry for entry, _ in islice(commands_back(log), _ENTRIES_SEARCHED))
    notes = (e.text for entry in recent for e in entry.events if isinstance(e, ev.Noted))
    return [_listing("Note", [shortened(text, 140)]) for text in islice(notes, _NOTES_SHOWN)][::-1]
