"""Reading dice notation. Every refusal points at its place in the text."""

import re
from functools import lru_cache
from math import inf

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.dice.bounds import Bounds, bounds, combined
from gmdesk.dice.expression import FUDGE, Dice, Expression, Group, Labelled, Number, Product, Sum
from gmdesk.dice.suffixes import SUFFIXES, dice_with, group_with, mean_throws

MAX_CHARACTERS = 1_000
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_THROWS = 10_000
"""On average, with rerolls and explosions."""
MAX_BRACKETS = 20
LARGEST_NUMBER = 1_000_000_000

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<dice>(?P<count>[0-9]*)\s*d\s*
            (?P<sides>[0-9]+|%|f(?=[kd][hl]|(?:ro?|[kdx])(?![a-z])|(?![a-z])))
            (?P<suffixed>(?=\s*[kdrf!<>=≤≥]))?)
      | (?P<number>[0-9]+%?)
      | (?P<label>\[[^\]]*\])
      | (?P<sign>[-+−–])
      | (?P<operator>[*/×÷]|x(?=d[0-9%]|(?![a-z])))
      | (?P<bracket>[()])
      | (?P<word>\w+|\S)
      | (?P<end>\Z)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = {"66": 2, "666": 3}
_REPEAT = re.compile(r"\s*([0-9]+)x\s*((?:[0-9]*d|[({]).*)", re.IGNORECASE)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"Dice notation stops at {MAX_CHARACTERS:,} characters.", MAX_CHARACTERS)
    if text.isascii() and text.isdigit() and len(text) < 4:
        return Number(int(text))  # Most pools have a small bonus, which needs no parser.
    if repeat := _REPEAT.match(text):
        times, roll = shortened(repeat[1]), shortened(repeat[2])
        raise Refusal(
            f"To multiply, write {times}*{roll}. For separate rolls: roll {times}x {roll}",
            repeat.end(1),
        )
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._whole = text
        self._read_to = 0
        self._dice = 0
        self._throws = 0.0
        self._advance()

    def _advance(self) -> None:
        token = _TOKEN.match(self._whole, self._read_to)
        assert token
        self._token, self._read_to = token, token.end()
        self._kind = token.lastgroup or "end"
        self._text = token[self._kind]

    @property
    def _at(self) -> int:
        return self._token.start(self._kind)

    def whole(self) -> Expression:
        expression = self._sum(0)
        if self._kind != "end":
            raise self._unexpected("+, -, * or /")
        return expression

    def _sum(self, depth: int) -> Expression:
        first = self._product(depth)
        terms = [first.terms[0] if isinstance(first, Sum) and len(first.terms) == 1 else (1, first)]
        while self._kind == "sign":
            sign = 1 if self._text == "+" else -1
            self._advance()
            terms.append((sign, self._product(depth)))
        return Sum(tuple(terms)) if len(terms) > 1 else first

    def _product(self, depth: int) -> Expression:
        first = self._signed(depth)
        if self._kind != "operator":
            return first
        factors = [("*", first)]
        reach: Bounds = bounds(first)
        while self._kind == "operator":
            operator, at = "/" if self._text in "/÷" else "*", self._at
            self._advance()
            factor = self._signed(depth)
            low, high = bounds(factor)
            if operator == "/" and low <= 0 <= high:
                raise Refusal(f"This {'would' if low == high else 'could'} divide by zero.", at)
            reach = combined(reach, operator, (low, high))
            if any(LARGEST_NUMBER < abs(end) < inf for end in reach):
                raise Refusal(f"A product stops at {LARGEST_NUMBER:,}.", at)
            factors.append((operator, factor))
        return Product(tuple(factors))

    def _signed(self, depth: int) -> Expression:
        negative = False
        while self._kind == "sign":
            negative ^= self._text != "+"
            self._advance()
        atom = self._atom(depth)
        if self._kind == "label":
            if label := self._text[1:-1].strip():
                atom = Labelled(atom, label)
            self._advance()
        return Sum(((-1, atom),)) if negative else atom

    def _atom(self, depth: int) -> Expression:
        atom: Expression
        if self._kind == "dice":
            atom = self._read_dice()
        elif self._kind == "number":
            atom = Number(int(self._text.rstrip("%")), self._text.endswith("%"))
            if atom.value > LARGEST_NUMBER:
                raise Refusal(f"A number stops at {LARGEST_NUMBER:,}.", self._at)
        elif self._text in ("(", "{"):
            if depth == MAX_BRACKETS:
                raise Refusal(f"Brackets go at most {MAX_BRACKETS} deep.", self._at)
            read = self._read_bracket if self._text == "(" else self._read_group
            atom = read(depth + 1)
        else:
            raise self._unexpected("dice or a number")
        self._advance()
        return atom

    def _read_bracket(self, depth: int) -> Expression:
        opened = self._at
        self._advance()
        inner = self._sum(depth)
        if self._kind == "end":
            raise Refusal("This bracket is never closed.", opened)
        if self._text != ")":
            raise self._unexpected("a closing bracket")
        return inner

    def _read_group(self, depth: int) -> Group:
        opened = self._at
        members: list[Expression] = []
        while not members or self._text == ",":
            self._advance()
            members.append(self._sum(depth))
        if self._kind == "end":
            raise Refusal("This brace is never closed.", opened)
        if self._text != "}":
            raise self._unexpected("a comma or a closing brace")
        return group_with(tuple(members), *self._take_suffixes())

    def _take_suffixes(self) -> tuple[str, int]:
        """As they are written, and their place. The first screen seldom needs their module."""
        at = self._read_to
        found = SUFFIXES.match(self._whole, at)
        self._read_to = found.end() if found else at
        return self._whole[at : self._read_to], at

    def _read_dice(self) -> Dice:
        token = self._token
        count = int(token["count"] or 1)
        fudge = token["sides"].lower() == "f"
        sides = FUDGE if fudge else _sides(token["sides"])
        self._dice += count
        if self._dice > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE:,} dice.", self._at)
        if sides > MAX_SIDES:
            raise Refusal(f"A die has at most {MAX_SIDES:,} sides.", token.start("sides"))
        text = f"{token['count']}d{token['sides'].upper()}"
        count = count if sides or fudge else 0
        dice = Dice(count, sides, count, text, digits=_DIGITS.get(token["sides"], 0))
        if token["suffixed"] is None:
            return dice
        written, at = self._take_suffixes()
        dice = dice_with(dice, written, at)
        self._throws += mean_throws(dice)
        if self._throws == inf:
            raise Refusal(f"{dice} could never end: every face is rolled again.", at)
        if self._throws > MAX_THROWS:
            raise Refusal(
                f"{dice} is rolled again too often: a roll may average {MAX_THROWS:,} throws.", at
            )
        return dice

    def _unexpected(self, wanted: str) -> Refusal:
        if self._kind == "end":
            return Refusal(f"The roll ends where {wanted} should follow.", self._at)
        word, hint = shortened(self._text), ""
        if word.isalpha():
            hint = f" A label goes in square brackets, [{word}], or ends the line: # {word}"
        elif word in "<>=≤≥":
            hint = " Successes are counted straight after dice, as in 5d10>=8. A target follows vs."
        return Refusal(f"“{word}” stands where {wanted} should.{hint}", self._at)


def _sides(written: str) -> int:
    """Percentile dice show 100 as 00, so `d00` is a d100, and `d000` a d1000."""
    if written == "%":
        return 100
    if len(written) > 1 and not written.strip("0"):
        return int(f"1{written}")
    return int(written)
