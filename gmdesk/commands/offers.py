"""What a game lets a player do from their seat. Each offer comes to a line of our own words."""

from collections.abc import Iterable
from typing import Literal

from gmdesk.base.values import Value
from gmdesk.commands.menu import Answer
from gmdesk.commands.table import CommandTable
from gmdesk.engine.sheets.declarations import Stat


class OfferRow(Value, frozen=True):
    title: str
    answers: tuple[Answer, ...]
    """What the player sees, and what that adds to the line."""
    required: bool = False
    several: bool = False


class Offer(Value, frozen=True):
    kind: Literal["roll", "spend"]
    title: str
    """A request for it is refused once this has changed."""
    start: str
    """Of its line. The first `{}` stands for the character."""
    rows: tuple[OfferRow, ...] = ()
    has_dice: bool = False
    amends: int = 0
    """The entry whose roll it is to change."""
    blow: int = 0
    """The entry whose blow it is to lessen."""


def pool_answers(stats: Iterable[Stat], commands: CommandTable, before: str) -> tuple[Answer, ...]:
    return tuple(
        (f"{each.name} {each.dice}".strip(), before + commands.quoted(each.typed or each.name))
        for each in stats
    )
