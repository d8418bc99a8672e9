"""A character's sheet, drawn as lines of text from the sections that their game gives."""

from collections.abc import Sequence

from rich.text import Text

from gmdesk.base.values import replace
from gmdesk.engine.character import Character
from gmdesk.engine.declarations import Section, Stat
from gmdesk.engine.game import Game
from gmdesk.engine.rules import Rules
from gmdesk.engine.sheet import OwnCounter, Sheet
from gmdesk.engine.things import Pile
from gmdesk.ui.character_rows import name_of
from gmdesk.ui.drawing import fitted, flowed, heading, inked, wrapped
from gmdesk.views.gm.status import conditions, own_counter_text

MOST_THINGS = 24
"""A sheet has room for the latest so many. `show` lists them all."""
SEPARATOR = Text(" · ", "faint")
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
    counters = flowed(counter_texts(sheet.own_counters()), width, _label("Counters"), SEPARATOR)
    gear = flowed((Text(str(pile)) for pile in sheet.gear), width, _label("Gear"), SEPARATOR)
    return [*_body(rules, one, width, roomy=False, fighting=False), *counters, *gear]


def thing_texts(things: Sequence[Pile]) -> list[Text]:
    """Given one more than `MOST_THINGS`, it says that there are more."""
    more = [Text("…", "dim")] if len(things) > MOST_THINGS else []
    return more + [Text(str(pile)) for pile in things[-MOST_THINGS:]]


def counter_texts(counters: Sequence[OwnCounter]) -> list[Text]:
    return [Text(own_counter_text(each), "points" if each.held else "dim") for each in counters]


def sheet_lines(
    game: Game, one: Character, things: Sequence[Pile], width: int, height: int, *, fighting: bool
) -> list[Text]:
    # Their row has what they hold of each counter, which the starting count would contradict.
    about = headline(game.rules, replace(one.sheet, counters={}))
    if one.xp:
        about += f" · {one.xp:,} XP"
    if one.known_as not in ("", one.name):
        about += f" · seen as {one.known_as}"
    states = flowed(map(inked, conditions(game, one, on_screen=True)), width, _label("Now"))
    states += flowed(counter_texts(one.own_counters), width, _label("Counters"), SEPARATOR)
    carried = flowed(thing_texts(things), width, _label("Carries"), SEPARATOR)
    body = _body(game.rules, one, width, roomy=height >= _ROOMY, fighting=fighting)
    title = heading(Text.assemble(name_of(one), (about, "dim")), width)
    return [title, *states, *body, *carried] if fighting else [title, *states, *carried, *body]


def shared_lines(game: Game, stash: Sequence[Pile], width: int) -> list[Text]:
    """What is nobody's own, in a line each, with the latest things first."""
    shared = {"Stash": thing_texts(stash)[::-1], "Table": counter_texts(game.own_counters)}
    return [
        fitted(
            Text.assemble(("  ◇ ", "points"), (f"{title}  ", "dim"), SEPARATOR.join(held)), width
        )
        for title, held in shared.items()
        if held
    ]
