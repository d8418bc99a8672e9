"""The game clock."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.engine.game import DAY, HOUR, MINUTE
from gmdesk.engine.moves.story import Wait

_UNITS = {
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
}
_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?)\s*([a-z]+),?\s*")
_MOST_TIME_WORDS = 8
_LONGEST = 365 * DAY
ASK_TIME = Question(
    "For how long?",
    tuple((time, time) for time in ("10m", "1h", "4h", "8h", "1d", "2d")),
    free="Or type a time",
)


def take_duration(words: Words) -> int:
    """From the end of the words: `3h`, `2 days`, `1d 4h`."""
    head = words.head
    for index in range(len(head.tokens))[-_MOST_TIME_WORDS:]:
        text = " ".join(token.word or '"' for token in head.tokens[index:])
        spans = _SPAN.findall(text)
        units = [[n for unit, n in _UNITS.items() if unit.startswith(typed)] for _, typed in spans]
        if spans and all(units) and not _SPAN.sub("", text):
            at, head.tokens = head.tokens[index].at, head.tokens[:index]
            seconds = sum(
                float(count) * unit[0] for (count, _), unit in zip(spans, units, strict=True)
            )
            if not MINUTE <= seconds <= _LONGEST:
                raise Refusal("A time goes from 1 minute to 365 days.", at)
            return round(seconds)
    raise head.missing("a time, such as 30m, 3h or 2d")


@Command(
    "The story",
    "wait TIME",
    ("wait 1d", "wait 2h 30m"),
    takes=(Slot.DURATION,),
    menu=(MenuEntry(160, "Let time pass", "wait", (ASK_TIME,)),),
)
def wait(words: Words, host: Host) -> Plan:
    """Move the game clock. It heals nothing."""
    return Change(Wait(take_duration(words)))
