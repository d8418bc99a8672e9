"""Damage, healing, rest and Plot Points."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import ACTORS_OWN, WITH_DICE, Command, Slot
from gmdesk.commands.words import Run, Words
from gmdesk.game import outlook
from gmdesk.game.act import Act
from gmdesk.game.moves import harm, points, recovery
from gmdesk.game.state import DAY, HOUR
from gmdesk.rules.pool import Pool
from gmdesk.rules.terms import dice_terms, looks_like_dice, within_limits
from gmdesk.sheets import DamageKind

_KINDS: dict[str, DamageKind] = {"stun": "S", "wound": "W", "wounds": "W"}
_UNITS = {"minutes": 60, "mins": 60, "hours": HOUR, "hrs": HOUR, "days": DAY, "weeks": 7 * DAY}
_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,3})?)\s*([a-z]+),?\s*")
_MOST_TIME_WORDS = 8
_LONGEST = 365 * DAY


def _targets_and_amount(words: Words) -> tuple[list[str], Pool, DamageKind]:
    head = words.head
    typed = head.tokens[:]
    group = who.take_group(head, words.game, keep=1)
    while len(head.tokens) > 1 and not looks_like_dice(head.tokens[0].raw):
        who.require_few(typed[: 1 - len(head.tokens)])
        group += who.take_group(head, words.game, keep=1)
    pool = within_limits(Pool(dice_terms(head.phrase("an amount"))))
    return [one.id for one in who.distinct(group)], pool, _KINDS.get(words.one_of(*_KINDS), "B")


@Command(
    "Life and Plot Points",
    "hurt WHO AMOUNT [stun | wound] [armor]",
    ("hurt mira 5", "hurt party 2d6 wound armor"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses={**dict.fromkeys(_KINDS, ()), "armor": (), "armour": (), **WITH_DICE},
)
def hurt(words: Words, host: Host) -> Plan:
    """Deal damage directly. It is Basic unless a kind is named, and armor counts only when named.
    Dice are rolled once for everyone."""
    targets, pool, kind = _targets_and_amount(words)
    armor = words.has("armor", "armour")
    return Change(lambda act: harm.hurt(act, targets, pool, kind, armor=armor))


@Command(
    "Life and Plot Points",
    "heal WHO AMOUNT [stun | wound]",
    ("hurt mira 6", "heal mira d6", "heal party 2 stun"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses={**dict.fromkeys(_KINDS, ()), **WITH_DICE},
)
def heal(words: Words, host: Host) -> Plan:
    """Heal directly. It takes Wounds first unless a kind is named."""
    targets, pool, kind = _targets_and_amount(words)
    return Change(lambda act: harm.heal(act, targets, pool, kind))


@Command(
    "Life and Plot Points",
    "soak WHO POINTS",
    ("hurt mira 9 wound", "soak mira 3"),
    takes=(Slot.WHO, Slot.NUMBER),
    clauses=WITH_DICE,
    rules="cortex",
)
def soak(words: Words, host: Host) -> Plan:
    """Spend Plot Points against the damage last taken. The die takes off Wounds first, and can
    reverse a knockout or a death."""
    one = who.take_one(words.head, words.game, keep=1)
    spent = options.plot_points(words.head)
    blow = harm.open_blow(one)
    return Change(
        lambda act: harm.soak(act, one.id, spent),
        lambda effort, detailed: outlook.of_soak(one, blow, spent, effort),
    )


@Command(
    "Life and Plot Points",
    "pp WHO +N | pp WHO -N",
    ("pp party +1", "pp mira -3 # a handy chandelier"),
    takes=(Slot.GROUP, Slot.NUMBER),
    rules="cortex",
)
def plot_points(words: Words, host: Host) -> Plan:
    """Award Plot Points, or spend them on the story."""
    group = who.take_everyone(words.head, words.game, keep=1)
    change = words.head.number("a change in Plot Points", -100, 100)
    if not change:
        raise Refusal("Award with +1, or spend with -1.")

    def play(act: Act) -> None:
        for one in group:
            if change > 0:
                points.award(act, one.id, change)
            else:
                points.pay(act, one.id, -change, "story")

    return Change(play)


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
            if not 60 <= seconds <= _LONGEST:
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
    resting, own = [one.id for one in group], options.actors_options(words)
    return Change(lambda act: recovery.rest(act, resting, seconds, own, light=words.has("light")))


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
    own = options.actors_options(words)

    def play(act: Act) -> None:
        for one in group:
            recovery.second_wind(act, one.id, attribute, own)

    return Change(play)


def _wind_attribute(run: Run) -> str:
    if not run:
        return ""
    token = run.take("an Attribute")
    choices = {name: name for name in ("Vitality", "Willpower")}
    return pick(token.text, choices, "second wind with", token.at)


@Command("The story", "wait TIME", ("wait 1d", "wait 2h 30m"), takes=(Slot.DURATION,))
def wait(words: Words, host: Host) -> Plan:
    """Move the game clock. It heals nothing."""
    seconds = _take_duration(words)
    return Change(lambda act: recovery.wait(act, seconds))
