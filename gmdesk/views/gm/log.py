"""The history as the GM reads it: everything, in the desk's own words."""

from collections.abc import Iterator, Mapping

from gmdesk.base.spans import safe_lines
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Entry, Identity, Mark
from gmdesk.engine.history import Log, Progress, Record, oldest_first
from gmdesk.engine.installed import rules_named
from gmdesk.views.facts import actors_of, entry_facts, kinds_of, main_results
from gmdesk.views.gm.entries import narrate
from gmdesk.views.item import Harm, Item, Luck, Trial

_NO_MARK = Mark()


def items(
    log: Log,
    marks: Mapping[int, Mark],
    renamed: Mapping[str, str],
    progress: Progress,
    *,
    everything: bool = False,
) -> Iterator[Item]:
    """Oldest first. Unless `everything` is wanted, only what counts."""
    for record in oldest_first(log, progress):
        if everything or record.standing == "counts":
            yield item_of(record, marks, renamed)


def item_of(record: Record, marks: Mapping[int, Mark], renamed: Mapping[str, str]) -> Item:
    """`renamed` has the present names of those who had another, for the log to use."""
    entry = record.entry
    if not renamed.keys().isdisjoint(entry.people):
        named = {who: replace(p, name=renamed.get(who, p.name)) for who, p in entry.people.items()}
        entry = replace(entry, people=named)
    rules = rules_named(entry.rules)
    people = {
        who: Identity(clean_line(each.name), each.pc, side=each.side)
        for who, each in entry.people.items()
    }
    facts = entry_facts(entry)
    for roll in facts.get("rolls", ()):
        roll["who"] = roll["who"] and clean_line(roll["who"])
    mark = marks.get(entry.number, _NO_MARK)
    events = entry.events
    return Item(
        entry.number,
        entry.time,
        entry.session,
        clean_line(entry.scene),
        entry.round,
        tuple(kinds_of(entry)),
        safe_lines(narrate(entry)),
        actors=tuple(people[who] for who in actors_of(entry)),
        prose=clean(
            "".join(e.text for e in events if isinstance(e, ev.Noted | ev.ReadAloud | ev.Told))
        ),
        facts=facts,
        trials=tuple(
            Trial(people.get(result.who), result.outcome, Luck.of(result))
            for result in main_results(entry)
            if rules.roll_kind(result.purpose).is_attempt and not result.standard.automatic
        ),
        harms=tuple(_harms(entry, people)),
        points=tuple(
            (people[event.who], event.change)
            for event in events
            if isinstance(event, ev.CounterChanged) and event.reason != "sheet"
            if event.counter == rules.counters[0].key
        ),
        throws=entry.throws,
        joined=tuple(people[event.who] for event in events if isinstance(event, ev.Joined)),
        ends_fight=any(isinstance(event, ev.FightEnded) for event in events),
        tags=_tags(record),
        mark=replace(mark, note=clean_line(mark.note)) if mark.note else mark,
    )


def _tags(record: Record) -> tuple[str, ...]:
    entry = record.entry
    holds = {
        "secret": entry.visibility == "secret",
        "blind": entry.visibility == "blind",
        "forced": entry.forced,
        "amended": record.amended,
        "amendment": record.standing == "amendment",
        "undone": record.standing == "undone",
    }
    return tuple(tag for tag, held in holds.items() if held)


def _harms(entry: Entry, people: Mapping[str, Identity]) -> Iterator[Harm]:
    for result in entry.results:
        if (strike := result.strike) and strike.dealt:
            yield Harm(people[result.rival], strike.dealt.total, strike.status, people[result.who])
    for event in entry.events:
        if isinstance(event, ev.Hurt):
            yield Harm(people[event.who], event.damage.total, event.status)
        elif isinstance(event, ev.Absorbed):
            yield Harm(people[event.who], -event.damage.total, event.status)
