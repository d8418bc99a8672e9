"""The damage that a sentence surely deals: `5 (1d6 + 2) piercing damage plus 2 (1d4) fire…`."""

import re

from gmdesk.base.values import Value
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.systems.fifth.statblock.wording import ABILITY, DAMAGE_TYPE, DICE, notation, plain

_OTHER_WORD = (
    r"(?!(?:ongoing|extra|additional|more|less|bonus|temporary|persistent|hit|and|or|of|plus"
    rf"|{ABILITY})\b)[a-z-]{{3,20}}"
)
"""A type of damage that the game lacks, or a word that qualifies one."""
_PART = re.compile(
    rf"(?:(?:[0-9]{{1,4}} ?)?\( ?(?P<given>{DICE}) ?\)|(?P<bare>{DICE}|[0-9]{{1,4}}))"
    rf"(?: points of)?(?P<other> (?!{DAMAGE_TYPE}\b){_OTHER_WORD}(?= (?:{DAMAGE_TYPE}|damage)\b))?"
    rf"(?: ?(?P<type>{DAMAGE_TYPE})(?P<choice>(?:,? or {DAMAGE_TYPE}|,? {DAMAGE_TYPE}){{1,12}})?"
    r"(?:(?P<aside> \([^()]{1,40}\))?(?: damage){1,2})?\b| damage\b"
    r"|(?(given)(?=\.|$| plus )|(?!)))",
    re.IGNORECASE,
)
_IF = r"(?:if|unless|when|whenever|while|against|provided|only|but only|once|at the|on a crit)"
_BY_A_MARGIN = r" (?:on a fail\w*(?: save)?|if it fails(?: the save)?) by\b"
# Only these may follow damage that is always dealt. Any other words may be a condition on it.
_SURE = re.compile(
    rf"(?! ?[,(-] ?{_IF}\b|{_BY_A_MARGIN})"
    r"(?: ?[.,;(-]|$| \+| (?:plus|and|or|is|to (?:all|each|every)|in melee"
    r"|in \w+ form(?=, or)|of [^.,]{1,60}?\btype"
    r"|o[nf] (?:a )?fail(?:ed|ure)?|if (?:it|they) fails?)\b)",
    re.IGNORECASE,
)
# A remark after a later part may be a condition on that part alone.
_REMARK = re.compile(r" ?\((?!or )|(?:, | ?- ?)(?!(?:plus|and|or)\b|[0-9])", re.IGNORECASE)
_JOIN = re.compile(r"(?:,? | ?- ?)(?P<word>plus|and|\+),? (?:an (?:extra|additional) )?", re.I)
_ALTERNATIVE = re.compile(r"(?:,? or |, | ?- ?or | in melee,? or | \(or )", re.IGNORECASE)
_AFTER_ALTERNATIVE = re.compile(r"[^.;]{0,200}?(?=(?:, | ?- ?)plus )", re.IGNORECASE)
_WHOSE_CHOICE = re.compile(r" \([^()]{1,60}\)")
_TWO_HANDS = re.compile(r" (?:if|when) (?:used |wielded )?(?:with |in )?two[ -]hand", re.IGNORECASE)


class Damage(Value, frozen=True):
    parts: tuple[DamagePart, ...]
    end: int
    """Where the words that it was read from stop."""
    passed_over: str = ""
    """The alternatives that stand among those words."""
    two_handed: tuple[DamagePart, ...] = ()


def damage_at(sentence: str, start: int) -> Damage:
    """Of several alternatives, the first is taken."""
    text = plain(sentence)
    parts: list[DamagePart] = []
    passed_over: list[str] = []
    two_handed: list[DamagePart] = []
    end = at = start
    before_plus = (1, start)
    while found := _PART.match(text, at):
        remarked = parts and not found["choice"] and _REMARK.match(text, found.end())
        if remarked or not _SURE.match(text, found.end()):
            # In `plus this and that if…` the condition may be on both.
            if len(parts) > before_plus[0] and before_plus[1] > start:
                parts, end = parts[: before_plus[0]], before_plus[1]
            break
        parts.append(_part(found))
        end = found.end()
        if found["choice"]:
            whose = _WHOSE_CHOICE.match(text, end)
            end = whose.end() if whose else end
        if found["choice"] or found["aside"] or (found["other"] or " magical") != " magical":
            passed_over.append(sentence[found.start() : end])
        alternative = _ALTERNATIVE.match(text, end)
        if alternative and (other := _PART.match(text, alternative.end())):
            if len(parts) == 1 and _TWO_HANDS.match(text, other.end()):
                two_handed = [_part(other)]
            if not (rest := _AFTER_ALTERNATIVE.match(text, other.end())):
                break
            passed_over.append(sentence[end : rest.end()].lstrip(", –—-"))
            end = rest.end()
        if not (join := _JOIN.match(text, end)):
            break
        if join["word"].lower() != "and":
            before_plus = (len(parts), end)
        at = join.end()
    if two_handed:
        two_handed += parts[1:]
    return Damage(tuple(parts), end, "; ".join(passed_over), tuple(two_handed))


def _part(found: re.Match[str]) -> DamagePart:
    return DamagePart(notation(found["given"] or found["bare"]), (found["type"] or "").lower())
