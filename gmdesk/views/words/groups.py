"""Naming many characters in little room."""

import re
from collections.abc import Iterable, Sequence

from gmdesk.base.spans import AnyText, Span, in_a_list, span
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.state.character import copy_number, family

_SHORTEST_RUN = 3


def name_of(entry: Entry, who: str) -> Span:
    return Span(entry.people[who].name, "name")


def short_name(entry: Entry, who: str) -> str:
    """A PC's first name, unless someone else in the entry has it too."""
    person = entry.people[who]
    first = person.name.split()[0]
    shared = sum(first in each.name.split() for each in entry.people.values()) > 1
    return first if person.pc and not shared and family(person.name) == person.name else person.name


def in_runs(names: Iterable[str]) -> list[AnyText]:
    """With `Rat 1–12` for copies whose numbers run on."""
    return with_figures((name, "") for name in names)


def with_figures(figures: Iterable[tuple[str, AnyText]]) -> list[AnyText]:
    """`Mira (7)`, or `Rat 1–12 (7)` for copies that have the same figure."""
    by_name = dict(figures)
    families = list(dict.fromkeys(map(family, by_name)))
    runs: list[list[str]] = []
    for name in sorted(by_name, key=lambda each: (families.index(family(each)), copy_number(each))):
        last = runs[-1][-1] if runs else ""
        follows = last != family(last) and name == f"{family(last)} {copy_number(last) + 1}"
        if follows and str(by_name[name]) == str(by_name[last]):
            runs[-1].append(name)
        else:
            runs.append([name])
    items: list[AnyText] = []
    for run in runs:
        figure = span(" (", by_name[run[0]], ")") if by_name[run[0]] else ""
        if len(run) < _SHORTEST_RUN:
            items += [span(Span(name, "name"), figure) for name in run]
        else:
            items.append(span(f"{run[0]}–{copy_number(run[-1])}", figure))
    return items


def merged(warnings: Sequence[str], names: Iterable[str]) -> tuple[str, ...]:
    """Warnings that differ only in whom they name become one."""
    longest_first = sorted(names, key=len, reverse=True)
    if len(warnings) < 2 or not longest_first:
        return tuple(warnings)
    anyone = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?![\w’])")
    alike: dict[tuple[str, str], list[str]] = {}
    for warning in warnings:
        if found := anyone.search(warning):
            around = warning[: found.start()], warning[found.end() :]
            alike.setdefault(around, []).append(found[0])
        else:
            alike.setdefault((warning, ""), [])
    told = []
    for (before, after), named in alike.items():
        each = "each of" if before else "Each of"
        who = f"{each} {in_a_list(in_runs(named))}" if named[1:] else "".join(named)
        told.append(f"{before}{who}{after}")
    return tuple(told)
