"""Listing the library, or the part of it that some words describe: `undead cr 1-3`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import Facet
from gmdesk.library.library import Library
from gmdesk.library.shelf import Shelf, key_of

_NUMBER = r"[0-9]{1,6}/[1-9][0-9]{0,2}|[0-9]{0,6}\.[0-9]{1,6}|[0-9]{1,6}"
_RANGE = re.compile(rf"({_NUMBER})(?:[-–]({_NUMBER})|(\+))?")

Bounds = tuple[float, float]


class Listing(Value, frozen=True):
    name: str
    facets: tuple[str, ...]
    own: bool
    """The GM added it."""


def search(library: Library, typed: str) -> list[Listing]:
    """By name. Every word must start a word of the name, or of a facet that is no number."""
    facets = library.sheet_type.facets
    words, ranges = _read(typed, facets)
    found = [
        listing
        for listing, text in _listings(tuple(library.shelves()), library.own_shelf(), facets)
        if all(word in text for word in words)
        and all(_is_within(listing.facets[column], bounds) for column, bounds in ranges)
    ]
    whole = library.whole_name(typed)
    return sorted(found, key=lambda listing: listing.name != whole)


@lru_cache(maxsize=1)
def _listings(
    shelves: tuple[Shelf, ...], own: Shelf | None, facets: tuple[Facet, ...]
) -> list[tuple[Listing, str]]:
    """Each with the words that find it."""
    found = {}
    for shelf in reversed(shelves):
        for key, name, *values in zip(shelf.keys, shelf.names, *shelf.facets.values(), strict=True):
            worded = (
                key_of(v) for v, each in zip(values, facets, strict=True) if not each.keywords
            )
            found[key] = Listing(name, tuple(values), shelf is own), " ".join(["", key, *worded])
    return [found[key] for key in sorted(found)]


def _read(typed: str, facets: Sequence[Facet]) -> tuple[list[str], list[tuple[int, Bounds]]]:
    """The words, each after a space, and the bounds for each column that has any."""
    text, ranges = re.sub(r" *([-–]) *", r"\1", " ".join(fold(typed).split())), []
    for column, facet in enumerate(facets):
        for keyword in facet.keywords:
            # Before anything but a figure, the keyword may be the start of a name.
            clause = re.compile(rf"\b{re.escape(keyword)}[ :=]*([^\sa-z:=]\S*)")
            ranges += [(column, _bounds(each, keyword)) for each in clause.findall(text)]
            text = clause.sub("", text)
    return [f" {word}" for word in key_of(text).split()], ranges


def _bounds(typed: str, keyword: str) -> Bounds:
    if not (found := _RANGE.fullmatch(typed.rstrip(","))):
        examples = ", ".join(f"{keyword} {each}" for each in ("2", "1/2", "1-3", "10+"))
        raise Refusal(f"“{shortened(typed)}” is no number or range. Try {examples}.")
    ends = _value(found[1]), inf if found[3] else _value(found[2] or found[1])
    return min(ends), max(ends)


def _value(number: str) -> float:
    above, _, below = number.partition("/")
    return float(above) / float(below or 1)


@lru_cache(maxsize=256)
def _is_within(text: str, bounds: Bounds) -> bool:
    number = re.match(_NUMBER, text)
    return number is not None and bounds[0] <= _value(number[0]) <= bounds[1]
