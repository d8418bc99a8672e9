"""What may follow dice or braces: keeping, rerolling, exploding and counting."""

import re
from collections.abc import Iterator
from math import inf

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.base.values import Value, replace
from gmdesk.dice.expression import FUDGE, NO_FACES, Dice, Expression, Group, Range, Tally

_COMPARISON = r"(?:[<>]=?|[=≤≥])\s*[0-9]+"
_NO_WORD = r"(?![a-ceg-jl-qs-wyz])"
"""Only another suffix, or an `x`, may touch one that has no number."""
_SUFFIX = (
    rf"(?:\s*(?:(?:ro|r|f)\s*(?:{_COMPARISON}|[0-9]+)"
    rf"|(?:kh|kl|k|dh|dl|ro|r)(?:\s*[0-9]+|{_NO_WORD})"
    rf"|!!?(?:p{_NO_WORD})?(?:[0-9]+|\s*{_COMPARISON})?"
    rf"|{_COMPARISON})"
    r"|d[0-9]+)"  # After a space, this would be another die.
)
SUFFIXES = re.compile(f"{_SUFFIX}+", re.IGNORECASE)
_PARTS = r"([a-z!]*)([<>=]*)([0-9]*)"
_KINDS = {"k": "keep", "d": "keep", "r": "reroll", "!": "explode", "f": "failure", "": "success"}
_LARGEST_COMPARED = 1_000_000_000


class _Suffix(Value, frozen=True):
    name: str
    sign: str
    number: str
    at: int

    def __str__(self) -> str:
        return self.name + self.sign + self.number

    @property
    def range(self) -> Range:
        number = int(self.number or 0)
        if number > _LARGEST_COMPARED:
            raise Refusal(f"A number stops at {_LARGEST_COMPARED:,}.", self.at)
        return Range(-inf if self.sign == "<=" else number, inf if self.sign == ">=" else number)


def dice_with(plain: Dice, written: str, at: int) -> Dice:
    """`at` is the place of the suffixes in the whole text."""
    suffixes = _by_kind(written, at)
    if plain.sides == FUDGE and plain.count and suffixes.keys() & {"reroll", "explode"}:
        raise Refusal("Fudge dice can be kept or counted, but not rerolled or exploded.", at)
    kept, highest = _keeping(suffixes, plain.count)
    text = plain.text + "".join(map(str, suffixes.values()))
    dice = replace(plain, text=text, kept=kept, keep_highest=highest, tally=_tally(suffixes))
    if reroll := suffixes.get("reroll"):
        dice = replace(dice, reroll=_faces(reroll, dice), reroll_once=reroll.name == "ro")
    if explode := suffixes.get("explode"):
        dice = replace(
            dice,
            explode=_faces(explode, dice) if explode.number else Range(dice.sides),
            compounds="!!" in explode.name,
            penetrates="p" in explode.name,
        )
    if dice.tally and dice.count:
        _check_tally(dice, dice.tally, suffixes)
    return dice


def group_with(members: tuple[Expression, ...], written: str, at: int) -> Group:
    suffixes = _by_kind(written, at)
    if misplaced := suffixes.get("reroll") or suffixes.get("explode"):
        raise Refusal(
            f"“{shortened(str(misplaced))}” goes on each die inside the braces.", misplaced.at
        )
    if suffixes and len(members) == 1:
        raise Refusal("Braces keep or count whole rolls, with commas between: {d8,d6}kh1.", at)
    kept, highest = _keeping(suffixes, len(members))
    return Group(members, kept, "".join(map(str, suffixes.values())), highest, _tally(suffixes))


def mean_throws(dice: Dice) -> float:
    if not dice.count:
        return 0
    faces = dice.faces
    ways = dice.ways_to_show(faces)
    ending = ways - dice.ways_to_show(dice.explode.among(faces))
    if not ending:
        return inf
    rerolled = len(dice.reroll.among(faces)) / len(faces)
    tries = 1 + rerolled if dice.reroll_once else 1 / (1 - rerolled)
    return dice.count * tries * ways / ending


def _by_kind(written: str, at: int) -> dict[str, _Suffix]:
    found: dict[str, _Suffix] = {}
    for suffix in _each(written, at):
        kind = _KINDS[suffix.name[:1]]
        if kind in found:
            raise Refusal(
                "Dice take at most one keep or drop, one reroll, one “!”, one count and one “f”.",
                suffix.at,
            )
        found[kind] = suffix
    return found


def _each(written: str, at: int) -> Iterator[_Suffix]:
    for found in re.finditer(_SUFFIX, written, re.IGNORECASE):
        text = "".join(found[0].lower().split()).replace("≤", "<=").replace("≥", ">=")
        name, sign, number = re.findall(_PARTS, text)[0]
        place = at + found.end() - len(found[0].lstrip())
        if sign in ("<", ">"):
            beyond = max(int(number) + (1 if sign == ">" else -1), 0)
            number, other = shortened(number), shortened(str(beyond))
            raise Refusal(
                f"Rollers disagree on “{sign}”. Write {name}{sign}={number} to include {number},"
                f" or {name}{sign}={other} to leave it out.",
                place,
            )
        if name.startswith("!") and re.search(r"[!p]\s", found[0], re.IGNORECASE):
            compared = shortened(sign + number)
            raise Refusal(
                f"Write {name}{compared} to explode on those faces,"
                f" or {compared}{name} to count them as successes.",
                place,
            )
        yield _Suffix(name, sign, number, place)


def _keeping(suffixes: dict[str, _Suffix], count: int) -> tuple[int, bool]:
    """How many are kept, and whether those are the highest."""
    if not (keep := suffixes.get("keep")):
        return count, True
    chosen = min(int(keep.number or 1), count)
    if keep.name == "d" and chosen == count:
        text = shortened(str(keep))
        raise Refusal(f"“{text}” would drop every die. To add a die, write +{text}.", keep.at)
    return chosen if keep.name[0] == "k" else count - chosen, keep.name in ("k", "kh", "d", "dl")


def _faces(suffix: _Suffix, dice: Dice) -> Range:
    if not suffix.range.among(range(1, dice.sides + 1)):
        name = suffix.name
        hint = f"such as {name}{dice.sides if name[0] == '!' else 1}."
        if name[0] == "!" and suffix.sign:
            hint += f" To count successes, write {suffix.sign}{suffix.number}{name}."
        raise Refusal(f"“{name}” needs a face of a d{dice.sides}, {hint}", suffix.at)
    return suffix.range


def _tally(suffixes: dict[str, _Suffix]) -> Tally | None:
    success, failure = suffixes.get("success"), suffixes.get("failure")
    if success:
        return Tally(success.range, failure.range if failure else NO_FACES)
    if failure:
        raise Refusal("“f” takes from a count of successes, as in 5d10>=8f1.", failure.at)
    return None


def _check_tally(dice: Dice, tally: Tally, suffixes: dict[str, _Suffix]) -> None:
    if dice.compounds:
        return
    if (explode := suffixes.get("explode")) and dice.tally_of_sums:
        raise Refusal("To keep and count dice that explode, add up each with “!!”.", explode.at)
    values = range(0, dice.sides + 1) if dice.penetrates else dice.faces
    for kind, picked in (("success", tally.success), ("failure", tally.failure)):
        if kind in suffixes and not picked.among(values):
            raise Refusal(
                f"No die of {dice} can be a {kind}. A target for the total follows vs.",
                suffixes[kind].at,
            )
    if len(tally.success.among(values)) == len(values) and "failure" not in suffixes:
        raise Refusal(
            f"Every die of {dice} would be a success. A target for the total follows vs.",
            suffixes["success"].at,
        )
    for face in dice.telling_faces if explode else ():
        worst = min(dice.worth(face, first=True), dice.worth(face, first=False))
        if face in dice.explode and worst < 0:
            raise Refusal("A face that explodes cannot be a failure.", suffixes["failure"].at)
