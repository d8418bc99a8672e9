"""Attacks, and the weapon in hand."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import ACTORS_OWN, WITH_DICE, Command, Slot
from gmdesk.commands.words import Words
from gmdesk.dice import Effort
from gmdesk.engine.game import Character
from gmdesk.engine.moves.attacks import MakeAttack, Wield
from gmdesk.engine.rolls.odds import check_odds
from gmdesk.engine.rules import Defence, Rules, Swing
from gmdesk.views.gm import odds as outlook
from gmdesk.views.gm.odds import OddsReport

_DEFENCES: dict[str, Defence] = {"dodge": "dodge", "block": "block", "surprised": "surprised"}


@Command(
    "Fights",
    "attack [WHO] TARGET [with WEAPON] [using POOL] [plus TERMS] [damage TERMS]"
    " [dodge | block [POOL] | surprised] [extra]",
    ("attack mira guard", "attack bram warden block plus d4", "attack mira warden with shortbow"),
    takes=(Slot.ENEMY, Slot.ENEMY),
    clauses={
        "with": (Slot.WEAPON,),
        "dodge": (Slot.POOL,),
        "block": (Slot.POOL,),
        "surprised": (),
        "plus": (Slot.POOL,),
        "using": (Slot.POOL,),
        "damage": (Slot.AMOUNT,),
        "extra": (),
        **ACTORS_OWN,
        **WITH_DICE,
    },
    aliases=("a",),
)
def attack(words: Words, host: Host) -> Plan:
    """Roll the attack, the defence and the damage in one go. With one name, the active
    character attacks. `block` alone takes the best legal pool, and a Trait may follow `dodge` or
    `block`. `extra` is a further action this round. Real dice go as attack / defence / damage."""
    game = words.game
    first = who.take_one(words.head, game)
    if words.head:
        attacker, target = first, who.take_one(words.head, game)
    elif game.active:
        attacker, target = game.active, first
    else:
        raise Refusal("Outside a fight, name both: attack WHO TARGET", len(words.line))
    defence = words.one_of(*_DEFENCES)
    defence_run, weapon = words.clause(defence), words.clause("with")
    typed = Swing(
        "" if weapon is None else weapon.name("a weapon").text,
        words.phrase("using", "a pool"),
        words.phrase("plus", "what to add"),
        words.phrase("damage", "what to add to the damage"),
        _DEFENCES.get(defence, "innate"),
        defence_run.phrase("a pool") if defence_run else None,
    )
    extra, own = options.extra_action(words, [attacker]), options.actors_options(words)
    move = MakeAttack(attacker.id, target.id, typed, own, extra)
    plan = move.plan(game, attacker, target)

    def odds(effort: Effort, detailed: bool) -> OddsReport:
        found = outlook.of_attack(plan, target, effort, attacker.plot_points if detailed else None)
        free = game.fighting(target.id) and not game.actions_spent(target.id)
        if target.pc and free and not defence and not target.helpless and game.rules.defences:
            dodged = replace(move, swing=replace(typed, defence="dodge")).plan(
                game, attacker, target
            )
            chance = outlook.percent(check_odds(dodged.check, effort).success)
            return replace(found, chances=f"{found.chances} · if dodged, hit {chance}")
        return found

    return Change(replace(move, swing=_in_full(game.rules, typed, attacker, target)), odds)


def _in_full(rules: Rules, swing: Swing, attacker: Character, target: Character) -> Swing:
    own, theirs = attacker.actor, target.actor
    return Swing(
        swing.weapon and rules.weapon(own, swing.weapon).name,
        swing.using and rules.in_full(own, swing.using),
        swing.plus and rules.in_full(own, swing.plus),
        swing.damage and rules.in_full(own, swing.damage),
        swing.defence,
        swing.defence_terms and rules.in_full(theirs, swing.defence_terms),
    )


@Command(
    "Fights",
    "wield WHO WEAPON",
    ("wield mira shortbow", "wield party fists"),
    takes=(Slot.GROUP, Slot.WEAPON),
)
def wield(words: Words, host: Host) -> Plan:
    """Choose the weapon that `attack` uses. Until then it is the first on the sheet."""
    game = words.game
    group = who.take_group(words.head, game, keep=1)
    typed = words.head.name("a weapon").text
    return Change(Wield({one.id: game.rules.weapon(one.actor, typed).name for one in group}))
