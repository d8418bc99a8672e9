"""What dice notation means. `str()` of any part is notation that reads back the same."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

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


class Dice(Value, frozen=True):
    count: int
    sides: int
    """`FUDGE` for Fudge dice. A d0 has no sides either, but its count is 0: it is never thrown."""
    kept: int
    text: str
    keep_highest: bool = True
    explodes: bool = False
    """A die that shows its highest face is thrown again, and the throws add up as one die."""
    reroll: int | None = None
    """A face that is thrown again."""
    reroll_once: bool = False
    digits: int = 0
    """How many d6 are read as the digits of one die: 2 for a d66, and 0 for an ordinary die."""

    def __str__(self) -> str:
        return self.text

    @property
    def faces(self) -> Sequence[int]:
        """From the lowest to the highest."""
        return _digit_faces(self.digits) if self.digits else faces(self.sides)

    def can_show(self, face: int) -> bool:
        return face != self.reroll or self.reroll_once

    @property
    def open_ended(self) -> bool:
        return self.explodes and self.sides != FUDGE and self.kept > 0 and self.can_show(self.sides)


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


Expression = Number | Dice | Labelled | Sum | Product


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
