"""What an attack or a save rolls, and what resistance makes of its damage."""

import re
from collections.abc import Collection, Sequence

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
from gmdesk.engine.sheets.steps import AttackStep, SaveStep
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_wards
from gmdesk.systems.fifth.conditions import conditions_of
from gmdesk.systems.fifth.fights.steps import CRITICAL, NEAR
from gmdesk.systems.fifth.rolls import advantage, d20
from gmdesk.systems.fifth.words import TRACK

_NATURALS: tuple[tuple[int, Outcome], ...] = ((1, "failure"), (20, "great"))
_COUNT = re.compile(r"^[0-9]*")


def attack_check(attacker: Character, target: Character, attack: AttackStep) -> Check:
    numbers, ranged = attack.options.numbers, attack.reach == "ranged"
    near = bool(numbers.get(NEAR, not ranged))
    edge = advantage.on_attack(attacker, target, near=near, ranged=ranged)
    plus = dice_terms(attack.words.plus) if attack.words.plus else ()
    lands_on, whole = (d20.ATTACKS, d20.EVERY_D20), edge + d20.ruled(attack.options)
    whole += advantage.lent(attacker, *lands_on) + advantage.lent(target, d20.ATTACKED, "target ")
    pool = d20.d20_pool(attacker, attack.name, attack.bonus or 0, whole, plus, lands_on)
    reasons = [f"{e.name} {each.signed} AC" for each, e in target.modifiers(d20.ARMOR_CLASS)]
    if cover := numbers.get(d20.COVER, 0):
        reasons.append(f"cover {cover:+} AC")
    if reasons:
        pool = replace(pool, remark="; ".join(filter(None, [pool.remark, *reasons])))
    standard = Standard(
        d20.ARMOR_CLASS,
        # With no bonus to take off it, a called total says nothing of the die.
        naturals=_NATURALS if plus or attack.bonus is not None else (),
        always_great=bool(edge.critical),
        ruled="great" if CRITICAL in numbers else None,
    )
    check = Check(pool, d20.sheet_of(target).armor_class + cover, standard)
    return with_wards(check, target, d20.ARMOR_CLASS)


def save_check(target: Character, save: SaveStep, ability: str) -> Check:
    plus = dice_terms(Phrase(save.plus)) if save.plus else ()
    pool = d20.named_pool(target, f"{ability} save", save.options, plus)
    return d20.against(pool, Phrase(save.target))


def hit_damage(attacker: Character, attack: AttackStep, *, critical: bool) -> Pool:
    assert attack.damage
    parts, stated = attack.damage.parts, attack.damage.stated
    # A number that was called has in it all that its player adds.
    if parts and not (stated and parts[0].dice.isdigit()):
        lent = (each.signed.removeprefix("+") for each, _ in attacker.modifiers(DAMAGE))
        parts += tuple(DamagePart(each, parts[0].type) for each in lent)
    pool = damage_pool(parts, doubled=critical)
    if not attacker.pc or stated:
        return pool
    # A player may call any total, and may do so for an attack that the sheet does not have.
    return replace(pool, partial=pool.has_dice or (not parts and attack.bonus is None))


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
    types = dict.fromkeys(part.type for part in step.parts) or [""]
    return Impact(
        (TRACK,), resistances=tuple(_resistance(target, t, step.qualities) for t in types)
    )


def _resistance(target: Character, type_: str, qualities: Collection[str]) -> Resistance:
    levels = {
        str(each.level)
        for each in d20.sheet_of(target).resiliences
        if each.type == type_ and not any(quality in qualities for quality in each.unless)
    }
    lent = (each for effect in target.effects for each in effect.resistances)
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
