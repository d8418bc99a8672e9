"""Whom the party met in a scene, and what it found and spent."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.character import family
from gmdesk.engine.state.rules import Rules
from gmdesk.views.happening import THE_STASH, Dealing, Happening
from gmdesk.views.recap.fights import names_text


def met_rows(happenings: Sequence[Happening], told: Container[str]) -> Iterator[tuple[str, str]]:
    """Those in `told` have been introduced already."""
    sides = {character.name: character.side for each in happenings for character in each.people}
    again: dict[str, bool] = {}
    heroes: list[str] = []
    for arrival in (arrival for each in happenings for arrival in each.arrivals):
        if arrival.who.pc:
            heroes.append(arrival.who.name)
        elif arrival.who.name not in told:
            again.setdefault(arrival.who.name, arrival.again)
    if heroes:
        yield "Joined", listed(dict.fromkeys(heroes))
    for heading, before in (("Met", False), ("Met again", True)):
        names = [name for name in again if again[name] == before]
        allies = [name for name in names if sides.get(name) == "ally"]
        parts = (
            [f"{names_text(allies)} ({'allies' if allies[1:] else 'an ally'})"] if allies else []
        )
        if others := [name for name in names if name not in allies]:
            parts.append(names_text(others))
        if parts:
            yield heading, ", ".join(parts)


def things_rows(rules: type[Rules], happenings: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    dealings = [dealing for each in happenings for dealing in each.dealings if not dealing.price]
    for heading in ("Found", "Handed on", "Spent"):
        shares = list(_shares(each for each in dealings if _heading(each) == heading))
        if heading == "Spent":
            shares += _points_spent(rules, happenings)
        holders: dict[tuple[str, str], list[str]] = {}
        for what, holder, partner in shares:
            holders.setdefault((what, partner), []).append(holder)
        if holders:
            lots: dict[str, list[str]] = {}
            for (what, partner), names in holders.items():
                whose = _holders(names, happenings[-1].party_size) + partner
                lots.setdefault(whose, []).append(what)
            yield heading, ", ".join(f"{listed(lot)} ({whose})" for whose, lot in lots.items())
    yield from _trade_rows(happenings)


def clue_rows(happenings: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    clues = (it for each in happenings for it in each.discoveries if it.kind == "clue")
    if said := [it.name.rstrip(".") + f" (only {it.finders})" * bool(it.finders) for it in clues]:
        yield "Learned", ". ".join(dict.fromkeys(said)) + "."


def _trade_rows(happenings: Sequence[Happening]) -> Iterator[tuple[str, str]]:
    rows: dict[str, dict[str, list[str]]] = {}
    for deal in (it for each in happenings for it in each.dealings if it.price):
        headings = ("Sold", "Bought") if deal.pile else ("Paid", "Earned")
        what = f"{deal.pile} for {deal.price}" if deal.pile else deal.price
        what += f" {'from' if deal.gained else 'to'} {deal.other.name}" if deal.other else ""
        rows.setdefault(headings[deal.gained], {}).setdefault(what, []).append(deal.holder.name)
    for heading, deals in rows.items():
        size = happenings[-1].party_size
        times = {what: _times(len(names) // len(set(names))) for what, names in deals.items()}
        yield (
            heading,
            "; ".join(
                f"{what} ({_holders(list(dict.fromkeys(names)), size)}{times[what]})"
                for what, names in deals.items()
            ),
        )


def _times(count: int) -> str:
    return f", {count} times" if count > 1 else ""


def _holders(names: Sequence[str], party_size: int) -> str:
    if len(names) == party_size > 2 and THE_STASH.name not in names:
        return "each of the party"
    return f"{listed(names)} each" if names[1:] else names[0]


def _heading(dealing: Dealing) -> str:
    if not dealing.gained:
        return "Spent"
    return "Handed on" if dealing.other and dealing.other.pc else "Found"


def _shares(dealings: Iterable[Dealing]) -> Iterator[tuple[str, str, str]]:
    """What each holder got or gave in all, and from or to whom."""
    piles: dict[tuple[str, str, str], Pile] = {}
    for each in dealings:
        assert each.pile
        partner = (
            f", {'from' if each.gained else 'to'} {family(each.other.name)}" if each.other else ""
        )
        key = each.pile.key, each.holder.name, partner
        was = piles.get(key, Pile("", 0))
        # Of two spellings, the longer is the plural.
        name = max(was.name, each.pile.name, key=len)
        piles[key] = replace(each.pile, name=name, count=was.count + each.pile.count)
    for (_, holder, partner), pile in piles.items():
        yield pile.numbered if pile.was_several else str(pile), holder, partner


def _points_spent(
    rules: type[Rules], happenings: Iterable[Happening]
) -> Iterator[tuple[str, str, str]]:
    spent: Counter[str] = Counter()
    for item in filter(None, (each.item for each in happenings)):
        for person, change in item.points:
            if person.pc and change < 0:
                spent[person.name] -= change
    for name, points in spent.items():
        yield rules.counters[0].counted(points), name, ""
