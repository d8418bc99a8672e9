"""What a game lets a player do from their seat. Each offer comes to a line of our own words."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from gmdesk.base.values import Value, replace
from gmdesk.commands.menu import Answer
from gmdesk.commands.table import CommandTable
from gmdesk.engine.rolls.result import RollToMake
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.views.players.known import KnownSelf, OnView
from gmdesk.views.players.offers import OfferKind

Aim = Literal["nobody", "foe", "foes", "several", "friends", "any"]
"""Whom a player must choose for it. `several` may be friends, `friends` has those first, and
`any` may be nobody too."""
_SOMEONE = re.compile("\x1f([^\x1f]*)\x1f")
_TARGETS: dict[Aim, str] = {
    "foe": "Target",
    "foes": "Targets",
    "several": "Targets",
    "friends": "For whom",
    "any": "Targets, if any",
}


class OfferRow(Value, frozen=True):
    title: str
    answers: tuple[Answer, ...]
    """What the player sees, and what that adds to the line."""
    required: bool = False
    several: bool = False
    usual: str = ""
    """The answer that is chosen at first."""
    only_with: frozenset[str] | None = None
    """The answers of the first row with which it is asked, if that is not all."""
    lead: str = ""
    """What goes before its answers in the line, if any is chosen."""
    is_seldom: bool = False
    """It is folded away."""
    opens_the_line: bool = False


class Offer(Value, frozen=True):
    kind: OfferKind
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
    answers: int = 0
    """The entry that it is a `fix` of."""
    rolls: tuple[RollToMake, ...] = ()
    """Those that such a fix takes from the player."""
    end: str = ""
    """Of its line."""
    button: str = ""
    """Without one it is “Roll”, or with no dice “Spend”."""
    is_open: bool = False
    """Its choices are in view without a tap."""
    holds_the_turn: bool = False
    """They are not offered the end of their turn until they have taken it."""

    @property
    def gives_damage(self) -> bool:
        """It finishes an attack of their own."""
        return any(each.key.startswith("damage") for each in self.rolls)


def someone(who: str) -> str:
    """Stands in a line for a character, since what to type for them depends on who is hidden."""
    return f"\x1f{who}\x1f"


def with_names(line: str, handle: Callable[[str], str]) -> str:
    return _SOMEONE.sub(lambda found: handle(found[1]), line)


def pool_answers(stats: Iterable[Stat], commands: CommandTable, before: str) -> tuple[Answer, ...]:
    return tuple(
        (f"{each.name} {each.dice}".strip(), before + commands.quoted(each.typed or each.name))
        for each in stats
    )


def people_row(title: str, people: Sequence[OnView], *, required: bool = True) -> OfferRow:
    answers = tuple((each.name, f" {someone(each.id)}") for each in people)
    usual = people[0].name if required and len(people) == 1 else ""
    return OfferRow(title, answers, required, usual=usual)


def target_rows(known: KnownSelf, aims: dict[str, Aim]) -> list[OfferRow]:
    """`aims` is by the answers of an offer's first row."""
    foes = [it for it in known.on_view if it.side in ("foe", "neutral") and it.is_up]
    anyone = [it for it in known.on_view if it.side == "party" or not it.is_dead]
    rows = []
    for aim, title in _TARGETS.items():
        if labels := frozenset(label for label, own in aims.items() if own == aim):
            people = foes if "foe" in aim else anyone
            if aim == "friends":
                people = sorted(people, key=lambda it: it.side not in ("party", "ally"))
            row = people_row(title, people, required=aim != "any")
            rows.append(replace(row, several=aim != "foe", only_with=labels))
    return rows
