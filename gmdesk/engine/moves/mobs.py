"""Who makes up a mob, and what it is called. Its members share one place and one turn."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain, product
from string import ascii_uppercase

from gmdesk.base.errors import Refusal
from gmdesk.engine.sheets.things import plural
from gmdesk.engine.state.character import Character, family


def usual_name(members: Sequence[Character]) -> str:
    """`Cultists`, if that is what most of them are."""
    if pc := next((each for each in members if each.pc), None):
        raise Refusal(f"{pc.name} is a PC, and keeps a turn of their own.")
    kin, count = Counter(family(each.name) for each in members).most_common(1)[0]
    return plural(kin) if 2 * count > len(members) else f"{kin}-and-company"


def possessive(mob: str) -> str:
    return f"the {mob}’" if mob.endswith("s") else f"the {mob}’s"


def free_name(members: Sequence[Character], taken: Container[str]) -> str:
    """A second mob of cultists is `Cultists-B`: one word to type, and no number to misread."""
    usual = usual_name(members)
    letters = chain(ascii_uppercase[1:], map("".join, product(ascii_uppercase, repeat=2)))
    names = chain([usual], (f"{usual}-{letter}" for letter in letters))
    return next(name for name in names if name not in taken)
