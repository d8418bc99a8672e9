"""An entry in the GM's words, arithmetic included."""

from collections.abc import Iterator, Mapping, Sequence

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.roster import ARRIVING
from gmdesk.views.events.telling import Afterword, ForTheGm, GmReader, Lead, Listed
from gmdesk.views.words.groups import short_name


def narrate(entry: Entry) -> list[Span]:
    lines = Narrator(entry).lines() or [entry.line]
    lines[0] = marked(lines[0], entry)
    return [Span(line) if isinstance(line, str) else line for line in lines]


def marked(line: AnyText, entry: Entry) -> AnyText:
    """An entry's first line, with its secrecy, its author and its label."""
    marks = [] if entry.visibility == "public" else [str(entry.visibility)]
    if entry.forced:
        marks.append("forced")
    if marks:
        line = span(line, " ", Span(f"({', '.join(marks)})", "secret"))
    if entry.author:
        line = span(line, " ", Span(f"(sent by {entry.author_name})", "dim"))
    return span(line, Span(f"  # {entry.label}", "dim")) if entry.label else line


class Narrator(GmReader):
    def lines(self) -> list[AnyText]:
        award, lines, afterwords = self._award(), list[AnyText](), list[AnyText]()
        lists: dict[str, list[str]] = {}
        is_led = False
        for event in self._in_reading_order():
            is_led = is_led and not isinstance(event, ev.ThingsChanged | ev.Arrived)
            match "" if event in award else TELLINGS[type(event)].gm(event, self):
                case "":
                    pass
                case Lead(text):
                    lines.append(text)
                    is_led = True
                case str() | Span() | list() as told if is_led:
                    more = told if isinstance(told, list) else [told]
                    if more and not (
                        isinstance(event, ev.Rolled) and event.result.purpose == "table"
                    ):
                        gap = " " if str(lines[-1]).endswith(":") else " · "
                        lines[-1] = span(lines[-1], gap, joined(" · ", more))
                case list(several):
                    lines += several
                case Listed(title, who):
                    lists.setdefault(title, []).append(who)
                case Afterword(text):
                    afterwords.append(text)
                case line:
                    lines.append(line)
        if self.happened(ev.DayTravelled):
            lines = [span(it, " a quiet day.") if str(it).endswith(":") else it for it in lines]
        lines += [self._of_award(award)] if award else []
        return [*self.roster(lists), *lines, *afterwords] if lists or afterwords else lines

    def describe_event(self, event: ev.Event) -> list[AnyText]:
        """Its own lines, without any part of it that is in a list or an afterword."""
        told = TELLINGS[type(event)].gm(event, self)
        return (
            told if isinstance(told, list) else [told] if told and isinstance(told, AnyText) else []
        )

    def afterwords(self) -> list[AnyText]:
        return [each.text for each in self._told() if isinstance(each, Afterword)]

    def lists(self) -> dict[str, list[str]]:
        """The ids of those who come and go, by the title of their list."""
        lists: dict[str, list[str]] = {}
        for each in self._told():
            if isinstance(each, Listed):
                lists.setdefault(each.title, []).append(each.who)
        return lists

    def _told(self) -> Iterator[ForTheGm]:
        events = (each for each in self.entry.events if isinstance(each, ev.Personal))
        return (TELLINGS[type(event)].gm(event, self) for event in events)

    def roster(self, lists: Mapping[str, list[str]]) -> Iterator[AnyText]:
        for title, people in lists.items():
            names, ending = [self.name(who) for who in people], "."
            if title == ARRIVING:
                shown, first = self.those(ev.Appeared), self.entry.people[people[0]]
                hidden = Span("(hidden)", "secret")
                names = [
                    it if who in shown else span(it, " ", hidden)
                    for who, it in zip(people, names, strict=True)
                ]
                ending = f", {first.side}." if first.side in ("ally", "neutral") else "."
            yield span(f"{title}: ", in_a_list(names), ending)

    def _award(self) -> list[ev.CounterChanged | ev.XpChanged]:
        """The same points for several people, which are told in one line."""
        if not (self.happened(ev.XpChanged) or self.happened(ev.CounterChanged)):
            return []
        gains = [
            each
            for each in self.entry.events
            if isinstance(each, ev.XpChanged)
            or (isinstance(each, ev.CounterChanged) and each.reason == "award")
        ]
        alike = len({each.change for each in gains}) == 1 and gains[0].change > 0
        return gains if alike and gains[2:] else []

    def _of_award(self, gains: list[ev.CounterChanged | ev.XpChanged]) -> Span:
        first = gains[0]
        unit = "XP" if isinstance(first, ev.XpChanged) else self.rules.counter(first.counter).short
        names = [Span(short_name(self.entry, each.who), "name") for each in gains]
        if len({each.held for each in gains}) == 1:
            return span(
                f"+{first.change:,} {unit} each, now {first.held:,}: ", joined(", ", names), "."
            )
        held = (span(name, f" ({each.held:,})") for name, each in zip(names, gains, strict=True))
        return span(f"+{first.change:,} {unit} each: ", joined(", ", held), ".")

    def _in_reading_order(self) -> Sequence[ev.Event]:
        """What comes of an amendment or a hit is recorded before it, but reads best after it."""
        events = self.entry.events
        if not (self.happened(ev.Struck) or self.happened(ev.Amended)):
            return events
        landed = {each.attack: n for n, each in enumerate(events) if isinstance(each, ev.Struck)}

        def place(index: int) -> int:
            event = events[index]
            if isinstance(event, ev.Rolled):
                return landed.get(event.result.key, index)
            return -1 if isinstance(event, ev.Amended) else index

        return [events[index] for index in sorted(range(len(events)), key=place)]
