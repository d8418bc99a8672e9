"""Reading the single values of a stat block, such as `Agility d8` or `Armor 2W`."""

from gmdesk.base.text import listed
from gmdesk.sheets.draft import STATS_OF, stat_end, stat_under
from gmdesk.sheets.labels import (
    STATS,
    past_links,
    phrase_at,
    stat_at,
)
from gmdesk.sheets.ratings import sides_of
from gmdesk.sheets.reading.findings import Findings
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName
from gmdesk.sheets.tokens import (
    Token,
    Tokens,
    at,
    spelled,
)

_DERIVED = {
    "Initiative": ("Agility", "Alertness"),
    "Endurance": ("Vitality", "Willpower"),
    "Resistance": ("Vitality", "Vitality"),
}
_NEEDED: dict[RulesName, dict[str, str]] = {
    "cortex": dict.fromkeys(ATTRIBUTES, "d6"),
    "target-number": {"Health": "10", "Evade": "10", "Initiative": "1d10"},
}


_MOST_ARMOR_WORDS = 5


class StatReader:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._rules = found.draft.rules
        self._stated: set[str] = set()
        self._derived: list[tuple[str, Tokens]] = []

    def read(self, tokens: Tokens, index: int, in_list: bool) -> int:
        label, value = stat_at(tokens, index)
        if not label:
            return self._described(tokens, index)
        label = stat_under(self._rules, label)
        derived = self._rules == "cortex" and label in _DERIVED
        known = derived or label in STATS_OF[self._rules]
        if not known or (in_list and self._is_entry(label, tokens[value], derived)):
            return index
        end = stat_end(label, tokens, value)
        if derived:
            self._derived.append((label, tokens[index:end]))
        elif (
            at(tokens, end).text == "/"
            and at(tokens, end + 1).kind == "number"
            and label not in self._stated
        ):
            # `9/14` is what is left of the whole. A sheet holds all the Life, but the points left.
            used = tokens[value:end] if label == "Plot Points" else tokens[end + 1 : end + 2]
            end += 2
            self._state(label, tokens[index:end], used)
            self._found.keep(tokens[index:end], why=f"is read as {spelled(used)}")
        else:
            self._state(label, tokens[index:end], tokens[value:end])
        if at(tokens, end).kind == "group":
            self._found.keep(tokens[end : end + 1], spelled(tokens[index : end + 1]))
            end += 1
        return end

    def _is_entry(self, label: str, value: Token, derived: bool) -> bool:
        """In a list, `Resistance d8` is a Specialty and `Armor d4` an Asset."""
        one_die = value.key.startswith("d") and "+" not in value.text
        return label in self._stated or (one_die and (derived or label == "Armor"))

    def _described(self, tokens: Tokens, index: int) -> int:
        """A stat with words where its value should be, as in `Armor: chain mail (3W)`."""
        label, after = phrase_at(tokens, index, STATS)
        if (
            stat_under(self._rules, label) not in STATS_OF[self._rules]
            or at(tokens, after).text != ":"
        ):
            return index
        end = start = past_links(tokens, after)
        while at(tokens, end).kind == "word" and end - start < _MOST_ARMOR_WORDS:
            end += 1
        if start == len(tokens) or spelled(tokens[start:end]).lower() == "none":
            return end
        if start == end and not at(tokens, end).inner:
            return index
        inner = at(tokens, end).inner
        source, value = (inner, 0) if inner else (tokens, end)
        stop = stat_end(label, source, value) if at(source, value).kind == "number" else value
        if label != "Armor" or stop == value or at(source, stop).kind == "word":
            end += start == end
            self._found.keep(tokens[index:end], why="gives no value that can be read")
            return end
        entry = tokens[index : end + 1 if inner else stop]
        self._state(label, entry, source[value:stop])
        self._found.keep(entry)
        return index + len(entry)

    def _state(self, label: str, entry: Tokens, value: Tokens) -> None:
        if label in self._stated:
            self._found.keep(entry, why=f"gives {label} a second time")
            return
        self._stated.add(label)
        self._found.line_of[label] = entry[0].line
        with self._found.reporting(entry):
            self._found.draft.set_stat(label, value)

    def check(self, top: int) -> None:
        """Once all is read, reports what is missing and what does not add up."""
        needed = _NEEDED[self._rules]
        if missing := [name for name in needed if name not in self._stated]:
            taken = listed(f"{name} {needed[name]}" for name in missing)
            self._found.warn(
                top, f"No {listed(missing, 'or')} was found, so the sheet has {taken}."
            )
        for label, tokens in self._derived:
            parts = _DERIVED[label]
            rated = "+".join(self._found.draft.attributes[name] for name in parts)
            if sides_of(tokens[-1].text) != sides_of(rated):
                self._found.keep(tokens, why=f"differs from {' + '.join(parts)}, which is {rated}")
