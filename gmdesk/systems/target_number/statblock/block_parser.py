"""Parsing one target-number stat block."""

from gmdesk.base.text import fold
from gmdesk.statblock.block_parser import BlockParser
from gmdesk.statblock.entries import name_end, runs_into_prose
from gmdesk.statblock.lines import Line
from gmdesk.statblock.tokens import Tokens, at, has_die, past_links, spelled, trimmed, value_end
from gmdesk.systems.target_number.sheet import TargetNumberSheet
from gmdesk.systems.target_number.statblock.draft import (
    TargetNumberDraft,
    ordinary,
    parse_detail,
    parse_spell,
)
from gmdesk.systems.target_number.statblock.vocabulary import VOCAB


class TargetNumberParser(BlockParser[TargetNumberSheet]):
    vocab = VOCAB
    needs = "Health and Evade"
    expected = {"Health": "10", "Evade": "10", "Initiative": "1d10"}
    draft: TargetNumberDraft
    parse_weapon_detail = staticmethod(parse_detail)
    parse_spell = staticmethod(parse_spell)

    @staticmethod
    def claims(dice: set[str], numbers: set[str]) -> bool:
        # Many games have Health. A block with Attributes is theirs, unless it has Evade too.
        if "Evade" in numbers:
            return len(dice.intersection(VOCAB.dice_stats)) <= 2
        return "Health" in numbers and (dice | numbers).isdisjoint(VOCAB.dice_stats)

    def new_draft(self, name: str) -> TargetNumberDraft:
        return TargetNumberDraft(ordinary(name))

    def open(self, section: str, headed: bool = False) -> None:
        """These rules have no Traits, so a list of them is kept as notes."""
        super().open("Notes" if section in ("Traits", *VOCAB.trait_lists) else section, headed)

    def is_rated(self, tokens: Tokens) -> bool:
        return has_die(tokens) or tokens[-1].is_value

    def parse_entry(self, line: Line, index: int) -> int:
        if self.section in ("Skills", "Specialties"):
            return self._parse_skill(line.tokens, index)
        return self.parse_weapon(line.tokens, index) if self.section == "Weapons" else index

    def _parse_skill(self, tokens: Tokens, index: int) -> int:
        """Parses `Tracking 2 +1` or `Tracking (2 +1)`."""
        stop = name_end(tokens, index, VOCAB)
        words, value = tokens[index:stop], past_links(tokens, stop)
        inner = at(tokens, value).inner
        if words and at(inner, 0).kind == "number" and value_end(inner, 0) == len(inner):
            self._put_skill(words, inner, [*words, *inner])
            return value + 1
        if not trimmed(words) or not at(tokens, value).is_value:
            return index
        end = value_end(tokens, value)
        if runs_into_prose(tokens, end, VOCAB):
            return index
        self._put_skill(words, tokens[value:end], tokens[index:end])
        return end

    def _put_skill(self, words: Tokens, rating: Tokens, entry: Tokens) -> None:
        name = self.found.name(words)
        if fold(name) in self.draft.skills:
            self.found.keep(entry, why="repeats a Skill")
            return
        with self.found.reporting(entry):
            self.draft.set_skill(name, spelled(rating))
