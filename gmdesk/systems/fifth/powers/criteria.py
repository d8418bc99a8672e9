"""The tests of `if`, `against` and `while`: `undead`, `hp 100`, `my grappled`."""

import re
from fractions import Fraction

from gmdesk.base.text import fold
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import conditions_of, effects_called, is_immune
from gmdesk.systems.fifth.sheet import sheet_of
from gmdesk.systems.fifth.words import ABILITIES, SIZES

_SCORES = {each[:3].lower(): each for each in ABILITIES}
TEST = re.compile(
    rf"[0-9]{{1,4}}|(?:own )?(?:(?:hp|{'|'.join(_SCORES)}) [0-9]{{1,4}}|size (?:{'|'.join(SIZES)})"
    r"|cr (?:[0-9]{1,2}|1/[248])|(?!hp |size |cr )[a-z][a-z' -]{1,39})"
)


def passes(user: Character | None, target: Character, test: str) -> bool:
    word, _, rest = test.partition(" ")
    sheet = sheet_of(target)
    if test.isdigit():
        return test != "0"
    if word == "own":
        return user is not None and passes(user, user, rest)
    if word == "not":
        return not passes(user, target, rest)
    if word == "my":
        return any(user and each.source == user.id for each in effects_called(target, rest))
    if word == "immune":
        return is_immune(target, rest) or (rest, "immune") in (
            (each.type, each.level) for each in sheet.resiliences
        )
    if word == "size":
        size = fold(sheet.size).partition(" ")[0]
        return SIZES.index(size if size in SIZES else "medium") <= SIZES.index(rest)
    if word == "cr":
        return Fraction(sheet.challenge or sheet.level) <= Fraction(rest)
    if word in _SCORES:
        ability = _SCORES[word]
        return sheet.scores.get(ability, 10 + 2 * sheet.modifier(ability)) <= int(rest)
    if word == "hp" or test in ("hurt", "bloodied"):
        left, most = hit_points.of_body(target)
        return left <= (int(rest) if rest else most - 1 if test == "hurt" else most // 2)
    if test == "fooled":
        is_keen = re.search("blindsight|truesight", fold(sheet.senses))
        return not is_keen and "blinded" not in conditions_of(target)
    if test == "able":
        return "incapacitated" not in conditions_of(target)
    # A sheet that gives no type is a hero's, or an ordinary person's.
    kinds = re.findall(r"\w+", fold(sheet.type or "humanoid"))
    return test in (*kinds, *conditions_of(target)) or bool(effects_called(target, test))
