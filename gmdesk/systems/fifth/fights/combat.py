"""What an attack or a save rolls, and what resistance makes of its damage."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from gmdesk import dice
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import DAMAGE
from gmdesk.engine.history import events as ev
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.check import Check, Outcome, Standard
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import EVERY_TYPE, DamagePart, DamageStep, Impact, Resistance
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import AttackStep, EffectStep, EndStep, SaveStep, every_step
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_wards
from gmdesk.systems.fifth.conditions import conditions_of, dangers_of
from gmdesk.systems.fifth.powers.standing import facing, has_rule, most_of, ruled
from gmdesk.systems.fifth.rolls import advantage, d20
from gmdesk.systems.fifth.rolls.advantage import Advantage
from gmdesk.systems.fifth.sheet import sheet_of
from gmdesk.systems.fifth.words import COVER, CRITICAL, DAMAGE_TYPES, NEAR, SPELL, TRACK

_CRITICAL: Outcome = "great"
_NATURALS: tuple[tuple[int, Outcome], ...] = ((1, "failure"), (20, _CRITICAL))
_PLAIN_DICE = re.compile(r"([0-9]?)(d[0-9]+)([+-]?)([0-9]*)")
_COUNT = re.compile(r"^[0-9]*")


def attack_check(attacker: Character, target: Character, attack: AttackStep) -> Check:
    attacker, target = _in_sight_of(facing(attacker, target, attack.name), facing(target, attacker))
    numbers, ranged = attack.options.numbers, attack.reach == "ranged"
    edge = advantage.on_attack(attacker, target, near=is_close(attack), ranged=ranged)
    plus = dice_terms(attack.words.plus) if attack.words.plus else ()
    lands_on = [d20.ATTACKS, d20.EVERY_D20, *[d20.MELEE_ATTACKS] * (not ranged)]
    lands_on += [d20.SPELL_ATTACKS] * (SPELL in numbers)
    whole = edge + d20.ruled(attack.options)
    whole += advantage.lent(attacker, *lands_on) + advantage.lent(
        target, d20.ATTACKED, whose="target "
    )
    whole += Advantage(critical=tuple(each.name for each, _ in ruled(attacker, "always critical")))
    if has_rule(target, "elusive") and not target.helpless:
        whole = replace(whole, advantage=())
    pool = d20.d20_pool(attacker, attack.name, attack.bonus or 0, whole, plus, lands_on)
    reasons = [f"{e.name} {each.signed} AC" for each, e in target.modifiers(d20.ARMOR_CLASS)]
    if cover := numbers.get(COVER, 0):
        reasons.append(f"cover {cover:+} AC")
    if reasons:
        pool = replace(pool, remark="; ".join(filter(None, [pool.remark, *reasons])))
    wider = 0 if SPELL in numbers else most_of(attacker, "critical range")
    naturals = _NATURALS + tuple((19 - each, _CRITICAL) for each in range(min(wider, 18)))
    standard = Standard(
        d20.ARMOR_CLASS,
        # With no bonus to take off it, a called total says nothing of the die.
        naturals=naturals if plus or attack.bonus is not None else (),
        always_great=bool(whole.critical),
        ruled="great" if CRITICAL in numbers else None,
    )
    check = Check(pool, armor_class(target) + cover, standard)
    return with_wards(check, target, d20.ARMOR_CLASS)


def _in_sight_of(one: Character, other: Character) -> tuple[Character, Character]:
    """Without an invisibility that does nothing between these two."""

    def seen(hider: Character, seeker: Character) -> Character:
        unseen = hider.effects_named("invisible")
        is_seen = unseen and (has_rule(hider, "seen") or has_rule(seeker, "sees invisible"))
        return hider.without(unseen[0]) if is_seen else hider

    return seen(one, other), seen(other, one)


def is_close(attack: AttackStep) -> bool:
    return bool(attack.options.numbers.get(NEAR, attack.reach != "ranged"))


def armor_class(character: Character) -> int:
    """Before any modifier."""
    sheet = sheet_of(character)
    bare = most_of(character, "unarmored")
    least = bare and bare + sheet.modifier("Dexterity"), most_of(character, "least ac")
    return max(sheet.armor_class, *least)


def armed(attacker: Character, target: Character, attack: AttackStep) -> AttackStep:
    attacker, target = facing(attacker, target, attack.name), facing(target, attacker)
    if not (attack.damage and (attacker.effects or target.effects)):
        return attack
    damage, is_weapon = attack.damage, SPELL not in attack.options.numbers
    if is_weapon and has_rule(attacker, "magic weapons"):
        damage = replace(damage, qualities=(*damage.qualities, "magical"))
    halving = [each for each, _ in ruled(target, "halves hits")]
    if halving or (is_weapon and has_rule(attacker, "weak hits")):
        damage = replace(damage, halved=True)
    spent = (EndStep(each.name) for each in halving if each.once)
    return replace(attack, on_hit=(damage, *spent, *attack.riders))


def save_check(target: Character, save: SaveStep, roll: str) -> Check:
    plus = dice_terms(Phrase(save.plus)) if save.plus else ()
    name = roll if save.is_check else f"{roll} save"
    pool = d20.named_pool(target, name, save.options, plus, _dangers(save))
    return d20.against(pool, Phrase(save.target))


def _dangers(save: SaveStep) -> Iterator[str]:
    """What it is against, for those who have advantage on such saves."""
    if SPELL in save.options.numbers:
        yield "magic"
    for step in every_step(save.on_failure):
        if isinstance(step, EffectStep):
            yield from dangers_of(step.effect)
        elif isinstance(step, DamageStep):
            yield from (part.type for part in step.parts)


def best_save(target: Character, save: SaveStep) -> str:
    sheet = sheet_of(target)
    return max(save.rolls, key=partial(d20.bonus, sheet) if save.is_check else sheet.save)


def save_for(doer: Character | None, target: Character, save: SaveStep) -> SaveStep:
    if not (damage := save.damage):
        return save
    half = replace(damage, halved=True)
    is_cantrip = save.options.numbers.get(SPELL) == 0
    if doer and is_cantrip and not save.on_success and has_rule(facing(doer), "potent cantrips"):
        save = replace(save, on_success=(half,))
    evades = save.rolls == ("Dexterity",) and half in save.on_success
    if evades and has_rule(facing(target), "evasion"):
        failure = tuple(half if each is damage else each for each in save.on_failure)
        success = tuple(each for each in save.on_success if each != half)
        return replace(save, on_failure=failure, on_success=success)
    return save


def hit_damage(
    attacker: Character, target: Character, attack: AttackStep, *, critical: bool
) -> Pool:
    assert attack.damage
    attacker, target = facing(attacker, target, attack.name), facing(target, attacker)
    parts, stated = attack.damage.parts, attack.damage.stated
    is_weapon = SPELL not in attack.options.numbers
    is_melee = is_weapon and attack.reach != "ranged"
    lent = target.modifiers(d20.DAMAGE_TAKEN)
    # A number that was called has in it all that its player adds.
    if not (parts and stated and is_called(parts[0])):
        terms = DAMAGE, *["weapon damage"] * is_weapon, *["melee damage"] * is_melee
        lent = attacker.modifiers(*terms) + lent
    if parts:
        parts += tuple(
            DamagePart(each.signed.removeprefix("+"), each.type or parts[0].type)
            for each, _ in lent
        )
    pool = damage_pool(parts, doubled=critical)
    more = critical and is_melee and most_of(attacker, "critical dice")
    if more and (sizes := Pool(pool.terms[:1]).sizes):
        pool = replace(pool, terms=(*pool.terms, Term(f"{more}d{sizes[0]}", parts[0].type)))
    if is_melee and pool.terms and not stated:
        pool = replace(pool, terms=(*_steadied(attacker, pool.terms[0]), *pool.terms[1:]))
    if not attacker.pc or stated:
        return pool
    # A player may call any total, and may do so for an attack that the sheet does not have.
    return replace(pool, partial=pool.has_dice or (not parts and attack.bonus is None))


def _steadied(attacker: Character, weapon: Term) -> tuple[Term, ...]:
    """Its dice, for someone whose 1s and 2s are rolled again or count as 3."""
    found = _PLAIN_DICE.fullmatch(weapon.notation)
    if found and has_rule(attacker, "rerolls damage"):
        return (replace(weapon, notation=f"{found[1]}{found[2]}ro<=2{found[3]}{found[4]}"),)
    if found and has_rule(attacker, "least damage"):
        bonus = replace(weapon, notation=found[4], sign=-1 if found[3] == "-" else 1)
        each_die = (replace(weapon, notation=found[2], floor=3),) * int(found[1] or 1)
        return (*each_die, bonus) if found[4] else each_die
    return (weapon,)


def is_called(part: DamagePart) -> bool:
    """Whether it opens with a number, as `9` and `9+2d6` do, and not with dice."""
    return bool(re.match(r"[0-9]+(?:$|[+-])", part.dice))


def damage_pool(parts: Sequence[DamagePart], *, doubled: bool = False) -> Pool:
    """One term for each part, labelled with its type."""
    terms = []
    for part in parts:
        is_a_penalty = re.fullmatch("-[0-9d]+", part.dice)
        expression = dice.parse(part.dice[1:] if is_a_penalty else part.dice)
        notation = _doubled(expression) if doubled and not is_a_penalty else str(expression)
        terms.append(Term(notation, part.type, sign=-1 if is_a_penalty else 1))
    return Pool(tuple(terms))


def _doubled(expression: dice.Expression) -> str:
    """With its dice rolled twice over, and its numbers once."""
    match expression:
        case dice.Sum(terms):
            return expression.spell([_doubled(term) for _, term in terms])
        case dice.Dice(count=count, kept=kept) if count == kept:
            return _COUNT.sub(str(2 * count), str(expression), count=1)
    return f"({expression}+{expression})" if any(dice.dice_in(expression)) else str(expression)


def impact(target: Character, step: DamageStep) -> Impact:
    target, types = facing(target), dict.fromkeys(part.type for part in step.parts) or {"": None}
    # An effect may add damage of a type that the step lacks.
    held = [each.type for each in sheet_of(target).resiliences]
    held += (it.type for each in target.effects for it in each.resistances)
    types |= dict.fromkeys(each for each in held if each in DAMAGE_TYPES)
    types |= dict.fromkeys(rest for _, rest in ruled(target, "absorbs"))
    if EVERY_TYPE in held or target.effects_named("petrified"):
        types |= dict.fromkeys(DAMAGE_TYPES)
    return Impact(
        (TRACK,), resistances=tuple(_resistance(target, t, step.qualities) for t in types)
    )


def _resistance(target: Character, type_: str, qualities: Collection[str]) -> Resistance:
    levels = {
        str(each.level)
        for each in sheet_of(target).resiliences
        if each.type == type_ and not any(quality in qualities for quality in each.unless)
    }
    passed = "unless magical" if "magical" in qualities else ""
    lent = (
        it for effect in target.effects if passed not in effect.rules for it in effect.resistances
    )
    levels.update("immune" for _, rest in ruled(target, "absorbs") if rest == type_)
    levels.update(str(each) for each in lent if each.type in (type_, EVERY_TYPE))
    if "petrified" in conditions_of(target):
        levels.add("immune" if type_ == "poison" else "resistant")
    return Resistance(type_, "immune" in levels, "resistant" in levels, "vulnerable" in levels)


def roll_to_recharge(tx: Transaction, who: str, counter: OwnCounter) -> bool:
    roll = tx.dice.roll(f"recharge {who} {counter.name}", Pool((Term("d6", counter.name),)))
    back = roll.total >= counter.returns_on
    result = replace(tx.result("recharge", who, roll), target=counter.returns_on)
    tx.emit(ev.Rolled(replace(result, outcome="success" if back else "failure")))
    return back
