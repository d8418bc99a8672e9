"""An action in figures alone, as it is typed and as one with no prose is written.

+4 1d4+2 piercing
ranged spell +5 2d6 fire plus 1d4 cold
DC 12 Dexterity 3d6 fire half prone for 2 rounds repeats; words to show
= Bite + Claw + Claw or Bow + Bow
"""

import re
from typing import cast

from gmdesk.base.text import counted
from gmdesk.base.values import replace
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.engine.sheets.steps import Until
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.sheet import ForcedSave, Reach, SheetAction, usual_reach
from gmdesk.systems.fifth.statblock.wording import (
    ABILITY,
    CONDITION,
    DAMAGE_TYPE,
    DICE,
    ability_named,
    notation,
    plain,
)

_AMOUNT = rf"(?:{DICE}|[0-9]{{1,4}})"
_PART = rf"{_AMOUNT}(?: {DAMAGE_TYPE})?(?: damage)?"
_DAMAGE = rf"{_PART}(?:,? (?:plus |and |\+ )?{_PART}){{0,9}}"
_KIND = r"(?:,? (?:melee or ranged|melee|ranged|spell)){0,2}"
_FIGURES = re.compile(
    rf"(?:(?P<before>{_KIND}) (?P<bonus>[+-][0-9]{{1,2}})(?: to hit)?"
    rf"(?:,? (?P<damage>{_DAMAGE}))?(?P<after>{_KIND}))?"
    rf"(?:,? DC ?(?P<dc>[0-9]{{1,2}}) (?P<ability>{ABILITY})"
    rf"(?: or (?P<or_ability>{ABILITY}))?(?: save)?"
    rf"(?:,? (?P<harm>{_DAMAGE}))?(?P<half>,? half)?(?P<conditions>(?:,? {CONDITION}){{0,15}})"
    r"(?: for (?P<rounds>[0-9]{1,5}) rounds?)?"
    r"(?: until (?P<until>end|victim start|victim end))?(?P<repeats>,? repeats)?)?"
    r"(?: = (?P<routines>[^;]{1,4000}?))?\.?",
    re.IGNORECASE,
)


def read_figures(action: SheetAction, text: str) -> SheetAction | None:
    """None if the text is anything else."""
    figures, _, unplayed = text.partition(";")
    found = _FIGURES.fullmatch(f" {plain(figures)}".rstrip())
    if not found or not text.strip("."):
        return None
    kind = f"{found['before']} {found['after']}".lower()
    reach = " or ".join(each for each in ("melee", "ranged") if each in kind)
    # The names are taken as they were written, with their own dashes and apostrophes.
    routines = figures[found.start("routines") - 1 : found.end("routines") - 1]
    return replace(
        action,
        to_hit=int(found["bonus"]) if found["bonus"] else None,
        reach=cast(Reach, reach) if reach else usual_reach(action.name * bool(found["bonus"])),
        is_spell="spell" in kind,
        damage=_damage(found["damage"]),
        save=_save(found) if found["dc"] else None,
        routines=_routines(routines) if found["routines"] else (),
        unplayed=unplayed.strip(),
    )


def is_figures(text: str) -> bool:
    figures = plain(text.partition(";")[0]).strip(" .")
    return bool(figures and _FIGURES.fullmatch(f" {figures}"))


def figures_of(action: SheetAction) -> str:
    """All but what is unplayed."""
    said = []
    if action.to_hit is not None:
        kind = spaced(action.reach, "spell" if action.is_spell else "")
        said += [f"{kind} {action.to_hit:+} to hit", _damage_text(action.damage)]
    if save := action.save:
        lasts = f"for {counted(save.rounds, 'round')}" if save.rounds else ""
        lasts = spaced(lasts, save.until and f"until {save.until}")
        said += [f"DC {save.dc} {save.abilities} save", _damage_text(save.damage)]
        said += ["half" if save.half else "", spaced(", ".join(save.conditions), lasts)]
        said += ["repeats" if save.repeats else ""]
    routines = " or ".join(" + ".join(routine) for routine in action.routines)
    return spaced(", ".join(filter(None, said)), routines and f"= {routines}")


def _routines(text: str) -> tuple[tuple[str, ...], ...]:
    choices = re.split(r" or (?![^()]{0,60}\))", text)
    return tuple(tuple(name.strip() for name in re.split(r" \+ ", each)) for each in choices)


def _save(found: re.Match[str]) -> ForcedSave:
    return ForcedSave(
        ability_named(found["ability"]),
        int(found["dc"]),
        _damage(found["harm"]),
        bool(found["half"]),
        tuple(re.findall(CONDITION, found["conditions"].lower())),
        int(found["rounds"] or 0),
        bool(found["repeats"]),
        cast(Until, (found["until"] or "").lower()),
        ability_named(found["or_ability"]) if found["or_ability"] else "",
    )


def _damage(text: str | None) -> tuple[DamagePart, ...]:
    parts = re.findall(rf"({_AMOUNT})(?: ({DAMAGE_TYPE}))?", (text or "").lower())
    return tuple(DamagePart(notation(amount), kind) for amount, kind in parts)


def _damage_text(parts: tuple[DamagePart, ...]) -> str:
    return " plus ".join(spaced(part.dice, part.type) for part in parts)
