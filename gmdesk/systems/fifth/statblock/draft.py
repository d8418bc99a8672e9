"""A sheet while it is being read or changed, one stat or entry at a time."""

import re
from collections.abc import Set
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.kit import kit_of, with_kit
from gmdesk.statblock.limits import MAX_ENTRIES, check_name, whole_number
from gmdesk.statblock.spelling import titled
from gmdesk.statblock.tokens import scan
from gmdesk.systems.fifth.classes import CLASSES, TOP_LEVEL
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait
from gmdesk.systems.fifth.statblock.block import Section
from gmdesk.systems.fifth.statblock.entries.actions import lacks_a_part, linked, read_action
from gmdesk.systems.fifth.statblock.entries.defences import LEVELS, in_order, read_defences
from gmdesk.systems.fifth.statblock.entries.figures import figures_of
from gmdesk.systems.fifth.statblock.entries.headings import read_heading
from gmdesk.systems.fifth.statblock.labels import NUMBERS
from gmdesk.systems.fifth.statblock.wording import ABILITY, DICE, ability_named, notation, plain
from gmdesk.systems.fifth.words import ABILITIES, EDITIONS, SKILLS

LONGEST_STAT = 5_000
LONGEST_ENTRY = 10_000
TIMINGS = ("action", "bonus action", "reaction", "legendary action", "lair action")
WORDS = {
    "Size": "size",
    "Type": "type",
    "Alignment": "alignment",
    "Speed": "speed",
    "Senses": "senses",
    "Languages": "languages",
    "Other Defences": "unplayed_resiliences",
}
"""The stats that are kept as they were written, each with its field."""

PLAYS = "Plays:"
"""In an entry, what follows this is a power in one line."""
_USUAL_LEGENDARY_ACTIONS = 3
_MAX_BONUS = 99
_NUMBER = re.compile(r"[+-]? ?[0-9]+(?:,[0-9]{3})*(?![0-9d]|[.,][0-9])")
_SLOTS = re.compile(
    r"\b([1-9])(?:st|nd|rd|th)(?:[ -]level)? \(([0-9]{1,2}) slots?\)", re.IGNORECASE
)
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}


class Draft:
    def __init__(self, sheet: FifthSheet) -> None:
        self.sheet = sheet
        self.defended: Set[str] = frozenset()
        """The types of damage that it has been given defences against."""

    def unmake(self) -> list[SheetAction]:
        """Those whose figures name an action that is not there are left as words, and given."""
        actions = self.sheet.actions
        broken = [each for each in actions if not each.text and lacks_a_part(each, actions)]
        worded = {
            each: replace(each, routines=(), unplayed=figures_of(each)[2:]) for each in broken
        }
        self.change(actions=tuple(worded.get(each, each) for each in actions))
        return broken

    def finished(self) -> FifthSheet:
        sheet = self.sheet
        actions = sorted(sheet.actions, key=lambda action: TIMINGS.index(action.timing))
        is_legendary = any(action.timing == "legendary action" for action in actions)
        usual = _USUAL_LEGENDARY_ACTIONS if is_legendary else 0
        return replace(
            sheet,
            actions=linked(actions),
            legendary_actions=sheet.legendary_actions or usual,
            spell_slots=sheet.spell_slots or _slots_in(sheet),
        )

    def set(self, label: str, value: str) -> str:
        """Takes one stat, and gives back any words after it that it has no place for."""
        if len(value) > LONGEST_STAT:
            raise Refusal(f"{label} is longer than the limit of {LONGEST_STAT:,} characters.")
        if label in WORDS:
            unit = " ft." if label == "Speed" and value.isdigit() else ""
            self.change(**{WORDS[label]: "" if plain(value) in ("-", "--") else value + unit})
        elif label == "Race":
            self.change(type=f"Humanoid ({value})")
        elif label in LEVELS or label == "Condition Immunities":
            self._defend(value, label)
        elif label in ("Gear", "Uses"):
            kit = kit_of(self.sheet)
            kit.read(label, scan(value), adding=False, long_rests=True)
            self.sheet = with_kit(self.sheet, kit)
        elif label == "Saving Throws":
            return self._saves(plain(value))
        elif label == "Hit Dice":
            if not re.fullmatch(DICE, plain(value), re.IGNORECASE):
                raise Refusal(f"Hit Dice go like 4d8+8, not “{shortened(value)}”.")
            self.change(hit_dice=notation(value))
        elif label == "Challenge":
            return self._challenge(plain(value))
        elif label == "Spell Slots":
            counts = [whole_number(each, label, most=99) for each in re.split("[ ,/]+", value)]
            if len(counts) > 9:
                raise Refusal("Spell Slots go by level, and there are nine levels.")
            self.change(spell_slots=tuple(counts) if any(counts) else ())
        elif label == "Class Levels":
            return self._classes(plain(value))
        elif label == "Spells Known":
            self.change(spells=tuple(dict.fromkeys((*self.sheet.spells, *_names(value)))))
        elif label == "Class Features":
            held = {fold(each.name) for each in self.sheet.traits}
            new = (Trait(name) for name in _names(value) if fold(name) not in held)
            self.change(traits=(*self.sheet.traits, *new))
        elif label == "Rules Edition":
            if plain(value) not in EDITIONS:
                raise Refusal(f"The edition is {' or '.join(EDITIONS)}, not “{shortened(value)}”.")
            self.change(edition=plain(value))
        elif label == "Skills":
            return "" if plain(value).lower() in ("-", "none") else value
        elif label in NUMBERS.values():
            return self._number(label, value)
        else:
            return value
        return ""

    def add(self, section: Section, heading: str, text: str) -> None:
        if len(text) > LONGEST_ENTRY:
            limit = f"the limit of {LONGEST_ENTRY:,} characters"
            raise Refusal(f"{shortened(heading)} is longer than {limit}.")
        text, _, plays = (each.strip() for each in text.partition(PLAYS))
        check_name((named := read_heading(heading)).name)
        if section == "trait":
            if named.recharge or named.cost != 1 or named.pool or named.ammo:
                named = SheetAction(
                    name=heading
                )  # A trait has no field for these, so its name says.
            # A counter takes the trait's name, so `or 4/Day in Lair` goes in the text.
            name, mark, other_count = named.name.partition(" (or ")
            if mark and named.uses:
                named, text = replace(named, name=name), f"(Or {other_count} {text}".strip()
            self.change(
                traits=(*self.sheet.traits, Trait(named.name, text, named.uses, named.per, plays))
            )
        else:
            self.change(
                actions=(
                    *self.sheet.actions,
                    *(replace(each, plays=plays) for each in read_action(heading, text, section)),
                )
            )
        if len(self.sheet.traits) + len(self.sheet.actions) > MAX_ENTRIES:
            raise Refusal(f"A sheet holds at most {MAX_ENTRIES} traits and actions.")

    def remove(self, name: str, section: Section | None = None) -> list[str]:
        """Takes away the entries of that name, and gives their names as the sheet had them."""
        sheet, names = self.sheet, (fold(name), fold(f"Two-handed {name}"))
        traits = [each for each in sheet.traits if fold(each.name) == names[0]]
        traits = traits if section in (None, "trait") else []
        actions = [each for each in sheet.actions if fold(each.name) in names]
        actions = [each for each in actions if section in (None, each.timing)]
        self.change(
            traits=tuple(each for each in sheet.traits if each not in traits),
            actions=tuple(each for each in sheet.actions if each not in actions),
        )
        return [each.name for each in traits] + [each.name for each in actions]

    def change(self, **fields: Any) -> None:
        self.sheet = replace(self.sheet, **fields)

    def _number(self, label: str, value: str) -> str:
        sheet, found = self.sheet, _NUMBER.match(plain(value))
        if label == "Hit Points" and not found and re.fullmatch(DICE, plain(value)):
            raise Refusal(f"Hit Points need a number before the dice, such as 26 ({value}).")
        said = found[0].replace(",", "") if found else value
        rest = value[found.end() :].strip(" ,.") if found else ""
        if label == "Armor Class":
            note = " ".join(re.sub(r"[()]", "", rest).split())
            self.change(armor_class=whole_number(said, label, most=_MAX_BONUS), armor_note=note)
            return ""
        if label == "Hit Points":
            self.change(hit_points=whole_number(said, label, least=1))
            if dice := re.match(rf"\( ?({DICE}) ?\)", plain(rest), re.IGNORECASE):
                self.change(hit_dice=notation(dice[1]))
                return rest[dice.end() :].strip(" ,.")
            return rest
        if label in ABILITIES:
            return self._ability(label, said, plain(rest))
        bonus = whole_number(said, label, -_MAX_BONUS, _MAX_BONUS)
        if label in SKILLS:
            self.change(skills=sheet.skills | {label: bonus})
        elif label.endswith(" save"):
            self.change(saves=sheet.saves | {ability_named(label): bonus})
        elif label == "Initiative":
            self.change(initiative=bonus)
            return re.sub(r"^\([0-9]+\)", "", rest)
        elif label == "Spell DC":
            self.change(spell_dc=whole_number(said, label, most=50))
        elif label == "Spell Attack Bonus":
            self.change(spell_attack=bonus)
        elif label == "Passive Perception":
            self.change(passive_perception=whole_number(said, label, most=_MAX_BONUS))
        elif label == "Legendary Action Uses":
            self.change(legendary_actions=whole_number(said, label, most=_MAX_BONUS))
        return rest

    def _ability(self, ability: str, said: str, rest: str) -> str:
        """A number with a sign is a modifier. A score may have its modifier and save after it."""
        scores, modifiers = dict(self.sheet.scores), dict(self.sheet.modifiers)
        if said.startswith(("+", "-")) or said == "0":
            modifiers[ability] = whole_number(said, ability, -_MAX_BONUS, _MAX_BONUS)
            scores.pop(ability, None)
        else:
            scores[ability] = whole_number(said, ability, 1, _MAX_BONUS)
            modifiers.pop(ability, None)
        self.change(scores=scores, modifiers=modifiers)
        after = re.match(r"\(?[+-]? ?[0-9]{1,2}\)?(?: ([+-]?[0-9]{1,2}))?(?![\w+-])", rest)
        if not after or ability in modifiers:
            return rest
        if after[1] and int(after[1]) != self.sheet.modifier(ability):
            self.change(saves=self.sheet.saves | {ability: int(after[1])})
        return rest[after.end() :].strip(" ,.")

    def _classes(self, value: str) -> str:
        shape, levels = rf"(?i)\b({'|'.join(CLASSES)}) ([0-9]{{1,2}})\b", dict(self.sheet.classes)
        levels |= {name.lower(): int(level) for name, level in re.findall(shape, value)}
        if sum(levels.values()) > TOP_LEVEL:
            raise Refusal(
                f"Levels come to at most {TOP_LEVEL}, and these to {sum(levels.values())}."
            )
        self.change(classes={name: level for name, level in levels.items() if level})
        return re.sub(shape, "", value).strip(" ,;/.")

    def _saves(self, value: str) -> str:
        shape = rf"(?i)\b({ABILITY}):? ?([+-]? ?[0-9]{{1,2}})\b"
        for name, bonus in re.findall(shape, value):
            self._number(f"{ability_named(name)} save", bonus)
        return re.sub(shape, "", value).strip(" ,;.-")

    def _challenge(self, value: str) -> str:
        """What its brackets say of experience and proficiency follows from it."""
        rating, _, rest = re.sub("[(,]", r" \g<0>", value, count=1).partition(" ")
        rating = _FRACTIONS.get(rating, rating.removesuffix(".0"))
        if not re.fullmatch(r"[0-9]{1,2}|1/[248]|-+", rating):
            raise Refusal(f"Challenge goes like 1/4 or 5, not “{shortened(value)}”.")
        self.change(challenge=rating.strip("-"))
        return re.sub(r"\([^()]*\)", "", rest).strip(" ,.")

    def _defend(self, value: str, label: str) -> None:
        sheet, found, level = self.sheet, read_defences(value, label), LEVELS.get(label, "immune")
        self.defended |= {each.type for each in found.resiliences}
        unplayed = [sheet.unplayed_resiliences, *(f"{level} to {each}" for each in found.unplayed)]
        self.change(
            resiliences=in_order([*sheet.resiliences, *found.resiliences]),
            condition_immunities=tuple(sorted({*sheet.condition_immunities, *found.conditions})),
            unplayed_resiliences="; ".join(filter(None, unplayed)),
        )


def _names(value: str) -> list[str]:
    names = [name for each in re.split("[,;]", value) if (name := each.strip(' ."'))]
    for name in names:
        check_name(name)
    return [titled(name) if name.islower() else name for name in names]


def _slots_in(sheet: FifthSheet) -> tuple[int, ...]:
    texts = [each.text for each in sheet.traits] + [each.text for each in sheet.actions]
    slots = next(filter(None, map(_SLOTS.findall, texts)), [])
    by_level = {int(level): int(count) for level, count in slots}
    return tuple(by_level.get(level, 0) for level in range(1, max(by_level, default=0) + 1))
