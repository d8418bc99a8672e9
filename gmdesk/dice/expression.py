"""What dice notation means. `str()` of any part is notation that reads back the same."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import inf

from gmdesk.base.values import Value

FUDGE = 0
"""Stands for the sides of a Fudge die, which shows -1, 0 or 1. It is not the highest face."""


def faces(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "dF" if sides == FUDGE else f"d{sides}"


def face_text(sides: int, face: int) -> str:
    return "-0+"[face + 1] if sides == FUDGE else str(face)


class Number(Value, frozen=True):
    value: int
    percent: bool = False

    def __str__(self) -> str:
        return f"{self.value}%" if self.percent else str(self.value)


class Range(Value, frozen=True):
    """The numbers that `>=8`, `<=2` or `=6` picks out."""

    low: float = -inf
    high: float = inf

    def __contains__(self, number: int) -> bool:
        return self.low <= number <= self.high

    def among(self, faces: Sequence[int]) -> Sequence[int]:
        return faces[bisect_left(faces, self.low) : bisect_right(faces, self.high)]

    @property
    def ends(self) -> list[int]:
        return [int(end) for end in (self.low, self.high) if abs(end) < inf]


NO_FACES = Range(inf, -inf)


class Tally(Value, frozen=True):
    """Successes are counted, less any failures, in place of adding up."""

    success: Range
    failure: Range = NO_FACES

    def score(self, value: int) -> int:
        return (value in self.success) - (value in self.failure)

    @property
    def ends(self) -> list[int]:
        return self.success.ends + self.failure.ends


class Dice(Value, frozen=True):
    count: int
    sides: int
    """`FUDGE` for Fudge dice. A d0 has no sides either, but its count is 0: it is never thrown."""
    kept: int
    text: str
    keep_highest: bool = True
    explode: Range = NO_FACES
    """A die that shows one of these is thrown again. Its throws are kept or dropped as one."""
    compounds: bool = False
    """A tally judges the sum of a die's throws, and not each of them."""
    penetrates: bool = False
    """Each throw after the first is worth one less."""
    reroll: Range = NO_FACES
    """Faces that are discarded, and thrown again."""
    reroll_once: bool = False
    tally: Tally | None = None
    digits: int = 0
    """How many d6 are read as the digits of one die: 2 for a d66, and 0 for an ordinary die."""

    def __str__(self) -> str:
        return self.text

    @property
    def faces(self) -> Sequence[int]:
        """From the lowest to the highest."""
        return _digit_faces(self.digits) if self.digits else faces(self.sides)

    @property
    def plain(self) -> bool:
        """Each die is thrown once, and is worth what it shows."""
        return self.explode is NO_FACES and self.reroll is NO_FACES and not self.tally

    @property
    def tally_of_sums(self) -> Tally | None:
        """A tally that must wait until each die is added up, and the dice are ranked."""
        return self.tally if self.compounds or self.kept < self.count else None

    def worth(self, face: int, *, first: bool) -> int:
        """What one throw adds to its die."""
        value = face - 1 if self.penetrates and not first else face
        return self.tally.score(value) if self.tally and not self.tally_of_sums else value

    def ways_to_show(self, faces: Sequence[int]) -> int:
        """In how many equally likely ways a throw ends on one of `faces`, after any reroll."""
        if self.reroll is NO_FACES:
            return len(faces)
        standing = len(faces) - len(self.reroll.among(faces))
        if not self.reroll_once:
            return standing
        return standing * len(self.faces) + len(self.reroll.among(self.faces)) * len(faces)

    @property
    def telling_faces(self) -> list[int]:
        """Those that can show at an end of a range. Any other acts like its neighbours."""
        faces = self.faces
        if not self.digits:
            ends = [faces[0], faces[-1], *self.explode.ends, *self.reroll.ends]
            ends += self.tally.ends if self.tally else []
            near = {end + step for end in ends for step in (-1, 0, 1, 2)}
            faces = [face for face in near if face in faces]
        return [face for face in faces if self.reroll_once or face not in self.reroll]


@cache
def _digit_faces(digits: int) -> tuple[int, ...]:
    return tuple(int("".join(face)) for face in product("123456", repeat=digits))


class Labelled(Value, frozen=True):
    inner: "Expression"
    label: str

    def __str__(self) -> str:
        return f"{bracketed(self.inner, str(self.inner))}[{self.label}]"


class Sum(Value, frozen=True):
    terms: tuple[tuple[int, "Expression"], ...]
    """Each with its sign, 1 or -1."""

    def __str__(self) -> str:
        return self.spell([str(term) for _, term in self.terms])

    def spell(self, parts: list[str]) -> str:
        return "".join(
            ("+" if sign > 0 else "-") + (f"({part})" if isinstance(term, Sum) else part)
            for (sign, term), part in zip(self.terms, parts, strict=True)
        ).removeprefix("+")


class Product(Value, frozen=True):
    factors: tuple[tuple[str, "Expression"], ...]
    """Each with its operator, `*` or `/`, applied to 1 from the left."""

    def __str__(self) -> str:
        return self.spell([str(factor) for _, factor in self.factors])

    def spell(self, parts: list[str]) -> str:
        pairs = zip(self.factors, parts, strict=True)
        return "".join(operator + bracketed(factor, part) for (operator, factor), part in pairs)[1:]


class Group(Value, frozen=True):
    """Rolls in braces, each of which is kept, dropped or counted by its total."""

    members: tuple["Expression", ...]
    kept: int
    suffixes: str = ""
    keep_highest: bool = True
    tally: Tally | None = None

    def __str__(self) -> str:
        return self.spell([str(member) for member in self.members])

    def spell(self, parts: list[str]) -> str:
        return f"{{{','.join(parts)}}}{self.suffixes}"

    @property
    def count(self) -> int:
        return len(self.members)


Expression = Number | Dice | Labelled | Sum | Product | Group


def bracketed(expression: Expression, text: str) -> str:
    return f"({text})" if isinstance(expression, Sum | Product) else text


def dice_in(expression: Expression) -> Iterator[Dice]:
    """The dice that would be thrown, in the order written. A d66 is thrown as two d6."""
    for dice in written_dice(expression):
        if dice.digits:
            count = dice.count * dice.digits
            yield Dice(count, 6, count, f"{count}d6")
        else:
            yield dice


def written_dice(expression: Expression) -> Iterator[Dice]:
    match expression:
        case Dice(count=count) if count:
            yield expression
        case Labelled(inner):
            yield from written_dice(inner)
        case Sum(parts) | Product(parts):
            for _, part in parts:
                yield from written_dice(part)
        case Group(members):
            for member in members:
                yield from written_dice(member)
