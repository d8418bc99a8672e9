"""Numbered copies of a sheet: `Guard`, `Guard 2`, `Guard 3`."""

import re
from functools import lru_cache

from gmdesk.base.text import fold
from gmdesk.engine.game import Character, Game

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})")


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """`Guard 2` is one of the family `Guard`."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


@lru_cache(maxsize=1024)
def copy_number(name: str) -> int:
    """An unnumbered original counts as 1."""
    numbered = _NUMBERED.fullmatch(name)
    return int(numbered[2]) if numbered else 1


def is_one_of_a_kind(game: Game, one: Character) -> bool:
    """They bear their sheet's own name, and no copy of it has been seated after them."""
    highest = game.copies.get(fold(family(one.name)), 0)
    return one.name == one.sheet.name and highest <= copy_number(one.name)
