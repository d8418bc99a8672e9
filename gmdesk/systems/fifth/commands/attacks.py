"""`attack`, for any action on a sheet, and `damage`, for what a player rolls once they have hit."""

import re
from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import options, who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.system import commands_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import Part, option
from gmdesk.commands.talk.life import DAMAGE
from gmdesk.commands.verbs import attacks, checks
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.moves.amendments import latest_attack
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.commands import odds_reports, roll_words
from gmdesk.systems.fifth.commands.answers import fix_job, take_using, taking_answers
from gmdesk.systems.fifth.commands.casting import use_feature
from gmdesk.systems.fifth.commands.roll_words import OF_AN_ATTACK, take_added
from gmdesk.systems.fifth.fights.attacking import Actor, TakeAction
from gmdesk.systems.fifth.fights.steps import AttackOptions
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.rolls.rewording import reworded
from gmdesk.systems.fifth.sheet import SheetAction, sheet_of
from gmdesk.systems.fifth.words import DAMAGE_TYPES, QUALITIES

_TIMES = re.compile(r"(.+?)\s+[x×]([1-9][0-9]?)", re.IGNORECASE)
_AGAIN = re.compile("[x×][1-9]", re.IGNORECASE)
_MAX_ACTIONS = 12


_DEALT = Part(
    "damage",
    Slot.AMOUNT,
    "damage {}",
    f"{DAMAGE}, d, for, deal, dealing, doing",
    DAMAGE,
    optional=True,
    follows="total",
)
_DEALT_TYPE = replace(roll_words.TYPE, follows="damage", trailed_by=DAMAGE)


@replace(
    attacks.attack,
    usage="attack [WHO] TARGET [xN] [with ACTION] [using FEATURE] [adv|dis] [cover half]"
    " [near|far] [damage +DICE TYPE]",
    examples=(
        "attack hound tamsin",
        "attack tamsin hound with longbow cover half plus 1d4",
        "attack tamsin hound with maul adv damage +2d6 radiant",
        "attack wick hound total 17 damage 3 cold",
        "heal hound 26",
        "attack hound tamsin,wick with cinders wick=11 force",
    ),
    clauses={
        "with": (Slot.WEAPON,),
        **roll_words.CLAUSES,
        "plus": (Slot.AMOUNT,),
        "using": (Slot.FEATURE,),
        "as": (Slot.NAME,),
        "after": (Slot.TEXT,),
        **dict.fromkeys(OF_AN_ATTACK, ()),
        **WITH_DICE,
    },
    seldom=(*roll_words.SELDOM, "as", "after"),
    talk_options=(
        *attacks.attack.talk_options,
        roll_words.EDGE,
        roll_words.BEHIND_COVER,
        _DEALT,
        _DEALT_TYPE,
        option("crit", {"crit": "crit, critical, critical hit"}),
    ),
)
@taking_answers
def attack(words: Words, host: Host) -> Plan:
    """Take an action from a sheet: an attack, Multiattack, or one that forces a save. With none
    named it is Multiattack, if there is one, but out of turn or with one called total it is one
    attack. `with bite, claw x2` makes several, which are shared among the targets, as a mob's are.
    Real dice go as d20 / damage for each attack, and a player's as `total 17 / 9`, with `crit` for
    a critical hit. `damage` with a sign adds to the sheet's, and without one takes its place.
    `using` adds a feature to the first hit.
    Against a save, `wick=11` is a called total and `rolled` is the damage."""
    if words.has("as") or _needs_a_creature(words):
        return _as_a_use(words, host)
    game = words.game
    called = checks.take_called(words)
    added, typed = take_added(words), _take_action_names(words)
    times = words.take_all(_AGAIN) if not typed else []
    attackers, targets = _take_sides(words, typed)
    if times:
        typed = _in_hand(words, attackers, times)
    if words.has("using"):
        if attackers[1:]:
            raise Refusal("“using” is for one attacker. Give them their own line.")
        added = replace(added, on_first_hit=take_using(words, host, attackers[0]))
    actors = tuple(_actor(words, one, typed, added) for one in attackers)
    # Each attack has two groups of real dice: its total, and its damage.
    groups = options.groups_called(words)
    if not typed:
        is_called = _is_one_called_attack(words, added, groups) and not actors[1:]
        # One attacker who is given several people to attack is meant to make several attacks.
        mob = game.fight and game.fight.mob_of(targets[0].id)
        in_full = bool(targets[1:] and not (actors[1:] or mob))
        actors = tuple(
            _cut_short(words, each, added, is_called or each.who in called, in_full=in_full)
            for each in actors
        )
    steps = [step for actor in actors for step in actor.steps(game, added)]
    _refuse_idle_words(words, steps)
    if not any(map(actions.rolls_dice, steps)):
        if targets:
            raise Refusal(
                f"The desk rolls nothing for {steps[0].name}, so it takes no target:"
                f" attack {who.handle(game, attackers[0])} with {steps[0].name.lower()}"
            )
    elif len(steps) == 1 and steps[0].to_hit is not None:
        targets = [attacks.one_target(words, attackers[0], targets)]
    elif len(targets) > 1:
        if all(step.to_hit is not None for step in steps):
            attacks.require_an_attack_for_each(words, len(steps), targets)
        targets = _worth_attacking(targets, attackers, steps)
    savers = targets if any(map(actions.forces_a_save, steps)) or added.on_first_hit else []
    rollers = attackers if any(step.to_hit is not None for step in steps) else []
    for each, call in called.items():
        if each not in who.ids((*savers, *rollers)):
            raise Refusal(f"{game.characters[each].name} makes no roll here.", call.at)
    for actor in actors:
        told = words.has("total", "plus", "crit") or actor.who in called or words.replaces
        if actor.unwritten and not told:
            raise Refusal(
                f"{game.characters[actor.who].name}’s sheet has no such attack. Give the total and"
                " the damage: total 17 damage 9 fire. Or have them rolled: plus 5 damage 1d6+3."
            )
    totals = {each: call.total or 0 for each, call in called.items()}
    resisting = roll_words.take_resisting(words, savers)
    as_called = groups > 2 and not typed and not actors[1:]
    move = TakeAction(actors, who.ids(targets), added, totals, resisting, as_called)
    return Change(move, partial(odds_reports.of_action, game, move) if targets else None)


def _needs_a_creature(words: Words) -> bool:
    """Whether the action named is, on some sheet at the table, one that summons or transforms."""
    typed = " ".join(token.text for token in (words.clause("with") or words.head.of([])).tokens)
    sheets = (sheet_of(each) for each in words.game.npcs) if typed else ()
    names = [
        it.name
        for sheet in sheets
        for it in sheet.actions
        if re.search("does: .*(summons|becomes) ", it.plays.partition(" // as ")[0])
    ]
    return bool(matching(typed, names))


def _as_a_use(words: Words, host: Host) -> Plan:
    """`attack vampire wick with unarmed strike as grapple` is a `use` of that action."""
    typed, ahead, active = (
        _take_action_names(words),
        Run(words.head.tokens[:], 0, ""),
        words.game.active,
    )
    first = who.take_side(ahead, words.game)
    is_named = ahead or not active or (typed and matching(typed[0].text, usable(first[0])))
    user = who.take_one(words.head, words.game) if is_named or not active else active
    varied = {
        name: name for name, entry in usable(user).items() if typed or power_of(entry).variants
    }
    if not varied or typed[1:] or (not typed and len(varied) > 1):
        raise Refusal(
            "“as” is for one action that may be played in another way. Name it after “with”."
        )
    name = (
        pick(typed[0].text, varied, "such action called", typed[0].at)
        if typed
        else next(iter(varied))
    )
    return use_feature(words, host, user, name)


def _in_hand(words: Words, attackers: list[Character], times: list[Token]) -> list[Phrase]:
    """For `x2`: so many attacks with the first weapon of what they have in hand."""
    if times[1:] or attackers[1:]:
        raise Refusal("One attacker makes so many attacks: attack tamsin hound x2", times[-1].at)
    steps = Actor(attackers[0].id).steps(words.game, AttackOptions())
    first = next((each for each in steps if each.to_hit is not None), steps[0])
    return [Phrase(first.name, times[0].at)] * int(times[0].raw[1:])


def _worth_attacking(
    targets: list[Character], attackers: list[Character], steps: list[SheetAction]
) -> list[Character]:
    """Attacks pass over the fallen by themselves, but an area would catch the dead too."""
    others = [each for each in targets if each not in attackers] or targets
    if all(step.to_hit is not None for step in steps):
        return others
    return [each for each in others if each.known_status != "dead"] or others


def _take_action_names(words: Words) -> list[Phrase]:
    if (run := words.clause("with")) is None:
        return []
    typed, names = run.name("an action"), []
    for part in filter(None, map(str.strip, typed.text.split(","))):
        times = _TIMES.fullmatch(part)
        names += [Phrase(times[1], typed.at)] * int(times[2]) if times else [Phrase(part, typed.at)]
    if not 0 < len(names) <= _MAX_ACTIONS:
        raise Refusal(f"Name from 1 to {_MAX_ACTIONS} actions.", typed.at)
    return names


def _take_sides(words: Words, typed: list[Phrase]) -> tuple[list[Character], list[Character]]:
    game = words.game
    ahead = Run(words.head.tokens[:], 0, "")
    # An action that rolls nothing needs no target, so a lone name is whoever takes it.
    if typed and ahead and len(first := who.take_side(ahead, game)) == 1 and not ahead:
        own = actions.by_name(sheet_of(first[0]))
        meant = [own[name] for name in matching(typed[0].text, own)]
        if len(meant) == 1 and not (actions.rolls_dice(meant[0]) or meant[0].routines):
            words.head.tokens = []
            return first, []
        if meant and game.active and not matching(typed[0].text, _names(game.active)):
            raise words.head.missing(f"the target of {first[0].name}’s {meant[0].name}")
    attackers, targets = attacks.take_sides(words)
    return attacks.yet_to_attack(words, attackers, targets) if attackers[1:] else attackers, targets


def _names(character: Character) -> list[str]:
    return actions.names(sheet_of(character))


def _actor(words: Words, character: Character, typed: list[Phrase], added: AttackOptions) -> Actor:
    written = actions.by_name(sheet_of(character))
    # Anyone may attack with something that the sheet lacks, if the line says what that does.
    free = added.replaces_damage or (character.pc and actions.UNWRITTEN in _names(character))
    if typed and free and not any(matching(each.text, written) for each in typed):
        names = (each.text[:1].upper() + each.text[1:] for each in typed)
        return Actor(character.id, tuple(names), unwritten=True)
    in_hand = words.game.rules.weapon(character)
    if not typed and in_hand in written and _has_its_own_figures(added):
        words.warnings.append(
            f"That is an attack of its own, at {int(added.plus):+}. To add to one on"
            f" {character.name}’s sheet, name it after “with”."
        )
    elif typed or in_hand in written:
        return Actor(
            character.id, tuple(actions.find(character, each.text, each.at) for each in typed)
        )
    return Actor(character.id, (actions.UNWRITTEN,), unwritten=True)


def _has_its_own_figures(added: AttackOptions) -> bool:
    """As `plus 6 damage 2d10 fire` has: a whole bonus, and dice in place of any on the sheet."""
    has_bonus = added.plus.removeprefix("+").isdigit()
    return has_bonus and added.replaces_damage and not added.damage[0].dice.isdigit()


def _is_one_called_attack(words: Words, added: AttackOptions, groups: int) -> bool:
    """By its total, its damage or its `crit`, or by those of the attack that it fixes."""
    if groups or words.has("rolled"):
        return 0 < groups <= 2
    if old := words.replaces:
        called = any(each.total is not None for each in old.throws)
        if called and sum(bool(each.strike) for each in old.results) == 1:
            return True
    return added.critical or (added.replaces_damage and added.damage[0].dice.isdigit())


def _cut_short(
    words: Words, actor: Actor, added: AttackOptions, is_called: bool, *, in_full: bool
) -> Actor:
    """One called total is one attack, and so is one out of turn, whatever Multiattack allows."""
    game, fight = words.game, words.game.fight
    is_waiting = fight and fight.active and actor.who not in fight.acting
    out_of_turn = is_waiting and game.fighting(actor.who)
    steps = actor.steps(game, added)
    strikes = [each for each in steps if each.to_hit is not None]
    if not (steps[1:] and strikes and (is_called or (out_of_turn and not in_full))):
        return actor
    character, routine = game.characters[actor.who], actor.chosen(game)[0].name
    why = "one total is called" if is_called else "it is out of turn"
    words.warnings.append(
        f"{character.name} makes one attack, since {why}. For all of them: with {routine.lower()}"
    )
    return Actor(actor.who, (strikes[0].name,))


def _refuse_idle_words(words: Words, steps: list[SheetAction]) -> None:
    if not any(map(actions.rolls_dice, steps)):
        words.refuse(("plus", *roll_words.CLAUSES), "the desk rolls nothing for that action")
    if all(step.to_hit is None for step in steps):
        words.refuse((*OF_AN_ATTACK, "using"), "that action makes no attack roll")
    if len(steps) > 1:
        words.refuse(["crit"], "it is for one attack. Give each its own line")
    if not any(map(actions.forces_a_save, steps)) and not words.has("using"):
        words.refuse(["resist"], "that action forces no save")
    if not words.has("damage") and not words.has("total") and not any(map(_hurts, steps)):
        words.refuse(QUALITIES, "it is said of damage")


def _hurts(action: SheetAction) -> bool:
    return bool(action.damage or action.plays or (action.save and action.save.damage))


@Command(
    "Fights",
    "damage AMOUNT [TYPE]",
    ("attack tamsin hound total 17", "damage 11", "damage 6 bludgeoning + 3 radiant"),
    takes=(Slot.AMOUNT, DAMAGE_TYPES),
    changes=False,
    follows_a_roll=True,
)
def damage(words: Words, host: Host) -> Plan:
    """Give the latest attack's whole damage, rolled at the table after the hit was known. It takes
    the place of the desk's. With a sign, as in `damage +2d8 radiant`, it adds to that instead. It
    is a `fix` of the attack, so whatever came of the old damage is taken back."""
    result, strike = latest_attack(words.game)
    if result.group:
        raise Refusal("That line made several attacks. Give their dice with fix and rolled.")
    if not result.succeeded:
        raise Refusal("The latest attack missed. For other damage, use hurt.")
    given = Run(words.head.tokens[:], 0, "").phrase("the damage").text if words.head else ""
    roll_words.take_damage(words.head)
    adds = given[0] in "+-−"
    if adds and (old := strike.roll) and not (old.shown and old.pool.has_dice):
        # A number that was called cannot be rolled again beside the new dice.
        terms, values = old.pool.terms, old.values or (old.total,)
        called = (f"{n:+} {term.label}" for n, term in zip(values, terms, strict=False))
        given, adds = f"{' '.join(called).removeprefix('+')} {given}", False

    line = host.command(result.entry).line
    command, _ = commands_of(words.game).at(line, 0)
    return fix_job(host, result.entry, reworded(line, command, "damage", given, after_old=adds))
