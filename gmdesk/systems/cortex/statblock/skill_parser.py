"""Parsing a Skill with its Specialties."""

from collections.abc import Iterator

from gmdesk.statblock.entries import name_end, runs_into_prose
from gmdesk.statblock.findings import Findings
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import (
    Tokens,
    at,
    has_die,
    past_links,
    pieces,
    spelled,
    trimmed,
)
from gmdesk.systems.cortex.sheet import (
    Skill,
)
from gmdesk.systems.cortex.statblock.draft import CortexDraft, sides_of
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB, is_general


class SkillParser:
    def __init__(self, found: Findings, draft: CortexDraft) -> None:
        self._found = found
        self._draft = draft
        self._general: Skill | None = None
        self._listing = False
        """Whether the last entry was a Specialty outside brackets, which a comma continues."""

    def parse(self, tokens: Tokens, index: int, beneath: bool) -> int:
        """`beneath` is for an entry that the layout sets under the one before."""
        stop = name_end(tokens, index, VOCAB)
        if not trimmed(tokens[index:stop]):
            return index
        name = self._found.name(tokens[index:stop])
        group = at(tokens, stop)
        value = past_links(tokens, stop + 1 if group.kind == "group" else stop)
        entry, rating = tokens[index : value + 1], at(tokens, value)
        if group.kind == "group":
            if rating.kind != "die":
                return self._specialties(name, tokens, stop) if has_die(group.inner) else index
            self._put_skill(self._found.name(group.inner), entry, name)
            return value + 1
        if rating.kind == "number" and is_general(name):
            self._put_skill(name, entry)
            return value + 1
        if rating.kind != "die" or runs_into_prose(tokens, value + 1, VOCAB):
            return index
        parts = pieces(trimmed(tokens[index:stop]), "/:")
        if len(parts) == 2 and self._is_known(text_of(parts[0])):
            self._put_skill(self._found.name(parts[1]), entry, self._found.name(parts[0]))
            return value + 1
        in_doubt = at(tokens, index - 1).text == "," and not self._listing
        self._listing = self._is_specialty(tokens, index, value, beneath)
        if self._general and self._listing:
            if in_doubt:
                taken = f"{name} is taken to be a Specialty of {self._general.name}."
                self._found.warn(tokens[index].line, taken)
            self._put_skill(name, entry, self._general.name)
            return value + 1
        self._general = self._put_skill(name, entry)
        return self._specialties(name, tokens, value + 1)

    def _is_known(self, general: str) -> bool:
        return is_general(general) or self._draft.skill(general) is not None

    def _is_specialty(self, tokens: Tokens, index: int, value: int, beneath: bool) -> bool:
        """Outside brackets, the rules tell: a Specialty is d8 or more, after a General Skill."""
        name, before = text_of(tokens[index:value]), at(tokens, index - 1).text
        if is_general(name) and not self._draft.skill(name):
            return False
        high = sum(sides_of(tokens[value].text)) >= 8
        full = self._general is not None and self._general.rating == "d6"
        if beneath or before in ("/", ":"):
            return high or (full and not is_general(name))
        # A semicolon closes a General Skill, as does a bracket of its Specialties.
        closed = before == ";" or (before == "," and at(tokens, index - 2).kind == "group")
        return high and full and (self._listing or not closed)

    def _specialties(self, general: str, tokens: Tokens, index: int) -> int:
        while (group := at(tokens, index)).kind == "group":
            for run in _rated_runs(group.inner):
                if run[-1].kind == "die" and trimmed(run[:-1]):
                    self._put_skill(self._found.name(run[:-1]), run, general)
                else:
                    self._found.keep(run, f"{general}: {spelled(trimmed(run))}")
            index += 1
        return index

    def _put_skill(self, name: str, entry: Tokens, general: str = "") -> Skill:
        if held := self._draft.skill(name, general):
            self._found.keep(entry, why="repeats a Skill")
            return held
        with self._found.reporting(entry):
            skill = self._draft.set_skill(name, entry[-1].text, general)
            self._found.line_of[skill.full_name] = entry[-1].line
            return skill
        # The rating was refused, but the Specialties under it can still be read.
        return Skill(name, "d6")


def _rated_runs(tokens: Tokens) -> Iterator[Tokens]:
    """The Specialties in a bracket: each ends with its die."""
    start = 0
    for index, token in enumerate(tokens):
        parted = token.text in (",", ";") and at(tokens, index + 1).kind != "die"
        if token.kind == "die" or parted or index == len(tokens) - 1:
            yield tokens[start : index + 1]
            start = index + 1
