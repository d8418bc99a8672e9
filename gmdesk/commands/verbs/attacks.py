"""Attacks, and the weapon in hand."""

from collections.abc import Callable
from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.engine.character import Character
from gmdesk.engine.game import Game
from gmdesk.engine.moves.attacks import MakeAttack, Wield
from gmdesk.engine.rules import Options, Rules, Swing
from gmdesk.views.gm import odds

ASK_TARGET = Question("Attack whom?", kind="character")
ASK_WEAPON = Question("With what?", before=" with ")


@Command(
    "Fights",
    "attack [WHO] TARGET [with WEAPON] [plus TERMS] [damage TERMS]",
    ("attack mira guard", "attack bram warden plus 2"),
    takes=(Slot.ENEMY, Slot.ENEMY),
    clauses={"with": (Slot.WEAPON,), "plus": (Slot.POOL,), "damage": (Slot.AMOUNT,), **WITH_DICE},
    aliases=("a",),
    has_odds=True,
    menu=(MenuEntry(20, "Attack", "attack {}", (ASK_TARGET, ASK_WEAPON), anyone),),
)
def attack(words: Words, host: Host) -> Plan:
    """Roll the attack, any defence and the damage in one go. With one name, the active character
    attacks. Real dice go as attack / defence / damage."""
    return attack_plan(words.game, take_attack(words, options.plain))


def attack_plan(game: Game, move: MakeAttack) -> Change:
    return Change(move, partial(odds.of_attack, game, move))


def take_attack(words: Words, take_options: Callable[[Words], Options]) -> MakeAttack:
    game = words.game
    first = who.take_one(words.head, game)
    if words.head:
        attacker, target = first, who.take_one(words.head, game)
    elif game.active:
        attacker, target = game.active, first
    else:
        raise Refusal("Outside a fight, name both: attack WHO TARGET", len(words.line))
    defence = words.one_of(*game.rules.defences)
    defence_run, weapon = words.clause(defence), words.clause("with")
    typed = Swing(
        "" if weapon is None else weapon.name("a weapon").text,
        words.phrase("using", "a pool"),
        words.phrase("plus", "what to add"),
        words.phrase("damage", "what to add to the damage"),
        defence,
        defence_run.phrase("a pool") if defence_run else None,
    )
    extra, own = options.extra_action(words, [attacker]), take_options(words)
    move = MakeAttack(attacker.id, target.id, typed, own, extra)
    # It is worked out once as it was typed, so that a refusal points at the right place.
    move.attack(game)
    return replace(move, swing=_in_full(game.rules, typed, attacker, target))


def _in_full(rules: Rules, swing: Swing, attacker: Character, target: Character) -> Swing:
    return Swing(
        swing.weapon and rules.weapon(attacker, swing.weapon),
        swing.using and rules.in_full(attacker, swing.using),
        swing.plus and rules.in_full(attacker, swing.plus),
        swing.damage and rules.in_full(attacker, swing.damage),
        swing.defence,
        swing.defence_terms and rules.in_full(target, swing.defence_terms),
    )


@Command(
    "Fights",
    "wield WHO WEAPON",
    ("wield mira shortbow", "wield party fists"),
    takes=(Slot.GROUP, Slot.WEAPON),
    menu=(MenuEntry(190, "Change weapon", "wield {}", (Question("Which weapon?"),), anyone),),
)
def wield(words: Words, host: Host) -> Plan:
    """Choose the weapon that `attack` uses. Until then it is the first on the sheet."""
    game = words.game
    group = who.take_group(words.head, game, keep=1)
    typed = words.head.name("a weapon").text
    return Change(Wield({one.id: game.rules.weapon(one, typed) for one in group}))
