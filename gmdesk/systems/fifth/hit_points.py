"""What damage, healing and death saves make of a character. Nothing here plays or rolls."""

from collections.abc import Callable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage, Health, Survival
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.conditions import wearied
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import HIT_DICE, TRACK

HALVING_EXHAUSTION = 4
MAXIMUM = "maximum"
"""What the modifier of a drain lands on."""
BORROWED_LIFE = "with its Hit Points"
"""The rule of such a shape's effect."""
_SAVES_TO_SETTLE = 3


def as_damage(points: int) -> Damage:
    return Damage({TRACK: points}) if points > 0 else NO_DAMAGE


def left(character: Character) -> int:
    return character.sheet.full_life - character.damage.total if character.status == "ok" else 0


def maximum(character: Character) -> int:
    """Their Hit Point maximum. What exhaustion or a drain takes off is kept as unhealable
    damage."""
    full = max(
        character.sheet.full_life + sum(each.amount for each, _ in character.modifiers(MAXIMUM)), 0
    )
    return max(full // 2, min(full, 1)) if wearied(character) >= HALVING_EXHAUSTION else full


def of_body(character: Character) -> tuple[int, int]:
    """What they have left and at most. In another's shape, those are its Hit Points."""
    if character.effects and has_a_borrowed_life(character):
        return character.survival.temporary, character.body.full_life
    return left(character), maximum(character)


def has_a_borrowed_life(character: Character) -> bool:
    """Their shape's Hit Points are kept as temporary ones, since they too are lost first."""
    return any(each.form and BORROWED_LIFE in each.rules for each in character.effects)


def _with_left(character: Character, points: int, survival: Survival) -> Health:
    return Health(
        as_damage(character.sheet.full_life - max(min(points, maximum(character)), 0)), survival
    )


def wounded(character: Character, damage: Damage, *, critical: bool) -> Health:
    survival = character.survival
    if character.status == "dead" or not damage:
        return character.health
    soaked = min(survival.temporary, damage.total)
    survival = replace(survival, temporary=survival.temporary - soaked)
    points = damage.total - soaked
    if points < left(character):
        return _with_left(character, left(character) - points, survival)
    if character.status == "ok" and survival.spared:
        return _with_left(character, 0, Survival(fall="stable"))
    if not character.pc or points - left(character) >= maximum(character):
        return killed(character)
    if character.status == "ok":
        return _with_left(character, 0, Survival(fall="dying"))
    return tallied(replace(character, survival=survival), failures=2 if critical else 1)


def on_one(character: Character) -> Health:
    return _with_left(character, 1, replace(character.survival, temporary=0))


def dropped(character: Character) -> Health:
    if character.status != "ok":
        return character.health
    return _with_left(character, 0, Survival(fall="dying")) if character.pc else killed(character)


def killed(character: Character) -> Health:
    return _with_left(character, 0, Survival(fall="dead"))


def tallied(character: Character, *, successes: int = 0, failures: int = 0) -> Health:
    """Counts death saves, for someone who has no Hit Points."""
    successes += character.survival.successes
    failures += character.survival.failures
    if failures >= _SAVES_TO_SETTLE:
        return killed(character)
    if successes >= _SAVES_TO_SETTLE:
        return stabilised(character)
    return _with_left(
        character, 0, Survival(character.survival.temporary, "dying", successes, failures)
    )


def stabilised(character: Character) -> Health:
    return _with_left(character, 0, Survival(character.survival.temporary, "stable"))


def healed(character: Character, points: int) -> Health:
    """Their health after healing. With 0 points it only lowers them to their maximum."""
    if not points:
        return _with_left(character, left(character), character.survival)
    if has_a_borrowed_life(character):
        held = min(character.survival.temporary + points, character.body.full_life)
        return Health(character.damage, replace(character.survival, temporary=held))
    survival = Survival(character.survival.temporary, spared=character.survival.spared)
    return _with_left(character, left(character) + points, survival)


def resized(character: Character, old_maximum: int) -> Health:
    """A lower maximum takes only what is above it. A higher one gets nobody up."""
    if character.survival.fall != "ok":
        return _with_left(character, 0, character.survival)
    gained = max(character.sheet.full_life - old_maximum, 0)
    return _with_left(character, old_maximum - character.damage.total + gained, character.survival)


def is_hurt(character: Character) -> bool:
    return left(character) < maximum(character)


def hit_dice_left(character: Character) -> int:
    """A counter that the GM has raised gives no dice that the sheet lacks."""
    assert isinstance(character.sheet, FifthSheet)
    held = next((each.held for each in character.own_counters if each.name == HIT_DICE), 0)
    return min(held, len(character.sheet.hit_die_sizes))


def concentration_dc(damage: Damage) -> int:
    return max(damage.total // 2, 10)


def with_rolled_hit_points(sheet: FifthSheet, roll: Callable[[Pool], int]) -> FifthSheet:
    try:
        pool = Pool(dice_terms(Phrase(sheet.hit_dice)))
    except Refusal:  # The sheet gives no Hit Dice.
        return sheet
    return replace(sheet, hit_points=max(roll(pool), 1)) if pool.has_dice else sheet
