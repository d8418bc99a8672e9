"""Attacks with their defences, effects in steps, and the one action of a round."""

from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, fighters_only
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import Part, Talk
from gmdesk.commands.talk.attacks import ATTACKER, VICTIM
from gmdesk.commands.verbs import attacks, effects, fights
from gmdesk.commands.words import Words
from gmdesk.dice import Effort
from gmdesk.engine.actions.odds import check_of
from gmdesk.engine.moves.attacks import MakeAttack
from gmdesk.engine.rolls.odds import check_odds
from gmdesk.systems.cortex.commands.options import (
    NO_AGAIN,
    OWN_ROLL,
    OWN_ROLL_TALK,
    take_options,
)
from gmdesk.views.gm.odds import OddsReport, of_attack
from gmdesk.views.words.arithmetic import percent

_ASK_DEFENCE = Question(
    "Their defence",
    (("Innate", ""), ("Dodge", "dodge"), ("Block", "block"), ("Surprised", "surprised")),
)


_DEFENCE = Part(
    "defence",
    {
        "dodge": "dodge, dodging",
        "block": "block, blocking, parry, parrying",
        "surprised": "surprised",
    },
    led_by="he, she, it, they, who, is, try to, tries to, attempt to, defense, defence, def,"
    " defend, defend with, with, vs, against, target, but",
    optional=True,
    follows="target",
)


@replace(
    attacks.attack,
    usage="attack [WHO] TARGET [with WEAPON] [using POOL] [plus TERMS] [damage TERMS]"
    " [dodge | block [POOL] | surprised] [dodger | blocker WHO [N]] [extra]",
    examples=(
        "attack mira guard",
        "attack bram warden block plus d4",
        "attack mira warden with shortbow",
        "attack foes mira,bram",
    ),
    clauses={
        "with": (Slot.WEAPON,),
        "dodge": (Slot.POOL,),
        "block": (Slot.POOL,),
        "surprised": (),
        "dodger": (Slot.GROUP,),
        "blocker": (Slot.GROUP,),
        "plus": (Slot.POOL,),
        "using": (Slot.POOL,),
        "damage": (Slot.AMOUNT,),
        "extra": (),
        **OWN_ROLL,
        **WITH_DICE,
    },
    refused=NO_AGAIN,
    menu=tuple(
        replace(each, questions=(*each.questions, _ASK_DEFENCE)) for each in attacks.attack.menu
    ),
    talk=(
        *attacks.attack.talk,
        Talk(
            "attack",
            ("punch, kick, throw a punch, headbutt, slug",),
            (ATTACKER, replace(VICTIM, written="{} with fists")),
        ),
    ),
    talk_options=(*attacks.attack.talk_options, *OWN_ROLL_TALK, _DEFENCE),
)
def attack(words: Words, host: Host) -> Plan:
    """Roll the attack, the defence and the damage in one go. With one name, the active
    character attacks. `block` alone takes the best legal pool, and a Trait may follow `dodge` or
    `block`. `extra` is a further action this round. Real dice go as attack / defence / damage.
    A group or a mob attacks in one line, shared among its targets. Its real dice run on from one
    attacker to the next, and a dodge or a block meets each target's first attack. `dodger WHO` or
    `blocker WHO` is for that target alone, and `dodger WHO 2` meets the second attack on them."""
    game, move = words.game, attacks.take_attack(words, take_options)
    if not isinstance(move, MakeAttack):
        return attacks.attack_plan(game, move)
    target = game.characters[move.target]
    free = game.fighting(target.id) and not game.actions_spent(target.id) and not target.helpless
    if move.words.defence or not (target.pc and free):
        return attacks.attack_plan(game, move)

    def odds_with_a_dodge(effort: Effort, detailed: bool) -> OddsReport:
        found = of_attack(game, move, effort, detailed)
        (dodged,) = replace(move, words=replace(move.words, defence="dodge")).plan(game).rolls(game)
        chance = percent(check_odds(check_of(game, dodged), effort).success)
        return replace(found, chances=f"{found.chances} · if dodged, hit {chance}")

    return Change(move, odds_with_a_dodge)


effect = replace(
    effects.effect,
    examples=(
        "fight",
        "effect guard blinded for 2 step agi -2",
        "effect guard limping agi -1 2 rounds",
        "effect party inspired until end mira public",
        "effect mira cursed wil -1 for 3d",
        "effect mira aided +d6 once",
        "effect guard burning takes 2 stun for 3",
    ),
    clauses={**effects.effect.clauses, "step": (Slot.MODIFIER,)},
    help=f"{effects.effect.help} A number is steps, and whoever is skipped defends at 3.",
)


@Command(
    "Fights",
    "run [WHO…]",
    ("fight", "run mira"),
    takes=(Slot.GROUP,),
    clauses={"force": ()},
    menu=(MenuEntry(140, "Run", "run {}", who=fighters_only),),
)
def run(words: Words, host: Host) -> Plan:
    """Spend the action on running 30 feet."""
    return fights.spending_plan(words, "run", "runs, up to 30 feet")


_act = replace(fights.act, usage="act [WHO…] [extra]", clauses={"extra": (), "force": ()})

COMMANDS = (attack, effect, run, _act)
