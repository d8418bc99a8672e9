"""How the target-number rules turn their sheets to and from text."""

from collections.abc import Collection, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands.phrases.spell_steps import steps_of
from gmdesk.engine.sheets.kit import kit_of
from gmdesk.engine.sheets.sheet import ParsedSheets, SheetFormat
from gmdesk.statblock.parse import parse_text
from gmdesk.statblock.stat_words import scan_typed, starts_stats, stat_within
from gmdesk.statblock.tokens import at, is_signed
from gmdesk.statblock.typed import character_name
from gmdesk.statblock.write import pairs, quoted, spaced, write_block
from gmdesk.systems.target_number.sheet import Skill, TargetNumberSheet, Weapon
from gmdesk.systems.target_number.statblock.block_parser import TargetNumberParser
from gmdesk.systems.target_number.statblock.draft import TargetNumberDraft, ordinary
from gmdesk.systems.target_number.statblock.typed import TargetNumberStats
from gmdesk.systems.target_number.statblock.vocabulary import VOCAB


class TargetNumberFormat(SheetFormat[TargetNumberSheet]):
    example = TargetNumberStats.example

    def parse(self, text: str, nameless: str = "") -> ParsedSheets:
        return ParsedSheets(*parse_text(text, nameless, TargetNumberParser))

    def write(self, sheet: TargetNumberSheet) -> str:
        lists = {
            "Skills": ", ".join(map(_skill, sheet.skills)),
            "Checks": pairs(sheet.checks),
            "Weapons": ", ".join(map(_weapon, sheet.weapons)),
            "Spells": ", ".join(f"{quoted(s.name, VOCAB)} {s.rating}" for s in sheet.spells),
            **kit_of(sheet).written(VOCAB),
        }
        return write_block(sheet.name, [pairs(_vitals(sheet))], lists, sheet.notes, VOCAB)

    def improvise(self, name: str, stats: str, die: str = "") -> TargetNumberSheet:
        sheet = ordinary(character_name(name))
        if die:
            raise Refusal(f"Say what the {die} is for. Stats go like this: {self.example}.")
        sheet = replace(sheet, checks={"Resistance": "1d6", "Knockout": "2d6"})
        return self.amend(sheet, stats)[0] if stats.strip() else sheet

    def amend(
        self, sheet: TargetNumberSheet, stats: str
    ) -> tuple[TargetNumberSheet, tuple[str, ...]]:
        return TargetNumberStats(TargetNumberDraft(sheet), stats).apply()

    def parts(self, sheet: TargetNumberSheet) -> dict[str, str]:
        notes = sheet.notes.replace("\n", " ")
        parts = {"Name": sheet.name, **_vitals(sheet), **sheet.checks, "Notes": notes}
        for skill in sheet.skills:
            parts[f"Skill {skill.name}" if skill.name in parts else skill.name] = skill.rating
        for weapon in sheet.weapons:
            to_hit = f"to-Hit {weapon.to_hit:+}" if weapon.to_hit else ""
            again = f"again {weapon.again}" if weapon.again else ""
            ammo = f"ammo {weapon.ammo}" if weapon.ammo else ""
            parts[f"weapon {weapon.name}"] = spaced(weapon.damage, to_hit, again, ammo)
        parts |= {f"spell {spell.name}": spell.rating for spell in sheet.spells}
        return parts | kit_of(sheet).parts()

    def starts_stats(self, words: str, *, slips: bool = True) -> bool:
        tokens = scan_typed(words)
        # Any word may be a Skill, but `Guard 2` is a name: only dice or a modifier tell them apart.
        return starts_stats(
            tokens, VOCAB, lambda name, length, die: length == 1 and (die or is_signed(tokens, 2))
        )

    def is_labelled_stat(self, words: str) -> bool:
        tokens = scan_typed(words)
        value = at(tokens, 2)
        rated = value.kind == "die" or (value.is_value and words[0].islower())
        return at(tokens, 0).text.isalpha() and (rated or self.starts_stats(words))

    def stat_within(self, note: str) -> str:
        return stat_within(note, VOCAB)

    def stat_names(self, sheets: Sequence[TargetNumberSheet]) -> Collection[str]:
        skills = [skill.name for sheet in sheets for skill in sheet.skills]
        weapons = [weapon.name for sheet in sheets for weapon in sheet.weapons]
        return [*VOCAB.dice_stats, *skills, *weapons]

    def warnings(self, sheet: TargetNumberSheet) -> list[str]:
        return [it for spell in sheet.spells for it in steps_of(sheet.rules, spell.steps).doubts]

    def is_stat_label(self, word: str) -> bool:
        return word in VOCAB.stats


def _vitals(sheet: TargetNumberSheet) -> dict[str, str]:
    return {"Health": str(sheet.health), "Evade": str(sheet.evade), "Initiative": sheet.initiative}


def _skill(skill: Skill) -> str:
    """A rating of `2d6+1` is written `2 +1`."""
    return f"{quoted(skill.name, VOCAB)} {skill.rating.replace('d6', ' ').strip()}"


def _weapon(weapon: Weapon) -> str:
    again = f", again {weapon.again}" if weapon.again else ""
    ammo = f", ammo {quoted(weapon.ammo, VOCAB)}" if weapon.ammo else ""
    return f"{quoted(weapon.name, VOCAB)} {weapon.damage} (to-Hit {weapon.to_hit:+}{again}{ammo})"


FORMAT = TargetNumberFormat()
