"""The arithmetic in a power's braces: `{8+up}d6`, `{level: 1=2, 9=3}`."""

import ast
import operator
import re
from collections.abc import Callable, Mapping

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened

_BRACES = re.compile(r"\{([^{}]{1,200})\}")
_TABLE = re.compile(r"(\w+): *((?:[0-9]{1,2} *= *[0-9]{1,4}(?:, *|$))+)")
_LARGEST = 9_999
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}


def filled(text: str, figures: Mapping[str, int]) -> str:
    """With a number for each pair of braces. `1d8+{mod}` may come to `1d8-1`."""
    text = _BRACES.sub(lambda found: str(_value(found[1].strip(), figures)), text)
    return re.sub(r"(?<=[0-9])\+0\b", "", text.replace("+-", "-").replace("--", "+"))


def _value(text: str, figures: Mapping[str, int]) -> int:
    try:
        if table := _TABLE.fullmatch(text):
            rows = (map(int, row.split("=")) for row in table[2].split(","))
            reached = [value for least, value in rows if least <= figures[table[1]]]
            return reached[-1] if reached else 0
        return _worked_out(ast.parse(text, mode="eval").body, figures)
    except (SyntaxError, KeyError, ValueError, ZeroDivisionError) as error:
        raise Refusal(
            f"“{{{shortened(text)}}}” cannot be worked out. It may name level, slot, up or mod."
        ) from error


def _worked_out(node: ast.expr, figures: Mapping[str, int]) -> int:
    match node:
        case ast.Constant(int(number)):
            value = number
        case ast.Name(name):
            value = figures[name]
        case ast.BinOp(left, sign, right):
            value = _OPERATORS[type(sign)](_worked_out(left, figures), _worked_out(right, figures))
        case ast.Call(ast.Name("min" | "max" as name), arguments, []):
            value = (min if name == "min" else max)(_worked_out(it, figures) for it in arguments)
        case _:
            raise ValueError
    if abs(value) > _LARGEST:
        raise ValueError
    return value
