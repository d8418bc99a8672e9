"""The properties at the top of a file. Those that are not gmdesk's are passed over."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gmdesk.adventure.adventure import Finding
from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, fold, listed, shortened
from gmdesk.base.values import Value, replace
from gmdesk.engine.installed import names
from gmdesk.sheets.sheet import RulesName

if TYPE_CHECKING:
    from gmdesk.adventure.properties import Property

RULES = names()

_PROPERTY = re.compile(r"""\s*+["']?\w[^:]*+:""")
_MORE_YAML = re.compile(r"$|[\s#\]}-]")
_ALIASES = re.compile(r"""^\s*+["']?alias(?:es)?["']?\s*+:""", re.IGNORECASE)
_MOST_LETTERS = 200


class FrontMatter(Value, frozen=True):
    length: int = 0
    """In lines."""
    aliases: tuple[str, ...] = ()
    title: str = ""
    rules: RulesName | None = None
    public_titles: bool = False
    problems: tuple[Finding, ...] = ()


def front_matter(file: Path, lines: Sequence[str], *, first: bool) -> FrontMatter:
    """Of any file but the adventure's `first`, only the aliases count."""
    start, end = _place(lines)
    front = FrontMatter(length=end + 1 if end else 0)
    inside = lines[start:end]
    # Parsing is slow, and most notes of a vault have nothing to tell.
    if not any(map(_PROPERTY.match if first else _ALIASES.match, inside)):
        return front
    from gmdesk.adventure.properties import properties

    try:
        # Editors and web pages leave tabs and hard spaces where YAML needs plain ones.
        found = properties("\n".join(inside).expandtabs(2).replace("\xa0", " "))
    except Refusal as refusal:
        why = clean_line(f"This front matter cannot be read: {refusal}.")
        problem = Finding(file, start + 1 + (refusal.at or 0), why, "error" if first else "warning")
        return replace(front, problems=(problem,))
    for each in found:
        name = _spelling(each.name)
        if name in ("aliases", "alias"):
            front = replace(front, aliases=_aliases(each))
        elif first:
            front = _with_setting(front, name, each, file, start + 1 + each.line)
    return front


def _place(lines: Sequence[str]) -> tuple[int, int]:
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
            break  # The dashes were a rule above ordinary text.
    return 0, 0


def _spelling(words: str) -> str:
    return re.sub(r"[\s_-]+", "-", fold(words).strip(" ."))


def _text(value: str) -> str:
    words = " ".join(clean_line(value).split())
    # A word processor curls the quotation marks, and YAML takes those for part of the value.
    return shortened(re.sub(r"^“([^“”]*)”$", r"\1", words), _MOST_LETTERS)


def _aliases(found: "Property") -> tuple[str, ...]:
    # Older vaults have `aliases: Pier, Quay`, with no brackets.
    parts = [part for value in found.values for part in value.split(",")] if found.unquoted else []
    return tuple(dict.fromkeys(filter(None, map(_text, [*found.values, *parts]))))


def _with_setting(
    front: FrontMatter, name: str, found: "Property", file: Path, line: int
) -> FrontMatter:
    def with_problem(problem: Finding) -> FrontMatter:
        return replace(front, problems=(*front.problems, problem))

    value = _text(", ".join(found.values))
    if name == "title":
        return replace(front, title=value)
    if name == "public-titles":
        if value.lower() not in ("true", "yes", "false", "no", ""):
            why = f"“public-titles” is true or false, not “{shortened(value)}”."
            return with_problem(Finding(file, line, why))
        return replace(front, public_titles=value.lower() in ("true", "yes"))
    if name != "rules" or not value:
        return front
    for rules in RULES:
        if _spelling(value) == rules:
            return replace(front, rules=rules)
    why = f"there are no rules “{shortened(value)}”. Write {listed(RULES, 'or')}."
    if not re.fullmatch(r"[\w -]+", value):
        # A link or a list is a note's own property, and no slip for the name of a game.
        return with_problem(Finding(file, line, f"This is passed over, as {why}", "warning"))
    raise Refusal(f"{clean_line(str(file))}, line {line}: {why}")
