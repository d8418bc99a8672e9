"""The `title`, `rules` and `aliases` at the top of a file. Other properties are passed over."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, listed, shortened
from gmdesk.base.values import Value
from gmdesk.sheets.sheet import RulesName

RULES: tuple[RulesName, ...] = get_args(RulesName)

_PROPERTY = re.compile(r"\s*+(\w[\w -]*+):(.*)")
_MORE_YAML = re.compile(r"$|[\s#-]")
_VALUE = re.compile(r"""["“](.*?)["”](?=$|\s+#)|'(.*?)'(?=$|\s+#)|(.*?)(?=$|\s#)""")


class FrontMatter(Value, frozen=True):
    title: str = ""
    rules: RulesName | None = None
    length: int = 0
    """In lines."""
    aliases: tuple[str, ...] = ()


def front_matter(file: Path, lines: Sequence[str]) -> FrontMatter:
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    if next(filled, (0, ""))[1].strip() != "---":
        return FrontMatter()
    stated: dict[str, tuple[int, str]] = {}
    for number, line in filled:
        if line.strip() in ("---", "..."):
            rules = _rules(file, *stated.get("rules", (0, "")))
            start = stated.get("aliases", (number, ""))[0]
            aliases = _aliases(lines[start - 1 : number - 1])
            return FrontMatter(stated.get("title", (0, ""))[1], rules, number, aliases)
        if found := _PROPERTY.match(line):
            stated.setdefault(found[1].strip().lower(), (number, _value(found[2])))
        elif not (stated and _MORE_YAML.match(line)):
            break  # The dashes were a rule above ordinary text.
    return FrontMatter()


def _aliases(lines: Sequence[str]) -> tuple[str, ...]:
    """From the line that opens the property: `[A, B]` on that line, or a dashed list under it."""
    if not lines:
        return ()
    inline = lines[0].partition(":")[2].strip().strip("[]").split(",")
    dashed = takewhile(lambda line: line.startswith("- "), map(str.strip, lines[1:]))
    return tuple(filter(None, map(_value, [*inline, *(line[2:] for line in dashed)])))


def _value(text: str) -> str:
    found = _VALUE.match(shortened(clean_line(text).strip(), 200))
    return "".join(found.groups("")).strip() if found else ""


def _rules(file: Path, line: int, value: str) -> RulesName | None:
    if not value:
        return None
    for rules in RULES:
        if re.sub(r"[\W_]+", "-", value.lower()) == rules:
            return rules
    raise Refusal(
        f"{clean_line(str(file))}, line {line}: there are no rules “{shortened(value)}”. "
        f"Write {listed(RULES, 'or')}."
    )
