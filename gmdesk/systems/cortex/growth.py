"""What ratings cost: in XP to advance one, and in points to make a character."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, listed
from gmdesk.base.values import Value
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.people import change_xp
from gmdesk.engine.moves.sheets import change_sheet
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.statblock.tokens import scan
from gmdesk.systems.cortex.ladder import highest, stepped
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet, Skill
from gmdesk.systems.cortex.skills import GENERAL_SKILLS, usual_name
from gmdesk.systems.cortex.statblock.draft import CortexDraft

BUDGETS = {"Attributes": (42, 48, 54), "Skills": (62, 68, 74)}
"""For a new character, and for two ranks of veteran."""
_TOP_OF_A_GENERAL_SKILL = 6
_ATTRIBUTE_FACTOR = 4


class Advancement(Value, frozen=True):
    """The next step of an Attribute, or of a Skill that the sheet may not have yet."""

    name: str
    general: str = ""
    """For a Specialty."""

    @property
    def full_name(self) -> str:
        return f"{self.general}/{self.name}" if self.general else self.name

    @property
    def _is_attribute(self) -> bool:
        return self.name in ATTRIBUTES and not self.general

    def _held(self, sheet: CortexSheet) -> Skill | None:
        return next((s for s in sheet.skills if fold(s.full_name) == fold(self.full_name)), None)

    def was(self, sheet: CortexSheet) -> str:
        """A new Specialty goes on from the top of its General Skill."""
        if self._is_attribute:
            return sheet.attributes[self.name]
        if held := self._held(sheet):
            return held.rating
        return f"d{_TOP_OF_A_GENERAL_SKILL}" if self.general else "d0"

    def rating(self, sheet: CortexSheet) -> str:
        return stepped(self.was(sheet), 1)

    def cost(self, sheet: CortexSheet) -> int:
        return highest(self.rating(sheet)) * (_ATTRIBUTE_FACTOR if self._is_attribute else 1)

    def objection(self, sheet: CortexSheet) -> str:
        """Why the rules would not allow it, if they would not."""
        if self.general:
            below = Advancement(self.general).was(sheet)
            if not self._held(sheet) and highest(below) < _TOP_OF_A_GENERAL_SKILL:
                return f"A Specialty needs its General Skill at d6, and {self.general} is {below}."
        elif not self._is_attribute and highest(self.was(sheet)) >= _TOP_OF_A_GENERAL_SKILL:
            return f"General Skills stop at d6. Name a Specialty, as in {self.name.lower()}/NAME."
        return ""

    def taken(self, sheet: CortexSheet) -> CortexSheet:
        draft = CortexDraft(sheet)
        if self._is_attribute:
            draft.set_stat(self.name, scan(self.rating(sheet)))
        else:
            draft.set_skill(self.name, self.rating(sheet), self.general)
        return draft.sheet()


def steps(sheet: CortexSheet) -> list[Advancement]:
    """For each of the sheet's Skills, each Attribute, and each usual Skill that it lacks."""
    held = {usual_name(skill.name) for skill in sheet.skills if not skill.general}
    return [
        *(Advancement(skill.name, skill.general) for skill in sheet.skills),
        *map(Advancement, ATTRIBUTES),
        *(Advancement(name) for name in GENERAL_SKILLS if name not in held),
    ]


class Advance(Move, frozen=True):
    begins_session = False

    who: str
    step: Advancement

    def play(self, tx: Transaction) -> None:
        character, step = tx[self.who], self.step
        sheet = sheet_of(character)
        if objection := step.objection(sheet):
            tx.refuse_unless_forced(objection)
        if (cost := step.cost(sheet)) > character.xp:
            price = f"{step.full_name} {step.rating(sheet)} costs {cost} XP"
            raise Refusal(f"{price}, and {character.name} has {character.xp:,}.")
        change_sheet(tx, character.id, step.taken(sheet))
        change_xp(tx, character.id, -cost)


def points_spent(sheet: CortexSheet) -> dict[str, int]:
    """By the keys of `BUDGETS`. A Specialty pays only for its steps past d6."""
    skills = (
        highest(skill.rating) - (_TOP_OF_A_GENERAL_SKILL if skill.general else 0)
        for skill in sheet.skills
    )
    return {
        "Attributes": sum(map(highest, sheet.attributes.values())),
        "Skills": sum(max(points, 0) for points in skills),
    }


def budget_lines(sheet: CortexSheet) -> list[str]:
    lines = []
    for part, spent in points_spent(sheet).items():
        new, *veteran = (
            f"{most - spent} left of {most}" if spent <= most else f"{spent - most} over {most}"
            for most in BUDGETS[part]
        )
        lines.append(f"{part} cost {spent}: {new}. Veterans: {', '.join(veteran)}.")
    unfounded = (
        Advancement(skill.general)
        for skill in sheet.skills
        if skill.general
        and highest(Advancement(skill.general).was(sheet)) < _TOP_OF_A_GENERAL_SKILL
    )
    if names := list(dict.fromkeys(each.name for each in unfounded)):
        lines.append(f"A Specialty needs its General Skill at d6: raise {listed(names)}.")
    return lines
