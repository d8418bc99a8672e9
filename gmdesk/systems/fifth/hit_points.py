"""What damage, healing and death saves make of a character. Nothing here plays or rolls."""

from collections.abc import Callable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.character import Character
from gmdesk.engine.damage import NO_DAMAGE, Damage, Health, Survival
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.systems.fifth.conditions import exhaustion_of
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import HIT_DICE, TRACK

HALVING_EXHAUSTION = 4
MAXIMUM = "maximum"
"""What the modifier of a drain lands on."""
_SAVES_TO_SETTLE = 3


def as_damage(points: int) -> Damage:
    return Damage({TRACK: points}) if points > 0 else NO_DAMAGE


def left(one: Character) -> int:
    return one.sheet.full_life - one.damage.total if one.status == "ok" else 0


def maximum(one: Character) -> int:
    """What exhaustion or a drain takes off it is kept as damage that nothing heals."""
    full = max(one.sheet.full_life + sum(each.amount for each, _ in one.modifiers(MAXIMUM)), 0)
    return max(full // 2, min(full, 1)) if exhaustion_of(one) >= HALVING_EXHAUSTION else full


def _with_left(one: Character, points: int, survival: Survival) -> Health:
    return Health(as_damage(one.sheet.full_life - max(min(points, maximum(one)), 0)), survival)


def wounded(one: Character, damage: Damage, *, critical: bool) -> Health:
    survival = one.survival
    if one.status == "dead" or not damage:
        return one.health
    soaked = min(survival.temporary, damage.total)
    survival = replace(survival, temporary=survival.temporary - soaked)
    points = damage.total - soaked
    if points < left(one):
        return _with_left(one, left(one) - points, survival)
    if one.status == "ok" and survival.spared:
        return _with_left(one, 0, Survival(fall="stable"))
    if not one.pc or points - left(one) >= maximum(one):
        return killed(one)
    if one.status == "ok":
        return _with_left(one, 0, Survival(fall="dying"))
    return tallied(replace(one, survival=survival), failures=2 if critical else 1)


def killed(one: Character) -> Health:
    return _with_left(one, 0, Survival(fall="dead"))


def tallied(one: Character, *, successes: int = 0, failures: int = 0) -> Health:
    """For someone who has no Hit Points."""
    successes += one.survival.successes
    failures += one.survival.failures
    if failures >= _SAVES_TO_SETTLE:
        return killed(one)
    if successes >= _SAVES_TO_SETTLE:
        return stabilised(one)
    return _with_left(one, 0, Survival(one.survival.temporary, "dying", successes, failures))


def stabilised(one: Character) -> Health:
    return _with_left(one, 0, Survival(one.survival.temporary, "stable"))


def healed(one: Character, points: int) -> Health:
    """Healing by nothing only holds them to their maximum."""
    if not points:
        return _with_left(one, left(one), one.survival)
    survival = Survival(one.survival.temporary, spared=one.survival.spared)
    return _with_left(one, left(one) + points, survival)


def resized(one: Character, old_maximum: int) -> Health:
    """A lower maximum takes only what is above it. A higher one gets nobody up."""
    if one.survival.fall != "ok":
        return _with_left(one, 0, one.survival)
    gained = max(one.sheet.full_life - old_maximum, 0)
    return _with_left(one, old_maximum - one.damage.total + gained, one.survival)


def is_hurt(one: Character) -> bool:
    return left(one) < maximum(one)


def hit_dice_left(one: Character) -> int:
    """A counter that the GM has raised gives no dice that the sheet lacks."""
    assert isinstance(one.sheet, FifthSheet)
    held = next((each.held for each in one.own_counters if each.name == HIT_DICE), 0)
    return min(held, len(one.sheet.hit_die_sizes))


def concentration_dc(damage: Damage) -> int:
    return max(damage.total // 2, 10)


def with_rolled_hit_points(sheet: FifthSheet, roll: Callable[[Pool], int]) -> FifthSheet:
    try:
        pool = Pool(dice_terms(Phrase(sheet.hit_dice)))
    except Refusal:  # The sheet gives no Hit Dice.
        return sheet
    return replace(sheet, hit_points=max(roll(pool), 1)) if pool.has_dice else sheet
