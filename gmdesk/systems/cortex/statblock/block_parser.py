"""Parsing one Cortex stat block."""

from gmdesk.statblock.block_parser import BlockParser
from gmdesk.statblock.blocks import Block
from gmdesk.statblock.entries import name_end, point_cost
from gmdesk.statblock.lines import Line
from gmdesk.statblock.tokens import Tokens, at, past_links, spelled, value_end
from gmdesk.statblock.weapons import Details
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet, Spell
from gmdesk.systems.cortex.statblock.draft import CortexDraft, ordinary, sides_of
from gmdesk.systems.cortex.statblock.skill_parser import SkillParser
from gmdesk.systems.cortex.statblock.spells import parse_spell
from gmdesk.systems.cortex.statblock.trait_parser import parse_trait
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB, is_general
from gmdesk.systems.cortex.statblock.warnings import oddities
from gmdesk.systems.cortex.statblock.weapons import parse_detail

_SKILLS = ("Skills", "Specialties")
_TRAITS = ("Assets", "Complications", "Traits")
_DERIVED = {
    "Initiative": ("Agility", "Alertness"),
    "Endurance": ("Vitality", "Willpower"),
    "Resistance": ("Vitality", "Vitality"),
}


class CortexParser(BlockParser[CortexSheet]):
    vocab = VOCAB
    needs = "Attributes, such as Agility d8"
    expected = dict.fromkeys(ATTRIBUTES, "d6")
    spendable = ("Plot Points",)
    draft: CortexDraft

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._skills = SkillParser(self.found, self.draft)
        self._derived: list[tuple[str, Tokens]] = []
        self._unlabelled = False
        """Whether the section is of Traits that were known only by their point costs."""
        self._margin: tuple[int, bool] | None = None
        """The indent and bullet of the section's first line."""

    @staticmethod
    def claims(dice: set[str], numbers: set[str]) -> bool:
        # Beside an Evade, an Attribute or two may be another game's Skills.
        return len(dice.intersection(ATTRIBUTES)) > (2 if "Evade" in numbers else 0)

    def new_draft(self, name: str) -> CortexDraft:
        return CortexDraft(ordinary(name))

    def open(self, section: str, headed: bool = False) -> None:
        super().open(section, headed)
        self._unlabelled, self._margin = False, None

    def parse_label(self, line: Line, index: int) -> int:
        # Among Traits set one to a line, `Weapons Master d4` is a Trait.
        among_traits = self.headed and self.section in _TRAITS
        if among_traits and VOCAB.section_at(line.tokens, index) == ("Weapons", index + 1):
            return index
        return super().parse_label(line, index)

    def parse_stat(self, tokens: Tokens, index: int) -> int:
        label, value = VOCAB.stat_at(tokens, index)
        one_die = tokens[value].key.startswith("d") and "+" not in tokens[value].text
        # In a list, `Resistance d8` is a Specialty and `Armor d4` an Asset.
        if one_die and self.section in VOCAB.lists and label in (*_DERIVED, "Armor"):
            return index
        if label not in _DERIVED:
            return super().parse_stat(tokens, index)
        end = value_end(tokens, value)
        self._derived.append((label, tokens[index:end]))
        return self.keep_bracket(tokens, index, end)

    def parse_described(self, label: str, tokens: Tokens, index: int, words_end: int) -> int:
        """Only Armor may be described, as in `Armor: chain mail (3W)`."""
        inner = at(tokens, words_end).inner
        source, value = (inner, 0) if inner else (tokens, words_end)
        if label != "Armor" or at(source, value).kind != "number":
            return index
        stop = self.draft.stat_end(label, source, value)
        if at(source, stop).kind == "word":
            return index
        entry = tokens[index : words_end + 1 if inner else stop]
        self.state(label, entry, source[value:stop])
        self.found.keep(entry)
        return index + len(entry)

    def parse_entry(self, line: Line, index: int) -> int:
        tokens = line.tokens
        if (self.section in ("", "Stats") or self._unlabelled) and _starts_skills(tokens, index):
            self.open("Skills")
        elif self._starts_traits(tokens, index):
            self.open("Traits")
            self._unlabelled = True
        if self.section in _SKILLS:
            margin = (line.indent, line.bullet)
            self._margin = self._margin or margin
            return self._skills.parse(tokens, index, beneath=index == 0 and margin > self._margin)
        if self._unlabelled and index == 0 and not point_cost(tokens, index, VOCAB):
            return index
        if self.section in _TRAITS:
            return parse_trait(self.found, self.draft, tokens, index, self.section)
        return self.parse_weapon(tokens, index) if self.section == "Weapons" else index

    def _starts_traits(self, tokens: Tokens, index: int) -> bool:
        """Traits need no label when they have point costs. A rated Skill may have a bonus."""
        if not point_cost(tokens, index, VOCAB):
            return False
        unrated = tokens[name_end(tokens, index, VOCAB)].kind != "die"
        return self.section in ("", "Stats") or (self.section in _SKILLS and unrated and index == 0)

    def parse_weapon_detail(self, details: Details, tokens: Tokens, index: int) -> int:
        return parse_detail(details, tokens, index, self.found.name)

    def parse_spell(self, name: str, tokens: Tokens) -> Spell:
        return parse_spell(name, tokens, self.found.name)

    def check(self) -> None:
        super().check()
        sheet = self.draft.sheet()
        for label, tokens in self._derived:
            parts = _DERIVED[label]
            rated = "+".join(sheet.attributes[name] for name in parts)
            if sides_of(tokens[-1].text) != sides_of(rated):
                self.found.keep(tokens, why=f"differs from {' + '.join(parts)}, which is {rated}")
        for name, warning in oddities(sheet):
            self.found.warn(self.found.line_of.get(name, self.block.line), warning)


def _starts_skills(tokens: Tokens, index: int) -> bool:
    """Skills need no label, as their names are known."""
    return any(
        is_general(spelled(tokens[index:end])) and at(tokens, past_links(tokens, end)).kind == "die"
        for end in range(index + 1, index + 4)
    )
