"""Which dice a player is to throw, and whether the faces that they send fit those."""

from collections.abc import Iterator, Sequence
from random import Random

from gmdesk import dice
from gmdesk.base.errors import Refusal
from gmdesk.desk.players.requests import Declined, Request
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.dice_source import DiceSource, TypedDice, as_typed
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import RollToMake, Throw
from gmdesk.engine.state.rules import Rules

BAD_FACES = "Those faces do not fit {}. Give one for each die in order, then any that rolled again."
ROLLS_AGAIN = "That roll goes again. Roll once more, and add each new die with “+ die”."
BAD_TOTAL = "That total cannot come from {}."
FACES_OR_TOTAL = "Give the faces or the total, and not both."
ONLY_FACES = "One total will not do for {}. Give each die."
NO_DICE = "That takes no dice of yours."


def own_rolls(
    rules: Rules, entry: Entry, made: Sequence[tuple[str, Roll]], seat: str
) -> tuple[RollToMake, ...]:
    """Those of a rehearsal. What follows from an attempt depends on how that goes, so it is not
    among them."""
    attempts, others = list[Roll](), list[Roll]()
    for result in (each for each in entry.results if not each.forced_by):
        if result.who in (seat, "") and result.purpose != "tie-break":
            is_an_attempt = result.who and rules.roll_kind(result.purpose).is_attempt
            (attempts if is_an_attempt else others).append(result.roll)
    own = attempts or others
    return tuple(
        RollToMake(key, roll.pool)
        for key, roll in made
        if roll.pool.sizes and any(roll is each for each in own)
    )


def names_of(rolls: Sequence[RollToMake]) -> tuple[str, ...]:
    return tuple(dice.die_name(sides) for each in rolls for sides in each.pool.sizes)


def throws_for(rolls: Sequence[RollToMake], request: Request) -> tuple[Throw, ...]:
    """Nothing, if the request leaves its dice to the desk."""
    faces, total = request.faces, request.total
    if not faces and total is None:
        return ()
    if not rolls:
        raise Declined(NO_DICE)
    if faces and total is not None:
        raise Declined(FACES_OR_TOTAL)
    all_dice, source = ", ".join(each.pool.bare_notation for each in rolls), DiceSource(Random(0))
    if total is not None and (rolls[1:] or _has_several_types(rolls[0])):
        raise Declined(ONLY_FACES.format(all_dice))
    given = _parted(rolls, faces) if faces else iter([TypedDice(total=total)])
    try:
        for roll, typed in zip(rolls, given, strict=True):
            source.roll_aside(roll.key, roll.pool, typed)
    except Refusal as refusal:
        # One good face for each die can fail only for want of more.
        why = ROLLS_AGAIN if len(faces) == len(names_of(rolls)) else BAD_FACES
        raise Declined((why if faces else BAD_TOTAL).format(all_dice)) from refusal
    return tuple(source.throws)


def _has_several_types(roll: RollToMake) -> bool:
    """Of damage, each of which its target may take in its own way."""
    labels = {each.label for each in roll.pool.terms if each.has_dice}
    return roll.key.startswith("damage") and len(labels) > 1


def _parted(rolls: Sequence[RollToMake], faces: tuple[int, ...]) -> Iterator[TypedDice]:
    """The last roll gets any that are left over, for dice that roll again."""
    sizes = [sides for each in rolls for sides in each.pool.sizes]
    for number, (sides, face) in enumerate(zip(sizes, faces, strict=False), 1):
        if face not in dice.faces(sides) and (sides, face) != (10, 0):
            raise Declined(f"Die {number} is a {dice.die_name(sides)}, which cannot show {face}.")
    if len(faces) < len(sizes):
        names = ", ".join(names_of(rolls))
        raise Declined(f"Die {len(faces) + 1} is missing. The dice are {names}.")
    typed = [*map(as_typed, sizes, faces), *faces[len(sizes) :]]
    for each in rolls[:-1]:
        yield TypedDice(tuple(typed[: len(each.pool.sizes)]))
        del typed[: len(each.pool.sizes)]
    yield TypedDice(tuple(typed))


def spelled(throws: Sequence[Throw]) -> str:
    """For the GM: `rolled 17 / 3 4`, or `total 12`."""
    if throws and throws[0].total is not None:
        return f"total {throws[0].total}"
    groups = (" ".join(dice.face_text(*face) for face in each.faces) for each in throws)
    return f"rolled {' / '.join(groups)}" if throws else ""
