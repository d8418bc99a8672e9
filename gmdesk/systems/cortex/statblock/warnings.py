"""What is unusual on a Cortex sheet. The rules are the GM's to bend, so these only warn."""

from collections.abc import Iterator

from gmdesk.systems.cortex.ladder import highest
from gmdesk.systems.cortex.sheet import (
    ATTRIBUTES,
    MAX_PLOT_POINTS,
    PLOT_POINTS,
    CortexSheet,
)
from gmdesk.systems.cortex.statblock.vocabulary import is_general, skill_key


def oddities(sheet: CortexSheet) -> Iterator[tuple[str, str]]:
    """The name of each unusual thing, and a sentence about it."""
    for skill in sheet.skills:
        rated = f"{skill.full_name} is {skill.rating}"
        if skill.general and highest(skill.rating) < 8:
            yield skill.full_name, f"{rated}, but Specialties start at d8."
        elif not skill.general and highest(skill.rating) > 6:
            yield skill.name, f"{rated}, but General Skills stop at d6."
    if (held := sheet.counters.get(PLOT_POINTS, 0)) > MAX_PLOT_POINTS:
        warning = f"{held} Plot Points are more than anyone may hold, {MAX_PLOT_POINTS}."
        yield "Plot Points", warning
    names = [*ATTRIBUTES, *(trait.name for trait in sheet.assets + sheet.complications)]
    names += [name for skill in sheet.skills for name in (skill.name, skill.general)]
    known = {skill_key(name) for name in names}
    pools = [(weapon.name, "attacks", weapon.pool) for weapon in sheet.weapons]
    pools += [(spell.name, "is cast", spell.pool) for spell in sheet.spells]
    for name, verb, pool in pools:
        for term in pool:
            general = term.partition("/")[0]
            if not is_general(general) and known.isdisjoint(map(skill_key, (term, general))):
                yield name, f"{name} {verb} with {term}, which is not on the sheet."
