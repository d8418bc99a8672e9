"""A move is what a command's words resolved to: ids for names, and whole sheets for files.

An entry keeps its move, so that `fix` can play it again without reading a line or a file afresh.
The names and fields of moves are therefore part of the save format: see docs/saves.md.
"""

from typing import Any, ClassVar

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.installed import decode_hook
from gmdesk.engine.state.rules import Rules


class Move(Value, frozen=True, tag=True):
    kept: ClassVar[bool] = True
    """False for one that no earlier command could affect, whose events are simply repeated."""
    begins_session: ClassVar[bool] = True
    """False for the bookkeeping that follows a session, which then counts as a part of it."""

    def play(self, tx: Transaction) -> None:
        raise NotImplementedError


class Announce(Move, frozen=True):
    """Events that leave nothing to decide, such as a note."""

    kept = False
    events: tuple[ev.Event, ...]

    def play(self, tx: Transaction) -> None:
        for event in self.events:
            tx.emit(event)


def stored(move: Move) -> dict[str, Any]:
    """As plain JSON, which reading a log never needs to understand."""
    return msgspec.json.decode(msgspec.json.encode(move), type=dict) if move.kept else {}


def restored(document: dict[str, Any], rules: Rules) -> Move:
    # Two games may each have a move of one name, so this game's own come last, and win.
    package = type(rules).__module__.rpartition(".")[0] or type(rules).__module__
    loaded = sorted(Move.__subclasses__(), key=lambda kind: kind.__module__.startswith(package))
    kinds = {kind.__name__: kind for kind in loaded}
    try:
        return msgspec.convert(document, kinds[document["type"]], dec_hook=decode_hook)
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Refusal("This gmdesk cannot read its record of what the words meant.") from error
