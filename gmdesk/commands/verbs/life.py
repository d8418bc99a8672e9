"""Damage, healing and counters."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, anyone, ask_number
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import life as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.counters import ChangeCounter
from gmdesk.engine.moves.harm import DealDamage, Heal, Kill
from gmdesk.engine.rolls.parse import dice_terms, looks_like_dice, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

_LETTERED = re.compile(r"(.*[0-9)\]]) ?([a-z])", re.IGNORECASE)
"""An amount with a letter for its kind, as a sheet writes it."""
ALL_THEY_LACK = Pool((Term("1000000"),))
"""Healing stops at full life, and only what it restored is ever told."""
ASK_AMOUNT = ask_number("How much?", 12, free="Or type a number, or dice")


def _take_targets(run: Run, game: Game, keep: int = 1) -> list[Character]:
    typed = run.tokens[:]
    if typed[2:] and typed[0].raw.isdigit() and who.kin(game, typed[1].text):
        raise Refusal(f"Which {typed[0].raw} of them? Name each, as in g1,g2.", typed[0].at)
    group = who.take_group(run, game, keep)
    while len(run.tokens) > 1 and not looks_like_dice(run.tokens[0].raw):
        who.require_few(typed[: 1 - len(run.tokens)])
        group += who.take_group(run, game, keep)
    return who.distinct(group)


def take_full_healing(words: Words) -> list[Character]:
    """Those named, if the line gives no amount; else nobody, and nothing is taken."""
    if any(token.word and looks_like_dice(token.raw) for token in words.head.tokens):
        return []
    return who.take_living(words, words.head, 0, who.take_everyone)


def take_targets_and_amount(run: Run, game: Game) -> tuple[tuple[str, ...], Pool]:
    """For a game's own command, whose amount has no kind."""
    targets = who.ids(_take_targets(run, game))
    return targets, within_limits(Pool(dice_terms(run.phrase("an amount"))))


def _amount(words: Words) -> tuple[Pool, str]:
    """With its kind."""
    head = words.head
    kinds = words.game.rules.damage_kinds
    amount, kind = head.phrase("an amount"), words.one_of(*kinds)
    lettered = _LETTERED.fullmatch(amount.text)
    if not kind and lettered and lettered[2].lower() in kinds:
        amount, kind = Phrase(lettered[1], amount.at), lettered[2].lower()
    pool = within_limits(Pool(dice_terms(amount)))
    return pool, kinds.get(kind, "")


@Command(
    "Damage and healing",
    "hurt WHO AMOUNT",
    ("hurt mira 5", "hurt party 2d6"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses=WITH_DICE,
    menu=(MenuEntry(40, "Hurt", "hurt {}", (ASK_AMOUNT,), anyone, leads="always"),),
    talk=talk.HURT_TALK,
)
def hurt(words: Words, host: Host) -> Plan:
    """Deal damage directly. Dice are rolled once for everyone."""
    armor = bool(words.one_of("armor", "armour"))
    targets = _take_targets(words.head, words.game)
    return Change(DealDamage(who.ids(targets), *_amount(words), armor=armor))


@Command(
    "Damage and healing",
    "heal WHO [AMOUNT]",
    ("hurt mira 6", "heal mira d6", "heal party"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses=WITH_DICE,
    menu=(
        MenuEntry(
            50,
            "Heal",
            "heal {}",
            (ASK_AMOUNT,),
            lambda game, character: character.damage,
            leads="always",
        ),
    ),
    talk=talk.HEAL_TALK,
)
def heal(words: Words, host: Host) -> Plan:
    """Heal directly, or with no amount to the full. Dice are rolled once for everyone."""
    if targets := take_full_healing(words):
        kinds = words.game.rules.damage_kinds
        return Change(Heal(who.ids(targets), ALL_THEY_LACK, kinds.get(words.one_of(*kinds), "")))
    targets = who.take_living(words, words.head, 1, _take_targets)
    return Change(Heal(who.ids(targets), *_amount(words)))


@Command(
    "Damage and healing",
    "kill WHO…",
    ("kill guard",),
    takes=(Slot.GROUP,),
    menu=(
        MenuEntry(225, "Kill", "kill {}", who=lambda game, character: character.status != "dead"),
    ),
    talk=talk.KILL_TALK,
)
def kill(words: Words, host: Host) -> Plan:
    """Have someone die, with no roll and no damage to count. `heal` with `force` brings them
    back."""
    return Change(Kill(who.ids(who.take_everyone(words.head, words.game))))


def counter_command(counter: Counter) -> Command:
    """The command that awards and spends one of a game's counters."""
    name = counter.command

    def parse(words: Words, host: Host) -> Plan:
        group = who.take_living(words, words.head, 1, who.take_everyone)
        change = words.head.number(f"a change in {counter.plural}", -100, 100, signed=True)
        if not change:
            raise Refusal("Award with +1, or spend with -1.")
        return Change(ChangeCounter(who.ids(group), counter.key, change))

    award = MenuEntry(
        60,
        f"Award {counter.plural}",
        f"{name} {{}}",
        (ask_number("How many?", 4, " +"),),
        lambda game, character: character.pc or counter.npcs_earn,
    )
    spend = MenuEntry(
        70,
        "Spend on the story",
        f"{name} {{}}",
        (ask_number("How many?", 6, " -"),),
        lambda game, character: character.count(counter.key),
    )
    return Command(
        "Damage and healing",
        f"{name} WHO +N | {name} WHO -N",
        (f"{name} party +1", f"{name} mira -3 # a handy chandelier"),
        takes=(Slot.GROUP, Slot.NUMBER),
        clauses={"force": (), "secret": ()},
        menu=(award, spend),
        talk=talk.points_talk(
            name,
            f"{counter.short}, {counter.name}, {counter.name.replace(' ', '')}, {name}".lower(),
        ),
        help=f"Award {counter.plural}, or spend them on the story.",
        parse=parse,
    )
