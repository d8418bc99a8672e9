"""A target-number sheet while it is being parsed or changed. Dice are stored in one spelling."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.phrases.spell_steps import STEP_WORDS
from gmdesk.engine.sheets.kit import kit_of, with_kit
from gmdesk.statblock.draft import Draft
from gmdesk.statblock.limits import compact, put, whole_number
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, at, is_signed, phrase_at, spelled
from gmdesk.statblock.weapons import DAMAGE_LABELS, Details
from gmdesk.systems.target_number.sheet import CHECKS, Skill, Spell, TargetNumberSheet, Weapon

MAX_DICE = 100
_DICE = r"((?:\+[0-9]{0,3}d[0-9]{1,3}){1,5})((?:[+-][0-9]{1,3}){0,5})"
_TO_HIT = dict.fromkeys(("to-hit", "to hit", "tohit", "hit"), "To-Hit")
_AGAIN = dict.fromkeys(("again", "roll again", "roll again on", "again on"), "Roll Again")


def dice_rating(text: str) -> str:
    """`D6 + 1` as `1d6+1`."""
    found = re.fullmatch(_DICE, "+" + compact(text).replace("%", "100"))
    terms = re.findall(r"([0-9]*)d([0-9]+)", found[1]) if found else []
    dice = [(int(count or 1), int(sides)) for count, sides in terms]
    if not found or not all(1 <= count <= MAX_DICE and 2 <= sides <= 100 for count, sides in dice):
        advice = f"Use dice like 1d6+1, up to {MAX_DICE}d100."
        raise Refusal(f"“{shortened(text)}” cannot be rolled. {advice}")
    bonus = sum(map(int, re.findall(r"[+-][0-9]+", found[2])))
    if abs(bonus) > 999:
        raise Refusal(f"“{shortened(text)}” has a modifier past the limit of 999.")
    return "+".join(f"{count}d{sides}" for count, sides in dice) + (f"{bonus:+}" if bonus else "")


def _skill_rating(text: str) -> str:
    """`2 +1` as `2d6+1`."""
    found = re.fullmatch(r"([1-9][0-9]?|(?=d))(?:d6)?([+-][0-9]{1,3})?", compact(text))
    if not found:
        raise Refusal(f"“{shortened(text)}” is not a Skill rating. Use 1 to 99 dice, as in 2 +1.")
    return dice_rating(f"{found[1]}d6{found[2] or ''}")


def parse_detail(details: Details, tokens: Tokens, index: int) -> int:
    """Parses a weapon's `to-Hit +2`, `+2 to hit` or `again 18`."""
    if is_signed(tokens, index):
        label, end = phrase_at(tokens, index + 2, _TO_HIT)
        start, stop = index, index + 2
    else:
        label, end = phrase_at(tokens, index, _TO_HIT | _AGAIN)
        start = end + 1 if at(tokens, end).text in (":", "=") else end
        end = stop = start + (2 if is_signed(tokens, start) else 1)
    if not label or at(tokens, stop - 1).kind != "number":
        return index
    text = spelled(tokens[start:stop])
    if label == "To-Hit":
        details["to_hit"] = whole_number(text, label, -999, 999)
    else:
        # From 2, every roll of 2d10 would roll again for ever.
        details["again"] = whole_number(text, label, 3, 20)
    return end


def parse_spell(name: str, tokens: Tokens) -> Spell:
    """Parses the `4d6+6`, `(4d6+6 damage)` or `1d6 (effect dazed)` that follows a spell's name."""
    steps = ""
    if tokens and (inner := tokens[-1].inner) and any(each.key in STEP_WORDS for each in inner):
        tokens, steps = tokens[:-1], text_of(inner)
    tokens = tokens[0].inner if len(tokens) == 1 and tokens[0].inner else tokens
    dice = [token for token in tokens if token.key not in DAMAGE_LABELS]
    if steps and not tokens:
        return Spell(name, "", steps)
    if len(dice) != 1 or dice[0].kind != "die":
        example = "Fireball 4d6+6, or Mend (heals 1d6)"
        raise Refusal(f"{name} needs its damage or its steps, like this: {example}.")
    return Spell(name, dice_rating(dice[0].text), steps)


def ordinary(name: str) -> TargetNumberSheet:
    """A character of whom nothing is known."""
    return TargetNumberSheet(name=name, health=10, evade=10, initiative="1d10")


class TargetNumberDraft(Draft[TargetNumberSheet]):
    stats = ("Health", "Evade", "Initiative", *CHECKS)
    synonyms = {"Life Points": "Health"}

    def __init__(self, sheet: TargetNumberSheet) -> None:
        self._sheet = sheet
        self.skills = {fold(skill.name): skill for skill in sheet.skills}
        self.weapons = {fold(weapon.name): weapon for weapon in sheet.weapons}
        self.lists = (self.weapons, self.skills)
        self.spells = {fold(spell.name): spell for spell in sheet.spells}
        self.kit = kit_of(sheet)

    def set_stat(self, label: str, value: Tokens) -> None:
        text, sheet = spelled(value), self._sheet
        if label == "Health":
            self._sheet = replace(sheet, health=whole_number(text, label, least=1))
        elif label == "Evade":
            self._sheet = replace(sheet, evade=whole_number(text, label))
        elif label == "Initiative":
            self._sheet = replace(sheet, initiative=dice_rating(text))
        else:
            dice = sheet.checks | {label: dice_rating(text)}
            self._sheet = replace(sheet, checks={key: dice[key] for key in CHECKS if key in dice})

    def set_skill(self, name: str, rating: str) -> None:
        put(self.skills, fold(name), Skill(name, _skill_rating(rating)))

    def set_weapon(self, name: str, details: Details) -> None:
        weapon = replace(self.weapons.get(fold(name), Weapon(name, "")), **details)
        put(self.weapons, fold(name), replace(weapon, damage=dice_rating(weapon.damage)))

    def sheet(self) -> TargetNumberSheet:
        skills, weapons = tuple(self.skills.values()), tuple(self.weapons.values())
        sheet = with_kit(self._sheet, self.kit)
        return replace(sheet, skills=skills, weapons=weapons, spells=tuple(self.spells.values()))
