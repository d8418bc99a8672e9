"""The story as the GM knows it."""

from collections.abc import Iterator, Mapping

from gmdesk.base.text import clean, clean_line, listed
from gmdesk.engine import events as ev
from gmdesk.engine.character import Character
from gmdesk.engine.entry import Entry, Identity, Mark
from gmdesk.engine.history import HistoryStep, Stretch
from gmdesk.engine.installed import rules_named
from gmdesk.views.facts import main_results
from gmdesk.views.gm.log import item_of
from gmdesk.views.happening import (
    Arrival,
    Aside,
    Attempt,
    Happening,
    arrivals,
    dealings,
    skill_of,
)
from gmdesk.views.item import Trial


def happenings(
    stretch: Stretch, marks: Mapping[int, Mark], renamed: Mapping[str, str]
) -> Iterator[Happening]:
    for step in stretch.steps():
        if step.record.standing == "counts":
            yield _happening(step, marks, renamed)


def _happening(
    step: HistoryStep, marks: Mapping[int, Mark], renamed: Mapping[str, str]
) -> Happening:
    def identity(one: Character) -> Identity:
        name = clean_line(renamed.get(one.id, one.name))
        return Identity(name, one.pc, side="foe" if one.pc else one.stance)

    entry, game = step.record.entry, step.after
    people = {
        who: Identity(clean_line(renamed.get(who, each.name)), each.pc, side=each.side)
        for who, each in entry.people.items()
    }
    fought = game if game.fight else step.before
    fighters = [fought.characters[who] for who in fought.fight.order] if fought.fight else []
    return Happening(
        entry.time,
        game.scene_number,
        clean_line(game.scene),
        item_of(step.record, marks, renamed),
        tuple(people.values()),
        {identity(one): one.status != "ok" for one in fighters},
        sum(one.pc for one in game.present),
        tuple(Arrival(identity(one), again) for one, again in arrivals(step)),
        tuple(_attempts(entry, people)),
        tuple(dealings(entry, people)),
        tuple(e.task for e in entry.events if isinstance(e, ev.TaskSet | ev.TaskAdvanced)),
        clean("".join(e.text for e in entry.events if isinstance(e, ev.ReadAloud))),
        tuple(Aside(lead, clean_line(text)) for lead, text in _asides(entry, people)),
        clean_line(entry.label),
    )


def _attempts(entry: Entry, people: Mapping[str, Identity]) -> Iterator[Attempt]:
    rules = rules_named(entry.rules)
    for result in main_results(entry):
        kind = rules.roll_kind(result.purpose)
        if kind.is_attempt and not kind.heals and not result.standard.automatic:
            yield Attempt(
                Trial.of(people.get(result.who), result),
                skill_of(rules, result.roll.pool),
                result.standard.name if result.standard.name in rules.levels else "",
                people.get(result.rival),
                attack=result.strike is not None,
                task=result.work.task if result.work else "",
            )


def _asides(entry: Entry, people: Mapping[str, Identity]) -> Iterator[tuple[str, str]]:
    for event in entry.events:
        match event:
            case ev.Noted(text):
                yield "Note", text
            case ev.ThreadChanged(thread):
                yield "Thread closed" if thread.closed else "Thread opened", thread.text
            case ev.Told(listeners, text):
                yield f"Told to {listed(people[who].name for who in listeners)}", text
            case ev.HandedOut(handout):
                names = listed(people[who].name for who in handout.listeners)
                yield f"Handout for {names or 'everyone'}", handout.name
            case ev.TakenBack(_, name):
                yield "Handout taken back", name
            case ev.ReminderEnded(reminder, due=True):
                yield "Fell due", reminder.text
    if awards := [e for e in entry.events if isinstance(e, ev.XpChanged) and e.change > 0]:
        yield "XP", f"{awards[0].change:,} for {listed(people[e.who].name for e in awards)}."
