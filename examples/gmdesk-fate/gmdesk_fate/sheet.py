"""A Fate character, and their sheet as text."""

import re
from typing import cast

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.values import replace
from gmdesk.engine.declarations import Counter
from gmdesk.engine.sheet import ParsedSheets, Sheet, SheetFormat
from gmdesk.statblock.fields import labelled_blocks
from gmdesk.statblock.problem import Problem
from gmdesk.statblock.vocabulary import Vocabulary, spellings

SKILLS = (
    *("Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight"),
    *("Investigate", "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot"),
    *("Stealth", "Will"),
)
FATE_POINTS = Counter(
    "fate_points", "fate point", "FP", "fp", 99, pc_starts_with=3, spendings={"invoke": "to invoke"}
)
_LABELS = spellings({"Stress": "boxes", "fate points": "fp"})
_VOCABULARY = Vocabulary(_LABELS, spellings({"Skills": "skill"}), number_stats=("Stress",))
_STAT = re.compile(r"([^\W\d][^\d:,+-]*?)[:\s]*([-+]?\d{1,2})(?:[,;\s]+|$)")


class FateSheet(Sheet, frozen=True, tag="fate"):
    stands_at_full_damage = True

    stress: int = 3
    skills: dict[str, int] = {}

    @property
    def full_life(self) -> int:
        return self.stress


def skill_named(sheet: Sheet, typed: str, at: int | None = None) -> str:
    return pick(typed, {name: name for name in (*SKILLS, *skills_of(sheet))}, "Skill", at)


def skills_of(sheet: Sheet) -> dict[str, int]:
    return cast(FateSheet, sheet).skills


class FateFormat(SheetFormat[FateSheet]):
    example = "fight +3 notice +1 stress 4"

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        sheets, problems = [], []
        for block, fields in labelled_blocks(text, _VOCABULARY, nameless):
            listed = " ".join(words for _, label, words in fields if label == "Skills")
            skills = {name.title(): number for name, number in _STAT.findall(listed)}
            signed = skills and all(number[0] in "+-" for number in skills.values())
            if not signed and not any(label == "Stress" for _, label, _ in fields):
                continue  # It may be another game's.
            # A sheet may list Skills of its own, which a typed line could not tell from slips.
            sheet, notes = FateSheet(block.name, skills=dict.fromkeys(skills, 0)), []
            for line, label, words in fields:
                try:
                    if label != "Notes":
                        stats = words if label == "Skills" else f"{label} {words}"
                        sheet, _ = self.amend(sheet, stats)
                        continue
                except Refusal as refusal:
                    problems.append(Problem(line, f"{refusal} The line is kept in the notes."))
                notes.append(words)
            sheets.append(replace(sheet, notes="\n".join(notes)))
        return ParsedSheets(tuple(sheets), tuple(problems))

    def write(self, sheet: FateSheet) -> str:
        lines = [f"## {sheet.name}", f"Stress {sheet.stress}"]
        lines += [f"Fate points {points}" for points in sheet.counters.values()]
        if sheet.skills:
            lines.append("Skills: " + ", ".join(f"{s} {n:+}" for s, n in sheet.skills.items()))
        return "\n".join([*lines, *(f"Notes: {note}" for note in sheet.notes.splitlines())])

    def improvise(self, name: str, stats: str, die: str = "") -> FateSheet:
        stats = f"{die} {stats}".strip()
        return self.amend(FateSheet(name), stats)[0] if stats else FateSheet(name)

    def amend(self, sheet: FateSheet, stats: str) -> tuple[FateSheet, tuple[str, ...]]:
        if left := _STAT.sub("", stats).strip():
            raise Refusal(f"“{left}” is not understood. Stats go like this: {self.example}.")
        parts = []
        for typed, number in _STAT.findall(stats):
            part = _LABELS.get(typed.lower()) or skill_named(sheet, typed)
            if part in parts or (part in _LABELS.values() and not number.isdigit()):
                raise Refusal(f"Give {part} one number. Only a Skill’s has a sign.")
            parts.append(part)
            if part == "Stress":
                sheet = replace(sheet, stress=int(number))
            elif part == FATE_POINTS.plural:
                sheet = replace(sheet, counters={FATE_POINTS.key: int(number)})
            else:
                sheet = replace(sheet, skills=sheet.skills | {part: int(number)})
        return sheet, tuple(parts)

    def parts(self, sheet: FateSheet) -> dict[str, str]:
        skills = {name: f"{rating:+}" for name, rating in sheet.skills.items()}
        return {"Name": sheet.name, "Stress": str(sheet.stress), **skills, "Notes": sheet.notes}

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        stat = _STAT.match(words)
        return bool(stat and (stat[1].lower() in _LABELS or matching(stat[1], SKILLS)))
