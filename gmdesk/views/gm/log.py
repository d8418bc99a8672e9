"""The history as the GM reads it: everything, in the desk's own words."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from gmdesk.base.spans import Span, safe_lines
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry, Mark
from gmdesk.engine.history.log import Record
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.telling import KINDS, GmReader, Points, Prose
from gmdesk.views.gm.entries import narrate
from gmdesk.views.item import Harm, Item, Trial
from gmdesk.views.json_data import entry_facts, main_results

_NO_MARK = Mark()
_PERSONAL = (ev.Personal, ev.ThingsChanged, ev.OwnCounterChanged, ev.Told, ev.HandedOut, ev.Asked)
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


def bare_item(entry: Entry, gm: GmReader | None = None) -> Item:
    """Only what the figures add up, and the lines."""
    gm = gm or GmReader(entry)
    trials, harms, points, prose = [], [], [], ""
    for event in entry.events:
        for fact in TELLINGS[type(event)].figures(event, gm):
            if isinstance(fact, Trial):
                trials.append(fact)
            elif isinstance(fact, Harm):
                harms.append(fact)
            elif isinstance(fact, Points):
                points.append((fact.who, fact.change))
            elif isinstance(fact, Prose):
                prose += clean(fact.text)
    return Item(
        entry.number,
        entry.time,
        entry.session,
        _scene_title(entry.scene),
        entry.round,
        (),
        _Narration(entry),
        prose=prose,
        trials=tuple(trials),
        harms=tuple(harms),
        points=tuple(points),
        throws=entry.throws,
    )


def item_of(record: Record, marks: Mapping[int, Mark], renamed: Mapping[str, str]) -> Item:
    entry = with_present_names(record.entry, renamed)
    gm = GmReader(entry)
    facts = entry_facts(entry)
    for roll in facts.get("rolls", ()):
        roll["who"] = roll["who"] and clean_line(roll["who"])
    if entry.author:
        facts["author"] = clean_line(facts["author"])
    kinds = kinds_of(entry)
    mark = marks.get(entry.number, _NO_MARK)
    return replace(
        bare_item(entry, gm),
        kinds=kinds,
        actors=tuple(map(gm.person, actors_of(entry, kinds))),
        facts=facts,
        joined=tuple(map(gm.person, gm.those(ev.Joined))) if gm.happened(ev.Joined) else (),
        ends_fight=gm.happened(ev.FightEnded),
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


def kinds_of(entry: Entry) -> tuple[str, ...]:
    """Every kind that an entry is, its main one first: `roll` for anything that rolled."""
    kinds = {TELLINGS[type(event)].kind for event in entry.events} - {""}
    for result in entry.results:
        if result.roll.shown or result.purpose != "initiative":
            kinds.add("roll")
        if result.strike:
            kinds.add("attack")
    changed = not kinds and any(isinstance(event, ev.HealthChanged) for event in entry.events)
    return tuple(sorted(kinds, key=KINDS.index)) or ("healing" if changed else "roster",)


def actors_of(entry: Entry, kinds: Container[str]) -> list[str]:
    """The ids of those who rolled, or else of those it happened to."""
    if rollers := [result.who for result in main_results(entry) if result.who]:
        return list(dict.fromkeys(rollers))
    turn = [event.who for event in entry.events if isinstance(event, ev.TurnBegan)]
    # What the players believe is said again of anyone whom the entry names at all.
    events = (it for it in entry.events if not (isinstance(it, ev.Concealed) and it.known))
    others = [who for event in events if isinstance(event, _PERSONAL) for who in _subjects(event)]
    only_turn = "fight" not in kinds and "roster" not in kinds
    return list(dict.fromkeys((turn if only_turn else []) or others))


def _subjects(event: ev.Event) -> Iterable[str]:
    return [event.who] if isinstance(event, ev.Personal) else ev.involved(event)
