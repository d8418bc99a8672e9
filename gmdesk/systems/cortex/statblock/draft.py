"""A Cortex sheet while it is being parsed or changed. What is not on the ladder is refused."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.kit import kit_of, with_kit
from gmdesk.statblock.draft import Draft
from gmdesk.statblock.limits import ListEntry, check_name, compact, put, whole_number
from gmdesk.statblock.spelling import titled
from gmdesk.statblock.tokens import Tokens, at, spelled, value_end
from gmdesk.statblock.weapons import Details
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.sheet import (
    ATTRIBUTES,
    PLOT_POINTS,
    Armor,
    CortexSheet,
    Skill,
    Trait,
    Weapon,
)
from gmdesk.systems.cortex.skills import usual_name
from gmdesk.systems.cortex.statblock.vocabulary import DAMAGE_KINDS, VOCAB, is_general, skill_key

MAX_DICE = 10


def sides_of(text: str) -> list[int]:
    """The sides of each die in a sum of dice, highest first; none if it is something else."""
    sides: list[int] = []
    for term in compact(text).split("+"):
        if not (die := re.fullmatch(r"([1-9][0-9]?)?d([0-9]{1,3})", term)):
            return []
        sides += [int(die[2])] * int(die[1] or 1)
    return sorted(sides, reverse=True)


def ladder_rating(text: str) -> str:
    sides = sides_of(text)
    if len(sides) > MAX_DICE:
        raise Refusal(f"“{shortened(text)}” is past the limit of {MAX_DICE} dice.")
    rating = "+".join(f"d{side}" for side in sides)
    if rating != rating_at(sum(sides) // 2):
        raise Refusal(f"“{shortened(text)}” is not a rating. Use d2, d4 … d12, d12+d2 and so on.")
    return rating


def ordinary(name: str, die: str = "d6") -> CortexSheet:
    """A character of whom nothing is known."""
    return CortexSheet(name, attributes=dict.fromkeys(ATTRIBUTES, ladder_rating(die)))


def _key(name: str, general: str) -> str:
    return f"{skill_key(general)}\n{fold(name)}" if general else skill_key(name)


class CortexDraft(Draft[CortexSheet]):
    stats = (*ATTRIBUTES, "Life Points", "Plot Points", "Armor")
    synonyms = {"Health": "Life Points"}

    def __init__(self, sheet: CortexSheet) -> None:
        self._sheet = sheet
        self.skills = {_key(skill.name, skill.general): skill for skill in sheet.skills}
        self.traits = {
            "Assets": {fold(trait.name): trait for trait in sheet.assets},
            "Complications": {fold(trait.name): trait for trait in sheet.complications},
        }
        self.weapons = {fold(weapon.name): weapon for weapon in sheet.weapons}
        self.lists = (self.weapons, *reversed(self.traits.values()), self.skills)
        self.spells = {fold(spell.name): spell for spell in sheet.spells}
        self.kit = kit_of(sheet)

    def full_name(self, entry: ListEntry) -> str:
        return entry.full_name if isinstance(entry, Skill) else entry.name

    def stat_end(self, label: str, tokens: Tokens, index: int) -> int:
        end = value_end(tokens, index)
        has_kind = tokens[index].is_value and VOCAB.is_damage_kind(at(tokens, end))
        return end + 1 if label == "Armor" and has_kind else end

    def set_stat(self, label: str, value: Tokens) -> None:
        text, sheet = spelled(value), self._sheet
        if label in ATTRIBUTES:
            self._sheet = replace(sheet, attributes=sheet.attributes | {label: ladder_rating(text)})
        elif label == "Life Points":
            self._sheet = replace(sheet, life_points=whole_number(text, label, least=1))
        elif label == "Plot Points":
            counters = sheet.counters | {PLOT_POINTS: whole_number(text, label)}
            self._sheet = replace(sheet, counters=counters)
        else:
            kind = DAMAGE_KINDS.get(value[-1].bare.key)
            points = whole_number(spelled(value[:-1]) if kind else text, label)
            self._sheet = replace(sheet, armor=Armor(points, kind or "B") if points else Armor())

    def skill(self, name: str, general: str = "") -> Skill | None:
        return self.skills.get(_key(name, general))

    def set_skill(self, name: str, rating: str, general: str = "") -> Skill:
        rating = ladder_rating(rating)
        name, general = (name, self._spelling(general)) if general else (self._spelling(name), "")
        check_name(general or name)
        return put(self.skills, _key(name, general), Skill(name, rating, general))

    def set_trait(self, section: str, trait: Trait) -> None:
        rating = trait.rating and ladder_rating(trait.rating)
        put(self.traits[section], fold(trait.name), replace(trait, rating=rating))

    def set_weapon(self, name: str, details: Details) -> None:
        weapon = replace(self.weapons.get(fold(name), Weapon(name, "")), **details)
        put(self.weapons, fold(name), replace(weapon, damage=ladder_rating(weapon.damage)))

    def _spelling(self, general: str) -> str:
        """A General Skill's name, as the sheet already spells it if it does."""
        for skill in self.skills.values():
            if skill_key(skill.general or skill.name) == skill_key(general):
                return skill.general or skill.name
        return titled(general) if is_general(general) else general

    def _pool_term(self, term: str) -> str:
        if (attribute := VOCAB.stats.get(fold(term))) in ATTRIBUTES:
            return attribute
        for skill in self.skills.values():
            if fold(term) in (fold(skill.name), fold(skill.full_name)):
                return skill.name if fold(term) == fold(skill.name) else skill.full_name
        general, slash, specialty = term.partition("/")
        if not is_general(general):
            return term
        return self._spelling(usual_name(general)) + slash + specialty

    def sheet(self) -> CortexSheet:
        # Each General Skill comes first in its family, with its Specialties after it.
        families: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            family = families.setdefault(skill.general or skill.name, [])
            family.insert(len(family) if skill.general else 0, skill)
        return replace(
            with_kit(self._sheet, self.kit),
            skills=tuple(skill for family in families.values() for skill in family),
            assets=tuple(self.traits["Assets"].values()),
            complications=tuple(self.traits["Complications"].values()),
            weapons=tuple(
                replace(weapon, pool=tuple(map(self._pool_term, weapon.pool)))
                for weapon in self.weapons.values()
            ),
            spells=tuple(
                replace(spell, pool=tuple(map(self._pool_term, spell.pool)))
                for spell in self.spells.values()
            ),
        )
