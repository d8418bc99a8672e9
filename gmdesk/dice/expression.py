"""What dice notation means. `str()` of any part is notation that reads back the same."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from gmdesk.base.values import Value


class Number(Value, frozen=True):
    value: int
    percent: bool = False

    def __str__(self) -> str:
        return f"{self.value}%" if self.percent else str(self.value)


class Dice(Value, frozen=True):
    count: int
    sides: int
    kept: int
    text: str
    keep_highest: bool = True
    explodes: bool = False
    """A die that shows its highest face is thrown again, and the throws add up as one die."""
    reroll: int = 0
    """A face that is thrown again; 0 for none."""
    reroll_once: bool = False
    digits: int = 0
    """How many d6 are read as the digits of one die: 2 for a d66, and 0 for an ordinary die."""

    def __str__(self) -> str:
        return self.text

    @property
    def faces(self) -> Sequence[int]:
        """From the lowest to the highest, which is `sides`."""
        return _digit_faces(self.digits) if self.digits else range(1, self.sides + 1)

    def can_show(self, face: int) -> bool:
        return face != self.reroll or self.reroll_once

    @property
    def open_ended(self) -> bool:
        return self.explodes and self.kept > 0 and self.can_show(self.sides)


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
