"""A character's sheet, drawn as lines of text from the sections that their game gives."""

from collections.abc import Sequence
from itertools import chain, repeat

from rich.text import Text

from gmdesk.base.values import replace
from gmdesk.engine.sheets.declarations import Section, Stat
from gmdesk.engine.sheets.sheet import OwnCounter, Sheet
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.ui.drawing import flowed, inked, wrapped
from gmdesk.ui.rows.characters import name_of
from gmdesk.views.words.status import conditions, own_counter_text
from gmdesk.views.words.survival import life_and_damage

MAX_THINGS = 24
"""A sheet has room for the latest so many. `show` lists them all."""
_SEPARATOR = Text.assemble((" · ", "faint"))
_LABEL = 15
Parts = list[list[Text]]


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


def _parts(rules: Rules, character: Character, width: int, *, roomy: bool, fighting: bool) -> Parts:
    parts = [_section(each, width, roomy) for each in rules.sections(character, fighting=fighting)]
    if notes := character.sheet.notes:
        parts.append(wrapped(Text(notes, "italic"), width, _label("Notes")))
    return [part for part in parts if part]


def headline(rules: Rules, sheet: Sheet, life: str = "") -> str:
    """The figures that follow a name. `life` is what they have of it now."""
    figures = [f"{rules.life_word} {life or sheet.full_life}"] if sheet.has_life else []
    figures += rules.headline(sheet)
    figures += [f"{rules.counter(key).plural} {count}" for key, count in sheet.counters.items()]
    return "".join(f" · {each}" for each in figures)


def unseated_lines(
    rules: Rules, sheet: Sheet, width: int, worked_out: Sequence[str] = ()
) -> list[Text]:
    labels = chain([_label("Worked out")], repeat(_label("")))
    sums = [it for each in worked_out for it in wrapped(Text(each), width, next(labels))]
    one = Character("", sheet.name, sheet, pc=False)
    counters = flowed(
        counter_texts(sheet.own_counters(), rules), width, _label("Counters"), _SEPARATOR
    )
    gear = flowed((Text(str(pile)) for pile in sheet.gear), width, _label("Gear"), _SEPARATOR)
    return list(
        chain(sums, *_parts(rules, one, width, roomy=False, fighting=False), counters, gear)
    )


def thing_texts(things: Sequence[Pile]) -> list[Text]:
    """Each pile as text. Past `MAX_THINGS`, the last says that there are more."""
    more = [Text("…", "dim")] if len(things) > MAX_THINGS else []
    return more + [Text(str(pile)) for pile in things[-MAX_THINGS:]]


def counter_texts(counters: Sequence[OwnCounter], rules: Rules) -> list[Text]:
    return [
        Text(own_counter_text(each, rules), "points" if each.held else "dim") for each in counters
    ]


def sheet_title(game: Game, character: Character) -> Text:
    # Their row has what they hold of each counter, which the starting count would contradict.
    full, damage = life_and_damage(character)
    life = f"{max(full - damage.total, 0)}/{full}" if damage else str(full)
    about = headline(game.rules, replace(game.rules.present_sheet(character), counters={}), life)
    if character.xp:
        about += f" · {character.xp:,} XP"
    if character.known_as not in ("", character.name):
        about += f" · seen as {character.known_as}"
    return Text.assemble(name_of(character), (about, "dim"))


def sheet_lines(
    game: Game,
    character: Character,
    things: Sequence[Pile],
    width: int,
    rows: int,
    *,
    fighting: bool,
) -> list[Text]:
    """It is set out with air in it if it then fits in `rows`. In a fight the attacks come first."""
    states = flowed(map(inked, conditions(game, character, on_screen=True)), width, _label("Now"))
    states += flowed(
        counter_texts(character.own_counters, game.rules), width, _label("Counters"), _SEPARATOR
    )
    carried = flowed(thing_texts(things), width, _label("Carries"), _SEPARATOR)

    def in_order(*, roomy: bool) -> Parts:
        parts = _parts(game.rules, character, width, roomy=roomy, fighting=fighting)
        if fighting:
            return [part for part in (*parts[:1], states, *parts[1:], carried) if part]
        return [part for part in (states + carried, *parts) if part]

    close = in_order(roomy=False)
    if sum(len(part) + 1 for part in close) <= rows:
        airy = [line for part in in_order(roomy=True) for line in (Text(), *part)]
        if len(airy) <= rows:
            return airy
    return list(chain(*close))


def shared_lines(game: Game, stash: Sequence[Pile]) -> list[Text]:
    """What is nobody's own, in a line each, with the latest things first."""
    shared = {
        "Stash": thing_texts(stash)[::-1],
        "Table": counter_texts(game.own_counters, game.rules),
    }
    return [
        Text.assemble(("  ◇ ", "points"), (f"{title}  ", "dim"), _SEPARATOR.join(held))
        for title, held in shared.items()
        if held
    ]
