"""Reading a Skill with its Specialties."""

from collections.abc import Iterator

from gmdesk.sheets.labels import (
    past_links,
)
from gmdesk.sheets.ratings import sides_of, value_end
from gmdesk.sheets.reading.entries import name_end, runs_into_prose
from gmdesk.sheets.reading.findings import Findings
from gmdesk.sheets.sheet import Skill
from gmdesk.sheets.spelling import is_general, text_of
from gmdesk.sheets.tokens import (
    Tokens,
    at,
    has_die,
    pieces,
    spelled,
    trimmed,
)


class SkillReader:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._general: Skill | None = None
        self._listing = False
        """Whether the last entry was a Specialty outside brackets, which a comma continues."""

    def read(self, tokens: Tokens, index: int, beneath: bool = False) -> int:
        """`beneath` is for an entry that the layout sets under the one before."""
        if self._found.draft.rules != "cortex":
            return self._counted_skill(tokens, index)
        stop = name_end(tokens, index)
        name = tokens[index:stop]
        if not trimmed(name):
            return index
        value = past_links(tokens, stop)
        if at(tokens, stop).kind == "group":
            group, value = tokens[stop], past_links(tokens, stop + 1)
            if has_die(group.inner) and at(tokens, value).kind != "die":
                return self._specialties(self._found.name(name), tokens, stop)
            if at(tokens, value).kind != "die":
                return index
            self._put_skill(
                self._found.name(group.inner), tokens[index : value + 1], self._found.name(name)
            )
            return value + 1
        if at(tokens, value).kind == "number" and is_general(text_of(name)):
            self._put_skill(self._found.name(name), tokens[index : value + 1])
            return value + 1
        if at(tokens, value).kind != "die" or runs_into_prose(tokens, value + 1):
            return index
        entry = tokens[index : value + 1]
        parts = pieces(trimmed(name), "/:")
        if len(parts) == 2 and self._is_known(text_of(parts[0])):
            self._put_skill(self._found.name(parts[1]), entry, self._found.name(parts[0]))
            return value + 1
        in_doubt = at(tokens, index - 1).text == "," and not self._listing
        self._listing = self._is_specialty(tokens, index, value, beneath)
        if self._general and self._listing:
            if in_doubt:
                taken = f"{self._found.name(name)} is taken to be a Specialty"
                self._found.warn(tokens[index].line, f"{taken} of {self._general.name}.")
            self._put_skill(self._found.name(name), entry, self._general.name)
            return value + 1
        self._general = self._put_skill(self._found.name(name), entry)
        return self._specialties(self._found.name(name), tokens, value + 1)

    def _is_known(self, general: str) -> bool:
        return is_general(general) or self._found.draft.key(general) in self._found.draft.skills

    def _is_specialty(self, tokens: Tokens, index: int, value: int, beneath: bool) -> bool:
        """Outside brackets, the rules tell: a Specialty is d8 or more, after a General Skill."""
        name, before = text_of(tokens[index:value]), at(tokens, index - 1).text
        if is_general(name) and self._found.draft.key(name) not in self._found.draft.skills:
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

    def _counted_skill(self, tokens: Tokens, index: int) -> int:
        stop = name_end(tokens, index)
        value = past_links(tokens, stop)
        inner = at(tokens, value).inner
        if stop > index and at(inner, 0).kind == "number" and value_end(inner, 0) == len(inner):
            name = tokens[index:stop]
            self._put_skill(self._found.name(name), [*name, *inner], length=len(inner))
            return value + 1
        if not trimmed(tokens[index:stop]) or not at(tokens, value).is_value:
            return index
        end = value_end(tokens, value)
        if runs_into_prose(tokens, end):
            return index
        self._put_skill(self._found.name(tokens[index:stop]), tokens[index:end], length=end - value)
        return end

    def _put_skill(
        self, name: str, entry: Tokens, general: str = "", length: int = 1
    ) -> Skill | None:
        if self._found.draft.key(name, general) in self._found.draft.skills:
            self._found.keep(entry, why="repeats a Skill")
            return self._found.draft.skills[self._found.draft.key(name, general)]
        with self._found.reporting(entry):
            skill = self._found.draft.set_skill(name, spelled(entry[-length:]), general)
            self._found.line_of[skill.full_name] = entry[-1].line
            return skill
        # Its Specialties can still be read.
        return Skill(name, "d6")


def _rated_runs(tokens: Tokens) -> Iterator[Tokens]:
    """The Specialties in a bracket: each ends with its die."""
    start = 0
    for index, token in enumerate(tokens):
        parted = token.text in (",", ";") and at(tokens, index + 1).kind != "die"
        if token.kind == "die" or parted or index == len(tokens) - 1:
            yield tokens[start : index + 1]
            start = index + 1
