"""From a typed word to a character's rating, with the fallbacks for missing Skills."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, matching, unknown
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet, Skill
from gmdesk.systems.cortex.skills import GENERAL_SKILLS, usual_name

DERIVED = {
    "Initiative": ("Agility", "Alertness"),
    "Endurance": ("Vitality", "Willpower"),
    "Resistance": ("Vitality", "Vitality"),
}
_SHORT = {name[:3].lower(): name for name in ATTRIBUTES}

Kind = Literal["attribute", "derived", "skill", "asset", "complication"]


class Rating(Value, frozen=True):
    kind: Kind
    name: str
    dice: str = "d0"
    general: str = ""
    """For any Skill, the usual name of its General Skill."""

    @property
    def specialty(self) -> bool:
        return self.kind == "skill" and usual_name(self.name) != self.general

    @property
    def full_name(self) -> str:
        return f"{self.general}/{self.name}" if self.specialty else self.name


Known = tuple[Rating, ...]
"""The Skills of the whole game."""


def _of_skill(skill: Skill) -> Rating:
    return Rating("skill", skill.name, skill.rating, usual_name(skill.general or skill.name))


def own_ratings(sheet: CortexSheet) -> list[Rating]:
    return [
        *(Rating("attribute", name, dice) for name, dice in sheet.attributes.items()),
        *(Rating("derived", name) for name in DERIVED),
        *map(_of_skill, sheet.skills),
        *(Rating("asset", trait.name, trait.rating or "d0") for trait in sheet.assets),
        *(Rating("complication", each.name, each.rating or "d0") for each in sheet.complications),
    ]


def known_skills(sheets: Sequence[CortexSheet]) -> Known:
    """The usual General Skills and every Skill on a sheet, each once, with no dice."""
    return _known(tuple({(s.name, s.general): None for sheet in sheets for s in sheet.skills}))


@lru_cache(maxsize=4)
def _known(held: tuple[tuple[str, str], ...]) -> Known:
    """It is asked for several times at every key."""
    usual = [Rating("skill", name, general=name) for name in GENERAL_SKILLS]
    others = [_of_skill(Skill(name, "d0", general)) for name, general in held]
    return tuple(dict.fromkeys(usual + others))


def rating_named(typed: str, sheet: CortexSheet, known: Known, at: int | None) -> Rating:
    """An exact name wins; after that, the character's own things come before other Skills."""
    if name := _SHORT.get(fold(typed)):
        return Rating("attribute", name, sheet.attributes[name])
    own = own_ratings(sheet)
    if exact := _exact(typed, own):
        return _only(typed, exact, at)
    if "/" in typed and not _partial(typed, own):
        return _specialty(typed, own, [*known], at)
    exact, partial = _among_known(typed, known)
    if not exact and (found := _partial(typed, own)):
        return _only(typed, found, at)
    if found := exact or partial:
        return _fallback(_only(typed, found, at), own)
    names = list(dict.fromkeys(each.name for each in (*own, *known)))
    if " " in typed.strip() and all(matching(word, names) for word in typed.split()[:3]):
        joined = shortened("+".join(typed.split()))
        raise Refusal(f"Join the parts of a pool with “+”: {joined}", at)
    raise unknown(typed, names, "Attribute, Skill or Trait", at)


@lru_cache(maxsize=64)
def _among_known(typed: str, known: Known) -> tuple[list[Rating], list[Rating]]:
    """Everyone in a group asks the same."""
    return _exact(typed, [*known]), _partial(typed, [*known])


def _exact(typed: str, ratings: list[Rating]) -> list[Rating]:
    return [rating for rating in ratings if fold(rating.name) == fold(typed)]


def _partial(typed: str, ratings: list[Rating]) -> list[Rating]:
    names = matching(typed, dict.fromkeys(rating.name for rating in ratings))
    return [rating for rating in ratings if rating.name in names]


def _only(typed: str, found: list[Rating], at: int | None) -> Rating:
    # A General Skill beats a Specialty of the same name, which `Skill/Name` still reaches.
    plain = {fold(rating.name) for rating in found if not rating.specialty}
    distinct = {
        (
            rating.kind,
            fold(rating.full_name if rating.specialty else usual_name(rating.name)),
        ): rating
        for rating in reversed(found)
        if not (rating.specialty and fold(rating.name) in plain)
    }
    if len(distinct) > 1:
        raise ambiguous(typed, sorted(rating.full_name for rating in distinct.values()), at)
    return next(iter(distinct.values()))


def _specialty(typed: str, own: list[Rating], known: list[Rating], at: int | None) -> Rating:
    first, _, second = (part.strip() for part in typed.partition("/"))
    generals = [each for each in own + known if each.kind == "skill" and not each.specialty]
    found = (
        _exact(first, generals)
        or _partial(first, [each for each in generals if each in own])
        or _partial(first, generals)
    )
    if not found:
        raise unknown(first, [each.name for each in generals], "General Skill", at)
    if not second:
        raise Refusal(f"Name a Specialty after “{first}/”.", at)
    general = _only(first, found, at).general
    specialties = [each for each in own if each.specialty and each.general == general]
    if held := _partial(second, specialties):
        return _only(second, held, at)
    # Taken for an unknown Specialty, `melee/swords hard` would quietly roll the smaller die.
    for each in specialties:
        if fold(second).startswith(f"{fold(each.name)} "):
            raise Refusal(
                f"“{shortened(second)}” runs on past {each.name}. "
                "Put “+” between the parts of a pool, and “vs” before the target.",
                at,
            )
    return _fallback(Rating("skill", second, general=general), own)


def _fallback(wanted: Rating, own: list[Rating]) -> Rating:
    """A missing Specialty gives way to its General Skill, and a missing Skill to no die."""
    for rating in own:
        if rating.general == wanted.general and not rating.specialty:
            return rating
    return Rating("skill", wanted.general, general=wanted.general)
