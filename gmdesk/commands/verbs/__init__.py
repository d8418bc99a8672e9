"""The commands that every game has: one function each, which parses its words and gives a plan."""

from gmdesk.commands.table import Command
from gmdesk.commands.verbs import (
    amendments,
    asks,
    attacks,
    checks,
    clock,
    effects,
    fights,
    forecast,
    handouts,
    history,
    library,
    life,
    money,
    odds,
    pages,
    people,
    review,
    roster,
    screen,
    sharing,
    sheets,
    showing,
    story,
    things,
    travel,
    world,
)

SHARED = tuple(
    each
    for module in (
        *(amendments, asks, attacks, checks, clock, effects, forecast, history, library, life),
        *(odds, pages, people, things, fights, review, roster, screen, sheets, showing, story),
        *(handouts, money, sharing, travel, world),
    )
    for each in vars(module).values()
    if isinstance(each, Command)
)
