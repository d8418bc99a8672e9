"""What dice notation means. `str()` of any part is notation that reads back the same."""

from collections.abc import Iterator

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

    def __str__(self) -> str:
        return self.text

    def can_show(self, face: int) -> bool:
        return face != self.reroll or self.reroll_once

    @property
    def open_ended(self) -> bool:
        return self.explodes and self.kept > 0 and self.can_show(self.sides)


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
    """The dice that would be thrown, in the order written."""
    match expression:
        case Dice(count=count) if count:
            yield expression
        case Labelled(inner):
            yield from dice_in(inner)
        case Sum(parts) | Product(parts):
            for _, part in parts:
                yield from dice_in(part)
