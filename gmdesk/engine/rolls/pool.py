"""A pool is what gets rolled; a roll is a pool with its faces."""

import re
from collections.abc import Callable, Sequence

from gmdesk import dice
from gmdesk.base.spans import AnyText, Span, span
from gmdesk.base.values import Value, replace

Bounding = Callable[[dice.Expression], tuple[float, float]]


class Term(Value, frozen=True):
    notation: str
    label: str = ""
    sign: int = 1
    botches: bool = False
    """The roll is a botch when every die of every such term shows 1."""
    floor: int = 0
    """The least that it counts as, if that is not 0."""
    public_label: str = ""
    """What the players may hear it called. `label` may hold the GM's own words."""

    @staticmethod
    def number(number: int, name: str = "") -> "Term":
        """The players may hear its name."""
        return Term(str(abs(number)), name, -1 if number < 0 else 1, public_label=name)

    @property
    def expression(self) -> dice.Expression:
        return dice.parse(self.notation)

    @property
    def has_dice(self) -> bool:
        return any(dice.dice_in(self.expression))

    @property
    def has_digits(self) -> bool:
        """Some of its dice are read as digits, as a d66's are, and not added up."""
        return any(each.digits for each in dice.written_dice(self.expression))

    def counted(self, value: int) -> int:
        return self.sign * (max(value, self.floor) if self.floor else value)

    def bounds(self, of: Bounding = dice.bounds) -> tuple[float, float]:
        low, high = of(self.expression)
        if self.floor:
            low = max(low, self.floor)
        return (low, high) if self.sign > 0 else (-high, -low)


class Cost(Value, frozen=True):
    counter: str
    points: int
    reason: str
    """`story`, or one of the counter's `spendings`."""


class Pool(Value, frozen=True):
    terms: tuple[Term, ...] = ()
    again_from: int = 0
    """The first term is rolled again, and added, while it shows this natural or more."""
    again_each: bool = False
    """Each die of the first term is rolled again on its own when it shows its highest face."""
    private: bool = False
    """Something that the players do not know of has changed it, so they must not see its dice."""
    cost: Cost | None = None
    """What its roller pays before it is rolled."""
    remark: str = ""
    """Why its dice are as they are, for the GM alone."""
    hopeless: bool = False
    """It fails against any target, and the remark says why."""
    partial: bool = False
    """The table may know of bonuses that the sheet does not, so a called total is believed."""
    leeway: int = 0
    """How far outside its dice such a total may be. 0 is any distance."""
    uses_up: tuple[tuple[str, str], ...] = ()
    """The effects that end when it is rolled, each as its bearer's id and its name."""

    @property
    def aside(self) -> str:
        return f" ({self.remark})" if self.remark else ""

    def __str__(self) -> str:
        return self.spell([term.notation for term in self.terms]).text

    def spell(self, parts: Sequence[AnyText], *, labels: bool = True) -> Span:
        """`Might d10 + Swords d10`, with `parts` in place of the dice.

        Without `labels` it is `d10+d10`, and only a modifier keeps its name.
        """
        gap = " " if labels else ""
        pieces: list[AnyText] = []
        for term, part in zip(self.terms, parts, strict=True):
            if not labels and str(part) == "d0":
                continue
            if term.sign < 0:
                lead = f"{gap}-{gap}" if pieces else f"-{gap}"
            else:
                lead = f"{gap}+{gap}" if pieces else ""
            if term.label and (labels or not term.has_dice):
                lead += f"{term.label} "
            bracketed = term.sign < 0 and isinstance(term.expression, dice.Sum)
            pieces += (f"{lead}(", part, ")") if bracketed else (lead, part)
        return span(*pieces) or Span("0")

    @property
    def notation(self) -> str:
        """`d10+d10`: the notation alone, without ratings of d0."""
        bare = Pool(tuple(replace(term, label="") for term in self.terms))
        return bare.spell([term.notation for term in self.terms], labels=False).text

    @property
    def bare_notation(self) -> str:
        """Without even the labels inside its terms, which are the GM's."""
        return re.sub(r"\[[^\]]*\]", "", self.notation)

    @property
    def has_dice(self) -> bool:
        return any(term.has_dice for term in self.terms)

    @property
    def sizes(self) -> list[int]:
        """The sides of each die, in the order written."""
        kinds = (each for term in self.terms for each in dice.dice_in(term.expression))
        return [each.sides for each in kinds for _ in range(each.count)]

    @property
    def rolls_again(self) -> bool:
        return self.again_each or self.again_from > 0

    @property
    def may_run_on(self) -> bool:
        """A quick test. If not, its totals surely have an end."""
        return self.rolls_again or any("!" in term.notation for term in self.terms)

    def bounds(self, of: Bounding = dice.bounds) -> tuple[float, float]:
        ends = [term.bounds(of) for term in self.terms]
        high = float("inf") if self.rolls_again else sum(high for _, high in ends)
        return sum(low for low, _ in ends), high

    def botch_bounds(self) -> tuple[float, float] | None:
        """The totals that a botch can have, if the pool can botch."""
        if not any(term.botches and term.has_dice for term in self.terms):
            return None
        ends = [
            (term.counted(dice.all_ones(term.expression)[1]),) * 2
            if term.botches
            else term.bounds()
            for term in self.terms
        ]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    def without_botch(self) -> "Pool":
        return replace(self, terms=tuple(replace(term, botches=False) for term in self.terms))


class Roll(Value, frozen=True):
    pool: Pool
    rolled: int
    """The total before any bonus."""
    shown: tuple[str, ...] = ()
    """Each term with its faces. Empty when a player called only the total."""
    values: tuple[int, ...] = ()
    botch: bool = False
    bonus: int = 0
    """What was bought after the dice fell."""
    bonus_label: str = ""

    def __post_init__(self) -> None:
        # Reading a save runs this too, so a bad edit is reported with its file.
        if self.shown and not len(self.shown) == len(self.values) == len(self.pool.terms):
            raise ValueError("a roll’s faces do not match its dice")

    @property
    def total(self) -> int:
        return self.rolled + self.bonus

    @property
    def natural(self) -> int | None:
        """What its first term showed. A called total tells that only if the rest is fixed."""
        if self.values:
            return self.values[0]
        low, high = Pool(self.pool.terms[1:]).bounds()
        return self.rolled - int(low) if low == high else None


def roll(pool: Pool, draw: dice.Draw) -> Roll:
    """Draws faces in the order written, and those of dice that roll again after them all."""
    roller = dice.Roller(draw)
    values: list[int] = []
    shown: list[str] = []
    botching: list[int] = []
    for term in pool.terms:
        before = len(roller.faces)
        value, text = roller.roll(term.expression)
        if term.botches:
            botching += roller.faces[before:]
        if value < term.floor and term.floor:
            text += f"→{term.floor}"
        values.append(term.counted(value))
        shown.append(text)
    if pool.rolls_again:
        values[0], shown[0] = _again(pool, roller, values[0], shown[0])
    # The highest face of a Fudge die is 1, so a pool that has one never botches.
    botch = bool(botching) and max(botching) == 1 and dice.FUDGE not in pool.sizes
    return Roll(pool, sum(values), tuple(shown), tuple(values), botch)


def _again(pool: Pool, roller: dice.Roller, total: int, shown: str) -> tuple[int, str]:
    first = pool.terms[0].expression
    if pool.again_each:
        sides = Pool(pool.terms[:1]).sizes
        waiting = [
            size for size, face in zip(sides, roller.faces, strict=False) if 0 < face == size
        ]
        while waiting:
            size = waiting.pop(0)
            face, text = roller.roll(dice.parse(f"d{size}"))
            total, shown = total + face, f"{shown} + again {text}"
            if face == size:
                waiting.append(size)
    else:
        natural = total
        while natural >= pool.again_from:
            natural, text = roller.roll(first)
            total, shown = total + natural, f"{shown} + again {text}"
    return total, shown
