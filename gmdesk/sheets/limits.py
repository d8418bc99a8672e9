"""What is unusual on a Cortex sheet. The rules are the GM's to bend, so these only warn."""

from collections.abc import Iterator

from gmdesk.sheets.ladder import highest
from gmdesk.sheets.sheet import ATTRIBUTES, Sheet
from gmdesk.sheets.spelling import is_general, skill_key

MOST_PLOT_POINTS = 12


def sheet_warnings(sheet: Sheet) -> list[str]:
    return [warning for _, warning in oddities(sheet)]


def oddities(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """The name of each unusual thing, and a sentence about it."""
    if sheet.rules != "cortex":
        return
    for skill in sheet.skills:
        rated = f"{skill.full_name} is {skill.rating}"
        if skill.general and highest(skill.rating) < 8:
            yield skill.full_name, f"{rated}, but Specialties start at d8."
        elif not skill.general and highest(skill.rating) > 6:
            yield skill.name, f"{rated}, but General Skills stop at d6."
    if (sheet.plot_points or 0) > MOST_PLOT_POINTS:
        yield (
            "Plot Points",
            f"{sheet.plot_points} Plot Points are more than anyone may hold, {MOST_PLOT_POINTS}.",
        )
    names = [*ATTRIBUTES, *(trait.name for trait in sheet.assets + sheet.complications)]
    names += [name for skill in sheet.skills for name in (skill.name, skill.general)]
    known = {skill_key(name) for name in names}
    for weapon in sheet.weapons:
        for term in weapon.pool:
            general = term.partition("/")[0]
            if not is_general(general) and known.isdisjoint(map(skill_key, (term, general))):
                yield weapon.name, f"{weapon.name} attacks with {term}, which is not on the sheet."
