"""A character's sheet, drawn as lines of text from the sections that their game gives."""

from rich.text import Text

from gmdesk.base.values import replace
from gmdesk.engine.character import Character
from gmdesk.engine.declarations import Section, Stat
from gmdesk.engine.game import Game
from gmdesk.engine.rules import Rules
from gmdesk.engine.sheet import Sheet
from gmdesk.ui.character_rows import name_of
from gmdesk.ui.drawing import flowed, heading, inked, wrapped
from gmdesk.views.gm.status import conditions

_LABEL = 15
_ROOMY = 24
"""With this many rows a sheet is set out with air in it."""


def _label(title: str, ink: str = "dim") -> Text:
    return Text(f" {title}".ljust(_LABEL), ink)


def _stat(stat: Stat) -> Text:
    return Text.assemble(
        ("▸" if stat.in_use else "", "accent"),
        stat.short or stat.name,
        (f" {stat.dice}" if stat.dice else "", "dice"),
        (f" ({stat.remark})" if stat.remark else "", "dim"),
    )


def _stats(section: Section) -> list[Text]:
    """Each broad one, with those that fall under it in brackets."""
    shown = [(each.name, _stat(each)) for each in section.stats if not each.under]
    broad = {name for name, _ in shown}
    missing = dict.fromkeys(each.under for each in section.stats if each.under)
    shown += [(name, Text(name)) for name in missing if name not in broad]
    for name, text in shown:
        if narrow := [_stat(each) for each in section.stats if each.under == name]:
            text.append(" (", "dim").append_text(Text(", ").join(narrow)).append(")", "dim")
    return [text for _, text in shown]


def _section(section: Section, width: int, roomy: bool) -> list[Text]:
    stats, label = _stats(section), _label(section.title, section.role)
    if not (roomy and section.one_a_line):
        return flowed(stats, width, label) if stats else []
    return [
        line
        for index, stat in enumerate(stats)
        for line in wrapped(stat, width, " " * _LABEL if index else label)
    ]


def _body(rules: Rules, one: Character, width: int, *, roomy: bool, fighting: bool) -> list[Text]:
    parts = [_section(each, width, roomy) for each in rules.sections(one, fighting=fighting)]
    if notes := one.sheet.notes:
        parts.append(wrapped(Text(notes, "italic"), width, _label("Notes")))
    gap = [Text()] if roomy else []
    return [line for part in parts if part for line in gap + part]


def headline(rules: Rules, sheet: Sheet) -> str:
    """The figures that follow a name."""
    figures = [f"{rules.life_word} {sheet.full_life}", *rules.headline(sheet)]
    figures += [f"{rules.counter(key).plural} {count}" for key, count in sheet.counters.items()]
    return "".join(f" · {each}" for each in figures)


def unseated_lines(rules: Rules, sheet: Sheet, width: int) -> list[Text]:
    one = Character("", sheet.name, sheet, pc=False)
    return _body(rules, one, width, roomy=False, fighting=False)


def sheet_lines(
    game: Game, one: Character, width: int, height: int, *, fighting: bool
) -> list[Text]:
    # Their row has what they hold of each counter, which the starting count would contradict.
    about = headline(game.rules, replace(one.sheet, counters={}))
    if one.known_as not in ("", one.name):
        about += f" · seen as {one.known_as}"
    states = flowed(map(inked, conditions(game, one, on_screen=True)), width, _label("Now"))
    body = _body(game.rules, one, width, roomy=height >= _ROOMY, fighting=fighting)
    return [heading(Text.assemble(name_of(one), (about, "dim")), width), *states, *body]
