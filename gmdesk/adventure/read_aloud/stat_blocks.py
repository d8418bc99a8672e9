"""Telling a stat block from prose. A page may quote the stats of any game, not only its own."""

import re

from gmdesk.engine.state.installed import rules_named

_COMMON_LABELS = re.compile(
    "armou?r class|ac|hit dice|hd|speed|challenge|cr|morale|thac0"
    "|str|dex|con|int|wis|cha|siz|pow|toughness|parry"
)
_SMALL_WORD = r"(?:an?|about|and|are|at|by|for|from|in|is|of|on|or|some|the|to|was|were)\b"
_SECOND_WORD = "(?: (?:points|pts|score|rating|check|class|dice|power))"
_LABEL = rf"(?!{_SMALL_WORD})(?:thac0|[a-z]{{2,20}}?){_SECOND_WORD}?"
_BEFORE_VALUE = r"[\s*:|=(]{0,20}+(?=[+d-]?\d)"
# A number that counts or measures something, as in `rises 40 feet`, is no stat. Nor is a year, a
# time of day or the number of a list item.
_LONE_VALUE = (
    r"(?!(?<=\n)\d+[.)]\s)[+d-]?\d{1,3}+(?:[+d-]{1,2}\d{1,3}+)*+(?![,.:]?\d|['’%])"
    rf"(?:(?!-?[ \t*]*+[a-z]{{2}})"
    rf"|[ \t*]*+(?:(?:and|but|with|when|if|vs|against)\b|{_LABEL}{_BEFORE_VALUE}))"
)
_STAT = re.compile(rf"\b({_LABEL}){_BEFORE_VALUE}(?=({_LONE_VALUE})?)", re.IGNORECASE)
_ONLY_IN_STAT_BLOCKS = re.compile(
    r"\b(?:armou?r class|hit points)[\s*:|]{0,20}\d|\+\d{1,2} to hit\b"
    r"|(?-i:\b(?:HP|AC|CR|HD)[\s*:]{0,6}\d)|\d ?hp\b"
    r"|\b(?:melee|ranged)(?: weapon| spell)? attack(?: roll)?[*:]"
    r"|(?:\d[^|\n]{0,8}\|[ *]*+[+d-]?){2}\d",  # Three cells of values side by side.
    re.IGNORECASE,
)
_THREE_HEADERS = re.compile(r"\b(?=" + rf"({_LABEL})[ *]*+\|[ *]*+" * 3 + ")", re.IGNORECASE)


def is_stat_block(words: str, rules: str) -> bool:
    """Two different stats make one. So do a stat of points, and a table of stats."""

    def is_known(label: str) -> bool:
        word, sheets = label.lower(), rules_named(rules).sheet_format()
        return bool(_COMMON_LABELS.fullmatch(word)) or sheets.is_stat_label(word)

    found = _STAT.findall(words)
    stats = {label.lower() for label, lone in found if lone or is_known(label)}
    if stats:
        # Beside a sure stat, a capital letter is sign enough of another: `Hide 2 thick, Grit 3`.
        stats |= {label.lower() for label, _ in found if label[0].isupper()}
    return (
        len(stats) > 1
        or any(label.endswith(" points") for label in stats)
        or bool(_ONLY_IN_STAT_BLOCKS.search(words))
        or any(all(map(is_known, headers)) for headers in _THREE_HEADERS.findall(words))
    )
