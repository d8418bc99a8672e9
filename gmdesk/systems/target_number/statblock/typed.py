"""Target-number stats typed on one line. A signed change to dice goes on their modifier."""

from difflib import get_close_matches

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, spelled
from gmdesk.statblock.typed import TypedStats, new_name
from gmdesk.systems.target_number.sheet import TargetNumberSheet
from gmdesk.systems.target_number.statblock.draft import (
    TargetNumberDraft,
    dice_rating,
    parse_detail,
    parse_spell,
)
from gmdesk.systems.target_number.statblock.vocabulary import VOCAB

_NO_SKILLS = frozenset(
    {"spell", "spells", "gear", "item", "gold", "money", "xp", "level", "name", "note", "notes"}
    | {"damage", "wound", "wounds", "stun", "to-hit", "hit", "again", "speed"}
)
"""Words that a GM may well type with a number, and never mean as a Skill."""


class TargetNumberStats(TypedStats[TargetNumberSheet]):
    vocab = VOCAB
    example = "health 8 evade 14 tracking 2 +1"
    weapon_example = "Knife 1d4 (to-hit +1)"
    draft: TargetNumberDraft
    parse_weapon_detail = staticmethod(parse_detail)
    parse_spell = staticmethod(parse_spell)

    def skill_names(self) -> list[str]:
        return [skill.name for skill in self.draft.skills.values()]

    def changed_stat(self, label: str, by: int) -> str:
        sheet = self.draft.sheet()
        if label in ("Health", "Evade"):
            return str((sheet.health if label == "Health" else sheet.evade) + by)
        dice = sheet.initiative if label == "Initiative" else sheet.checks.get(label, "")
        return _changed_dice(label, dice, by)

    def rate(self, name: str) -> None:
        if (by := self.take_change()) is None:
            rating = spelled(self.take_value(name))
        else:
            held = self.draft.skills.get(fold(name))
            rating = dice_rating(_changed_dice(name, held.rating if held else "", by))
        self.draft.set_skill(name, rating)
        self.mention(name)

    def is_new_skill(self, name: Tokens) -> bool:
        # A Skill may have any name, but `gold 2` is no Skill and `helth 8` is a slip.
        if (len(name) > 1 and name[0].kind != "quoted") or name[0].key in _NO_SKILLS:
            return False
        # Dice could be a weapon's, and `defense 14` is a score that these rules do not have.
        if self.next.kind == "die" or (self.next.kind == "number" and len(self.next.text) > 1):
            return False
        stats = [fold(stat) for stat in self.draft.stats]
        return not get_close_matches(fold(text_of(name)), stats, cutoff=0.8)

    def add(self, section: str, name: Tokens) -> None:
        if section in VOCAB.trait_lists:
            raise Refusal("Only Cortex characters have Assets and Complications.")
        self.rate(new_name(name))


def _changed_dice(name: str, dice: str, by: int) -> str:
    if not dice:
        raise Refusal(f"The sheet has no {name} to change. Give its dice, with no sign.")
    return f"{dice}{by:+}"
