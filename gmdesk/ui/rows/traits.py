"""The traits that the roll in the bar could use, with as much of their notes as fits."""

from functools import lru_cache

from rich.text import Text

from gmdesk.base.text import clean_line, shortened
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.ui.drawing import fitted, flowed

_MARGIN = "   "
_NOTE_LENGTHS = (200, 48, 36, 28, 22, 16, 12, 8, 0)


@lru_cache(maxsize=8)
def trait_rows(traits: tuple[Stat, ...], width: int, most: int) -> tuple[Text, ...]:
    """The rows are cached, since they are asked for at every key and seldom change."""
    if not traits or most < 1:
        return ()
    for length in _NOTE_LENGTHS:
        rows = flowed((_trait(each, length) for each in traits), width, _MARGIN)
        if len(rows) <= most:
            return tuple(rows)
    last = Text.assemble(rows[most - 1], " …")
    return (*rows[: most - 1], fitted(last, width))


def _trait(trait: Stat, length: int) -> Text:
    name = clean_line(trait.name)
    if trait.in_use:
        return Text(f"✔ {name} {trait.dice}", "dim")
    note = f" {shortened(clean_line(trait.remark), length)}" if trait.remark and length else ""
    ink = "bad" if trait.dice.startswith("-") else "good"
    return Text.assemble((f"{name} {trait.dice}", ink), (note, "dim"))
