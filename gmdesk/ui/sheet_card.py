"""A character's sheet, drawn as lines of text."""

from rich.text import Text

from gmdesk.engine.game import Character, Game
from gmdesk.engine.rules import Actor, Rules, Section
from gmdesk.sheets import Sheet
from gmdesk.ui.cards import conditions, name_of
from gmdesk.ui.drawing import flowed, heading, wrapped

_LABEL = 15
_ROOMY = 24
"""With this many rows a sheet is set out with air in it."""


def _item(title: str, name: str, rating: str, remark: str, *, wielded: bool = False) -> Text:
    if title == "Attributes":
        name = name[:3]
    item = Text.assemble(("▸" * wielded, "accent"), name, (f" {rating}" if rating else "", "dice"))
    return item.append(f" ({remark})" if remark else "", "dim")


def _skills(section: Section) -> list[Text]:
    """Each General Skill with its Specialties in brackets."""
    generals = {
        name: _item("", name, rating, "") for name, rating, under in section.rows if not under
    }
    specialties: dict[str, list[Text]] = {name: [] for name in generals}
    for name, rating, under in section.rows:
        if under:
            specialties.setdefault(under, []).append(_item("", name, rating, ""))
    return [
        Text.assemble(
            generals.get(name, name),
            *((" (", "dim"), Text(", ").join(held), (")", "dim")) if held else (),
        )
        for name, held in specialties.items()
    ]


def _section(section: Section, width: int, weapon: str, roomy: bool) -> list[Text]:
    title = section.title
    items = [
        _item(title, *row, wielded=title == "Weapons" and row[0] == weapon) for row in section.rows
    ]
    if title == "Skills":
        items = _skills(section)
    if not items:
        return []
    label = Text(f" {title}".ljust(_LABEL), "bad" if title == "Complications" else "dim")
    if roomy and title in ("Assets", "Complications", "Weapons"):
        return [
            line
            for i, item in enumerate(items)
            for line in wrapped(item, width, " " * _LABEL if i else label)
        ]
    return flowed(items, width, label)


def ratings(
    rules: Rules, actor: Actor, width: int, height: int, *, fighting: bool = False
) -> list[Text]:
    """In a fight, weapons and defences come first."""
    combat, terms = rules.fighting(actor), rules.terms(actor.sheet)
    derived = [each for each in terms if each.title == "Derived"]
    terms = [each for each in terms if each not in derived]
    weapon, roomy = rules.weapon(actor).name, height >= _ROOMY
    parts = [
        _section(each, width, weapon, roomy)
        for each in (combat + terms if fighting else terms + combat) + derived
    ]
    if notes := actor.sheet.notes:
        parts.append(wrapped(Text(notes, "italic"), width, Text(" Notes".ljust(_LABEL), "dim")))
    return [line for part in parts if part for line in [Text()] * roomy + part]


def headline(rules: Rules, sheet: Sheet) -> str:
    """The figures that follow the name of a sheet that is not at the table."""
    figures = [
        f"{rules.life_word} {rules.life(sheet).points}",
        *[f"Armor {sheet.armor}"] * bool(sheet.armor.points),
        *[f"Plot Points {sheet.plot_points}"] * (sheet.plot_points is not None),
    ]
    return "".join(f" · {each}" for each in figures)


def sheet_lines(
    game: Game, one: Character, width: int, height: int, *, fighting: bool
) -> list[Text]:
    rules = game.rules
    about = [
        f"{rules.life_word} {one.life.points}",
        *[f"Armor {one.sheet.armor}"] * bool(one.sheet.armor.points),
        *[f"seen as {one.known_as}"] * (one.known_as not in ("", one.name)),
    ]
    title = Text.assemble(name_of(one), (f" · {' · '.join(about)}", "dim"))
    states = flowed(
        (Text(*each) for each in conditions(game, one)), width, Text(" Now".ljust(_LABEL), "dim")
    )
    body = ratings(rules, one.actor, width, height, fighting=fighting)
    return [heading(title, width), *states, *body]
