"""The words that label a value, such as `Speed`, or open a list, such as `Skills`."""

import difflib
from collections.abc import Callable
from functools import cached_property, lru_cache

from gmdesk.base.values import Value
from gmdesk.statblock.tokens import (
    Token,
    Tokens,
    at,
    has_die,
    is_signed,
    past_links,
    phrase_at,
    trimmed,
)


def spellings(table: dict[str, str]) -> dict[str, str]:
    """Turns `{"Speed": "spd, pace"}` into the label for each of its lower-case spellings."""
    return {
        spelling: label
        for label, others in table.items()
        for spelling in (label.lower(), *filter(None, others.split(", ")))
    }


COMMON_SECTIONS = spellings(
    {
        "Stats": "attribute, attributes, statistics, derived, derived attributes, derived stats, "
        "derived traits, secondary attributes, checks, physical, mental, combat",
        "Skills": "skill, general skills",
        "Traits": "trait",
        "Weapons": "weapon, attacks, attack",
        "Notes": "note, gear, equipment, inventory, description, background, history, appearance, "
        "personality, tactics, quote, spells, concept, player, role, special, possessions",
    }
)
KIT_SECTIONS = spellings(
    {
        "Gear": "equipment, inventory, possessions",
        "Uses": "limited uses",
        "Spells": "spell",
    }
)
"""For a game's `sections`, if its sheets have these. In any other game they are notes."""
FREE_SECTIONS = frozenset({"Notes", *KIT_SECTIONS.values()})
"""Prose may follow these labels, so they need their colon, and never show where a block starts."""
BEFORE_WEAPONS = ("melee", "ranged", "heavy")
"""After one of these, `Weapons` is part of a Skill's name."""
_COLUMNS = frozenset(
    {"die", "dice", "rating", "value", "level", "damage", "type", "pool", "roll", "effect", "name"}
)
_LONGEST_HEADING = 12


class Vocabulary(Value, frozen=True, dict=True):
    """The labels that a game recognises, which may include some that it has no use for."""

    stats: dict[str, str]
    """The `spellings` of the labels that have one value."""
    sections: dict[str, str] = {}
    """The `spellings` of the labels that open a list, beyond the `COMMON_SECTIONS`."""
    dice_stats: tuple[str, ...] = ()
    """Stats rated in dice that mark text as a stat block, in the order that they are printed."""
    number_stats: tuple[str, ...] = ()
    """The same for stats that are plain numbers."""
    diceless_stat: str = ""
    """A stat that nobody with `dice_stats` has, so that it marks the start of another block."""
    trait_lists: tuple[str, ...] = ()
    """The sections whose entries need no rating."""
    damage_kinds: tuple[str, ...] = ()
    """Words that may follow a weapon's die, and so are not the name of what it rates."""
    weapon_words: tuple[str, ...] = ()
    """Other words of a weapon's details. The first may head a column of a table."""
    is_skill: Callable[[str], bool] = lambda name: False
    """Whether a name is a well-known Skill's, and so is neither a label nor a Trait."""

    @cached_property
    def all_sections(self) -> dict[str, str]:
        return COMMON_SECTIONS | self.sections

    @cached_property
    def vitals(self) -> frozenset[str]:
        """The stats that make a run of text a stat block."""
        return frozenset(self.dice_stats + self.number_stats)

    @cached_property
    def lists(self) -> frozenset[str]:
        return frozenset(self.all_sections.values()) - {"Stats", *FREE_SECTIONS}

    @cached_property
    def main_lists(self) -> tuple[str, ...]:
        """The lists that typed stats can add to."""
        return ("Skills", *self.trait_lists, "Weapons")

    def clash(self, labels: list[str], others: list[str]) -> bool:
        """Whether two runs of labels cannot belong to one character."""
        return self.diceless_stat in labels and len(set(self.dice_stats).intersection(others)) > 1

    def is_damage_kind(self, token: Token) -> bool:
        return token.bare.key in self.damage_kinds

    def stat_at(self, tokens: Tokens, index: int) -> tuple[str, int]:
        """The stat that is labelled here, if a value follows, and the index of that value."""
        label, after = phrase_at(tokens, index, self.stats)
        if not label:
            return "", index
        # A bracket may explain the label, as in `Speed (Might + Wits): d8+d6`.
        value = past_links(tokens, after + 1 if at(tokens, after).kind == "group" else after)
        valued = at(tokens, value).is_value or is_signed(tokens, value)
        return (label, value) if valued else ("", index)

    def section_at(self, tokens: Tokens, index: int) -> tuple[str, int]:
        """The section that a label opens amid text, if any, and where its entries start."""
        label, after = phrase_at(tokens, index, self.all_sections)
        if not label:
            return "", index
        start = past_links(tokens, after)
        first, colon = at(tokens, start), at(tokens, after).text == ":"
        if label in FREE_SECTIONS:
            # `History: d8` rates a Skill.
            opens = colon and not (first.kind == "die" and at(tokens, start + 1).kind != "word")
        elif first.kind == "die" or at(tokens, index - 1).key in BEFORE_WEAPONS:
            opens = False
        else:
            # With no colon, `Attack Dog` and `Natural Skills` are names; `Skills matter` is prose.
            plural = tokens[after - 1].key.endswith("s") and first.kind in ("word", "quoted")
            listy = not first.text.islower() or any(
                token.kind != "word" and token.text != "." for token in tokens[start : start + 5]
            )
            opens = colon or (plural and listy and not _follows_word(tokens, index))
        return (label, start) if opens else ("", index)

    def heading_of(self, tokens: Tokens) -> str:
        """The section that a whole line names: `-Skills-`, `Training [skills]`, `Skill | Die`."""
        if not tokens or len(tokens) > _LONGEST_HEADING or has_die(tokens):
            return ""
        if any(token.kind == "number" or token.text == ":" for token in trimmed(tokens)):
            return ""
        tag = tokens[-1]
        tagged = tag.key.startswith("[") and tag.key.endswith("s]") and self._named(tag.inner)
        return tagged or self._named([token for token in tokens if token.kind != "group"])

    def _named(self, tokens: Tokens) -> str:
        words = [token for token in tokens if token.kind != "mark" or token.text in "&/"]
        label, after = phrase_at(words, 0, self.all_sections)
        if label:
            columns = _COLUMNS.union(self.all_sections, self.weapon_words[:1])
            return label if all(word.key in columns for word in words[after:]) else ""
        if len(words) != 1 or not words[0].key.endswith("s"):
            return ""
        return self.all_sections.get(_corrected(words[0].key, ("attributes", *self.main_lists)), "")

    def labels_in(self, tokens: Tokens) -> list[str]:
        """Every stat and section that a line labels."""
        if heading := self.heading_of(tokens):
            return [heading]
        found = []
        for index, token in enumerate(tokens):
            if token.kind != "word":
                continue
            stat = "" if _follows_word(tokens, index) else self.stat_at(tokens, index)[0]
            if label := stat or self.section_at(tokens, index)[0]:
                found.append(label)
        return found

    def is_label(self, tokens: Tokens, index: int) -> bool:
        return bool(self.stat_at(tokens, index)[0] or self.section_at(tokens, index)[0])

    def starts_labelled(self, tokens: Tokens) -> bool:
        return self.is_label(tokens, 0) or bool(self.heading_of(tokens))


def _follows_word(tokens: Tokens, index: int) -> bool:
    """A single letter, such as the unit in `Speed 4 m`, does not count as a word."""
    before = at(tokens, index - 1)
    return before.kind == "word" and len(before.text) > 1


@lru_cache(maxsize=256)
def _corrected(word: str, labels: tuple[str, ...]) -> str:
    """The label that the word is a slight misspelling of, if any."""
    alike = [label.lower() for label in labels if label[0].lower() == word[0]]
    return "".join(difflib.get_close_matches(word, alike, 1, 0.86))
