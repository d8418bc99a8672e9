"""Reading dice notation. Every refusal points at its place in the text."""

import re
from functools import lru_cache
from math import inf

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.dice.bounds import Bounds, bounds, combined
from gmdesk.dice.expression import FUDGE, Dice, Expression, Labelled, Number, Product, Sum

MOST_CHARACTERS = 1_000
MOST_DICE = 1_000
MOST_SIDES = 10_000
MOST_BRACKETS = 20
LARGEST_NUMBER = 1_000_000_000

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<dice>(?P<count>[0-9]*)\s*d\s*
            (?P<sides>[0-9]+|%|f(?=[kd][hl]|ro?(?![a-z])|(?![a-z])))
            (?P<suffixes>(?:\s*(?:(?:kh|kl|dh|dl|ro|r)(?:\s*[0-9]+|(?![a-ceg-jl-qs-z]))|!))*))
      | (?P<number>[0-9]+%?)
      | (?P<label>\[[^\]]*\])
      | (?P<sign>[-+−–])
      | (?P<operator>[*/×÷])
      | (?P<bracket>[()])
      | (?P<word>\w+|\S)
      | (?P<end>\Z)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = {"66": 2, "666": 3}
_SUFFIX = re.compile(r"(kh|kl|dh|dl|ro|r|!)([0-9]*)")


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"Dice notation stops at {MOST_CHARACTERS:,} characters.", MOST_CHARACTERS)
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = _TOKEN.finditer(text)
        self._dice = 0
        self._advance()

    def _advance(self) -> None:
        self._token = next(self._tokens)
        self._kind = self._token.lastgroup or "end"
        self._text = self._token[self._kind]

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
            operator, at = "*" if self._text in "*×" else "/", self._at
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
        elif self._text == "(":
            opened = self._at
            if depth == MOST_BRACKETS:
                raise Refusal(f"Brackets go at most {MOST_BRACKETS} deep.", opened)
            self._advance()
            atom = self._sum(depth + 1)
            if self._kind == "end":
                raise Refusal("This bracket is never closed.", opened)
            if self._text != ")":
                raise self._unexpected("a closing bracket")
        else:
            raise self._unexpected("dice or a number")
        self._advance()
        return atom

    def _read_dice(self) -> Dice:
        token = self._token
        count = int(token["count"] or 1)
        fudge = token["sides"].lower() == "f"
        sides = FUDGE if fudge else _sides(token["sides"])
        self._dice += count
        if self._dice > MOST_DICE:
            raise Refusal(f"A roll has at most {MOST_DICE:,} dice.", self._at)
        if sides > MOST_SIDES:
            raise Refusal(f"A die has at most {MOST_SIDES:,} sides.", token.start("sides"))
        text = "".join(self._text.lower().split()).replace("f", "F")
        count = count if sides or fudge else 0
        dice = Dice(count, sides, count, text, digits=_DIGITS.get(token["sides"], 0))
        if not token["suffixes"]:
            return dice
        suffixes = _SUFFIX.findall("".join(token["suffixes"].lower().split()))
        at = token.start("suffixes")
        if fudge and any(name in ("r", "ro", "!") for name, _ in suffixes):
            raise Refusal("Fudge dice can be kept or dropped, but not rerolled or exploded.", at)
        return _with_suffixes(dice, suffixes, at)

    def _unexpected(self, wanted: str) -> Refusal:
        if self._kind == "end":
            return Refusal(f"The roll ends where {wanted} should follow.", self._at)
        hint = f" A label goes in square brackets: [{shortened(self._text)}]."
        return Refusal(
            f"“{shortened(self._text)}” stands where {wanted} should."
            + (hint if self._text.isalpha() else ""),
            self._at,
        )


def _sides(written: str) -> int:
    """Percentile dice show 100 as 00, so `d00` is a d100, and `d000` a d1000."""
    if written == "%":
        return 100
    if len(written) > 1 and not written.strip("0"):
        return int(f"1{written}")
    return int(written)


def _with_suffixes(plain: Dice, suffixes: list[tuple[str, str]], at: int) -> Dice:
    count, sides, text = plain.count, plain.sides, plain.text
    kinds = ["k" if name[0] in "kd" else name[0] for name, _ in suffixes]
    if len(set(kinds)) < len(kinds):
        raise Refusal("Dice take one keep or drop, one reroll and one “!” at most.", at)
    kept, highest, reroll, once = count, True, None, False
    for name, number in suffixes:
        if name[0] == "r":
            reroll, once = int(number or 0), name == "ro"
            if not 1 <= reroll <= sides:
                raise Refusal(f"“{name}” needs a face of a d{sides}, such as {name}1.", at)
        elif name == "!" and number:
            raise Refusal("“!” takes no number: a die explodes on its highest face.", at)
        elif name != "!":
            chosen = min(int(number or 1), count)
            kept = chosen if name[0] == "k" else count - chosen
            highest = name in ("kh", "dl")
    dice = Dice(count, sides, kept, text, highest, "!" in kinds, reroll, once, plain.digits)
    # Two faces settle it: a reroll takes away only one, and an explosion only the highest.
    endings = [
        face for face in dice.faces[:2] if face <= sides - dice.explodes and dice.can_show(face)
    ]
    if count and not endings:
        raise Refusal(f"{text} could never end: every face is rolled again.", at)
    return dice
