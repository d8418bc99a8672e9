"""Rest, second wind and the game clock."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import ACTORS_OWN, WITH_DICE, Command, Slot
from gmdesk.commands.words import Run, Words
from gmdesk.engine.game import DAY, HOUR, MINUTE
from gmdesk.engine.moves.recovery import Rest, SecondWind, Wait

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


def _take_duration(words: Words) -> int:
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
    "Life and Plot Points",
    "rest [WHO…] TIME [light]",
    ("hurt party 8", "rest 3h light", "rest mira 2d"),
    takes=(Slot.GROUP, Slot.DURATION),
    clauses={"light": (), **ACTORS_OWN, **WITH_DICE},
    rules="cortex",
)
def rest(words: Words, host: Host) -> Plan:
    """Move the clock while the party, or those named, recover. Stun falls by 2 an hour, or 1
    with `light` activity. Every two days of rest earn an Endurance roll against a Wound."""
    seconds = _take_duration(words)
    group = who.take_everyone(words.head, words.game) if words.head else words.game.party
    return Change(Rest(who.ids(group), seconds, options.actors_options(words), words.has("light")))


@Command(
    "Life and Plot Points",
    "wind WHO [vit | wil]",
    ("hurt mira 6 stun", "wind mira vit"),
    takes=(Slot.GROUP, ("vitality", "willpower")),
    clauses={**ACTORS_OWN, **WITH_DICE},
    rules="cortex",
)
def wind(words: Words, host: Host) -> Plan:
    """Take a second wind, once a game day: the die removes Stun. With no Attribute named it
    rolls the better one."""
    group = who.take_group(words.head, words.game)
    attribute = _wind_attribute(words.head)
    return Change(SecondWind(who.ids(group), attribute, options.actors_options(words)))


def _wind_attribute(run: Run) -> str:
    if not run:
        return ""
    token = run.take("an Attribute")
    choices = {name: name for name in ("Vitality", "Willpower")}
    return pick(token.text, choices, "second wind with", token.at)


@Command("The story", "wait TIME", ("wait 1d", "wait 2h 30m"), takes=(Slot.DURATION,))
def wait(words: Words, host: Host) -> Plan:
    """Move the game clock. It heals nothing."""
    return Change(Wait(_take_duration(words)))
