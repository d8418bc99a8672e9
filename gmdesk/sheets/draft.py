"""A sheet while it is being read or changed. Whatever is put in is checked and stored one way."""

from typing import TypeVar

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.sheets.labels import STATS
from gmdesk.sheets.ratings import (
    damage_kind,
    dice_rating,
    ladder_rating,
    skill_dice,
    value_end,
    whole,
)
from gmdesk.sheets.sheet import ATTRIBUTES, Armor, RulesName, Sheet, Skill, Trait, Weapon
from gmdesk.sheets.skills import usual_name
from gmdesk.sheets.spelling import LONGEST_NAME, is_general, skill_key, titled
from gmdesk.sheets.tokens import Tokens, at, spelled

MOST_ENTRIES = 200
CHECKS = ("Resistance", "Knockout")
STATS_OF: dict[RulesName, tuple[str, ...]] = {
    "cortex": (*ATTRIBUTES, "Life Points", "Plot Points", "Armor"),
    "target-number": ("Health", "Evade", "Initiative", *CHECKS),
}

Entry = TypeVar("Entry", Skill, Trait, Weapon)


def ordinary(name: str, rules: RulesName) -> Sheet:
    """A character of whom nothing is known."""
    if rules == "cortex":
        return Sheet(name, rules, attributes=dict.fromkeys(ATTRIBUTES, "d6"))
    return Sheet(name, rules, life_points=10, evade=10, initiative="1d10")


def stat_under(rules: RulesName, label: str) -> str:
    """Each game has its own word for how much harm a character can take."""
    if label in ("Health", "Life Points"):
        return "Life Points" if rules == "cortex" else "Health"
    return label


def stat_end(label: str, tokens: Tokens, index: int) -> int:
    """Where the value of a stat ends."""
    if tokens[index].kind == "mark":
        return index + 2
    end = value_end(tokens, index)
    return end + (label == "Armor" and damage_kind(at(tokens, end)) is not None)


class Draft:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.rules = sheet.rules
        self.attributes = dict(sheet.attributes)
        self.skills = {self.key(skill.name, skill.general): skill for skill in sheet.skills}
        self.assets = {fold(trait.name): trait for trait in sheet.assets}
        self.complications = {fold(trait.name): trait for trait in sheet.complications}
        self.weapons = {fold(weapon.name): weapon for weapon in sheet.weapons}

    def key(self, name: str, general: str = "") -> str:
        """What a Skill is filed under in `skills`."""
        if general:
            return f"{skill_key(general)}\n{fold(name)}"
        return skill_key(name) if self.rules == "cortex" else fold(name)

    def rating(self, text: str) -> str:
        return ladder_rating(text) if self.rules == "cortex" else dice_rating(text)

    def set_stat(self, label: str, value: Tokens) -> None:
        text, sheet = spelled(value), self._sheet
        if label in ATTRIBUTES:
            self.attributes[label] = ladder_rating(text)
        elif label in ("Life Points", "Health"):
            sheet = replace(sheet, life_points=whole(text, label, least=1))
        elif label == "Plot Points":
            sheet = replace(sheet, plot_points=whole(text, label))
        elif label == "Armor":
            kind = damage_kind(value[-1])
            points = whole(spelled(value[:-1]) if kind else text, label)
            sheet = replace(sheet, armor=Armor(points, kind or "B") if points else Armor())
        elif label == "Evade":
            sheet = replace(sheet, evade=whole(text, label))
        elif label == "Initiative":
            sheet = replace(sheet, initiative=dice_rating(text))
        else:
            sheet = replace(sheet, checks=sheet.checks | {label: dice_rating(text)})
        self._sheet = sheet

    def set_skill(self, name: str, rating: str, general: str = "") -> Skill:
        if self.rules == "cortex":
            rating = ladder_rating(rating)
            name, general = (name, self.general(general)) if general else (self.general(name), "")
        else:
            rating = skill_dice(rating)
        _check_name(general or name)
        return _put(self.skills, self.key(name, general), Skill(name, rating, general))

    def set_trait(self, traits: dict[str, Trait], trait: Trait) -> None:
        rating = trait.rating and ladder_rating(trait.rating)
        _put(traits, fold(trait.name), replace(trait, rating=rating))

    def set_weapon(self, weapon: Weapon) -> None:
        _put(self.weapons, fold(weapon.name), replace(weapon, damage=self.rating(weapon.damage)))

    def general(self, name: str) -> str:
        """A General Skill's name, as the sheet already spells it if it does."""
        for skill in self.skills.values():
            if skill_key(skill.general or skill.name) == skill_key(name):
                return skill.general or skill.name
        return titled(name) if is_general(name) else name

    def _pool_term(self, term: str) -> str:
        if (attribute := STATS.get(fold(term))) in ATTRIBUTES:
            return attribute
        for skill in self.skills.values():
            if fold(term) in (fold(skill.name), fold(skill.full_name)):
                return skill.name if fold(term) == fold(skill.name) else skill.full_name
        general, slash, specialty = term.partition("/")
        if not is_general(general):
            return term
        return self.general(usual_name(general)) + slash + specialty

    def sheet(self) -> Sheet:
        families: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            families.setdefault(skill.general or skill.name, []).append(skill)
        checks = self._sheet.checks
        return replace(
            self._sheet,
            attributes=dict(self.attributes),
            skills=tuple(
                skill
                for family in families.values()
                for skill in sorted(family, key=lambda skill: bool(skill.general))
            ),
            assets=tuple(self.assets.values()),
            complications=tuple(self.complications.values()),
            weapons=tuple(
                replace(weapon, pool=tuple(map(self._pool_term, weapon.pool)))
                for weapon in self.weapons.values()
            ),
            checks={name: checks[name] for name in CHECKS if name in checks},
        )


def _check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A Skill, Trait or weapon needs a name of 1 to {LONGEST_NAME} characters.")


def _put(entries: dict[str, Entry], key: str, entry: Entry) -> Entry:
    _check_name(entry.name)
    if key not in entries and len(entries) >= MOST_ENTRIES:
        raise Refusal(f"A list on a sheet holds at most {MOST_ENTRIES} entries.")
    entries[key] = entry
    return entry
