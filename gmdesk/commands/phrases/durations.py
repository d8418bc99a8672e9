"""Parsing a length of time, such as `3h`, `2 days` or `1d 4h`, and a time of day."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.commands.words import Run, Token
from gmdesk.engine.state.calendar import DAY, HOUR, MINUTE
from gmdesk.engine.state.game import Game

_UNITS = {
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
}
_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?)\s*([a-z]+),?\s*")
_MAX_TIME_WORDS = 8
_LONGEST = 365 * DAY
_TIME_OF_DAY = re.compile(r"([0-9]{1,2})(?:[:.]([0-9]{2}))? ?(am|pm)?")
NAMED_HOURS = {"dawn": 6, "morning": 8, "noon": 12, "dusk": 18, "evening": 20, "midnight": 0}


def _seconds(tokens: list[Token]) -> int:
    """0 if the tokens are not all of a length of time."""
    text = " ".join(token.word or '"' for token in tokens)
    spans = _SPAN.findall(text)
    units = [[n for unit, n in _UNITS.items() if unit.startswith(typed)] for _, typed in spans]
    if not spans or not all(units) or _SPAN.sub("", text):
        return 0
    seconds = sum(float(count) * unit[0] for (count, _), unit in zip(spans, units, strict=True))
    if not MINUTE <= seconds <= _LONGEST:
        raise Refusal("A time goes from 1 minute to 365 days.", tokens[0].at)
    return round(seconds)


def take_duration(run: Run) -> int:
    """From the end of the run."""
    for index in range(len(run.tokens))[-_MAX_TIME_WORDS:]:
        if seconds := _seconds(run.tokens[index:]):
            run.tokens = run.tokens[:index]
            return seconds
    raise run.missing("a time, such as 30m, 3h or 2d")


def take_leading_duration(run: Run) -> int:
    """From the start of the run. If there is none, it gives 0 and takes nothing."""
    for count in range(min(len(run.tokens), _MAX_TIME_WORDS), 0, -1):
        if seconds := _seconds(run.tokens[:count]):
            run.tokens = run.tokens[count:]
            return seconds
    return 0


def take_time_of_day(run: Run) -> int:
    """In seconds since midnight."""
    typed = run.name("a time of day, such as 20:00 or dawn")
    text = typed.text.lower()
    if text in NAMED_HOURS:
        return NAMED_HOURS[text] * HOUR
    if (found := _TIME_OF_DAY.fullmatch(text)) and (found[2] or found[3]):
        hour, minute = int(found[1]), int(found[2] or 0)
        if minute < 60 and (1 <= hour <= 12 if found[3] else hour < 24):
            hour = hour % 12 + (12 if found[3] == "pm" else 0) if found[3] else hour
            return hour * HOUR + minute * MINUTE
    raise Refusal(f"“{shortened(typed.text)}” is no time of day. Try 20:00, 8pm or dawn.", typed.at)


def take_leading_date(run: Run, game: Game) -> int:
    """The time on the game clock at which `20 Thaw` or `Thaw 20` next begins, or 0 if it is
    neither."""
    opening = " ".join(each.word for each in run.tokens[:_MAX_TIME_WORDS]) + " "
    for month, length in game.calendar.months:
        name, day = re.escape(fold(month)), "([0-9]{1,4})(?:st|nd|rd|th)?"
        if found := re.match(
            rf"(?:on )?(?:the )?(?:{day} (?:of )?{name}|{name} {day})[,:]? ", opening
        ):
            if not 1 <= (number := int(found[1] or found[2])) <= length:
                raise Refusal(f"{month} has days from 1 to {length}.", run.tokens[0].at)
            run.tokens = run.tokens[found[0].count(" ") :]
            return game.calendar.next_date(game.clock, month, number)
    return 0
