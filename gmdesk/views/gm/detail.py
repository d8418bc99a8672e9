"""One entry opened up for the GM: every die and modifier, its odds, and what it changed."""

from collections.abc import Iterator

from gmdesk.base.text import clean_line, listed
from gmdesk.engine import events as ev
from gmdesk.engine.damage import in_words
from gmdesk.engine.entry import Entry
from gmdesk.engine.game import Game
from gmdesk.engine.history import Record
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result
from gmdesk.views.gm.entries import verdict
from gmdesk.views.item import Luck, percent

Row = tuple[str, str]
"""A label, which is empty where the row above goes on, and its text."""

_STANDINGS = {
    "undone": "Undone, so it does not count.",
    "rewind": "It only moves the history.",
}


def detail(record: Record, before: Game, after: Game) -> list[Row]:
    """`before` and `after` are the game on either side of the entry as it was first played."""
    entry = record.entry
    rows = [("Typed", entry.line)]
    if record.standing == "amendment":
        rows.append(("Standing", f"It amends #{entry.amends}, and counts there."))
    elif record.standing in _STANDINGS:
        rows.append(("Standing", _STANDINGS[record.standing]))
    elif record.amended:
        rows.append(("Standing", "Amended later. These are the dice as they now stand."))
    for result in entry.results:
        rows += _result(entry, result)
    rows += _labelled("Dice", _dice(entry))
    rows += _labelled("Plot Points", _points(entry))
    rows += _labelled("At the time" if record.amended else "Changed", _changes(before, after))
    return [(label, clean_line(text)) for label, text in rows]


def _labelled(label: str, lines: Iterator[str]) -> list[Row]:
    return [("" if index else label, line) for index, line in enumerate(lines)]


def _result(entry: Entry, result: Result) -> Iterator[Row]:
    def said(who: str, roll: Roll) -> str:
        name = f"{entry.people[who].name}: " if who else ""
        return name + roll.arithmetic() + " (botch)" * roll.botch

    yield result.purpose.capitalize(), said(result.who, result.roll)
    if result.opposition:
        yield "Against", said(result.rival, result.opposition)
    elif result.target is not None:
        yield "Against", f"{result.standard.name} {result.target}".strip()
    if odds := result.chances:
        chances = {
            "hit" if result.strike else "success": odds.success,
            "extraordinary": odds.extraordinary,
            "tie": odds.tie,
            "botch": odds.botch,
        }
        first, *rest = chances.items()
        parts = [first, *(each for each in rest if each[1])]
        yield "Odds", " · ".join(f"{name} {percent(chance)}" for name, chance in parts)
    if result.outcome:
        luck = Luck.of(result)
        boosted = (
            f" ({luck.outcome} before Plot Points)"
            if luck and luck.outcome != result.outcome
            else ""
        )
        yield "Outcome", verdict(result) + boosted
    if (strike := result.strike) and strike.roll and result.succeeded:
        armor = f", against armor {strike.impact.armor}" if strike.impact.armor.points else ""
        yield "Damage", strike.roll.arithmetic() + armor


def _dice(entry: Entry) -> Iterator[str]:
    for source, by in (("desk", "by the desk"), ("table", "at the table")):
        parts = []
        for throw in entry.throws:
            if throw.source == source:
                parts += [f"d{sides}[{face}]" for sides, face in throw.faces]
                parts += [] if throw.total is None else [f"a total of {throw.total}"]
        if parts:
            yield f"{' '.join(parts)} {by}"


def _points(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if isinstance(event, ev.PointsChanged):
            yield f"{entry.people[event.who].name} {event.change:+} ({event.reason})"


def _changes(before: Game, after: Game) -> Iterator[str]:
    describe = after.rules.describe
    for who, now in after.characters.items():
        if not (was := before.characters.get(who)):
            continue
        pairs = [
            (describe(was.damage), describe(now.damage)),
            (in_words(was.status), in_words(now.status)),
            (f"{was.plot_points} PP", f"{now.plot_points} PP"),
            tuple(listed(e.name for e in one.effects) or "no effects" for one in (was, now)),
            tuple("hidden" if one.hidden else "seen" for one in (was, now)),
        ]
        if changes := [f"{old} → {new}" for old, new in pairs if old != new]:
            yield f"{now.name}: {'; '.join(changes)}"
    for name, task in after.tasks.items():
        if (old := before.tasks.get(name)) and old.progress != task.progress:
            yield f"{name}: {old.progress} → {task.progress} of {task.threshold}"
    if before.active and after.active and before.active.id != after.active.id:
        yield f"The turn: {before.active.name} → {after.active.name}"
