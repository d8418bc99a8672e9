"""What has changed between two versions of a sheet."""

from gmdesk.base.text import shortened
from gmdesk.sheets.draft import stat_under
from gmdesk.sheets.ladder import life_points
from gmdesk.sheets.sheet import Difference, Sheet, Weapon


def differences_between(was: Sheet, now: Sheet) -> tuple[Difference, ...]:
    old, new = _parts(was), _parts(now)
    return tuple(
        Difference(part, shortened(old.get(part, "")), shortened(new.get(part, "")))
        for part in old | new
        if old.get(part, "") != new.get(part, "")
    )


def _parts(sheet: Sheet) -> dict[str, str]:
    """Each with its value in words. Two things of one name are told apart by their kind."""
    parts = {
        "Name": sheet.name,
        **sheet.attributes,
        stat_under(sheet.rules, "Life Points"): str(life_points(sheet)),
        "Plot Points": "" if sheet.plot_points is None else str(sheet.plot_points),
        "Armor": str(sheet.armor),
        "Evade": str(sheet.evade),
        "Initiative": sheet.initiative,
        **sheet.checks,
        "Notes": sheet.notes.replace("\n", " "),
    }
    for skill in sheet.skills:
        parts[f"Skill {skill.full_name}" if skill.full_name in parts else skill.full_name] = (
            skill.rating
        )
    for kind, traits in (("Asset", sheet.assets), ("Complication", sheet.complications)):
        for trait in traits:
            note = f" ({trait.note})" if trait.note else ""
            parts[f"{kind} {trait.name}"] = f"{trait.rating or 'with no die'}{note}"
    return parts | {f"weapon {weapon.name}": _weapon(weapon) for weapon in sheet.weapons}


def _weapon(weapon: Weapon) -> str:
    details = (
        weapon.damage,
        "" if weapon.kind == "B" else weapon.kind,
        f"({' + '.join(weapon.pool)})" if weapon.pool else "",
        f"to-Hit {weapon.to_hit:+}" if weapon.to_hit else "",
        f"again {weapon.again}" if weapon.again else "",
    )
    return " ".join(filter(None, details))
