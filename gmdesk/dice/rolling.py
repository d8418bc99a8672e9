"""Rolling an expression, and showing its arithmetic."""

from collections.abc import Callable

from gmdesk.dice.expression import (
    Dice,
    Expression,
    Group,
    Labelled,
    Number,
    Product,
    Sum,
    Tally,
    bracketed,
    face_text,
)

Draw = Callable[[int], int]
"""Gives the face of a die with that many sides, or -1, 0 or 1 for `FUDGE`.

Random, seeded and typed dice all enter here.
"""
_MARKS = {1: "✓", 0: "", -1: "✗"}


class Roller:
    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self.faces: list[int] = []
        """What each throw showed, after any reroll. A Fudge die's + is 1."""

    def roll(self, expression: Expression) -> tuple[int, str]:
        """The total, and the expression with its faces written in: `2d6[3,4]+1`."""
        match expression:
            case Dice():
                return self._dice(expression)
            case Number(value):
                return value, str(expression)
            case Sum(terms):
                total, parts = 0, []
                for sign, term in terms:
                    value, shown = self.roll(term)
                    total += sign * value
                    parts.append(shown)
                return total, expression.spell(parts)
            case Labelled(inner, label):
                value, shown = self.roll(inner)
                return value, f"{bracketed(inner, shown)}[{label}]"
            case Product(factors):
                total, parts = 1, []
                for operator, factor in factors:
                    value, shown = self.roll(factor)
                    total = total * value if operator == "*" else total // value
                    parts.append(shown)
                return total, expression.spell(parts)
            case Group(members):
                values, parts = map(list, zip(*map(self.roll, members), strict=True))
                total = _settle(expression, expression.tally, values, parts)
                return total, expression.spell(parts)

    def _dice(self, dice: Dice) -> tuple[int, str]:
        if not dice.count:
            return 0, dice.text
        if dice.plain and not dice.digits:
            values = [self._draw(dice.sides) for _ in range(dice.count)]
            self.faces += values
            shown = [face_text(dice.sides, face) for face in values]
        else:
            values, shown = self._with_every_throw(dice)
        total = _settle(dice, dice.tally_of_sums, values, shown)
        return total, f"{dice.text}[{','.join(shown)}]"

    def _with_every_throw(self, dice: Dice) -> tuple[list[int], list[str]]:
        """Explosions are thrown after all the first throws."""
        throws = [self._throw(dice, first=True) for _ in range(dice.count)]
        values, shown = [value for _, value, _ in throws], [text for _, _, text in throws]
        for index, (face, _, _) in enumerate(throws):
            while face in dice.explode:
                face, value, text = self._throw(dice, first=False)
                values[index] += value
                shown[index] += f"+{text}"
        return values, shown

    def _throw(self, dice: Dice, *, first: bool) -> tuple[int, int, str]:
        """The face, what it is worth, and how that is written."""
        face, shown = self._face(dice), ""
        while face in dice.reroll and not (dice.reroll_once and shown):
            shown += f"{face}→"
            face = self._face(dice)
        self.faces += map(int, str(face)) if dice.digits else (face,)
        shown += face_text(dice.sides, face)
        if dice.penetrates and not first:
            shown += "-1"
        value = dice.worth(face, first=first)
        if dice.tally and not dice.tally_of_sums:
            shown += _MARKS[value]
        return face, value, shown

    def _face(self, dice: Dice) -> int:
        if dice.digits:
            return int("".join(str(self._draw(6)) for _ in range(dice.digits)))
        return self._draw(dice.sides)


def _settle(pool: Dice | Group, tally: Tally | None, values: list[int], shown: list[str]) -> int:
    """The total of what is kept. It marks in `shown` what is dropped, and what scores."""
    if pool.kept == len(values) and not tally:
        return sum(values)
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=pool.keep_highest)
    for index in ranked[pool.kept :]:
        shown[index] = f"({shown[index]})"
    total = 0
    for index in ranked[: pool.kept]:
        value = values[index]
        if tally:
            value = tally.score(value)
            shown[index] += _MARKS[value]
        total += value
    return total
