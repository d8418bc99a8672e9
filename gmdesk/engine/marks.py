"""What the GM adds to an entry afterward. It is no part of the game, so `undo` never touches it."""

from gmdesk.base.values import Value


class Mark(Value, frozen=True):
    starred: bool = False
    note: str = ""
