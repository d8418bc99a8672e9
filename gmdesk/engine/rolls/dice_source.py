"""The one source of faces: typed dice first, then those that a fixed command had, then chance."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from math import ceil
from random import Random

from gmdesk import dice
from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.base.text import counted
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.rolls.odds import totals
from gmdesk.engine.rolls.pool import Pool, Roll, roll
from gmdesk.engine.rolls.result import Throw

DOUBLE_ZERO = -100
"""Stands for a typed `00`, which is 100 on a d% and nothing on any other die."""

PLUS, MINUS = -101, -102
"""Stand for a typed `+` and `-`. Among other dice than Fudge dice, a `+` only parts two faces."""
_FUDGE_FACES = {PLUS: 1, 0: 0, MINUS: -1}
_AS_TYPED = {DOUBLE_ZERO: "00", PLUS: "+", MINUS: "-"}

Pick = Callable[[int], tuple[str, int] | None]
"""An earlier face for a die of so many sides, with who rolled it. None if none fits."""
AfterACall = Callable[[str, Pool, Callable[[Pool], Roll]], Roll]
"""For a pool that has gained something since its total was called. It is given the roll's key, the
pool, and what takes the call for the pool as it was."""
_PLAIN = re.compile(r"[0-9d%+]+")
_IF_RIGHT = "if the total is right"


class TypedDice(Value, frozen=True):
    """What the table rolled for one of a command's rolls."""

    faces: tuple[int, ...] = ()
    total: int | None = None
    botch: bool = False
    places: tuple[int, ...] = ()
    """Where each number stands in the typed line."""

    @property
    def at(self) -> int | None:
        return self.places[0] if self.places else None


class FaceOfAD6(Refusal):
    """A d2 or a d3 is rolled with a d6, whose own face was typed."""

    def __init__(self, sides: int, typed: int, at: int | None) -> None:
        self.face = ceil(typed * sides / 6)
        super().__init__(f"A d{sides} cannot show {typed}. On a d6, {typed} is {self.face}.", at)

    def mended(self, line: str) -> Refusal:
        if self.at is None:
            return self
        again = f"{line[: self.at]}{self.face}{line[self.at + 1 :]}"
        return Refusal(str(self), self.at, [Suggestion("With that face:", again.strip())])


class DiceSource:
    def __init__(
        self,
        random: Random,
        given: Sequence[TypedDice | None] = (),
        earlier: Sequence[Throw] = (),
        *,
        force: bool = False,
        binding: bool = False,
        trusting: bool = False,
    ) -> None:
        """`given` has one item for each roll with dice, in order; None leaves one to the desk.

        With `binding`, what the table rolled `earlier` must fit as it is, or the roll is refused.
        With `trusting`, an earlier total stands even if the dice could not make it.
        """
        self._random = random
        self._given = deque(given)
        self._earlier = earlier
        self._force = force
        self._binding, self._trusting = binding, trusting
        self.throws: list[Throw] = []
        self.rolls: list[tuple[str, Roll]] = []
        """Each with its key."""
        self.after_a_call: AfterACall | None = None

    @property
    def has_typed_dice(self) -> bool:
        return any(self._given)

    @property
    def groups_left(self) -> int:
        """How many of the typed groups, empty ones included, no roll has taken yet."""
        return len(self._given)

    def holds(self, key: str) -> bool:
        """Whether the next roll's dice have already fallen."""
        return bool(self._given and self._given[0]) or self.fell_earlier(key)

    def roll(self, key: str, pool: Pool, given: TypedDice | None = None) -> Roll:
        """One of the command's rolls. It takes the next typed group, unless it has its own."""
        if (pool.has_dice or pool.partial) and self._given:
            queued = self._given.popleft()
            if given and queued:
                raise Refusal("This roll is given twice. Keep one of them.", queued.at)
            given = given or queued
        return self.roll_aside(key, pool, given)

    def roll_aside(self, key: str, pool: Pool, given: TypedDice | None = None) -> Roll:
        """A roll that takes no group of `rolled` or `total`."""
        if given is None and self._binding and (pool.has_dice or pool.partial):
            given = self._rolled_at_the_table(key)
        earlier = (each.total for each in self._earlier if each.key == key)
        if self.after_a_call and (given.total if given else next(earlier, None)) is not None:
            made = self.after_a_call(key, pool, lambda own: self._throw(key, own, given))
        else:
            made = self._throw(key, pool, given)
        self.rolls.append((key, made))
        return made

    def _throw(self, key: str, pool: Pool, given: TypedDice | None) -> Roll:
        if given is None:
            return self._from_earlier(key, pool)
        if given.total is None:
            return self._from_faces(key, pool, given)
        try:
            result = called(pool, given.total, botch=given.botch, force=self._force)
        except Refusal as refusal:
            refusal.at = given.at
            raise
        self.throws.append(Throw(key, "table", total=given.total, botch=given.botch))
        return result

    def fell_earlier(self, key: str) -> bool:
        return any(throw.key == key for throw in self._earlier)

    def set_aside(self) -> None:
        """For typed dice whose rolls turn out not to be needed."""
        self._given.clear()

    def carry_over(self) -> None:
        """Keeps the dice of rolls that a `fix` has left out, in case another brings them back."""
        made = {throw.key for throw in self.throws}
        self.throws += [throw for throw in self._earlier if throw.key not in made]

    def skip_gap(self) -> None:
        """Passes over an empty group that was left for a roll which turns out to have no dice."""
        if len(self._given) > 1 and self._given[0] is None:
            self._given.popleft()

    def require_empty(self) -> None:
        if left := next((given for given in self._given if given), None):
            rolls = counted(len({throw.key for throw in self.throws}), "roll")
            raise Refusal(
                f"These dice are left over: this takes {rolls}. A fixed number or a d0 is no roll.",
                left.at,
            )

    def _rolled_at_the_table(self, key: str) -> TypedDice | None:
        throws = [throw for throw in self._earlier if throw.key == key]
        if len(throws) != 1 or throws[0].source != "table":
            return None
        faces = (as_typed(*each) for each in throws[0].faces)
        return TypedDice(tuple(faces), throws[0].total, throws[0].botch)

    def _from_faces(self, key: str, pool: Pool, given: TypedDice) -> Roll:
        given = _with_percentiles_joined(pool, _with_digits_parted(pool, _with_signs(pool, given)))
        drawn: list[tuple[int, int]] = []

        def draw(sides: int) -> int:
            index = len(drawn)
            if index == len(given.faces):
                raise Refusal(
                    f"No face was given for a {dice.die_name(sides)} of {pool}."
                    " Give every die of a roll, any that is rolled again too, or none.",
                    given.places[-1] if given.places else None,
                )
            typed = given.faces[index]
            if (face := _face(typed, sides)) is None:
                if sides in (2, 3) and sides < typed <= 6:
                    raise FaceOfAD6(sides, typed, given.places[index] if given.places else None)
                raise Refusal(
                    f"A {dice.die_name(sides)} cannot show {_AS_TYPED.get(typed, typed)}."
                    + (" Type +, 0 or -." if sides == dice.FUDGE else f" The dice are {pool}."),
                    given.places[index] if given.places else None,
                )
            drawn.append((sides, face))
            return face

        result = roll(pool, draw)
        if len(drawn) < len(given.faces):
            raise Refusal(
                f"{pool} takes {counted(len(drawn), 'face')}, not {len(given.faces)}."
                " A “/” goes between one roll and the next.",
                given.places[len(drawn)] if given.places else None,
            )
        self.throws.append(Throw(key, "table", tuple(drawn)))
        return result

    def _from_earlier(self, key: str, pool: Pool) -> Roll:
        throws = [throw for throw in self._earlier if throw.key == key]
        for throw in throws:
            if throw.total is not None and (
                self._trusting or pool.partial or can_total(pool, throw.total)
            ):
                self.throws.append(throw)
                return called(pool, throw.total, botch=throw.botch, force=True)
        if len(throws) == 1 and _same_count_of_other_dice(throws[0], pool):
            return self._rolled(key, pool, self._in_place(throws[0]))
        return self._rolled(key, pool, self._by_size(throws, pool))

    def _in_place(self, throw: Throw) -> Pick:
        """A rating has changed, so each face stays with the term that it was rolled for."""
        earlier = deque(throw.faces)

        def pick(sides: int) -> tuple[str, int] | None:
            if not earlier:
                return None
            size, face = earlier.popleft()
            numbered = dice.FUDGE not in (size, sides)
            fits = size == sides or (throw.source == "table" and numbered and face <= sides)
            return (throw.source, face) if fits else None

        return pick

    def _by_size(self, throws: list[Throw], pool: Pool) -> Pick:
        spare: dict[int, deque[tuple[str, int]]] = defaultdict(deque)
        for throw in throws:
            for sides, face in throw.faces:
                spare[sides].append((throw.source, face))
        # A face that the table rolled fits any die that can show it. One that the desk rolled
        # fits only a die of its own size: on a larger one it would not be a fair throw.
        sizes = set(pool.sizes) if spare else set()
        loose = [
            face
            for sides, faces in spare.items()
            for source, face in faces
            if source == "table" and sides not in sizes and sides != dice.FUDGE
        ]

        def pick(sides: int) -> tuple[str, int] | None:
            if spare[sides]:
                return spare[sides].popleft()
            if face := next((each for each in loose if each <= sides), 0):
                loose.remove(face)
                return "table", face
            return None

        return pick

    def _rolled(self, key: str, pool: Pool, pick: Pick) -> Roll:
        drawn: dict[str, list[tuple[int, int]]] = {"desk": [], "table": []}

        def draw(sides: int) -> int:
            source, face = pick(sides) or ("desk", random_face(self._random, sides))
            drawn[source].append((sides, face))
            return face

        result = roll(pool, draw)
        if drawn["table"]:
            self.throws.append(Throw(key, "table", tuple(drawn["table"])))
        if drawn["desk"]:
            self.throws.append(Throw(key, "desk", tuple(drawn["desk"])))
        return result


def as_typed(sides: int, face: int) -> int:
    """A face, as `TypedDice` has it."""
    signs = {each: sign for sign, each in _FUDGE_FACES.items()}
    return signs[face] if sides == dice.FUDGE else face


def random_face(random: Random, sides: int) -> int:
    faces = dice.faces(sides)
    return faces[random.randrange(len(faces))]


def _face(typed: int, sides: int) -> int | None:
    if sides == dice.FUDGE:
        return _FUDGE_FACES.get(typed)
    if (typed, sides) in ((DOUBLE_ZERO, 100), (0, 10)):
        return sides
    return typed if 1 <= typed <= sides else None


def _with_signs(pool: Pool, given: TypedDice) -> TypedDice:
    """Only the pool can tell `3+4` from two Fudge faces, or `00` from two blank ones."""
    fudge = dice.FUDGE in pool.sizes
    meanings = {DOUBLE_ZERO: (0, 0)} if fudge and 100 not in pool.sizes else {}
    faces: list[int] = []
    places: list[int] = []
    for index, typed in enumerate(given.faces):
        for face in () if typed == PLUS and not fudge else meanings.get(typed, (typed,)):
            faces.append(face)
            places += given.places[index : index + 1]
    return replace(given, faces=tuple(faces), places=tuple(places))


def _same_count_of_other_dice(throw: Throw, pool: Pool) -> bool:
    sizes = [sides for sides, _ in throw.faces]
    return len(sizes) == len(pool.sizes) and sorted(sizes) != sorted(pool.sizes)


def _with_digits_parted(pool: Pool, given: TypedDice) -> TypedDice:
    """A lone d66 may be given as it is read out: `35` for `3 5`."""
    rolled = [term for term in pool.terms if term.has_dice]
    if len(given.faces) != 1 or len(rolled) != 1 or not rolled[0].has_digits:
        return given
    digits = str(given.faces[0])
    if len(digits) != len(pool.sizes) or not digits.isdigit():
        return given
    return replace(given, faces=tuple(map(int, digits)), places=given.places * len(digits))


def _with_percentiles_joined(pool: Pool, given: TypedDice) -> TypedDice:
    """A d% lies on the table as two dice, tens and units: `5 9`, or `50 9`, is 59.

    Only the count of faces can tell that from two rolls, so the pool must have a fixed count.
    """
    sizes = pool.sizes
    percentiles = sizes.count(100)
    if not percentiles or pool.may_run_on or len(given.faces) != len(sizes) + percentiles:
        return given
    rerolls = (each.reroll for term in pool.terms for each in dice.dice_in(term.expression))
    if any(reroll.low < reroll.high for reroll in rerolls):
        return given
    faces: list[int] = []
    places: list[int] = []
    index = 0
    for sides in sizes:
        face = given.faces[index]
        places += given.places[index : index + 1]
        if sides == 100:
            index += 1
            face = _percentile(face, given.faces[index], places[-1] if places else None)
        faces.append(face)
        index += 1
    return replace(given, faces=tuple(faces), places=tuple(places))


def _percentile(tens: int, units: int, at: int | None) -> int:
    tens = 0 if tens == DOUBLE_ZERO else tens * 10 if tens < 10 else tens
    if tens not in range(0, 100, 10) or units not in range(10):
        raise Refusal("A d% is one number, or its tens die and then its units die: 5 9.", at)
    return tens + units or 100


def called(pool: Pool, total: int, *, botch: bool, force: bool) -> Roll:
    low, high = pool.bounds()
    if pool.leeway and not force and not low - pool.leeway <= total <= high + pool.leeway:
        raise Objection(f"{pool} totals {low} to {high}, and {total} is far from that.", _IF_RIGHT)
    force = force or (pool.partial and not botch)
    botch_bounds = pool.botch_bounds()
    if not force and not low <= total <= high:
        reach = f"{low} or more" if high == float("inf") else f"{low} to {high}"
        raise Objection(f"{pool} totals {reach}, not {total}.", _IF_RIGHT)
    if not force and not can_total(pool, total):
        why = ": those dice would have rolled again" if pool.may_run_on else ""
        raise Objection(f"{pool} cannot total {total}{why}.", _IF_RIGHT)
    if botch and not force and not (botch_bounds and botch_bounds[0] <= total <= botch_bounds[1]):
        raise Objection(f"{pool} cannot botch with a total of {total}.", "if it did")
    # With plain dice only ones make the lowest total, whether or not the player says so.
    return Roll(pool, total, botch=botch or bool(_plain(pool) and botch_bounds and total == low))


def can_total(pool: Pool, total: int) -> bool:
    """Dice that roll again or are multiplied leave gaps between their least and their most."""
    low, high = pool.bounds()
    if not low <= total <= high:
        return False
    if _plain(pool) and not pool.rolls_again and not any(t.has_digits for t in pool.terms):
        return True
    try:
        return bool(totals(pool, Effort(Effort.QUICK), total + 1).weights.get(total))
    except TooCostly:
        # The player has seen the dice, and the table should not wait while we doubt them.
        return True


def _plain(pool: Pool) -> bool:
    return all(_PLAIN.fullmatch(term.notation) and not term.floor for term in pool.terms)
