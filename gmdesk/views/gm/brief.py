"""An entry in a line or two, outcome first. `narrate` tells the same with its arithmetic.

An event that has no short form here is told in the narrator's words, so none can go missing.
"""

from collections.abc import Iterable, Iterator, Sequence

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import Status, in_words
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.fights import JOINING
from gmdesk.views.events.roster import ARRIVING
from gmdesk.views.events.telling import Share
from gmdesk.views.events.things import THINGS
from gmdesk.views.gm.brief_rolls import faces_of, of_rolls
from gmdesk.views.gm.entries import Narrator, marked
from gmdesk.views.json_data import main_results
from gmdesk.views.words.asks import has_table
from gmdesk.views.words.groups import in_runs, merged, short_name, with_figures
from gmdesk.views.words.statements import DOT, Brief, Statement
from gmdesk.views.words.status import life_left

_NAMED_IN_FULL = 2
"""Up to so many arrivals or departures are told in the narrator's words."""
_MAY_BE_CUT = (ev.SheetChanged, ev.OwnCounterChanged, ev.Appeared, ev.Wielded)
"""The GM asked for these, and has nothing more to do about them."""


def brief(entry: Entry, before: Game, after: Game, warnings: Sequence[str] = ()) -> Brief:
    """`before` and `after` are the game on either side of the entry."""
    if entry.revisions:
        statements, omits = list(_of_fix(entry, before, after)), True
    else:
        statements, omits = _Briefer(entry, after).told()
    names = (each.name for each in after.characters.values())
    return Brief(tuple(statements), merged(warnings, names), omits)


def _of_fix(entry: Entry, before: Game, after: Game) -> Iterator[Statement]:
    fixed, *later = entry.revisions
    # A command that was played again is only news if it now reads differently.
    lines = (line for e in entry.events if isinstance(e, ev.Fixed) for line in e.differences)
    openings = {line[0][0] for line in lines if line}
    for each in (fixed, *(each for each in later if f"#{each.number} " in openings)):
        first, *rest = _Briefer(each, None).told()[0]
        lead = f"Fixed #{each.number}: " if each is fixed else f"Then #{each.number}: "
        is_an_answer = each is fixed and entry.author not in ("", fixed.author)
        text = marked(first.text, entry) if is_an_answer else first.text
        yield replace(first, text=span(Span(lead, "dim"), text), faces=())
        yield from rest
    figures, states = [], {}
    for character in after.characters.values():
        was = before.characters.get(character.id, character)
        changes = [life_left(after, character.id)] if character.damage != was.damage else []
        changes += [
            f"{character.count(each.key)} {each.short}"
            for each in after.rules.counters
            if character.count(each.key) != was.count(each.key)
        ]
        if any(changes):
            figures.append((character.name, ", ".join(filter(None, changes))))
        if character.status != was.status:
            states[character.name] = character.status
    yield from _falls(entry, states)
    if figures:
        yield Statement("Now", tuple(with_figures(figures)))


def _falls(entry: Entry, states: dict[str, Status]) -> Iterator[Statement]:
    """`states` has, by name, those who have fallen or got up."""
    for status in dict.fromkeys(states.values()):
        word = rules_named(entry.rules).say(in_words(status)).capitalize()
        title = Span("Back up: ", "good") if status == "ok" else Span(f"{word}: ", "dire")
        names = in_runs(name for name, each in states.items() if each == status)
        yield Statement(span(title, in_a_list(names), "."))


class _Briefer:
    def __init__(self, entry: Entry, game: Game | None) -> None:
        """`game` is as the entry left it, if that is known."""
        self._entry, self._game = entry, game
        self._rules, self._narrator = rules_named(entry.rules), Narrator(entry)

    def told(self) -> tuple[list[Statement], bool]:
        """With whether any arithmetic is left out."""
        entry, results = self._entry, main_results(self._entry)
        judged = [each for each in results if self._is_the_point(each, len(results))]
        rolls = of_rolls(entry, judged, self._game)
        tabled = {
            answer.roll
            for event in entry.events
            if isinstance(event, ev.AskEnded) and has_table(event, entry.number)
            for answer in event.answers
        }
        if judged[1:] and all(each.key in tabled for each in judged):
            rolls = []  # The ask's table has them, beside the earlier answers.
        statements = [*rolls, *self._events(judged), *self._costs()]
        if not statements or self._narrator.happened(ev.DayTravelled):
            statements = [Statement(line) for line in self._narrator.lines() or [entry.line]]
        first = statements[0]
        others = [each for each in entry.results if each not in judged and each.roll.shown]
        if len(others) == 1 and others[0] in results and not judged:
            first, others = replace(first, faces=faces_of(others[0])), []
        statements[0] = replace(first, text=marked(first.text, entry))
        hurts = [event for event in entry.events if isinstance(event, ev.Hurt)]
        unworked = len(hurts) > 1 and any(each.workings for each in hurts)
        return statements, bool(others or judged[1:] or unworked)

    def _is_the_point(self, result: Result, count: int) -> bool:
        """Other rolls only measure something, such as damage, that an event then tells."""
        kind = self._rules.roll_kind(result.purpose)
        if result.standard.automatic or (kind.heals and count > 1):
            return False
        return bool(result.outcome) or (kind.is_attempt and not kind.verb)

    def _events(self, judged: Sequence[Result]) -> Iterator[Statement]:
        kinds: dict[type, list[ev.Event]] = {}
        for event in sorted(self._entry.events, key=self._rank):
            if not isinstance(event, ev.Rolled | ev.Amended) or self._is_an_aside(event.result):
                kinds.setdefault(type(event), []).append(event)
        roster = list(self._roster())
        if ev.FightBegan not in kinds:
            yield from roster
        for events in kinds.values():
            yield from self._of_kind(events)
        if ev.FightBegan in kinds:
            yield from roster
        healed = {event.who for event in self._entry.events if isinstance(event, ev.Healed)}
        if names := [
            short_name(self._entry, each.who)
            for each in self._entry.results
            if self._rules.roll_kind(each.purpose).heals
            and each not in judged
            and each.who not in healed
        ]:
            yield Statement("No better", tuple(in_runs(names)))

    def _is_an_aside(self, result: Result) -> bool:
        """A roll on the way, or one that needs no dice, is told in the narrator's words."""
        if self._rules.roll_kind(result.purpose).outcomes:
            return True
        return result.standard.automatic and not self._rules.roll_kind(result.purpose).heals

    def _rank(self, event: ev.Event) -> int:
        """Whose turn it is comes before what passed on the way, and a new session comes last."""
        if isinstance(event, ev.Ordered | ev.TurnBegan):
            return 0
        if isinstance(event, ev.Acted) and event.told:
            return 0
        return 2 if isinstance(event, ev.Acted | ev.SessionBegan) else 1

    def _roster(self) -> Iterator[Statement]:
        entry = self._entry
        lists = self._narrator.lists()
        if all(len(people) <= _NAMED_IN_FULL for people in lists.values()):
            yield from map(Statement, self._narrator.roster(lists))
            return
        if lists.get(ARRIVING) == lists.get(JOINING):
            lists.pop(JOINING, None)  # The order of Initiative shows that they are in it.
        for title, people in lists.items():
            alike: dict[str, list[str]] = {}
            for who in people:
                person = entry.people[who]
                side = f", {person.side}" if person.side in ("ally", "neutral") else ""
                hidden = "" if person.known_as else ", hidden"
                state = f"{side}{hidden}" if title == ARRIVING else ""
                alike.setdefault(state, []).append(short_name(entry, who))
            for state, names in alike.items():
                yield Statement(f"{title}{state}", tuple(in_runs(names)))

    def _of_kind(self, events: list[ev.Event]) -> Iterable[Statement]:
        """For all the events of one type."""
        shares = [share for event in events if (share := self._share(event))]
        is_a_list_of_things = (
            shares and shares[0].title == THINGS and len({it.who for it in shares}) < len(shares)
        )
        if len(shares) > 1 and not is_a_list_of_things:
            others = [event for event in events if not self._share(event)]
            return [*self._of_shares(shares), *self._of_falls(events), *self._sentences(others)]
        short = TELLINGS[type(events[-1])].short
        told = short(events[-1], self._narrator, self._game) if short else None
        return self._sentences(events) if told is None else told

    def _share(self, event: ev.Event) -> Share | None:
        share = TELLINGS[type(event)].share
        return share(event, self._narrator, self._game) if share else None

    def _of_shares(self, shares: list[Share]) -> Iterator[Statement]:
        """What is the same for everyone is said once."""
        for title in dict.fromkeys(each.title for each in shares):
            own = [each for each in shares if each.title == title]
            # A rest may heal someone several times, and only the last figure is true.
            last = list({each.who: each for each in own}.values())
            lead: AnyText = title
            figures = [each.figure for each in last]
            if own[0].amount and own == last and len({str(each.amount) for each in own}) == 1:
                lead = span(own[0].amount, " each" if own[1:] else "")
            elif own == last:
                figures = [joined(", ", filter(None, (each.amount, each.figure))) for each in own]
            if figures[0] and len(set(map(str, figures))) == 1:
                lead, figures = span(lead, ", now ", figures[0]), [""] * len(last)
            names = (short_name(self._entry, each.who) for each in last)
            yield Statement(lead, tuple(with_figures(zip(names, figures, strict=True))))

    def _of_falls(self, events: list[ev.Event]) -> Iterator[Statement]:
        states: dict[str, Status] = {}
        for event in events:
            if isinstance(event, ev.Hurt | ev.Healed):
                name, revived = short_name(self._entry, event.who), getattr(event, "revived", False)
                if event.status != "ok" or revived or name in states:
                    states[name] = event.status
        return _falls(self._entry, states)

    def _sentences(self, events: list[ev.Event]) -> list[Statement]:
        lines = [line for event in events for line in self._narrator.describe_event(event)]
        told = self._said_once(lines)
        if len(told) > 1 and len(lines) > _NAMED_IN_FULL and isinstance(events[0], _MAY_BE_CUT):
            items = (str(line).removesuffix(".") for line in lines)
            return [Statement("Changed", tuple(items))]
        return told

    def _costs(self) -> list[Statement]:
        return self._said_once(self._narrator.afterwords())

    def _said_once(self, lines: Sequence[AnyText]) -> list[Statement]:
        """Sentences that differ only in the name that opens them become one."""
        entry = self._entry
        ids = {person.name: who for who, person in entry.people.items()}
        alike: dict[str, dict[str, AnyText]] = {}
        for line in lines:
            name, role = next(span(line).pieces(), ("", ""))
            name = name if role == "name" and name in ids else ""
            alike.setdefault(str(line).removeprefix(name), {})[name] = line
        told: list[Statement] = []
        for rest, named in alike.items():
            if len(named) == 1 or "" in named:
                told += map(Statement, named.values())
            else:
                names = in_runs(short_name(entry, ids[name]) for name in named)
                each = "Each one" if rest.startswith("’") else "Each"
                told.append(Statement(span(each, rest.removesuffix("."), DOT, joined(", ", names))))
        return told
