"""Reading one entry of a list: a Skill with its Specialties, a Trait or a weapon.

Each function takes a line's tokens and the index at which the entry starts, and returns the index
after it. It returns the same index when no such entry starts there.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value
from gmdesk.sheets.draft import Draft
from gmdesk.sheets.labels import past_links, section_at, stat_at
from gmdesk.sheets.ratings import sides_of, value_end
from gmdesk.sheets.sheet import Sheet, Skill, Trait, Weapon
from gmdesk.sheets.spelling import is_general, is_titled, text_of, tidy_text, titled
from gmdesk.sheets.tokens import SEPARATORS, Tokens, at, has_die, pieces, spelled, trimmed
from gmdesk.sheets.weapons import with_details

_MOST_WORDS = 7
_MOST_NAME_TOKENS = 14


class Problem(Value, frozen=True):
    line: int
    message: str
    error: bool = False
    """True for a rating that cannot be read, or a block that cannot be used."""


class Entries:
    """What has been read of one stat block so far."""

    def __init__(self, sheet: Sheet, one_case: bool) -> None:
        self.draft = Draft(sheet)
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.line_of: dict[str, int] = {}
        self._one_case = one_case
        self._general: Skill | None = None

    def keep(self, tokens: Tokens, text: str = "", why: str = "") -> None:
        """Puts what was not understood in the notes."""
        if not (tokens := trimmed(tokens)):
            return
        self.notes.append(text := tidy_text(text or spelled(tokens)))
        if why or has_die(tokens):
            line = next((token for token in tokens if has_die([token])), tokens[0]).line
            message = f"“{shortened(text)}” {why or 'was not understood'}; it is kept in the notes."
            self.problems.append(Problem(line, message))

    @contextmanager
    def reporting(self, tokens: Tokens) -> Iterator[None]:
        """Turns a refused value into an error, and keeps its text."""
        try:
            yield
        except Refusal as refusal:
            line = next((token for token in tokens if token.is_value), tokens[0]).line
            self.problems.append(Problem(line, str(refusal), error=True))
            self.notes.append(tidy_text(spelled(tokens)))

    def name(self, tokens: Tokens) -> str:
        return titled(text_of(tokens)) if self._one_case else text_of(tokens)

    def skill(self, tokens: Tokens, index: int, beneath: bool = False) -> int:
        """`beneath` is for an entry that the layout sets under the one before."""
        if self.draft.rules != "cortex":
            return self._counted_skill(tokens, index)
        stop = _name_end(tokens, index)
        name = tokens[index:stop]
        if not trimmed(name):
            return index
        value = past_links(tokens, stop)
        if at(tokens, stop).kind == "group":
            group, value = tokens[stop], past_links(tokens, stop + 1)
            if has_die(group.inner) and at(tokens, value).kind != "die":
                return self._specialties(self.name(name), tokens, stop)
            if at(tokens, value).kind != "die":
                return index
            self._put_skill(self.name(group.inner), tokens[index : value + 1], self.name(name))
            return value + 1
        if at(tokens, value).kind == "number" and is_general(text_of(name)):
            self._put_skill(self.name(name), tokens[index : value + 1])
            return value + 1
        if at(tokens, value).kind != "die" or _runs_into_prose(tokens, value + 1):
            return index
        entry = tokens[index : value + 1]
        parts = pieces(trimmed(name), "/:")
        if len(parts) == 2 and self._is_known(text_of(parts[0])):
            self._put_skill(self.name(parts[1]), entry, self.name(parts[0]))
            return value + 1
        if self._general and self._is_specialty(tokens, index, value, beneath):
            self._put_skill(self.name(name), entry, self._general.name)
            return value + 1
        self._general = self._put_skill(self.name(name), entry)
        return self._specialties(self.name(name), tokens, value + 1)

    def _is_known(self, general: str) -> bool:
        return is_general(general) or self.draft.key(general) in self.draft.skills

    def _is_specialty(self, tokens: Tokens, index: int, value: int, beneath: bool) -> bool:
        """Outside brackets, the rules tell: a Specialty is d8 or more, after a General Skill."""
        name, before = text_of(tokens[index:value]), at(tokens, index - 1).text
        if before in (",", ";", ":") and at(tokens, index - 2).kind != "die":
            return False
        if is_general(name) and self.draft.key(name) not in self.draft.skills:
            return False
        high = sum(sides_of(tokens[value].text)) >= 8
        full = self._general is not None and self._general.rating == "d6"
        if beneath or before in ("/", ":"):
            return high or (full and not is_general(name))
        return high and full and before not in (",", ";")

    def _specialties(self, general: str, tokens: Tokens, index: int) -> int:
        while (group := at(tokens, index)).kind == "group":
            for run in _rated_runs(group.inner):
                if run[-1].kind == "die" and trimmed(run[:-1]):
                    self._put_skill(self.name(run[:-1]), run, general)
                else:
                    self.keep(run, f"{general}: {spelled(trimmed(run))}")
            index += 1
        return index

    def _counted_skill(self, tokens: Tokens, index: int) -> int:
        stop = _name_end(tokens, index)
        value = past_links(tokens, stop)
        if not trimmed(tokens[index:stop]) or not at(tokens, value).is_value:
            return index
        end = value_end(tokens, value)
        if _runs_into_prose(tokens, end):
            return index
        self._put_skill(self.name(tokens[index:stop]), tokens[index:end], length=end - value)
        return end

    def _put_skill(
        self, name: str, entry: Tokens, general: str = "", length: int = 1
    ) -> Skill | None:
        if self.draft.key(name, general) in self.draft.skills:
            self.keep(entry, why="repeats a Skill")
            return self.draft.skills[self.draft.key(name, general)]
        with self.reporting(entry):
            skill = self.draft.set_skill(name, spelled(entry[-length:]), general)
            self.line_of[skill.full_name] = entry[-1].line
            return skill
        # Its Specialties can still be read.
        return Skill(name, "d6")

    def trait(self, tokens: Tokens, index: int, traits: dict[str, Trait]) -> int:
        end = _name_end(tokens, index, numbered=True)
        colon = next(
            (i for i in range(index, end) if tokens[i].text in ":–—-" and _parts(tokens, i)), end
        )
        name = self.name(tokens[index:colon])
        if not name:
            return index
        rating, notes, end = "", [], colon
        while True:
            token = at(tokens, start := past_links(tokens, end))
            if token.kind == "die" and not rating:
                rating = token.text
            elif token.kind == "group" and not any(mark.text in ",;" for mark in tokens[end:start]):
                parts = pieces(token.inner, ",;")
                dice = [part for part in parts if len(part) == 1 and part[0].kind == "die"]
                if len(dice) == 1 and not rating:
                    rating = dice[0][0].text
                    notes += [text_of(part) for part in parts if part is not dice[0]]
                else:
                    notes.append(text_of(token.inner))
            else:
                break
            end = start + 1
        stop = _remark_end(tokens, end)
        note = "; ".join(filter(None, [*notes, text_of(tokens[end:stop])]))
        if has_die(tokens[end:stop]):
            message = f"The dice in “{shortened(note)}” are kept as a note on {name}."
            self.problems.append(Problem(tokens[end].line, message))
        if fold(name) in traits and note:
            name, note = f"{name} ({note})", ""
        if fold(name) in traits:
            self.keep(tokens[index:stop], why="repeats a Trait")
        else:
            with self.reporting(tokens[index:stop]):
                self.draft.set_trait(traits, Trait(name, rating, note))
        return stop

    def weapon(self, tokens: Tokens, index: int) -> int:
        stop = _name_end(tokens, index, numbered=True)
        name = trimmed(tokens[index:stop])
        if at(name, len(name) - 1).key in ("damage", "dmg"):
            name = name[:-1]
        if not text_of(name):
            return index
        with self.reporting(tokens[index : (end := _piece_end(tokens, stop + 1))]):
            blank = Weapon(self.name(name), "")
            weapon, end, unread = with_details(blank, self.draft.rules, tokens, stop, self.name)
            if not weapon.damage or (_runs_into_prose(tokens, end) and not is_titled(weapon.name)):
                return index
            if fold(weapon.name) in self.draft.weapons:
                self.keep(tokens[index:end], why="repeats a weapon")
                return end
            self.draft.set_weapon(weapon)
            self.line_of[weapon.name] = tokens[index].line
            for detail in unread:
                self.keep(detail, f"{weapon.name}: {spelled(detail)}")
        return end


def _parts(tokens: Tokens, index: int) -> bool:
    """Whether this colon or dash parts a name from what follows, unlike that of `Catch-22`."""
    return tokens[index].text != "-" or at(tokens, index + 1).spaced


def _name_end(tokens: Tokens, index: int, numbered: bool = False) -> int:
    """Where a name ends: at once if it is too long to be one. `numbered` allows `Colt 45`."""
    words = 0
    for end in range(index, index + _MOST_NAME_TOKENS):
        token = at(tokens, end)
        if token.kind in ("end", "die", "group") or (token.kind == "number" and not numbered):
            return end
        if token.text in SEPARATORS - {"/"} or (token.text == "/" and token.spaced and numbered):
            return end
        if numbered and token.text in (":", "–", "—", "-") and _parts(tokens, end):
            return end
        if end > index and section_at(tokens, end)[0]:
            return end
        words += token.kind == "word"
        if words > _MOST_WORDS:
            break
    return index


def _piece_end(tokens: Tokens, index: int) -> int:
    while index < len(tokens) and tokens[index].text not in (",", ";"):
        index += 1
    return min(index, len(tokens))


def _starts_entry(tokens: Tokens, index: int) -> bool:
    stop = _name_end(tokens, index)
    if at(tokens, stop).kind == "group":
        return stop > index and (has_die(tokens[stop].inner) or at(tokens, stop + 1).kind == "die")
    return stop > index and at(tokens, past_links(tokens, stop)).is_value


def _is_label(tokens: Tokens, index: int) -> bool:
    return bool(section_at(tokens, index)[0] or stat_at(tokens, index)[0])


def _runs_into_prose(tokens: Tokens, index: int) -> bool:
    """Whether words follow a rating that are not the next entry, as in `takes d4 damage`."""
    word = at(tokens, index).kind == "word"
    return word and not (_starts_entry(tokens, index) or _is_label(tokens, index))


def _remark_end(tokens: Tokens, index: int) -> int:
    """Where the free text after a Trait ends. Once it has begun, a comma is part of it."""
    begun = False
    for end in range(index, len(tokens)):
        token, before = tokens[end], at(tokens, end - 1)
        if section_at(tokens, end)[0] or (not begun and stat_at(tokens, end)[0]):
            return end
        if token.text in SEPARATORS:
            cell = token.text == "|" and before.kind == "die"
            if not (begun or cell) or _starts_rated(tokens, end + 1):
                return end
        elif token.kind != "mark":
            if not begun and _starts_rated(tokens, end) and _is_name(tokens, end):
                return end
            begun = True
    return len(tokens)


def _starts_rated(tokens: Tokens, index: int) -> bool:
    return _starts_entry(tokens, index) and at(tokens, _name_end(tokens, index)).kind != "number"


def _is_name(tokens: Tokens, index: int) -> bool:
    """In `Brave d4 Calm d4` a second Trait follows, but not in `Brave d4 adds d4 to morale`."""
    stop = _name_end(tokens, index)
    return not _runs_into_prose(tokens, stop + 1) and at(tokens, index - 1).kind != "mark"


def _rated_runs(tokens: Tokens) -> Iterator[Tokens]:
    """The Specialties in a bracket: each ends with its die."""
    start = 0
    for index, token in enumerate(tokens):
        parted = token.text in (",", ";") and at(tokens, index + 1).kind != "die"
        if token.kind == "die" or parted or index == len(tokens) - 1:
            yield tokens[start : index + 1]
            start = index + 1
