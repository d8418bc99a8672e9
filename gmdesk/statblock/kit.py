"""Gear and limited uses, which read the same in every game: `40 gold, rope`, `Luck 1 per day`."""

import re
from collections.abc import Callable, Iterable

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value
from gmdesk.statblock.limits import check_name, put, whole_number
from gmdesk.statblock.spelling import text_of, tidy_text
from gmdesk.statblock.tokens import QUOTED, Tokens, at, pieces, scan, spelled, trimmed
from gmdesk.statblock.vocabulary import Vocabulary
from gmdesk.statblock.write import quoted, spaced

_MAX_IN_A_PILE = 999_999_999
_MAX_NAME_WORDS = 6
_LONGEST_ENTRY = 200
_COUNT = r"(?P<count>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_THING = (
    rf"{_COUNT}(?: ?[x×])? (?P<name>.+)",
    rf"(?P<name>.+?):? \(?[x×]? ?{_COUNT}\)?",
    r"(?:an?|one) (?P<name>.+)",
    r"(?P<name>.+)",
)
_TIMES = r"(?P<count>[0-9]+|once|twice)(?: ?x| times?| uses?)?"
_PER = r"(?:(?: per | an? | each | ?/ ?)(?P<per>fight|scene|session|day|(?:short |long )?rest))?"
_USE = (
    rf"(?P<name>.+?)(?::| [-–—])? \(?{_TIMES}{_PER}\)?",
    rf"(?P<count>[0-9]+) (?P<name>.+?){_PER}",
)
_PROSE = re.compile(
    r"\b(?:i|you|he|she|it|we|they|is|are|was|were|has|have|had|who|which|that|but|because|when"
    r"|if|not|no|never|only|nothing|whatever|anything|carries|carry|wears|keeps|owns|see|per)\b"
)
"""Words that a sentence has and the name of a thing has not."""


class Thing(Value, frozen=True):
    name: str
    count: int = 1


class Use(Value, frozen=True):
    name: str
    count: int
    per: str = ""
    """When it comes back, if it does."""


class Kit:
    """A sheet's gear and uses while it is being parsed or changed."""

    def __init__(
        self, gear: Iterable[Thing] = (), uses: Iterable[Use] = (), key: Callable[[str], str] = fold
    ) -> None:
        """`key` is the same for all the names of one pile."""
        self._key = key
        self.gear = {key(thing.name): thing for thing in gear}
        self.uses = {fold(use.name): use for use in uses}

    def read(
        self, section: str, tokens: Tokens, *, adding: bool, long_rests: bool = False
    ) -> list[str]:
        """Takes a whole list of `Gear` or `Uses` and gives its names, or refuses all of it.

        With `adding`, a thing joins its pile. Otherwise it takes that pile's place.
        `long_rests` is for a game that has two lengths of rest.
        """
        if spelled(trimmed(tokens)).lower() == "none":
            return []
        gear, uses, names = dict(self.gear), dict(self.uses), []
        for entry in entries_in(tokens):
            if section == "Uses":
                use = _use(entry, long_rests)
                if adding and fold(use.name) in uses:
                    raise Refusal(f"{use.name} is given twice.")
                names.append(put(uses, fold(use.name), use).name)
                continue
            thing = _thing(entry)
            key = self._key(thing.name)
            if adding and key in gear:
                thing = Thing(thing.name, min(gear[key].count + thing.count, _MAX_IN_A_PILE))
            names.append(put(gear, key, thing).name)
        self.gear, self.uses = {key: each for key, each in gear.items() if each.count}, uses
        return names

    def written(self, vocab: Vocabulary) -> dict[str, str]:
        """The two lists by their labels, as `read` takes them back."""
        gear = (
            spaced("" if each.count == 1 else str(each.count), _written(each.name, vocab))
            for each in self.gear.values()
        )
        uses = (f"{_written(each.name, vocab)} {_times(each)}" for each in self.uses.values())
        return {"Gear": ", ".join(gear), "Uses": ", ".join(uses)}

    def parts(self) -> dict[str, str]:
        gear = {f"gear {each.name}": f"×{each.count:,}" for each in self.gear.values()}
        return gear | {f"uses {each.name}": _times(each) for each in self.uses.values()}


def _times(use: Use) -> str:
    return spaced(str(use.count), use.per and f"per {use.per}")


def _written(name: str, vocab: Vocabulary) -> str:
    misread = _PROSE.search(fold(name)) or re.match(r"(?i)(?:an?|one|and) ", name)
    return f'"{name}"' if misread else quoted(name, vocab)


def entries_in(tokens: Tokens) -> list[str]:
    """The text between the commas. The one in `1,000` parts nothing."""
    entries = [""]
    for index, token in enumerate(tokens):
        before, after = at(tokens, index - 1), at(tokens, index + 1)
        thousands = before.kind == after.kind == "number" and not after.spaced
        if token.text in (";", "|", "•", "·") or (token.text == "," and not thousands):
            entries.append("")
        else:
            entries[-1] += f" {token.text}" if token.spaced else token.text
    found = [entry.strip().removeprefix("and ").removesuffix(".").strip() for entry in entries]
    return [entry for entry in found if entry]


def _parts_of(entry: str, shapes: Iterable[str]) -> dict[str, str]:
    for shape in shapes if len(entry) <= _LONGEST_ENTRY else ():
        if found := re.fullmatch(shape, entry, re.IGNORECASE):
            return found.groupdict("")
    return {}


def _thing(entry: str) -> Thing:
    parts = _parts_of(entry, _THING)
    if not (name := _name(parts.get("name", ""))):
        raise Refusal(f"“{shortened(entry)}” is no thing. Gear goes like this: 40 gold, rope.")
    count = parts.get("count", "1").replace(",", "")
    return Thing(name, whole_number(count, f"The count of {name}", most=_MAX_IN_A_PILE))


def _use(entry: str, long_rests: bool) -> Use:
    parts = _parts_of(entry, _USE)
    name, per = _name(parts.get("name", "")), parts.get("per", "").lower()
    if not name or (per.endswith(" rest") and not long_rests):
        example = "Lucky 1 per session (or fight, scene, day or rest), Charges 3"
        raise Refusal(f"“{shortened(entry)}” is no counter. Uses go like this: {example}.")
    count = {"once": "1", "twice": "2"}.get(parts["count"].lower(), parts["count"])
    return Use(name, whole_number(count, name), per.removeprefix("short "))


def _name(text: str) -> str:
    """Empty for text that reads as prose, or as something that has a rating."""
    tokens = scan(text)
    if re.fullmatch(QUOTED, text):
        name = text_of(tokens)
    else:
        words = [token.key for token in tokens if token.kind == "word"]
        rated = any(token.kind == "die" for token in tokens)
        sentences = len(pieces(tokens, ".!?:")) > 1 or _PROSE.search(" ".join(words))
        if rated or sentences or not 0 < len(words) <= _MAX_NAME_WORDS or text[0] in "+-–−":
            return ""
        name = tidy_text(text)
    check_name(name)
    return name
