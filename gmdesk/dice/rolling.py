"""Rolling an expression, and showing its arithmetic."""

from collections.abc import Callable

from gmdesk.dice.expression import (
    Dice,
    Expression,
    Labelled,
    Number,
    Product,
    Sum,
    bracketed,
    face_text,
)

Draw = Callable[[int], int]
"""Gives the face of a die with that many sides, or -1, 0 or 1 for `FUDGE`.

Random, seeded and typed dice all enter here.
"""


class Roller:
    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self.faces: list[int] = []
        """What each die showed, after rerolls and before explosions. A Fudge die's + is 1."""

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

    def _dice(self, dice: Dice) -> tuple[int, str]:
        if not dice.count:
            return 0, dice.text
        throws = [self._throw(dice) for _ in range(dice.count)]
        values, shown = [face for face, _ in throws], [text for _, text in throws]
        if dice.digits:
            self.faces += [int(digit) for value in values for digit in str(value)]
        else:
            self.faces += values
        if dice.explodes:
            for index, (face, _) in enumerate(throws):
                while face == dice.sides:
                    face, text = self._throw(dice)
                    values[index] += face
                    shown[index] += f"+{text}"
        if dice.kept < dice.count:
            ranked = sorted(range(dice.count), key=values.__getitem__, reverse=dice.keep_highest)
            for index in ranked[dice.kept :]:
                values[index], shown[index] = 0, f"({shown[index]})"
        return sum(values), f"{dice.text}[{','.join(shown)}]"

    def _throw(self, dice: Dice) -> tuple[int, str]:
        face, discarded = self._face(dice), ""
        while face == dice.reroll and not (dice.reroll_once and discarded):
            discarded += f"{face}→"
            face = self._face(dice)
        return face, discarded + face_text(dice.sides, face)

    def _face(self, dice: Dice) -> int:
        if dice.digits:
            return int("".join(str(self._draw(6)) for _ in range(dice.digits)))
        return self._draw(dice.sides)
