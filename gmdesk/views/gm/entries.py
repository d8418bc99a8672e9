"""An entry in the GM's words, arithmetic included. The players' words are in `review.players`."""

from gmdesk.base.text import counted, listed
from gmdesk.engine import events as ev
from gmdesk.engine.damage import Damage, Status, in_words
from gmdesk.engine.entry import Entry
from gmdesk.engine.game import DAY, HOUR, Effect
from gmdesk.engine.installed import rules_named
from gmdesk.engine.rolls.result import Result, Strike
from gmdesk.sheets.sheet import Difference
from gmdesk.views.gm.rolls import contest_text, damage_text

_SPENT_ON = {"run": "runs, up to 30 feet", "act": "spends the action"}
_PURPOSES = {"soak": "soaks", "second wind": "takes a second wind", "recovery": "recovers"}


def clock_text(clock: int) -> str:
    return f"Day {clock // DAY + 1} {clock % DAY // HOUR:02}:{clock % HOUR // 60:02}"


def duration_text(seconds: int) -> str:
    units = (
        (seconds // DAY, "day"),
        (seconds % DAY // HOUR, "hour"),
        (seconds % HOUR // 60, "minute"),
    )
    return " ".join(counted(count, unit) for count, unit in units if count)


def effect_name(effect: Effect) -> str:
    """With its modifiers: `blinded (Agility -2)`."""
    modifiers = ", ".join(f"{each.term} {each.amount:+}".strip() for each in effect.modifiers)
    return f"{effect.name} ({modifiers})" if modifiers else effect.name


def verdict(result: Result, *, margin: bool = True) -> str:
    """The outcome in words, with its margin."""
    outcome, by = result.outcome, abs(result.margin or 0)
    if outcome is None:
        return ""
    word: str = outcome
    if result.strike:
        word = {"success": "hit", "extraordinary": "extraordinary hit", "failure": "miss"}.get(
            outcome, outcome
        )
    elif result.work:
        return "done" if result.succeeded else outcome
    elif outcome == "extraordinary":
        word = "extraordinary success"
    if not margin or result.margin is None or outcome in ("botch", "tie"):
        return word
    if result.standard.roll_over and result.succeeded:
        return f"{word}, RO {by}"
    if by == 0 and result.standard.house_rule:
        return f"{word} on an equal total (rule: {result.standard.house_rule})"
    if outcome == "failure" and result.standard.equal != "success":
        # The target must be beaten, so making up the margin would not have been enough.
        needed = f"needed {result.roll.total + by + 1}"
        # A group's lines stand one under another, and read best when none has to fold.
        brief = result.group and not result.opposition
        return f"{word}, {needed}" if brief else f"{word} by {by}, {needed}"
    return f"{word} by {by}" if by else f"{word} on an equal total"


def status_text(status: Status) -> str:
    return "" if status == "ok" else f" → {in_words(status)}"


def _recovery_text(status: Status, revived: bool) -> str:
    if status == "ok":
        return " → back up" if revived else "."
    return f" → {'alive, but' if revived else 'still'} {in_words(status)}"


def narrate(entry: Entry) -> list[str]:
    lines = _Narrator(entry).lines() or [entry.line]
    marks = [entry.visibility] * (entry.visibility != "public") + ["forced"] * entry.forced
    lines[0] += f" ({', '.join(marks)})" if marks else ""
    lines[0] += f"  # {entry.label}" if entry.label else ""
    return lines


class _Narrator:
    def __init__(self, entry: Entry) -> None:
        self._entry = entry
        self._describe = rules_named(entry.rules).describe

    def _name(self, who: str) -> str:
        person = self._entry.people.get(who)
        return person.name if person else "Someone"

    def _happened(self, kind: type[ev.Event]) -> bool:
        return any(isinstance(event, kind) for event in self._entry.events)

    def lines(self) -> list[str]:
        # An amendment's consequences are recorded before it, but read best after it.
        events = sorted(self._entry.events, key=lambda event: not isinstance(event, ev.Amended))
        lines = [line for event in events for line in self._of_event(event)]
        # What a roll cost reads best after the roll.
        paid = [
            f"{self._name(event.who)} spends {-event.change} PP, {event.held} left."
            for event in events
            if isinstance(event, ev.PointsChanged) and event.reason in ("die", "boost", "soak")
            if event.change
        ]
        return [*self._roster(), *lines, *paid]

    def _roster(self) -> list[str]:
        events = self._entry.events
        shown = {event.who for event in events if isinstance(event, ev.Appeared)}
        seated = [
            self._name(event.who) + ("" if event.who in shown else " (hidden)")
            for event in events
            if isinstance(event, ev.Seated)
        ]
        removed = self._named_by(ev.Removed)
        lists = {
            "Seated": seated,
            "Removed": removed,
            "Joining the fight": [] if self._happened(ev.FightBegan) else self._named_by(ev.Joined),
            "Leaving the fight": [] if removed else self._named_by(ev.Left),
        }
        return [f"{title}: {listed(names)}." for title, names in lists.items() if names]

    def _named_by(self, kind: type[ev.Personal]) -> list[str]:
        return [self._name(event.who) for event in self._entry.events if isinstance(event, kind)]

    def _of_event(self, event: ev.Event) -> list[str]:
        if isinstance(event, ev.Rolled | ev.Amended):
            return self._of_result(event.result)
        if isinstance(event, ev.Ordered):
            return self._order(event)
        if isinstance(event, ev.Fixed):
            return [f"Fixed #{event.entry}, which was: {event.was}", *event.differences]
        text = self._of_person(event) if isinstance(event, ev.Personal) else self._of_table(event)
        return [text] if text else []

    def _order(self, event: ev.Ordered) -> list[str]:
        rolls = {r.who: r.roll for r in self._entry.results if r.purpose == "initiative"}
        parts = []
        for place in event.places:
            roll = rolls.get(place.who)
            dice = ""
            if roll and roll.shown:
                dice = f" ({roll.arithmetic(labels=False).rpartition(' = ')[0]})"
            ties = f" (tie: {', '.join(map(str, place.tie_breaks))})" if place.tie_breaks else ""
            parts.append(f"{self._name(place.who)} {place.initiative}{dice}{ties}")
        return [f"Initiative: {', '.join(parts)}."]

    def _of_result(self, result: Result) -> list[str]:
        if result.purpose in ("initiative", "tie-break"):
            return []
        who = self._name(result.who) if result.who else ""
        if result.standard.automatic:
            return [f"{who or 'It'} succeeds: a {result.standard.name} action needs no dice."]
        text = contest_text(result, self._name(result.rival) if result.rival else "")
        if result.work:
            text += f" · {result.work.task} {result.work.progress}/{result.work.threshold}"
        if result.outcome and result.outcome != "progress":
            text += f" → {verdict(result)}"
        if result.strike:
            heading = f"{who} attacks {self._name(result.rival)}"
            return [f"{heading}: {text}", *self._of_strike(result, result.strike)]
        heading = " ".join(filter(None, (who, _PURPOSES.get(result.purpose))))
        return [f"{heading}: {text}" if heading else text]

    def _of_strike(self, result: Result, strike: Strike) -> list[str]:
        name, status = self._name(result.rival), status_text(strike.status)
        events = self._entry.events if self._entry.amends else ()
        instead = any(isinstance(event, ev.Struck) and event.instead_of for event in events)
        if not result.succeeded or not strike.roll:
            return [f"{name} takes no damage after all."] * instead
        taken = self._describe(strike.remaining) + " instead" * instead
        return [f"{name} takes {taken} ({damage_text(result, strike, strike.roll)}){status}"]

    def _of_person(self, event: ev.Personal) -> str:
        name = self._name(event.who)
        match event:
            case ev.PointsChanged(_, change, held, "award" | "regained" as reason):
                verb = "gains" if reason == "award" else "regains"
                return f"{name} {verb} {counted(change, 'Plot Point')}, and has {held}."
            case ev.PointsChanged(_, change, held, "story"):
                return f"{name} spends {counted(-change, 'Plot Point')} on the story, {held} left."
            case ev.Hurt(_, damage, status):
                return f"{name} takes {self._describe(damage)}{status_text(status) or '.'}"
            case ev.Healed(_, damage, left, status, revived):
                return f"{name} {self._healing(damage, left)}{_recovery_text(status, revived)}"
            case ev.Soaked(_, _, damage, status):
                return f"{name} shrugs off {self._describe(damage)}{status_text(status) or '.'}"
            case ev.EffectBegan(_, effect):
                seen = ", and the players know it" if effect.public else ""
                return f"{name} is {effect_name(effect)}{self._until(effect)}{seen}."
            case ev.EffectEnded(_, ended):
                return f"{name} is no longer {ended}."
            case ev.HeldOn(_, holds):
                return f"{name} stays up until next hurt." if holds else f"{name} is knocked out."
            case ev.Returned():
                return (
                    f"{name} is back{'' if self._entry.people[event.who].known_as else ', hidden'}."
                )
            case ev.TurnBegan():
                return f"Round {self._entry.round}: {name}’s turn."
            case ev.TurnSkipped(_, why):
                return f"{name} is skipped: {why}."
            case ev.ActionSpent(_, on) if on in _SPENT_ON:
                return f"{name} {_SPENT_ON[on]}."
            case ev.Appeared(_, known_as) if known_as != name:
                return f"The players see {name} as {known_as}."
            case ev.Appeared() if not self._happened(ev.Seated):
                return f"{name} is revealed."
            case ev.Concealed(_, None) if len(self._entry.events) == len(self._entry.people):
                return f"The players now see {name} as they are."
            case ev.Hid() if not self._happened(ev.Returned):
                return f"{name} is hidden."
            case ev.SheetChanged(differences=None):
                return f"{name}’s sheet is changed."
            case ev.SheetChanged(who, differences=tuple(differences)):
                return self._sheet_changes(name, who, differences)
            case ev.Wielded(_, weapon):
                return f"{name} wields {weapon}."
        return ""

    def _sheet_changes(self, name: str, who: str, differences: tuple[Difference, ...]) -> str:
        for event in self._entry.events:
            if isinstance(event, ev.PointsChanged) and event.who == who:
                # The points that they hold matter more than those that the sheet starts with.
                held = Difference("Plot Points", str(event.held - event.change), str(event.held))
                others = (each for each in differences if each.part != held.part)
                differences = (*others, held) if event.change else tuple(others)
        if not differences:
            return f"{name}’s sheet is as it was."
        return f"{name}: {', '.join(map(str, differences))}."

    def _healing(self, healed: Damage, left: Damage) -> str:
        if not healed:
            return "heals nothing"
        rest = f"{self._describe(left)} left" if left else "and is unhurt"
        return f"heals {self._describe(healed)}, {rest}"

    def _until(self, effect: Effect) -> str:
        if not (ends := effect.ends):
            return ""
        if ends.round:
            return f" for {counted(ends.round - self._entry.round, 'round')}"
        return f" until {self._name(ends.who)}’s turn {ends.edge}s"

    def _of_table(self, event: ev.Event) -> str:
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
                return f"Adventure: {title}"
            case ev.TimePassed(seconds, clock) if not self._happened(ev.FightEnded):
                return f"After {duration_text(seconds)} it is {clock_text(clock)}."
            case ev.TableRead(table, row):
                return f"{table}: {row}"
            case ev.TaskSet(task):
                return f"Task {task.name}: {task.progress}/{task.threshold}."
            case ev.TaskDropped(name):
                return f"Task {name} is dropped."
            case ev.FightEnded(rounds):
                return f"The fight ends after {counted(rounds, 'round')}."
            case ev.Undone(number, line):
                return f"Undid #{number}: {line}"
            case ev.Redone(number, line):
                return f"Redid #{number}: {line}"
        return ""
