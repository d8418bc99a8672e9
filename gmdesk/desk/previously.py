"""The "Previously" card: what a GM needs to pick a game up again."""

from itertools import islice

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.base.text import date_text, shortened
from gmdesk.engine import events as ev
from gmdesk.engine.character import Character
from gmdesk.engine.game import Game
from gmdesk.engine.history import Log, commands_back
from gmdesk.engine.rules import Rules
from gmdesk.views.gm.status import clock_text, task_line

_NOTES_SHOWN = 2
_ENTRIES_SEARCHED = 150
"""For notes. It is a bound, so that a long campaign resumes as quickly as a short one."""


def previously(log: Log, game: Game) -> Span:
    if not log.last:
        return Span("Nothing has happened yet.")
    played = log.entry(log.last).time
    place = [
        f"session {game.session}, {date_text(played)}",
        game.scene,
        clock_text(game.clock),
    ]
    lines: list[AnyText] = [f"Previously: {' · '.join(filter(None, place))}"]
    hurt = [_hurt(game.rules, one) for one in game.party if one.damage]
    if game.party:
        lines.append(span("Hurt: ", in_a_list(hurt)) if hurt else "Nobody in the party is hurt.")
    still_open = [task_line(task) for task in game.tasks.values() if not task.done]
    if game.fight:
        turn = f", {game.active.name}’s turn" if game.active else ""
        still_open.insert(0, f"a fight in round {game.fight.round}{turn}")
    if still_open:
        lines.append(f"Open: {'; '.join(still_open)}")
    recent = (entry for entry, _ in islice(commands_back(log), _ENTRIES_SEARCHED))
    notes = (
        event.text for entry in recent for event in entry.events if isinstance(event, ev.Noted)
    )
    latest = [f"Note: {shortened(text, 140)}" for text in islice(notes, _NOTES_SHOWN)]
    return joined("\n", [*lines, *reversed(latest)])


def _hurt(rules: Rules, one: Character) -> Span:
    state = rules.describe(one.damage) if one.status == "ok" else rules.say(one.helpless)
    return span(f"{one.name} (", state, ")")
