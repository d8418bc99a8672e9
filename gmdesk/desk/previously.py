"""The "Previously" card: what a GM needs to pick a game up again."""

from itertools import islice

from gmdesk.base.text import date_text, listed, shortened
from gmdesk.game import events as ev
from gmdesk.game.history import Journal, commands_back
from gmdesk.game.narration import clock_text
from gmdesk.game.standing import task_line
from gmdesk.game.state import Game

_NOTES_SHOWN = 2
_ENTRIES_SEARCHED = 150
"""For notes. It is a bound, so that a long campaign resumes as quickly as a short one."""


def previously(journal: Journal, game: Game) -> list[str]:
    if not journal.last:
        return ["Nothing has happened yet."]
    played = journal.entry(journal.last).time
    place = [
        f"session {game.session}, {date_text(played)}",
        game.scene,
        clock_text(game.clock),
    ]
    lines = [f"Previously: {' · '.join(filter(None, place))}"]
    hurt = [
        f"{one.name} ({one.helpless if one.status != 'ok' else game.rules.describe(one.damage)})"
        for one in game.party
        if one.damage
    ]
    if game.party:
        lines.append(f"Hurt: {listed(hurt)}" if hurt else "Nobody in the party is hurt.")
    still_open = [task_line(task) for task in game.tasks.values() if not task.done]
    if game.fight:
        turn = f", {game.active.name}’s turn" if game.active else ""
        still_open.insert(0, f"a fight in round {game.fight.round}{turn}")
    if still_open:
        lines.append(f"Open: {'; '.join(still_open)}")
    recent = (entry for entry, _ in islice(commands_back(journal), _ENTRIES_SEARCHED))
    notes = (
        event.text for entry in recent for event in entry.events if isinstance(event, ev.Noted)
    )
    return lines + [f"Note: {shortened(text, 140)}" for text in islice(notes, _NOTES_SHOWN)][::-1]
