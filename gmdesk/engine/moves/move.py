"""A move is what a command's words resolved to: ids for names, and whole sheets for files.

An entry keeps its move, so that `fix` can play it again without reading a line or a file afresh.
The names and fields of moves are therefore part of the save format: see docs/saves.md.
"""

from typing import Any, ClassVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine import events as ev
from gmdesk.engine.transaction import Transaction


class Move(Value, frozen=True, tag=True):
    kept: ClassVar[bool] = True
    """False for one that no earlier command could affect, whose events are simply repeated."""

    def play(self, tx: Transaction) -> None:
        raise NotImplementedError


class Record(Move, frozen=True):
    """Events that leave nothing to decide, such as a note."""

    kept = False
    events: tuple[ev.Event, ...]

    def play(self, tx: Transaction) -> None:
        for event in self.events:
            tx.emit(event)


def stored(move: Move) -> dict[str, Any]:
    """As plain JSON, which reading a log never needs to understand."""
    return msgspec.json.decode(msgspec.json.encode(move), type=dict) if move.kept else {}


def restored(document: dict[str, Any]) -> Move:
    kinds = {kind.__name__: kind for kind in Move.__subclasses__()}
    try:
        return msgspec.convert(document, kinds[document["type"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Refusal("This gmdesk cannot read its record of what the words meant.") from error
