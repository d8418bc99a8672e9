"""Telling typed stats from the names and notes that stand beside them."""

from gmdesk.base.names import matching
from gmdesk.base.text import clean_line, fold
from gmdesk.sheets.labels import SECTIONS, STATS, past_links, stat_at
from gmdesk.sheets.ratings import is_signed
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName
from gmdesk.sheets.skills import GENERAL_SKILLS
from gmdesk.sheets.spelling import is_general, text_of
from gmdesk.sheets.tokens import Tokens, at, pieces, scan, spelled

LONGEST_STATS = 1000
_INTRODUCERS = ("Skills", "Assets", "Complications", "Weapons")


def is_labelled_stat(words: str, rules: RulesName) -> bool:
    """Whether a colon after the first word belongs to a stat, as in `agi: d8`."""
    tokens = scan(clean_line(words[:LONGEST_STATS]))
    if not at(tokens, 0).text.isalpha():
        return False
    rated = at(tokens, 2).kind == "die" or (
        rules != "cortex" and words[0].islower() and at(tokens, 2).is_value
    )
    return rated or starts_stats(words, rules, slips=False)


def stat_within(text: str) -> str:
    """The first stat that the text gives a value for, if any."""
    tokens = scan(clean_line(text[:LONGEST_STATS]))
    for index in range(len(tokens)):
        label, value = stat_at(tokens, index)
        if label and (label not in ATTRIBUTES or tokens[value].kind == "die"):
            return label
    return ""


def starts_stats(words: str, rules: RulesName, *, slips: bool = True) -> bool:
    """Whether the text begins with a stat, so that a name before it has ended.

    With `slips`, any one word before a die counts, so that a mistyped stat is refused and not
    made a part of the name.
    """
    tokens = scan(clean_line(words[:LONGEST_STATS]))
    if keyword_at(tokens, 0):
        # In `Old Weapon Master agi d8` the keyword is part of a name.
        stop = name_end(tokens, 1)
        in_name = tokens[0].text.istitle() and any(
            is_stat_at(tokens, i, "") for i in range(1, stop)
        )
        return len(tokens) > 1 and not in_name
    end = name_end(tokens, 0)
    value = at(tokens, past_links(tokens, end))
    if not end or not (value.is_value or is_signed(tokens, end)):
        return False
    name = text_of(pieces(tokens[:end], "/")[0]) if tokens[0].text != "/" else ""
    if fold(name) in STATS:
        return True
    if rules == "target-number":
        # Any word may be a Skill, but `Guard 2` is a name: only a modifier or dice tell them apart.
        return end == 1 and (value.kind == "die" or is_signed(tokens, end + 1))
    known = is_general(name) or bool(matching(name, GENERAL_SKILLS))
    return value.kind == "die" and (known or (slips and end == 1))


def keyword_at(tokens: Tokens, index: int) -> str:
    """`Skills`, `Assets`, `Complications`, `Weapons` or `drop`, where one introduces a name."""
    key = at(tokens, index).key
    section = SECTIONS.get(key, "")
    if at(tokens, index + 1).is_value or key.startswith("attack"):
        return ""
    return "drop" if key == "drop" else section if section in _INTRODUCERS else ""


def name_end(tokens: Tokens, index: int) -> int:
    """A name runs up to a value, a bracket, a comma or the next keyword."""
    for end in range(index, len(tokens)):
        token = tokens[end]
        if (
            token.is_value
            or token.kind == "group"
            or token.text in ",;:="
            or is_signed(tokens, end)
        ):
            return end
        if (
            end > index
            and keyword_at(tokens, end)
            and not is_general(spelled(tokens[end - 1 : end + 1]))
        ):
            return end
    return len(tokens)


def is_stat_at(tokens: Tokens, index: int, keyword: str) -> bool:
    """`asset Lame agi d8` ends with a stat, but `asset Great Strength d4` does not."""
    label, value = stat_at(tokens, index)
    short = label in ATTRIBUTES and len(tokens[index].text) == 3
    return bool(label) and (keyword == "drop" or short or tokens[value].kind == "number")
