"""The calendar that front matter gives, in its `months`, `weekdays` and `start`."""

import re
from collections.abc import Iterable
from pathlib import Path

from gmdesk.adventure.adventure import Finding
from gmdesk.adventure.yaml_properties import Property
from gmdesk.base.errors import Refusal
from gmdesk.base.names import unknown
from gmdesk.base.text import clean_line, fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.state.calendar import Calendar

_EXAMPLES = {
    "months": "[Thaw 30, Seedtime 31]",
    "weekdays": "[Moonday, Tideday]",
    "start": "Tideday 14 Thaw 412",
}
_USUAL_DAYS = 30
_MAX_DAYS = 1_000
_MAX_LETTERS = 40
_NAME = r"[^\W\d_][^\d()]*?"
_MONTH = re.compile(rf"(?P<month>{_NAME})(?:[ :(]+(?P<days>[0-9]{{1,9}})(?: days?)?\)?)?")
_DAY = r"(?P<day>[0-9]{1,9})(?:st|nd|rd|th)?"
_YEAR = r"(?: (?P<year>-?[0-9]{1,9}))?"
_DATES = (
    re.compile(rf"(?:the )?{_DAY} (?:of )?(?P<month>{_NAME}){_YEAR}"),
    re.compile(rf"(?P<month>{_NAME}) {_DAY}{_YEAR}"),
)


def parse_calendar(
    given: dict[str, Property], file: Path, first_line: int, problems: list[Finding]
) -> Calendar | None:
    """A slip in any part leaves no calendar at all, since its dates would be wrong."""
    steps = {"months": _with_months, "weekdays": _with_weekdays, "start": _with_start}
    calendar = Calendar()
    for key, step in steps.items():
        if not (written := given.get(key)):
            continue
        line = first_line + written.line
        if key == "start" and calendar == Calendar():
            # It may be a property of the author's own vault.
            why = "“start” is passed over, as there are no “months” or “weekdays” beside it."
            problems.append(Finding(file, line, why, "warning"))
            continue
        try:
            calendar = step(calendar, _items(written))
        except Refusal as refusal:
            why = f"{refusal} The calendar is not used. An example is “{key}: {_EXAMPLES[key]}”."
            problems.append(Finding(file, line, why))
            return None
    return None if calendar == Calendar() else calendar


def _items(written: Property) -> list[str]:
    """A list may lack its brackets."""
    parts = (" ".join(part.split()) for part in clean_line(",".join(written.values)).split(","))
    items = list(filter(None, parts))
    if written.nested or not items:
        raise Refusal(f"“{written.name}” needs plain words, with no colon among them.")
    return items


def _with_months(calendar: Calendar, items: list[str]) -> Calendar:
    months = []
    for item in items:
        if not (found := _MONTH.fullmatch(item)):
            raise Refusal(f"“{shortened(item)}” is not a month’s name and then its length.")
        days = int(found["days"] or _USUAL_DAYS)
        if not 1 <= days <= _MAX_DAYS:
            raise Refusal(f"A month has from 1 to {_MAX_DAYS:,} days, unlike “{shortened(item)}”.")
        months.append((found["month"], days))
    _check_names(name for name, _ in months)
    return replace(calendar, months=tuple(months))


def _with_weekdays(calendar: Calendar, items: list[str]) -> Calendar:
    _check_names(items)
    return replace(calendar, weekdays=tuple(items))


def _check_names(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if len(name) > _MAX_LETTERS:
            raise Refusal(f"“{shortened(name)}” is longer than {_MAX_LETTERS} letters.")
        if fold(name) in seen:
            raise Refusal(f"“{name}” is given twice.")
        seen.add(fold(name))


def _with_start(calendar: Calendar, items: list[str]) -> Calendar:
    date = " ".join(items)
    for weekday in sorted(calendar.weekdays, key=len, reverse=True):
        words, length = date.split(), len(weekday.split())
        if fold(" ".join(words[:length])) == fold(weekday):
            calendar = replace(calendar, first_weekday=calendar.weekdays.index(weekday))
            date = " ".join(words[length:])
            break
    if not date:
        return calendar
    if not calendar.months:
        raise Refusal(f"With no “months”, play starts on a weekday, not on “{shortened(date)}”.")
    found = next(filter(None, (shape.fullmatch(date) for shape in _DATES)), None)
    if not found:
        raise Refusal(f"“{shortened(date)}” is not a date, or its weekday is not in “weekdays”.")
    day, before = int(found["day"]), 0
    for month, length in calendar.months:
        if fold(month) == fold(found["month"]):
            if not 1 <= day <= length:
                raise Refusal(f"{month} has days from 1 to {length}, and no day {day}.")
            year = int(found["year"]) if found["year"] else None
            return replace(calendar, first_day=before + day - 1, first_year=year)
        before += length
    raise unknown(found["month"], dict(calendar.months), "month")
