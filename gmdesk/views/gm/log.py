"""The history as the GM reads it: everything, in the desk's own words."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from gmdesk.base.spans import Span, safe_lines
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.entry import Entry, Identity, Mark
from gmdesk.engine.history import Record
from gmdesk.engine.installed import rules_named
from gmdesk.views.facts import actors_of, entry_facts, kinds_of
from gmdesk.views.gm.entries import narrate
from gmdesk.views.item import Harm, Item, Trial
from gmdesk.views.survival import new_fall

_NO_MARK = Mark()
_ROLLS = (ev.Rolled, ev.Amended)
_scene_title = lru_cache(maxsize=64)(clean_line)


class _Narration(Sequence[Span]):
    """An entry's lines, made when they are first read: filters and figures read few of them."""

    def __init__(self, entry: Entry) -> None:
        self._entry = entry

    @cached_property
    def _lines(self) -> tuple[Span, ...]:
        return safe_lines(narrate(self._entry))

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]

    def __iter__(self) -> Iterator[Span]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def with_present_names(entry: Entry, renamed: Mapping[str, str]) -> Entry:
    """`renamed` has the present names of those who had another, for the log to use."""
    if not renamed or renamed.keys().isdisjoint(entry.people):
        return entry
    named = {who: replace(p, name=renamed.get(who, p.name)) for who, p in entry.people.items()}
    return replace(entry, people=named)


@lru_cache(maxsize=256)
def _shown(person: Identity) -> Identity:
    return Identity(clean_line(person.name), person.pc, side=person.side)


def bare_item(entry: Entry) -> Item:
    """Only what the figures add up, and the lines."""
    rules, people = rules_named(entry.rules), entry.people
    trials, harms, points = [], [], []
    for event in entry.events:
        if isinstance(event, _ROLLS):
            result = event.result
            who = _shown(people[result.who]) if result.who else None
            if rules.roll_kind(result.purpose).is_attempt and not result.standard.automatic:
                trials.append(Trial.of(who, result))
            if (strike := result.strike) and strike.dealt:
                target = _shown(people[result.rival])
                harms.append(Harm(target, strike.dealt.total, strike.status, who))
        elif isinstance(event, ev.Hurt):
            by = _shown(people[event.by]) if event.by else None
            harms.append(Harm(_shown(people[event.who]), event.damage.total, event.status, by))
        elif isinstance(event, ev.HealthChanged) and (status := new_fall(event.was, event.now)):
            if not event.follows or status == "ok":
                harms.append(Harm.of_status(_shown(people[event.who]), status))
        elif isinstance(event, ev.Absorbed):
            harms.append(Harm(_shown(people[event.who]), -event.damage.total, event.status))
        elif (
            isinstance(event, ev.CounterChanged)
            and event.reason != "sheet"
            and event.counter == rules.counters[0].key
        ):
            points.append((_shown(people[event.who]), event.change))
    return Item(
        entry.number,
        entry.time,
        entry.session,
        _scene_title(entry.scene),
        entry.round,
        (),
        _Narration(entry),
        trials=tuple(trials),
        harms=tuple(harms),
        points=tuple(points),
        throws=entry.throws,
    )


def item_of(record: Record, marks: Mapping[int, Mark], renamed: Mapping[str, str]) -> Item:
    entry = with_present_names(record.entry, renamed)
    people, events = entry.people, entry.events
    facts = entry_facts(entry)
    for roll in facts.get("rolls", ()):
        roll["who"] = roll["who"] and clean_line(roll["who"])
    if entry.author:
        facts["author"] = clean_line(facts["author"])
    mark = marks.get(entry.number, _NO_MARK)
    return replace(
        bare_item(entry),
        kinds=tuple(kinds_of(entry)),
        actors=tuple(_shown(people[who]) for who in actors_of(entry)),
        prose=clean(
            "".join(e.text for e in events if isinstance(e, ev.Noted | ev.ReadAloud | ev.Told))
        ),
        facts=facts,
        joined=tuple(_shown(people[e.who]) for e in events if isinstance(e, ev.Joined)),
        ends_fight=any(isinstance(event, ev.FightEnded) for event in events),
        tags=_tags(record),
        game_time=clean_line(entry.game_time),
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
