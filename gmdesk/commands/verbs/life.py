"""Damage, healing and Plot Points."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import WITH_DICE, Command, Slot
from gmdesk.commands.words import Words
from gmdesk.engine.moves.harm import DealDamage, Heal, Soak, open_blow
from gmdesk.engine.moves.points import ChangePoints
from gmdesk.engine.rolls.parse import Phrase, dice_terms, looks_like_dice, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.sheets import DamageKind
from gmdesk.views.gm import odds as outlook

_KINDS: dict[str, DamageKind] = {"stun": "S", "wound": "W", "wounds": "W"}
_LETTERS: dict[str, DamageKind] = {"s": "S", "w": "W", "b": "B"}
_LETTERED = re.compile(r"(.*[0-9)\]]) ?([swb])", re.IGNORECASE)
"""An amount as a sheet writes it: `d8 W`."""


def _targets_and_amount(words: Words) -> tuple[tuple[str, ...], Pool, DamageKind]:
    head = words.head
    typed = head.tokens[:]
    group = who.take_group(head, words.game, keep=1)
    while len(head.tokens) > 1 and not looks_like_dice(head.tokens[0].raw):
        who.require_few(typed[: 1 - len(head.tokens)])
        group += who.take_group(head, words.game, keep=1)
    amount, kind = head.phrase("an amount"), _KINDS.get(words.one_of(*_KINDS))
    if not kind and (lettered := _LETTERED.fullmatch(amount.text)):
        amount, kind = Phrase(lettered[1], amount.at), _LETTERS[lettered[2].casefold()]
    pool = within_limits(Pool(dice_terms(amount)))
    return who.ids(who.distinct(group)), pool, kind or "B"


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
    return Change(DealDamage(*_targets_and_amount(words), armor=words.has("armor", "armour")))


@Command(
    "Life and Plot Points",
    "heal WHO AMOUNT [stun | wound]",
    ("hurt mira 6", "heal mira d6", "heal party 2 stun"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses={**dict.fromkeys(_KINDS, ()), **WITH_DICE},
)
def heal(words: Words, host: Host) -> Plan:
    """Heal directly. It takes Wounds first unless a kind is named."""
    return Change(Heal(*_targets_and_amount(words)))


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
    blow = open_blow(one)
    return Change(
        Soak(one.id, spent, blow.entry),
        lambda effort, detailed: outlook.of_soak(one, blow.damage, spent, effort),
    )


@Command(
    "Life and Plot Points",
    "pp WHO +N | pp WHO -N",
    ("pp party +1", "pp mira -3 # a handy chandelier"),
    takes=(Slot.GROUP, Slot.NUMBER),
    clauses={"force": ()},
    rules="cortex",
)
def plot_points(words: Words, host: Host) -> Plan:
    """Award Plot Points, or spend them on the story."""
    group = who.take_everyone(words.head, words.game, keep=1)
    change = words.head.number("a change in Plot Points", -100, 100, signed=True)
    if not change:
        raise Refusal("Award with +1, or spend with -1.")
    return Change(ChangePoints(who.ids(group), change))
