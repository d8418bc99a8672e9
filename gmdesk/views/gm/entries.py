"""An entry in the GM's words, arithmetic included."""

from itertools import starmap

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.base.text import counted, listed, with_figure
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.calendar import Calendar
from gmdesk.engine.damage import in_words
from gmdesk.engine.effect import Effect
from gmdesk.engine.entry import Entry
from gmdesk.engine.game import in_turns
from gmdesk.engine.installed import rules_named
from gmdesk.engine.moves.mobs import possessive
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.engine.things import STASH
from gmdesk.views import survival
from gmdesk.views.arithmetic import band_upshot, fall, thrown, upshot
from gmdesk.views.effects import bearing
from gmdesk.views.gm.asks import ending_lines
from gmdesk.views.gm.groups import short_name
from gmdesk.views.gm.rolls import contest_text, damage_text, outcome_role, verdict
from gmdesk.views.gm.status import (
    duration_text,
    effect_name,
    escape_text,
    own_counter_text,
    task_line,
    task_progress,
)

ARRIVING = "Now at the table"
_SIDES = {
    "party": "joins the party",
    "ally": "is an ally",
    "neutral": "is neutral",
    "foe": "is a foe",
}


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


class Narrator:
    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._rules = rules_named(entry.rules)

    def _name(self, who: str) -> Span:
        person = self._entry.people.get(who)
        return Span(person.name if person else "Someone", "name")

    def _happened(self, kind: type[ev.Event]) -> bool:
        return any(isinstance(event, kind) for event in self._entry.events)

    def lines(self) -> list[AnyText]:
        award = self._award()
        events = [each for each in self._in_reading_order() if each not in award]
        lines = [line for event in events for line in self.of_event(event)]
        lines += [self._of_award(award)] if award else []
        # What a roll cost reads best after the roll.
        return [*self.roster(), *lines, *self.costs()]

    def _award(self) -> list[ev.CounterChanged | ev.XpChanged]:
        """The same points for several people, which are told in one line."""
        gains = [
            each
            for each in self._entry.events
            if isinstance(each, ev.XpChanged)
            or (isinstance(each, ev.CounterChanged) and each.reason == "award")
        ]
        alike = len({each.change for each in gains}) == 1 and gains[0].change > 0
        return gains if alike and gains[2:] else []

    def _of_award(self, gains: list[ev.CounterChanged | ev.XpChanged]) -> Span:
        first = gains[0]
        unit = "XP" if isinstance(first, ev.XpChanged) else self._rules.counter(first.counter).short
        names = [Span(short_name(self._entry, each.who), "name") for each in gains]
        if len({each.held for each in gains}) == 1:
            return span(
                f"+{first.change:,} {unit} each, now {first.held:,}: ", joined(", ", names), "."
            )
        held = (span(name, f" ({each.held:,})") for name, each in zip(names, gains, strict=True))
        return span(f"+{first.change:,} {unit} each: ", joined(", ", held), ".")

    def _in_reading_order(self) -> list[ev.Event]:
        """What comes of an amendment or a hit is recorded before it, but reads best after it."""
        events = self._entry.events
        landed = {each.attack: n for n, each in enumerate(events) if isinstance(each, ev.Struck)}

        def place(index: int) -> int:
            event = events[index]
            if isinstance(event, ev.Rolled):
                return landed.get(event.result.key, index)
            return -1 if isinstance(event, ev.Amended) else index

        return [events[index] for index in sorted(range(len(events)), key=place)]

    def costs(self) -> list[AnyText]:
        lines: list[AnyText] = []
        for event in self._entry.events:
            if isinstance(event, ev.CounterChanged) and event.change:
                counter = self._rules.counter(event.counter)
                if event.reason in counter.spendings:
                    spent = f" spends {-event.change} {counter.short}, {event.held} left."
                    lines.append(span(self._name(event.who), spent))
        return lines

    def comings_and_goings(self) -> dict[str, list[str]]:
        removed = self._those(ev.Removed)
        return {
            ARRIVING: self._those(ev.Seated),
            "Removed": removed,
            "Joining the fight": [] if self._happened(ev.FightBegan) else self._those(ev.Joined),
            "Leaving the fight": [] if removed else self._those(ev.Left),
        }

    def roster(self) -> list[AnyText]:
        shown = self._those(ev.Appeared)
        arrivals = [e.character for e in self._entry.events if isinstance(e, ev.Seated)]
        side = arrivals[0].side if arrivals else ""
        lines: list[AnyText] = []
        for title, people in self.comings_and_goings().items():
            names = [
                span(self._name(who), " ", Span("(hidden)", "secret"))
                if title == ARRIVING and who not in shown
                else self._name(who)
                for who in people
            ]
            ending = f", {side}." if title == ARRIVING and side in ("ally", "neutral") else "."
            if names:
                lines.append(span(f"{title}: ", in_a_list(names), ending))
        return lines

    def _those(self, kind: type[ev.Personal]) -> list[str]:
        return [event.who for event in self._entry.events if isinstance(event, kind)]

    def of_event(self, event: ev.Event) -> list[AnyText]:
        if isinstance(event, ev.Rolled | ev.Amended):
            return self._of_result(event.result)
        if isinstance(event, ev.Ordered):
            return [] if self._happened(ev.TurnDelayed) else [self._order(event)]
        if isinstance(event, ev.MobChanged):
            return self._of_mob(event)
        if isinstance(event, ev.TurnSkipped) and event.mob:
            return self._of_skipped_member(event)
        if isinstance(event, ev.Fixed):
            differences = (span(*starmap(Span, pieces)) for pieces in event.differences)
            return [f"Fixed #{event.entry}, which was: {event.was}", *differences]
        if isinstance(event, ev.Renumbered):
            arrivals = self._those(ev.Seated)
            moved = [f"{e.was} is now {e.now}" for e in event.names if e.who not in arrivals]
            return [f"To match what the players see, {listed(moved)}."] if moved else []
        if isinstance(event, ev.AskEnded):
            return ending_lines(self._rules, event)
        if isinstance(event, ev.ThingsChanged):
            return self._of_things(event)
        if isinstance(event, ev.HealthChanged):
            return self._of_health(event)
        line = self._of_person(event) if isinstance(event, ev.Personal) else self._of_table(event)
        return [line] if line else []

    def _of_health(self, event: ev.HealthChanged) -> list[AnyText]:
        was, now = event.was.survival, event.now.survival
        said = list(survival.news(self._rules, was, now, status_told=event.follows))
        if now.spared != was.spared and now.fall == "ok":
            said.append(Span(" is to be spared." if now.spared else " is not to be spared."))
        return [span(self._name(event.who), each) for each in said]

    def _holder(self, holder: str) -> AnyText:
        return "the stash" if holder == STASH else self._name(holder)

    def _of_things(self, event: ev.ThingsChanged) -> list[AnyText]:
        pile, other = event.pile, event.other
        if event.reason == "sheet" or (other and event.change < 0):
            return []
        verb = "gets" if event.change > 0 else "loses" if event.reason == "taken" else "uses"
        moved = f" {verb} {replace(pile, count=abs(event.change))}"
        if event.reason == "shot":
            moved = f" has {pile.numbered if pile.count else f'no {pile.name}'} left"
        held = (
            ""
            if pile.count == event.change
            else f", and has {f'{pile.count:,}' if pile.count else 'none'}"
        )
        who = "The stash" if event.holder == STASH else self._name(event.holder)
        source = span(" from ", self._holder(other)) if other else ""
        return [span(who, moved, source, "" if event.reason == "shot" else held, ".")]

    def _order(self, event: ev.Ordered) -> Span:
        rolls = {r.who: r.roll for r in self._entry.results if r.purpose == "initiative"}
        parts = []
        for turn in in_turns(event.places):
            place = turn[0]
            name = Span(place.mob, "name") if place.mob else self._name(place.who)
            roll = next((rolls[each.who] for each in turn if each.who in rolls), None)
            dice = span(" (", thrown(roll, labels=False), ")") if roll and roll.shown else ""
            ties = f" (tie: {', '.join(map(str, place.tie_breaks))})" if place.tie_breaks else ""
            parts.append(span(name, f" at {place.initiative}", dice, ties))
        return span("Initiative: ", joined(", ", parts), ".")

    def _of_mob(self, event: ev.MobChanged) -> list[AnyText]:
        if self._happened(ev.FightBegan):
            return []
        names = in_a_list([self._name(who) for who in event.members])
        title = "In" if event.joining else "Out of"
        return [span(f"{title} the mob of ", Span(event.mob, "name"), ": ", names, ".")]

    def _of_skipped_member(self, event: ev.TurnSkipped) -> list[AnyText]:
        """A mob's fallen go unmentioned while the rest fight on."""
        turns = [
            each
            for each in self._entry.events
            if isinstance(each, ev.TurnBegan | ev.TurnSkipped) and each.mob == event.mob
        ]
        if turns[0] is not event or isinstance(turns[-1], ev.TurnBegan):
            return []
        whys = dict.fromkeys(self._rules.say(e.why) for e in turns if isinstance(e, ev.TurnSkipped))
        return [span(Span(event.mob, "name"), f" are skipped: {', '.join(whys)}.")]

    def _of_result(self, result: Result) -> list[AnyText]:
        if result.purpose in ("initiative", "tie-break"):
            return []
        who, rival = (self._name(each) if each else "" for each in (result.who, result.rival))
        if outcomes := self._rules.roll_kind(result.purpose).outcomes:
            back = Span(outcomes[0], "good") if result.succeeded else outcomes[1]
            dice = thrown(result.roll, labels=False)
            return [span(who, f": {result.roll.pool.terms[0].label} ", back, " (", dice, ").")]
        if result.standard.automatic:
            return [span(who or "It", f" succeeds: a {result.standard.name} action needs no dice.")]
        parts: list[AnyText] = [contest_text(result, rival)]
        if work := result.work:
            parts.append(f" · {with_figure(work.task, work.progress)}/{work.threshold}")
        if result.outcome and result.outcome != "progress":
            role = outcome_role(self._entry, result)
            parts.append(span(" ", Span(f"→ {verdict(self._rules, result)}", role)))
        elif result.band:
            parts.append(band_upshot(result.band))
        if strike := result.strike:
            weapon = f" with {strike.weapon}" if self._rules.names_weapons else ""
            attacks = span(who, " attacks ", rival, f"{weapon}: ", *parts)
            return [attacks, *self._of_strike(result, strike)]
        verb = self._rules.roll_kind(result.purpose).verb
        return [span(who, f" {verb}: " if verb else ": ", *parts) if who else span(*parts)]

    def _of_strike(self, result: Result, strike: Strike) -> list[AnyText]:
        rules, name = self._rules, self._name(result.rival)
        events = self._entry.events if self._entry.amends else ()
        instead = any(isinstance(event, ev.Struck) and event.instead_of for event in events)
        if not result.succeeded or not strike.roll:
            return [span(name, " takes no damage after all.")] if instead else []
        taken = span(rules.describe(strike.remaining), " instead" if instead else "")
        sum_ = damage_text(rules, result, strike, strike.roll)
        return [span(name, " takes ", taken, " (", sum_, ")", fall(rules, strike.status))]

    def _of_person(self, event: ev.Personal) -> AnyText:
        name = self._name(event.who)
        match event:
            case ev.TurnBegan(mob=mob) if mob:
                return span(f"Round {self._entry.round}: ", Span(possessive(mob), "name"), " turn.")
            case ev.TurnDelayed(_, after, mob, after_mob):
                waits = span(Span(mob, "name"), " wait") if mob else span(name, " waits")
                until = span("the ", Span(after_mob, "name")) if after_mob else self._name(after)
                return span(waits, " until after ", until, ".")
            case ev.TurnBegan():
                return span(f"Round {self._entry.round}: ", name, "’s turn.")
            case ev.Appeared(_, known_as) if known_as != name.text:
                return span("The players see ", name, f" as {known_as}.")
            case ev.Concealed(_, None) if self._reveals(event):
                return span("The players now see ", name, " as they are.")
        said = self._after_name(event)
        return span(name, said) if said else ""

    def _reveals(self, event: ev.Personal) -> bool:
        """Whether the entry only lifts secrets, and this is the last that it lifts of theirs."""
        events = self._entry.events
        lifted = [e for e in events if isinstance(e, ev.Concealed)]
        if len(events) not in (len(lifted), len(self._entry.people)):
            return False
        return event is [each for each in lifted if each.who == event.who][-1]

    def _after_name(self, event: ev.Personal) -> AnyText:
        """The rest of a sentence that opens with the character's name."""
        rules = self._rules
        match event:
            case ev.CounterChanged(_, key, change, held, "award" | "regained" as reason):
                verb = "gains" if reason == "award" else "regains"
                return f" {verb} {rules.counter(key).counted(change)}, and has {held}."
            case ev.CounterChanged(_, key, change, held, "story"):
                return f" spends {rules.counter(key).counted(-change)} on the story, {held} left."
            case ev.Hurt(_, damage, status, workings=workings):
                how = workings and f" ({workings})"
                return span(" takes ", rules.describe(damage), how, fall(rules, status) or ".")
            case ev.Healed():
                return self._healing(event)
            case ev.Absorbed(_, _, damage, status):
                up = upshot("back up", "success") if event.revived else "."
                return span(" shrugs off ", rules.describe(damage), fall(rules, status) or up)
            case ev.EffectBegan(_, effect, seconds):
                seen = ", and the players know it" if effect.public else ""
                until = f" for {duration_text(seconds)}" if seconds else self._until(effect)
                return (
                    f" {bearing(rules.say(effect_name(effect)))}{until}{escape_text(effect)}{seen}."
                )
            case ev.EffectActed(_, effect_):
                return f" {bearing(rules.say(effect_))}."
            case ev.EffectEnded(_, ended):
                return f" {bearing(rules.say(ended), ended=True)}."
            case ev.HeldOn(_, holds):
                return " stays up until next hurt." if holds else f" is {rules.say('knocked out')}."
            case ev.Returned(who):
                return " is back." if self._entry.people[who].known_as else " is back, hidden."
            case ev.TurnSkipped(_, why):
                return f" is skipped: {rules.say(why)}."
            case ev.ActionSpent(told=told) if told:
                return f" {told}."
            case ev.Appeared() if not self._happened(ev.Seated):
                return " is revealed."
            case ev.Hid() if not self._happened(ev.Returned):
                return " is hidden."
            case ev.SheetChanged(differences=None):
                return "’s sheet is changed."
            case ev.SheetChanged(who, differences=tuple(differences)):
                return self._sheet_changes(who, differences)
            case ev.SideChosen(_, side):
                return f" {_SIDES[side]}."
            case ev.PresenceChanged(_, away):
                return " is away." if away else " is back."
            case ev.XpChanged(_, change, held):
                return (
                    f" {'gains' if change > 0 else 'spends'} {abs(change):,} XP, and has {held:,}."
                )
            case ev.Refreshed():
                return " has back what a rest restores."
            case ev.Acted(_, action, unplayed):
                return (
                    span(f"’s {action}: ", Span(unplayed, "warning"))
                    if unplayed
                    else f" uses {action}."
                )
            case ev.Wielded(_, weapon):
                return f" wields {weapon}."
        return ""

    def _sheet_changes(self, who: str, differences: tuple[ev.Difference, ...]) -> str:
        for event in self._entry.events:
            if isinstance(event, ev.CounterChanged) and event.who == who:
                # The points that they hold matter more than those that the sheet starts with.
                part = self._rules.counter(event.counter).plural
                held = ev.Difference(part, str(event.held - event.change), str(event.held))
                others = (each for each in differences if each.part != part)
                differences = (*others, held) if event.change else tuple(others)
        if not differences:
            return "’s sheet is as it was."
        return f": {', '.join(map(_difference_text, differences))}."

    def _healing(self, event: ev.Healed) -> Span:
        rules = self._rules
        left = span(rules.describe(event.left), " left") if event.left else "and is unhurt"
        healed = span(rules.describe(event.damage), ", ", left) if event.damage else "nothing"
        if rules.counts_down and event.damage:
            whole = "" if event.left else ", and is unhurt"
            healed = span(rules.describe_healing(event.damage), whole)
        ending: AnyText = upshot("back up", "success") if event.revived else "."
        if event.status != "ok":
            state = rules.say(in_words(event.status))
            ending = f" → {'alive, but' if event.revived else 'still'} {state}"
        return span(" heals ", healed, ending)

    def _until(self, effect: Effect) -> str:
        if not (ends := effect.ends):
            return ""
        if ends.round:
            return f" for {counted(ends.round - self._entry.round, 'round')}"
        return f" until {self._name(ends.who)}’s turn {ends.edge}s"

    def _of_table(self, event: ev.Event) -> AnyText:
        match event:
            case ev.SessionBegan(number) if number > 1:
                return f"Session {number} begins."
            case ev.SessionEnded(number):
                return f"Session {number} ends."
            case ev.SceneBegan(title):
                return f"Scene: {title}"
            case ev.Noted(text):
                return f"Note: {text}"
            case ev.ReadAloud(text):
                return f"Shown to the players: {text}" if text else "The players’ text is cleared."
            case ev.RuleSet(rule, value):
                return f"House rule: {rule} is now {value}."
            case ev.AdventureChosen(_, title):
                return f"Adventure: {title or 'your own pages'}"
            case ev.TimePassed(seconds, time, shown) if not self._happened(ev.FightEnded):
                return f"After {duration_text(seconds)} it is {shown or Calendar().time(time)}."
            case ev.ReminderSet(reminder, shown):
                return f"Reminder for {shown}: {reminder.text}"
            case ev.ReminderEnded(reminder, due):
                return span(Span("Due: ", "warning") if due else "Dropped: ", reminder.text)
            case ev.ThreadChanged(thread):
                return f"Thread{' done' if thread.closed else ''}: {thread.text}"
            case ev.Told(listeners, text):
                names = in_a_list([self._name(who) for who in listeners])
                return span(Span("Told only to ", "secret"), names, f": {text}")
            case ev.HandedOut(handout):
                to = [self._name(who) for who in handout.listeners] or [Span("everyone")]
                title = f", titled {handout.title}" if handout.title else ""
                text = handout.text and f"\n{handout.text}"
                return span("Handout for ", in_a_list(to), f": {handout.name}{title}{text}")
            case ev.TakenBack(_, name):
                return f"Handout taken back: {name}"
            case ev.Asked(ask):
                names = in_a_list([self._name(who) for who in ask.waiting])
                return span("Asked ", names, f" for {ask.title}.")
            case ev.AskAnswered(waiting=waiting):
                return Span(f"Waiting for {listed(waiting)}.", "dim")
            case ev.Summarised(session, scene):
                return (
                    f"Summary of {scene.title or f'session {session}'}: {scene.summary or 'none'}"
                )
            case ev.OwnCounterChanged(_, counter, change) if (
                counter.returns_on and change > 0 and self._happened(ev.Rolled)
            ):
                return ""  # Its roll has told of it.
            case ev.OwnCounterChanged(holder, counter, _, dropped):
                state = (
                    f"{counter.name} is dropped"
                    if dropped
                    else own_counter_text(counter, self._rules)
                )
                if event.shown:
                    state += ", and their player sees it"
                elif counter.private and not dropped and holder and self._entry.people[holder].pc:
                    state += ", private"
                return span(self._name(holder) if holder else "The table", f": {state}.")
            case ev.TaskSet(task) if task.clock:
                return f"Clock: {task_line(task)}."
            case ev.TableRead(table, row):
                return f"{table}: {row}"
            case ev.TaskSet(task) if not self._happened(ev.TaskAdvanced):
                return f"{'Spell' if task.spell else 'Task'} {task.name}: {task_progress(task)}."
            case ev.TaskDropped(name, clock):
                return f"{'Clock' if clock else 'Task'} {name} is dropped."
            case ev.FightEnded(rounds):
                return f"The fight ends after {counted(rounds, 'round')}."
            case ev.Undone(number, line, author):
                return f"Undid #{number}{author and f', sent by {author}'}: {line}"
            case ev.Redone(number, line):
                return f"Redid #{number}: {line}"
        return ""


def _difference_text(difference: ev.Difference) -> str:
    part, was, now = difference.part, difference.was, difference.now
    if not now:
        return f"{part} is dropped"
    return f"{part} {was} → {now}" if was else f"new {part} {now}"
