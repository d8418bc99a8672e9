"""The commands: one function each, which reads its words and gives a plan."""

from gmdesk.commands.verbs import (  # noqa: F401
    amendments,
    attacks,
    checks,
    effects,
    forecast,
    history,
    life,
    odds,
    queue,
    recovery,
    review,
    roster,
    screen,
    sheets,
    showing,
    story,
    tasks,
)
