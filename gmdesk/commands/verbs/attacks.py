"""Attacks, and the weapon in hand."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.names import matching
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.phrases import options, who
from gmdesk.commands.phrases.things import piles_meant
from gmdesk.commands.plan import Change, Hint, Plan, Reply
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import attacks as talk
from gmdesk.commands.words import Words, tokens_of
from gmdesk.engine.actions.combat import combat_of
from gmdesk.engine.actions.odds import check_of
from gmdesk.engine.moves.attacks import MakeAttack, MakeAttacks, Wield
from gmdesk.engine.moves.trade import TakeUp, weapon_figures
from gmdesk.engine.sheets.steps import AttackStep, AttackWords, Options
from gmdesk.engine.sheets.things import pile_key
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.views.gm import odds
from gmdesk.world.dossier import quoted

ASK_TARGET = Question("Attack whom?", kind="character")
ASK_WEAPON = Question("With what?", before=" with ")


@Command(
    "Fights",
    "attack [WHO] TARGET [with WEAPON] [plus TERMS] [damage TERMS]",
    ("attack mira guard", "attack bram warden plus 2", "attack foes mira,bram"),
    takes=(Slot.ENEMY, Slot.ENEMY),
    clauses={"with": (Slot.WEAPON,), "plus": (Slot.POOL,), "damage": (Slot.AMOUNT,), **WITH_DICE},
    aliases=("a",),
    has_odds=True,
    menu=(MenuEntry(20, "Attack", "attack {}", (ASK_TARGET, ASK_WEAPON), anyone, leads="fight"),),
    talk=talk.ATTACK_TALK,
    talk_options=talk.ATTACK_OPTIONS,
)
def attack(words: Words, host: Host) -> Plan:
    """Roll the attack, any defence and the damage in one go. With one name, the active character
    attacks. Real dice go as attack / defence / damage. A group or a mob attacks in one line, shared
    among its targets, and its real dice run on from one attacker to the next."""
    return attack_plan(words.game, take_attack(words, options.plain))


def attack_plan(game: Game, move: MakeAttack | MakeAttacks) -> Change:
    if isinstance(move, MakeAttacks):
        return Change(move, partial(odds.of_attacks, game, move))
    return Change(move, partial(odds.of_attack, game, move))


def take_attack(words: Words, take_options: Callable[[Words], Options]) -> MakeAttack | MakeAttacks:
    game, combat = words.game, combat_of(words.game)
    attackers, targets = take_sides(words)
    defence = words.one_of(*combat.defences)
    defence_run, weapon = words.clause(defence), words.clause("with")
    typed = AttackWords(
        "" if weapon is None else weapon.name("a weapon").text,
        words.phrase("using", "a pool"),
        words.phrase("plus", "what to add"),
        words.phrase("damage", "what to add to the damage"),
        defence,
        defence_run.phrase("a pool") if defence_run else None,
        tuple(_take_defenders(words, targets)),
    )
    extra, own = options.extra_action(words, attackers), take_options(words)

    def worded(attacker: Character, target: Character) -> MakeAttack:
        move = MakeAttack(attacker.id, target.id, typed, own, extra)
        # It is worked out once as it was typed, so that a refusal points at the right place.
        for roll in move.plan(game).rolls(game):
            check_of(game, roll)
            combat.pool_for_hit(attacker, target, cast(AttackStep, roll.action.attack), great=False)
        return replace(move, words=_in_full(game.rules, typed, attacker, target))

    if len(attackers) == 1:
        return worded(attackers[0], one_target(words, attackers[0], targets))
    attackers = yet_to_attack(words, attackers, targets)
    require_an_attack_for_each(words, len(attackers), targets)
    aimed_at = min(targets, key=lambda character: bool(character.helpless))
    return MakeAttacks(tuple(worded(each, aimed_at) for each in attackers), who.ids(targets))


def _take_defenders(words: Words, targets: list[Character]) -> Iterator[tuple[str, str, int]]:
    """`dodger dunna jory 2`: she meets the first attack on her, and he the second on him."""
    for defence, each in words.game.rules.defences.items():
        if (run := words.clause(each.by_one)) is not None and not run:
            raise run.missing(f"who is to {defence}")
        while run:
            one = who.take_one(run.of([run.take("who")]), words.game)
            if one not in targets:
                raise Refusal(f"{one.name} is not attacked here, and so has nothing to {defence}.")
            is_counted = run and run.tokens[0].raw.isdigit()
            yield one.id, defence, run.number("which attack", 1) if is_counted else 1


def yet_to_attack(
    words: Words, attackers: list[Character], targets: list[Character]
) -> list[Character]:
    """Of a group."""
    game = words.game
    # `attack cultists cultist3` turns the rest on one of their own.
    attackers = [each for each in attackers if each not in targets]
    # Even where actions are not limited, a second line is for those who have yet to attack.
    fresh = [each for each in attackers if not (game.actions_spent(each.id) or each.helpless)]
    if fresh and not game.rules.extra_action_cost and not words.has("force"):
        attackers = [each for each in attackers if not game.actions_spent(each.id)]
    return attackers


def take_sides(words: Words) -> tuple[list[Character], list[Character]]:
    game = words.game
    first = who.take_side(words.head, game)
    if words.head:
        attackers, targets = first, who.take_side(words.head, game)
    elif game.fight and game.active:
        attackers, targets = [game.characters[each] for each in game.fight.acting], first
    else:
        raise Refusal("Outside a fight, name both: attack WHO TARGET", len(words.line))
    if len(attackers) > 1 and all(each in targets for each in attackers):
        raise Refusal("They would be attacking themselves. Name who attacks, and then whom.")
    # Nobody picks out of a crowd someone whom they cannot see.
    on_view = [each for each in targets if not each.hidden]
    return attackers, on_view or targets


def one_target(words: Words, attacker: Character, targets: list[Character]) -> Character:
    """Of a mob, or of copies of one sheet: the one who looks most hurt, and is still standing."""
    game = words.game
    require_an_attack_for_each(words, 1, targets)
    kinds = {(game.fight and game.fight.mob_of(each.id)) or family(each.name) for each in targets}
    if len(kinds) > 1 and len({family(each.name) for each in targets}) > 1:
        raise Refusal(f"{attacker.name} makes one attack. Name one character, or a mob.")
    for result in words.replaces.results if words.replaces else ():
        # A `fix` that names the same mob means the same member.
        if result.strike and result.who == attacker.id and result.rival in who.ids(targets):
            return game.characters[result.rival]
    standing = [each for each in targets if each.known_status == "ok" and each != attacker]
    if len(targets) > 1 and not standing:
        raise Refusal("None of them is standing. To strike one of the fallen, name that one.")
    return max(standing or targets, key=lambda character: character.known.damage.total)


def require_an_attack_for_each(words: Words, attacks: int, targets: list[Character]) -> None:
    """A mob or a side is a choice of targets, but each who is named is meant to be attacked."""
    names = (
        name for token in tokens_of(words.line, words.start)[0] for name in token.text.split(",")
    )
    meant = (who.candidates(words.game, name) for name in names if name)
    named = {found[0].id for found in meant if len(found) == 1 and found[0] in targets}
    if len(named) > attacks > 0:
        made = "one attack" if attacks == 1 else f"{attacks} attacks"
        raise Refusal(f"That makes {made}, and names {len(named)} targets. Name fewer, or a mob.")


def _in_full(
    rules: Rules, typed: AttackWords, attacker: Character, target: Character
) -> AttackWords:
    return AttackWords(
        typed.weapon and rules.weapon(attacker, typed.weapon),
        typed.using and rules.in_full(attacker, typed.using),
        typed.plus and rules.in_full(attacker, typed.plus),
        typed.damage and rules.in_full(attacker, typed.damage),
        typed.defence,
        typed.defence_terms and rules.in_full(target, typed.defence_terms),
        typed.defenders,
    )


@Command(
    "Fights",
    "wield WHO WEAPON",
    ("wield mira shortbow", "wield party fists"),
    takes=(Slot.GROUP, Slot.WEAPON),
    menu=(MenuEntry(190, "Change weapon", "wield {}", (Question("Which weapon?"),), anyone),),
    talk=talk.WIELD_TALK,
)
def wield(words: Words, host: Host) -> Plan:
    """Choose the weapon that `attack` uses. Until then it is the first on the sheet. One that they
    have looted or bought joins their sheet, for as long as they hold it."""
    game = words.game
    group = who.take_group(words.head, game, keep=1)
    typed = words.head.name("a weapon").text
    own = matching(typed, game.rules.weapons(group[0].body))
    things = (
        it
        for it in piles_meant(words, group[0], typed).values()
        if fold(str(replace(it, count=1))) not in map(fold, own)
    )

    def on_its_card(name: str) -> str:
        card = host.library.card("item", name)
        return card.plays if card else ""

    held = [
        it for it in things if weapon_figures(game, words.campaign, it.name) or on_its_card(it.name)
    ]
    if len(group) == len(held) == 1 and (not own or pile_key(typed) == held[0].key):
        item = words.campaign.subject("item", held[0].name)
        name = item.name if item else str(replace(held[0], count=1))
        figures = on_its_card(held[0].name)
        hints = (Hint("Its card may have more.", f"show {held[0].name.lower()}"),) * bool(figures)
        return Change(TakeUp(group[0].id, name, figures), afterword=lambda: Reply("", hints=hints))
    if not (own or held) and (stashed := next(iter(piles_meant(words, None, typed)), "")):
        line = f"give {who.handle(game, group[0])} {quoted(stashed)} from stash"
        raise Refusal("That is in the stash.", suggestions=[Suggestion("Take it first:", line)])
    return Change(Wield({each.id: game.rules.weapon(each, typed) for each in group}))
