"""A fight in a few sentences: its sides, how it went, and what it cost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gmdesk.base.text import counted, listed
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.state.character import family
from gmdesk.engine.state.rules import Rules
from gmdesk.views.happening import Happening
from gmdesk.views.item import Harm


def fights(happenings: Iterable[Happening]) -> Iterator[list[Happening]]:
    """The happenings of each fight. One that only stood waiting through them is left out."""
    fight: list[Happening] = []
    for each in happenings:
        if each.fighters:
            fight.append(each)
        if fight and each.item and each.item.ends_fight:
            yield fight
            fight = []
    if any(each.item and (each.item.joined or each.item.harms or each.attempts) for each in fight):
        yield fight


def combatants(fight: Sequence[Happening]) -> list[Identity]:
    """Those who had a place or traded blows, on the sides that they ended on."""
    latest = {
        character.name: character for each in fight for character in (*each.people, *each.fighters)
    }
    involved: list[Identity] = []
    for each in fight:
        involved += each.fighters
        for attack in (attempt for attempt in each.attempts if attempt.attack):
            involved += filter(None, (attack.trial.who, attack.rival))
    # A hidden attacker is nobody whom the reader knows, and so has no side.
    return [
        latest[name] for name in dict.fromkeys(each.name for each in involved) if name in latest
    ]


def is_foe(one: Identity) -> bool:
    return not one.pc and one.side == "foe"


def fight_sentences(rules: type[Rules], fight: Sequence[Happening]) -> Iterator[str]:
    everyone = combatants(fight)
    pcs = [each.name for each in everyone if each.pc]
    allies = [each.name for each in everyone if not each.pc and each.side == "ally"]
    ours = [*pcs, *allies]
    foes = [each.name for each in everyone if is_foe(each)]
    neutrals = [each.name for each in everyone if each.name not in (*ours, *foes)]
    down = {
        character.name: is_down for each in fight for character, is_down in each.fighters.items()
    }
    won, lost = (bool(side) and all(map(down.get, side)) for side in (foes, ours))

    last = fight[-1].item
    us = names_text(["The party", *allies] if len(pcs) >= fight[-1].party_size > 2 else ours)
    sides = list(filter(None, (us, names_text(foes)))) or [names_text(neutrals)]
    met = " fought ".join(sides) if sides[1:] else f"{sides[0]} fought"
    if not (last and last.ends_fight):
        yield f"{met}, and it was not over yet."
    elif won != lost and sides[1:]:
        yield f"{met}, and {'won' if won else 'lost'} in {counted(max(last.round, 1), 'round')}."
    else:
        yield f"{met} for {counted(max(last.round, 1), 'round')}."
    if neutrals and (ours or foes):
        yield f"{names_text(neutrals)} {_were(neutrals)} caught up in it."

    harms = [harm for each in fight if each.item for harm in each.item.harms]
    falls = list(_falls(harms))
    # Of a band that was beaten to the last, who felled whom would only be a list.
    kin = Counter(map(family, foes))
    band = [fall for fall in falls if fall.to.name in foes and kin[family(fall.to.name)] > 1]
    yield from _fall_sentences(rules, [fall for fall in falls if fall not in band])
    if band and not won:
        yield f"{names_text(fall.to.name for fall in band)} fell."
    elif band and falls[-1] in band and falls[-1].by:
        yield f"{falls[-1].by.name} struck the last blow."
    taken: Counter[str] = Counter()
    for harm in (each for each in harms if each.to.pc):
        taken[harm.to.name] += harm.points or 0
    hurt = [name for name, points in taken.most_common() if points > 0]
    if hurt and not any(fall.to.pc for fall in falls):
        yield f"{hurt[0]} took the worst of it." if hurt[1:] else f"{hurt[0]} was hurt."


def harm_sentences(rules: type[Rules], harms: Sequence[Harm]) -> Iterator[str]:
    """For what happens outside a fight."""
    falls = list(_falls(harms))
    yield from _fall_sentences(rules, falls)
    fallen = {fall.to for fall in falls}
    hurt = [h.to.name for h in harms if h.to.pc and (h.points or 0) > 0 and h.to not in fallen]
    if hurt := list(dict.fromkeys(hurt)):
        yield f"{listed(hurt)} {_were(hurt)} hurt."


def _falls(harms: Iterable[Harm]) -> Iterable[Harm]:
    """For each who fell, the blow that left them as they ended."""
    down: dict[str, Harm] = {}
    for harm in harms:
        was = down.get(harm.to.name)
        if harm.status != "ok":
            down[harm.to.name] = was if was and was.status == harm.status else harm
        elif harm.points is None or harm.points < 0:
            down.pop(harm.to.name, None)
    return down.values()


def _fall_sentences(rules: type[Rules], falls: Iterable[Harm]) -> Iterator[str]:
    victims: dict[str, dict[str, list[str]]] = {}
    for fall in falls:
        how = "killed" if fall.status == "dead" else rules.say("knocked out")
        by = fall.by.name if fall.by else ""
        victims.setdefault(by, {}).setdefault(how, []).append(fall.to.name)
    for by, fates in victims.items():
        if by:
            yield f"{by} {', and '.join(f'{how} {names_text(n)}' for how, n in fates.items())}."
        else:
            yield from (f"{names_text(n)} {_were(n)} {how}." for how, n in fates.items())


def _were(names: Sequence[str]) -> str:
    return "were" if names[1:] else "was"


def names_text(names: Iterable[str]) -> str:
    """`Crake and Turnkey ×3`."""
    families: dict[str, list[str]] = {}
    for name in names:
        families.setdefault(family(name), []).append(name)
    return listed(
        f"{name} ×{len(copies)}" if copies[1:] else copies[0] for name, copies in families.items()
    )
