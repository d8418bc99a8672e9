"""The game clock, with what waits on it, and the clocks that the GM ticks."""

from collections.abc import Iterable

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.game_parts import FollowsTheClock
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.things import refill
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.calendar import DAY, HOUR, Calendar
from gmdesk.engine.state.game import Reminder, Task

_A_NIGHTS_REST = 8 * HOUR
MAX_REMINDERS = 100


class Wait(Move, frozen=True):
    seconds: int
    until: bool = False
    """`seconds` is then a time of day."""

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            tx.warnings.append("A fight is still under way. End it with: fight end")
        seconds = ((self.seconds - tx.game.clock) % DAY or DAY) if self.until else self.seconds
        pass_time(tx, seconds)
        if seconds >= _A_NIGHTS_REST and not tx.game.rules.has_rest:
            refresh(tx, tx.game.characters)


def pass_time(tx: Transaction, seconds: int) -> None:
    clock, calendar = tx.game.clock + seconds, tx.game.calendar
    tx.emit(ev.TimePassed(seconds, clock, "" if calendar == Calendar() else calendar.time(clock)))
    for character in tx.game.characters.values():
        effects.end(
            tx, character.id, [each for each in character.effects if 0 < each.until <= clock]
        )
    for reminder in tx.game.reminders:
        if reminder.due <= clock:
            times = (clock - reminder.due) // reminder.every + 1 if reminder.every else 1
            tx.emit(ev.ReminderEnded(reminder, times=times))
            if reminder.every:
                due = reminder.due + times * reminder.every
                tx.emit(ev.ReminderSet(replace(reminder, due=due), calendar.time(due)))
    for task in tx.game.tasks.values():
        if task.every and not task.done and (ticks := (clock - task.ticked) // task.every):
            progress = min(task.progress + ticks, task.threshold)
            tx.emit(
                ev.TaskSet(
                    replace(task, progress=progress, ticked=task.ticked + ticks * task.every)
                )
            )
    if isinstance(rules := tx.game.rules, FollowsTheClock):
        rules.time_passed(tx, seconds)


def refresh(tx: Transaction, rested: Iterable[str]) -> None:
    """Fills the own counters that come back with a rest."""
    for who in rested:
        counters = (*tx[who].own_counters, *tx[who].known.own_counters)
        if any(each.per == "rest" and each.held != each.full for each in counters):
            tx.emit(ev.Refreshed(who))
    for each in tx.game.own_counters:
        if each.per == "rest" and each.held != each.full:
            refill(tx, "", each)


class Remind(Move, frozen=True):
    begins_session = False

    seconds: int
    text: str
    repeats: bool = False
    on_a_date: bool = False
    """`seconds` is then a time on the game clock."""

    def play(self, tx: Transaction) -> None:
        if len(tx.game.reminders) >= MAX_REMINDERS:
            raise Refusal(f"At most {MAX_REMINDERS} reminders can wait at once.")
        due = self.seconds + tx.game.clock * (not self.on_a_date)
        tx.emit(
            ev.ReminderSet(
                Reminder(due, self.text, self.seconds * self.repeats), tx.game.calendar.time(due)
            )
        )


class DropReminder(Move, frozen=True):
    begins_session = False

    text: str

    def play(self, tx: Transaction) -> None:
        found = next((each for each in tx.game.reminders if each.text == self.text), None)
        if found is None:
            raise Refusal("That reminder would not be waiting.")
        tx.emit(ev.ReminderEnded(found, due=False))


class ChangeClock(Move, frozen=True):
    name: str
    size: int = 0
    by: int = 0
    public: bool | None = None
    drop: bool = False
    every: int | None = None
    """0 stops its ticking by itself."""

    def play(self, tx: Transaction) -> None:
        clock = tx.game.tasks.get(self.name)
        if clock and not clock.clock:
            raise Refusal(f"{self.name} is a task. Give the clock another name.")
        if clock is None and not self.size:
            raise Refusal(f"There would be no clock “{self.name}”.")
        if self.drop:
            tx.emit(ev.TaskDropped(self.name, clock=True))
            return
        clock = clock or Task(self.name, self.size, tx.number, clock=True)
        size = self.size or clock.threshold
        # A full clock that is given its size again starts afresh.
        progress = 0 if self.size and clock.done else clock.progress + self.by
        if self.by and not 0 <= progress <= size:
            tx.warnings.append(f"A tick stops at {max(min(progress, size), 0)}.")
        public = clock.public if self.public is None else self.public
        now = replace(clock, threshold=size, progress=max(min(progress, size), 0), public=public)
        if self.every is not None:
            now = replace(now, every=self.every)
        if now.every and (self.every is not None or clock.done):
            now = replace(now, ticked=tx.game.clock)
        tx.emit(ev.TaskSet(now))
