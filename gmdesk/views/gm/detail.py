"""One entry opened up for the GM: every die and modifier, its odds, and what it changed."""

from collections.abc import Iterator

from gmdesk import dice
from gmdesk.base.spans import AnyText, Span, joined, safe_lines, span
from gmdesk.base.text import listed
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import Record
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules
from gmdesk.views.item import Luck
from gmdesk.views.words.arithmetic import arithmetic, percent
from gmdesk.views.words.rolls import armor_text, bands_text, verdict
from gmdesk.views.words.survival import state_of

Detail = tuple[str, Span]
"""A label, which is empty where the row above goes on, and its text."""

_STANDINGS = {"undone": "Undone, so it does not count.", "rewind": "It only moves the history."}


def details(record: Record, before: Game, after: Game) -> list[Detail]:
    """`before` and `after` are the game on either side of the entry as it was first played."""
    entry = record.entry
    rules = rules_named(entry.rules)
    rows: list[tuple[str, AnyText]] = [("Typed", entry.line)]
    if record.standing == "amendment":
        rows.append(("Standing", f"It amends #{entry.amends}, and counts there."))
    elif record.standing in _STANDINGS:
        rows.append(("Standing", _STANDINGS[record.standing]))
    elif record.amended:
        rows.append(("Standing", "Amended later. These are the dice as they now stand."))
    for result in entry.results:
        rows += _result(rules, entry, result)
    rows += _labelled("Dice", _dice(entry))
    for counter in rules.counters:
        rows += _labelled(counter.plural, _points(entry, counter))
    rows += _labelled("At the time" if record.amended else "Changed", _changes(before, after))
    return [(label, joined(" ", safe_lines([text]))) for label, text in rows]


def _labelled(label: str, lines: Iterator[AnyText]) -> list[tuple[str, AnyText]]:
    return [("" if index else label, line) for index, line in enumerate(lines)]


def _result(rules: type[Rules], entry: Entry, result: Result) -> Iterator[tuple[str, AnyText]]:
    def said(who: str, roll: Roll) -> Span:
        name = f"{entry.people[who].name}: " if who else ""
        return span(name, arithmetic(roll), " (botch)" if roll.botch else "", roll.pool.aside)

    yield result.purpose.capitalize(), said(result.who, result.roll)
    if result.opposition:
        yield "Against", span(said(result.rival, result.opposition), result.standard.direction)
    elif result.target is not None:
        yield (
            "Against",
            f"{result.standard.name} {result.target}{result.standard.direction}".strip(),
        )
    elif result.band:
        yield "Bands", bands_text(result.standard.bands)
    if odds := result.chances:
        chances = {
            "hit" if result.strike else "success": odds.success,
            rules.say("great"): odds.great,
            "tie": odds.tie,
            "botch": odds.botch,
        }
        first, *rest = chances.items()
        parts = [first, *(each for each in rest if each[1])]
        yield "Odds", " · ".join(f"{name} {percent(chance, finely=True)}" for name, chance in parts)
    if result.outcome or result.band:
        luck = Luck.of(result)
        unaided = ""
        if luck and luck.outcome != result.outcome:
            unaided = f" ({rules.say(luck.outcome)} before {rules.counters[0].plural})"
        yield "Outcome", verdict(rules, result) + unaided
    if (strike := result.strike) and strike.roll and result.succeeded:
        armor = f", against armor {armor_text(strike.impact)}" if strike.impact.armor else ""
        yield (
            "Damage",
            span(arithmetic(strike.roll), armor, strike.workings and f" → {strike.workings}"),
        )


def _dice(entry: Entry) -> Iterator[Span]:
    for source, by in (("desk", "by the desk"), ("table", "at the table")):
        parts: list[AnyText] = []
        for throw in entry.throws:
            if throw.source == source:
                parts += [_die(sides, face) for sides, face in throw.faces]
                parts += [] if throw.total is None else [f"a total of {throw.total}"]
        if parts:
            yield joined(" ", [*parts, by])


def _die(sides: int, face: int) -> Span:
    shown = Span(dice.face_text(sides, face), "face")
    return span(Span(dice.die_name(sides), "dice"), "[", shown, "]")


def _points(entry: Entry, counter: Counter) -> Iterator[str]:
    for event in entry.events:
        if isinstance(event, ev.CounterChanged) and event.counter == counter.key:
            yield f"{entry.people[event.who].name}: {event.change:+} ({event.reason})"


def _state(rules: Rules, character: Character) -> list[AnyText]:
    return [
        rules.describe(character.damage),
        state_of(type(rules), character.status, character.survival),
        f"{character.survival.temporary} temporary",
        *(f"{character.count(each.key)} {each.short}" for each in rules.counters),
        listed(effect.name for effect in character.effects) or "no effects",
        "hidden" if character.hidden else "seen",
    ]


def _changes(before: Game, after: Game) -> Iterator[AnyText]:
    rules = after.rules
    for who, now in after.characters.items():
        if was := before.characters.get(who):
            pairs = zip(_state(rules, was), _state(rules, now), strict=True)
            if changes := [span(old, " → ", new) for old, new in pairs if old != new]:
                yield span(f"{now.name}: ", joined("; ", changes))
    for name, task in after.tasks.items():
        if (old := before.tasks.get(name)) and old.progress != task.progress:
            yield f"{name}: {old.progress} → {task.progress} of {task.threshold}"
    if before.active and after.active and before.active.id != after.active.id:
        yield f"The turn: {before.active.name} → {after.active.name}"
