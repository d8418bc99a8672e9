"""The properties at the top of a file. Those that are not gmdesk's are passed over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gmdesk.adventure.adventure import Finding
from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, fold, listed, shortened
from gmdesk.engine.sheets.money import Coin
from gmdesk.engine.state import installed
from gmdesk.engine.state.calendar import Calendar

_PROPERTY = re.compile(r"""\s*+["']?\w[^:]*+:""")
_MORE_YAML = re.compile(r"$|[\s#\]}-]")
_ALIASES = re.compile(r"""^\s*+["']?alias(?:es)?["']?\s*+:""", re.IGNORECASE)
_COIN = re.compile(
    r"(?P<name>[^\W\d][^\d]{0,30}?) (?P<worth>[1-9][0-9]{0,6})(?: (?P<short>[a-z]{1,4}))?"
)
_MAX_LETTERS = 200


@dataclass
class FrontMatter:
    length: int
    """In lines."""
    text: str = ""
    aliases: tuple[str, ...] = ()
    title: str = ""
    rules: str | None = None
    public_titles: bool = False
    calendar: Calendar | None = None
    coins: tuple[Coin, ...] = ()


def parse_front_matter(
    file: Path, lines: list[str], problems: list[Finding], *, first: bool
) -> FrontMatter:
    """Of any file but the adventure's `first`, only the aliases count."""
    start, end = _extent(lines)
    front = FrontMatter(length=end + 1 if end else 0)
    front.text = "\n".join(lines[: front.length])
    inside = lines[start:end]
    # PyYAML is slow to load and to run, and most notes of a vault have nothing to tell.
    if not any(map(_PROPERTY.match if first else _ALIASES.match, inside)):
        return front
    from gmdesk.adventure.calendar_properties import parse_calendar
    from gmdesk.adventure.yaml_properties import parse_properties

    try:
        # Editors and web pages leave tabs and hard spaces where YAML needs plain ones.
        properties = parse_properties("\n".join(inside).expandtabs(2).replace("\xa0", " "))
    except Refusal as refusal:
        why = clean_line(f"This front matter cannot be read: {refusal}.")
        line = start + 1 + (refusal.at or 0)
        problems.append(Finding(file, line, why, "error" if first else "warning"))
        return front
    for each in properties:
        name, line = _spelling(each.name), start + 1 + each.line
        value = _text(", ".join(each.values))
        if name in ("aliases", "alias"):
            # Older vaults have `aliases: Pier, Quay`, with no brackets.
            parts = ",".join(each.values).split(",") if each.unquoted else []
            front.aliases = tuple(filter(None, map(_text, [*each.values, *parts])))
        elif first and name == "title":
            front.title = value
        elif first and name == "rules" and value:
            front.rules = _rules(value, file, line, problems) or front.rules
        elif first and name == "coins":
            front.coins = _coins(",".join(each.values), file, line, problems)
        elif first and name == "public-titles":
            front.public_titles = value.lower() in ("true", "yes")
            if value.lower() not in ("true", "yes", "false", "no", ""):
                why = f"“public-titles” is true or false, not “{shortened(value)}”."
                problems.append(Finding(file, line, why))
    if first:
        given = {_spelling(each.name): each for each in properties}
        front.calendar = parse_calendar(given, file, start + 1, problems)
    return front


def _coins(written: str, file: Path, line: int, problems: list[Finding]) -> tuple[Coin, ...]:
    found = [_COIN.fullmatch(_text(each)) for each in written.split(",")]
    coins = tuple(Coin(it["name"], int(it["worth"]), it["short"] or "") for it in found if it)
    if len({fold(each.name) for each in coins}) == len(found) and any(
        it.worth == 1 for it in coins
    ):
        return coins
    why = "“coins” gives each once, with its worth in the smallest: [crown 240, penny 1]."
    problems.append(Finding(file, line, why))
    return ()


def stray_rules(file: Path, lines: list[str]) -> Iterator[Finding]:
    """A warning for each line of a page's text that names a game as front matter would."""
    games = "|".join(re.escape(name).replace(r"\-", ".") for name in installed.names())
    stray = re.compile(rf"\s*+rules:\s*+[\"']?(?:{games})", re.IGNORECASE)
    why = "“rules:” counts only in front matter, between two --- lines at the very top."
    for number, line in enumerate(lines, 1):
        if stray.match(line):
            yield Finding(file, number, why, "warning")


def _extent(lines: list[str]) -> tuple[int, int]:
    """The indexes of the front matter's first line and of its closing dashes, or two zeros."""
    filled = ((index, line) for index, line in enumerate(lines) if line.strip())
    opening, dashes = next(filled, (0, ""))
    if dashes.strip() != "---":
        return 0, 0
    begun = False
    for index, line in filled:
        if line.rstrip() in ("---", "..."):
            return (opening + 1, index) if begun or index == opening + 1 else (0, 0)
        if _PROPERTY.match(line):
            begun = True
        elif not (_MORE_YAML.match(line) if begun else index == opening + 1 and line[0] == "#"):
            break  # The dashes were a divider above ordinary text.
    return 0, 0


def _spelling(words: str) -> str:
    return re.sub(r"[\s_-]+", "-", fold(words).strip(" ."))


def _text(value: str) -> str:
    words = " ".join(clean_line(value).split())
    # A word processor curls the quotation marks, and YAML takes those for part of the value.
    return shortened(re.sub(r"^“([^“”]*)”$", r"\1", words), _MAX_LETTERS)


def _rules(value: str, file: Path, line: int, problems: list[Finding]) -> str | None:
    for name in installed.names():
        if _spelling(value) == _spelling(name):
            return name
    why = f"there are no rules “{shortened(value)}”. Write {listed(installed.names(), 'or')}."
    if re.fullmatch(r"[\w -]+", value):
        raise Refusal(f"{clean_line(str(file))}, line {line}: {why}")
    # A link or a list is a property of the author's own, and not a misspelt game.
    problems.append(Finding(file, line, f"This is passed over, as {why}", "warning"))
    return None
